"""The two plots, as SVG."""

from collections.abc import Mapping, Sequence

from tools.simulate.balance.figures import Score

INK, PAPER, QUIET, BLUE, ORANGE = "#261c16", "#fbf3dc", "#6b563e", "#2f6fbd", "#e8791e"


def _svg(width: int, height: int, parts: list[str]) -> str:
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif">'
    )
    return "\n".join([start, f'<rect width="{width}" height="{height}" fill="{PAPER}"/>', *parts, "</svg>\n"])


def _text(x: float, y: float, words: str, anchor: str = "start", colour: str = INK) -> str:
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" font-size="13" text-anchor="{anchor}" fill="{colour}">{words}</text>'
    )


def _line(x0: float, y0: float, x1: float, y1: float, colour: str, width: float = 2) -> str:
    return f'<path d="M{x0:.1f} {y0:.1f}L{x1:.1f} {y1:.1f}" stroke="{colour}" stroke-width="{width}"/>'


def _mark(x: float, y: float, on: bool) -> str:
    if on:
        return f'<circle cx="{x:.1f}" cy="{y}" r="5" fill="{BLUE}"/>'
    return f'<path d="M{x - 4:.1f} {y - 4}h8v8h-8z" fill="{PAPER}" stroke="{ORANGE}" stroke-width="2"/>'


def claims_plot(rows: Sequence[tuple[str, Sequence[tuple[Score, Score]]]]) -> str:
    """A row for each trial: its scores with the rule on and off, for each of the stakes."""
    wide, top, bottom = 180, 56, 56 + 36 * len(rows)
    parts = [_mark(20, 20, True), _text(32, 24, "rule on"), _mark(100, 20, False), _text(112, 24, "rule off")]
    parts += [_text(14, top + 36 * n + 22, name) for n, (name, _) in enumerate(rows)]
    for panel, title in enumerate(("Wins to the death", "Wins for ground", "For ground, no blow")):
        left = 340 + panel * (wide + 44)
        parts.append(_text(left + wide / 2, 42, title, "middle"))
        for tick in range(0, 101, 25):
            x = left + wide * tick / 100
            parts += [
                _line(x, top, x, bottom, QUIET, 0.4),
                _text(x, bottom + 18, f"{tick}%", "middle", QUIET),
            ]
        for n, (_, panels) in enumerate(rows):
            for on, score in zip((True, False), panels[panel], strict=True):
                y, (low, high) = top + 36 * n + (12 if on else 24), score.interval
                parts.append(_line(left + wide * low, y, left + wide * high, y, BLUE if on else ORANGE))
                parts.append(_mark(left + wide * score.rate, y, on))
    return _svg(1000, bottom + 32, parts)


def weapons_plot(on: Mapping[str, float], off: Mapping[str, float]) -> str:
    """Each weapon's mean win rate against the others, with engagement on and off."""
    left, wide, top, bottom = 120, 480, 44, 44 + 26 * len(on)
    parts = [
        _mark(20, 20, True),
        _text(32, 24, "engagement on"),
        _mark(150, 20, False),
        _text(162, 24, "off"),
    ]
    for tick in range(0, 101, 25):
        x = left + wide * tick / 100
        parts += [_line(x, top, x, bottom, QUIET, 0.4), _text(x, bottom + 18, f"{tick}%", "middle", QUIET)]
    for n, weapon in enumerate(sorted(on, key=lambda weapon: -on[weapon])):
        y, now, before = top + 26 * n + 13, left + wide * on[weapon], left + wide * off[weapon]
        parts += [
            _text(14, y + 4, weapon),
            _line(before, y, now, y, QUIET),
            _mark(before, y, False),
            _mark(now, y, True),
        ]
    return _svg(640, bottom + 32, parts)
