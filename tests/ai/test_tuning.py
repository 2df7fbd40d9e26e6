"""The ladder's maps, and the program that fits the master's weights."""

from random import Random

import pytest

from tests.ai.positions import position, unit
from tools.simulate.grounds import STAKES, ground
from tools.simulate.tuning import sheets
from tools.simulate.tuning.chronicle import Chronicle, Step, Trial, chronicle
from tools.simulate.tuning.fitting import fit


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
        first, luck = len(steps) % 2 == 0, random.gauss(0, 1)
        side = 1 if first else -1
        change = {sign: random.gauss(0, 0.7) for sign in ("worth", "cunning", "bluster")}
        trials = [Trial("plan", first, {"always": 1}, change)]
        trials += [Trial(kind, first, {"always": 1}, {"worth": 0.0}) for kind in sheets.KINDS[1:]]
        seen = {"our_worth": 30 + side * lead / 2, "their_worth": 30 - side * lead / 2}
        steps.append(Step(first, seen, trials, {"harm": luck}))
        lead += luck + side * (change["worth"] + change["cunning"] / 2)
    return Chronicle(steps, float(lead > 0))


def test_the_fit_finds_what_each_sign_is_really_worth(tmp_path):
    random, paths = Random(1), [tmp_path / f"{number}.battle" for number in range(60)]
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
    assert battle.steps[0].first
    assert battle.steps[-1].luck["kill"] > 0
