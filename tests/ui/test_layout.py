"""Nothing on any screen is clipped or lies on anything else, even with long accented names."""

import pytest

from game.ui.kit import audit
from game.ui.screens.rules import RulesScreen
from tests.ui.driver import Driver, leave_unpainted
from tools.screens.table import SCREENS

SHAPES = [((1280, 720), None), ((1920, 1080), 1.5), ((1920, 1080), None)]


@pytest.mark.parametrize("name", SCREENS)
def test_every_screen_fits(name, monkeypatch):
    leave_unpainted(monkeypatch)
    game = Driver(blind=True)
    SCREENS[name](game.app, True)
    game.step(2)
    for size, scale in SHAPES:
        game.resize(size, scale)
        assert game.faults() == [], (size, scale)


def test_every_section_of_the_rules_fits():
    game = Driver(RulesScreen, blind=True)
    for section in range(len(game.top.sections)):
        game.top.chosen = section
        game.app.draw()
        page = game.top.focus.scrolling[-1]
        for offset in range(0, int(page.height), int(page.box.h)):
            page.offset = offset
            game.app.draw()
            assert game.faults() + audit.cut_short(game.app.gui) == []
            assert not any(sign in words for words in game.texts() for sign in "*`|#")
