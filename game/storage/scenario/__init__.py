"""Scenario files: finding, reading and checking them. docs/scenarios.md describes the format."""

from game.storage.scenario.edit.writer import to_toml
from game.storage.scenario.faults import Fault, ScenarioError
from game.storage.scenario.names import did_you_mean, match, normalise
from game.storage.scenario.read.arms.armoury import FighterType, make_unit, stock
from game.storage.scenario.read.board import name_squares
from game.storage.scenario.read.listing import (
    Entry,
    find_scenario,
    list_scenarios,
    read_entry,
    scenario_files,
)
from game.storage.scenario.read.scenario import load_scenario, parse_scenario, usual_rules

__all__ = [
    "Entry",
    "Fault",
    "FighterType",
    "ScenarioError",
    "did_you_mean",
    "find_scenario",
    "list_scenarios",
    "load_scenario",
    "make_unit",
    "match",
    "name_squares",
    "normalise",
    "parse_scenario",
    "read_entry",
    "scenario_files",
    "stock",
    "to_toml",
    "usual_rules",
]
