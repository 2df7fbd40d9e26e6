"""A battle's history as it is stored: for each answer, its events and the components that it changed.

Folding the changes gives the state at any moment without running a rule, so no later rule can alter it.
"""

from collections.abc import Iterable

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from game.model.components import (
    Arms,
    Engagement,
    Grapple,
    Health,
    Position,
    Profile,
    Reach,
    Stance,
    Ward,
    WeaponLength,
)
from game.model.events import Event
from game.model.grid import Grid
from game.model.scenario import Scenario
from game.model.state import Agenda, Contention, Fighter, Litter, Round, State, Story, Turn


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


class FighterChange(Struct, frozen=True):
    profile: Profile | UnsetType = UNSET
    position: Position | UnsetType = UNSET
    health: Health | UnsetType = UNSET
    arms: Arms | UnsetType = UNSET
    reach: Reach | UnsetType = UNSET
    length: WeaponLength | UnsetType = UNSET
    stance: Stance | UnsetType = UNSET
    engagement: Engagement | UnsetType = UNSET
    ward: Ward | UnsetType | None = UNSET
    grapple: Grapple | UnsetType | None = UNSET


class Change(Struct, frozen=True):
    """The first change of a battle sets every field."""

    events: tuple[Event, ...]
    dice: DiceState
    fighters: dict[str, FighterChange]
    grid: Grid | UnsetType = UNSET
    round: Round | UnsetType = UNSET
    turn: Turn | UnsetType = UNSET
    litter: Litter | UnsetType = UNSET
    contention: Contention | UnsetType = UNSET
    story: Story | UnsetType = UNSET
    agenda: Agenda | UnsetType = UNSET


_OF_BATTLE = Change.__struct_fields__[3:]
_OF_FIGHTER = FighterChange.__struct_fields__


def _differing(old: object, new: object, names: Iterable[str]) -> dict[str, object]:
    return {name: value for name in names if (value := getattr(new, name)) != getattr(old, name, UNSET)}


def _given(change: object, names: Iterable[str]) -> dict[str, object]:
    return {name: value for name in names if (value := getattr(change, name)) is not UNSET}


def change_between(old: State | None, new: State, events: tuple[Event, ...], dice: DiceState) -> Change:
    before = old.fighters if old else {}
    fighters = {
        unit: FighterChange(**_differing(before.get(unit), fighter, _OF_FIGHTER))  # type: ignore[arg-type]
        for unit, fighter in new.fighters.items()
        if fighter is not before.get(unit)
    }
    return Change(events, dice, fighters, **_differing(old, new, _OF_BATTLE))  # type: ignore[arg-type]


def fold(start: Scenario | State, changes: Iterable[Change]) -> State:
    """The state that `changes` lead to, from a battle's beginning or from a state along the way."""
    parts = {} if isinstance(start, Scenario) else _given(start, _OF_BATTLE)
    fighters = {} if isinstance(start, Scenario) else dict(start.fighters)
    for change in changes:
        parts |= _given(change, _OF_BATTLE)
        for unit, changed in change.fighters.items():
            given = _given(changed, _OF_FIGHTER)
            fighters[unit] = replace(fighters[unit], **given) if unit in fighters else Fighter(**given)  # type: ignore[arg-type]
    scenario = start if isinstance(start, Scenario) else start.scenario
    return State(scenario, fighters=fighters, **parts)  # type: ignore[arg-type]
