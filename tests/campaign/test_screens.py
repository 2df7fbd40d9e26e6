import pytest

from game.play.campaign import progress_path
from game.storage.files import write_whole
from game.storage.folders import scenario_folder
from game.storage.progress import read_progress
from game.storage.scenario import parse_scenario
from game.ui.battle.screen import BattleScreen
from game.ui.campaign.muster import MusterScreen
from game.ui.campaign.road import RoadScreen
from game.ui.screens import launch
from game.ui.screens.deployment import DeploymentScreen
from game.ui.screens.result import ResultScreen
from tests.campaign.journeys import CAMPAIGN, ERRAND, KEY, errands
from tests.ui.driver import Driver, leave_unpainted


@pytest.fixture
def game(monkeypatch):
    leave_unpainted(monkeypatch)
    errands()
    driver = Driver(blind=True)
    yield driver
    driver.app.close()


def click(game, *labels):
    for label in labels:
        game.click(label)


def press(game, *labels):
    for label in labels:
        game.tab_to(label)
        game.press("return")


def at(game, square):
    return game.top.board.camera.rect_of(square).center


def to_shelf(game, choose=click):
    choose(game, "Campaign")
    game.until(lambda: "Errands" in game.labels())
    choose(game, "Errands")


def finish(game, win):
    game.until(lambda: game.top.flow.waiting)
    if win:
        game.click(at(game, (2, 0)))
    else:
        game.act("order_defend")
    game.until(lambda: isinstance(game.top, ResultScreen))


def back_to_the_road(game):
    game.step(2)
    game.press("escape")
    click(game, "Quit to title")
    to_shelf(game)
    click(game, "Continue")


def progress():
    return read_progress(progress_path(KEY))


def test_a_campaign_by_mouse(game):
    to_shelf(game)
    click(game, "Hard", "Begin")
    assert game.shows("Dawn.")
    click(game, "Get ready", "In hand: Glaive", "Take Cat", "Deploy")
    assert game.shows("Leave 1 behind")
    click(game, "Take Bob", "Deploy")
    game.drag(at(game, (0, 0)), at(game, (1, 0)))
    click(game, "To battle")
    fighters = game.top.session.state.fighters
    assert {id: each.at for id, each in fighters.items()} == {"ann": (1, 0), "cat": (0, 2), "foe": (5, 1)}
    assert (fighters["ann"].weapon.id, fighters["foe"].health.hp) == ("glaive", 36)

    finish(game, win=False)
    click(game, "Try again", "Deploy", "To battle")
    assert game.top.session.state.fighters == fighters
    finish(game, win=True)
    assert progress().won["one"].defeats == 1
    click(game, "Continue")
    assert game.shows("Noon.")
    click(game, "Continue", "Ann", "Hardy", "Promote", "Get ready", "Deploy", "To battle")
    assert game.top.session.state.fighters["ann"].health.hp == 28
    finish(game, win=True)
    click(game, "Continue")
    assert game.shows("Dusk.") and game.shows("2 battles won in 2 rounds, with 1 defeat.")


def test_mustering_and_deploying_by_keyboard(game):
    to_shelf(game, press)
    press(game, "Begin", "Get ready", "Take Bob", "Take Cat", "Deploy")
    game.press("down", "return", "down", "down", "return", "escape", "return")
    fighters = game.top.session.state.fighters
    assert (fighters["ann"].at, fighters["cat"].at) == ((0, 2), (0, 0))


@pytest.mark.parametrize("way_back", ["title", "road"])
def test_an_autosaved_battle_returns_to_its_campaign(game, way_back):
    to_shelf(game)
    click(game, "Begin", "Get ready", "Deploy", "To battle")
    game.step(2)
    game.press("escape")
    click(game, "Quit to title")
    if way_back == "road":
        to_shelf(game)
    click(game, "Continue", *["Resume round 1"] * (way_back == "road"))
    game.top.restart()
    game.step()
    finish(game, win=True)
    assert list(progress().won) == ["one"]
    click(game, "Continue", "Continue", "Back")
    assert isinstance(game.top, RoadScreen) and "Get ready" not in game.labels()
    click(game, "Promotion", "Hardy", "Promote", "Get ready")
    assert isinstance(game.top, MusterScreen)


def test_to_restart_or_start_again_is_a_defeat(game):
    to_shelf(game)
    click(game, "Begin", "Get ready", "Deploy", "To battle")
    for defeats in (1, 2):
        game.step(2)
        game.press("escape")
        click(game, "Restart")
        assert game.shows("counts as a defeat")
        click(game, "Restart")
        assert len(progress().defeats) == defeats
    back_to_the_road(game)
    click(game, "Start again", "Start again", "Deploy", "To battle")
    finish(game, win=True)
    assert progress().won["one"].defeats == 3


def test_a_battle_that_may_be_lost_cannot_be_begun_again(game):
    final = CAMPAIGN.replace('after = "Noon."', 'defeat = "two"').replace("format = 1", "format = 2")
    write_whole(scenario_folder() / "errands" / "campaign.toml", final.encode())
    to_shelf(game)
    click(game, "Begin", "Get ready", "Deploy", "To battle")
    game.step(2)
    game.press("escape")
    assert "Restart" not in game.labels()
    click(game, "Resume")
    back_to_the_road(game)
    assert {"Resume round 1", "Start again", "Get ready"} & set(game.labels()) == {"Resume round 1"}


def test_damaged_progress_is_named_and_the_campaign_can_begin_again(game):
    write_whole(progress_path(KEY), b"{")
    to_shelf(game)
    assert game.shows("is damaged")
    click(game, "Begin")
    assert game.shows("has been kept as") and progress().won == {}


def test_any_scenario_with_a_zone_is_deployed_by_its_human(game):
    launch.begin(game.app, parse_scenario(ERRAND))
    game.step()
    assert isinstance(game.top, DeploymentScreen)
    click(game, at(game, (0, 0)), at(game, (2, 0)))
    assert game.shows("Choose a free square")
    click(game, at(game, (0, 1)), "To battle")
    assert game.top.session.state.fighters["ann"].at == (0, 1)
    launch.begin(game.app, parse_scenario(ERRAND), {"us": "recruit", "them": "human"})
    assert isinstance(game.top, BattleScreen)
