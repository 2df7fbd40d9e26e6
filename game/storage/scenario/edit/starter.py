"""The text that a new scenario starts from."""

from collections.abc import Mapping

from game import ASSETS
from game.storage.scenario.edit.writer import to_toml, toml_value
from game.storage.scenario.read.source import Source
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


def new_campaign(name: str) -> str:
    """A company of three, and no battle yet."""
    types = {"captain": "sergeant", "guard": "town_guard", "bowman": "archer"}
    company = [{"id": id, "type": kind} for id, kind in types.items()]
    return to_toml({"format": FORMAT, "name": name, "company": company})


def campaign_battle(name: str, party: Mapping[str, str], format: int) -> str:
    """A field that plays at once: a place for each of `party`, by id and type, and two foes."""
    places = [
        {"id": id, "type": kind, "side": "heroes", "at": f"b{row}", "company": True}
        for (id, kind), row in zip((party or {"guard": "town_guard"}).items(), (6, 4, 8, 2), strict=False)
    ]
    foes = [{"type": "bandit", "side": "foes", "at": at} for at in ("n5", "n7")]
    tables = Source(blank(), "").tables() | {"format": format, "name": name, "units": places + foes}
    return to_toml(tables)
