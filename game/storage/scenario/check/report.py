"""Everything that can be said about a scenario file: its faults at every difficulty, and warnings."""

from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import Struct, field

from game.model.campaign import DIFFICULTIES, Difficulty
from game.model.scenario import Scenario
from game.storage.scenario.check.letters import check_letters
from game.storage.scenario.check.warnings import advise_all
from game.storage.scenario.faults import Fault, Findings, ScenarioError
from game.storage.scenario.read.home import Home
from game.storage.scenario.read.scenario import Reading, read, scenario_spec
from game.storage.scenario.read.source import Source
from game.storage.scenario.spec import EffectsSpec, ScenarioSpec, parts_of_story

Lacking = Callable[[str], str]
"""Given some letters, those of them that the game's fonts cannot draw."""


class Report(Struct, frozen=True):
    faults: tuple[Fault, ...]
    """Warnings included."""
    readings: dict[Difficulty, Reading] = field(default_factory=dict)
    """As much as could be read; empty if the text is not TOML."""
    source: Source | None = None

    @property
    def sound(self) -> bool:
        return all(fault.warning for fault in self.faults)

    @property
    def scenario(self) -> Scenario | None:
        """The scenario, if it can be played."""
        return self.readings["normal"].scenario if self.sound else None


def check_scenario(
    text: str,
    name: str = "scenario",
    folder: Path | None = None,
    warn: bool = True,
    lacking: Lacking | None = None,
    home: Home | None = None,
) -> Report:
    source, findings = Source(text, name), Findings()
    try:
        spec = scenario_spec(source, findings)
    except ScenarioError as error:
        return Report(error.faults)
    normal = read(spec, source, folder, findings, home=home)
    readings = dict.fromkeys(DIFFICULTIES, normal)
    if lacking:
        check_letters(spec, lacking, findings)
    if _varies(spec) or any(
        it.difficulty is not None or _varies(part) for _, it, part in parts_of_story(spec)
    ):
        for difficulty in ("easy", "hard"):
            known = len(findings.found)
            readings[difficulty] = read(spec, source, folder, findings, difficulty, normal.home)
            findings.qualify(known, f"at {difficulty} difficulty, ")
    if warn:
        advise_all(readings, findings)
    return Report(source.faults(findings.found), readings, source)


def warnings_as_fought(report: Report, fought: Mapping[Difficulty, Scenario]) -> tuple[Fault, ...]:
    """The warnings on a sound file, when its battles are those of `fought`."""
    findings = Findings()
    advise_all(report.readings, findings, fought)
    return report.source.faults(findings.found) if report.source else ()


def _varies(spec: ScenarioSpec | EffectsSpec) -> bool:
    """Whether any of its fighters or goals depends on the difficulty."""
    units = spec.units if isinstance(spec, ScenarioSpec) else spec.reinforce
    return any(unit.difficulty is not None for unit in units) or any(
        goal.difficulty is not None for goal in spec.goals
    )
