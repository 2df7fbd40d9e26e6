"""The parts of a body: which there are, which are bare, and the guard that each opening is."""

from functools import lru_cache

from game.model.checks import Modifiers
from game.model.components import Guard, Profile
from game.model.gear import Opening
from game.model.numbers import BARE_ARMOUR, HIGH_PART_AC, LEAD_HAND_AC
from game.model.questions import ANSWERS, Part
from game.model.scenario import Rules
from game.model.state import Fighter

_OPENINGS: tuple[Opening, ...] = ("torso", "head", "arms", "legs")


def opening_of(part: Part) -> Opening:
    return "arms" if part == "main_arm" or part == "off_arm" else part


@lru_cache(maxsize=1 << 10)
def parts_of(profile: Profile) -> tuple[Opening, ...]:
    if profile.body:
        return tuple(part for part in _OPENINGS if part in dict(profile.body.parts))
    return _OPENINGS if profile.has_arms else tuple(part for part in _OPENINGS if part != "arms")


@lru_cache(maxsize=1 << 10)
def aims_at(profile: Profile) -> tuple[str, ...]:
    parts = parts_of(profile)
    return tuple(aim for aim in ANSWERS["aim"] if aim == "open" or opening_of(aim) in parts)  # type: ignore[arg-type]


@lru_cache(maxsize=1 << 10)
def bare_parts(profile: Profile) -> tuple[Opening, ...]:
    if profile.body is None:
        return ()
    unworn = profile.armour.bare if profile.armour else () if profile.natural_armour > 0 else _OPENINGS
    bare = {*unworn, *profile.body.bare} - set(profile.covered)
    return tuple(part for part in parts_of(profile) if part in bare)


def is_bare(fighter: Fighter, part: Part | None) -> bool:
    return part is not None and opening_of(part) in bare_parts(fighter.profile)


def part_defence(attacker: Fighter, target: Fighter, part: Part) -> Modifiers:
    """How the AC of one part differs from the whole fighter's."""
    profile = target.profile
    if profile.body is None:
        return ()
    found = []
    armour = profile.natural_armour + (profile.armour.bonus if profile.armour else 0)
    if armour > 0 and is_bare(target, part):
        found.append(("bare", -min(armour, BARE_ARMOUR)))
    if part == "off_arm" and target.arms.held.grip == "two" and target.arms.held.reach:
        found.append(("lead_hand", LEAD_HAND_AC))
    if opening_of(part) in profile.body.high and not (target.stance.prone or attacker.arms.held.range):
        found.append(("high", HIGH_PART_AC))
    return tuple(found)


def guard_for(rules: Rules, opening: Opening) -> Guard | None:
    """What a fighter takes up by leaving this part open, and keeps until it next declares one."""
    bonus = {
        "torso": rules.guard_torso,
        "arms": rules.guard_arms,
        "legs": rules.guard_legs,
        "head": rules.guard_head,
    }
    return Guard(opening, bonus[opening]) if bonus[opening] else None


def guard_bonus(fighter: Fighter, opening: Opening) -> Modifiers:
    guard = fighter.stance.guard
    return ((f"guard_{opening}", guard.bonus),) if guard and guard.opening == opening else ()
