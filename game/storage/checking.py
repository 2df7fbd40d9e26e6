"""The faults of any file that an author writes, whatever its kind."""

from pathlib import Path

from game.storage.campaign import check_campaign
from game.storage.campaign.reader import on_one_battle
from game.storage.march.atlas import check_march
from game.storage.scenario.check.report import Lacking, check_scenario
from game.storage.scenario.faults import Fault, Findings, ScenarioError
from game.storage.scenario.read.listing import CAMPAIGN_FILE, PACK_FILE, is_march_file, kind_of
from game.storage.scenario.read.scenario import is_campaign, versioned_tables
from game.storage.scenario.read.source import Source, read_text
from game.storage.scenario.read.tables import shaped
from game.storage.scenario.spec.pack import PackSpec


def faults_of(path: Path, lacking: Lacking | None = None) -> tuple[Fault, ...]:
    """Warnings too. `lacking` finds the letters that the fonts cannot draw."""
    kind = kind_of(path)
    try:
        text = read_text(path)
        if kind == PACK_FILE:
            read_about(path)
            return ()
        if is_march_file(path):
            return check_march(path, lacking)
        if kind == CAMPAIGN_FILE or is_campaign(Source(text, str(path)).tables()):
            return check_campaign(path, lacking=lacking).faults
        report = check_scenario(text, str(path), path.parent, lacking=lacking)
        return (*report.faults, *on_one_battle(report))
    except ScenarioError as error:
        return error.faults


def read_about(path: Path) -> PackSpec:
    """What a pack says of itself. Raises ScenarioError."""
    source, findings = Source(read_text(path), str(path)), Findings()
    spec = shaped(PackSpec, versioned_tables(source), findings)
    if not findings.sound:
        raise ScenarioError(source.faults(findings.found))
    return spec
