import pytest
from msgspec.structs import replace

from game import SCENARIOS
from game.engine.even import is_foretold
from game.model.events import Answered, Ordered
from game.play.lessons import passed_lessons
from game.play.referee import Referee, Refusal
from game.play.session import Session
from game.storage.scenario import load_scenario
from game.ui.screens.picker import PickerScreen
from tests.ui.driver import Driver

FOLDER = SCENARIOS / "puzzles"
TURNS_ON = {
    "1_the_price": {"take_the_blow": False},
    "2_short_measure": {"engagement": False},
    "3_the_decoy": None,
    "4_low_blow": {"called_shots": False},
    "5_in_and_out": {"engagement": False},
    "6_the_points": {"orders": ()},
    "7_by_hook": {"called_shots": False},
    "8_deep_breath": {"called_shots": False},
}


def solved(name, **rules):
    puzzle = load_scenario(FOLDER / f"{name}.toml")
    puzzle = replace(puzzle, rules=replace(puzzle.rules, **rules))
    script = (FOLDER / "solutions" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    *reports, state = Referee(puzzle, {side.id: side.seat for side in puzzle.sides[1:]}).play(script)
    return state.has_won("you") and not any(isinstance(report, Refusal) for report in reports)


def test_every_puzzle_is_listed_here():
    assert sorted(path.stem for path in FOLDER.glob("*.toml")) == list(TURNS_ON)


@pytest.mark.parametrize("name", TURNS_ON)
def test_the_solution_wins_and_needs_its_rule(name):
    assert solved(name)
    if TURNS_ON[name]:
        assert not solved(name, **TURNS_ON[name])


@pytest.mark.parametrize("name", TURNS_ON)
def test_the_obvious_play_loses(name):
    session = Session(load_scenario(FOLDER / f"{name}.toml"), {"you": "recruit"})
    while session.poll():
        pass
    assert not session.state.has_won("you")


@pytest.mark.parametrize("name", TURNS_ON)
def test_its_forecasts_are_of_the_dice_that_will_fall(name):
    assert is_foretold(load_scenario(FOLDER / f"{name}.toml"))


def test_a_solved_puzzle_is_ticked_has_no_luck_and_leads_to_the_next():
    player = Driver(lambda app: PickerScreen(app, "puzzles"), blind=True)
    player.click("Play")
    player.click("To battle")
    session = player.top.session
    script = (FOLDER / "solutions" / "1_the_price.txt").read_text(encoding="utf-8").splitlines()
    reports = Referee(session.scenario, {"keep": "recruit"}).play(script)
    for event in (each for each in reports if isinstance(each, Ordered | Answered)):
        player.until(lambda: player.top.flow.waiting or session.state.ended)
        question = session.state.question
        if question and (question.unit, question.kind) == (event.unit, getattr(event, "question", "order")):
            player.top.flow.answer(event.order if isinstance(event, Ordered) else event.answer)
    player.until(lambda: "Next puzzle" in player.labels())
    assert not player.shows("expected") and passed_lessons("puzzles") == {"1_the_price"}
    player.click("Next puzzle")
    assert player.top.state.scenario.name == "Short Measure"
