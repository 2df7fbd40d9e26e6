"""A battle's history as it is stored: for each answer, its events and the components that it changed.

Folding the changes gives the state at any moment without running a rule, so no later rule can alter it.
"""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType, defstruct
from msgspec.structs import replace

from game.model.events import Event
from game.model.scenario import Scenario
from game.model.state import (
    OF_BATTLE,
    OF_FIGHTER,
    Fighter,
    State,
)


class Queued(Struct, frozen=True):
    unit: str
    kind: str
    face: int


class DiceState(Struct, frozen=True, omit_defaults=True):
    seed: int
    cast: int = 0
    """How many dice the seed has given."""
    even: bool = False
    """Whether dice that are not queued show half their sides."""
    queued: tuple[Queued, ...] = ()
    key: Annotated[bytes, Meta(max_length=64)] = b""
    """If set, it gives the dice in place of the seed, and no run of rolls betrays it."""


def _any_of(components: dict[str, Any], base: type[Struct] = Struct) -> Any:
    fields = [(name, kind | UnsetType, UNSET) for name, kind in components.items()]
    return defstruct("_Changed", fields, bases=(base,), frozen=True)


class FighterChange(_any_of(OF_FIGHTER), frozen=True):  # type: ignore[misc,call-arg]
    """Those of a fighter's components that changed."""


class _Step(Struct, frozen=True):
    events: tuple[Event, ...]
    dice: DiceState
    fighters: dict[str, FighterChange]


class Change(_any_of(OF_BATTLE, _Step), frozen=True):  # type: ignore[misc,call-arg]
    """One answer's events, and the components that it changed. The first change of a battle sets them all."""


def _differing(old: object, new: object, names: Iterable[str]) -> dict[str, object]:
    return {name: value for name in names if (value := getattr(new, name)) != getattr(old, name, UNSET)}


def _given(change: object, names: Iterable[str]) -> dict[str, object]:
    return {name: value for name in names if (value := getattr(change, name)) is not UNSET}


def change_between(old: State | None, new: State, events: tuple[Event, ...], dice: DiceState) -> Change:
    before = old.fighters if old else {}
    fighters = {
        unit: FighterChange(**changed)
        for unit, fighter in new.fighters.items()
        if fighter is not before.get(unit) and (changed := _differing(before.get(unit), fighter, OF_FIGHTER))
    }
    return Change(events, dice, fighters, **_differing(old, new, OF_BATTLE))


def fold(start: Scenario | State, changes: Iterable[Change]) -> State:
    """The state that `changes` lead to, from a battle's beginning or from a state along the way."""
    parts = {} if isinstance(start, Scenario) else _given(start, OF_BATTLE)
    fighters = {} if isinstance(start, Scenario) else dict(start.fighters)
    for change in changes:
        parts |= _given(change, OF_BATTLE)
        for unit, changed in change.fighters.items():
            given = _given(changed, OF_FIGHTER)
            fighters[unit] = replace(fighters[unit], **given) if unit in fighters else Fighter(**given)  # type: ignore[arg-type]
    scenario = start if isinstance(start, Scenario) else start.scenario
    return State(scenario, fighters=fighters, **parts)  # type: ignore[arg-type]
