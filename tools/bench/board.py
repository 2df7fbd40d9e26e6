"""Time the board by itself: frames while a battle plays, opening a large map, and panning across it.

    uv run python -m tools.bench.board

Frames are timed by the drawing thread's CPU clock, off screen at 1080p, from an empty art cache.
"""

import math
import os
import tempfile
import time
from itertools import cycle
from random import Random

import pygame as pg

from game.model.grid import square_name
from game.model.scenario import Scenario
from game.play.session import Session
from game.storage.scenario import parse_scenario
from game.ui.art.cache import finish_writing
from game.ui.board import BoardView, Overlays, threat_of

FRAME = 1 / 60
SIZE = (1920, 1080)
_TYPES = ("town_guard", "halberdier", "axeman", "duellist", "crossbowman", "wolf")


def field(width: int, height: int, fighters: int) -> Scenario:
    """Two sides in blocks, with a road, a river and scattered trees between them."""
    rng = Random(1)
    rows = [rng.choices(".T;,", (90, 4, 4, 2), k=width) for _ in range(height)]
    rows[height // 2] = [":"] * width
    for y, row in enumerate(rows):
        row[width // 2] = "=" if y == height // 2 else "-" if y % 3 else "~"
    units, types = [], cycle(_TYPES)
    for index in range(fighters // 2):
        kind, (rank, file) = next(types), divmod(index, height // 3)
        for side, x in (("west", width // 2 - 5 - 2 * rank), ("east", width // 2 + 5 + 2 * rank)):
            y = height // 6 + 2 * file
            rows[y][x] = "."
            units.append(f'{{id="{side}{index}", side="{side}", type="{kind}", at="{square_name((x, y))}"}}')
    ground = "\n".join("".join(row) for row in rows)
    return parse_scenario(
        f'format = 1\nname = "Field"\nmap = """\n{ground}\n"""\nunits = [{",".join(units)}]\n'
    )


def frame(view: BoardView, screen: pg.Surface, overlays: Overlays) -> float:
    """Milliseconds to update and draw once."""
    began = time.thread_time()
    view.update(FRAME)
    view.draw(screen, overlays)
    return (time.thread_time() - began) * 1000


def opened(scenario: Scenario, screen: pg.Surface) -> tuple[Session, BoardView]:
    session = Session(scenario, {side.id: "recruit" for side in scenario.sides}, seed=1)
    view = BoardView(session.state, screen.get_rect())
    print(f"  first frame {frame(view, screen, Overlays()):.0f} ms")
    while view.update(FRAME):
        view.draw(screen)
    return session, view


def report(times: list[float]) -> None:
    times = sorted(times)
    median, slow, slowest = (times[int(share * (len(times) - 1))] for share in (0.5, 0.99, 1))
    print(f"  {len(times)} frames: median {median:.1f} ms, 99% under {slow:.1f} ms, slowest {slowest:.1f} ms")


def battle(screen: pg.Surface) -> None:
    print("20x14, 12 fighters, animating")
    session, view = opened(field(20, 14, 12), screen)
    times: list[float] = []
    while len(times) < 2500 and (beat := session.poll()):
        view.play(beat)
        while view.busy:
            times.append(frame(view, screen, Overlays(selected=view.shown.turn.unit)))
    report(times)


def pan(screen: pg.Surface) -> None:
    print("64x44, 100 fighters, panning at 600 px/s with every threat shown")
    session, view = opened(field(64, 44, 100), screen)
    overlays = Overlays(
        threats=tuple(threat_of(session.state, fighter) for fighter in session.state.standing)
    )
    times = []
    view.camera.pan(math.inf, math.inf)
    for step in range(800):
        view.camera.pan(*pg.Vector2(-10, 0).rotate(90 * (step // 100)))
        times.append(frame(view, screen, overlays))
    report(times)


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as home:
        os.environ["ATBAY_HOME"] = home
        pg.display.init()
        screen = pg.display.set_mode(SIZE)
        battle(screen)
        pan(screen)
        finish_writing()


if __name__ == "__main__":
    main()
