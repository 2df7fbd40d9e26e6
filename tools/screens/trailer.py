"""Film the README's moving picture: the real battle screen, played with its own mouse events.

python -m tools.screens.trailer docs/pictures/trailer.gif
"""

import argparse
import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from game.model.orders import END, Strike
from game.model.questions import Answer, AskOrder
from game.model.state import State
from game.play.session import Session
from game.storage.scenario import load_scenario
from game.ui.app import App
from game.ui.art.cache import finish_writing
from game.ui.battle.screen import BattleScreen

WINDOW = (1280, 720)
FRAME = 0.08
_ARROW = ((0, 0), (0, 25), (6, 19), (11, 29), (15, 27), (11, 18), (19, 18))


def raider(state: State) -> Answer:
    """Charges at once, and leaves his legs open."""
    question = state.question
    assert question
    if not isinstance(question, AskOrder):
        return "legs" if question.kind == "open" else question.options[0]
    return END if state.turn.ordered else Strike("charge", "edda")


class Film:
    def __init__(self, app: App, screen: BattleScreen) -> None:
        self.app, self.screen = app, screen
        self.pointer = pygame.Vector2(520, 470)
        self.frames: list[Image.Image] = []

    def roll(self, seconds: float) -> None:
        for _ in range(round(seconds / FRAME)):
            self.app.step(FRAME)
            frame = self.app.surface.copy()
            arrow = [self.pointer + corner for corner in _ARROW]
            pygame.draw.polygon(frame, "white", arrow)
            pygame.draw.polygon(frame, "black", arrow, 2)
            self.frames.append(Image.frombytes("RGB", WINDOW, pygame.image.tobytes(frame, "RGB")))

    def _place(self, what: str) -> tuple[int, int]:
        """Of a button by its label, or of a fighter by its id."""
        for widget in self.app.top.focus.widgets:
            if widget.label == what and widget.press:
                return self.app.gui.real(widget.seen).center
        return self.screen.board.camera.rect_of(self.screen.session.state.fighters[what].at).center

    def click(self, what: str, look: float) -> None:
        """Glide to it, rest there while its odds are read, and click."""
        start, end = self.pointer, self._place(what)
        for share in (0.2, 0.55, 0.85, 1):
            self.pointer = start.lerp(end, share)
            if share == 1:
                pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=end, rel=(1, 1), buttons=(0, 0, 0)))
                self.app.step(0)
                while self.screen.hud.attention.work_ahead():
                    pass
                self.app.draw()
            self.roll(FRAME)
        self.roll(look)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.Event(kind, pos=end, button=1))
        self.app.step(0)
        pygame.event.post(pygame.Event(pygame.WINDOWLEAVE))
        self.roll(FRAME)

    def until_asked(self, unit: str) -> None:
        screen = self.screen
        for _ in range(200):
            if screen.flow.waiting and not screen.board.busy and screen.session.state.actor.id == unit:
                self.roll(0.4)
                return
            self.roll(FRAME)
        raise RuntimeError(f"the fight has changed: {unit} was never asked for an order")

    def save(self, path: Path) -> None:
        # One palette and no dither, so that what does not move is stored once.
        samples = self.frames[:: len(self.frames) // 8]
        strip = Image.new("RGB", (WINDOW[0], WINDOW[1] * len(samples)))
        for number, frame in enumerate(samples):
            strip.paste(frame, (0, WINDOW[1] * number))
        palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=round(FRAME * 1000), loop=0)


def shoot() -> Film:
    app = App(WINDOW)
    app.settings.lessons_offered = True
    app.settings.policies["ward"] = "always"
    scenario = load_scenario(Path(__file__).with_suffix(".toml"))
    screen = BattleScreen(app, Session(scenario, {"watch": "human", "raiders": raider}), autosave=False)
    app.start(lambda _: screen)
    app.draw()
    for _ in range(400):
        app.step(0.1)
    film = Film(app, screen)
    film.roll(0.6)
    film.click("Ward", 1.4)
    film.until_asked("edda")
    film.click("End turn", 0)
    film.until_asked("tom")
    film.click("brandt", 2.0)
    film.until_asked("edda")
    film.click("brandt", 2.0)
    film.until_asked("edda")
    app.close()
    return film


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    path = parser.parse_args().picture
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", ATBAY_LANGUAGE="en")
    with tempfile.TemporaryDirectory() as os.environ["ATBAY_HOME"]:
        film = shoot()
        finish_writing()
    film.save(path)
    print(f"{path}: {len(film.frames) * FRAME:.0f} s, {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
