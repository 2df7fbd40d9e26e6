"""The keys of types, fighters and sides."""

from typing import Annotated, Literal

from msgspec import Meta, field

from game.model.components import Level, Temper
from game.model.gear import Size
from game.model.scenario import Colour
from game.storage.scenario.spec.values import (
    MAX_FIGHTERS,
    Bonus,
    Difficulties,
    HitPoints,
    Id,
    Name,
    Openings,
    Points,
    Round,
    Score,
    Sentence,
    Small,
    Spec,
    Story,
)


class BehaviourSpec(Spec):
    """A standing instruction for the computer."""

    hold: Annotated[Id, Meta(description="A zone to stay in.")] | None = None
    guard: Annotated[Id, Meta(description="A fighter to stay beside.")] | None = None
    wait_until: Annotated[Round, Meta(description="The round in which it starts to move.")] | None = None


class TypeSpec(Spec):
    """A kind of fighter."""

    type: Annotated[Id, Meta(description="A type to start from; any key given here overrides it.")] | None = (
        None
    )
    title: Name | None = None
    description: Sentence | None = None
    look: Id | None = None
    portrait: Annotated[Sentence, Meta(description="A PNG or JPEG in the scenario's folder.")] | None = None
    figure: Annotated[Sentence, Meta(description="A PNG or JPEG to stand for it on the map.")] | None = None
    hp: HitPoints | None = None
    size: Size | None = None
    speed: Annotated[int, Meta(ge=0, le=120, multiple_of=5, description="In feet; a square is 5.")] | None = (
        None
    )
    bab: Annotated[Small, Meta(description="Base attack bonus.")] | None = None
    strength: Score | None = field(default=None, name="str")
    dexterity: Score | None = field(default=None, name="dex")
    will: Bonus | None = None
    acrobatics: Bonus | None = None
    bluff: Bonus | None = None
    ac: Annotated[int, Meta(ge=1, le=60, description="Armour class: the whole figure.")] | None = None
    attack: Annotated[Bonus | Sentence, Meta(description="The whole bonus to hit.")] | None = None
    attacks: (
        Annotated[list[Sentence], Meta(max_length=8, description='As printed: "2 claws +9 (1d6+6)".')] | None
    ) = None
    attack_bonus: Bonus | None = None
    natural_armour: Bonus | None = None
    armour: Annotated[Id, Meta(description='Its id, or "none".')] | None = None
    body: Id | None = None
    covered: Annotated[Openings, Meta(description="Parts under a helm, greaves or the like.")] | None = None
    shield: Literal["light", "heavy", "none"] | None = None
    reach: Annotated[int, Meta(ge=5, le=30, multiple_of=5, description="Natural reach in feet.")] | None = (
        None
    )
    feats: (
        Annotated[list[Id], Meta(max_length=12, description="Its traits, in place of its type's.")] | None
    ) = None
    traits: Annotated[list[Id], Meta(max_length=12, description="Traits besides its type's.")] | None = None
    weapons: Annotated[list[Id], Meta(max_length=8, description="The first is in hand.")] | None = None
    initiative: Annotated[int, Meta(ge=-1000, le=1000, description="A fixed total: no roll.")] | None = None
    temper: Temper | None = None
    cost: Points | None = None


class UnitSpec(TypeSpec):
    """A fighter on the map."""

    id: Id | None = None
    name: Name | None = None
    side: Id | None = None
    at: Annotated[Id, Meta(description="Its top-left square.")] | None = None
    behaviour: BehaviourSpec | None = None
    company: Annotated[bool, Meta(description="In a campaign, one of the company takes this place.")] = False
    difficulty: Difficulties | None = None


class SideSpec(Spec):
    """A side. Its fighters name it."""

    name: Name | None = None
    colour: Colour | None = None
    seat: Literal["human", Level] | None = None
    team: Annotated[Id, Meta(description="Sides of one team are allies.")] | None = None
    deploy: Annotated[Id, Meta(description="The zone in which a player may rearrange it.")] | None = None
    ending: Annotated[Story, Meta(description="Shown when it wins.")] = ""
    wards_ready: Annotated[bool, Meta(description="Those who can ward start ready to.")] = False
    budget: Annotated[Points, Meta(description="The most that its fighters may cost.")] | None = None


Units = Annotated[list[UnitSpec], Meta(max_length=3 * MAX_FIGHTERS)]
