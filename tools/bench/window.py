"""Measure the window: launch times, peak memory, frames, forecasts and idling. Memory figures need Linux.

python -m tools.bench.window [--window] [--beside CHECKOUT] [--runs N] [PART ...]

Each figure comes from a fresh process that runs the real `atbay` command, with a probe for its main loop.
With --beside, another checkout's command takes turns with this one's, so that both meet the same load.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from ast import literal_eval
from collections.abc import Callable
from operator import methodcaller
from pathlib import Path
from random import Random
from statistics import median

TYPES = ("town_guard", "man_at_arms", "halberdier", "duellist", "archer", "axeman")
FIELDS = {"small": (20, 14, 12), "large": (64, 44, 100), "vast": (128, 128, 200)}
TIMES = (
    "median {median:.1f}, p95 {p95:.1f}, p99 {p99:.1f}, worst {worst:.1f} ms of CPU over {count:.0f}; "
    "p99 by the clock {clock:.1f}"
)
PROBES = Path(__file__).with_name("window_probes.py")

Figures = dict[str, float]


def field(width: int, height: int, fighters: int) -> str:
    """A river with a bridge, a road, scattered trees and rough ground, and two lines 45 ft apart."""
    whim, middle = Random(1), width // 2
    rows = [whim.choices(".T;,#", (86, 4, 5, 4, 1), k=width) for _ in range(height)]
    for y, row in enumerate(rows):
        row[middle - 1 : middle + 1] = "~~" if y % 6 == 0 else "--"
        if y - height // 2 in (-1, 0):
            row[:] = ":" * (middle - 1) + "==" + ":" * (width - middle - 1)
    units, deep = [], min(fighters // 2, height - 4)
    for number in range(fighters):
        east, (rank, place) = number % 2, divmod(number // 2, deep)
        x, y = middle + 4 + rank if east else middle - 5 - rank, (height - deep) // 2 + place
        rows[y][x] = "."
        column = ("" if x < 26 else chr(96 + x // 26)) + chr(97 + x % 26)
        side, kind = "east" if east else "west", TYPES[number // 2 % len(TYPES)]
        units.append(f'{{ id = "f{number}", side = "{side}", type = "{kind}", at = "{column}{y + 1}" }},')
    ground = "\n".join("".join(row) for row in rows)
    return "\n".join(["format = 1", "seed = 1", f"map = '''\n{ground}\n'''", "units = [", *units, "]"])


class Game:
    """One checkout's `atbay`, with a user's folder of its own."""

    def __init__(self, python: Path, maps: Path, home: Path, window: bool) -> None:
        self._python, self._maps, self._home = python, maps, home
        self._environment = os.environ | {"ATBAY_HOME": str(home), "SDL_AUDIODRIVER": "dummy"}
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)
        if not window:
            self._environment["SDL_VIDEODRIVER"] = "dummy"

    def run(
        self, probe: str, name: str = "", *options: str, height: int = 720, cold: bool = False
    ) -> Figures:
        if cold:
            shutil.rmtree(self._home, ignore_errors=True)
        command = ["play", str(self._maps / f"{name}.toml"), *options] if name else []
        began = time.time()
        done = subprocess.run(
            [self._python, "-P", PROBES, probe, str(height), *command],
            env=self._environment,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        figures: Figures = literal_eval(done.stdout.splitlines()[-1])
        return figures | {"seconds": figures.get("ready", began) - began}


class Bench:
    def __init__(self, folder: Path, window: bool, beside: Path | None, runs: int) -> None:
        pythons = [Path(sys.executable), *([python_of(beside)] if beside else [])]
        self._games = [Game(python, folder, folder / f"home{n}", window) for n, python in enumerate(pythons)]
        self._runs = runs
        for name, size in FIELDS.items():
            (folder / f"{name}.toml").write_text(field(*size), encoding="utf-8")

    def show(self, label: str, form: str, measure: Callable[[Game], Figures], runs: int = 1) -> None:
        """A line for each checkout: `form`, filled with the medians."""
        rounds = [[measure(game) for game in self._games] for _ in range(runs)]
        for heading, own in zip((label, "    beside it"), zip(*rounds, strict=True), strict=False):
            medians = {key: median(run[key] for run in own) for key in own[0]}
            print(f"{heading:<58}{form.format(**medians)}", flush=True)

    def warm(self, name: str, *options: str) -> None:
        """Unmeasured: it compiles the code, and stays until the art is in the cache."""
        for game in self._games:
            game.run("warm", name, *options)

    def launch(self, label: str, name: str, *options: str, cold: bool = False) -> None:
        if not cold:
            self.warm(name, *options)
        form = "{seconds:.3f} s ({cpu:.3f} s of CPU)"
        self.show(label, form, lambda game: game.run("launch", name, *options, cold=cold), self._runs)


def python_of(checkout: Path) -> Path:
    return checkout.absolute() / ".venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def computers(level: str) -> tuple[str, ...]:
    return "--ai", f"west={level}", "--ai", f"east={level}"


def board(bench: Bench) -> None:
    bench.launch("Playable board, 20x14 with 12", "small", "--hotseat")


def launches(bench: Bench) -> None:
    bench.launch("Menu", "")
    bench.launch("Playable board, 20x14 with 12, empty art cache", "small", "--hotseat", cold=True)
    bench.launch("Playable board, 64x44 with 100", "large", "--hotseat")
    bench.launch("  with an empty art cache", "large", "--hotseat", cold=True)


def memory(bench: Bench) -> None:
    bench.warm("small", "--hotseat")
    for level in ("recruit", "veteran"):
        bench.show(
            f"Peak memory at 720p, {level}s fighting",
            "{memory:.1f} MiB, {worker:.1f} for its worker, {others:.1f} for other processes",
            methodcaller("run", "battle", "small", *computers(level)),
        )


def tour(bench: Bench) -> None:
    bench.show(
        "Peak memory at 720p, roaming 128x128 with 200",
        "{halfway:.0f} MiB after one tour, {memory:.0f} MiB after two",
        lambda game: game.run("roam", "vast", "--hotseat"),
    )


def frames(bench: Bench) -> None:
    for label, cold in (("Frames at 1080p while animating, empty art cache", True), ("  again", False)):
        battle = methodcaller("run", "battle", "small", *computers("veteran"), height=1080, cold=cold)
        bench.show(label, TIMES, battle)


def pans(bench: Bench) -> None:
    label = "Frames at 1080p panning 64x44 with 100"
    bench.show(label, TIMES, lambda game: game.run("pan", "large", "--hotseat", height=1080))


def hovers(bench: Bench) -> None:
    label = "A hover: plan, forecast and frame, 20x14 with 12"
    bench.show(label, TIMES, lambda game: game.run("hover", "small", "--hotseat"))
    bench.show("Idle", "{share:.1%} of a core", lambda game: game.run("idle", "small", "--hotseat"))


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part for part in (board, launches, memory, tour, frames, pans, hovers)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"all, or some of: {', '.join(PARTS)}")
    parser.add_argument("--window", action="store_true", help="use the real display, not SDL's dummy one")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="another one, installed in its .venv")
    parser.add_argument("--runs", type=int, default=5, metavar="N", help="launches to each median")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    if options.beside and not python_of(options.beside).exists():
        parser.error(f"there is no {python_of(options.beside)}: run `uv sync` in that checkout")
    if options.runs < 1:
        parser.error("--runs must be 1 or more")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.window, options.beside, options.runs)
        for part in options.parts or PARTS:
            PARTS[part](bench)


if __name__ == "__main__":
    main()
