"""The ladder's maps, and the program that fits the master's weights."""

from random import Random

import pytest

from game.ai.judgement.decision import fitted
from tests.ai.positions import position, unit
from tools.simulate.grounds import STAKES, ground
from tools.simulate.tuning import sheets
from tools.simulate.tuning.chronicle import Chronicle, Step, Trial, chronicle
from tools.simulate.tuning.fitting import fit
from tools.simulate.tuning.leanings import LEANINGS, Bout, Pair, best_steps, leaning, pair


def test_the_ladder_gives_both_sides_one_warband_and_never_reports_on_a_tuning_map():
    tuning, reporting = (ground(STAKES["goals"], 1, 0, tuning=it) for it in (True, False))
    assert tuning.grid != reporting.grid
    ours, theirs = (
        [u.profile.type for u in reporting.units if u.profile.side == s.id] for s in reporting.sides
    )
    assert sorted(ours) == sorted(theirs)


def _tug_of_war(random):
    """A point of `worth` pulls the rope by 1, of `cunning` by 0.5, and of `bluster` not at all."""
    lead, steps = 0.0, []
    while abs(lead) < 8:
        luck = random.gauss(0, 1)
        change = {sign: random.gauss(0, 0.7) for sign in ("worth", "cunning", "bluster")}
        trials = [Trial("plan", {"always": 1}, change)]
        trials += [Trial(kind, {"always": 1}, {"worth": 0.0}) for kind in sheets.KINDS[1:]]
        seen = {"our_worth": 30 + lead / 2, "their_worth": 30 - lead / 2}
        steps.append(Step(seen, trials, {"harm": luck}))
        lead += luck + change["worth"] + change["cunning"] / 2
    return Chronicle(steps, float(lead > 0))


def test_the_fit_finds_what_each_sign_is_really_worth(tmp_path):
    random, paths = Random(1), [tmp_path / f"{number}.battle" for number in range(240)]
    for path in paths:
        sheets.write(path, _tug_of_war(random))
    weights = fit(sheets.read(paths))["plan"]["always"]
    assert weights["cunning"] == pytest.approx(0.5, abs=0.08)
    assert weights.get("bluster", 0) == pytest.approx(0, abs=0.08)


def test_a_chronicle_notes_the_winner_and_whose_the_luck_was():
    knight, goblin = unit("a", "knight", "g4"), unit("x", "goblin", "j4", "foe", "hp = 1")
    scenario = position(knight, goblin, format=2).scenario
    battle = chronicle(scenario, {kind: {} for kind in sheets.KINDS}, 1)
    assert battle.result == 1
    assert battle.steps[-1].luck["kill"] > 0


def test_it_leans_only_where_a_leaning_wins():
    random, pairs = Random(1), []
    for number in range(600):
        steps, goal = {name: random.choice((-1, 1)) for name in LEANINGS}, {"quarry": number % 2}
        gain, lucks = 0.01 * steps["hide"] * goal["quarry"], [random.gauss(0, 0.1) for _ in range(2)]
        bouts = [
            Bout(0.5 + way * gain + luck + random.gauss(0, 0.01), {"harm": luck}, goal)
            for way, luck in zip((1, -1), lucks, strict=True)
        ]
        pairs.append(Pair(steps, tuple(bouts)))
    table = leaning({"plan": {}}, best_steps(pairs))["plan"]
    assert table["quarry"]["own_prize_harm"] < -1.5
    assert table["always"]["own_prize_harm"] == pytest.approx(0, abs=0.5)
    assert table["quarry"]["friends_about"] == pytest.approx(0, abs=0.4)


def test_a_pair_of_bouts_gives_two_chances_of_winning():
    bouts = pair(ground(("hold",), 1, 0, tuning=True), fitted(), 1, 0).bouts
    assert all(0 <= bout.chance <= 1 and bout.circumstances["vying"] for bout in bouts)
    assert bouts[0].luck != bouts[1].luck
