"""A battle's places for a company: giving them to other fighters, leaving them empty, and finding room."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from game.model.components import Behaviour
from game.model.gear import SIZES
from game.model.grid import Square
from game.model.scenario import Goal, Line, Scenario, Trigger, Unit
from game.model.story.memory import Condition, flag_name
from game.rules.setup.muster import muster, nearest_room, opening_state

_NAMES_A_FIGHTER = ("unit", "target", "guard")
_MENTIONS = (*_NAMES_A_FIGHTER, "speaker")
_TEXTS = ("text", "briefing", "ending", "draw_ending")
_NEVER = Condition(((),))
_ASKED_ABOUT = re.compile(r"(?<=[\s,])[^\s,{}]+(?=\s+is\s[^{}]*\})", re.IGNORECASE)


def fighters_named(value: object) -> set[str]:
    """The ids that a scenario's goals, triggers, limits and behaviours depend on."""
    if isinstance(value, tuple):
        return set().union(*map(fighters_named, value))
    if not isinstance(value, Struct):
        return set()
    fields = asdict(value)
    return {fields[key] for key in _NAMES_A_FIGHTER if fields.get(key)} | fighters_named(
        tuple(fields.values())
    )


def renamed(scenario: Scenario, ids: Mapping[str, str], known: Collection[str] = ()) -> Scenario:
    """With every mention of a fighter in `ids` changed. Conditions on those `known` are left alone."""
    asked = {flag_name(old): flag_name(new) for old, new in ids.items() if old not in known}

    def person(name: str) -> str:
        return asked.get(flag_name(name), name)

    def changed(key: str, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(changed(key, item) for item in value)
        if isinstance(value, Struct):
            return replace(value, **{key: changed(key, item) for key, item in asdict(value).items()})
        if key in _TEXTS and asked:
            return _ASKED_ABOUT.sub(lambda found: person(found[0]), value)
        return person(value) if key == "who" else ids.get(value, value) if key in _MENTIONS else value

    result: Scenario = changed("", scenario)
    return result


def with_units(scenario: Scenario, change: Callable[[Unit], Unit]) -> Scenario:
    """With what `change` makes of each fighter, reinforcements included."""

    def changed(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(changed, value))
        if isinstance(value, Unit):
            return change(value)
        if isinstance(value, Struct):
            return replace(value, **{key: changed(item) for key, item in asdict(value).items()})
        return value

    return replace(scenario, units=changed(scenario.units), triggers=changed(scenario.triggers))


def without(scenario: Scenario, ids: Collection[str], side: str = "") -> Scenario:
    """Without these fighters, or whatever is said by or about them. `side` can still meet its goals."""
    left = sum(unit.profile.side == side and unit.profile.id not in ids for unit in scenario.everyone)

    def is_about_them(value: object) -> bool:
        if isinstance(value, Unit):
            return value.profile.id in ids
        if isinstance(value, Trigger):  # triggers know each other by number, so one is only silenced
            return False
        if isinstance(value, Goal) and value.kind == "all":
            return not value.parts
        return any(getattr(getattr(value, "whom", value), key, None) in ids for key in _MENTIONS)

    def pruned(value: Any) -> Any:
        if isinstance(value, tuple):
            spoken = (item for item in value if not (isinstance(item, Line) and item.speaker in ids))
            return tuple(item for item in map(pruned, spoken) if not is_about_them(item))
        if isinstance(value, Line) and value.speaker in ids:
            return replace(value, speaker=None)
        if isinstance(value, Trigger) and value.unit in ids:
            return pruned(replace(value, unit=None, when=_NEVER))
        if isinstance(value, Behaviour) and value.guard in ids:
            return replace(value, guard=None)
        if isinstance(value, Goal) and value.side == side and value.kind in ("reach", "escort"):
            gone = value.unit in ids
            return replace(
                value,
                count=max(1, min(value.count, left)),
                kind="reach" if gone else value.kind,
                unit=None if gone else value.unit,
            )
        if isinstance(value, Struct):
            return replace(value, **{key: pruned(item) for key, item in asdict(value).items()})
        return value

    return pruned(scenario) if ids else scenario


def room_for(scenario: Scenario, unit: Unit) -> Square | None:
    """The square nearest its own on which it fits, with everyone else where the scenario has them."""
    others = tuple(each for each in scenario.units if each.profile.id != unit.profile.id)
    return nearest_room(opening_state(replace(scenario, units=others)), muster(unit))


def with_room(scenario: Scenario, places: Mapping[str, Unit]) -> Scenario:
    """Each who is bigger than its stand-in moves to where it fits, or else squeezes in."""
    bigger = [
        unit
        for unit in scenario.units
        if (stand_in := places.get(unit.profile.id)) and span(unit) > span(stand_in)
    ]

    def put(scenario: Scenario, unit: Unit) -> Scenario:
        units = (unit if each.profile.id == unit.profile.id else each for each in scenario.units)
        return replace(scenario, units=tuple(units))

    for unit in bigger:
        size = places[unit.profile.id].profile.size
        scenario = put(scenario, replace(unit, profile=replace(unit.profile, size=size)))
    for unit in bigger:
        if (at := room_for(scenario, unit)) is not None:
            scenario = put(scenario, replace(unit, at=at))
    return scenario


def span(unit: Unit) -> int:
    return SIZES[unit.profile.size].span
