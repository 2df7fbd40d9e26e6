"""A screen for each shipped battle, page, event and type, since each has texts of its own length."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game import SCENARIOS
from game.model.campaign import Campaign
from game.model.march.run import RoadWay
from game.play.campaign.trial import journey_at
from game.play.march.run import March
from game.play.session import Session
from game.play.skirmish.warbands import roster
from game.storage.campaign import campaign_files, load_campaign
from game.storage.march.atlas import stock_atlas
from game.storage.scenario import load_scenario, parse_scenario, scenario_files
from game.storage.scenario.read.home import is_in_campaign
from game.ui.app import App
from game.ui.campaign.muster import MusterScreen
from game.ui.campaign.opening import set_out
from game.ui.editor.screen import EditorScreen
from game.ui.screens import launch
from game.ui.skirmish.shop import ShopScreen
from tools.screens.rows import editor, march, menus

_PAIR = """
format = 2
map = '''{ground}'''
units = [
  {{ type = "{type}", side = "red", at = "a1", initiative = 20 }},
  {{ type = "town_guard", side = "blue", at = "h1", initiative = 1 }},
]
"""


def _board(path: Path | str, app: App, awkward: bool) -> None:
    """Of a file, or of one fighter of a type."""
    ground = "........\n" * 4
    scenario = (
        load_scenario(path)
        if isinstance(path, Path)
        else parse_scenario(_PAIR.format(ground=ground, type=path))
    )
    launch.fight(app, Session(scenario, {side.id: "human" for side in scenario.sides}, 1))


def _briefing(path: Path, app: App, awkward: bool) -> None:
    app.push(launch.briefing_screen(app, load_scenario(path)))


def _for_hire(type: str, app: App, awkward: bool) -> None:
    menus.skirmish_shop(app, awkward)
    assert isinstance(app.top, ShopScreen)
    app.top.looked_at = type


def _stop(campaign: Campaign, id: str, muster: bool, app: App, awkward: bool) -> None:
    set_out(app, journey := journey_at(campaign, id))
    if muster:
        app.push(MusterScreen(app, journey))


def _event(id: str, app: App, awkward: bool) -> None:
    on_road = march.marched(awkward, 1, "event")
    way = RoadWay("event", id, on_road.region.places[0], id)
    march.show(app, March(on_road.atlas, replace(on_road.run, ways=(way,))).choose(0))


def _tab(number: int, app: App, awkward: bool) -> None:
    editor.editor_goals(app, awkward)
    assert isinstance(app.top, EditorScreen)
    app.top.turn_to(app.top.tabs[number])


def content_rows() -> Iterator[tuple[str, Callable[[App, bool], None]]]:
    """In the language that is in use."""
    for path in scenario_files(SCENARIOS):
        yield f"board-{path.stem}", partial(_board, path)
        if not is_in_campaign(path):
            yield f"briefing-{path.stem}", partial(_briefing, path)
    for type in roster():
        yield from ((f"card-{type}", partial(_board, type)), (f"hire-{type}", partial(_for_hire, type)))
    for campaign in map(load_campaign, campaign_files(SCENARIOS)):
        yield from ((f"stop-{id}", partial(_stop, campaign, id, False)) for id in campaign.stops)
        yield from ((f"muster-{it.id}", partial(_stop, campaign, it.id, True)) for it in campaign.chapters)
    yield from ((f"event-{id}", partial(_event, id)) for id in stock_atlas().events)
    yield from ((f"tab-{number + 1}", partial(_tab, number)) for number in range(9))
