"""Random clicks and keys at every screen: no crash, and always a way out.

ATBAY_FUZZ sets how many inputs each screen gets, and ATBAY_FUZZ_SEED which ones. Frames are laid out
but not painted, unless ATBAY_FUZZ_PAINT is set.
"""

import os
from random import Random

import pygame
import pytest

from game.ui.kit.keys import ACTIONS
from tests.ui.driver import Driver, leave_unpainted
from tools.screens.table import SCREENS

INPUTS = int(os.environ.get("ATBAY_FUZZ", "60"))
PAINT = "ATBAY_FUZZ_PAINT" in os.environ
SEED = os.environ.get("ATBAY_FUZZ_SEED", "1")
KEYS = ["tab", "tab", "shift+tab", "up", "down", "left", "right", "return", "return", "space", "escape"]
KEYS += ["backspace", "delete", "home", "end", "page up", "page down", "ctrl+a", "q", "7"]
TEXTS = ["a", "7", "-", " ", "é", "Ж", "中", "\n", "../", "{0}", "W" * 90]
WANDER = 8
"""How many inputs may go to other screens before the one being tested is opened again."""


def poke(game, rng):
    anywhere = (rng.randrange(game.app.surface.width), rng.randrange(game.app.surface.height))
    seen = [widget for widget in game.top.focus.widgets if widget.seen and (widget.press or widget.drag)]
    roll = rng.random()
    if roll < 0.25 and seen:
        game.tap(game.app.gui.real(rng.choice(seen).seen).center)
    elif roll < 0.45:
        game.tap(anywhere, button=rng.choice([1, 1, 1, 2, 3]))
    elif roll < 0.5:
        game.drag(game.app.router.mouse or anywhere, anywhere, button=rng.choice([1, 1, 2, 3]))
    elif roll < 0.55:
        game.wheel(rng.choice([-3, -1, 1, 3]))
    elif roll < 0.8:
        game.press(rng.choice(KEYS))
    elif roll < 0.9:
        actions = [action for scope in game.top.scopes or ACTIONS for action in ACTIONS[scope]]
        game.press(game.app.keys.key(rng.choice(actions or ["rules"])) or "tab")
    elif roll < 0.95:
        game.type(rng.choice(TEXTS))
    else:
        game.step(1, seconds=0.5)


def leave(game, rng):
    """Get back to the title as a lost player would: by Escape, or by a button that sounds like the way."""
    for _ in range(80):
        if len(game.app.screens) <= 1:
            return
        exits = [
            w
            for w in game.top.focus.widgets
            if w.press and w.label.startswith(("Quit to", "Discard", "Leave"))
        ]
        if exits:
            game.click(rng.choice(exits).label)
        else:
            game.press("escape")
    raise AssertionError(f"no way out of {type(game.top).__name__}, with {game.labels()}")


@pytest.mark.parametrize("name", SCREENS)
def test_random_input(name, monkeypatch):
    if not PAINT:
        leave_unpainted(monkeypatch)
    rng, game = Random(f"{name} {SEED}"), Driver(blind=not PAINT)
    app, left = game.app, INPUTS
    try:
        while left > 0:
            if not app.screens:
                app.start()
            app.settings.keys = {}
            SCREENS[name](app, rng.random() < 0.3)
            tested, away = type(game.top), 0
            game.step()
            while left > 0 and len(app.screens) > (name != "title") and away < WANDER:
                poke(game, rng)
                left -= 1
                away = 0 if app.screens and type(game.top) is tested else away + 1
            leave(game, rng)
    finally:
        app.close()
        pygame.event.clear()
