"""How `play` and `simulate` take a campaign, and start at any of its battles."""

import re
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.common import one_of
from game.storage.files import FileError

if TYPE_CHECKING:
    from game.model.campaign import Campaign
    from game.play.campaign import Journey


def trial(
    name: str, at: str | None, company: bool, level: str | None, flags: list[str] | None, resume: bool = False
) -> "Journey | None":
    """None for a scenario or a save that is played as it is.

    To `resume` is to take up the player's own journey, if the game lists the campaign and no option is given.
    """
    from game.play.saves import is_save
    from game.storage.scenario.read.home import CAMPAIGN_FILE, home_of
    from game.storage.scenario.read.listing import find_scenario, kind_of

    path = Path(name) if is_save(Path(name)) else find_scenario(name)
    battle = None
    if kind_of(path) != CAMPAIGN_FILE:
        if not (at or company or level or flags):
            return None
        if not (home := home_of(path)) or home.battle is None:
            raise FileError(f"{name}: is not a campaign, and no {CAMPAIGN_FILE} names it as a battle")
        path, battle = home.path, home.battle
    from game.model.campaign import DIFFICULTIES
    from game.play.campaign import Journey, progress_path, shelved_campaigns
    from game.play.campaign.trial import journey_at
    from game.storage.campaign import load_campaign
    from game.storage.progress import read_progress

    campaign = load_campaign(path)
    if resume and not (at or company or level or flags):
        for key in (key for key, each in shelved_campaigns().items() if realpath(each) == realpath(path)):
            return Journey(key, campaign, read_progress(progress_path(key)))
    stop = campaign.first if battle is None else campaign.chapters[battle].id
    changes, dead = _set(flags or [], campaign)
    return journey_at(
        campaign,
        one_of("--at", "battle", at, campaign.stops) if at else stop,
        one_of("--difficulty", "level", level or "normal", DIFFICULTIES),
        changes,
        dead=dead,
    )


def _set(phrases: list[str], campaign: "Campaign") -> tuple[dict[str, int], list[str]]:
    """The flags, and the members who are dead."""
    from game.model.story.memory import changed
    from game.model.story.phrasing import PhraseError, parse_change
    from game.play.campaign.trial import flags_asked_about
    from game.storage.scenario.read.memory import flag_meant

    dead, changes = [], []
    for phrase in phrases:
        if found := re.fullmatch(r"(.+) is dead", " ".join(phrase.lower().split())):
            dead.append(one_of("--set", "member", found[1], campaign.company))
            continue
        try:
            changes.append(parse_change(phrase))
        except PhraseError as error:
            hint = 'write as in "spared", "not spared", "gold = 3" or "tom is dead"'
            raise FileError(f"--set: {error.cause}; {hint}") from None
        if (flag := changes[-1].flag) not in (known := flags_asked_about(campaign)):
            hint = (
                flag_meant(flag, known, campaign.company) or f"it tests {', '.join(sorted(known)) or 'none'}"
            )
            raise FileError(f"--set: nothing in this campaign tests the flag `{flag}`; {hint}")
    return changed({}, changes), dead
