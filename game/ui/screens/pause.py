"""The menu over a battle."""

from collections.abc import Mapping
from functools import partial

from game.play.session import Session
from game.ui.kit.dialogs import SHEET_EXTRA, sheet
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.screen import Screen, Shell
from game.ui.navigation import enter
from game.words.translation import _


class PauseScreen(Screen):
    overlay = True

    def __init__(
        self,
        app: Shell,
        session: Session,
        restart: Press | None = None,
        instead_of_saves: Mapping[str, Press] | None = None,
        restart_cost: str = "",
    ) -> None:
        super().__init__(app)
        self.session = session
        self.restart = restart
        self._instead, self._restart_cost = instead_of_saves, restart_cost

    def _restart(self) -> None:
        self.app.pop()
        if self.restart:
            self.restart()

    def draw(self, gui: Gui) -> None:
        app = self.app
        saves: dict[str, Press] = {
            _("Save"): partial(enter, app, "screens.saves:SaveScreen", self.session),
            _("Load"): partial(enter, app, "screens.saves:LoadScreen"),
        }
        choices: dict[str, Press] = {_("Resume"): self.back, **(self._instead or saves)}
        if self.restart:
            message = f"{_('The battle begins again from its first round.')} {self._restart_cost}".strip()
            choices[_("Restart")] = partial(
                app.confirm, _("Restart this battle?"), message, _("Restart"), self._restart
            )
        choices |= {
            _("Rules"): partial(app.act, "rules"),
            _("Settings"): partial(enter, app, "screens.settings:SettingsScreen"),
            _("Quit to title"): app.home,
            _("Quit the game"): app.quit,
        }
        room = sheet(
            gui, _("Menu") if self.session.shared else _("Paused"), 360, len(choices) * 50 + 22 + SHEET_EXTRA
        )
        gui.text(room.cut_top(22, 8).move(0, -4), self.session.scenario.name, 17, "quiet", "italic")
        for number, (label, press) in enumerate(choices.items()):
            first = number == 0
            gui.button(room.cut_top(42, 8), label, press, primary=first, default=first)
