"""For an author who translates a pack: its template, and the faults of its .po files."""

from pathlib import Path

from game.model.campaign import Campaign
from game.model.scenario import Scenario
from game.storage.campaign import campaign_files, check_campaign
from game.storage.scenario import ScenarioError, scenario_files
from game.storage.scenario.read.home import is_in_campaign
from game.storage.scenario.read.listing import CAMPAIGN_FILE, kind_of
from game.storage.scenario.read.scenario import load_as_written


def works_in(folder: Path) -> list[Path]:
    """Its campaigns, and the battles that are in none."""
    return [*campaign_files(folder), *(path for path in scenario_files(folder) if not is_in_campaign(path))]


def as_written(path: Path) -> Scenario | Campaign:
    """Raises ScenarioError."""
    if kind_of(path) != CAMPAIGN_FILE:
        return load_as_written(path)
    entry = check_campaign(path, warn=False)
    if entry.campaign is None:
        raise ScenarioError(entry.faults)
    return entry.campaign
