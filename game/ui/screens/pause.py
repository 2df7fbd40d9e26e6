"""The menu over a battle."""

from functools import partial

from game.play.session import Session
from game.ui.kit.dialogs import SHEET_EXTRA, sheet
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.screen import Screen, Shell
from game.ui.navigation import enter


class PauseScreen(Screen):
    overlay = True

    def __init__(self, app: Shell, session: Session, restart: Press | None = None) -> None:
        super().__init__(app)
        self.session = session
        self.restart = restart

    def _restart(self) -> None:
        self.app.pop()
        if self.restart:
            self.restart()

    def draw(self, gui: Gui) -> None:
        app = self.app
        choices: dict[str, Press] = {
            "Resume": self.back,
            "Save": partial(enter, app, "screens.saves:SaveScreen", self.session),
            "Load": partial(enter, app, "screens.saves:LoadScreen"),
        }
        if self.restart:
            message = "The battle begins again from its first round."
            choices["Restart"] = partial(
                app.confirm, "Restart this battle?", message, "Restart", self._restart
            )
        choices |= {
            "Rules": partial(app.act, "rules"),
            "Settings": partial(enter, app, "screens.settings:SettingsScreen"),
            "Quit to title": app.home,
            "Quit the game": app.quit,
        }
        room = sheet(gui, "Paused", 360, len(choices) * 50 + 22 + SHEET_EXTRA)
        gui.text(room.cut_top(22, 8).move(0, -4), self.session.scenario.name, 17, "quiet", "italic")
        for label, press in choices.items():
            first = label == "Resume"
            gui.button(room.cut_top(42, 8), label, press, primary=first, default=first)
