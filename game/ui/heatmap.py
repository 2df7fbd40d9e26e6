"""A picture of where fighters fell in a run of simulations."""

from collections import Counter

from game.model.grid import Square
from game.play.simulate import Tally
from game.ui.editor.picture import png


def heatmap_png(tally: Tally) -> bytes:
    falls = sum(tally.falls.values(), Counter[Square]())
    most, grid = max(falls.values(), default=1), tally.scenario.grid
    heat = tuple((square, count / most) for square, count in sorted(falls.items()))
    return png(tally.scenario, min(64, 4096 // max(grid.width, grid.height)), heat)
