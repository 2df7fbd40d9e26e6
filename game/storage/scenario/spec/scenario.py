"""The top of a scenario file. The checker, the editor and the JSON Schema all read these specs."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from game.storage.scenario.spec.fighters import SideSpec, TypeSpec, Units
from game.storage.scenario.spec.gear import ArmourSpec, BodySpec, TraitSpec, WeaponSpec
from game.storage.scenario.spec.memory import Changes
from game.storage.scenario.spec.story import (
    EffectsSpec,
    Goals,
    TriggerSpec,
)
from game.storage.scenario.spec.values import (
    LEGEND,
    MAX_SIDES,
    MAX_TRIGGERS,
    Allow,
    Dice,
    Id,
    Ids,
    Name,
    Round,
    Sentence,
    Spec,
    Squares,
    Story,
    Version,
)


class PropSpec(Spec):
    """A thing that stands on the map."""

    kind: Id | None = None
    at: Annotated[Id, Meta(description="A square or a range.")] | None = None


class RulesSpec(Spec):
    """The house rules."""

    round_limit: Round | None = None
    warding: bool | None = None
    take_the_blow: bool | None = None
    engagement: bool | None = None
    called_shots: bool | None = None
    advantage_per_length: Annotated[int, Meta(ge=0, le=20)] | None = None
    guarded_penalty: Annotated[int, Meta(ge=0, le=20)] | None = None
    head_damage: Annotated[int, Meta(ge=0, le=20)] | None = None
    striker_wins: bool | None = None
    blow_only_to_close: bool | None = None
    second_rank: bool | None = None
    point_blank: bool | None = None
    guard_torso: Annotated[int, Meta(ge=0, le=20)] | None = None
    guard_arms: Annotated[int, Meta(ge=0, le=20)] | None = None
    guard_legs: Annotated[int, Meta(ge=0, le=20)] | None = None
    guard_head: Annotated[int, Meta(ge=0, le=20)] | None = None
    orders: Annotated[Ids, Meta(description="The orders in play beyond those of format 1.")] | None = None


class ArmourySpec(Spec):
    """Gear and types, which scenarios, campaigns and the game's own stock all write alike."""

    format: Version | None = None
    weapons: Annotated[dict[str, WeaponSpec], Meta(max_length=100)] = {}
    armour: Annotated[dict[str, ArmourSpec], Meta(max_length=100)] = {}
    bodies: Annotated[dict[str, BodySpec], Meta(max_length=100)] = {}
    traits: Annotated[dict[str, TraitSpec], Meta(max_length=100)] = {}
    types: Annotated[dict[str, TypeSpec], Meta(max_length=100)] = {}


class ScenarioSpec(ArmourySpec):
    """An At Bay scenario."""

    name: Name | None = None
    description: Annotated[Sentence, Meta(description="One line, for lists.")] = ""
    briefing: Annotated[Story, Meta(description="Shown before the battle.")] = ""
    draw_ending: Annotated[Story, Meta(description="Shown after a draw.")] = ""
    map: (
        Annotated[
            str | list[str],
            Meta(description=LEGEND),
        ]
        | None
    ) = None
    map_picture: Annotated[Sentence, Meta(description="A PNG or JPEG to lie under the grid.")] | None = None
    zones: Annotated[dict[str, Squares], Meta(max_length=100)] = {}
    props: Annotated[list[PropSpec], Meta(max_length=1000)] = []
    rules: RulesSpec | None = None
    sides: Annotated[dict[str, SideSpec], Meta(max_length=MAX_SIDES)] = {}
    units: Units = []
    goals: Goals = []
    triggers: Annotated[list[TriggerSpec], Meta(max_length=MAX_TRIGGERS)] = []
    dice: Dice = []
    even: Annotated[bool, Meta(description="Dice that are not fixed show half their sides.")] = False
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] | None = None
    highlight: Squares = []
    allow: Allow | None = None
    flags: Changes = []


def parts_of_story(spec: ScenarioSpec) -> Iterator[tuple[tuple[str | int, ...], TriggerSpec, EffectsSpec]]:
    """Each trigger and each of its answers: its place in the file, its trigger, and itself."""
    for number, trigger in enumerate(spec.triggers):
        yield ("triggers", number), trigger, trigger
        for at, choice in enumerate(trigger.choices):
            yield ("triggers", number, "choices", at), trigger, choice
