"""What each look of person wears below the helm. Most share a cloak; a type with its own outline has not."""

from typing import NamedTuple

from game.ui.art.paint import SIDE_COLOURS, SKIN

_LIVERY = SIDE_COLOURS["blue"].main


class Costume(NamedTuple):
    back: str = "cloak"
    shoulders: str = "shoulders"
    """Only the common shoulders show the armour that is worn."""
    sleeve: str = _LIVERY
    forearm: str = ""
    """Left empty, it is steel or leather, as the armour is."""
    brawn: float = 1
    """How thick the arms are."""
    bulk: float = 1
    back_size: float = 1
    shield: str = ""
    """What any shield that it carries is drawn as."""


def _own(look: str) -> Costume:
    return Costume(f"{look}_back", f"{look}_shoulders")


_COSTUMES = {
    "goblin": Costume(forearm=SKIN, back_size=0.75),
    "bandit": Costume(forearm=SKIN),
    "lancer": Costume(back_size=0.7, bulk=0.88),
    "shield_bearer": _own("shield_bearer")._replace(shield="tower"),
    "skirmisher": _own("skirmisher")._replace(sleeve=SKIN, forearm=SKIN, brawn=0.8, bulk=0.92),
    "brute": _own("brute")._replace(sleeve=SKIN, forearm=SKIN, brawn=1.5, bulk=1.14),
    "billman": _own("billman"),
    "reaver": _own("reaver")._replace(forearm=SKIN, brawn=1.1),
    "warden": _own("warden")._replace(sleeve="#454c57", forearm="#747f8a", brawn=1.15, bulk=1.08),
    "levy": _own("levy")._replace(forearm=SKIN, brawn=0.8, bulk=0.94),
}
_COMMON = Costume()


def costume_of(look: str) -> Costume:
    return _COSTUMES.get(look, _COMMON)
