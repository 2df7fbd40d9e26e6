"""Hotkeys under other layouts."""

import pygame
import pytest

from game.ui.kit.keyboard import chord
from game.ui.kit.keys import ACTIONS
from game.ui.kit.screen import Screen
from tests.ui.driver import Driver

US = "qwertyuiopasdfghjkl;zxcvbnm,./[]\\"
LAYOUTS = {
    "us": US,
    "french": "azertyuiopqsdfghjklmwxcvbn,;:!^$*",
    "german": "qwertzuiopasdfghjklöyxcvbnm,.-ü+#",
    "dvorak": "',.pyfgcrlaoeuidhtns;qjkxbmwvz/=\\",
    "colemak": "qwfpgjluy;arstdhneiozxcvbkm,./[]\\",
    "turkish f": "fgğıodrnhpuieaütkmlyjövcçzsb.,qwx",
    "russian": "йцукенгшщзфывапролджячсмитьбю.хъ\\",
    "greek": ";ςερτυθιοπασδφγηξκλ΄ζχψωβνμ,./[]\\",
    "hebrew": "/'קראטוןםפשדגכעיחלךףזסבהנמצתץ.][\\",
}
SIGNS = {
    ";": "SEMICOLON",
    ",": "COMMA",
    ".": "PERIOD",
    "/": "SLASH",
    "[": "LEFTBRACKET",
    "]": "RIGHTBRACKET",
    "\\": "BACKSLASH",
}
SCANCODES = [getattr(pygame, f"KSCAN_{SIGNS.get(place, place.upper())}") for place in US]


class Listener(Screen):
    scopes = ("Board", "Battle")
    heard = None

    def draw(self, gui):
        pass

    def act(self, action):
        self.heard = action


def playing_with(layout, monkeypatch):
    """The game, once the desktop has switched layout."""
    game, places = Driver(Listener, blind=True), dict(zip(map(ord, LAYOUTS[layout]), SCANCODES, strict=True))
    monkeypatch.setattr(pygame.key, "ScancodeWrapper", lambda _: [places.get(key, 0) for key in range(0x250)])
    game.post(pygame.KEYMAPCHANGED)
    game.step()
    return game


def strike(game, layout, place, mod=0):
    """The action of the key that lies where a US keyboard has `place`."""
    game.top.heard, index = None, US.index(place)
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        game.post(kind, key=ord(LAYOUTS[layout][index]), scancode=SCANCODES[index], mod=mod)
    game.step()
    return game.top.heard


@pytest.mark.parametrize("layout", LAYOUTS)
def test_steering_keeps_its_place_and_every_action_has_a_key(layout, monkeypatch):
    game = playing_with(layout, monkeypatch)
    heard = {place: strike(game, layout, place) for place in US}
    steering = ["pan_up", "pan_left", "pan_down", "pan_right", "zoom_out", "zoom_in"]
    assert [heard[place] for place in "wasdqe"] == steering
    lettered = {name for name, (_, key, _) in ACTIONS["Battle"].items() if len(key) == 1 and key.isalpha()}
    assert lettered | {"whole_map"} <= set(heard.values())


def test_the_keys_are_shown_by_the_letters_printed_on_them(monkeypatch):
    keys = playing_with("french", monkeypatch).app.keys
    shown = [keys.name(action) for action in ("pan_up", "pan_left", "undo", "rewind", "edit_undo", "speech")]
    assert shown == ["Z", "Q", "W", "Shift+W", "Ctrl+Z", "M"]


def test_a_letter_follows_its_print_in_a_latin_layout(monkeypatch):
    assert strike(playing_with("german", monkeypatch), "german", "y") == "undo"


def test_a_layout_is_learnt_from_its_keys_if_the_desktop_does_not_announce_it():
    game = Driver(Listener, blind=True)
    assert [strike(game, "french", place) for place in "wzqa"] == ["pan_up", "undo", "zoom_out", "pan_left"]


@pytest.mark.parametrize(("layout", "key"), [("russian", "ц"), ("french", "z")])
def test_a_key_that_the_player_chose_comes_before_a_default(layout, key, monkeypatch):
    game = playing_with(layout, monkeypatch)
    game.app.settings.keys = {"hint": key}
    assert strike(game, layout, "w") == "hint"


@pytest.mark.parametrize(
    ("letter", "scancode", "name"),
    [("м", pygame.KSCAN_V, "ctrl+v"), ("z", pygame.KSCAN_W, "ctrl+z"), ("é", pygame.KSCAN_2, "ctrl+2")],
)
def test_shortcuts_work_in_any_alphabet(letter, scancode, name):
    pygame.display.init()
    assert (
        chord(pygame.Event(pygame.KEYDOWN, key=ord(letter), scancode=scancode, mod=pygame.KMOD_LCTRL)) == name
    )
