"""The faults of any file that an author writes, whatever its kind."""

import re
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
    if kind.endswith(".po"):
        from game.storage.translating import check_translation  # Babel is slow to import

        return check_translation(path)
    try:
        text = read_text(path)
        if kind == PACK_FILE:
            read_about(path)
            return ()
        if is_march_file(path):
            return check_march(path, lacking)
        if kind == CAMPAIGN_FILE:
            return check_campaign(path, lacking=lacking).faults
        if is_stray_campaign(path):
            cause = f"only a campaign called {CAMPAIGN_FILE} is listed or packed"
            stray = Fault(str(path), 1, cause, "rename this one, or delete it if it is a copy", warning=True)
            return (stray, *check_campaign(path, lacking=lacking).faults)
        report = check_scenario(text, str(path), path.parent, lacking=lacking)
        return (*report.faults, *on_one_battle(report))
    except ScenarioError as error:
        return error.faults


def is_stray_campaign(path: Path) -> bool:
    """Whether it is a campaign under another name, such as a copy. Raises ScenarioError."""
    if kind_of(path) in (CAMPAIGN_FILE, PACK_FILE) or is_march_file(path):
        return False
    return is_campaign(Source(read_text(path), str(path)).tables())


def read_about(path: Path) -> PackSpec:
    """What a pack says of itself. Raises ScenarioError."""
    # Quoted before it is read, or version 1.10 would be the number 1.1.
    text = re.sub(r"(?im)^([ \t]*version[ \t]*=[ \t]*)(v?[0-9][\w.+-]*)", r'\1"\2"', read_text(path))
    source, findings = Source(text, str(path)), Findings()
    spec = shaped(PackSpec, versioned_tables(source), findings)
    if not findings.sound:
        raise ScenarioError(source.faults(findings.found))
    return spec
