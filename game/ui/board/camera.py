"""Which part of the map the window shows, and how large."""

import math
from collections.abc import Iterable

from pygame import Rect, Vector2
from pygame.typing import RectLike

from game.model.grid import Square
from game.ui.art.paint import Point

ZOOM_STEP = 1.2
_GLIDE_RATE = 9
_FEWEST_ROWS, _MOST_COLUMNS = 7, 24


class Camera:
    """`square` is pixels to a square. `clear` is the part of `viewport` that no panel covers."""

    def __init__(self, viewport: RectLike, board: tuple[int, int]) -> None:
        self.viewport, self.clear = Rect(viewport), Rect(viewport)
        self.board = board
        self.square = 1
        self.panels: list[Rect] = []
        """Those that reach into `clear`, which labels keep out from under."""
        self.covered = 0
        """The width of a panel that lies over the left of `clear` for the time being."""
        self.shake = Vector2()
        self._corner = Vector2()
        self._heading: Vector2 | None = None
        self._fitted: bool | None = None  # how it was last fitted, until the player takes over
        self.fit()

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel at the map's top left corner."""
        x, y = self._corner + self.shake
        return round(x), round(y)

    @property
    def gliding(self) -> bool:
        return self._heading is not None

    def point(self, place: Point) -> Vector2:
        """The pixel of a place measured in squares: (0.5, 0.5) is the middle of a1."""
        return Vector2(place) * self.square + self.origin

    def rect_of(self, square: Square, span: int = 1) -> Rect:
        (x, y), px = self.origin, self.square
        return Rect(x + square[0] * px, y + square[1] * px, span * px, span * px)

    def square_at(self, pixel: Point) -> Square | None:
        left, top = self.origin
        x, y = int((pixel[0] - left) // self.square), int((pixel[1] - top) // self.square)
        on_board = 0 <= x < self.board[0] and 0 <= y < self.board[1]
        return (x, y) if on_board and self.viewport.collidepoint(pixel[0], pixel[1]) else None

    def seen(self, margin: int = 0) -> Rect:
        """The squares in view, and `margin` more all round."""
        (x, y), px, view = self.origin, self.square, self.viewport
        squares = Rect(
            (view.left - x) // px, (view.top - y) // px, view.width // px + 2, view.height // px + 2
        )
        return squares.inflate(2 * margin, 2 * margin)

    def resize(self, viewport: RectLike, clear: RectLike | None = None) -> None:
        """Take a new part of the window. The same one again changes nothing."""
        viewport, clear = Rect(viewport), Rect(clear or viewport)
        if (viewport, clear) == (self.viewport, self.clear):
            return
        middle = self._place(self.clear.center)
        self.viewport, self.clear = viewport, clear
        if self._fitted is not None:
            self.square = self._fitting(self._fitted)
        self._put(middle, clear.center)

    def fit(self, whole: bool = True) -> None:
        """Show the whole map or, with `whole` False, fill the view with figures that are easy to make out."""
        self.square, self._fitted = self._fitting(whole), whole
        self._put(Vector2(self.board) / 2, self.clear.center)

    def frame(self, squares: Iterable[Square], widest: int) -> None:
        """Come as near as keeps all of `squares` in view, and the map within `widest` pixels."""
        self.fit()
        first, *others = (Rect(square, (1, 1)) for square in squares)
        whole = first.unionall(others)
        nearest = int(min(self.clear.height / (whole.height + 0.3), widest / self.board[0]))
        if nearest > self.square:
            self.square, self._fitted = nearest, None
            self._put(Vector2(whole.topleft) + Vector2(whole.size) / 2, self.clear.center)

    def pan(self, dx: float, dy: float) -> None:
        """Move the map by so many pixels."""
        self._heading = None
        self._corner = self._clamped(self._corner + Vector2(dx, dy))

    def zoom(self, steps: float, about: Point | None = None) -> None:
        """Zoom in, or out for negative steps, keeping the pixel `about` on the same ground."""
        about = about or self.clear.center
        place, wanted = self._place(about), self.square * ZOOM_STEP**steps
        largest = max(120, self.viewport.height // 7)
        smallest = min(self._fitting(whole=True), 40)
        self.square = max(smallest, min(largest, math.ceil(wanted) if steps > 0 else math.floor(wanted)))
        self._fitted = None
        self._put(place, about)

    def centre_on(self, square: Point) -> None:
        self._put(Vector2(square) + Vector2(0.5, 0.5), self.clear.center)

    def gather(self, squares: Iterable[Square]) -> None:
        """Bring in as many of `squares` as fit, the first first, without losing one that is in view."""
        (left, wide), (top, high), px = self._free(0), self._free(1), self.square
        view = Rect(Vector2(left, top) - (self._heading or self._corner), (wide, high))
        boxes = {square: Rect(square[0] * px, square[1] * px, px, px) for square in squares}
        kept: list[Square] = []
        whole: Rect | None = None
        for square in sorted(boxes, key=lambda square: not view.contains(boxes[square])):
            both = boxes[square].union(whole or boxes[square])
            if both.width <= wide and both.height <= high:
                kept, whole = [*kept, square], both
        self.reveal(kept, 0)

    def reveal(self, squares: Iterable[Square], clearance: float = 1.5) -> None:
        """Glide as little as brings `squares` well into view. If they do not all fit, the first wins."""
        corner = Vector2(self._heading or self._corner)
        for square in reversed(list(squares)):
            for axis in (0, 1):
                start, room = self._free(axis)
                margin = max(0, min(clearance * self.square, room / _FEWEST_ROWS, (room - self.square) / 2))
                edge = corner[axis] + square[axis] * self.square
                corner[axis] += max(start + margin, min(start + room - margin - self.square, edge)) - edge
        corner = self._clamped(corner)
        for axis in (0, 1):
            # When a panel goes, the map does not slide back from under the pointer.
            start, room = self._free(axis)
            if start <= self._corner[axis] <= start + room - self.board[axis] * self.square:
                corner[axis] = self._corner[axis]
        self._heading = corner if corner.distance_to(self._corner) >= 1 else None

    def update(self, seconds: float) -> None:
        """Go on with a glide; infinite `seconds` finish it."""
        if self._heading is not None:
            self._corner = self._corner.lerp(self._heading, 1 - math.exp(-_GLIDE_RATE * seconds))
            if self._corner.distance_to(self._heading) < 1:
                self._corner, self._heading = self._heading, None

    def _fitting(self, whole: bool) -> int:
        exact = min(self.clear.width / (self.board[0] + 0.3), self.clear.height / (self.board[1] + 0.3))
        largest = max(80, self.viewport.height // 10)
        if whole:
            return int(max(3, min(exact, largest)))
        # As wide as the window, so long as enough rows show. A map that is nearly as large whole stays so.
        widest, tallest = self.clear.width / self.board[0], self.clear.height / _FEWEST_ROWS
        filling = max(min(widest, tallest), min(tallest, self.clear.width / _MOST_COLUMNS))
        return int(max(3, min(exact, max(largest, tallest)) if exact > 0.85 * filling else filling))

    def _free(self, axis: int) -> tuple[int, int]:
        """Where the uncovered part of the view begins, and its length."""
        covered = 0 if axis else self.covered
        return self.clear[axis] + covered, self.clear[axis + 2] - covered

    def _place(self, pixel: Point) -> Vector2:
        return (Vector2(pixel) - self._corner) / self.square

    def _put(self, place: Vector2, pixel: Point) -> None:
        self._heading = None
        self._corner = self._clamped(Vector2(pixel) - place * self.square)

    def _clamped(self, corner: Vector2) -> Vector2:
        """A map that fits is centred; a larger one stops with half a square of table showing."""
        corner = Vector2(corner)
        for axis in (0, 1):
            start, room = self._free(axis)
            spare = room - self.board[axis] * self.square
            if spare >= 0:
                # A passing panel moves it no farther than it must: the player is about to click on it.
                centred = self.clear[axis] + (self.clear[axis + 2] - room + spare) / 2
                corner[axis] = max(centred, start + min(spare, self.square) / 2)
            else:
                corner[axis] = max(
                    start + spare - self.square / 2, min(start + self.square / 2, corner[axis])
                )
        return corner
