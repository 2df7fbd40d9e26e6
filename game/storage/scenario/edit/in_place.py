"""Changing one thing in a TOML text, and leaving the rest as its author wrote it.

Keys are found however they are spelt. Every change is read back and compared with the same change made to
plain tables, so a layout that tomlkit mishandles is refused rather than damaged.
"""

from collections.abc import Callable, Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Comment, InlineTable, Item, Whitespace
from tomlkit.items import Table as Section

from game.storage.scenario.edit.writer import pair, section, to_toml, toml_key, toml_value
from game.storage.scenario.faults import Place, ScenarioError
from game.storage.scenario.names import match
from game.storage.scenario.read.source import Source, Table
from game.words.translation import _


class EditError(Exception):
    """An edit cannot be made. The message is for the author."""


def put(text: str, place: Place, value: Any) -> str:
    """Set the value at `place`, making any table on the way to it. None removes it."""
    expected = Source(text, "").tables()
    holder, rest = _walk(expected, place)
    if value is None and not (len(rest) == 1 and _has(holder, rest[0])):
        return text
    if isinstance(holder, list) and not _has(holder, rest[0]):
        return text
    for key in reversed(rest[1:]):
        value = {key: value}
    if value is None:
        del holder[rest[0]]
    elif _has(holder, rest[0]) and holder[rest[0]] == value:
        return text
    else:
        holder[rest[0]] = value
    place = place[: len(place) - len(rest) + 1]
    return _first_true(expected, lambda: _put(text, place, value), lambda: _put_dotted(text, place, value))


def put_all(text: str, values: Mapping[Place, Any]) -> str:
    """As `put` for each. New ids, of which there may be hundreds, share one reading of the file."""
    expected, document, others = Source(text, "").tables(), tomlkit.parse(text), {}
    for place, value in values.items():
        holder, rest = _walk(document, place)
        if place[-1] != "id" or _has(holder, rest[0]):
            others[place] = value
            continue
        _walk(expected, place)[0][rest[0]] = value
        if isinstance(holder, InlineTable):
            outer, (key,) = _walk(document, place[:-1])
            outer[key] = tomlkit.value(toml_value({**holder.unwrap(), rest[0]: value}))
        else:
            _plain_items(holder)[-1].trivia.trail = "\n" + pair("id", value)
    text = _first_true(expected, document.as_string)
    for place, value in others.items():
        text = put(text, place, value)
    return text


def append(text: str, key: str, table: Table) -> str:
    """Add to the top-level list `key`, in the style of those already there."""
    expected = Source(text, "").tables()
    key = match(key, expected) or key
    entries = expected.get(key, [])
    expected[key] = [*(entries if isinstance(entries, list) else [entries]), table]

    def extend() -> str:
        document = tomlkit.parse(text)
        listed = document.get(key)
        if isinstance(listed, AoT):
            comments = _take_trailing(listed[-1])
            listed[-1].add(Whitespace(section(f"\n[[{toml_key(key)}]]", table) + comments, fixed=True))
        elif isinstance(listed, Array):
            listed.append(tomlkit.value(toml_value(table)))
            if "\n" not in listed.as_string():
                listed.multiline(True)
        elif listed is None:
            return _after(text, section(f"[[{key}]]", table))
        else:
            del document[key]
            return _after(document.as_string(), "\n".join(section(f"[[{key}]]", t) for t in expected[key]))
        return document.as_string()

    return _first_true(expected, extend, lambda: _after(text, section(f"[[{key}]]", table)))


def rename(text: str, place: Place, key: str) -> str:
    holder, (old,) = _walk(Source(text, "").tables(), place)
    return put(put(text, (*place[:-1], key), holder[old]), place, None)


