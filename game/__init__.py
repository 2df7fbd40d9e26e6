"""At Bay: a turn-based tactics game about distance."""

from pathlib import Path

from game.moved import forward_old_paths

VERSION = "2.0.0"
ASSETS = Path(__file__).parent.parent / "assets"
SCENARIOS = Path(__file__).parent.parent / "scenarios"
RULES_PAGE = Path(__file__).parent.parent / "docs" / "rules.md"

forward_old_paths()
