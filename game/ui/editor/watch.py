"""`atbay play --watch`: the battle starts again whenever its file is saved."""

import sys
from collections.abc import Callable
from pathlib import Path

from game.model.scenario import Scenario
from game.play.session import Session
from game.storage.files import FileError
from game.storage.scenario import ScenarioError
from game.storage.scenario.edit.watcher import Watcher
from game.ui.battle.screen import BattleScreen
from game.ui.kit.dialogs import Dialog
from game.ui.kit.screen import Screen, Shell
from game.words.translation import _

POLL = 0.15


class Watch:
    """It lasts until the player leaves the battle. `begin` seats a scenario as the command line asked."""

    def __init__(
        self, app: Shell, path: Path, session: Session, begin: Callable[[Scenario], Session]
    ) -> None:
        self._app, self._watcher, self._begin = app, Watcher(path), begin
        self._waited = 0.0
        self._complaint: Screen | None = None
        self.screen = BattleScreen(app, session, autosave=False)
        app.chores.append(self._poll)

    def _poll(self, seconds: float) -> None:
        app, self._waited = self._app, self._waited + seconds
        battle = app.screens[1] if len(app.screens) > 1 else None
        if (
            not isinstance(battle, BattleScreen)
            or battle.session.scenario is not self.screen.session.scenario
        ):
            app.chores.remove(self._poll)
        elif self._waited >= POLL:
            self._waited = 0
            if entry := self._watcher.poll():
                try:
                    if entry.scenario is None:
                        raise ScenarioError(entry.faults)
                    self._restart(self._begin(entry.scenario))
                except FileError as error:
                    self._complain(error)

    def _restart(self, session: Session) -> None:
        app = self._app
        while len(app.screens) > 2:
            app.pop()
        self.screen = BattleScreen(app, session, autosave=False)
        app.replace(self.screen)
        app.toast(_("Reloaded {name}").format(name=self._watcher.path.name))

    def _complain(self, error: FileError) -> None:
        app = self._app
        print(error, file=sys.stderr, flush=True)
        if app.top is self._complaint:
            app.pop()
        self._complaint = Dialog(app, _("The last good version plays on"), str(error), {_("OK"): None})
        app.push(self._complaint)
