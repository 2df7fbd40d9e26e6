"""Names for the engine's small things: modifiers, orders, parts of the body, chances."""

from game.model.checks import Modifiers, Roll

MODIFIERS = {
    "bab": "base attack",
    "bluff": "Bluff",
    "strength": "Strength",
    "dexterity": "Dexterity",
    "finesse": "Dexterity (finesse)",
    "acrobatics": "Acrobatics",
    "will": "Will",
    "size": "size",
    "attack_bonus": "skill",
    "torso": "torso wounds",
    "prone": "prone",
    "base": "base",
    "armour": "armour",
    "shield": "shield",
    "numb": "numb arm",
    "natural_armour": "natural armour",
    "defending": "defending",
    "charging": "charged",
    "cover": "cover",
    "range": "range",
    "melee": "friend beside the target",
    "flanking": "flanking",
    "charge": "charge",
    "grappling": "grappling",
    "further": "further attack",
    "advantage": "advantage",
    "guarded": "guarded part",
    "head": "head",
    "damage": "damage dealt",
    "momentum": "momentum",
    "run": "momentum at a run",
    "longer": "longer weapon",
    "held": "rounds of advantage",
    "feat": "training",
    "long_weapon": "inside a long weapon",
    "two_handed": "two-handed",
    "weak_grip": "weak grip",
    "larger": "larger",
    "brink": "at the brink",
}

PARTS = {
    "open": "whatever is open",
    "head": "head",
    "torso": "torso",
    "arms": "arms",
    "legs": "legs",
    "main_arm": "weapon arm",
    "off_arm": "off arm",
}


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def mid_sentence(name: str) -> str:
    return f"the {name[4:]}" if name.startswith("The ") else name


def modifier_name(cause: str) -> str:
    """A replay may hold a cause that the rules no longer use."""
    return MODIFIERS.get(cause, cause.replace("_", " "))


def itemised(modifiers: Modifiers) -> str:
    """`+4 base attack, −2 size`."""
    return ", ".join(
        f"{value if cause in ('base', 'damage') else signed(value)} {modifier_name(cause)}"
        for cause, value in modifiers
    )


def dice_text(roll: Roll) -> str:
    """`2d6+3`."""
    return f"{roll.count}d{roll.sides}{signed(roll.bonus) if roll.bonus else ''}"


def percent(chance: float) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{int(chance * 100 + 0.5 + 1e-9)}%"


def printable(text: str) -> str:
    """A stranger's text, made safe for a terminal or a file of lines."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
