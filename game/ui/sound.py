"""Sound effects and the score. The audio device opens on first use, and having none is no error."""

from functools import cached_property
from typing import Literal, get_args

import pygame as pg

from game import ASSETS

Effect = Literal[
    "step", "thrust", "swing", "heavy_swing", "shot", "hit", "critical", "miss",
    "ward_ready", "ward_held", "ward_passed", "advantage",
    "wound_head", "wound_torso", "wound_arms", "wound_legs",
    "fall", "drop", "sunder", "fire", "door", "splash", "grapple", "draw",
    "dice", "turn", "question", "click", "refuse", "victory", "defeat",
]  # fmt: skip
EFFECTS: tuple[Effect, ...] = get_args(Effect)
FOLDER = ASSETS / "sounds"


class Sounds:
    def __init__(self) -> None:
        self._effects_volume = 1.0
        self._music_volume = 1.0
        self._music_wanted = False
        self._music_started = False
        self._loaded: dict[str, pg.mixer.Sound] = {}

    @cached_property
    def _audible(self) -> bool:
        try:
            # The files' own format, so that none is held in memory at four times its size.
            pg.mixer.init(22050, -16, 1, 512, allowedchanges=0)
        except pg.error:
            return False
        pg.mixer.set_num_channels(16)
        return True

    def play(self, name: str) -> None:
        """Play one of `EFFECTS`."""
        if name not in EFFECTS:
            raise ValueError(f"there is no sound called {name!r}")
        if self._effects_volume and self._audible:
            if name not in self._loaded:
                self._loaded[name] = pg.mixer.Sound(FOLDER / f"{name}.wav")
            self._loaded[name].set_volume(self._effects_volume)
            self._loaded[name].play()

    def start_music(self) -> None:
        """Loop the score from now on. Calling this again does not restart it."""
        self._music_wanted = True
        self._tune_music()

    def set_volumes(self, master: float, effects: float, music: float) -> None:
        """Each is from 0 to 1."""
        self._effects_volume, self._music_volume = master * effects, master * music
        self._tune_music()

    def _tune_music(self) -> None:
        if not self._music_started and self._music_wanted and self._music_volume and self._audible:
            pg.mixer.music.load(FOLDER / "score.wav")
            pg.mixer.music.set_volume(self._music_volume)
            pg.mixer.music.play(loops=-1, fade_ms=1500)
            self._music_started = True
        elif self._music_started:
            pg.mixer.music.set_volume(self._music_volume)
