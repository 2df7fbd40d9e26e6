"""The screens of the game's own campaign."""

from functools import cache

from msgspec.structs import replace

from game.model.campaign import Campaign
from game.play.campaign import Journey, progress_path, shelved_campaigns
from game.storage.campaign import load_campaign
from game.storage.files import write_whole
from game.storage.folders import scenario_folder
from game.storage.progress import Victory
from game.ui.app import App
from game.ui.campaign.muster import MusterScreen
from game.ui.campaign.promotion import PromotionScreen
from game.ui.campaign.road import RoadScreen
from game.ui.campaign.shelf import ShelfScreen
from game.ui.campaign.story import StoryScreen
from game.ui.screens import launch
from tools.screens.rows import row
from tools.screens.rows.samples import LONG_NAME
from tools.simulate.campaign import journey_to


@cache
def _campaign(awkward: bool) -> Campaign:
    campaign = load_campaign(shelved_campaigns()["game/campaign"])
    if not awkward:
        return campaign
    company = {
        id: replace(each, profile=replace(each.profile, name=LONG_NAME))
        for id, each in campaign.company.items()
    }
    chapters = tuple(
        replace(each, before=each.before * 9, after=each.after * 9) for each in campaign.chapters
    )
    return replace(campaign, name=f"The Wars of {LONG_NAME}", company=company, chapters=chapters)


def journey(awkward: bool, won: int, owed: bool = False) -> Journey:
    """The game's campaign after so many victories; with `owed`, the last promotion is still to give."""
    made = journey_to(_campaign(awkward), won - owed, "normal", "game/campaign")
    if owed:
        party = tuple(made.usual_party())
        victory = Victory("normal", 5, 1, party, party[-1:])
        made.progress = replace(made.progress, won=made.progress.won | {made.chapter.id: victory})
    return made


@row
def campaigns(app: App, awkward: bool) -> None:
    write_whole(scenario_folder() / "broken" / "campaign.toml", b"format = 1")
    if awkward:
        write_whole(progress_path("game/campaign"), b"{")
    app.push(ShelfScreen(app))


@row
def campaign_road(app: App, awkward: bool) -> None:
    app.push(RoadScreen(app, journey(awkward, 6)))


@row
def campaign_muster(app: App, awkward: bool) -> None:
    app.push(MusterScreen(app, journey(awkward, 6)))


@row
def campaign_story(app: App, awkward: bool) -> None:
    app.push(StoryScreen(app, journey(awkward, 3, owed=True), 2))


@row
def campaign_promotion(app: App, awkward: bool) -> None:
    app.push(screen := PromotionScreen(app, journey(awkward, 7, owed=True)))
    screen.promotion = screen.offers[screen.chosen][0]


@row
def campaign_epilogue(app: App, awkward: bool) -> None:
    app.push(StoryScreen(app, journey(awkward, 10, owed=True), 9))


@row
def deployment(app: App, awkward: bool) -> None:
    made = journey(awkward, 7)
    launch.begin(app, replace(made.scenario(made.usual_party()), briefing=""))
