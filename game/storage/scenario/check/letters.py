"""Letters that the fonts cannot draw."""

from collections.abc import Callable

from msgspec import Struct, to_builtins

from game.storage.scenario.faults import Findings
from game.storage.scenario.read.source import texts

_SHOWN = (
    "id", "name", "title", "side", "description", "briefing", "ending", "draw_ending",
    "text", "say", "speaker", "before", "after", "ask", "label", "names", "places",
)  # fmt: skip


def check_letters(spec: Struct, lacking: Callable[[str], str], findings: Findings) -> None:
    """Warn, where each first appears, of the letters that the fonts cannot draw."""
    seen: set[str] = set()
    for place, text in texts(to_builtins(spec)):
        if text.isascii() or not any(step in _SHOWN for step in place[-2:]) or len(seen) > 500:
            continue
        fresh = [letter for letter in dict.fromkeys(text) if not letter.isascii() and letter not in seen][
            :200
        ]
        seen.update(fresh)
        if missing := lacking("".join(fresh)):
            cause = f"the game's fonts cannot draw {' '.join(missing[:12])}"
            findings.warn(place, cause, "they have Latin, Greek and Cyrillic")
