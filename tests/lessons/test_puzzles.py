import pytest
from msgspec.structs import replace

from game import SCENARIOS
from game.engine.even import is_foretold
from game.model.events import Answered, Ordered
from game.play.lessons import passed_lessons
from game.play.referee import Referee, Refusal
from game.play.session import Session
from game.storage.scenario import list_scenarios, load_scenario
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
    "9_let_it_come": {"warding": False},
    "10_change_places": {"second_rank": False},
    "11_across_the_moat": {"orders": ()},
    "12_high_guard": {"guard_legs": 0},
}
NEAR_MISSES = [
    ("9_let_it_come", "wat move i3; wat attack boar; wat end"),
    ("9_let_it_come", "wat move f5; wat end"),
    ("9_let_it_come", "wat move g6; wat ward; wat end"),
    ("10_change_places", "edda end; piers move e3; piers end; col attack porter; col end"),
    ("10_change_places", "edda delay col; piers end; col attack porter; col end; edda end"),
    ("11_across_the_moat", "hob step g3; hob end; wren end"),
    ("11_across_the_moat", "say hob blow yes; hob step g3; wren end"),
    ("11_across_the_moat", "hob feint sentry; hob step g3; hob end; wren end"),
    ("12_high_guard", "say isaude aim head; isaude attack bailiff; isaude end"),
    ("12_high_guard", "say isaude aim head; isaude move d2; isaude attack bailiff; isaude end"),
    ("12_high_guard", "say isaude open legs; isaude move d2; isaude attack bailiff; isaude end"),
]


def played(name, script, **rules):
    """How it stands, and what was refused."""
    puzzle = load_scenario(FOLDER / f"{name}.toml")
    puzzle = replace(puzzle, rules=replace(puzzle.rules, **rules))
    *reports, state = Referee(puzzle, {side.id: side.seat for side in puzzle.sides[1:]}).play(script)
    return state, [report for report in reports if isinstance(report, Refusal)]


def solved(name, **rules):
    script = (FOLDER / "solutions" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    state, refused = played(name, script, **rules)
    return state.has_won("you") and not refused


def test_every_puzzle_is_listed_here_in_the_pickers_order():
    assert [entry.path.stem for entry in list_scenarios(FOLDER)] == list(TURNS_ON)


@pytest.mark.parametrize(("name", "script"), NEAR_MISSES)
def test_a_near_miss_is_legal_and_loses(name, script):
    state, refused = played(name, script.split("; "))
    assert state.ended and not state.has_won("you") and not refused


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
