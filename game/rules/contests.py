"""The opposed rolls: wards, engagements, and the two that manoeuvres are made of."""

from functools import partial

from game.model.checks import Contest, Modifiers, Roll
from game.model.gear import SIZES
from game.model.grid import Square
from game.model.numbers import BRINK_BONUS, CHARGE_BONUS, LONGER_BONUS, TORSO_PENALTY
from game.model.questions import Move
from game.model.state import Fighter, State
from game.moved import renamed
from game.rules.bodies import guard_bonus
from game.rules.bonuses import advantage, held_over, melee_bonus, nonzero, skill
from game.rules.ground import path_length
from game.rules.routes import landing
from game.rules.traits import with_traits


def is_charging(mover: Fighter, move: Move) -> bool:
    """A charger who drops the weapon finishes the path as a plain move."""
    return move.kind == "charge" and mover.arms.held.id == move.weapon


def ward_check(mover: Fighter, warder: Fighter, move: Move) -> Contest:
    length = path_length(move.squares)
    momentum = ("run", 4) if length > mover.profile.speed else ("momentum", 2 * (length > 5))
    charging = is_charging(mover, move)
    passing = melee_bonus(mover) + nonzero(momentum, ("charge", CHARGE_BONUS * charging))
    return Contest(
        Roll(mover.id, "ward", with_traits(passing, "pass_ward", mover, warder, ("charging",) * charging)),
        Roll(
            warder.id,
            "ward",
            with_traits(melee_bonus(warder) + guard_bonus(warder, "arms"), "ward", warder, mover),
        ),
    )


def engagement_bonus(state: State, fighter: Fighter, other: Fighter, *, bluffing: bool = False) -> Modifiers:
    profile, held = fighter.profile, held_over(fighter, other)
    agility = ("dexterity", profile.dex_modifier)
    if profile.acrobatics is not None and profile.acrobatics > agility[1]:
        agility = ("acrobatics", profile.acrobatics)
    modifiers = nonzero(
        skill(profile, bluffing),
        agility,
        ("longer", LONGER_BONUS * (fighter.length.length > other.length.length)),
        ("held", state.round.number - held.since if held else 0),
        ("torso", TORSO_PENALTY * fighter.health.torso),
    )
    return with_traits(modifiers + guard_bonus(fighter, "head"), "engagement", fighter, other)


def engagement_check(state: State, fighter: Fighter, other: Fighter) -> Contest:
    first = Roll(fighter.id, "engagement", engagement_bonus(state, fighter, other))
    second = Roll(other.id, "engagement", engagement_bonus(state, other, fighter))
    lead, order = first.bonus - second.bonus, state.round.order
    return Contest(first, second, lead > 0 if lead else order.index(first.unit) < order.index(second.unit))


def body_bonus(fighter: Fighter) -> Modifiers:
    """For weight against weight."""
    profile = fighter.profile
    return nonzero(
        ("bab", profile.bab),
        ("strength", profile.str_modifier),
        ("size", SIZES[profile.size].grapple),
        ("torso", TORSO_PENALTY * fighter.health.torso),
    )


def footing(state: State, fighter: Fighter, to: Square) -> Modifiers:
    """What helps it against being forced onto `to`. Nobody goes over an edge easily."""
    return nonzero(("brink", BRINK_BONUS * (landing(state, fighter, to) == "brink")))


def weapon_bonus(state: State, fighter: Fighter, other: Fighter, *, bluffing: bool = False) -> Modifiers:
    """For weapon against weapon."""
    weapon = fighter.weapon
    grip = ("weak_grip", -4)
    if not weapon.range and weapon.grip in ("one", "two"):
        grip = ("two_handed", 4 * (weapon.grip == "two"))
    larger = max(0, SIZES[fighter.profile.size].step - SIZES[other.profile.size].step)
    return melee_bonus(fighter, bluffing=bluffing) + nonzero(
        grip, ("larger", 4 * larger), ("advantage", advantage(state, fighter, other))
    )


__getattr__ = partial(renamed, __name__)
