"""Fitting a file's tables to the structs of `spec`, forgiving spelling and noting all that does not fit."""

import re
import unicodedata
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, inspect

from game.storage.scenario.faults import Findings, Place, printable, shorten
from game.storage.scenario.names import did_you_mean, match, nearest, normalise
from game.storage.scenario.read.stat_lines import plain_keys
from game.storage.scenario.spec import MAX_KEY, ArmourySpec, ScenarioSpec, TypeSpec

S = TypeVar("S", bound=Struct)
_UNFIT: Any = object()
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_OF_A_BATTLE = (ScenarioSpec, ArmourySpec)
_TABLES = (inspect.StructType, inspect.DictType)
_NUMBER = re.compile(r"([-+]?[0-9]{1,200})(?:\.0)?(?: ?(?:ft\.?|feet))?(?: ?\([^()]*\))?", re.IGNORECASE)
_NOT_A_FIGHTERS = {
    "damage": 'it belongs to an attack: attacks = ["bite +4 (1d6+3)"]',
    "regeneration": 'write traits = "regeneration", and regenerates = 5 under [traits.regeneration]',
}
_KINDS = {list: "a list", dict: "a table"}
_OTHER_WORDS = {
    "ac": "armour_class",
    "attack": "to_hit",
    "attacks": "melee ranged full_attack actions multiattack",
    "regenerates": "regeneration",
    "choices": "options answers",
    "ask": "question",
    "harm": "damage hurt",
    "if": "when condition",
    "str": "strength",
    "dex": "dexterity",
    "hp": "health hit_points",
    "side": "team faction",
    "at": "position pos square location",
    "figure": "token image picture sprite",
    "map_picture": "background image picture backdrop",
    "map": "terrain grid",
    "units": "fighters enemies monsters creatures",
    "briefing": "story intro",
    "triggers": "events",
    "say": "text dialogue message",
    "reinforce": "spawn",
    "on": "event type",
    "kind": "type",
    "type": "class kind",
    "unit": "target",
    "rounds": "turns",
    "speed": "move movement",
    "name": "title",
}
"""Keys, each with the words that people try for it. No likeness of spelling would find them."""


def shaped(spec: type[S], table: dict[str, Any], findings: Findings) -> S:
    """`table` as a `spec`, with the default in place of each value that is at fault."""
    result: S = _fit(_layout(spec), table, (), findings)
    return result


@cache
def _layout(spec: type[Struct]) -> inspect.Type:
    return _battle_layouts()[spec] if spec in _OF_A_BATTLE else inspect.type_info(spec)


@cache
def _battle_layouts() -> dict[type[Struct], inspect.Type]:
    """Every battle needs both, and they share most of their work."""
    return dict(zip(_OF_A_BATTLE, inspect.multi_type_info(_OF_A_BATTLE), strict=True))


def _fit(kind: inspect.Type, value: Any, place: Place, findings: Findings) -> Any:
    kind = _branch(kind, value)
    if isinstance(kind, inspect.ListType):
        return _list(kind, value if isinstance(value, list) else [value], place, findings)
    if isinstance(kind, inspect.StructType) and isinstance(value, dict):
        return _struct(kind, value, place, findings)
    if isinstance(kind, inspect.DictType) and isinstance(value, dict):
        return _dictionary(kind, value, place, findings)
    if isinstance(kind, inspect.BoolType) and (word := str(value).strip().lower()) in _TRUTH:
        return _TRUTH[word]
    if isinstance(kind, inspect.IntType) and (number := _number(value)) is not None:
        if kind.ge is not None and kind.le is not None and not kind.ge <= number <= kind.le:
            return _misfit(kind, value, place, findings)
        if kind.multiple_of and number % kind.multiple_of:
            return _misfit(kind, value, place, findings)
        return number
    if isinstance(kind, inspect.StrType) and type(value) in (str, int):
        if kind.max_length and len(str(value)) > kind.max_length:
            findings.void(
                place, f"{_subject(place)} is longer than the limit of {kind.max_length:,} characters"
            )
            return _UNFIT
        return printable(unicodedata.normalize("NFC", str(value)))
    if isinstance(kind, inspect.LiteralType) and isinstance(value, str):
        choices = [str(choice) for choice in kind.values]
        if found := match(value, choices):
            return found
        findings.void(place, f"{_subject(place)} cannot be `{shorten(value)}`", did_you_mean(value, choices))
        return _UNFIT
    return _misfit(kind, value, place, findings)


def _number(value: Any) -> int | None:
    """Also as a stat block prints one: "30 ft.", "63 (6d8+36)"."""
    found = _NUMBER.fullmatch(str(value).replace("\u2212", "-").replace("\u2013", "-").strip())
    return int(found[1]) if found else None


def _branch(kind: inspect.Type, value: Any) -> inspect.Type:
    """The alternative of a union that `value` is meant for."""
    while isinstance(kind, inspect.Metadata):
        kind = kind.type
    if not isinstance(kind, inspect.UnionType):
        return kind
    options = [_branch(each, value) for each in kind.types if not isinstance(each, inspect.NoneType)]
    if len(options) > 1 and isinstance(options[0], inspect.BoolType):
        return options[str(value).strip().lower() not in _TRUTH]
    if len(options) > 1 and isinstance(options[0], inspect.IntType) and _number(value) is None:
        options = options[1:]
    shape = (isinstance(value, list), isinstance(value, dict))
    alike = (
        each for each in options if (isinstance(each, inspect.ListType), isinstance(each, _TABLES)) == shape
    )
    return next(alike, options[0])


