"""The manual's adventure: it is sound, its commands run, and it plays to each ending."""

import shlex

import pygame
import pytest
from typer.testing import CliRunner

from game.cli.app import app
from game.model.orders import END
from game.play.campaign import Journey
from game.play.campaign.trial import promote_evenly
from game.storage.campaign import check_campaign, load_campaign
from game.storage.folders import data_folder, scenario_folder
from game.ui.campaign.page import PageScreen
from game.ui.campaign.road import RoadScreen
from game.ui.campaign.shelf import ShelfScreen
from tests.campaign.journeys import set_out
from tests.campaign.tales import adventure, opened, place, write
from tests.campaign.test_screens import click, finish, press
from tests.campaign.test_stakes import THREE, TRADE, deadly  # noqa: F401
from tests.ui.driver import Driver, leave_unpainted


def test_it_is_sound_and_its_commands_run(tmp_path, monkeypatch):
    path, commands = adventure(tmp_path)
    assert check_campaign(path).faults == ()
    tops = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("game.ui.app.App.loop", lambda app: tops.append(app.top))
    monkeypatch.setattr("pygame.quit", lambda: None)
    for line in commands:
        words = shlex.split(line.replace("--battles 100", "--battles 1 --workers 1 --ai watch=random"))[1:]
        result = CliRunner().invoke(app, words)
        assert result.exit_code == 0, (line, result.output, result.exception)
    road, battle = tops
    assert place(road.journey) == "road"
    assert (battle.session.scenario.name, battle.session.state.flags) == ("The Bridge", {"trusted": 1})
    assert not (data_folder() / "progress").exists()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("toll --at brige", "did you mean `bridge`"),
        ("duel --company", "not a campaign"),
        ("toll --at home", "no battle"),
    ],
)
def test_a_start_that_cannot_be_is_refused(words, said):
    adventure(scenario_folder())
    result = CliRunner().invoke(app, ["simulate", *words.split()])
    assert (result.exit_code, said in result.stderr) == (2, True)


def idle(state):
    """A side that is to lose: one that played at random could stumble on its goal."""
    return END if state.question.kind == "order" else state.question.options[0]


@pytest.mark.parametrize(
    ("choice", "wins", "way"),
    [(0, ["road", "marsh"], "road prisoner marsh home"), (0, ["road"], "road prisoner marsh bridge beaten")],
)
def test_it_plays_to_its_endings(tmp_path, choice, wins, way):
    journey = Journey("", load_campaign(adventure(tmp_path)[0]), kept=False)
    while not journey.at_the_end:
        promote_evenly(journey)
        if journey.page:
            journey.choose(journey.choices[choice][0])
            continue
        session, winning = set_out(journey), place(journey) in wins
        for side in session.seats:
            session.seat(side, "recruit" if (side == "watch") == winning else idle)
        while session.poll():
            pass
        assert journey.count(session) and session.state.has_won("watch") == winning
    assert [step.stop for step in journey.progress.trail if step.how == "reached"] == way.split()


@pytest.fixture
def game(monkeypatch):
    leave_unpainted(monkeypatch)
    driver = Driver(blind=True)
    yield driver
    driver.app.close()


def begin(game):
    game.app.push(ShelfScreen(game.app, scenario_folder() / "tale" / "campaign.toml"))
    game.until(lambda: "Begin" in game.labels())
    click(game, "Begin")


def test_a_shop_a_choice_and_the_way_taken_on_screen(game):
    write(TRADE.replace('id = "town"', 'id = "town"\ntext = "{count purse} crowns."'))
    begin(game)
    click(game, "Get ready", "To battle")
    finish(game, win=True)
    press(game, "Continue", "Continue", "Continue", "Hardy", "Promote")
    assert isinstance(game.top, PageScreen) and game.shows("300 crowns.")
    click(game, "On")
    assert place(game.top.journey) == "town", "a click that comes at once is half of a double click"
    game.top.update(1)
    click(game, "Visit the shop", "Leave")
    press(game, "Rest")
    assert isinstance(game.top, RoadScreen) and opened().progress.company.purse == 0
    click(game, "Town")
    assert game.shows("You chose: Rest") and game.shows("300 crowns.")
    click(game, "Next battle", "Get ready", "Change gear")


def test_the_end_of_a_company_on_screen(game, deadly):  # noqa: F811
    write(deadly + THREE.replace("(one)", '(one), die = ["ann", "cat"]'))
    begin(game)
    click(game, "Get ready", "To battle")
    finish(game, win=True)
    click(game, "Continue")
    for _leaf in range(3):
        game.press("return")
    assert game.shows("The company is no more")
    click(game, "The end", "One")
    assert game.shows("Died here: Bob, Ann, Cat.")


def test_a_page_shows_its_picture_and_a_card_says_what_its_difficulty_does():
    picture = pygame.Surface((160, 90))
    picture.fill("#00ff00")
    path = write('start = "dawn"\npages = [{ id = "dawn", picture = "Dawn.PNG", next = "one" }]\n' + THREE)
    path.write_text(path.read_text() + "difficulties.hard = { hp_percent = 150, attack_bonus = 1 }")
    pygame.image.save(picture, path.with_name("dawn.png"))
    game = Driver(lambda app: ShelfScreen(app, path))
    game.until(lambda: "Begin" in game.labels())
    assert game.shows("Enemies have 150% of their hit points.") and game.shows("as their author wrote them")
    click(game, "Begin")
    assert game.app.surface.get_at(game.app.surface.get_rect().center) == pygame.Color("#00ff00")
