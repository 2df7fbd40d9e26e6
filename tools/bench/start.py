"""How soon the Linux download shows its title, beside the checkout: python -m tools.bench.start ARCHIVE

Both are watched from outside, through the pixels of an Xvfb screen.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tools.build.bundle import COMMAND
from tools.build.bundle.desk import bare_screen, expect, install

LAUNCHES = 9


def shows_a_picture(screen: Path) -> bool:
    """A new window is all one colour."""
    with screen.open("rb") as pixels:
        pixels.seek(screen.stat().st_size // 2)
        return len(set(pixels.read(8000))) > 8


def launch(program: Path, screen: Path, environment: dict[str, str]) -> float:
    while shows_a_picture(screen):
        time.sleep(0.01)
    began = time.perf_counter()
    with subprocess.Popen([program], env=environment, stdout=subprocess.DEVNULL) as game:
        while not shows_a_picture(screen):
            expect(game.poll() is None, f"{program} ended before it drew anything")
            time.sleep(0.002)
        seconds = time.perf_counter() - began
        game.terminate()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive")
    archive = parser.parse_args().archive
    with tempfile.TemporaryDirectory() as root, bare_screen("-fbdir", root) as display:
        environment = {
            "PATH": os.defpath,
            "DISPLAY": display,
            "ATBAY_HOME": f"{root}/home",
            "SDL_AUDIODRIVER": "dummy",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
        }
        folders = {"checkout": Path(sys.executable).parent, "download": install(archive, Path(root, "game"))}
        for name, folder in folders.items():
            times = [
                launch(folder / COMMAND, Path(root, "Xvfb_screen0"), environment) for _ in range(LAUNCHES)
            ]
            print(f"The {name}: {median(times):.2f} s, the median of {LAUNCHES}")


if __name__ == "__main__":
    main()
