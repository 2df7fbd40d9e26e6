"""The rows of the table of screens, by subject.

A row is a function that opens its screen over the title. It may write to the user's folder, so whoever
runs it sets `ATBAY_HOME` first. `awkward` asks for four sides and names that are long and accented.
"""

from collections.abc import Callable

from game.ui.app import App

Opener = Callable[[App, bool], None]
SCREENS: dict[str, Opener] = {}


def row(opener: Opener) -> Opener:
    SCREENS[opener.__name__] = opener
    return opener
