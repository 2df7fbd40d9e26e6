"""Who takes the field, and what each side is there for."""

from typing import Literal

from msgspec import Struct

from game.model.components import Player, Profile
from game.model.gear import Weapon
from game.model.grid import Square

GoalKind = Literal["reach", "slay", "survive", "hold", "escort", "all"]
Colour = Literal["blue", "orange", "green", "purple"]


class Side(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    team: str
    colour: Colour
    seat: Player
    deploy: str | None = None
    """The zone in which a human may rearrange this side before the battle."""
    ending: str = ""
    """Shown when this side wins."""
    wards_ready: bool = False
    """Whether those who can ward start the battle ready to."""


class Unit(Struct, frozen=True):
    """A fighter as it takes the field."""

    profile: Profile
    at: Square
    weapons: tuple[Weapon, ...] = ()


class Goal(Struct, frozen=True, omit_defaults=True):
    """A way for a side to win.

    reach: `count` of the side (or `unit`) stand in `zone` as one of them ends an order there.
    slay: `unit` is down. survive: round `rounds` ends.
    hold: the side is in `zone`, and no foe is, at the end of `rounds` rounds running.
    escort: `unit` reaches `zone`; if it falls, the side has lost.
    all: each of `parts` has been met, in any order.
    """

    side: str
    kind: GoalKind
    zone: str | None = None
    unit: str | None = None
    rounds: int = 0
    count: int = 1
    parts: tuple["Goal", ...] = ()
    text: str = ""
    """The author's own words for it."""
