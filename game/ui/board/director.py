"""Playing beats: one event after another, each for as long as it takes."""

import math
from collections import deque
from collections.abc import Callable

from game.model import events as ev
from game.model.state import Beat, State
from game.ui.board.camera import Camera
from game.ui.board.choreography import Choreography
from game.ui.board.gestures import Script
from game.ui.board.progress import advanced
from game.ui.board.stage import Stage


class Director:
    def __init__(self, stage: Stage, camera: Camera) -> None:
        self.stage = stage
        self.settled = stage.state
        self.play_sound: Callable[[str], None] | None = None
        self.on_event: Callable[[ev.Event], None] | None = None
        self.choreography = Choreography(stage, camera, self._sound)
        self._beats: deque[Beat] = deque()
        self._script: Script | None = None
        self._wait = 0.0
        self._hushed = False

    @property
    def busy(self) -> bool:
        return self._script is not None or bool(self._beats)

    def cut_to(self, state: State) -> None:
        self._beats.clear()
        self._script, self._wait, self.settled = None, 0, state
        self.choreography.cut()
        self.stage.cut_to(state)

    def play(self, beat: Beat) -> None:
        self._beats.append(beat)

    def advance(self, seconds: float) -> None:
        while self.busy and seconds >= self._wait:
            self.stage.advance(self._wait)
            seconds -= self._wait
            script = self._script = self._script or self._perform(self._beats.popleft())
            wait = next(script, None)
            if self._script is script:  # or else a listener has cut to another state
                self._script, self._wait = (None, 0) if wait is None else (script, wait)
        self._wait = max(0, self._wait - seconds)
        self.stage.advance(seconds)

    def skip(self) -> None:
        """Finish all that is queued, in silence. Every event is still reported."""
        self._hushed = True
        self.advance(math.inf)
        self._hushed = False

    def _sound(self, name: str) -> None:
        if self.play_sound and not self._hushed:
            self.play_sound(name)

    def _perform(self, beat: Beat) -> Script:
        for event in beat.events:
            yield from self.choreography.before(event)
            self.stage.show(advanced(self.stage.state, event, beat.state))
            if self.on_event:
                self.on_event(event)
                yield 0
            yield from self.choreography.after(event)
        self.settled = beat.state
        self.stage.settle(beat.state)
