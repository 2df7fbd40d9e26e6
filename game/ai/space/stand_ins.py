"""Stand-ins, on which what is worked out about a fighter is cached, so that like fighters share it.

A stand-in is the whole fighter less what is named here, so whatever a new rule reads is in the key.
"""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from game.model.components import Arms, Behaviour, Engagement, Health, Position, Profile
from game.model.gear import Opening
from game.model.state import Fighter
from game.rules.traits import knacks

_ROLES = {"attacker": (0, 0), "target": (3, 0)}


@lru_cache(maxsize=1 << 12)
def stand_in(fighter: Fighter, role: str) -> Fighter:
    """Nameless and alone, as it would be in a turn to come. An attacker will have stood up by then."""
    stance, profile = fighter.stance, fighter.profile
    prone = stance.prone and role == "target"
    return _shared(
        replace(
            fighter,
            profile=_nameless(profile, role),
            position=Position(_ROLES[role], fighter.position.span),
            health=replace(fighter.health, hp=profile.max_hp),
            stance=replace(
                stance, prone=prone, opportunities=1, dazed=False, numb_until=0, exposed_to=(), breath=()
            ),
            engagement=Engagement(),
            grapple=None,
        )
    )


class Facets(NamedTuple):
    """A stand-in for each part that it can play in a blow, less what that roll does not read."""

    hitting: Fighter
    hurting: Fighter
    dodging: Fighter
    suffering: Fighter
    engaging: Fighter


@lru_cache(maxsize=1 << 12)
def facets(fighter: Fighter) -> Facets:
    stance, held = fighter.stance, fighter.arms.held
    asked = {when for each in knacks(fighter.profile).bonuses.values() for _, it in each for when in it.when}

    def facet(*, guard: Opening | None = None, braces: bool = False, dodges: bool = False) -> Fighter:
        posed = stance if dodges else replace(stance, defending=False, overreached=False)
        return replace(
            fighter,
            arms=Arms(held),
            stance=posed if stance.guard and stance.guard.opening == guard else replace(posed, guard=None),
            ward=fighter.ward if "warding" in asked or (braces and held.braces) else None,
        )

    def unwounded(it: Fighter) -> Fighter:
        return it if "wounded" in asked else replace(it, health=Health(it.health.hp))

    return Facets(
        _shared(facet(braces=True)),
        _shared(facet(guard="legs", braces=True)),
        _shared(unwounded(facet(dodges=True))),
        _shared(unwounded(facet())),
        _shared(facet(guard="head")),
    )


@lru_cache(maxsize=1 << 10)
def _nameless(profile: Profile, role: str) -> Profile:
    return replace(profile, id=role, name="", side=role, team=role, initiative=None, behaviour=Behaviour())


@lru_cache(maxsize=1 << 14)
def _shared(fighter: Fighter) -> Fighter:
    """One object for all equal ones, which caches then match at a glance."""
    return fighter
