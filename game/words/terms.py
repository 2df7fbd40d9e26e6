"""Names for the engine's small things: modifiers, orders, parts of the body, chances."""

from collections.abc import Sequence

from game.model.checks import Modifiers, Roll
from game.model.gear import Size, Weapon
from game.words.phrases import Phrases
from game.words.phrases import signed as signed
from game.words.translation import N_, _, pgettext, stock

MODIFIERS = Phrases(
    {
        "bab": N_("base attack"),
        "bluff": N_("Bluff"),
        "strength": N_("Strength"),
        "dexterity": N_("Dexterity"),
        "finesse": N_("Dexterity (finesse)"),
        "acrobatics": N_("Acrobatics"),
        "will": N_("Will"),
        "size": N_("size"),
        "attack_bonus": N_("skill"),
        "printed": N_("its own bonus"),
        "torso": N_("torso wounds"),
        "prone": N_("prone"),
        "base": N_("base"),
        "armour": N_("armour"),
        "shield": N_("shield"),
        "numb": N_("numb arm"),
        "natural_armour": N_("natural armour"),
        "defending": N_("defending"),
        "charging": N_("charged"),
        "cover": N_("cover"),
        "range": N_("range"),
        "melee": N_("friend beside the target"),
        "flanking": N_("flanking"),
        "charge": N_("charge"),
        "grappling": N_("grappling"),
        "further": N_("extra attack"),
        "advantage": N_("advantage"),
        "guarded": N_("guarded part"),
        "head": N_("head"),
        "damage": N_("damage dealt"),
        "momentum": N_("momentum"),
        "run": N_("momentum at a run"),
        "longer": N_("longer weapon"),
        "held": N_("rounds of advantage"),
        "feat": N_("training"),
        "long_weapon": N_("inside a long weapon"),
        "two_handed": N_("two-handed"),
        "weak_grip": N_("weak grip"),
        "larger": N_("larger"),
        "brink": N_("at the edge"),
        "bare": N_("bare part"),
        "lead_hand": N_("lead hand"),
        "high": N_("high up"),
        "braced": N_("braced spear"),
        "short_grip": N_("short grip"),
        "high_ground": N_("high ground"),
        "astride": N_("on a fence"),
        "overreached": N_("failed feint"),
        "guard_torso": N_("close guard"),
        "guard_arms": N_("long guard"),
        "guard_legs": N_("high guard"),
        "guard_head": N_("low guard"),
    }
)

PARTS = Phrases(
    {
        "open": N_("whatever is open"),
        "head": N_("head"),
        "torso": N_("torso"),
        "arms": N_("arms"),
        "legs": N_("legs"),
        "main_arm": N_("weapon arm"),
        "off_arm": N_("off arm"),
    }
)


def noun(name: str) -> str:
    """The name of a weapon, an armour or a trait, in the middle of a sentence."""
    return uncapitalised(stock(name), whole=True)


def uncapitalised(text: str, whole: bool = False) -> str:
    """A name or a heading that follows other words."""
    # Translators: "keep" if names and headings keep their capitals inside a sentence, as German nouns do.
    if pgettext("capitals inside a sentence", "drop") == "keep":
        return text
    return text.lower() if whole else text[:1].lower() + text[1:]


def capitalised(text: str) -> str:
    """Text that starts a sentence or stands alone."""
    return text[:1].upper() + text[1:]


def listed(items: Sequence[str]) -> str:
    """`a, b and c`."""
    if len(items) < 2:
        return "".join(items)
    return _("{others} and {last}").format(others=", ".join(items[:-1]), last=items[-1])


def mid_sentence(name: str) -> str:
    article, _space, rest = name.partition(" ")
    plain = (article == "The" and rest) or (article in ("A", "An") and rest[:1].isalpha())
    return f"{article.lower()} {rest}" if plain else name


def modifier_name(cause: str) -> str:
    """A replay may hold a cause that the rules no longer use."""
    return MODIFIERS.get(cause) or stock(cause).replace("_", " ")


def bonuses_text(modifiers: Modifiers) -> str:
    return itemised(modifiers) or _("no bonus")


def itemised(modifiers: Modifiers) -> str:
    """`+4 base attack, −2 size`."""
    return ", ".join(
        f"{value if cause in ('base', 'damage') else signed(value)} {modifier_name(cause)}"
        for cause, value in modifiers
    )


def dice_name(count: int, sides: int) -> str:
    return _("{count}d{sides}").format(count=count, sides=sides)


def weapon_dice(weapon: Weapon, size: Size) -> str:
    """`1d8`; or `1d8+3`, where that is its whole damage."""
    return dice_name(*weapon.dice(size)) + (signed(weapon.plus) if weapon.plus else "")


def dice_text(roll: Roll) -> str:
    """`2d6+3`."""
    return dice_name(roll.count, roll.sides) + (signed(roll.bonus) if roll.bonus else "")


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
