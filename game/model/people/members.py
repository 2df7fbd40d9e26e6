"""One of a company as an author writes it, and the promotions that change it."""

from msgspec import Struct

from game.model.components import Profile
from game.model.gear import Armour, Weapon
from game.model.traits import Trait


class Member(Struct, frozen=True):
    """One of the company."""

    profile: Profile
    weapons: tuple[Weapon, ...]
    """What it carries unless the player chooses otherwise; it can carry no more than this many."""
    choices: tuple[Weapon, ...]
    """Every weapon it may take, those it carries first."""
    description: str = ""
    joins: int = 0
    """The first battle it may go to, counted from 0."""
    recruit: bool = False
    """Whether it is there only once the story has it join."""
    essential: bool = False
    """Whether no battle can kill it."""


class Promotion(Struct, frozen=True):
    id: str
    name: str
    description: str = ""
    adds: tuple[tuple[str, int], ...] = ()
    """Fields of `Profile`, and what is added to each."""
    feats: tuple[str, ...] = ()
    armour: Armour | None = None
    shield: str | None = None
    title: str = ""
    choices: tuple[Weapon, ...] = ()
    """Weapons that the fighter may take from now on."""
    only: tuple[str, ...] = ()
    """The members who may have it; empty for all."""
    needs: str | None = None
    """A promotion that must come first."""
    times: int = 1
    """How often one fighter may choose it; 0 if it is only ever given by a battle."""
    own_traits: tuple[Trait, ...] = ()


class Pick(Struct, frozen=True):
    """A member who goes to a battle."""

    member: str
    weapons: tuple[str, ...] = ()
    """Ids from its choices, the first in hand; empty for what it usually carries."""
