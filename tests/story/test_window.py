"""A story's questions and effects, on the battle screen."""

from game.model import events as ev
from game.ui.kit.gui import Gui
from tests.battle.table import Table
from tests.boards import fighter, played
from tests.story.test_triggers import A, C, at_the_question, battle


def test_a_choice_is_made_by_mouse_or_by_key_and_never_by_a_stray_enter():
    table = Table(at_the_question())
    table.press("return")
    assert table.asked == ("a", "choice")
    table.play("Pay him 2")
    assert table.screen.board._stage.actors["b"].outfit.colour == table.state.scenario.side("red").colour
    table.press("2")
    table.settle()
    assert [event.label for event in table.events(ev.Chose)] == ["Pay him 2", "Send him off"]
    assert table.screen.board._stage.actors["c"].alpha == 0


def test_a_trap_calls_off_the_rest_of_a_plan():
    start = battle('on = "order", harm = 1', fighters=(A, fighter("b", "blue", "c2"), C))
    table = Table(played(start))
    table.play("b")
    assert (len(table.orders), table.state.fighters["a"].health.hp, table.asked) == (1, 29, ("a", "order"))


def test_the_narrator_is_set_apart_from_a_speaker(monkeypatch):
    faces, paragraph = {}, Gui.paragraph

    def noting(gui, box, words, *more, **keys):
        faces[str(words)] = keys.get("face")
        return paragraph(gui, box, words, *more, **keys)

    monkeypatch.setattr(Gui, "paragraph", noting)
    Table(played(battle('on = "round", say = "b: Mine!"', 'on = "round", say = "It rains."'))).settle()
    assert (faces["Mine!"], faces["It rains."]) == ("sans", "italic")
