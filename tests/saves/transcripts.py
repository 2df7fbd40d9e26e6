"""A battle as a few lines of text, from only those keys of the referee's JSON that are promised to stay."""

import json

from typer.testing import CliRunner

from game.cli.app import app

_KEYS = {
    "roll": ("unit", "kind", "dice", "bonus", "against"),
    "order": ("text",),
    "answer": ("unit", "question", "answer"),
    "refused": ("line",),
    "state": ("round", "turn", "winner", "drawn"),
}
_OF_UNIT = ("at", "hp", "weapon", "torso", "exposed_to", "conditions")


def _line(name, values, keys):
    return " ".join([name, *(str(values[key]) for key in keys if key in values)]).replace("'", "")


def transcript(start, script, *flags):
    result = CliRunner().invoke(app, ["referee", str(start), str(script), "--json", *flags])
    assert result.exit_code == 0, result.output[-2000:]
    lines = []
    for each in map(json.loads, result.stdout.splitlines()):
        if keys := _KEYS.get(each["event"]):
            lines.append(_line(each["event"], each, keys))
        if each["event"] == "state":
            lines += [_line(f"  {id}", unit, _OF_UNIT) for id, unit in each["units"].items()]
            lines += [_line("  held", held, ("holder", "other", "bonus")) for held in each["engagements"]]
    return lines
