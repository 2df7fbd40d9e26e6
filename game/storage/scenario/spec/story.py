"""The keys of goals and triggers."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from typing import Annotated, Literal

from msgspec import Meta, field

from game.model.components import Temper
from game.model.questions import MAX_CHOICES
from game.model.scenario import Cue, GoalKind
from game.storage.scenario.spec.fighters import Units
from game.storage.scenario.spec.memory import Changes, Conditions
from game.storage.scenario.spec.values import (
    MAX_FIGHTERS,
    Allow,
    Dice,
    Difficulties,
    HitPoints,
    Id,
    Name,
    Round,
    Sentence,
    Spec,
    Squares,
)


class PartSpec(Spec):
    """One of the things that an `all` goal asks."""

    kind: GoalKind | None = None
    zone: Id | None = None
    unit: Id | None = None
    rounds: Round | None = None
    count: Annotated[int, Meta(ge=1, le=MAX_FIGHTERS, description="How many must reach it.")] | None = None
    text: Annotated[Sentence, Meta(description="Your own words for it.")] = ""


class GoalSpec(PartSpec):
    """A way for a side to win."""

    side: Id | None = None
    parts: Annotated[list[PartSpec], Meta(max_length=20)] | None = None
    difficulty: Difficulties | None = None


class LineSpec(Spec):
    """A line of dialogue."""

    speaker: Name | None = None
    text: Sentence = ""


class PaintSpec(Spec):
    """A change of terrain."""

    at: Squares | None = None
    to: Annotated[Id, Meta(description='A terrain: "rubble" or "%".')] | None = None


Goals = Annotated[list[GoalSpec], Meta(max_length=50)]


class WhomSpec(Spec):
    """Those who fit every key given. With none, the trigger's own fighter."""

    unit: Id | None = None
    side: Id | None = None
    zone: Id | None = None


class HarmSpec(WhomSpec):
    """Damage, with no roll to hit."""

    damage: Annotated[HitPoints | Id, Meta(description='5, or "2d6+1".')] | None = None


class HealSpec(WhomSpec):
    """Hit points given back."""

    hp: Annotated[HitPoints | Id, Meta(description='5, or "1d8+2". Without it, all.')] | None = None
    revive: Annotated[bool, Meta(description="The fallen get up again.")] = False


class SendSpec(WhomSpec):
    """A new place, or a new side."""

    to: Id | None = None


class GiftSpec(WhomSpec):
    """Gear and traits."""

    weapons: Annotated[list[Id], Meta(max_length=8, description="The first comes to hand.")] = []
    armour: Id | None = None
    shield: Literal["light", "heavy"] | None = None
    traits: Annotated[list[Id], Meta(max_length=12)] = []


class InstructionSpec(WhomSpec):
    """New standing orders for the computer, in place of the old."""

    hold: Id | None = None
    guard: Id | None = None
    wait_until: Round | None = None
    temper: Temper | None = None


_FEW = Meta(max_length=20)


class EffectsSpec(Spec):
    """What a trigger, or one answer to its choice, does."""

    id: Id | None = None
    say: Annotated[list[Sentence | LineSpec], Meta(max_length=30, description='"marcus: Hold!"')] = []
    reinforce: Units = []
    terrain: Annotated[list[PaintSpec], Meta(max_length=50)] = []
    goals: Goals = []
    replace_goals: bool = False
    highlight: Squares | None = None
    allow: Allow | None = None
    dice: Dice = []
    win: Annotated[Id, Meta(description="The side that wins.")] | None = None
    when: Conditions = field(default_factory=list, name="if")
    set: Changes = []
    add: Changes = []
    harm: Annotated[list[HitPoints | Id | HarmSpec], _FEW] = []
    heal: Annotated[list[HitPoints | Id | HealSpec], _FEW] = []
    move: Annotated[list[Id | SendSpec], _FEW] = []
    remove: bool | Annotated[list[Id | WhomSpec], _FEW] = False
    change_side: Annotated[list[Id | SendSpec], _FEW] = []
    give: Annotated[list[Id | GiftSpec], _FEW] = []
    behaviour: Annotated[list[InstructionSpec], _FEW] = []


class ChoiceSpec(EffectsSpec):
    """One answer to a trigger's question. With `if`, it is offered only while that holds."""

    text: Annotated[str, Meta(max_length=160)] = ""


class TriggerSpec(EffectsSpec):
    """When `on` happens and fits every filter given, the effects follow."""

    on: Cue | None = None
    after: Annotated[Id, Meta(description="A trigger that must have fired earlier.")] | None = None
    repeat: bool = False
    round: Round | None = None
    unit: Id | None = None
    side: Id | None = None
    zone: Id | None = None
    order: Id | None = None
    difficulty: Difficulties | None = None
    hp: (
        Annotated[HitPoints | Id, Meta(description='For `hurt`: the most that is left, 5 or "50%".')] | None
    ) = None
    ask: Annotated[Sentence, Meta(description="The question that `choices` answer.")] | None = None
    chooser: Annotated[Id, Meta(description="The side that answers; usually the player's.")] | None = None
    choices: Annotated[list[ChoiceSpec], Meta(max_length=MAX_CHOICES)] = []
