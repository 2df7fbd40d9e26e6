"""A battle as one side sees it: a stack of maps, with every value from 0 to 1."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from game.model.checks import total
from game.model.grid import Square
from game.model.questions import ANSWERS, AskOrder
from game.model.state import Fighter, State
from game.rules.bonuses import advantage, armour_class, attack_bonus
from game.rules.goals import unmet

_GROUND = ("walkable", "difficult", "walls", "hills", "fires", "brinks")
_FIGHTER = (
    "friend", "foe", "hp", "unhurt", "attack", "ac", "speed", "inner_reach", "outer_reach", "shoots",
    "length", "ward", "prone", "grappling", "opportunity", "torso_wounds", "waits", "asked", "other",
    "advantage", "advantage_against", "our_mark", "their_mark",
)  # fmt: skip
_EVERYWHERE = ("round", "standard_action", "move_action", *(f"ask_{kind}" for kind in ("order", *ANSWERS)))
PLANES = (*_GROUND, "our_zone", "their_zone", "breath", *_FIGHTER, *_EVERYWHERE)

_Marks = Iterator[tuple[str, Iterable[Square], float]]


def planes(state: State, side: str) -> NDArray[np.float32]:
    """By row, column and plane."""
    grid, question = state.grid, state.question
    seen = np.zeros((grid.height, grid.width, len(PLANES)), np.float32)
    for name, squares, value in _marks(state, state.scenario.side(side).team):
        plane = seen[:, :, PLANES.index(name)]
        for x, y in filter(grid.__contains__, squares):
            plane[y, x] = value
    everywhere = {
        "round": state.round.number / state.rules.round_limit,
        "standard_action": state.turn.standard,
        "move_action": state.turn.move,
    }
    for name, value in (everywhere | ({f"ask_{question.kind}": 1} if question else {})).items():
        seen[:, :, PLANES.index(name)] = value
    return seen.clip(0, 1)


def _marks(state: State, team: str) -> _Marks:
    for name in _GROUND:
        yield name, getattr(state.grid, name), 1
    for progress in unmet(state.contention.goals):
        goal = progress.goal
        whose = "our" if state.scenario.side(goal.side).team == team else "their"
        yield f"{whose}_zone", state.scenario.zones.get(goal.zone or "", ()), 1
        if (marked := state.fighters.get(goal.unit or "")) and not marked.down:
            yield f"{whose}_mark", marked.squares, 1
    for fighter in state.standing:
        yield "breath", fighter.stance.breath, 1
        for name, value in _figures(state, fighter, team).items():
            yield name, fighter.squares, value


def _figures(state: State, fighter: Fighter, team: str) -> dict[str, float]:
    question, order = state.question, state.round.order
    asked = state.fighters[question.unit] if question else fighter
    return {
        "friend" if fighter.profile.team == team else "foe": 1,
        "hp": fighter.health.hp / 200,
        "unhurt": fighter.health.hp / fighter.profile.max_hp,
        "attack": total(attack_bonus(fighter)) / 30,
        "ac": total(armour_class(state, fighter)) / 40,
        "speed": fighter.profile.speed / 100,
        "inner_reach": fighter.reach.inner / 30,
        "outer_reach": fighter.reach.outer / 30,
        "shoots": bool(fighter.weapon.range),
        "length": fighter.length.length / 5,
        "ward": bool(fighter.ward),
        "prone": fighter.stance.prone,
        "grappling": bool(fighter.grapple),
        "opportunity": fighter.stance.opportunities > 0,
        "torso_wounds": fighter.health.torso / 10,
        "waits": (order.index(fighter.id) - order.index(state.turn.unit)) % len(order) / len(order),
        "asked": bool(question) and fighter is asked,
        "other": question is not None and not isinstance(question, AskOrder) and fighter.id == question.other,
        "advantage": advantage(state, asked, fighter) / 12,
        "advantage_against": advantage(state, fighter, asked) / 12,
    }
