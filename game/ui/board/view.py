"""The board as a screen uses it: give it states and beats, update it, draw it."""

import math
import time
from collections.abc import Callable

from pygame import Surface, Vector2
from pygame.typing import RectLike

from game.model.events import Event
from game.model.state import Beat, State
from game.ui.art.figures import Foundry
from game.ui.art.terrain import TerrainPainter
from game.ui.board.camera import Camera
from game.ui.board.director import Director
from game.ui.board.overlays import NO_OVERLAYS, Overlays
from game.ui.board.scene import draw_scene
from game.ui.board.stage import Stage

# Seconds of baking allowed in a frame: a map's first, and one in which figures, the camera or nothing moves.
_OPENING, _MOVING, _PANNING, _STILL = 0.15, 0.001, 0.003, 0.01
_LONGEST_FRAME = 0.1
"""After a stall or a sleep, animation goes on from where it was."""


class BoardView:
    """All in real pixels. `on_event` hears of each event as it is shown, skipped or not."""

    def __init__(
        self,
        state: State,
        viewport: RectLike,
        play_sound: Callable[[str], None] | None = None,
        on_event: Callable[[Event], None] | None = None,
    ) -> None:
        self.speed = 1.0
        self.reduced_motion = False
        self.scale = 1.0
        self.follow = True
        """Whether the camera keeps the action in view."""
        self.on_event = on_event
        self.unveiled = False
        """Whether the first screenful of the map has been painted."""
        self.camera = Camera(viewport, (state.grid.width, state.grid.height))
        self._stage = Stage(state)
        self._director = Director(self._stage, self.camera)
        self._director.play_sound, self._director.on_event = play_sound, self._report
        self._terrain = TerrainPainter(state.grid)
        self._foundry = Foundry()
        self._began: float | None = None
        """When this frame's update began."""
        self._late = 0.0
        """The seconds from then until the board was drawn: baking, planning and the battle itself."""
        self._drawn: tuple[object, ...] | None = None
        """How the last frame was seen: empty if it is out of date, None before the first."""
        self._frame_the_map(state)

    @property
    def state(self) -> State:
        """The last state settled on."""
        return self._director.settled

    @property
    def shown(self) -> State:
        """Positions, health and weapons as they are drawn now, which may be in the middle of a beat."""
        return self._stage.state

    @property
    def busy(self) -> bool:
        """Whether beats are still playing."""
        return self._director.busy

    @property
    def strained(self) -> bool:
        """Whether the last frame was a dear one: late, or with figures being baked or turned."""
        baked = self._foundry.baked or self._late > _MOVING
        return baked or any(actor.astir for actor in self._stage.actors.values())

    @property
    def panned(self) -> bool:
        """Whether the view has moved since it was last drawn."""
        return bool(self._drawn) and self._drawn != self._look()

    def show(self, state: State) -> None:
        """Jump to `state`, dropping anything queued."""
        self._director.cut_to(state)
        self._drawn = self._drawn and ()
        if self.camera.board != (state.grid.width, state.grid.height):
            self.camera.board = (state.grid.width, state.grid.height)
            self._frame_the_map(state)

    def play(self, beat: Beat) -> None:
        self._director.play(beat)

    def skip(self) -> None:
        self._director.choreography.follow = self.follow
        self._director.skip()
        self.camera.update(math.inf)
        self._drawn = self._drawn and ()

    def update(self, seconds: float) -> bool:
        """Move on by `seconds`, and say whether the board needs drawing again."""
        self._began = time.perf_counter()
        stage, camera, seconds = self._stage, self.camera, min(seconds, _LONGEST_FRAME)
        moving = self.busy or stage.moving or camera.gliding
        stage.reduced_motion, self._director.choreography.follow = self.reduced_motion, self.follow
        if moving:
            if self.speed == math.inf:
                self._director.skip()
            else:
                self._director.advance(seconds * self.speed)
            camera.update(
                math.inf if self.reduced_motion or self.speed == math.inf else seconds * max(1, self.speed)
            )
        camera.shake = Vector2(stage.shake * self.scale, 0).rotate(stage.shake * 1000)
        baking = self._terrain.busy
        self.unveiled |= self._drawn is not None and (self._terrain.sharp or not baking)
        if baking and self._drawn is not None:
            hurry = self._drawn == self._look() and not self._terrain.sharp
            panning = _MOVING if self._foundry.baked else _PANNING
            self._bake_terrain(self._budget(_STILL if hurry else panning))
        return moving or baking or self._foundry.behind > 0 or self._drawn != self._look()

    def draw(self, surface: Surface, overlays: Overlays = NO_OVERLAYS) -> None:
        camera, stage, clip = self.camera, self._stage, surface.get_clip()
        self._terrain.set_grid(stage.state.grid)
        self._terrain.set_picture(stage.state.scenario.map_image)
        if self._drawn is None:
            self._bake_terrain(_OPENING)
        self._late, self._began = time.perf_counter() - self._began if self._began else 0, None
        left = max(_MOVING / 2, self._budget(_PANNING) - self._late)
        self._foundry.allow(_OPENING / 2 if self._drawn is None else left)
        surface.set_clip(camera.viewport.clip(clip))
        self._terrain.draw(surface, camera.origin, camera.square)
        draw_scene(surface, camera, stage, self._foundry, overlays, self.scale)
        surface.set_clip(clip)
        if self._drawn and not self._foundry.baked and self._late < _MOVING:
            self._foundry.tidy()
        self._drawn = self._look()

    def _budget(self, at_rest: float) -> float:
        return _MOVING if self.busy or self._stage.moving else at_rest

    def _report(self, event: Event) -> None:
        if self.on_event:
            self.on_event(event)

    def _look(self) -> tuple[object, ...]:
        return self.camera.origin, self.camera.square, tuple(self.camera.viewport), self.scale

    def _bake_terrain(self, seconds: float) -> None:
        self._terrain.bake(self.camera.viewport, self.camera.origin, self.camera.square, seconds * 1000)

    def frame_the_fight(self) -> None:
        """Fill the view, about the middle of the fighters, with the acting one well inside it."""
        self._frame_the_map(self.state)
        if standing := self.state.standing:
            across, down = zip(*(fighter.at for fighter in standing), strict=True)
            self.camera.centre_on(((min(across) + max(across)) / 2, (min(down) + max(down)) / 2))
            self.camera.reveal(self.state.fighters.get(self.state.turn.unit, standing[0]).squares)
            self.camera.update(math.inf)

    def _frame_the_map(self, state: State) -> None:
        self.camera.fit(whole=False)
        if first := state.fighters.get(state.turn.unit) or next(iter(state.standing), None):
            self.camera.centre_on(first.at)
