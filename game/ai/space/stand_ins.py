"""Stand-ins, on which what is worked out about a fighter is cached, so that like fighters share it.

A stand-in is the whole fighter less what is named here, so whatever a new rule reads is in the key.
"""

from functools import lru_cache

from msgspec.structs import replace

from game.model.components import Behaviour, Engagement, Position, Profile
from game.model.state import Fighter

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


@lru_cache(maxsize=1 << 10)
def _nameless(profile: Profile, role: str) -> Profile:
    return replace(profile, id=role, name="", side=role, team=role, initiative=None, behaviour=Behaviour())


@lru_cache(maxsize=1 << 12)
def _shared(fighter: Fighter) -> Fighter:
    """One object for all equal ones, which caches then match at a glance."""
    return fighter
