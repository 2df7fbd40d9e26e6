"""From a campaign's file, and its battles', to a Campaign."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.model.campaign import Campaign
from game.model.people.company import Lore
from game.storage.campaign.battles import Battles, handicaps
from game.storage.campaign.members import Members
from game.storage.campaign.story import StoryReader
from game.storage.campaign.warnings import advise, flags_set, on_memory
from game.storage.company import read_lore, read_stakes
from game.storage.languages.own import in_players_language
from game.storage.scenario.check.letters import check_letters
from game.storage.scenario.check.report import Lacking, Report
from game.storage.scenario.faults import Fault, Findings, ScenarioError
from game.storage.scenario.names import as_name, match
from game.storage.scenario.read.arms.armoury import stock
from game.storage.scenario.read.home import CAMPAIGN_FILE, Home
from game.storage.scenario.read.listing import kind_of, toml_files
from game.storage.scenario.read.prose import one_line
from game.storage.scenario.read.scenario import versioned_tables
from game.storage.scenario.read.source import Source, read_text
from game.storage.scenario.read.tables import shaped
from game.storage.scenario.spec.campaign import CampaignSpec


class CampaignEntry(Struct, frozen=True):
    """A campaign file, its campaign if it can be played, and the faults in it and in its battles."""

    path: Path
    campaign: Campaign | None
    faults: tuple[Fault, ...]


def load_campaign(path: Path) -> Campaign:
    """The campaign in a file, with all its battles. Raises ScenarioError with all their faults."""
    entry = read_campaign(path)
    if entry.campaign is None:
        raise ScenarioError(entry.faults)
    return entry.campaign


def read_campaign(path: Path) -> CampaignEntry:
    """To be played: in the player's language, and with no warnings."""
    entry = check_campaign(path, warn=False)
    return replace(entry, campaign=entry.campaign and in_players_language(entry.campaign, path))


def campaign_files(folder: Path) -> list[Path]:
    return [path for path in toml_files(folder) if kind_of(path) == CAMPAIGN_FILE]


def list_campaigns(folder: Path) -> list[CampaignEntry]:
    return [read_campaign(path) for path in campaign_files(folder)]


def check_campaign(
    path: Path, warn: bool = True, lacking: Lacking | None = None, text: str | None = None
) -> CampaignEntry:
    """`text` stands for the file's own, while it is being edited."""
    findings = Findings()
    try:
        source = Source(read_text(path) if text is None else text, str(path))
        spec = shaped(CampaignSpec, versioned_tables(source), findings)
    except ScenarioError as error:
        return CampaignEntry(path, None, error.faults)
    home = Home(path, spec, stock(spec.format or 1).extended(spec, findings))
    members, stakes = Members(home, findings), read_stakes(spec.stakes)
    lore = read_lore(spec, home.armoury, findings)
    names = [member.profile.name for member in members.company.values()]
    story = StoryReader(home, members, stakes, lore, findings)
    campaign = Campaign(
        name=one_line(spec.name) or as_name(path.parent.name),
        description=one_line(spec.description),
        company=members.company,
        promotions=members.promotions,
        difficulties=handicaps(spec.difficulties),
        chapters=(),
        portraits=members.portraits.images,
        pages=story.pages,
        start=story.start,
        flags=story.flags,
        stakes=stakes,
        lore=replace(lore, names=tuple(name for name in lore.names if not match(name, names))),
        purse=spec.crowns,
        wiped_out=story.wiped_out,
        old_order=story.old_order,
        pictures=story.pictures.images,
    )
    battles = Battles(home, members, story, findings, lacking)
    campaign = replace(campaign, chapters=battles.chapters)
    if lacking:
        check_letters(spec, lacking, findings)
    for key in ("company", "battles"):
        if not getattr(spec, key):
            findings.fault((key,), f"this campaign has no `{key}`", f"add a [[{key}]] table")
    faults = [fault for report in battles.reports for fault in report.faults]
    if warn and findings.sound and len(battles.chapters) == len(spec.battles):
        faults += advise(campaign, story.ledger, battles.reports, findings)
    every = tuple(dict.fromkeys((*source.faults(findings.found), *faults)))
    return CampaignEntry(path, campaign if all(fault.warning for fault in every) else None, every)


def on_one_battle(report: Report) -> list[Fault]:
    """For a battle that is checked alone, the warnings that only its campaign can give."""
    reading = report.readings.get("normal")
    if not (reading and reading.home and report.sound):
        return []
    ledger = reading.plot.ledger
    if ledger.tests.keys() <= ledger.sets.keys() and not ledger.people:
        return []
    home, findings = reading.home, Findings()
    members = Members(home, findings)
    story = StoryReader(home, members, read_stakes(home.spec.stakes), Lore(), findings)
    reports = [report, *Battles(home, members, story, findings, None).reports]
    return on_memory(report, flags_set(story.ledger, reports, story.stakes), list(members.company))
