"""Where a scenario's text names a fighter, a zone or a side, whether or not there is one of that name."""

import re
from collections.abc import Iterator
from typing import Literal, get_args

from game.model.orders import WalkKind
from game.storage.scenario.faults import Place
from game.storage.scenario.names import match, normalise
from game.storage.scenario.read.source import Table, texts

Kind = Literal["fighter", "zone", "side"]

_WHOLE, _LISTED, _SPEAKER = re.compile(".+"), re.compile("[^, ]([^,]*[^, ])?"), re.compile("^[^:]+(?=:)")
_WORD, _FIRST_WORD = re.compile(r"[^\s,]+"), re.compile(r"^\s*[^\s,]+")
_NOT_A_NAME = r"(?!(?:not|and|or|if|else)\s)"
_PERSON = re.compile(
    rf"(?<![\w-]){_NOT_A_NAME}[\w-]+(?: {_NOT_A_NAME}[\w-]+){{0,3}}"
    r"(?=\s+is\s+(?:not\s+)?(?:here|alive|dead)\b)",
    re.IGNORECASE,
)
_BRACES = re.compile(r"\{[^{}]*\}")
_NAMES: dict[Kind, dict[str, re.Pattern[str]]] = {
    "fighter": dict.fromkeys(("unit", "guard", "speaker", "remove"), _WHOLE)
    | {"say": _SPEAKER, "ask": _SPEAKER, "if": _PERSON, "dice": _FIRST_WORD, "allow": _WORD},
    "zone": dict.fromkeys(("zone", "hold", "deploy", "move"), _WHOLE)
    | dict.fromkeys(("highlight", "zones", "terrain"), _LISTED)
    | {"allow": _WORD},
    "side": dict.fromkeys(("side", "team", "win", "chooser", "changeside"), _WHOLE),
}
"""For each key, the parts of its text that are names."""


def mentions(tables: Table, kind: Kind) -> Iterator[tuple[Place, re.Match[str]]]:
    for place, text in texts(tables):
        if pattern := _NAMES[kind].get(key := _key(place)):
            start = _after_the_order(text, kind) if key == "allow" else 0
            yield from ((place, found) for found in pattern.finditer(text, start))
        for mark in _BRACES.finditer(text) if kind == "fighter" else ():
            yield from ((place, found) for found in _PERSON.finditer(text, *mark.span()))


def mentioned(tables: Table, kind: Kind) -> set[str]:
    """The names, normalised."""
    return {normalise(found[0]) for _, found in mentions(tables, kind)}


def _key(place: Place) -> str:
    """The key that says what a text is: not a zone's or a side's own name, nor the `at` of a terrain."""
    keys = [normalise(step) for step in place if isinstance(step, str)]
    if keys[0] == "zones" or keys[-2:] == ["terrain", "at"]:
        return keys[-2] if len(keys) > 1 else ""
    if keys[-2:] in (["move", "to"], ["changeside", "to"]):
        return keys[-2]
    own = [key for key in keys if key not in ("triggers", "choices")]
    return "allow" if own[:1] == ["allow"] else keys[-1]


def _after_the_order(phrase: str, kind: Kind) -> int:
    """In an allowed order only a walk names zones, and only after its verb."""
    walks = (word.end() for word in _WORD.finditer(phrase) if match(word[0], get_args(WalkKind)))
    return next(walks, len(phrase)) if kind == "zone" else 0
