"""Every key that a march file may hold, with its bounds."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from typing import Annotated, Literal

from msgspec import Meta, field

from game.model.gear import Opening
from game.model.march.atlas import LEGS, PARTY, BattleKind, Who
from game.storage.scenario.spec.campaign import HandicapSpec, PromotionSpec
from game.storage.scenario.spec.company import LoreSpec, StakesSpec
from game.storage.scenario.spec.memory import Changes, Conditions
from game.storage.scenario.spec.values import Id, Ids, Name, Sentence, Spec, Story

Crowns = Annotated[int, Meta(ge=0, le=10_000)]
FoePoints = Annotated[int, Meta(ge=10, le=1000)]
Step = Annotated[list[Literal["battle", "event", "camp", "market"]], Meta(max_length=3)]


class GroundSpec(Spec):
    """What a region's battles are drawn with."""

    wall: Literal["stone", "tree"] = "stone"
    fence: Literal["fence", "low_wall"] = "fence"
    brink: Literal["water", "drop"] = "water"
    rough: Literal["mud", "brush", "rubble"] = "mud"
    scatter: Annotated[
        list[Literal["tree", "stone", "mud", "brush", "rubble", "water", "drop", "hill"]], Meta(max_length=30)
    ] = []
    props: Annotated[
        list[Literal["house", "tent", "wagon", "barrels", "well", "campfire", "wheat"]], Meta(max_length=30)
    ] = []


class RegionSpec(Spec):
    """A third of the road."""

    name: Name | None = None
    text: Annotated[Story, Meta(description="Shown on arriving.")] = ""
    leg: Annotated[int, Meta(ge=1, le=LEGS, description="Which third of the road it can be.")] | None = None
    ground: GroundSpec | None = None
    road: Annotated[list[Step], Meta(max_length=20, description="The ways on offer at each step.")] = []
    first_points: FoePoints | None = None
    last_points: FoePoints | None = None
    attack_bonus: Annotated[int, Meta(ge=-20, le=20, description="Added for its bands.")] = 0
    pay: Crowns | None = None
    places: Annotated[list[Name], Meta(max_length=100)] = []


class BandSpec(Spec):
    """Foes who go together."""

    name: Name | None = None
    text: Sentence = ""
    regions: Ids = []
    battles: Annotated[list[BattleKind], Meta(max_length=30)] = []
    types: Ids = []
    leader: Id | None = None


class SetPieceSpec(Spec):
    """A scenario that ends a region."""

    file: Sentence | None = None
    region: Id | None = None
    hp_percent: Annotated[int, Meta(ge=10, le=500)] | None = None


class OutcomeSpec(Spec):
    """What a choice leads to."""

    text: Story = ""
    crowns: Annotated[int, Meta(ge=-10_000, le=10_000)] = 0
    heart: Annotated[int, Meta(ge=-10, le=10)] = 0
    bandages: Annotated[int, Meta(ge=-10, le=10)] = 0
    recruit: Id | None = None
    gear: Ids = []
    rare: bool = False
    heal: bool = False
    mend: bool = False
    injure: Opening | None = None
    promote: bool = False
    leave: bool = False
    battle: Id | None = None
    set: Changes = []
    add: Changes = []


class EventChoiceSpec(OutcomeSpec):
    """One answer to an event."""

    label: Name = ""
    when: Conditions = field(default_factory=list, name="if")
    chance: Annotated[int, Meta(ge=1, le=100, description="In percent.")] = 100
    otherwise: OutcomeSpec | None = None


class EventSpec(Spec):
    """Something that happens on the road."""

    name: Name | None = None
    description: Annotated[Sentence, Meta(description="What can be seen of it from the road.")] = ""
    text: Story = ""
    regions: Ids = []
    when: Conditions = field(default_factory=list, name="if")
    who: Annotated[Who, Meta(description="Whom {name} stands for.")] = "anyone"
    camp: Annotated[bool, Meta(description="It is a camp, and can come again.")] = False
    urgent: Annotated[bool, Meta(description="When it is on offer, no other way is.")] = False
    choices: Annotated[list[EventChoiceSpec], Meta(max_length=4)] = []


class StartSpec(Spec):
    """A company that can set out."""

    name: Name | None = None
    description: Sentence = ""
    people: Annotated[list[Id], Meta(max_length=PARTY + 1, description="Their types.")] = []
    purse: Crowns = 0
    bandages: Annotated[int, Meta(ge=0, le=10)] = 0


class RankSpec(HandicapSpec):
    """How hard a march is."""

    heart: Annotated[int, Meta(ge=1, le=9)] = 3
    stakes: StakesSpec | None = None


class TextsSpec(Spec):
    opening: Story | None = None
    won: Story | None = None
    lost: Story | None = None


class MarchSpec(LoreSpec):
    """What a file adds to the March of At Bay."""

    promotions: Annotated[dict[str, PromotionSpec], Meta(max_length=100)] = {}
    companies: Annotated[dict[str, StartSpec], Meta(max_length=20)] = {}
    ranks: Annotated[list[RankSpec], Meta(max_length=20)] = []
    regions: Annotated[dict[str, RegionSpec], Meta(max_length=20)] = {}
    bands: Annotated[dict[str, BandSpec], Meta(max_length=100)] = {}
    set_pieces: Annotated[dict[str, SetPieceSpec], Meta(max_length=30)] = {}
    events: Annotated[dict[str, EventSpec], Meta(max_length=200)] = {}
    texts: TextsSpec | None = None
