"""The map and all that stands on it, for the battle, replays, deployment, the editor and `atbay render`."""

from game.ui.board.camera import Camera
from game.ui.board.overlays import Overlays, Pin, Route, Tag, Threat, Zone, goal_zones, threat_of
from game.ui.board.stills import preview, render_state
from game.ui.board.view import BoardView

__all__ = [
    "BoardView", "Camera", "Overlays", "Pin", "Route", "Tag", "Threat", "Zone",
    "goal_zones", "preview", "render_state", "threat_of",
]  # fmt: skip
