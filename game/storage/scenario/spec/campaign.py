"""Every key that a campaign file may hold, with its bounds."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from typing import Annotated, Literal

from msgspec import Meta, field

from game.model.components import Level
from game.storage.scenario.spec.company import LoreSpec, StakesSpec
from game.storage.scenario.spec.fighters import TypeSpec
from game.storage.scenario.spec.memory import Changes, Conditions
from game.storage.scenario.spec.values import Id, Ids, Name, Sentence, Spec, Story

Change = Annotated[int, Meta(ge=-20, le=20, description="Added to the fighter's own.")]


class MemberSpec(TypeSpec):
    """One of the company."""

    id: Id | None = None
    name: Name | None = None
    joins: Annotated[Id, Meta(description="The first battle it may go to.")] | None = None
    choices: Annotated[Ids, Meta(description="Other weapons that it may take.")] = []
    essential: Annotated[bool, Meta(description="No battle can kill it.")] = False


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


class LinkSpec(Spec):
    """A link that is taken only if its condition holds."""

    when: Conditions = field(default_factory=list, name="if")
    to: Annotated[Id, Meta(description="A battle or a page.")] | None = None


Ways = Annotated[list[Id | LinkSpec], Meta(max_length=20, description="The first that holds is taken.")]
Picture = Annotated[Sentence, Meta(description="A PNG or JPEG in the campaign's folder.")]
Crowns = Annotated[int, Meta(ge=-100_000, le=100_000)]


class SequelSpec(Spec):
    next: Ways = []
    set: Changes = []
    add: Changes = []
    join: Annotated[Ids, Meta(description="Members who are in the company from now on.")] = []
    leave: Ids = []
    die: Ids = []
    pay: Annotated[Crowns, Meta(description="Crowns gained; less than 0 is a price.")] = 0
    loot: Annotated[Ids, Meta(description="Gear gained.")] = []
    heal: Annotated[bool, Meta(description="Heals every injury that time would.")] = False


class PageChoiceSpec(SequelSpec):
    """One thing that the player may do on a page."""

    text: Sentence = ""
    when: Conditions = field(default_factory=list, name="if")


class PageSpec(SequelSpec):
    """Story between battles."""

    id: Id | None = None
    name: Name | None = None
    text: Story = ""
    picture: Picture | None = None
    choices: Annotated[list[PageChoiceSpec], Meta(max_length=6)] = []
    ending: Annotated[bool, Meta(description="The campaign ends here.")] = False
    shop: Annotated[bool, Meta(description="The company can trade and hire here.")] = False
    wares: Annotated[Ids, Meta(description="What its shop sells.")] = []


class BattleSpec(SequelSpec):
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
    defeat: Annotated[Ways, Meta(description="Where a defeat leads. By default it is tried again.")] = []
    picture: Picture | None = None


class CampaignSpec(LoreSpec):
    """An At Bay campaign."""

    name: Name | None = None
    description: Sentence = ""
    company: Annotated[list[MemberSpec], Meta(max_length=30)] = []
    promotions: Annotated[dict[str, PromotionSpec], Meta(max_length=100)] = {}
    difficulties: DifficultiesSpec | None = None
    battles: Annotated[list[BattleSpec], Meta(max_length=50)] = []
    pages: Annotated[list[PageSpec], Meta(max_length=200)] = []
    start: Annotated[Id, Meta(description="A battle or a page. By default, the first battle.")] | None = None
    flags: Changes = []
    stakes: StakesSpec | None = None
    crowns: Annotated[int, Meta(ge=0, le=100_000, description="What the purse starts with.")] = 0
    wiped_out: Annotated[Id, Meta(description="The ending for a company with nobody left.")] | None = None
    old_order: Annotated[
        list[Id], Meta(max_length=50, description="Its battles before it had branches.")
    ] = []
