"""Every key that a campaign file may hold, with its bounds."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from typing import Annotated, Literal

from msgspec import Meta, field

from game.model.components import Level
from game.storage.scenario.spec.scenario import ArmourySpec, Id, Ids, Name, Sentence, Spec, Story, TypeSpec

Change = Annotated[int, Meta(ge=-20, le=20, description="Added to the fighter's own.")]


class MemberSpec(TypeSpec):
    """One of the company."""

    id: Id | None = None
    name: Name | None = None
    joins: Annotated[Id, Meta(description="The first battle it may go to.")] | None = None
    choices: Annotated[Ids, Meta(description="Other weapons that it may take.")] = []


class ChangesSpec(Spec):
    bab: Change | None = None
    strength: Change | None = field(default=None, name="str")
    dexterity: Change | None = field(default=None, name="dex")
    will: Change | None = None
    acrobatics: Change | None = None
    bluff: Change | None = None
    attack_bonus: Change | None = None
    natural_armour: Change | None = None
    name: Name | None = None
    description: Sentence | None = None


class PromotionSpec(ChangesSpec):
    """A named change to one of the company."""

    max_hp: Annotated[int, Meta(ge=-100, le=100)] | None = field(default=None, name="hp")
    speed: Annotated[int, Meta(ge=-20, le=20, multiple_of=5)] | None = None
    feats: Annotated[list[Id], Meta(max_length=12)] = []
    armour: Id | None = None
    shield: Literal["light", "heavy"] | None = None
    title: Name = ""
    choices: Annotated[Ids, Meta(description="Weapons that it may take from now on.")] = []
    only: Annotated[Ids, Meta(description="The members who may have it.")] = []
    needs: Annotated[Id, Meta(description="A promotion that must come first.")] | None = None
    times: Annotated[int, Meta(ge=0, le=5, description="How often one fighter may choose it.")] = 1


class HandicapSpec(ChangesSpec):
    """What a difficulty does to the company's foes."""

    seat: Level | None = None
    hp_percent: Annotated[int, Meta(ge=10, le=500)] | None = None


class DifficultiesSpec(Spec):
    easy: HandicapSpec | None = None
    normal: HandicapSpec | None = None
    hard: HandicapSpec | None = None


class BattleSpec(Spec):
    """One battle."""

    file: Annotated[Sentence, Meta(description="A scenario in the campaign's folder.")] | None = None
    id: Annotated[Id, Meta(description="By default, the file's name without .toml.")] | None = None
    before: Story = ""
    after: Story = ""
    size: Annotated[int, Meta(ge=1, le=30, description="How many of the company go.")] | None = None
    may: Ids | None = None
    must: Ids = []
    promotions: Annotated[int, Meta(ge=0, le=10, description="How many a victory earns.")] = 1
    everyone: Annotated[Id, Meta(description="A promotion that a victory gives to all.")] | None = None
    difficulties: DifficultiesSpec | None = None


class CampaignSpec(ArmourySpec):
    """An At Bay campaign."""

    name: Name | None = None
    description: Sentence = ""
    company: Annotated[list[MemberSpec], Meta(max_length=30)] = []
    promotions: Annotated[dict[str, PromotionSpec], Meta(max_length=100)] = {}
    difficulties: DifficultiesSpec | None = None
    battles: Annotated[list[BattleSpec], Meta(max_length=50)] = []
