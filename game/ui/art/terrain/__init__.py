"""The ground of a battle, painted from its grid: washes first, then ink marks, then whatever stands."""

from game.ui.art.terrain.painter import TerrainPainter, Tracker, render_map, thumbnail
from game.ui.art.terrain.washes import TABLE

__all__ = ["TABLE", "TerrainPainter", "Tracker", "render_map", "thumbnail"]
