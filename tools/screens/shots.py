"""Render every screen to PNG at 720p, at 1080p, and at 1080p with the interface at 150%.

python -m tools.screens.shots FOLDER [SCREEN ...] [--awkward] [--size 720p]
"""

import argparse
import os
import tempfile
from pathlib import Path

import pygame

from game.ui.app import App
from game.ui.art.cache import finish_writing
from game.ui.kit import audit
from tools.screens.table import SCREENS

SIZES = {"720p": ((1280, 720), None), "1080p": ((1920, 1080), None), "1080p-150": ((1920, 1080), 1.5)}


def show(name: str, size: str, awkward: bool) -> App:
    """A game with no window, at one of its screens, once that has stopped changing."""
    app = App(SIZES[size][0])
    app.settings.ui_scale, app.settings.lessons_offered = SIZES[size][1], True
    app.start()
    SCREENS[name](app, awkward)
    # The lower screens are seen through an overlay, so each in turn is given time to paint itself.
    stack = app.screens[:]
    for depth in range(min(2, len(stack)), len(stack) + 1):
        app.screens[:] = stack[:depth]
        app.draw()
        for _ in range(400):
            if not app.step(0.1):
                break
    return app


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("screens", nargs="*", help=f"all, or some of: {', '.join(SCREENS)}")
    parser.add_argument("--awkward", action="store_true", help="four sides, and long accented names")
    parser.add_argument("--size", choices=SIZES, action="append")
    options = parser.parse_args()
    if unknown := set(options.screens) - set(SCREENS):
        parser.error(f"there is no screen called {', '.join(sorted(unknown))}")
    options.folder.mkdir(parents=True, exist_ok=True)
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    for name in options.screens or SCREENS:
        for size in options.size or SIZES:
            with tempfile.TemporaryDirectory() as os.environ["ATBAY_HOME"]:
                app = show(name, size, options.awkward)
                pygame.image.save(app.surface, path := options.folder / f"{name}-{size}.png")
                cut = [f"cut short: {words!r}" for words in audit.cut_short(app.gui)]
                print(path, *audit.faults(app.gui), *cut, sep="\n    ")
                app.close()
                finish_writing()


if __name__ == "__main__":
    main()
