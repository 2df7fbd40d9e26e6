"""At Bay: a turn-based tactics game about distance."""

from pathlib import Path

VERSION = "1.0.0"
ASSETS = Path(__file__).parent.parent / "assets"
SCENARIOS = Path(__file__).parent.parent / "scenarios"
RULES_PAGE = Path(__file__).parent.parent / "docs" / "rules.md"
