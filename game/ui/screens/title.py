"""The title."""

from game.ui.art.paint import NIGHT
from game.ui.kit.gui import Gui
from game.ui.kit.screen import Screen


class TitleScreen(Screen):
    def draw(self, gui: Gui) -> None:
        gui.fill(gui.window, NIGHT)
        gui.button(gui.window.centred(200, 44), "Quit", self.app.quit)
