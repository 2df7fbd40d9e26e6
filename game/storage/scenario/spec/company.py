"""The keys with which a file sets a company's stakes, and adds to what chance can bring it."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from typing import Annotated

from msgspec import Meta, field

from game.model.gear import Opening
from game.storage.scenario.spec.gear import TraitSpec
from game.storage.scenario.spec.scenario import ArmourySpec
from game.storage.scenario.spec.values import Id, Name, Spec

Percent = Annotated[int, Meta(ge=0, le=100)]
Listed = Annotated[list[Id], Meta(max_length=100)]


class StakesSpec(Spec):
    """What the company can lose and gain. Each is off unless it is turned on."""

    injuries: bool | None = None
    death: bool | None = None
    wear: Annotated[bool, Meta(description="Gear can be damaged.")] | None = None
    loot: bool | None = None
    purse: bool | None = None
    shop: bool | None = None
    recruits: bool | None = None
    death_odds: Annotated[Percent, Meta(description="That one who falls dies.")] | None = None
    injury_odds: Annotated[Percent, Meta(description="Added for each injury.")] | None = None
    left_odds: Annotated[Percent, Meta(description="Added if left on a lost field.")] | None = None
    bandage_odds: Annotated[Percent, Meta(description="Taken off by a bandage.")] | None = None
    price_percent: Annotated[int, Meta(ge=10, le=1000)] | None = None
    most: Annotated[int, Meta(ge=1, le=30, description="How many the company has room for.")] | None = None


class MarkSpec(TraitSpec):
    """A quirk: a trait that may also change hit points, speed and the odds of death."""

    max_hp: Annotated[int, Meta(ge=-100, le=100)] = field(default=0, name="hp")
    speed: Annotated[int, Meta(ge=-20, le=20, multiple_of=5)] = 0
    death_odds: Annotated[int, Meta(ge=-100, le=100)] = 0


class InjurySpec(MarkSpec):
    """What a called shot can leave behind."""

    part: Opening | None = None
    battles: Annotated[int, Meta(ge=0, le=50, description="How many it lasts; 0 is for good.")] = 2
    grave: Annotated[bool, Meta(description="Only a fall leaves it.")] = False


class RareSpec(MarkSpec):
    """A named weapon or suit of armour, and what it does for whoever carries it."""

    weapon: Id | None = None
    armour: Id | None = None


class LoreSpec(ArmourySpec):
    """What chance can bring a company. Tables add to those of the game, and lists replace its lists."""

    injuries: Annotated[dict[str, InjurySpec], Meta(max_length=100)] = {}
    quirks: Annotated[dict[str, MarkSpec], Meta(max_length=100)] = {}
    rare: Annotated[dict[str, RareSpec], Meta(max_length=100)] = {}
    wares: Annotated[Listed, Meta(description="The weapons, armour and shields that shops draw on.")] = []
    recruits: Annotated[Listed, Meta(description="The types that can be hired.")] = []
    names: Annotated[list[Name], Meta(max_length=500, description="For recruits.")] = []
