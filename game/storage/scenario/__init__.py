"""Scenario files: finding, reading and checking them. docs/scenarios.md describes the format."""

from game.storage.scenario.armoury import FighterType, stock
from game.storage.scenario.faults import Fault, ScenarioError
from game.storage.scenario.names import did_you_mean, match, normalise
from game.storage.scenario.reader import load_scenario, parse_scenario
from game.storage.scenario.shelf import Entry, find_scenario, list_scenarios, read_entry, scenario_files

__all__ = [
    "Entry",
    "Fault",
    "FighterType",
    "ScenarioError",
    "did_you_mean",
    "find_scenario",
    "list_scenarios",
    "load_scenario",
    "match",
    "normalise",
    "parse_scenario",
    "read_entry",
    "scenario_files",
    "stock",
]
