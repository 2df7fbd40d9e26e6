import subprocess
import sys

import pygame
import pytest

from game.ui.kit.layout import Box
from game.ui.kit.screen import Screen
from game.ui.window import ui_scale
from tests.ui.driver import Driver


class Workshop(Screen):
    """A board with one panel, and work that must not be lost."""

    has_board = True

    def __init__(self, app):
        super().__init__(app)
        self.heard, self.closed = [], False

    def draw(self, gui):
        gui.button(gui.panel(Box(0, 0, 300, 100)).cut_left(100), "Break", lambda: 1 / 0)

    def event(self, event):
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self.heard.append(event.dict.get("key") or event.pos)

    def ask_to_close(self, proceed):
        self.app.confirm("Discard?", "It is not saved.", "Discard", proceed)

    def close(self):
        self.closed = True

    def rescue(self):
        return "somewhere/rescue.json"


@pytest.mark.parametrize(
    ("size", "automatic", "largest"),
    [((1280, 720), 1, 1), ((1920, 1080), 1.25, 1.5), ((2560, 1440), 1.75, 2), ((3840, 2160), 2.5, 3)],
)
def test_the_scale_is_what_the_window_allows(size, automatic, largest):
    assert (ui_scale(size, None), ui_scale(size, 8), ui_scale(size, 1)) == (automatic, largest, 1)


def test_nothing_is_drawn_while_nothing_happens():
    game = Driver()
    game.step(3)
    assert not any(game.app.step(0.1) for _ in range(20))


def test_a_board_hears_what_the_widgets_do_not():
    game = Driver(Workshop, blind=True)
    game.click((250, 50))
    assert game.app.pointer is None
    game.click((600, 400))
    assert game.app.pointer == (600, 400)
    game.press("left", "tab", "right", "escape", "up")
    assert game.top.heard == [(600, 400), pygame.K_LEFT, pygame.K_UP]


def test_closing_the_window_asks_before_discarding_work():
    game = Driver(Workshop, blind=True)
    workshop = game.top
    for answer, closed in (("Cancel", False), ("Discard", True)):
        game.post(pygame.QUIT)
        game.post(pygame.QUIT)
        game.step()
        game.click(answer)
        assert (workshop.closed, game.app.screens[-1:]) == (closed, [] if closed else [workshop])


def test_an_unexpected_error_is_logged_and_the_game_rescued(home, monkeypatch):
    game = Driver(Workshop, blind=True)
    workshop, seen = game.top, []
    game.tab_to("Break")
    game.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)

    def between_frames(_):
        seen.append(game.shows("somewhere/rescue.json") and game.shows(next(home.glob("logs/*")).name))
        game.post(pygame.QUIT)

    monkeypatch.setattr("time.sleep", lambda seconds: game.app.screens and between_frames(seconds))
    game.app.loop()
    assert (seen, workshop.closed) == ([True], True)
    assert "ZeroDivisionError" in next(home.glob("logs/*")).read_text()


def test_the_title_opens_a_window_without_the_engine():
    code = "import sys; from game.ui.app import App; a = App(); a.start(); a.step(0); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "game.ui.screens.title" in loaded
    assert not {"esper", "game.engine.battle", "game.storage.scenario", "game.ui.board", "markdown_it"} & set(
        loaded
    )


def test_a_tap_is_not_repeated_because_the_frame_after_it_was_slow():
    def tabbed(*frames):
        game = Driver(blind=True)
        for kinds in frames:
            for kind in kinds:
                game.post(kind, key=pygame.K_TAB, mod=0)
            game.step()
        return game.top.focus.id

    down, up = pygame.KEYDOWN, pygame.KEYUP
    assert tabbed([down], [down, down, up]) == tabbed([down, up])
    assert tabbed([down], [down]) == tabbed([down, up, down, up]) != tabbed([down, up])
