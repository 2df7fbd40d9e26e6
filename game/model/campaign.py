"""A campaign as its file gives it, with every name resolved. A player's progress is kept elsewhere."""

from typing import Literal

from msgspec import Struct

from game.model.components import Level, Profile
from game.model.gear import Armour, Weapon
from game.model.scenario import Scenario
from game.model.traits import Trait

Difficulty = Literal["easy", "normal", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "normal", "hard")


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


class Handicap(Struct, frozen=True):
    """What a difficulty does to the company's foes."""

    name: str
    description: str = ""
    seat: Level | None = None
    """None leaves each scenario's own."""
    hp_percent: int = 100
    adds: tuple[tuple[str, int], ...] = ()


class Chapter(Struct, frozen=True):
    """One battle of a campaign."""

    id: str
    scenarios: dict[Difficulty, Scenario]
    """With stand-ins still in the company's places."""
    handicaps: dict[Difficulty, Handicap]
    side: str
    """The company's."""
    places: tuple[str, ...]
    """The ids of the stand-ins. Exactly this many of the company go."""
    may: tuple[str, ...]
    must: tuple[str, ...] = ()
    before: str = ""
    after: str = ""
    promotions: int = 1
    """How many the player hands out after winning it."""
    everyone: str | None = None
    """A promotion that winning it gives to the whole company, later recruits too."""

    @property
    def name(self) -> str:
        return self.scenarios["normal"].name


class Campaign(Struct, frozen=True):
    name: str
    description: str
    company: dict[str, Member]
    promotions: dict[str, Promotion]
    difficulties: dict[Difficulty, Handicap]
    chapters: tuple[Chapter, ...]
    portraits: dict[str, bytes]


class Pick(Struct, frozen=True):
    """A member who goes to a battle."""

    member: str
    weapons: tuple[str, ...] = ()
    """Ids from its choices, the first in hand; empty for what it usually carries."""
