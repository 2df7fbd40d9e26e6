"""The look that a recruit is given. It goes by the name and the company, and no rule reads it."""

from collections.abc import Sequence
from random import Random

from game.model.components import Profile

_HELMED = ("kettle", "coif", "cap", "plume")
_BAREHEADED = ("hood", "braid", "bare")
"""Recruits of one type take any of these looks, so that they can be told apart."""
WHISKERED = ("kettle", "plume", "bare", "sallet", "billman", "reaver", "bandit")
LONG_HAIRED = ("braid", "skirmisher")
_WOMEN = (
    "Ada", "Ansa", "Avice", "Berit", "Carys", "Dagny", "Ebba", "Edda", "Elke", "Emmot", "Frida", "Greta",
    "Hawise", "Hedda", "Idony", "Ilse", "Joan", "Lisbet", "Mabel", "Maud", "Nesta", "Orla", "Rhona", "Runa",
    "Sigrid", "Tace", "Thora", "Tibb", "Una", "Wenna", "Yara",
)  # fmt: skip
_MEN = (
    "Alder", "Amis", "Arlo", "Bede", "Bram", "Cade", "Col", "Corin", "Dickon", "Dunn", "Edric", "Ewan",
    "Garth", "Gil", "Hamo", "Hob", "Ingram", "Ivo", "Jarl", "Jory", "Leof", "Lovel", "Milo", "Noll", "Odo",
    "Perrin", "Piers", "Rafe", "Rolf", "Sim", "Ulf", "Wat",
)  # fmt: skip
"""Of the game's own names. Any other goes with any face."""


def look_of_recruit(profile: Profile, worn: Sequence[str] = ()) -> str:
    """Of those that suit it, one that is least `worn` by its companions."""
    unfit = WHISKERED if profile.name in _WOMEN else LONG_HAIRED if profile.name in _MEN else ()
    if profile.look not in (*_HELMED, *_BAREHEADED, *unfit):
        return profile.look
    looks = _HELMED if "head" in profile.covered else _BAREHEADED
    fit = [look for look in looks if look not in unfit]
    fewest = min(map(worn.count, fit))
    return Random(f"look {profile.name}").choice([look for look in fit if worn.count(look) == fewest])
