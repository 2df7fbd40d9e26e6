"""What a key press is called, whatever the keyboard's layout."""

from string import ascii_lowercase

import pygame

STEERING = "qweasd"
"""The keys that are chosen for where they lie under the left hand, and not for their letters."""

_LATIN = range(0x21, 0x250)
_US_NAMES = dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A))
_MODIFIERS = (
    ("ctrl", pygame.KMOD_CTRL | pygame.KMOD_GUI),
    ("alt", pygame.KMOD_ALT),
    ("shift", pygame.KMOD_SHIFT),
)


def chord(event: pygame.Event) -> str:
    """The name of a key press with its modifiers, or "" for a modifier alone.

    The number row, and the letters of another alphabet, are named as on a US keyboard.
    """
    place = _US_NAMES.get(event.dict.get("scancode", 0), "")
    name = _name(event.key)
    foreign = len(name) <= 1 and event.key not in _LATIN
    return _held(event, place if place.isdigit() or (place and foreign) else name)


def as_printed(event: pygame.Event) -> str:
    """As `chord`, but by the layout's own letter, which a player's settings may hold."""
    return _held(event, _name(event.key))


def _name(key: int) -> str:
    if pygame.K_LCTRL <= key <= pygame.K_RGUI:
        return ""
    name = "return" if key == pygame.K_KP_ENTER else pygame.key.name(key, use_compat=False)
    return name.lower().removeprefix("keypad ").replace("pageup", "page up").replace("pagedown", "page down")


def _held(event: pygame.Event, name: str) -> str:
    return name and "".join(f"{word}+" for word, mask in _MODIFIERS if event.mod & mask) + name


class Keyboard:
    """Fits the default keys to the layout in use.

    A steering key stays in its place, and trades letters with the key that it would clash with: on AZERTY
    W becomes Z, and Z becomes W.
    """

    def __init__(self) -> None:
        self._traded: dict[str, str] = {}
        if pygame.display.get_init():
            # pygame's one way to ask where a letter lies: this looks a key up by its scancode.
            scancodes = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
            for key in _LATIN:
                self.learn(scancodes[key], key)

    def learn(self, scancode: int, key: int) -> None:
        place = _US_NAMES.get(scancode)
        if place and place in STEERING and key in _LATIN:
            letter = _name(key)
            holder = next((default for default, now in self._traded.items() if now == letter), letter)
            self._traded |= {holder: self._traded.get(place, place), place: letter}

    def fit(self, default: str) -> str:
        """Shortcuts with Ctrl keep their letters, as in any program."""
        letter = default.removeprefix("shift+")
        return default.removesuffix(letter) + self._traded.get(letter, letter)
