"""Leaving a battle. Who gets away is a matter of distance, and of whose ward covers it."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from game.model.state import Fighter, State
from game.rules.distance import distance
from game.rules.reach import is_threat, threatens

THREATENED, CHASED = 40, 15
"""The odds in percent of being cut down: under a foe's weapon, and within one move of it."""
COVER_FEET = 10
"""A ready ward this near halves them."""


class Escape(NamedTuple):
    caught: int
    """In percent."""
    by: str | None = None


def escape(state: State, fighter: Fighter) -> Escape:
    def odds(foe: Fighter) -> int:
        if threatens(state.grid, foe, fighter.position) or (foe.grapple and foe.grapple.other == fighter.id):
            return THREATENED
        near = distance(foe.position, fighter.position) <= foe.profile.speed + foe.reach.outer
        return CHASED if near and is_threat(foe) and not foe.stance.prone else 0

    foe = max(state.foes(fighter), key=odds, default=None)
    if foe is None or not odds(foe):
        return Escape(0)
    friends = (fighter, *state.allies(fighter))
    covered = any(f.ward and distance(f.position, fighter.position) <= COVER_FEET for f in friends)
    return Escape(odds(foe) // (1 + covered), foe.id)


def escapes(state: State, party: Iterable[str]) -> dict[str, Escape]:
    """Of those who still stand."""
    return {id: escape(state, state.fighters[id]) for id in party if not state.fighters[id].down}


def fled(state: State, party: Iterable[str], seed: str) -> State:
    """With those who were caught down. Each one's roll is the same whenever in the battle it is made."""
    risks = escapes(state, party).items()
    return _cut_down(
        state,
        {id: risk for id, risk in risks if Random(f"escape {seed} {id}").randint(1, 100) <= risk.caught},
    )


def at_worst(state: State, party: Iterable[str]) -> State:
    """With all down who can be caught."""
    return _cut_down(state, {id: risk for id, risk in escapes(state, party).items() if risk.caught})


def _cut_down(state: State, caught: dict[str, Escape]) -> State:
    fallen = (
        replace(fighter := state.fighters[id], health=replace(fighter.health, hp=0, felled_by=risk.by))
        for id, risk in caught.items()
    )
    return state.imagine(*fallen)
