"""Habits that pay only when a whole band keeps to them, found by playing a battle with and against each."""

from collections.abc import Sequence
from math import inf, isnan
from random import Random

import numpy as np
from msgspec import Struct

from game.ai.judgement.decision import Judgement, Signs
from game.model.scenario import Scenario
from tools.simulate.tuning.chronicle import Chronicle, chronicle
from tools.simulate.tuning.prospects import least_squares, odds_of, priced
from tools.simulate.tuning.sheets import sheet_of

LEANINGS: dict[str, Signs] = {
    "trust": {"worth": 0.3},
    "purpose": {"pull": 0.45},
    "advance": {"foe_gap": -2.0},
    "close": {"foe_at_hand": -1.2},
    "gather": {"friends_about": 1.0},
    "huddle": {"friends_near": 0.35},
    "line": {"out_in_front": -1.2, "hanging_back": -1.2},
    "bait": {"offers": 0.9, "offers_to": 0.1},
    "lead": {"leads": 1.3},
    "lead_many": {"leads": -1.2, "leads_friends": 0.7},
    "self": {"own_harm": -0.3, "own_falls": -1.0},
    "friends": {"friends_harm": -0.25, "friends_falls": -1.0},
    "foes": {"foes_harm": 0.15, "foes_falls": 0.8},
    "strike": {"blow": 0.4},
    "finish": {"fells_soon": 2.0, "blow_at_hurt": 0.3},
    "at_shooters": {"blow_at_shooter": 0.6},
    "at_the_prone": {"blow_at_prone": 0.4},
    "charge": {"order_charge": 1.3},
    "defend": {"order_defend": 0.6},
    "ward": {"order_ward": 0.6},
    "feint": {"order_feint": 0.6},
    "wrestle": {f"order_{kind}": 0.8 for kind in ("shove", "grapple", "disarm", "sunder")},
    "dare": {"provokes": 0.6},
    "seal": {"blockade": 0.5},
    "stand": {"on_ground": 1.2},
    "march": {"to_ground": -3.0},
    "slay": {"blow_at_prize": 0.6, "foes_prize_harm": 1.0},
    "hide": {"own_prize_harm": -2.0, "own_prize_falls": -8.0},
    "shield": {"friends_prize_harm": -2.0, "friends_prize_falls": -8.0},
    "hunt": {"to_quarry": -2.0},
    "attend": {"to_charge": -2.0},
    "race": {"to_goal": -3.0},
    "home": {"to_home": -1.5},
}
"""Each is a step in some weights, large enough to change a choice now and then."""
_GOALS = ("no_goal", "vying", "pressed", "outlasting", "quarry", "escorting", "raided")
"""The circumstances that last a whole battle, in each of which a leaning may differ."""
_BOUT = 2.5
"""Rounds of fighting after which the lead says more than the result would. A clock is always run out."""
_USUAL, _BY_GOAL = 0.006, 0.006
"""Before any evidence: what a step is likely to add to the chance of winning."""
_FALLING_OFF = 0.008
"""How much less each further step adds than the one before."""


class Bout(Struct):
    chance: float
    luck: Signs
    circumstances: Signs


class Pair(Struct):
    """One battle, with each leaning a step one way and then the other."""

    steps: Signs
    bouts: tuple[Bout, Bout]


def leaning(judgement: Judgement, steps: dict[str, Signs]) -> Judgement:
    """With so many steps of each leaning, in each circumstance."""
    table = {circumstance: dict(weights) for circumstance, weights in judgement["plan"].items()}
    for circumstance, counts in steps.items():
        weights = table.setdefault(circumstance, {})
        for name, count in counts.items():
            for sign, step in LEANINGS[name].items():
                weights[sign] = round(weights.get(sign, 0.0) + count * step, 3)
    return judgement | {"plan": table}


def _bout(battle: Chronicle) -> Bout:
    if not battle.steps:
        return Bout(battle.result, {}, {})
    position, luck = sheet_of([s.position for s in battle.steps]), sheet_of([s.luck for s in battle.steps])
    start = position.column("our_worth")[0] - position.column("their_worth")[0]
    odds, when = odds_of(position), position.column("when")
    chances = 1 / (1 + np.exp(-odds * (priced(position) - start)))
    # The lead swings with the turn order, so that of a battle broken off is the mean of its last round.
    counts = np.clip(when[-1] - when, 0, 1) if isnan(battle.result) else np.ones_like(when)
    chance = chances[0] + counts[:-1] @ np.diff(chances) if isnan(battle.result) else battle.result
    dice = (counts * odds * (chances * (1 - chances) + 0.03)) @ luck.rows
    circumstances = {name: float(position.column(f"if_{name}")[:10].mean()) for name in _GOALS}
    return Bout(float(chance), dict(zip(luck.names, dice.tolist(), strict=True)), circumstances)


def pair(scenario: Scenario, judgement: Judgement, seed: int, seat: int) -> Pair:
    whim = Random(seed)
    steps = {name: whim.choice((-1.0, 1.0)) for name in LEANINGS}
    bout = inf if any(goal.kind == "survive" for goal in scenario.goals) else _BOUT

    def played(way: int) -> Bout:
        leant = leaning(judgement, {"always": {name: way * step for name, step in steps.items()}})
        return _bout(chronicle(scenario, leant, seed, seat, steady=True, bout=bout))

    return Pair(steps, (played(1), played(-1)))


def best_steps(pairs: Sequence[Pair]) -> dict[str, Signs]:
    """How far to lean in each circumstance: never much more than was tried."""
    ones, others = ([each.bouts[n] for each in pairs] for n in (0, 1))
    gains = np.array([(one.chance - other.chance) / 2 for one, other in zip(ones, others, strict=True)])
    luck = np.subtract(*np.split(sheet_of([bout.luck for bout in ones + others]).rows, 2))
    luck /= luck.std(0) + 1e-9
    gains = gains - luck @ least_squares(luck, gains)
    names = ("always", *_GOALS)
    degrees = np.array([[1.0, *(bout.circumstances.get(name, 0.0) for name in _GOALS)] for bout in ones])
    steps = np.array([[each.steps[name] for name in LEANINGS] for each in pairs])
    rows = (degrees[:, :, None] * steps[:, None, :]).reshape(len(pairs), -1)
    doubts = np.diag(np.repeat([_USUAL] + [_BY_GOAL] * len(_GOALS), len(LEANINGS)) ** -2.0)
    slopes = np.linalg.solve(rows.T @ rows + gains.var() * doubts, rows.T @ gains)
    counts = np.clip(slopes / _FALLING_OFF, -1, 1).reshape(len(names), -1).tolist()
    return {name: dict(zip(LEANINGS, row, strict=True)) for name, row in zip(names, counts, strict=True)}
