"""The scrolling log. Only the entries in view are ever put into words, however long the battle."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from pygame import Surface

from game.model.events import Event, RoundBegan, TurnBegan
from game.model.scenario import Scenario
from game.ui.art import paint
from game.ui.art.paint import DIM, GOLD, INK, PAPER, SIDE_COLOURS
from game.ui.kit import rich, text
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.rich import Span
from game.words.log import Die, Log, Name, Piece
from game.words.translation import _

PITCH = 14
"""How far the bar scrolls for each event."""
SIZE = 14
_PAD = "\u00a0\u00a0"

Line = tuple[tuple[Span, ...], str]
"""An entry's text, and its modifiers."""


@lru_cache(maxsize=16)
def _die(size: tuple[int, int]) -> Surface:
    shape = paint.path("M16 1L31 8V24L16 31L1 24V8Z", PAPER, DIM, 1.5)
    return paint.render(shape, size, (0, 0, 32, 32))


class LogPanel:
    def __init__(self, scenario: Scenario) -> None:
        self._log = Log(scenario)
        self._colours = {side.id: SIDE_COLOURS[side.colour].light for side in scenario.sides}
        self._line = lru_cache(maxsize=256)(self._word)

    def _span(self, piece: Piece, colour: str | None) -> Span:
        if isinstance(piece, Name):
            return Span(piece.text, self._colours[piece.side], "bold", "")
        if isinstance(piece, Die):
            return Span(f"{_PAD}{piece.face}{_PAD}", INK, "bold", "")
        return Span(piece, colour, "bold" if colour == GOLD else None)

    def _word(self, event: Event, spelt_out: bool) -> Line | None:
        if (entry := self._log.entry(event)) is None:
            return None
        colour = DIM if entry.is_roll else GOLD if isinstance(event, RoundBegan | TurnBegan) else None
        spans = [self._span(piece, colour) for piece in entry.pieces]
        if spelt_out and entry.detail:
            spans.append(Span(f" ({entry.detail})", DIM))
        return tuple(spans), "" if spelt_out else entry.detail

    def latest(self, events: Sequence[Event]) -> int:
        """How many events there are up to the last that has words."""
        return next((n for n in range(len(events), 0, -1) if self._line(events[n - 1], False)), 0)

    def draw(self, gui: Gui, box: Box, events: Sequence[Event], spelt_out: bool = False) -> None:
        """On a dark ground. A roll's modifiers are its tip, unless they are `spelt_out`."""
        reach = PITCH * max(0, len(events) - 1)
        with gui.scroll(box, "long log" if spelt_out else "log", box.h + reach, follow=True) as content:
            last = min(len(events) - 1, round((box.y - content.y) / PITCH))
            room = Box(box.x, box.y, content.w, box.h)
            lines, full = self._filling(gui, room, (events[n] for n in range(last, -1, -1)), spelt_out)
            lines.reverse()
            if not full:
                lines, _full = self._filling(gui, room, events, spelt_out)
            for line, height in lines:
                self._draw_line(gui, room.cut_top(height), line)

    def _filling(
        self, gui: Gui, room: Box, events: Iterable[Event], spelt_out: bool
    ) -> tuple[list[tuple[Line, float]], bool]:
        """As many of these entries as fit, with their heights, and whether any were left out."""
        lines, left = list[tuple[Line, float]](), room.h
        for event in events:
            if line := self._line(event, spelt_out):
                height = min(room.h, gui.height(line[0], room.w, SIZE) + 2)
                if height > left:
                    return lines, True
                lines.append((line, height))
                left -= height
        return lines, False

    def _draw_line(self, gui: Gui, box: Box, line: Line) -> None:
        (spans, detail), size = line, gui.px(SIZE)
        pitch = text.line_height(size)
        for number, runs in enumerate(rich.flow(spans, size, gui.px(box.w), "sans", True, gui.rules)):
            for run in runs:
                if run.span.colour == INK:
                    at = (gui.px(box.x) + run.x + 1, gui.px(box.y) + number * pitch)
                    gui.surface.blit(_die((max(1, run.width - 2), pitch + 2)), at)
        if detail:
            gui.tip(box, "\n".join([_("Modifiers"), detail]))
        gui.paragraph(box, spans, SIZE)
