import re
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from game import RULES_PAGE, SCENARIOS, api
from game.engine.forecast import default_answer, forecasting
from game.model.grid import Grid
from game.model.orders import END, Act, Strike, Walk
from game.play import saves
from game.play.simulate import Simulation
from game.rules import ground
from tests.boards import fighter, scenario

START = scenario(
    fighter("a", "red", "a1", more="hp = 12, initiative = 9"),
    fighter("b", "blue", "f1", "longspear", "hp = 12, initiative = 1"),
    more="[rules]\nround_limit = 6",
)
CHARGE = Strike("charge", "b")


def level(name):
    return lambda state: api.choose(state, name, 0)


def test_the_docs_open_with_a_bot_of_twenty_lines_that_plays(capsys):
    page = RULES_PAGE.with_name("bots.md").read_text(encoding="utf-8")
    bot = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    exec(bot, {"__name__": "__main__"})
    assert len(bot.splitlines()) <= 20
    assert re.fullmatch(r"(watch|party) won in round \d+\n", capsys.readouterr().out)


def test_a_scenario_loads_by_name_or_path():
    assert api.load("duel") == api.load(next(SCENARIOS.rglob("*duel.toml")))
    with pytest.raises(api.FileError, match="dule"):
        api.load("dule")


def test_a_bot_is_asked_everything_and_plays_as_the_level_that_it_copies():
    asked = set()

    def bot(state):
        asked.add(state.question.kind)
        return api.choose(state, "recruit", 0)

    last = api.play(START, {"red": bot, "blue": bot}, seed=2)
    assert last == api.play(START, {"red": "recruit", " Blue": "Recruit"}, seed=2)
    assert asked >= {"order", "open", "aim"}
    assert last.ended and api.legal_answers(last) == []


def test_every_legal_answer_is_taken_by_a_copy_and_the_battle_is_untouched():
    battle = api.start(START, seed=1)
    for _ in range(6):
        before, dice = battle.state, battle.dice.state
        for answer in api.legal_answers(before):
            assert api.copy(before).answer(answer).state != before
        assert (battle.state, battle.dice.state) == (before, dice)
        battle.poll()


def test_a_copy_has_dice_of_its_own():
    state = api.start(START, seed=1).state
    ends = [api.play(state, {"red": "recruit", "blue": "recruit"}, seed) for seed in (1, 1, 2)]
    assert ends[0] == ends[1] != ends[2]


@pytest.mark.parametrize(
    ("seats", "named"),
    [({"rde": "master"}, "side `rde`"), ({"red": "vetran"}, "level `vetran`"), ({"red": None}, "`None`")],
)
def test_a_bad_seat_is_refused_by_name(seats, named):
    for begin in (api.play, api.start, lambda *given: Simulation(*given, 1)):
        with pytest.raises(ValueError, match=named):
            begin(START, seats)


def test_a_session_passes_over_a_side_that_is_not_in_the_battle():
    battle = api.Session(START, {"red": "recruit", "blue": "recruit", "green": "human"})
    battle.seat("purple", "master")
    assert (battle.people, battle.seats["purple"]) == ([], "master")
    assert battle.poll()


def test_play_has_no_window_for_a_person():
    with pytest.raises(ValueError, match="`blue` is seated as `human`"):
        api.play(START, {"blue": "human"})


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Strike("attack", "b"), "out of reach"),
        (Strike("attack", "nobody"), "not an enemy"),
        (Walk("move", ((99, 99),)), ""),
        (CHARGE, "Answer `"),
        *[(odd, "not part of") for odd in (Act("dance"), Act("attack"), Strike("move", "b"))],
        *[(odd, "not an order") for odd in (None, "yes", [END], Walk("move", "b1"), object())],
    ],
)
def test_an_illegal_answer_names_the_bot_and_the_cause(answer, cause):
    def stubborn(state):
        return answer

    with pytest.raises(api.IllegalAnswer, match=f"`stubborn` of `red` gave `a` .*{cause}"):
        api.play(START, {"red": stubborn, "blue": default_answer}, seed=1)


def test_a_bots_seat_is_saved_as_a_persons(tmp_path):
    battle = api.start(START, {"red": level("recruit")}, seed=1)
    assert battle.poll() and battle.people == []
    again = saves.load(saves.save_to(battle, tmp_path / "save.json"))
    assert (again.state, again.seats) == (battle.state, {"red": "human", "blue": "veteran"})
    battle.seats["blue"] = "human"
    assert battle.people == ["blue"]


def test_a_bot_may_play_battles_as_it_decides_even_in_other_threads():
    def dreamer(state):
        api.copy(state).poll()
        pool.submit(lambda: api.copy(state).poll()).result(timeout=30)
        return api.choose(state, "recruit", 0)

    with ThreadPoolExecutor(1) as pool:
        assert api.play(START, {"red": dreamer}, seed=4) == api.play(START, {"red": "recruit"}, seed=4)


def test_battles_and_forecasts_in_threads_come_out_as_alone():
    def job(seed):
        whim = Random(seed)
        paused = forecasting(api.start(START, seed=seed).state, [CHARGE], default_answer)

        def bot(state):
            steps.append(next(paused, None))
            return whim.choice(api.legal_answers(state)[:8])

        steps = []
        last = api.play(START, {"red": bot, "blue": "master" if seed == 0 else "recruit"}, seed)
        return last, steps, list(paused)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(job, range(8)))
    finally:
        sys.setswitchinterval(interval)
    assert together == list(map(job, range(8)))


def test_another_thread_never_finds_a_squares_links_half_made(monkeypatch):
    links, fits, seen = ground.Links(Grid(("...",) * 3), 1), ground.fits, []
    monkeypatch.setattr(ground, "fits", lambda *place: seen.append((1, 1) in links) or fits(*place))
    assert len(links[1, 1]) == 8
    assert set(seen) == {False}
