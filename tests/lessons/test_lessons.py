import shutil
from pathlib import Path

import pytest

from game.model.orders import END, Strike
from game.model.questions import AskOrder
from game.play.lessons import lesson_files, passed_lessons
from game.play.session import Session
from game.storage.scenario import load_scenario
from game.ui.screens.lessons import LessonsScreen
from tests.ui.driver import Driver


def endings(scenario):
    """The end of every way through that a player can click, until a lesson lifts its limits."""
    unexplored = [Session(scenario).history]
    while unexplored:
        session = Session(scenario, history=unexplored.pop())
        while session.poll():
            pass
        state = session.state
        if not state.story.limits and not state.ended:
            session.seat(scenario.sides[0].id, "recruit")
            while session.poll():
                pass
        if session.state.ended:
            yield session
            continue
        choices = (
            session.battle.legal_orders() if isinstance(state.question, AskOrder) else state.question.options
        )
        assert choices, "the lesson is jammed"
        # What a player leaves open is a standing choice, and changes no lesson's course.
        for choice in choices[:1] if state.question.kind == "open" else choices:
            branch = Session(scenario, history=session.history)
            branch.answer(choice)
            unexplored.append(branch.history)


@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
def test_every_way_through_a_lesson_ends_soon_and_every_line_can_be_heard(path):
    scenario = load_scenario(path)
    states = [session.state for session in endings(scenario)]
    assert max(state.round.number for state in states) <= 5
    assert any(state.has_won(scenario.sides[0].id) for state in states)
    for state in states:
        assert state.ended.winner and scenario.side(state.ended.winner).ending, "nothing explains this end"
    assert {number for state in states for number in state.story.fired} == set(range(len(scenario.triggers)))


def test_there_are_nine_and_version_1_of_their_record_opens(home):
    home.mkdir()
    shutil.copy(Path(__file__).parent.parent / "samples" / "lessons-1.json", home / "lessons.json")
    assert len(lesson_files()) == 9
    assert passed_lessons() == {path.stem for path in lesson_files()[:2]}


def test_the_first_lesson_by_mouse_leads_to_the_second():
    player = Driver(LessonsScreen)
    player.click("Begin")
    battle, advice = player.top, []
    for click in ((9, 1), (4, 3), "End turn", (7, 3), "End turn", (7, 3)):
        player.until(lambda: battle.flow.waiting)
        player.step(2)
        advice += [text for text in player.texts() if "attack, move" in text]
        player.click(click if isinstance(click, str) else battle.board.camera.rect_of(click).center)
        player.step(2)
    player.until(lambda: "Next lesson" in player.labels())
    assert advice, "the attack that needs a walk first is on offer"
    assert player.shows("Lesson 1 of 7") and "To the campaign" not in player.labels()
    player.click("Next lesson")
    assert player.top.session.scenario.name == "Reach and Opportunity"
    assert passed_lessons() == {"1_move_and_strike"}


def test_the_seventh_lesson_leads_to_the_campaign_or_on():
    player = Driver(LessonsScreen)
    player.top.begin(6)
    battle = player.top
    for order in (Strike("shove", "bandit"), END, Strike("hook", "knight")):
        player.until(lambda: battle.command.intent)
        battle.command.give(order)
    player.until(lambda: "Continue" in player.labels())
    player.click("Continue")
    assert player.shows("Lesson 7 of 7") and player.faults() == []
    assert {"Next lesson", "To the campaign"} <= {*player.labels()}
