"""A battle fought from the editor, which is never autosaved."""

from game.model.scenario import Scenario
from game.play.session import Session
from game.ui.battle.layout import lay_out
from game.ui.battle.screen import BattleScreen
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.screen import Shell
from game.words.translation import _


class PlaytestScreen(BattleScreen):
    scopes = (*BattleScreen.scopes, "Playtest")

    def __init__(self, app: Shell, scenario: Scenario) -> None:
        buttons = {_("Fight again"): self.restart, _("Back to the editor"): app.pop}
        super().__init__(app, Session(scenario), autosave=False, buttons=lambda: (buttons, ""))

    def restart(self) -> None:
        self.app.replace(PlaytestScreen(self.app, self.session.scenario))

    def draw(self, gui: Gui) -> None:
        super().draw(gui)
        tools = lay_out(gui.window).tools
        box = Box(tools.right - 190, tools.bottom + 36, 190, 30)
        gui.button(box, _("Leave playtest"), self.app.pop, action="edit_playtest", primary=True, size=16)
