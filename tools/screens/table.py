"""Every screen of the game and how to get there, for the screenshots, the layout test and the fuzz."""

from importlib import import_module
from pkgutil import iter_modules

from tools.screens import rows
from tools.screens.rows import SCREENS, Opener, row
from tools.screens.rows.campaign import journey
from tools.screens.rows.samples import LONG_NAME, scenario, scenario_text, session

__all__ = ["LONG_NAME", "SCREENS", "Opener", "journey", "row", "scenario", "scenario_text", "session"]

for _subject in iter_modules(rows.__path__, f"{rows.__name__}."):
    import_module(_subject.name)


def __getattr__(name: str) -> Opener:
    """A row may be imported from here by its name."""
    if name not in SCREENS:
        raise AttributeError(f"there is no screen called {name}")
    return SCREENS[name]
