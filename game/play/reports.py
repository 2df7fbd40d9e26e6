"""The referee's reports as lines: JSON for programs, and prose for people."""

import json
from collections.abc import Callable

from game.model.scenario import Scenario
from game.model.state import State
from game.play.referee import Asking, Endangered, Refusal, Report
from game.words.log import Log
from game.words.referee.report import (
    danger_line,
    danger_object,
    event_objects,
    question_line,
    question_object,
    state_lines,
    state_object,
)
from game.words.refusals import REFUSALS

Wording = Callable[[Report], list[str]]


def json_lines(scenario: Scenario) -> Wording:
    log = Log(scenario)

    def lines(report: Report) -> list[str]:
        if isinstance(report, Refusal):
            reason = report.reason
            objects = [{"event": "refused", "line": report.line, "reason": REFUSALS[reason], "code": reason}]
        elif isinstance(report, Asking):
            objects = [question_object(report.state)]
        elif isinstance(report, Endangered):
            objects = [danger_object(*report)]
        else:
            objects = [state_object(report)] if isinstance(report, State) else event_objects(report, log)
        return [json.dumps(each) for each in objects]

    return lines


def prose_lines(scenario: Scenario) -> Wording:
    log = Log(scenario)

    def lines(report: Report) -> list[str]:
        if isinstance(report, Refusal):
            return [f"Line {report.line} is refused. {REFUSALS[report.reason]}"]
        if isinstance(report, Asking):
            return [question_line(report.state)]
        if isinstance(report, Endangered):
            return [danger_line(*report)]
        return state_lines(report) if isinstance(report, State) else log.lines([report])

    return lines
