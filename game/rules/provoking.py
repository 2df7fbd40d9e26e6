"""What provokes an attack of opportunity, and from whom."""

from typing import Literal

from game.model.frames import Needs, Provoke
from game.model.state import Fighter, State
from game.rules.reach import can_take_opportunity, threatens
from game.rules.traits import knacks

Whom = Literal["nobody", "target", "everyone"]
_ON_FOOT = Needs(upright=True)
_ALIVE = Needs()


def provocation(
    fighter: Fighter, cause: str, whom: Whom, target: str = "", needs: Needs = _ALIVE, kind: str = ""
) -> tuple[Provoke, ...]:
    """The frame that offers the attacks, if any are due. `kind` is the order's, where that is not `cause`."""
    if whom == "nobody" or is_spared(fighter, kind or cause):
        return ()
    return (Provoke(fighter.profile.id, cause, (target,) if whom == "target" else None, needs),)


def is_spared(fighter: Fighter, kind: str) -> bool:
    return bool(fighter.profile.feats) and kind in knacks(fighter.profile).unprovoking


def leaving_provokes(fighter: Fighter, kind: str, walked: int) -> bool:
    """Whether leaving a square does, so many squares into this kind of move."""
    return kind != "step" and (kind != "withdraw" or walked > 0) and not is_spared(fighter, kind)


def provoked_by_leaving(fighter: Fighter, kind: str, walked: int) -> tuple[Provoke, ...]:
    return (
        (Provoke(fighter.profile.id, "move", None, _ON_FOOT),)
        if leaving_provokes(fighter, kind, walked)
        else ()
    )


def provoked_by_attack(fighter: Fighter, target: str) -> tuple[Provoke, ...]:
    weapon = fighter.arms.held
    if weapon.range:
        needs = Needs(weapon.id, upright=not weapon.reloads)
        return provocation(fighter, "shot", "everyone", needs=needs, kind="attack")
    punching = weapon.bare and not fighter.grapple
    return provocation(fighter, "punch", "target", target, kind="attack") if punching else ()


def provoked_by_force(state: State, fighter: Fighter, by: str) -> tuple[Provoke, ...]:
    """One who is pushed or pulled provokes where it lands, from all but whoever moved it."""
    foes = tuple(
        f.id for f in state.foes(fighter) if f.id != by and threatens(state.grid, f, fighter.position)
    )
    return (Provoke(fighter.id, "forced", foes),) if foes else ()


def opportunists(state: State, fighter: Fighter, provoked: Provoke) -> list[Fighter]:
    """Those who could take the attack, in turn order. A turn's movement is offered to each foe once."""
    here, team, found = fighter.position, fighter.profile.team, []
    others = (
        state.crowd.near(here) if provoked.foes is None else map(state.fighters.__getitem__, provoked.foes)
    )
    for other in others:
        if (
            (other.profile.team != team or provoked.foes)
            and can_take_opportunity(state, other, fighter)
            and not (provoked.cause == "move" and other.id in state.turn.offered)
        ):
            found.append(other)
    return found
