"""The map and all that stands on it, for the battle, replays, deployment, the editor and `atbay render`."""

from functools import partial

from game.moved import renamed
from game.ui.board.camera import Camera
from game.ui.board.overlays import (
    Danger,
    Note,
    Overlays,
    Pin,
    Tag,
    Threat,
    Trail,
    WardLine,
    Zone,
    goal_zones,
    threat_of,
)
from game.ui.board.stills import preview, render_state
from game.ui.board.view import BoardView

__all__ = [
    "BoardView",
    "Camera",
    "Danger",
    "Note",
    "Overlays",
    "Pin",
    "Tag",
    "Threat",
    "Trail",
    "WardLine",
    "Zone",
    "goal_zones",
    "preview",
    "render_state",
    "threat_of",
]  # fmt: skip


__getattr__ = partial(renamed, __name__)
