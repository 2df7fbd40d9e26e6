"""What `tools.bench.window` runs inside the game.

python -P tools/bench/window_probes.py PROBE HEIGHT [ARGUMENT ...]

It runs under any checkout's Python, and imports next to nothing before the game does.
"""

import runpy
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.battle.screen import BattleScreen

FRAME = 1 / 60
BATTLE_FRAMES = 1500
Figures = dict[str, float]


def _peak_mib(process: str = "self") -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def _children() -> list[str]:
    mine = f"PPid:\t{Path('/proc/self').resolve().name}\n"
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # it has just ended
            found += [status.parent.name] * (mine in status.read_text())
    return found


class Frames:
    """Runs frames back to back, each a sixtieth of a second of game time, and keeps what they cost."""

    def __init__(self, app: "App") -> None:
        self.app, self.screen = app, cast("BattleScreen", app.top)
        self.cpu: list[float] = []
        self.clock: list[float] = []

    def step(self) -> bool:
        cpu, clock = time.thread_time(), time.perf_counter()
        if drew := self.app.step(FRAME):
            self.cpu.append(time.thread_time() - cpu)
            self.clock.append(time.perf_counter() - clock)
        return drew

    def settle(self) -> None:
        """Draw until nothing changes, unmeasured."""
        for _ in range(600):
            if not self.app.step(FRAME):
                return

    def figures(self) -> Figures:
        def at(times: list[float], share: float) -> float:
            return 1000 * sorted(times)[int(share * (len(times) - 1))]

        shares = {"median": 0.5, "p95": 0.95, "p99": 0.99, "worst": 1.0}
        figures = {name: at(self.cpu, share) for name, share in shares.items()}
        return figures | {"count": len(self.cpu), "clock": at(self.clock, 0.99)}


def launch(app: "App") -> Figures:
    """Until the first frame is on the screen, and takes orders if it is a battle."""
    app.step(0)
    assert not app.top.has_board or cast("BattleScreen", app.top).command.intent
    return {"ready": time.time(), "cpu": time.process_time()}


def warm(app: "App") -> Figures:
    from game.ui.art.cache import finish_writing

    Frames(app).settle()
    finish_writing()
    return {}


def battle(app: "App") -> Figures:
    frames = Frames(app)
    app.step(0)
    app.sounds.start_music()
    while len(frames.cpu) < BATTLE_FRAMES and app.top is frames.screen:
        if not frames.step():
            time.sleep(0.002)
    *others, worker = sorted([0, *map(_peak_mib, _children())])
    return frames.figures() | {"memory": _peak_mib(), "worker": worker, "others": sum(others)}


def pan(app: "App") -> Figures:
    """Round the map at 900 pixels a second, over ground that is not yet painted."""
    frames = Frames(app)
    frames.settle()
    for way in ((1, 0), (0, 1), (-1, 0), (-1, 0), (0, -1), (0, -1), (1, 0), (0, 1)):
        for _ in range(60):
            frames.screen.board.camera.pan(15 * way[0], 15 * way[1])
            frames.step()
    return frames.figures()


def roam(app: "App") -> Figures:
    """Two tours of the whole map, stopping for it to be painted, the second at another zoom."""
    frames, peaks = Frames(app), []
    camera = frames.screen.board.camera
    for _ in range(2):
        for y in range(10, 128, 36):
            for x in range(20, 128, 44):
                camera.centre_on((x, y))
                app.redraw()
                frames.settle()
        peaks.append(_peak_mib())
        camera.zoom(2)
    return {"halfway": peaks[0], "memory": peaks[1]}


def hover(app: "App") -> Figures:
    """As each turn of a recruits' battle begins, point at every foe and at a few squares."""
    import pygame

    from game.ai.levels import choose

    frames = Frames(app)
    screen = frames.screen
    while len(frames.cpu) < 500 and not screen.session.state.ended:
        screen.flow.skipping = True
        frames.settle()
        state, intent = screen.session.state, screen.command.intent
        if intent and not state.turn.ordered:
            for square in [*(foe.at for foe in intent.foes), *list(intent.planner.destinations)[::40]]:
                if not screen.board.camera.clear.contains(screen.board.camera.rect_of(square)):
                    screen.board.camera.centre_on(square)
                    frames.settle()
                pixel = screen.board.camera.rect_of(square).center
                pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0)))
                frames.step()
            pygame.event.post(pygame.Event(pygame.WINDOWLEAVE))
        if state.question:
            screen.flow.answer(choose(state, "recruit", 0))
    return frames.figures()


def idle(app: "App") -> Figures:
    """Five seconds of the game's own loop, music playing, once everything is painted."""
    import threading

    import pygame

    Frames(app).settle()
    app.sounds.start_music()
    time.sleep(1)
    shares, cpu, clock = [], time.process_time(), time.perf_counter()

    def stop() -> None:
        shares.append((time.process_time() - cpu) / (time.perf_counter() - clock))
        pygame.event.post(pygame.Event(pygame.QUIT))

    threading.Timer(5, stop).start()
    app.loop()
    return {"share": shares[0]}


class Probing:
    """An import hook, which puts a probe in place of the main loop when the game comes to import that."""

    def __init__(self, probe: Callable[["App"], Figures], height: int) -> None:
        self._probe, self._height = probe, height

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name != "game.ui.app" or not (spec := PathFinder.find_spec(name, path)):
            return None
        fit = self._fit

        class Loader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                super().exec_module(module)
                fit(module)

        spec.loader = Loader(name, str(spec.origin))
        return spec

    def _fit(self, window: ModuleType) -> None:
        probe, height = self._probe, self._height

        class Probed(window.App):  # type: ignore[name-defined, misc]
            def __init__(self) -> None:
                super().__init__()
                self.settings.lessons_offered, self._probing = True, False
                if self.window:
                    self.window.size = (height * 16 // 9, height)

            def loop(self) -> None:
                if self._probing:
                    super().loop()
                else:
                    self._probing = True
                    print(probe(self), flush=True)

        vars(window)["App"] = Probed


def main() -> None:
    probe = {each.__name__: each for each in (launch, warm, battle, pan, roam, hover, idle)}[sys.argv[1]]
    sys.meta_path.insert(0, Probing(probe, int(sys.argv[2])))
    del sys.argv[1:3]
    command = Path(sys.executable).with_stem("atbay")
    runpy.run_path(str(command), run_name="__main__")


if __name__ == "__main__":
    main()
