"""Scenario texts for the tests to start from."""

from pathlib import Path

from game.storage.scenario.check.report import check_scenario

SAMPLES = Path(__file__).parent.parent / "samples"
WHOLE = (SAMPLES / "scenario.toml").read_text(encoding="utf-8")
DUEL = """format = 1
name = "Duel"
map = '''
..#...
..#.~.
......
'''

[zones]
gate = "f1:f3"

[[units]]
id = "ann"
side = "red"
at = "a1"
hp = 20
armour = "leather"
weapons = ["short_sword"]

[[units]]
id = "bob"
type = "town_guard"
side = "blue"
at = "d3"
"""


def changed(old, new, text=DUEL):
    assert old in text
    return text.replace(old, new, 1)


def faults(text, **options):
    return check_scenario(text, "duel.toml", **options).faults
