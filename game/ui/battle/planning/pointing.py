"""Which square the player is attending to, by mouse or by keyboard."""

from game.model.grid import Square

REST = 0.3
"""Seconds that the mouse must lie still for a square to be kept."""


class Pointing:
    """The mouse crosses other squares on its way to a panel, so the one that it last rested on is kept."""

    def __init__(self) -> None:
        self.hover: Square | None = None
        self.cursor: Square | None = None
        """The keyboard's, until the mouse moves."""
        self.kept: Square | None = None
        self.clicked: Square | None = None
        """Where the last order was given, until the player points elsewhere."""
        self._pinned = False
        self._still = 0.0
        self._stirred = True
        """Whether the mouse has been used since the last order."""

    @property
    def square(self) -> Square | None:
        return self.cursor or self.hover or self.kept

    def stir(self) -> None:
        """The mouse has moved."""
        self._still, self.kept, self.cursor, self._stirred = 0, self.cursor or self.kept, None, True

    @property
    def resting(self) -> bool:
        """Whether it is the mouse that points, and it has not moved since the last order."""
        return not (self._stirred or self.cursor)

    def leave(self) -> None:
        """The player has just given an order, or asked for a hint."""
        self.clicked, self._stirred = self.square, False

    def look(self, square: Square | None) -> None:
        """The mouse is over this. One that lies where it gave an order does not point at what glides by."""
        self.hover = square if self._stirred or square == self.hover else None

    def rest(self, seconds: float, on_board: bool) -> None:
        self._still += seconds
        self.clicked = self.clicked if self.square == self.clicked and not self._pinned else None
        if on_board and self._still >= REST and not self._pinned:
            self.kept = self.hover

    def pin(self, square: Square | None) -> None:
        """Keep a square however long the mouse rests on others. None lets it go."""
        self.kept, self._pinned, self._still = square, square is not None, 0

    @property
    def pinned(self) -> Square | None:
        return self.kept if self._pinned else None
