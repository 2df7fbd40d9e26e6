"""Panning and zooming a board, by mouse and by key."""

import pygame

from game.ui.board import Camera

SLOP = 8
"""How far, in pixels, the mouse may slip in what is still a click."""
_PANS = {"pan_left": (1, 0), "pan_right": (-1, 0), "pan_up": (0, 1), "pan_down": (0, -1)}


class Steering:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._pressed: tuple[int, tuple[int, int]] | None = None
        self.dragging = False

    def act(self, action: str) -> bool:
        """Do an action if it is one of the "Board" keys."""
        camera = self._camera
        if action in _PANS:
            stride = camera.clear.height / 14
            camera.pan(_PANS[action][0] * stride, _PANS[action][1] * stride)
        elif action in ("zoom_in", "zoom_out"):
            camera.zoom(1 if action == "zoom_in" else -1)
        elif action == "whole_map":
            camera.fit()
        else:
            return False
        return True

    def event(self, event: pygame.Event, pointer: tuple[int, int] | None) -> int | None:
        """Drag with any button to pan. Returns the button if this event completes a click instead."""
        if event.type == pygame.MOUSEWHEEL and event.y:
            self._camera.zoom(max(-3, min(3, event.y)), pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed, self.dragging = (event.button, event.pos), False
        elif event.type == pygame.MOUSEMOTION and self._pressed:
            if not any(event.buttons):
                self._pressed, self.dragging = None, False
            elif self.dragging or pygame.Vector2(event.pos).distance_to(self._pressed[1]) > SLOP:
                self.dragging = True
                self._camera.pan(*event.rel)
        elif event.type == pygame.MOUSEBUTTONUP and self._pressed and self._pressed[0] == event.button:
            clicked, self._pressed, self.dragging = not self.dragging, None, False
            return int(event.button) if clicked else None
        return None
