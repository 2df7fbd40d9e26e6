"""Drawing in logical units at the window's real resolution, with a record of where everything went."""

from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from game.ui.art import icons
from game.ui.art.paint import BROWN, NIGHT
from game.ui.kit import skins, text
from game.ui.kit.layout import Box, Point
from game.ui.kit.skins import ON_DARK, ON_PAPER, Tone
from game.ui.kit.text import Face

Align = Literal["left", "centre", "right"]
_SHARE = {"left": 0.0, "centre": 0.5, "right": 1.0}
SMALLEST = 11
"""Of text that is shrunk to fit."""
TIGHT = 1.1
"""The height of a folded line over its size."""


class Mark(NamedTuple):
    """A run of text as it was drawn."""

    text: str
    box: Box
    clip: Box
    cut: bool


class Canvas:
    def __init__(self, surface: Surface, scale: float) -> None:
        self.surface = surface
        self.scale = scale
        self._clip = self.window
        self.grounds: list[tuple[Box, Tone]] = []
        self.marks: list[Mark] = []

    @property
    def window(self) -> Box:
        """The whole window, at least 1280 by 720. It is a new box each time, free to be carved up."""
        return Box(0, 0, self.surface.width / self.scale, self.surface.height / self.scale)

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def real(self, box: Box) -> pygame.Rect:
        """A box in the window's pixels."""
        (x, y, w, h), scale = box, self.scale
        return pygame.Rect(round(x * scale), round(y * scale), round(w * scale) or 1, round(h * scale) or 1)

    def shows(self, real: pygame.Rect) -> bool:
        """What lies outside the clip need not be baked."""
        return self.surface.get_clip().colliderect(real)

    def tone(self, at: Point) -> Tone:
        """The colours for whatever ground has been laid at a point."""
        for box, tone in reversed(self.grounds):
            if box.collidepoint(at):
                return tone
        return ON_DARK

    def colour(self, colour: str, at: Point) -> str:
        return colour if colour[0] == "#" else str(getattr(self.tone(at), colour))

    def paper(self, box: Box, pad: float = 16) -> Box:
        """Lay a torn sheet, which hides the board from the mouse. Returns the room inside it."""
        real, margin = self.real(box), self.px(skins.PAPER_MARGIN)
        if self.shows(real):
            self.surface.blit(skins.paper(real.size, self.scale), real.move(-margin, -margin))
        return self.ground(box, ON_PAPER).inset(pad)

    def panel(self, box: Box, pad: float = 12, edge: str | None = BROWN, radius: float = 5) -> Box:
        """Lay a dark panel, which hides the board from the mouse. Returns the room inside it."""
        self.plate(box, NIGHT, edge, radius=radius)
        return self.ground(box).inset(pad)

    def ground(self, box: Box, tone: Tone = ON_DARK) -> Box:
        """Declare a panel that the screen has painted itself."""
        self.grounds.append((box.clip(self._clip), tone))
        return box

    def plate(
        self, box: Box, fill: str | None, edge: str | None = None, line: float = 1.2, radius: float = 5
    ) -> None:
        """A rounded box. Colours may carry an alpha, as `#rrggbbaa`."""
        if box.w <= 0 or box.h <= 0 or not self.shows(real := self.real(box)):
            return
        fill, edge = fill and self.colour(fill, box.center), edge and self.colour(edge, box.center)
        self.surface.blit(skins.plate(real.size, fill, edge, line * self.scale, radius * self.scale), real)

    def fill(self, box: Box, colour: str = "line") -> None:
        """A plain opaque box; a thin one is a rule."""
        self.surface.fill(self.colour(colour, box.center), self.real(box).clip(self.surface.get_clip()))

    def image(self, box: Box, picture: Surface) -> None:
        """Centre a picture in a box. Bake it at `px(...)` of its logical size, and it is crisp."""
        self.surface.blit(picture, picture.get_rect(center=self.real(box).center))

    def icon(self, box: Box, name: str, colour: str = "ink") -> None:
        """One of `skins.SIGNS`, or of the game's icons, as large as fits."""
        if not self.shows(self.real(box)):
            return
        size, colour = max(1, self.px(min(box.size))), self.colour(colour, box.center)
        if name in skins.SIGNS:
            self.image(box, skins.sign(name, size, colour))
        else:
            self.image(box, icons.icon(name, size, colour))

    def measure(self, words: str, size: float = 16, face: Face = "sans") -> float:
        return text.width(words, self.px(size), face) / self.scale

    def text(
        self,
        box: Box,
        words: str,
        size: float = 16,
        colour: str = "ink",
        face: Face = "sans",
        align: Align = "left",
    ) -> Box:
        """One line, centred in the box's height. Returns where it went.

        One that is too long is shrunk a little, then folded in two if the box is high enough, then shrunk
        as far as can be read, and only then cut.
        """
        room = box.w * self.scale + 1
        shown, pixels = text.fit(words, self.px(size), room, face, max(0.8, 12 / size))
        if shown != words and shown != text.clean(words):
            if folded := self._folded(box, words, size, face):
                small, lines = folded
                rows = box.centred(box.w, 2 * small * TIGHT)
                first, second = (
                    self.text(rows.cut_top(small * TIGHT), line, small, colour, face, align) for line in lines
                )
                return first.union(second)
            whole, fewer = text.fit(words, self.px(size), room, face, max(0.6, SMALLEST / size))
            shown, pixels = (whole, fewer) if whole == words else (shown, pixels)
        wide, high = text.width(shown, pixels, face) / self.scale, text.line_height(pixels) / self.scale
        place = Box(box.x + (box.w - wide) * _SHARE[align], box.centery - high * 0.53, wide, high)
        cut = shown != words and shown != text.clean(words)
        self._write(place, shown, pixels, colour, face, cut)
        if cut:
            self._cut_short(place, text.clean(words))
        return place

    def label_height(self, words: str, width: float, usual: float) -> float:
        """What a caption needs: more than is `usual`, if it fits only when folded."""
        folds = " " in words and self.measure(words, SMALLEST, "semi") > width
        return max(usual, 2 * SMALLEST * TIGHT + 1) if folds else usual

    def _folded(self, box: Box, words: str, size: float, face: Face) -> tuple[int, list[str]] | None:
        """The largest size at which it fits as two lines, broken at a space."""
        for small in range(int(min(size * 0.85, box.h / 2 / TIGHT)), SMALLEST - 1, -1):
            lines = text.wrap(words, self.px(small), box.w * self.scale, face, most=3)
            if len(lines) == 2 and " ".join(lines) == words:
                return small, lines
        return None

    def _cut_short(self, place: Box, words: str) -> None:
        """Hears of a line that did not fit."""

    def _write(self, place: Box, words: str, pixels: int, colour: str, face: Face, cut: bool) -> None:
        if words and self.surface.get_clip():
            line = text.render(words, pixels, self.colour(colour, place.center), face)
            self.surface.blit(line, (self.px(place.x), self.px(place.y)))
        if words or cut:
            self.marks.append(Mark(words, place.inset(0, place.h * 0.2), self._clip, cut))