def _list(kind: inspect.ListType, values: list[Any], place: Place, findings: Findings) -> list[Any]:
    if kind.max_length and len(values) > kind.max_length:
        cause = f"{_subject(place)} has {len(values):,} entries, and the limit is {kind.max_length}"
        findings.fault((*place, kind.max_length), cause)
        values = values[: kind.max_length]
    items = []
    for index, value in enumerate(values):
        item = _fit(kind.item_type, value, (*place, index), findings)
        # A blank holds the position, so that later entries keep their lines.
        items.append(_blank(_branch(kind.item_type, "")) if item is _UNFIT else item)
    return items


def _blank(kind: inspect.Type) -> Any:
    if isinstance(kind, inspect.StructType):
        return kind.cls()
    return kind.values[0] if isinstance(kind, inspect.LiteralType) else ""


def _struct(kind: inspect.StructType, table: dict[str, Any], place: Place, findings: Findings) -> Any:
    fields = {normalise(field.encode_name): field for field in kind.fields}
    values: dict[str, Any] = {}
    if issubclass(kind.cls, TypeSpec):
        table = plain_keys(table, place, findings)
    for key, value in table.items():
        field = fields.get(normalise(key))
        if findings.full:
            break
        if field is None:
            keys = [each.encode_name for each in kind.fields]
            hint = _key_hint(key, keys, place)
            findings.fault((*place, key), f"unknown key `{shorten(key)}`", hint)
            # Read a plain slip as what was meant, so that it is one fault and not a trail of them.
            if (meant := nearest(key, keys, 0.75)) and f"`{meant}`" in hint and not match(meant, table):
                field = fields[normalise(meant)]
                if (fitted := _fit(field.type, value, (*place, key), findings)) is not _UNFIT:
                    values[field.name] = fitted
        elif field.name in values:
            findings.fault((*place, key), f"`{field.encode_name}` is given twice", "keep one")
        elif (fitted := _fit(field.type, value, (*place, field.encode_name), findings)) is not _UNFIT:
            values[field.name] = fitted
    return kind.cls(**values)


def _key_hint(key: str, keys: list[str], place: Place) -> str:
    if place and match(
        key, ("map", "briefing", "format", "even", "seed", "draw_ending", "highlight", "allow")
    ):
        return "move it to the top of the file, above the first [table]"
    if "attacks" in keys and (hint := _NOT_A_FIGHTERS.get(normalise(key))):
        return hint
    meant = (each for each, words in _OTHER_WORDS.items() if each in keys and match(key, words.split()))
    return did_you_mean(next(meant, key), keys)


def _dictionary(kind: inspect.DictType, table: dict[str, Any], place: Place, findings: Findings) -> Any:
    if kind.max_length and len(table) > kind.max_length:
        findings.fault(
            place, f"{_subject(place)} has {len(table):,} entries, and the limit is {kind.max_length}"
        )
    entries: dict[str, Any] = {}
    for key, value in list(table.items())[: kind.max_length]:
        if not normalise(key) or len(key) > MAX_KEY or shorten(key) != key:
            findings.fault((*place, key), f"`{shorten(key)}` cannot be an id", f"use 1 to {MAX_KEY} letters")
        elif twin := match(key, entries):
            findings.fault((*place, key), f"`{key}` and `{twin}` are the same id", "rename one")
        elif (fitted := _fit(kind.value_type, value, (*place, key), findings)) is not _UNFIT:
            entries[key] = fitted
    return entries


def _subject(place: Place) -> str:
    return f"`{shorten(next(step for step in reversed(place) if isinstance(step, str)))}`"


def _misfit(kind: inspect.Type, value: Any, place: Place, findings: Findings) -> Any:
    if isinstance(kind, inspect.IntType):
        steps = f", in steps of {kind.multiple_of}" if kind.multiple_of else ""
        wanted = f"a whole number from {kind.ge} to {kind.le}{steps}"
    elif isinstance(kind, inspect.LiteralType):
        wanted = "one of " + ", ".join(map(str, kind.values))
    elif isinstance(kind, inspect.BoolType):
        wanted = "true or false"
    else:
        wanted = "a table of keys" if isinstance(kind, _TABLES) else "text in quotes"
    given = _KINDS[type(value)] if isinstance(value, list | dict) else f"`{shorten(str(value))}`"
    findings.void(place, f"{_subject(place)} cannot be {given}", f"write {wanted}")
    return _UNFIT


def bounds(spec: type[Struct], key: str) -> tuple[int, int, int]:
    """The least, the most and the step of one of a spec's numbers, by its key in a file."""
    layout = _layout(spec)
    assert isinstance(layout, inspect.StructType)
    kind = _branch(next(field.type for field in layout.fields if field.encode_name == key), 0)
    assert isinstance(kind, inspect.IntType)
    return kind.ge or 0, kind.le or 0, kind.multiple_of or 1
