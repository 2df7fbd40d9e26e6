"""The esper components of a fighter. All are frozen, so a snapshot shares them and copies nothing."""

from functools import partial
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from game.model.gear import Armour, Body, Opening, Size, Weapon
from game.model.grid import Square
from game.model.traits import Trait
from game.moved import renamed

Feat = Literal[
    "combat_reflexes",
    "weapon_finesse",
    "improved_grapple",
    "improved_disarm",
    "improved_sunder",
    "spear_drill",
]
"""The traits that version 1.0 had."""
Temper = Literal["reckless", "steady", "cautious"]
Level = Literal["random", "recruit", "veteran", "master"]
Player = Literal["human"] | Level
"""A seat's name, as files and flags spell it."""


def level_of(player: Player) -> Level | None:
    return None if player == "human" else player


class Behaviour(Struct, frozen=True, omit_defaults=True):
    """A standing instruction that the computer follows. A human ignores it."""

    hold: str | None = None
    """A zone to stay in."""
    guard: str | None = None
    """A fighter to stay beside."""
    wait_until: int = 0
    """The round before which it leaves its square only to answer a foe that is upon it."""


class Printed(Struct, frozen=True):
    """A fighter's whole figures with one weapon, in place of those that its scores would give."""

    weapon: str
    to_hit: tuple[int, ...]
    """For each attack of a full turn."""
    damage: int


class Profile(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """Who a fighter is. In a battle, only a trigger changes it."""

    id: str
    name: str
    side: str
    team: str
    """Allied sides share a team; fighters of different teams are foes."""
    max_hp: int
    size: Size = "medium"
    speed: int = 30
    bab: int = 0
    strength: int = 10
    dexterity: int = 10
    will: int = 0
    acrobatics: int | None = None
    bluff: int | None = None
    attack_bonus: int = 0
    natural_armour: int = 0
    armour: Armour | None = None
    shield: str | None = None
    natural_reach: int | None = None
    """In feet; None is its size's."""
    has_arms: bool = True
    """False when its first weapon is natural."""
    feats: tuple[str, ...] = ()
    """The ids of its traits."""
    initiative: int | None = None
    temper: Temper = "steady"
    behaviour: Behaviour = Behaviour()
    type: str = ""
    """The roster type it was made from, if any."""
    title: str = ""
    """What it is, under its name: "Man-at-arms"."""
    look: str = ""
    """Empty lets size and gear decide."""
    portrait: str = ""
    """A key of `Scenario.portraits`."""
    cost: int = 0
    own_traits: tuple[Trait, ...] = ()
    """Those of its traits that its author wrote. Any other is the game's own."""
    body: Body | None = None
    """Without one, as in format 1, all its parts are alike."""
    covered: tuple[Opening, ...] = ()
    """The parts that it wears a helm, greaves or the like on."""
    figure: str = ""
    """A key of `Scenario.portraits`: what stands for it on the map."""
    first_side: str | None = None
    """The side that it began on, once a trigger has changed that."""
    printed: tuple[Printed, ...] = ()
    written_name: str = ""
    """Its name before it was translated, if it was. Its face comes of that."""

    @property
    def str_modifier(self) -> int:
        return (self.strength - 10) // 2

    @property
    def dex_modifier(self) -> int:
        return (self.dexterity - 10) // 2


class Position(Struct, frozen=True, cache_hash=True):
    at: Square
    """Its top-left square."""
    span: int = 1


class Health(Struct, frozen=True, cache_hash=True):
    hp: int
    torso: int = 0
    """Torso wounds."""
    felled_by: str | None = None
    left_with: int = 0
    """The hit points that it had when a trigger took it off the field. Its `hp` is then 0."""


class Arms(Struct, frozen=True, cache_hash=True):
    held: Weapon
    stowed: tuple[Weapon, ...] = ()


class Reach(Struct, frozen=True, cache_hash=True):
    """The weapon in hand strikes beyond `inner` feet and out to `outer`; both are 0 for a bow."""

    inner: int
    outer: int


class WeaponLength(Struct, frozen=True, cache_hash=True):
    length: int


class Guard(Struct, frozen=True):
    """The opening that it last declared, and what that adds."""

    opening: Opening
    bonus: int


class Stance(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    opportunities: int = 1
    """Attacks of opportunity left."""
    prone: bool = False
    defending: bool = False
    charging: bool = False
    dazed: bool = False
    numb_until: int = 0
    """The last round in which its shield arm is numb."""
    exposed_to: tuple[str, ...] = ()
    """Foes whose next attack on it is an automatic critical."""
    guard: Guard | None = None
    overreached: bool = False
    """After a failed feint, until its next turn."""
    breath: tuple[Square, ...] = ()
    """The squares that it will burn as its next turn begins."""
    seared: bool = False
    """It does not regenerate as its next turn begins."""


class Advantage(Struct, frozen=True):
    over: str
    since: int
    """The round in which it was gained."""


class Engagement(Struct, frozen=True, cache_hash=True):
    """The engagements in which this fighter is the holder. The loser records nothing."""

    held: tuple[Advantage, ...] = ()


class Ward(Struct, frozen=True):
    """Present while a fighter is ready to ward."""


class Grapple(Struct, frozen=True):
    """Present on both fighters of a grapple."""

    other: str
    began: bool


class ComputerLevel(Struct, frozen=True):
    """Present on the fighters that the computer plays. It belongs to the table, not to snapshots."""

    level: Level


if not TYPE_CHECKING:
    __getattr__ = partial(renamed, __name__)
