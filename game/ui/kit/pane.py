"""The parts that controls are built from: places that take input, scrolling, paragraphs and tips."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from pygame import Surface

from game.ui.art.paint import CREAM, GOLD, INK, NIGHT
from game.ui.kit import rich, skins, text
from game.ui.kit.canvas import SMALLEST, Align, Canvas
from game.ui.kit.focus import WHEEL_STEP, Focus, Press, Scroll, Widget
from game.ui.kit.keys import Keys
from game.ui.kit.layout import Box, Point
from game.ui.kit.rich import Rich, Span
from game.ui.kit.text import Face
from game.words.phrases import STANDARD
from game.words.translation import catalogue

BAR = 14
"""The width that a scrolling area gives to its bar."""
TIP_WIDTH = 340


class Pane(Canvas):
    rules = STANDARD
    """Those whose numbers the tips of rule terms quote."""
    uncovered: Box | None = None
    """A part of the window that no tip may cover, such as the question being asked."""

    def __init__(self, surface: Surface, scale: float, focus: Focus, keys: Keys, mouse: Point | None) -> None:
        """`mouse` is None while the keyboard is in use."""
        super().__init__(surface, scale)
        self.focus = focus
        self.keys = keys
        self.mouse = mouse
        self.widgets: list[Widget] = []
        self.scrolling: list[Scroll] = []
        self._scroll: Scroll | None = None
        self._row = ""
        self._uses: Counter[str] = Counter()

    def area(
        self,
        box: Box,
        label: str,
        press: Press | None = None,
        *,
        tip: str = "",
        disabled: str = "",
        action: str = "",
        default: bool = False,
        focusable: bool = True,
        key: str = "",
    ) -> Widget:
        """A widget that the screen draws itself, going by the `hot` of what this returns.

        `tip`: shown on hover and on focus; the first of several lines is its heading.
        `disabled`: the reason that it cannot be pressed. `action`: the id of its hotkey in `keys.ACTIONS`.
        `default`: Enter presses it when nothing has the focus. `key`: an identity, if its label changes.
        """
        name = self._row + (key or label)
        self._uses[name] += 1
        seen = box.clip(self._clip)
        widget = Widget(f"{name}#{self._uses[name]}", label, box.copy(), seen, press, tip, disabled, action)
        widget.default, widget.focusable, widget.scroll = default, focusable, self._scroll
        widget.hover = self.mouse is not None and seen.collidepoint(self.mouse)
        widget.focused = widget.id == self.focus.id
        widget.held = widget.id == self.focus.held and widget.hover
        self.widgets.append(widget)
        return widget

    def tip(self, box: Box, tip: str, focusable: bool = False) -> Widget:
        """Explain whatever is drawn in a box."""
        return self.area(box, tip.partition("\n")[0], tip=tip, focusable=focusable)

    def _cut_short(self, place: Box, words: str) -> None:
        """The whole of it can be read on hover."""
        under = next((each for each in reversed(self.widgets) if each.box.collidepoint(place.center)), None)
        if under:
            under.tip = under.tip or words
        else:
            self.tip(place, words)

    @contextmanager
    def apart(self, name: str) -> Iterator[None]:
        """Widgets drawn here have ids of their own, whatever else the frame draws or leaves out."""
        outer, self._row = self._row, f"{name}/"
        try:
            yield
        finally:
            self._row = outer

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer, real = self._clip, self.surface.get_clip()
        self._clip = box.clip(outer)
        self.surface.set_clip(self.real(box).clip(real))
        try:
            yield
        finally:
            self._clip = outer
            self.surface.set_clip(real)

    @contextmanager
    def scroll(self, box: Box, key: str, height: float, follow: bool = False) -> Iterator[Box]:
        """A window on content of some height. Yields the content's box, which is `BAR` narrower than `box`.

        With `follow` it keeps to the end, as a log does, until the player scrolls back.
        """
        scroll = self.focus.scrolls.setdefault(key, Scroll())
        at_end = follow and scroll.offset >= scroll.limit - 1
        scroll.box, scroll.height = box.copy(), height
        scroll.move(height if at_end else 0)
        self.scrolling.append(scroll)
        outer, self._scroll, first = self._scroll, scroll, len(self.widgets)
        with self.clipped(box.inflate(8, 0)):
            yield Box(box.x, box.y - scroll.offset, box.w - BAR, height)
        self._scroll = outer
        if scroll.limit:
            self._bar(scroll, key, not any(widget.focusable for widget in self.widgets[first:]))

    def _bar(self, scroll: Scroll, key: str, focusable: bool) -> None:
        track = scroll.box.copy().cut_right(BAR - 2)
        length = min(track.h / 2, 28) + (track.h - min(track.h / 2, 28)) * track.h / scroll.height

        def drag(point: Point) -> None:
            share = (point[1] - track.y - length / 2) / max(1, track.h - length)
            scroll.move(share * scroll.limit - scroll.offset)

        def nudge(pressed: str) -> bool:
            before = scroll.offset
            steps = {"up": -WHEEL_STEP, "down": WHEEL_STEP, "home": -scroll.height, "end": scroll.height}
            scroll.move(steps.get(pressed, 0))
            return scroll.offset != before

        widget = self.area(track, f"Scroll {key}", focusable=focusable)
        widget.drag, widget.key = drag, nudge
        self.fill(track.centred(2, track.h))
        thumb = Box(track.x + 2, track.y + (track.h - length) * scroll.offset / scroll.limit, 8, length)
        self.plate(thumb, "accent" if widget.hot else "quiet", radius=4)

    def rows(
        self, box: Box, key: str, count: int, height: float, gap: float = 4, follow: bool = False
    ) -> Iterator[tuple[int, Box]]:
        """A scrolling list: the index and box of each row in view. Do not break out of the loop."""
        pitch, outer = height + gap, self._row
        with self.scroll(box, key, count * pitch - gap, follow) as content:
            # One more at each end gives the keyboard somewhere to go.
            first = max(0, int((box.y - content.y) // pitch) - 1)
            for index in range(first, min(count, first + int(box.h // pitch) + 4)):
                self._row = f"{key}/{index}/"
                yield index, Box(content.x, content.y + index * pitch, content.w, height)
            self._row = outer

    def _flow(self, words: Rich, width: float, size: float, face: Face, terms: bool) -> list[list[rich.Run]]:
        room = max(1, self.px(width))
        return rich.flow(rich.spans_of(words), self.px(size), room, face, terms, self.rules, catalogue())

    def height(
        self, words: Rich, width: float, size: float = 16, face: Face = "sans", terms: bool = True
    ) -> float:
        """The height that `paragraph` needs."""
        return len(self._flow(words, width, size, face, terms)) * text.line_height(self.px(size)) / self.scale

    def paragraph(
        self,
        box: Box,
        words: Rich,
        size: float = 16,
        colour: str = "ink",
        face: Face = "sans",
        align: Align = "left",
        terms: bool = True,
    ) -> float:
        """Wrapped text, plain or of `Span`s, in which rule terms explain themselves. Returns its height."""
        size = self._fitting(box, words, size, face, terms)
        pixels = self.px(size)
        pitch, lines = text.line_height(pixels) / self.scale, self._flow(words, box.w, size, face, terms)
        shown = lines[: max(1, int((box.h + 2) / pitch))]
        for number, line in enumerate(shown):
            top = box.y + number * pitch
            if not line or top > self._clip.bottom or top + pitch < self._clip.top:
                continue
            spare = box.w - (line[-1].x + line[-1].width) / self.scale
            left = box.x + {"left": 0, "centre": spare / 2, "right": spare}[align]
            for run in line:
                span, place = run.span, Box(left + run.x / self.scale, top, run.width / self.scale, pitch)
                cut = len(lines) > len(shown) and line is shown[-1] and run is line[-1]
                piece, style = span.text, span.face or face
                if cut:
                    piece = text.ellipsis(piece + "…", pixels, (box.right - place.x) * self.scale, style)
                self._write(place, piece, pixels, span.colour or colour, style, cut)
                if span.tip:
                    self._underline(place, size, self.tip(place, span.tip).hover)
        return len(shown) * pitch

    def _fitting(self, box: Box, words: Rich, size: float, face: Face, terms: bool) -> float:
        """A little smaller, if that spares a paragraph from being cut."""
        for small in (size, *range(int(size) - 1, max(SMALLEST, int(size * 0.7)), -1)):
            rows = int((box.h + 2) * self.scale / text.line_height(self.px(small)))
            if len(self._flow(words, box.w, small, face, terms)) <= max(1, rows):
                return small
        return size

    def _underline(self, place: Box, size: float, solid: bool) -> None:
        line = Box(place.x, place.y + size * 1.16, place.w, 1)
        if solid:
            self.fill(line, "accent")
        else:
            real = self.real(line)
            self.surface.blit(skins.dots(*real.size, self.colour("quiet", place.center)), real)

    def prose(self, box: Box, key: str, words: Rich, size: float = 16, face: Face = "sans") -> None:
        """A paragraph of any length, which scrolls if it must."""
        with self.scroll(box, key, self.height(words, box.w - BAR, size, face)) as content:
            self.paragraph(content, words, size, face=face)

    def finish(self, ring: bool) -> None:
        """Hand this frame's widgets to the focus, and ring the one that has it."""
        focus = self.focus
        focus.widgets, focus.scrolling = self.widgets, self.scrolling
        focus.grounds = [box for box, _ in self.grounds]
        if (widget := focus.widget) and widget.seen and ring:
            self.plate(widget.seen.inflate(8, 8), None, INK, 4, 8)
            self.plate(widget.seen.inflate(6, 6), None, GOLD, 2.2, 7)

    def explain(self, widget: Widget) -> None:
        """Draw a widget's tip beside it."""
        heading, _, body = widget.tip.partition("\n")
        spans = [Span(heading + "\n", GOLD, "bold"), Span(body)] if body else [Span(heading)]
        if widget.disabled:
            spans.append(Span("\n" * bool(widget.tip) + widget.disabled, "bad", "semi"))
        if widget.action and (key := self.keys.name(widget.action)):
            spans.append(Span(f"\nKey: {key}", "quiet"))
        lines = self._flow(spans, TIP_WIDTH, 15, "sans", False)
        wide = max((line[-1].x + line[-1].width for line in lines if line), default=0) / self.scale
        box = Box(0, 0, wide + 24, min(600, self.height(spans, TIP_WIDTH, 15, terms=False)) + 18)
        box.midbottom = (widget.seen.centerx, widget.seen.top - 8)
        if box.top < 4:
            box.top = widget.seen.bottom + 8
        box.clamp_ip(self.window.inset(4))
        if self.uncovered and box.colliderect(self.uncovered):
            box.bottom = max(box.h, self.uncovered.top - 6)
        self.plate(box, NIGHT, GOLD)
        inner = self.ground(box).inset(12, 8)
        self.paragraph(Box(inner.x, inner.y, TIP_WIDTH, inner.h), spans, 15, CREAM, terms=False)