def _put(text: str, place: Place, value: Any) -> str:
    document = tomlkit.parse(text)
    holder, (key,) = _walk(document, place)
    if isinstance(holder, InlineTable) and (value is None or key not in holder):
        # Written afresh, as tomlkit would space it oddly.
        return _put(text, place[:-1], {**holder.unwrap(), key: value})
    if value is None:
        return _remove(text, place)
    if _has(holder, key):
        inline = isinstance(holder, InlineTable | list)
        holder[key] = tomlkit.value(toml_value(value, spread=not inline))
    elif isinstance(value, dict) and len(place) == 1:
        return _after(text, to_toml({str(key): value}).lstrip())
    elif isinstance(value, dict) and len(place) == 2 and not _plain_items(holder):
        return _after(text, to_toml({str(place[0]): {key: value}}).lstrip())
    elif plain := _plain_items(holder):
        # Straight after the last key, so that a comment on the next table stays with that table.
        plain[-1].trivia.trail = "\n" + pair(str(key), value)
    else:
        holder[key] = tomlkit.value(toml_value(value, spread=True))
    return document.as_string()


def _put_dotted(text: str, place: Place, value: Any) -> str:
    """For a table that is written as `zones.gate = ...`, and so cannot be given a heading."""
    document = tomlkit.parse(text)
    path = "".join(f"{toml_key(str(key))}." for key in place[:-1])
    _plain_items(document)[-1].trivia.trail = "\n" + path + pair(str(place[-1]), value)
    return document.as_string()


def _plain_items(holder: Any) -> list[Item]:
    """The values of a table's `key = value` lines."""
    body = getattr(holder.value if isinstance(holder, Section) else holder, "body", ())
    return [item for key, item in body if key is not None and not isinstance(item, Section | AoT)]


def _remove(text: str, place: Place) -> str:
    """Comments at the foot of a table introduce the next, so they outlive it."""
    document = tomlkit.parse(text)
    holder, (key,) = _walk(document, place)
    gone, kept, following = holder[key], "", ""
    if isinstance(gone, Section):
        kept = _take_trailing(gone).lstrip("\n")
        gone.add(Whitespace("\0", fixed=True))
        following = document.as_string().partition("\0")[2].strip("\n")
    if isinstance(holder, AoT) and len(holder) == 1:
        holder, (key,) = _walk(document, place[:-1])
    del holder[key]
    left = document.as_string().rstrip("\n")
    if kept and left.endswith(following):
        left = left.removesuffix(following).rstrip("\n") + "\n\n" + kept + following
    return left.rstrip("\n") + "\n"


def _take_trailing(table: Section) -> str:
    """Remove and return the blank lines and comments after a table's last key."""
    body, taken = table.value.body, ""
    while body and isinstance(body[-1][1], Whitespace | Comment):
        taken = body.pop()[1].as_string() + taken
    return taken


def _after(text: str, addition: str) -> str:
    return text.rstrip("\n") + "\n\n" + addition


def _has(holder: Any, key: str | int) -> bool:
    return key in holder if isinstance(holder, dict) else isinstance(key, int) and key < len(holder)


def _walk(tables: Any, place: Place) -> tuple[Any, Place]:
    """The innermost table or list that exists on the way to `place`, and the steps left from it."""
    holder, steps = tables, list(place)
    while True:
        key = steps[0]
        if isinstance(key, str) and isinstance(holder, dict) and key not in holder:
            key = steps[0] = match(key, holder) or key
        if len(steps) > 1 and _has(holder, key) and steps[1] == 0 and not isinstance(holder[key], list):
            del steps[1]  # one value, written where a list may stand
        if len(steps) == 1 or not _has(holder, key):
            return holder, tuple(steps)
        if not isinstance(holder[key], dict if isinstance(steps[1], str) else list):
            return holder, tuple(steps)
        holder, steps = holder[key], steps[1:]


def _first_true(expected: Table, *ways: Callable[[], str]) -> str:
    for way in ways:
        try:
            text = way()
            if _pruned(Source(text, "").tables()) == _pruned(expected):
                return text
        except (TOMLKitError, ScenarioError, ValueError, LookupError, TypeError):
            continue
    raise EditError(
        _("The editor cannot change this without disturbing the file. Change it in a text editor.")
    )


def _pruned(value: Any) -> Any:
    """Without empty tables and lists, which vanish from a file with their last entry."""
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := _pruned(item)) not in ({}, [])}
    return [_pruned(item) for item in value] if isinstance(value, list) else value
