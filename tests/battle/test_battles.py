"""Whole battles, lessons and crowds on the battle screen."""

from random import Random

import pytest

from game.play import saves
from game.play.session import Session
from game.ui.screens.result import ResultScreen
from tests.battle.table import Table
from tests.boards import fighter, played, scenario

SKIRMISH = (
    fighter("ann", "a", "a2", more="hp = 14, bab = 4"),
    fighter("bo", "a", "a4", "longspear", "hp = 12, bab = 3"),
    fighter("cy", "b", "j2", "glaive", "hp = 12, bab = 3"),
    fighter("di", "b", "j4", "dagger", "hp = 12, bab = 4"),
)
LESSON = """
[[triggers]]
on = "round"
round = 1
say = [{ speaker = "foe", text = "Run at me." }]
highlight = ["f3"]
allow = ["ann charge"]
"""


def fight(table, strike, end, answer):
    """Each fighter goes for the nearest foe once a turn."""
    for _ in range(200):
        if table.state.ended:
            break
        if table.screen.command.prompt:
            answer()
        elif table.state.turn.ordered or not table.screen.command.intent.plan(nearest(table).at).orders:
            end()
        else:
            strike()
            if table.top is not table.screen:
                table.press("return")  # a deadly plan is confirmed
        table.settle()
    table.until(lambda: isinstance(table.top, ResultScreen), 20)
    assert table.state.ended.winner


def nearest(table):
    return table.screen.command.intent.foes[0]


def test_a_hotseat_battle_by_mouse():
    ends = []
    session = Session(scenario(*SKIRMISH), {"a": "human", "b": "human"}, seed=3)
    table = Table(session, on_end=lambda: ends.append(session.state.ended), autosave=True)
    fight(
        table,
        lambda: table.click(table.at(nearest(table).id)),
        lambda: table.click("End turn"),
        lambda: table.click(next(iter(table.screen.command.prompt.choices.values())).label),
    )
    assert ends == [session.state.ended]
    table.click("Done")
    assert table.screen not in table.app.screens
    assert saves.list_replays()


def test_a_battle_against_the_computer_by_keyboard():
    table = Table(Session(scenario(*SKIRMISH), {"a": "human", "b": "recruit"}, seed=5))
    fight(
        table, lambda: table.press("c", "n", "return"), lambda: table.press("space"), lambda: table.press("1")
    )
    assert table.app.router.mouse is None


def test_the_cursor_moves_a_fighter():
    table = Table(played(scenario(*SKIRMISH)))
    table.tab_to("Move")
    table.press("return", "right", "right", "up", "return")
    assert table.state.fighters["ann"].at == (2, 0)


def test_the_arrows_reach_the_tray():
    table = Table(played(scenario(*SKIRMISH)))
    table.press("0", "down", "right", "return", "n", "return")
    assert [order.kind for order in table.orders] == ["delay"]


def test_computers_fight_alone_and_a_finished_battle_opens_on_its_result():
    session = Session(scenario(*SKIRMISH), {"a": "recruit", "b": "recruit"}, seed=1)
    assert Table(session).state.ended
    pressed = []
    table = Table(session, buttons=lambda: ({"March on": lambda: pressed.append(1)}, "A note."))
    table.until(lambda: table.shows("A note."), 20)
    table.press("escape")
    table.click("Continue")
    table.click("March on")
    assert pressed == [1]


def test_a_hint_is_shown_and_can_be_taken(monkeypatch):
    table = Table(played(scenario(SKIRMISH[0], fighter("foe", "b", "b2", "dagger", "hp = 1"))))
    thoughts = iter([False, False, False])
    monkeypatch.setattr(
        table.session.mind, "ponder", lambda think, state: (next(thoughts, True) and think(state)) or None
    )
    table.press("h")
    assert table.shows("Thinking")
    table.until(lambda: table.shows("Hint: "), 10)
    table.play("Do it")
    assert table.orders[-1].target == "foe"


def test_a_lesson_lights_only_what_it_allows_and_survives_stray_clicks_and_loading():
    start = scenario(fighter("ann", "a", "b3"), fighter("foe", "b", "f3"), more=LESSON)
    table, whim = Table(played(start)), Random(1)
    assert table.lit() == ["Charge"]
    for _ in range(12):
        table.click(table.at((whim.randrange(5), whim.randrange(5))), whim.choice((1, 3)))
    table.press("space", "1", "6")
    assert table.orders == []
    table = Table(Session(start, table.session.seats, history=table.session.history))
    assert table.texts().count("Run at me.") == 1
    assert table.screen.hud.overlays().highlights == ((5, 2),)
    table.play("foe")
    assert [order.kind for order in table.orders] == ["charge"]


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), None), ((1920, 1080), 1.5), ((1600, 900), None)])
def test_a_crowd_with_long_names_fits(size, scale):
    name = 'hp = 300, name = "Þórunn-Éléonore de Châteauneuf-du-Pâpe"'
    crowd = [
        fighter(f"f{n}", "ab"[n % 2], f"{'abcdefghij'[n % 10]}{n // 10 + 1}", more=name) for n in range(30)
    ]
    start = scenario(*crowd, more="[rules]\nengagement = false")
    table = Table(played(start), size, scale, policies={"open": "ask"})
    table.press("l", "t")
    table.click("Later fighters")
    table.hover(table.at("f1"))
    assert table.faults() == []
    table.click("More")
    assert table.faults() == []
    table.play("f1")
    assert table.asked == ("f1", "open")
    assert table.faults() == []


def test_kept_panels_never_show_what_a_fresh_drawing_would_not():
    table, whim = Table(Session(scenario(*SKIRMISH), {"a": "human", "b": "recruit"}, seed=2)), Random(4)
    for _ in range(36):
        where = table.at(whim.choice([*table.state.fighters, (whim.randrange(10), whim.randrange(5))]))
        whim.choice([table.move, table.move, table.click, lambda _: table.press(whim.choice("0125ng"))])(
            where
        )
        if table.screen.command.intent and table.screen.command.intent.spent:
            table.press("space")
        table.settle()
        table.think()
        table.step(2)
        kept = table.texts()
        table.screen.hud.stills.forget()
        table.app.draw()
        assert kept == table.texts()
