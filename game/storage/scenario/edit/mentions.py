"""Where a file's text names a fighter, a zone, a type or the like, whether or not there is one."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, get_args

from game.model.orders import WalkKind
from game.storage.scenario.faults import Place
from game.storage.scenario.names import match, normalise
from game.storage.scenario.read.source import Table, texts

Kind = Literal[
    "fighter", "zone", "side", "trigger", "flag", "type", "weapon", "armour", "trait", "body",
    "member", "stop", "promotion", "rare",
]  # fmt: skip

_WHOLE, _LISTED, _SPEAKER = re.compile(".+"), re.compile("[^, ]([^,]*[^, ])?"), re.compile("^[^:]+(?=:)")
_WORD, _FIRST_WORD = re.compile(r"[^\s,]+"), re.compile(r"^\s*[^\s,]+")
_NOT_A_NAME = r"(?!(?:not|and|or|if|else)\s)"
_PERSON = re.compile(
    rf"(?<![\w-]){_NOT_A_NAME}[\w-]+(?: {_NOT_A_NAME}[\w-]+){{0,3}}"
    r"(?=\s+is\s+(?:not\s+)?(?:here|alive|dead)\b)",
    re.IGNORECASE,
)
_BRACES = re.compile(r"\{\s*(?:if|else\s+if|count)\s([^{}]*)\}", re.IGNORECASE)
_FLAG_WORD = r"(?!(?:not|and|or|is)\b|[-+]?\d+\b)[\w-]+"
_FLAG = re.compile(
    rf"(?:^|(?<=,)|(?<=\band\s)|(?<=\bor\s))\s*(?:not\s+)?(?P<name>{_FLAG_WORD}(?: {_FLAG_WORD})*)"
    r"(?=\s*(?:$|[,<>=!≤≥≠+-]|and\s|or\s|is\s(?!\s*(?:not\s+)?(?:here|alive|dead)))|\s+\d)",
    re.IGNORECASE,
)
_GEAR = dict.fromkeys(("give", "loot", "wares"), _WHOLE)
_NAMES: dict[Kind, dict[str, re.Pattern[str]]] = {
    "fighter": dict.fromkeys(("unit", "guard", "speaker", "remove"), _WHOLE)
    | {"say": _SPEAKER, "ask": _SPEAKER, "if": _PERSON, "dice": _FIRST_WORD, "allow": _WORD},
    "zone": dict.fromkeys(("zone", "hold", "deploy", "move"), _WHOLE)
    | dict.fromkeys(("highlight", "zones", "terrain"), _LISTED)
    | {"allow": _WORD},
    "side": dict.fromkeys(("side", "team", "win", "chooser", "changeside"), _WHOLE),
    "trigger": {"after": _WHOLE},
    "flag": dict.fromkeys(("if", "set", "add", "flags"), _FLAG),
    "type": dict.fromkeys(("type", "recruits"), _WHOLE),
    "weapon": dict.fromkeys(("weapons", "weapon", "base", "choices", "stoppedby"), _WHOLE)
    | _GEAR
    | {"allow": re.compile(r"(?:(?<=draw )|(?<=pickup )).+", re.IGNORECASE)},
    "armour": {"armour": _WHOLE} | _GEAR,
    "trait": dict.fromkeys(("traits", "feats", "give"), _WHOLE),
    "body": {"body": _WHOLE},
    "member": dict.fromkeys(("may", "must", "only", "join", "leave", "die"), _WHOLE) | {"if": _PERSON},
    "stop": dict.fromkeys(("next", "defeat", "to", "start", "joins", "wipedout", "oldorder"), _WHOLE),
    "promotion": dict.fromkeys(("needs", "everyone"), _WHOLE),
    "rare": _GEAR,
}
"""For each key, the parts of its text that are names."""
_KEYED: dict[Kind, tuple[str, ...]] = {"side": ("allow",), "flag": ("set", "add", "flags")}
"""The tables whose keys are names."""


class Mention(NamedTuple):
    place: Place
    text: str
    start: int
    end: int

    @property
    def name(self) -> str:
        return self.text[self.start : self.end]


def mentions(tables: Table, kind: Kind) -> Iterator[Mention]:
    for place, text in texts(tables):
        parts = []
        if pattern := _NAMES[kind].get(key := _key(place)):
            parts.append((pattern, _after_the_order(text, kind) if key == "allow" else 0, len(text)))
        if pattern := _NAMES[kind].get("if"):
            parts += [(pattern, *mark.span(1)) for mark in _BRACES.finditer(text)]
        for pattern, start, end in parts:
            for found in pattern.finditer(text[start:end]):
                first, last = found.span(found.lastgroup or 0)
                yield Mention(place, text, start + first, start + last)


def keyed_mentions(tables: Any, kind: Kind, place: Place = ()) -> Iterator[Place]:
    """The keys that are names, as `watch` is in `allow.watch`."""
    if isinstance(tables, dict | list) and kind in _KEYED:
        for step, item in tables.items() if isinstance(tables, dict) else enumerate(tables):
            if isinstance(step, str) and place and match(str(place[-1]), _KEYED[kind]):
                yield (*place, step)
            else:
                yield from keyed_mentions(item, kind, (*place, step))


def names_in(tables: Table, kind: Kind) -> list[str]:
    """As they are spelt."""
    keys = (str(place[-1]) for place in keyed_mentions(tables, kind))
    return [*(each.name for each in mentions(tables, kind)), *keys]


def mentioned(tables: Table, kind: Kind) -> set[str]:
    """The names, normalised."""
    return set(map(normalise, names_in(tables, kind)))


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
