"""Render every screen to PNG at 720p, at 1080p, and at 1080p with the interface at 150%.

python -m tools.screens.shots FOLDER [SCREEN ...] [--awkward] [--size 720p] [--language es]

A size may also be written as 2560x1440@2. With `-` for FOLDER, nothing is painted or written, which is
much quicker: only the faults are listed, and it fails if there is one.
"""

import argparse
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pygame
from pytest import MonkeyPatch

from game.storage.languages.catalogues import VARIABLE, shipped_languages, speak
from game.ui.app import App
from game.ui.art.cache import finish_writing
from game.ui.kit import audit
from game.ui.screens.rules import RulesScreen
from tools.screens.content import content_rows
from tools.screens.table import SCREENS
from tools.screens.unpainted import leave_unpainted

SIZES = {"720p": ((1280, 720), None), "1080p": ((1920, 1080), None), "1080p-150": ((1920, 1080), 1.5)}


def shape(size: str) -> tuple[tuple[int, int], float | None]:
    """The window, and the interface's scale."""
    if size in SIZES:
        return SIZES[size]
    if not (found := re.fullmatch(r"(\d+)x(\d+)(?:@(\d(?:\.\d+)?))?", size)):
        raise ValueError(f"write a size as one of {', '.join(SIZES)}, or as 2560x1440@2")
    return (int(found[1]), int(found[2])), float(found[3]) if found[3] else None


def show(name: str, size: str, awkward: bool, painted: bool = True) -> App:
    """A game with no window, at one of its screens, once that has stopped changing."""
    window, scale = shape(size)
    app = App(window)
    app.settings.ui_scale, app.settings.lessons_offered = scale, True
    if not painted:
        app.surface.set_clip((0, 0, 0, 0))
    app.start()
    SCREENS[name](app, awkward)
    # The lower screens are seen through an overlay, so each in turn is given time to paint itself.
    stack = app.screens[:]
    for depth in range(min(2, len(stack)), len(stack) + 1):
        app.screens[:] = stack[:depth]
        app.draw()
        for _ in range(400 if painted else 3):
            if not app.step(0.1):
                break
    return app


def faults_on(app: App) -> list[str]:
    return [*audit.faults(app.gui), *(f"cut short: {words!r}" for words in audit.cut_short(app.gui))]


def audited(name: str, sizes: list[str], awkward: bool) -> dict[str, list[str]]:
    """The faults of a screen, each with the sizes at which it shows. Of the rules, every section is read."""
    app, found = show(name, sizes[0], awkward, painted=False), dict[str, list[str]]()
    for size in sizes:
        window, app.settings.ui_scale = shape(size)
        app.surface = pygame.Surface(window, 0, 32)
        app.surface.set_clip((0, 0, 0, 0))
        for _ in _pages(app):
            app.draw()
            for fault in faults_on(app):
                found[fault] = list(dict.fromkeys([*found.get(fault, ()), size]))
    app.close()
    return found


def _pages(app: App) -> Iterator[None]:
    if not isinstance(screen := app.top, RulesScreen):
        yield
        return
    for section in range(len(screen.sections)):
        screen.chosen = section
        app.draw()
        page = screen.focus.scrolling[-1]
        for offset in range(0, int(page.height), int(page.box.h)):
            page.offset = offset
            yield


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("screens", nargs="*", help=f"all, or some of: {', '.join(SCREENS)}")
    parser.add_argument("--awkward", action="store_true", help="four sides, and long accented names")
    parser.add_argument("--size", action="append", help=f"{', '.join(SIZES)} or WIDTHxHEIGHT@SCALE")
    parser.add_argument("--language", default="en", choices=shipped_languages())
    parser.add_argument(
        "--content", action="store_true", help="also each shipped battle, page, event and type"
    )
    options = parser.parse_args()
    sizes, faulty = options.size or list(SIZES), False
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    os.environ.pop(VARIABLE, None)
    with tempfile.TemporaryDirectory() as os.environ["ATBAY_HOME"]:
        speak(options.language)
    SCREENS.update(content_rows() if options.content else ())
    if unknown := set(options.screens) - set(SCREENS):
        parser.error(f"there is no screen called {', '.join(sorted(unknown))}")
    try:
        list(map(shape, sizes))
    except ValueError as error:
        parser.error(str(error))
    if only_audit := str(options.folder) == "-":
        leave_unpainted(MonkeyPatch())
    else:
        options.folder.mkdir(parents=True, exist_ok=True)
    for name in options.screens or SCREENS:
        for size in sizes[:1] if only_audit else sizes:
            with tempfile.TemporaryDirectory() as os.environ["ATBAY_HOME"]:
                if only_audit:
                    for fault, where in audited(name, sizes, options.awkward).items():
                        print(f"{name} ({', '.join(where)}): {fault}", flush=True)
                        faulty = True
                else:
                    app = show(name, size, options.awkward)
                    pygame.image.save(app.surface, path := options.folder / f"{name}-{size}.png")
                    print(path, *faults_on(app), sep="\n    ")
                    app.close()
                finish_writing()
    if faulty:
        sys.exit(1)


if __name__ == "__main__":
    main()
