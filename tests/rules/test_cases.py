"""The conformance cases: a scenario, a script, and the rolls, refusals and last state that they must give."""

import json
import tomllib
from pathlib import Path

import pytest

from game.model.state import State
from game.play.referee import Referee, Refusal
from game.storage.scenario import parse_scenario
from game.words.log import Log
from game.words.referee.report import event_objects, state_object

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
]


def written(roll, with_total):
    against = f" vs {roll['against']}" if "against" in roll else ""
    return f"{roll['unit']} {roll['kind']} {roll['bonus']:+d}{against}" + f" = {roll['total']}" * with_total


def assert_holds(wanted, found, where="state"):
    """A case gives part of the state; its lists are in any order, and `threatens` may be a count."""
    if isinstance(wanted, dict):
        for key, value in wanted.items():
            assert_holds(value, found[key], f"{where}.{key}")
    elif isinstance(wanted, list):
        assert sorted(found, key=canonical) == sorted(wanted, key=canonical), where
    else:
        assert (len(found) if where.endswith("threatens") else found) == wanted, where


def canonical(value):
    return json.dumps(value, sort_keys=True)


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    scenario = parse_scenario(case["scenario"])
    reports = list(Referee(scenario, {}, even=True).play(case["script"].splitlines()))
    events = [report for report in reports if not isinstance(report, State | Refusal)]
    objects = [each for event in events for each in event_objects(event, Log(scenario))]
    rolls = [each for each in objects if each["event"] == "roll"]
    rolls = [roll for roll in rolls if roll["kind"] in case.get("kinds", [roll["kind"]])]
    totals = {place for place, text in enumerate(case["rolls"]) if " = " in text}

    assert [written(roll, place in totals) for place, roll in enumerate(rolls)] == case["rolls"]
    assert [report.line for report in reports if isinstance(report, Refusal)] == case.get("refused", [])
    assert_holds(case.get("state", {}), json.loads(json.dumps(state_object(reports[-1]))))
