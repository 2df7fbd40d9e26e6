"""What has just been said, beside the board. A lesson's instruction stays until the next one."""

from collections.abc import Iterable

from game.model.events import Chose, Converted, Event, Ordered, Said
from game.model.state import State
from game.ui.battle.panels.sides import draw_portrait, livery_of
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.pane import BAR
from game.ui.kit.text import Face
from game.words.translation import _

FACE, SIZE, PAD, RULE = 36, 16, 12, 9
MOST_LINES = 12


class Speech:
    def __init__(self, is_human: dict[str, bool]) -> None:
        self._is_human = is_human
        self.lines: list[Said] = []
        self.open = False
        self._answered = False
        """Whether a player has given an order since the last line, and so has had time to read it."""
        self._turned = 0

    def hear(self, events: Iterable[Event], state: State) -> None:
        for event in events:
            if isinstance(event, Said):
                self.lines = [*(() if self._answered else self.lines[1 - MOST_LINES :]), event]
                self.open, self._answered, self._turned = True, False, self._turned + self._answered
            elif isinstance(event, Chose) and self._is_human[event.unit]:
                self._answered, self.open = True, False
            elif isinstance(event, Converted):
                theirs = (it.profile.id for it in state.scenario.everyone if it.profile.side == event.side)
                self._is_human[event.unit] = any(self._is_human[it] for it in theirs if it != event.unit)
            elif isinstance(event, Ordered) and self._is_human[event.unit]:
                self._answered = True
                if event.order.kind == "end" and not (state.story.limits or state.story.highlight):
                    self.open = False

    @property
    def unread(self) -> bool:
        return self.open and not self._answered

    def _toggle(self) -> None:
        self.open = not self.open

    def draw(self, gui: Gui, column: Box, state: State) -> None:
        if not self.lines:
            return
        if not self.open:
            place = Box(column.x, column.y, 34, 30)
            gui.button(place, _("Show what was said"), self._toggle, icon="speech", action="speech")
            return
        wide = column.w - 2 * PAD - BAR + 8
        headed = [n == 0 or line.speaker != self.lines[n - 1].speaker for n, line in enumerate(self.lines)]
        # Among speakers the narrator has a rule and a type of its own, or it would read as the last of them.
        spoken = any(line.speaker for line in self.lines)
        faces: list[Face] = ["italic" if spoken and not line.speaker else "sans" for line in self.lines]
        heads = [
            head * (FACE + 4 if self.lines[n].speaker else RULE * bool(n)) for n, head in enumerate(headed)
        ]
        heights = [
            gui.height(line.text, wide, SIZE, face) + 6 + head
            for line, head, face in zip(self.lines, heads, faces, strict=True)
        ]
        box = column.copy().cut_top(min(column.h, sum(heights) + 2 * PAD + 16))
        room = gui.paper(box, PAD).inflate(8, 0).move(4, 0)
        foot = room.cut_bottom(16)
        hide = gui.area(foot.cut_right(60).move(-8, 4), _("Hide"), self._toggle, action="speech")
        gui.text(hide.box, _("Hide"), 13, "accent" if hide.hot else "quiet", "semi", "right")
        with gui.scroll(room, f"speech {self._turned}", sum(heights) - 1) as content:
            for line, head, face, height in zip(self.lines, heads, faces, heights, strict=True):
                place = content.cut_top(height)
                if head and line.speaker:
                    _draw_speaker(gui, place.cut_top(FACE, 4), state, line.speaker)
                elif head:
                    gui.plate(place.cut_top(RULE).cut_top(1).move(0, 2), "line")
                gui.paragraph(place, line.text, SIZE, face=face)


def _draw_speaker(gui: Gui, row: Box, state: State, speaker: str) -> None:
    colour = "accent"
    if fighter := state.fighters.get(speaker):
        draw_portrait(gui, row.cut_left(FACE, 8), state, fighter)
        colour = livery_of(state, fighter).dark
    name = next((u.profile.name for u in state.scenario.everyone if u.profile.id == speaker), speaker)
    gui.text(row, name, 18, colour, "title")
