"""The opposed rolls: wards, engagements and manoeuvres."""

from game.model.checks import Contest, Roll
from game.model.frames import ManoeuvreKind
from game.model.gear import SIZES
from game.model.questions import Move
from game.model.state import Fighter, State
from game.rules.bonuses import advantage, held_over, melee_bonus, nonzero
from game.rules.ground import path_length


def is_charging(mover: Fighter, move: Move) -> bool:
    """A charger who drops the weapon finishes the path as a plain move."""
    return move.kind == "charge" and mover.arms.held.id == move.weapon


def ward_check(mover: Fighter, warder: Fighter, move: Move) -> Contest:
    length = path_length(move.squares)
    momentum = ("run", 4) if length > mover.profile.speed else ("momentum", 2 * (length > 5))
    modifiers = melee_bonus(mover) + nonzero(momentum, ("charge", 2 * is_charging(mover, move)))
    return Contest(Roll(mover.id, "ward", modifiers), Roll(warder.id, "ward", melee_bonus(warder)))


def _engagement_roll(state: State, fighter: Fighter, other: Fighter) -> Roll:
    profile, held = fighter.profile, held_over(fighter, other)
    agility = ("dexterity", profile.dex_modifier)
    if profile.acrobatics is not None and profile.acrobatics > agility[1]:
        agility = ("acrobatics", profile.acrobatics)
    modifiers = nonzero(
        ("bab", profile.bab),
        agility,
        ("longer", 3 * (fighter.length.length > other.length.length)),
        ("held", state.round.number - held.since if held else 0),
        ("torso", -fighter.health.torso),
    )
    return Roll(profile.id, "engagement", modifiers)


def engagement_check(state: State, fighter: Fighter, other: Fighter) -> Contest:
    first, second = _engagement_roll(state, fighter, other), _engagement_roll(state, other, fighter)
    lead, order = first.bonus - second.bonus, state.round.order
    return Contest(first, second, lead > 0 if lead else order.index(first.unit) < order.index(second.unit))


def is_improved(fighter: Fighter, kind: ManoeuvreKind) -> bool:
    return f"improved_{kind}" in fighter.profile.feats


def _grapple_roll(fighter: Fighter, *extra: tuple[str, int]) -> Roll:
    profile = fighter.profile
    modifiers = nonzero(
        ("bab", profile.bab),
        ("strength", profile.str_modifier),
        ("size", SIZES[profile.size].grapple),
        ("torso", -fighter.health.torso),
        *extra,
    )
    return Roll(profile.id, "grapple", modifiers)


def _weapon_roll(
    state: State, kind: ManoeuvreKind, fighter: Fighter, other: Fighter, *extra: tuple[str, int]
) -> Roll:
    weapon = fighter.weapon
    grip = ("weak_grip", -4)
    if not weapon.range and weapon.grip in ("one", "two"):
        grip = ("two_handed", 4 * (weapon.grip == "two"))
    larger = max(0, SIZES[fighter.profile.size].step - SIZES[other.profile.size].step)
    modifiers = melee_bonus(fighter, bluffing=kind == "disarm" and state.rules.engagement) + nonzero(
        grip, ("larger", 4 * larger), ("advantage", advantage(state, fighter, other)), *extra
    )
    return Roll(fighter.id, "disarm" if kind == "disarm" else "sunder", modifiers)


def manoeuvre_check(
    state: State, kind: ManoeuvreKind, attacker: Fighter, target: Fighter, penalty: int = 0
) -> Contest:
    if kind == "escape":
        return Contest(_grapple_roll(attacker), _grapple_roll(target))
    feat = ("feat", 4 * is_improved(attacker, kind))
    if kind == "grapple":
        inside = ("long_weapon", 3 * (state.rules.engagement and target.length.length >= 4))
        return Contest(_grapple_roll(attacker, feat, inside), _grapple_roll(target))
    return Contest(
        _weapon_roll(state, kind, attacker, target, feat, ("further", penalty)),
        _weapon_roll(state, kind, target, attacker),
    )
