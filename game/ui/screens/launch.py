"""Getting from a scenario or a file to the battle screen."""

from collections.abc import Mapping
from pathlib import Path

from game.model.components import Player
from game.model.scenario import Scenario
from game.play.session import Session
from game.storage.files import FileError
from game.storage.scenario import load_scenario
from game.ui.app import App
from game.ui.screens import entries
from game.ui.screens.briefing import BriefingScreen


def fight(app: App, session: Session) -> None:
    entries.enter(app, "battle.screen:BattleScreen", session)


def begin(
    app: App, scenario: Scenario, seats: Mapping[str, Player] | None = None, seed: int | None = None
) -> None:
    """A new battle, after its briefing if it has one."""

    def start() -> None:
        fight(app, Session(scenario, seats, seed))

    if scenario.briefing:
        app.push(BriefingScreen(app, scenario, start))
    else:
        start()


def open_file(app: App, path: Path) -> None:
    """Play a file that was dropped on the window. Nothing is closed unless the file is good."""
    try:
        scenario = load_scenario(path)
    except FileError as error:
        app.tell("That file cannot be played", str(error))
    else:
        app.home(lambda: begin(app, scenario))
