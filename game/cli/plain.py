"""The usual ways to open a board, read without Typer, which takes a tenth of a launch to set up."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_SPECIAL = re.compile(r"^[-~]|[*?\[%$]")
"""An option, or what Typer expands on Windows."""


class PlainPlay(NamedTuple):
    scenario: str
    hotseat: bool
    ai: list[str] | None
    seed: int | None


def plain_play(words: Sequence[str]) -> PlainPlay | None:
    """`play SCENARIO [--hotseat] [--ai SIDE=LEVEL]... [--seed N]`. All else, slips included, is Typer's."""
    if len(words) < 2 or words[0] != "play" or _SPECIAL.search(words[1]):
        return None
    play, rest = PlainPlay(words[1], False, None, None), iter(words[2:])
    for option in rest:
        if option == "--hotseat":
            play = play._replace(hotseat=True)
        elif option == "--ai" and not _SPECIAL.search(value := next(rest, "-")):
            play = play._replace(ai=[*(play.ai or ()), value])
        elif option == "--seed" and re.fullmatch("[0-9]{1,20}", value := next(rest, "")):
            play = play._replace(seed=int(value))
        else:
            return None
    return play
