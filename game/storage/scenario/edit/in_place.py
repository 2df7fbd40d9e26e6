"""Changing one thing in a TOML text, and leaving the rest as its author wrote it.

Keys are found however they are spelt. Every change is read back and compared with the same change made to
plain tables, so a layout that tomlkit mishandles is refused rather than damaged.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Comment, InlineTable, Item, Whitespace
from tomlkit.items import Table as Section

from game.storage.scenario.edit.entries import masked, swapped, unmasked
from game.storage.scenario.edit.writer import WIDTH, pair, section, to_toml, toml_key, toml_value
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
    alone, there = masked(text, place)
    return _first_true(
        expected,
        lambda: unmasked(_put(alone, there, value)),
        lambda: unmasked(_put_dotted(alone, place, value)),
    )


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
    return extend(text, (key,), table)


def extend(text: str, place: Place, item: Any) -> str:
    """Add to a list at any depth, in the style of those already there."""
    expected = Source(text, "").tables()
    holder, rest = _walk(expected, place)
    key, heading = rest[0], ".".join(toml_key(step) for step in place[:-1] if isinstance(step, str))
    if len(rest) > 1:
        return put(text, place, [item])
    old = holder.get(key, [])
    holder[key] = items = [*(old if isinstance(old, list) else [old]), item]
    heading = f"[[{heading}{'.' * bool(heading)}{toml_key(str(key))}]]"
    top = len(place) == 1
    alone, there = masked(text, (*place, len(items) - 2) if top else place)

    def in_style() -> str:
        document = tomlkit.parse(alone)
        table = document if top else _walk(document, there)[0]
        listed = table.get(key)
        if isinstance(listed, AoT):
            _add_section(listed[-1], section(heading, item))
        elif isinstance(listed, Array):
            listed.append(tomlkit.value(toml_value(item)))
            long = isinstance(item, dict) or len(listed.as_string()) > WIDTH - 15
            if long and "\n" not in listed.as_string() and not isinstance(table, InlineTable):
                listed.multiline(True)
        elif top and all(isinstance(each, dict) for each in items):
            return _after(put(text, place, None), "\n".join(section(heading, each) for each in items))
        elif listed is None and key == "choices" and isinstance(item, dict) and isinstance(table, Section):
            _add_section(table, section(heading, item))
        else:
            return put(put(text, place, None) if isinstance(listed, Section) else text, place, items)
        return unmasked(document.as_string())

    return _first_true(expected, in_style, lambda: _after(text, section(heading, item)))


def swap(text: str, place: Place, other: int) -> str:
    """The entry at `place` changes places with another of its list."""
    expected = Source(text, "").tables()
    items, index = _walk(expected, place)[0], int(place[-1])
    items[index], items[other] = items[other], items[index]

    def by_tomlkit() -> str:
        alone, there = masked(text, place) if len(place) > 2 else (text, place)
        listed = _walk(document := tomlkit.parse(alone), there)[0]
        if isinstance(listed, AoT):
            listed.body[index], listed.body[other] = listed.body[other], listed.body[index]
            return unmasked(document.as_string())
        return put(put(text, place, items[index]), (*place[:-1], other), items[other])

    return _first_true(expected, lambda: swapped(text, str(place[0]), index, other), by_tomlkit)


def rename(text: str, place: Place, key: str) -> str:
    """Give a key another name where it stands, since a later zone or type may be made from it."""
    expected, spare = Source(text, "").tables(), "atbay_renamed"
    holder, (old,) = _walk(expected, place)
    holder[key] = holder.pop(old)

    def is_the_key(found: re.Match[str]) -> bool:
        try:
            tried = Source(text[: found.start()] + spare + text[found.end() :], "").tables()
        except ScenarioError:
            return False
        return spare in _walk(tried, (*place[:-1], spare))[0]

    written = re.compile(rf"""(?<![\w-])(["']?){re.escape(str(old))}\1(?=[ \t]*[.=\]])""")
    return _first_true(
        expected, lambda: written.sub(lambda at: toml_key(key) if is_the_key(at) else at[0], text)
    )


def _add_section(table: Section, text: str) -> None:
    """After a table and all that it holds, but before the comments that introduce the next."""
    while table.value.body and isinstance(last := table.value.body[-1][1], Section | AoT):
        table = last[-1] if isinstance(last, AoT) else last
    comments = _take_trailing(table)
    table.add(Whitespace(f"\n{text}{comments}", fixed=True))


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
        except (TOMLKitError, ScenarioError, EditError, ValueError, LookupError, TypeError, AttributeError):
            continue
    raise EditError(
        _("The editor cannot change this without disturbing the file. Change it in a text editor.")
    )


def _pruned(value: Any) -> Any:
    """Without empty tables and lists, which vanish from a file with their last entry."""
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := _pruned(item)) not in ({}, [])}
    return [_pruned(item) for item in value] if isinstance(value, list) else value
