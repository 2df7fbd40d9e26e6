"""Measure the window: launch times, peak memory, frames, forecasts and idling. Memory figures need Linux.

python -m tools.bench.window [--window] [PART ...]

Each figure comes from a fresh process that runs the real `atbay` command, with a probe for its main loop.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median

TYPES = ("town_guard", "man_at_arms", "halberdier", "duellist", "archer", "axeman")
FIELDS = {"small": (20, 14, 12), "large": (64, 44, 100), "vast": (128, 128, 200)}
LAUNCHES = 3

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


class Bench:
    def __init__(self, folder: Path, window: bool) -> None:
        self._folder, self._home = folder, folder / "home"
        self._environment = os.environ | {"ATBAY_HOME": str(self._home), "SDL_AUDIODRIVER": "dummy"}
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)
        if not window:
            self._environment["SDL_VIDEODRIVER"] = "dummy"
        for name, size in FIELDS.items():
            (folder / f"{name}.toml").write_text(field(*size), encoding="utf-8")

    def run(
        self, probe: str, name: str = "", *options: str, height: int = 720, cold: bool = False
    ) -> Figures:
        if cold:
            shutil.rmtree(self._home, ignore_errors=True)
        command = ["play", str(self._folder / f"{name}.toml"), *options] if name else []
        began = time.time()
        done = subprocess.run(
            [sys.executable, "-m", "tools.bench.window_probes", probe, str(height), *command],
            env=self._environment,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        figures: Figures = json.loads(done.stdout.splitlines()[-1])
        return figures | {"seconds": figures.get("ready", began) - began}

    def launch(self, label: str, name: str, cold: bool = False) -> None:
        options = ["--hotseat"] * bool(name)
        # Unmeasured: it compiles the code and, for a warm start, stays until the art is in the cache.
        if not cold:
            self.run("warm", name, *options)
        runs = [self.run("launch", name, *options, cold=cold) for _ in range(LAUNCHES)]
        seconds, cpu = (median(run[key] for run in runs) for key in ("seconds", "cpu"))
        print(f"{label:<58}{seconds:.2f} s ({cpu:.2f} s of CPU)")


def report(label: str, figures: Figures) -> None:
    times = ", ".join(f"{key} {figures[key]:.1f}" for key in ("median", "p95", "p99", "worst"))
    print(
        f"{label:<58}{times} ms of CPU over {figures['count']:.0f}; p99 by the clock {figures['clock']:.1f}"
    )


def launches(bench: Bench) -> None:
    bench.launch("Menu", "")
    bench.launch("Playable board, 20x14 with 12", "small")
    bench.launch("  with an empty art cache", "small", cold=True)
    bench.launch("Playable board, 64x44 with 100", "large")
    bench.launch("  with an empty art cache", "large", cold=True)


def memory(bench: Bench) -> None:
    for level in ("recruit", "veteran"):
        figures = bench.run("battle", "small", "--ai", f"west={level}", "--ai", f"east={level}")
        worker = f" and {figures['worker']:.0f} MiB for its worker" * bool(figures["worker"])
        print(f"{f'Peak memory at 720p, {level}s fighting':<58}{figures['memory']:.0f} MiB{worker}")
    figures = bench.run("roam", "vast", "--hotseat")
    label = "Peak memory at 720p, roaming 128x128 with 200"
    print(f"{label:<58}{figures['halfway']:.0f} MiB after one tour, {figures['memory']:.0f} MiB after two")


def frames(bench: Bench) -> None:
    computers = ("--ai", "west=veteran", "--ai", "east=veteran")
    report(
        "Frames at 1080p while animating, empty art cache",
        bench.run("battle", "small", *computers, height=1080, cold=True),
    )
    report("  the same battle again", bench.run("battle", "small", *computers, height=1080))
    report("Frames at 1080p panning 64x44 with 100", bench.run("pan", "large", "--hotseat", height=1080))


def hovers(bench: Bench) -> None:
    report("A hover: plan, forecast and frame, 20x14 with 12", bench.run("hover", "small", "--hotseat"))
    figures = bench.run("idle", "small", "--hotseat")
    print(f"{'Idle':<58}{figures['share']:.1%} of a core")


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part for part in (launches, memory, frames, hovers)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"all, or some of: {', '.join(PARTS)}")
    parser.add_argument("--window", action="store_true", help="use the real display, not SDL's dummy one")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.window)
        for part in options.parts or PARTS:
            PARTS[part](bench)


if __name__ == "__main__":
    main()
