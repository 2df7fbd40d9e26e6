"""The scrolling log: a line to a deed, which opens into its dice. Only lines in view are put into words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from pygame import Surface

from game.model.events import Event, RoundBegan, Said
from game.model.scenario import Scenario
from game.ui.art import paint
from game.ui.art.paint import DIM, GOLD, INK, NIGHT, PAPER, SIDE_COLOURS
from game.ui.kit import rich, text
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.pane import BAR
from game.ui.kit.rich import Span
from game.words.log import Die, Name, Piece
from game.words.log.deeds import Chronicle, Deed
from game.words.names import short_names
from game.words.translation import _, language

PITCH = 20
"""How far the bar scrolls for each deed."""
SIZE = 14
TAIL = 3
"""How many lines stay in view above a card."""
_PAD = "\u00a0\u00a0"
_MARGIN = 13


class _Row(NamedTuple):
    spans: tuple[Span, ...]
    opens: Deed | None = None
    indented: bool = False


@lru_cache(maxsize=16)
def _die(size: tuple[int, int]) -> Surface:
    shape = paint.path("M16 1L31 8V24L16 31L1 24V8Z", PAPER, DIM, 1.5)
    return paint.render(shape, size, (0, 0, 32, 32))


class LogPanel:
    def __init__(self, scenario: Scenario) -> None:
        self.chronicle = Chronicle(scenario)
        self.opened: Deed | None = None
        """The deed whose dice are showing."""
        self._colours = {side.id: SIDE_COLOURS[side.colour].light for side in scenario.sides}
        self._short = short_names(tuple(unit.profile.name for unit in scenario.everyone))
        self._worded = lru_cache(maxsize=256)(self._word)
        self._drawn: dict[str, int] = {}
        """How many changes there had been when each list last went to its end."""

    def _span(self, piece: Piece, colour: str | None) -> Span:
        if isinstance(piece, Name):
            return Span(piece.text, self._colours[piece.side], "bold", "")
        if isinstance(piece, Die):
            return Span(f"{_PAD}{piece.face}{_PAD}", INK, "bold", "")
        return Span(piece, colour, "bold" if colour == GOLD else None)

    def _word(self, deed: Deed, _length: int, _language: str) -> tuple[tuple[Span, ...], tuple[_Row, ...]]:
        """Its line and its dice. A deed grows as it is shown, so its length is part of the cache's key."""
        colour = GOLD if isinstance(deed.head, RoundBegan) else None
        dice = []
        for entry in self.chronicle.dice(deed):
            spans = [self._span(piece, DIM if entry.is_roll else None) for piece in entry.pieces]
            dice.append(_Row((*spans, *[Span(f" ({entry.detail})", DIM)] * bool(entry.detail)), None, True))
        return tuple(self._span(piece, colour) for piece in self.chronicle.line(deed)), tuple(dice)

    def spans(self, deed: Deed) -> tuple[Span, ...]:
        return self._worded(deed, len(deed.events), language())[0]

    def brief(self, deed: Deed) -> tuple[Span, ...]:
        """Its line, with each fighter called as on the board."""
        return tuple(
            span._replace(text=self._short.get(span.text, span.text)) if span.face else span
            for span in self.spans(deed)
        )

    def _rows(self, deed: Deed, spelt_out: bool) -> list[_Row]:
        spans, dice = self._worded(deed, len(deed.events), language())
        if spelt_out:
            return [_Row(spans), *dice]
        # The whole line is a button, so its terms are left to explain themselves among the dice.
        return [_Row(tuple(span._replace(tip="") for span in spans), deed) if dice else _Row(spans)]

    def latest(self, events: Sequence[Event]) -> object:
        """Catch up with `events`. What it returns changes whenever the log would look different."""
        deeds = self.chronicle.deeds
        self.chronicle.follow(events)
        if deeds is not self.chronicle.deeds:
            self.opened = None
        return id(self.chronicle.deeds), self.chronicle.changes, self.opened

    def _toggle(self, deed: Deed) -> None:
        self.opened = None if deed is self.opened else deed

    def draw(self, gui: Gui, box: Box, events: Sequence[Event], spelt_out: bool = False) -> None:
        """On a dark ground. Scrolled back, it follows again at the next line, unless it is being read."""
        self.latest(events)
        deeds, key = self.chronicle.deeds, "long log" if spelt_out else "log"
        being_read = gui.mouse is not None and box.collidepoint(gui.mouse)
        if self._drawn.get(key) != self.chronicle.changes and not being_read:
            self._drawn[key] = self.chronicle.changes
            gui.focus.scrolls.pop(key, None)
        with gui.scroll(box, key, box.h + PITCH * max(0, len(deeds) - 1), follow=True) as content:
            last = min(len(deeds) - 1, round((box.y - content.y) / PITCH))
            room = Box(box.x, box.y, content.w, box.h)
            rows_of = partial(self._rows, spelt_out=spelt_out)
            rows, full = _filling(gui, room, _backwards(deeds, last, rows_of))
            rows.reverse()
            if not full:
                rows, _full = _filling(gui, room, (row for deed in deeds for row in rows_of(deed)))
            for row, height in rows:
                self._draw_row(gui, room.cut_top(height), row)

    def draw_tail(self, gui: Gui, column: Box) -> None:
        """The last deeds, at the foot of `column`, while a card has the log's place. Clicks go through."""
        deeds, room = self.chronicle.deeds, column.inset(8, 5).cut_bottom(TAIL * PITCH + 2)
        done = (deed for deed in reversed(deeds) if not isinstance(deed.head, Said | RoundBegan))
        plain = (_Row(tuple(span._replace(tip="") for span in self.brief(deed))) for deed in done)
        rows, _full = _filling(gui, room, plain)
        if rows:
            gui.plate(column.copy().cut_bottom(sum(height for _row, height in rows) + 10), NIGHT + "e0")
        for row, height in rows:
            self._draw_row(gui, room.cut_bottom(height), row)

    def draw_opened(self, gui: Gui, column: Box) -> None:
        """The dice of the line that was clicked, at the foot of `column`."""
        if deed := self.opened:
            rows = [row._replace(indented=False) for row in self._rows(deed, spelt_out=True)[1:]]
            heights = [gui.height(row.spans, column.w - 20 - BAR, SIZE) + 2 for row in rows]
            room = gui.panel(column.copy().cut_bottom(min(column.h, sum(heights) + 44)), 10, GOLD)
            head = room.cut_top(22, 2)
            gui.button(head.cut_right(22), _("Close"), partial(self._toggle, deed), icon="cross")
            gui.text(head, _("The dice"), 15, GOLD, "bold")
            with gui.scroll(room, "dice", sum(heights) - 1) as content:
                for row, height in zip(rows, heights, strict=True):
                    self._draw_row(gui, content.cut_top(height), row)

    def _draw_row(self, gui: Gui, box: Box, row: _Row) -> None:
        if deed := row.opens:
            label = "".join(span.text for span in row.spans)
            widget = gui.area(box, label, partial(self._toggle, deed), tip=_("Show the dice"))
            if widget.hot or deed is self.opened:
                gui.plate(box, "#382e28", radius=3)
            gui.icon(box.copy().cut_right(10).cut_top(PITCH), "right", GOLD if deed is self.opened else DIM)
        box, size = _written(box, row), gui.px(SIZE)
        pitch = text.line_height(size)
        for number, runs in enumerate(rich.flow(row.spans, size, gui.px(box.w), "sans", True, gui.rules)):
            for run in runs:
                if run.span.colour == INK:
                    at = (gui.px(box.x) + run.x + 1, gui.px(box.y) + number * pitch)
                    gui.surface.blit(_die((max(1, run.width - 2), pitch + 2)), at)
        gui.paragraph(box, row.spans, SIZE)


def _written(box: Box, row: _Row) -> Box:
    """The part of a row that its words take."""
    room = box.copy()
    room.cut_left(_MARGIN * row.indented)
    room.cut_right(_MARGIN * bool(row.opens))
    return room


def _backwards(deeds: Sequence[Deed], last: int, rows_of: Callable[[Deed], list[_Row]]) -> Iterator[_Row]:
    return (row for number in range(last, -1, -1) for row in reversed(rows_of(deeds[number])))


def _filling(gui: Gui, room: Box, rows: Iterable[_Row]) -> tuple[list[tuple[_Row, float]], bool]:
    """As many of these as fit, with their heights, and whether any were left out."""
    fitted, left = list[tuple[_Row, float]](), room.h
    for row in rows:
        height = min(room.h, gui.height(row.spans, _written(room, row).w, SIZE) + 2)
        if height > left:
            return fitted, True
        fitted.append((row, height))
        left -= height
    return fitted, False
