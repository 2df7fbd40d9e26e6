"""The text that a new scenario starts from."""

from game import ASSETS
from game.storage.scenario.edit.writer import to_toml, toml_value
from game.storage.scenario.spec import FORMAT
from game.words.translation import _


def starter(name: str) -> str:
    """A small battle with every part explained in comments."""
    return (ASSETS / "starter.toml").read_text(encoding="utf-8").replace('"My Battle"', toml_value(name[:80]))


def blank(width: int = 16, height: int = 11) -> str:
    """An empty field with two sides, for the editor."""
    sides = {
        "heroes": {"colour": "blue", "seat": "human"},
        "foes": {"colour": "orange", "seat": "veteran"},
    }
    return to_toml(
        {"format": FORMAT, "name": _("Untitled"), "map": ("." * width + "\n") * height, "sides": sides}
    )
