"""The parts of a body by their own names, and the guard that each opening is."""

from typing import NamedTuple, cast

from game.model.components import Guard, Profile
from game.model.questions import Opening, Part
from game.model.scenario import Rules
from game.model.state import Fighter
from game.rules.bodies import bare_parts, guard_for, is_bare
from game.words.glossary import term
from game.words.terms import MODIFIERS, PARTS, capitalised, listed, signed
from game.words.translation import N_, _, stock

_GIVES = {
    "torso": N_("{bonus} Will saves"),
    "arms": N_("{bonus} to its ward"),
    "legs": N_("{bonus} melee damage"),
    "head": N_("{bonus} engagement"),
}


class GuardWords(NamedTuple):
    icon: str
    name: str
    gives: str

    @property
    def line(self) -> str:
        return _("{guard}: {gives}").format(guard=self.name, gives=self.gives)


def own_name(profile: Profile, part: str) -> str:
    """Empty where the body has only the usual word for it."""
    names: dict[str, str] = dict(profile.body.parts) if profile.body else {}
    return stock(names.get(part, ""))


def part_name(profile: Profile, part: str) -> str:
    return own_name(profile, part) or PARTS[part]


def guard_words(guard: Guard) -> GuardWords:
    cause = f"guard_{guard.opening}"
    gives = _(_GIVES[guard.opening]).format(bonus=signed(guard.bonus))
    return GuardWords(cause, capitalised(MODIFIERS[cause]), gives)


def guard_of_opening(rules: Rules, opening: str) -> GuardWords | None:
    guard = guard_for(rules, cast(Opening, opening))
    return guard_words(guard) if guard else None


def bare_text(profile: Profile) -> str:
    """Empty for one who is covered all over."""
    parts = [part_name(profile, part) for part in bare_parts(profile)]
    return _("Bare: {parts}.").format(parts=listed(parts)) if parts else ""


def choking_text(fighter: Fighter) -> str:
    """Empty unless it has drawn breath."""
    text = _("A hit on the {part} spoils its breath.").format(part=part_name(fighter.profile, "head"))
    return text if fighter.stance.breath else ""


def part_notes(fighter: Fighter, part: str) -> list[str]:
    """What sets this part apart, besides its wound."""
    notes = [term("Bare part").meaning] if is_bare(fighter, cast(Part, part)) else []
    return [*notes, choking_text(fighter)] if part == "head" and fighter.stance.breath else notes
