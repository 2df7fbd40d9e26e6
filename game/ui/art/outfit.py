"""What a fighter and a weapon look like, decided from size and gear where the author has not said."""

from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from game.model.components import Profile
from game.model.gear import Size, Weapon
from game.model.looks import LOOKS, WEAPON_LOOKS
from game.model.scenario import Colour
from game.ui.art.favours import Favour, favour_of
from game.ui.art.paint import SKIN
from game.ui.art.parts import HAIR
from game.words.names import split_number

BEASTS = ("wolf", "dragon", "boar", "swarm", "serpent")
GOBLIN_SKIN = "#c4c95c"
_COMPLEXIONS = (
    (SKIN, HAIR), (SKIN, "#e6c46a"), ("#f0c8a4", "#b4552a"), ("#c48d62", "#3f2c22"),
    ("#a06c48", "#35291f"), (SKIN, "#c9c2b6"), ("#d6a074", HAIR),
)  # fmt: skip
_RIDERS: dict[Size, Size] = {"small": "small", "medium": "small", "large": "medium", "huge": "large"}
_BY_ATTACK = {
    "claw": "brute", "slam": "brute", "fist": "brute", "gore": "boar", "tusk": "boar", "horn": "boar",
    "tentacle": "serpent", "sting": "serpent",
}  # fmt: skip
"""What a monster from a stat block is drawn as, by its first attack."""
_PLATE_FROM, _MAIL_FROM = 5, 4


_LOST_EYE = "injuries_lost_eye"


class Outfit(NamedTuple):
    """All that decides how a fighter is drawn, apart from its weapon."""

    look: str
    size: Size
    colour: Colour
    armour: str
    """The part worn over the shoulders, if any."""
    shield: str
    skin: str
    hair: str
    favour: Favour

    @property
    def stature(self) -> Size:
        """The size of whoever holds the weapon. A rider is smaller than horse and rider together."""
        return _RIDERS[self.size] if self.look == "lancer" else self.size


@lru_cache(maxsize=1024)
def outfit_of(profile: Profile, colour: Colour) -> Outfit:
    name, number = _identity(profile)
    luck = _luck(f"{name} {number}")
    bonus = profile.armour.bonus if profile.armour else 0
    look = profile.look if profile.look in LOOKS else _natural_look(profile, bonus, luck)
    armour = "pauldrons" if bonus >= _PLATE_FROM else "mail" if bonus >= _MAIL_FROM else ""
    skin, hair = (GOBLIN_SKIN, HAIR) if look == "goblin" else _COMPLEXIONS[luck // 11 % len(_COMPLEXIONS)]
    return Outfit(
        look,
        profile.size,
        colour,
        armour,
        profile.shield or "",
        skin,
        hair,
        favour_of(_luck(name) >> 16, number)._replace(patched=_LOST_EYE in profile.feats),
    )


def _luck(words: str) -> int:
    return int.from_bytes(blake2b(words.encode(errors="replace"), digest_size=8).digest())


def _identity(profile: Profile) -> tuple[str, int]:
    """Who it is, in any battle: its name, and the number that tells it from others of that name."""
    name, number = split_number((profile.written_name or profile.name).casefold())
    stem, serial = split_number(profile.id.replace("_", " "))
    return name, int(number or (serial if stem == name else "") or 0)


def _natural_look(profile: Profile, armour: int, luck: int) -> str:
    if profile.body and profile.body.id in BEASTS:
        return profile.body.id
    if not profile.has_arms:
        first = profile.printed[0].weapon if profile.printed else ""
        if (look := next((it for word, it in _BY_ATTACK.items() if word in first), "")) != "brute":
            return look or ("dragon" if profile.size == "huge" else "wolf")
        if profile.size == "medium":
            return look
    if profile.size != "medium":
        return "goblin" if profile.size == "small" else "ogre"
    faces: tuple[str, ...]
    if armour > _PLATE_FROM:
        faces = ("bascinet", "sallet", "plume")
    elif armour >= _MAIL_FROM:
        faces = ("kettle", "coif", "sallet", "braid")
    else:
        faces = ("cap", "hood", "braid", "bare", "bandit")
    return faces[luck % len(faces)]


def weapon_look(weapon: Weapon) -> str:
    """The stock weapon that this one is drawn as: itself, the author's choice, or its nearest kin."""
    for name in (weapon.look, weapon.id):
        if name in WEAPON_LOOKS:
            return name
    if weapon.grip == "natural":
        return "unarmed"
    if weapon.range:
        return "crossbow" if weapon.reloads else "longbow" if weapon.range > 60 else "shortbow"
    if weapon.reach:
        return "longspear" if weapon.piercing else "glaive"
    if weapon.length >= 4:
        return "spear"
    # Blades are the weapons that pierce or have a wide critical range; axes multiply by three.
    blade, axe = weapon.piercing or weapon.critical_from < 20, weapon.multiplier > 2
    if weapon.length <= 2:
        return "dagger" if weapon.length <= 1 else "handaxe" if axe and not blade else "short_sword"
    if weapon.grip == "two":
        return "greatsword" if blade else "battleaxe" if axe else "greatclub"
    return "longsword" if blade else "battleaxe" if axe else "mace"
