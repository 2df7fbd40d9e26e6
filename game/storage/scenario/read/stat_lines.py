"""A fighter's keys as a stat block prints them: the figure in each line, and the lines that play no part."""

import re
from typing import Any

from game.storage.scenario.faults import Findings, Place, shorten
from game.storage.scenario.names import match, normalise

_NO_PART = (
    "con", "constitution", "int", "intelligence", "wis", "wisdom", "cha", "charisma", "fort", "fortitude",
    "ref", "reflex", "saves", "saving_throws", "init", "cr", "challenge", "challenge_rating", "xp",
    "alignment", "senses", "languages", "skills", "hd", "hit_dice", "touch", "flat_footed", "space",
)  # fmt: skip
"""What a stat block prints that this game has no rule for."""
_ASIDE, _REST = r"(?: ?\([^()]*\))?", r"(?:[,;] ?(?P<rest>[a-z].*))?"
_LINES = {
    "ac": [rf"(?P<figure>[0-9]+){_ASIDE}(?:[,;] ?[a-z].*)?"],
    "bab": [r"(?P<figure>\+?[0-9]+)(?: ?/ ?[-+\u2212\u2013][0-9]+)+"],
    "hp": [
        rf"[0-9]+d[0-9][^()]*\((?P<figure>[0-9]+)(?: ?hp)?\){_REST}",
        rf"(?P<figure>[0-9]+)(?: ?hp)?{_ASIDE}{_REST}",
    ],
    "speed": [rf"(?P<figure>[0-9]+) ?(?:ft\.?|feet)(?: in [a-z ]+)?{_ASIDE}{_REST}"],
}


def plain_keys(table: dict[str, Any], place: Place, findings: Findings) -> dict[str, Any]:
    """`table` without what is ignored, and with a figure in place of each printed line."""
    unused = [key for key in table if match(key, _NO_PART)]
    kept = {key: _figure(key, it, (*place, key), findings) for key, it in table.items() if key not in unused}
    dice = next((key for key in unused if match(key, ("hd", "hit_dice"))), None)
    if dice and not match("hp", table):
        unused.remove(dice)
        hint = 'give the hit points instead: hp = 11, or hp = "2d8+2 (11 hp)"'
        findings.fault((*place, dice), f"this game does not roll `{shorten(dice)}`", hint)
        kept["hp"] = 1  # so that it is one fault and not two
    if unused:
        names = ", ".join(f"`{shorten(key)}`" for key in unused[:12])
        findings.warn((*place, unused[0]), f"this game has no rule for {names}", "leave out what it ignores")
    return kept


def _figure(key: str, value: Any, place: Place, findings: Findings) -> Any:
    if not isinstance(value, str):
        return value
    line = " ".join(value.lower().split())
    if normalise(key) == "initiative" and line.startswith(("+", "-", "\u2212", "\u2013")):
        cause = f"`initiative` is a fixed total and not a bonus, so `{shorten(line)}` nearly always acts last"
        findings.warn(place, cause, "leave it out, and the fighter rolls with its `dex`")
    for shape in _LINES.get(normalise(key), ()) if len(line) < 300 else ():
        if found := re.fullmatch(shape, line):
            if rest := found.groupdict().get("rest"):
                findings.warn(place, f"`{shorten(rest)}` is left out of `{shorten(key)}`", "remove it")
            return found["figure"]
    return value
