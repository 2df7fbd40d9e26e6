"""Getting from a scenario or a file to the battle screen."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from game.model.components import Player
from game.model.scenario import Scenario
from game.play import saves
from game.play.session import Session
from game.storage.files import FileError
from game.storage.saves import Save
from game.storage.scenario import load_scenario
from game.ui.kit.screen import Screen, Shell
from game.ui.navigation import enter
from game.words.translation import _


def battle_screen(app: Shell, session: Session) -> Screen:
    """A battle whose notes name a campaign goes back into it."""
    opens = "campaign.battle:loaded_battle" if "campaign" in session.notes else "battle.screen:BattleScreen"
    screen: Screen = resolve_name(f"game.ui.{opens}")(app, session)
    return screen


def fight(app: Shell, session: Session) -> None:
    app.push(battle_screen(app, session))


Seats = Mapping[str, Player] | None
Opener = Callable[[Shell, Session], object]


def _take_places(app: Shell, scenario: Scenario, seats: Seats, seed: int | None, then: Opener) -> None:
    from game.ui.screens.deployment import deploy  # a battle that opens on its board needs none

    deploy(app, scenario, seats, lambda arranged: then(app, Session(arranged, seats, seed)))


def briefing_screen(
    app: Shell, scenario: Scenario, seats: Seats = None, seed: int | None = None, then: Opener = fight
) -> Screen:
    """It leads to the deployment, if there is one, and on to the battle."""
    from game.ui.screens.briefing import BriefingScreen

    return BriefingScreen(app, scenario, partial(_take_places, app, scenario, seats, seed, then))


def begin(
    app: Shell, scenario: Scenario, seats: Seats = None, seed: int | None = None, then: Opener = fight
) -> None:
    """A new battle, after its briefing and its deployment if it has them. `then` opens it."""
    if scenario.briefing:
        app.push(briefing_screen(app, scenario, seats, seed, then))
    else:
        _take_places(app, scenario, seats, seed, then)


def edit(app: Shell, path: Path) -> None:
    from game.ui.editor.files import open_document  # the editor is slow to import, and most never need it

    if document := open_document(app, path):
        enter(app, "editor.screen:EditorScreen", document)


def open_save(app: Shell, save: Save) -> None:
    """Go on with a saved battle, or watch it if it is over."""
    if save.label.result:
        enter(app, "screens.replay:ReplayScreen", save)
    elif "hosted" in save.notes:
        enter(app, "net.opening:offer_to_host", save)
    else:
        app.home(lambda: fight(app, saves.resume(save)))


def open_file(app: Shell, path: Path) -> None:
    """Play or install what was dropped on the window. Nothing is closed unless the file is good."""
    from game.storage.packs.gathering import is_pack  # a battle that opens on its board needs no zip

    if is_pack(path):
        enter(app, "screens.packs:InstallScreen", path)
        return
    try:
        found = saves.open_save(path) if saves.is_save(path) else load_scenario(path)
    except FileError as error:
        app.tell(_("That file cannot be played"), str(error))
        return
    app.home(lambda: open_save(app, found) if isinstance(found, Save) else begin(app, found))
