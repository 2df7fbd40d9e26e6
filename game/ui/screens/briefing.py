"""The story before a battle, with its map and its goals."""

from game.model.scenario import Scenario
from game.rules.setup.muster import opening_state
from game.rules.story import briefing
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.pane import BAR
from game.ui.kit.parts import page
from game.ui.kit.screen import Screen, Shell
from game.ui.screens.summary import FACE, MapPicture, faces, particulars, side_heading
from game.words.goals import aims
from game.words.translation import _


class BriefingScreen(Screen):
    def __init__(self, app: Shell, scenario: Scenario, begin: Press, label: str = "") -> None:
        """Its button, `label`, closes it and calls `begin`."""
        super().__init__(app)
        self.state, self.rules = opening_state(scenario), scenario.rules
        self.begin = begin
        self.label = label or _("To battle")
        self.map = MapPicture()

    def update(self, seconds: float) -> bool:
        return self.map.update(seconds)

    def _begin(self) -> None:
        self.app.pop()
        self.begin()

    def draw(self, gui: Gui) -> None:
        scenario = self.state.scenario
        story, field = gui.paper(page(gui, self, scenario.name), 32).columns([9, 11], 36)
        foot = field.cut_bottom(48, 14)
        gui.button(
            foot.cut_right(210), self.label, self._begin, icon="attack", primary=True, default=True, size=19
        )
        gui.paragraph(field.cut_bottom(38, 6), particulars(scenario), 14, "quiet", align="centre")
        self.map.draw(gui, field, self.state)

        goals = [(side, aims(scenario, side)) for side in scenario.sides]
        heights = [gui.height(words, story.w - BAR, 17, terms=False) for _side, words in goals]
        wanted = sum(heights) + (FACE + 46) * len(goals)
        if tale := briefing(scenario) or scenario.description:
            most = story.h - min(wanted, story.h * 0.45) - 33
            high = min(most, gui.height(tale, story.w - BAR, 19, "serif"))
            gui.prose(story.cut_top(high, 16), "story", tale, 19, "serif")
            gui.fill(story.cut_top(1, 16))
        with gui.scroll(story, "goals", wanted - 14) as room:
            for (side, words), height in zip(goals, heights, strict=True):
                side_heading(gui, room.cut_top(28), side)
                gui.paragraph(room.cut_top(height, 4), words, 17, terms=False)
                faces(gui, room.cut_top(FACE, 14), self.state, side)
