"""Frames that are laid out but not painted, for audits and tests."""

from collections.abc import Callable

import pygame
from pytest import MonkeyPatch

from game.model.grid import Grid


def leave_unpainted(monkeypatch: MonkeyPatch) -> None:
    """Skip baking the ground and the figures, which is most of a frame's cost and moves no widget."""
    monkeypatch.setattr("game.ui.board.view.TerrainPainter", _Bare)
    monkeypatch.setattr("game.ui.art.figures.Foundry.sprite", lambda *_, **__: None)
    monkeypatch.setattr("game.ui.board.stills.thumbnail", lambda _, size, image: pygame.Surface(size, 0, 32))


class _Bare:
    busy, sharp = False, True

    def __init__(self, grid: Grid) -> None:
        self.grid = grid

    def __getattr__(self, _: str) -> Callable[..., bool]:
        return lambda *_, **__: False
