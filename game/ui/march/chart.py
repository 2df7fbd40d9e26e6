"""The map of a march: three regions, the road behind, the ways on offer and what lies beyond them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import sin
from typing import NamedTuple

from pygame import Surface

from game.model.march.atlas import Region, WayKind
from game.model.march.run import ChronicleEntry
from game.play.march.chronicle import entry_text
from game.play.march.run import March
from game.ui.art import paint
from game.ui.art.country import Point, Stretch, country_map
from game.ui.art.paint import CREAM, GOLD, INK, PAPER
from game.ui.kit.gui import BLUE, Gui
from game.ui.kit.layout import Box
from game.words.translation import N_, _, stock

ICONS: dict[WayKind, str] = {
    "battle": "attack", "set_piece": "flag", "event": "signpost", "camp": "camp", "market": "market",
}  # fmt: skip
KINDS: dict[WayKind, str] = {
    "battle": N_("Battle"),
    "set_piece": N_("Great battle"),
    "event": N_("Event"),
    "camp": N_("Camp"),
    "market": N_("Market"),
}
_NEAR = 3.0
"""How many times wider than the others the region in hand is drawn."""
_RED, _FORK = "#9c2f0e", 36


class _Stop(NamedTuple):
    at: Point
    leg: int
    step: int
    kind: WayKind
    way: int = 0


def draw_chart(gui: Gui, box: Box, march: March, pointed: int | None = None) -> None:
    """`pointed` is the way on offer that the player is looking at."""
    run, room = march.run, gui.paper(box, 4)
    regions = [march.atlas.regions[id] for id in run.regions]
    shares = [_NEAR if leg == run.leg and not run.over else 1 for leg in range(len(regions))]
    spans = Box(0, 0, room.w, room.h).columns(shares, 0)
    steps = _steps(march, regions, spans)
    here = sum(len(region.road) for region in regions[: run.leg]) + run.step
    roads = tuple(tuple(stop.at for stop in step) for step in steps)
    # Every fork of this region is kept clear, taken or not, so that the woods stay where they are.
    whole = tuple(tuple(stop.at for stop in step) for step in _steps(march, regions, spans, afresh=True))
    middles = tuple(((step[0][0], _middle(step)),) for step in whole)
    clear = [point for road in (*_links(whole), *_links(middles)) for point in road[::4]]
    clear += [(span.x + x, y) for span in spans for x in range(20, 180, 20) for y in (12, 26)]
    stretches = [Stretch(r.country, span.left, span.right) for r, span in zip(regions, spans, strict=True)]
    size = gui.real(room).size
    if gui.shows(gui.real(room)):
        gui.image(room, country_map(size, gui.scale, stretches, clear, run.seed))
        gui.image(room, _road(size, gui.scale, roads, here))
    for leg, (region, span) in enumerate(zip(regions, spans, strict=True)):
        label = Box(room.x + span.x + 14, room.y + 8, span.w - 24, 22)
        gui.text(label, stock(region.name), 17, INK if leg <= run.leg else "quiet", "title")
    for number, step in enumerate(steps):
        for stop in step:
            centre = Box(room.x + stop.at[0], room.y + stop.at[1], 0, 0)
            if number < here or (run.over and _entries(march, stop)):
                _behind(gui, centre, stop, _entries(march, stop))
            else:
                _ahead(gui, centre, march, stop, number == here and not run.over, stop.way == pointed)


def _steps(
    march: March, regions: Sequence[Region], spans: Sequence[Box], afresh: bool = False
) -> list[list[_Stop]]:
    """The road forks only where it is still to be chosen, in the region in hand."""
    run, steps = march.run, list[list[_Stop]]()
    for leg, (region, span) in enumerate(zip(regions, spans, strict=True)):
        for step, kinds in enumerate(region.road):
            x = span.x + span.w * (step + 0.6) / (len(region.road) + 0.2)
            y = span.centery + 10 + span.h * 0.07 * sin(len(steps) * 0.9 + run.seed)
            if leg != run.leg or run.over or (step < run.step and not afresh):
                kinds = kinds[:1]
            elif step == run.step and not afresh:
                kinds = tuple(way.kind for way in ((run.way,) if run.way else run.ways))
            fork = min(_FORK, span.h * 0.5 / max(1, len(kinds) - 1))
            ys = [y + fork * (way - (len(kinds) - 1) / 2) for way in range(len(kinds))]
            steps.append([_Stop((x, ys[way]), leg, step, kind, way) for way, kind in enumerate(kinds)])
    return steps


def _links(steps: tuple[tuple[Point, ...], ...]) -> list[list[Point]]:
    return [road for pair in pairwise(steps) for road in _between(*pair)]


def _between(behind: Sequence[Point], ahead: Sequence[Point]) -> list[list[Point]]:
    """The ways of one step meet again before they part for the next."""
    meeting = ((behind[0][0] + ahead[0][0]) / 2, (_middle(behind) + _middle(ahead)) / 2)
    return [*(_bend(at, meeting) for at in behind), *(_bend(meeting, at) for at in ahead)]


def _middle(points: Sequence[Point]) -> float:
    return sum(point[1] for point in points) / len(points)


def _bend(start: Point, end: Point) -> list[Point]:
    (x, y), (to_x, to_y), shares = start, end, (n / 8 for n in range(9))
    return [(x + (to_x - x) * share, y + (to_y - y) * share * share * (3 - 2 * share)) for share in shares]


@lru_cache(maxsize=2)
def _road(size: tuple[int, int], scale: float, steps: tuple[tuple[Point, ...], ...], here: int) -> Surface:
    steps = (((2, _middle(steps[0])),), *steps)
    whole, trodden = _links(steps), _links(steps[: here + 1])
    layers = ((whole, "#7a6544", 6.5), (whole, "#ecdcb0", 4.5), (trodden, BLUE.dark, 3))
    body = "".join(paint.line(road, colour, width) for roads, colour, width in layers for road in roads)
    return paint.quick(paint.render(body, size, (0, 0, size[0] / scale, size[1] / scale)))


def _entries(march: March, stop: _Stop) -> list[ChronicleEntry]:
    return [entry for entry in march.run.chronicle if (entry.leg, entry.step) == (stop.leg, stop.step)]


def _disc(gui: Gui, centre: Box, size: float, fill: str, icon: str, ink: str, tip: str) -> None:
    box = centre.centred(size, size)
    gui.plate(box, fill, INK, 1.3, size / 2)
    gui.icon(box.inset(size * 0.2), icon, ink)
    gui.tip(box, tip)


def _behind(gui: Gui, centre: Box, stop: _Stop, entries: list[ChronicleEntry]) -> None:
    kind, tip = entries[-1].kind if entries else stop.kind, "\n".join(map(entry_text, entries))
    died = any(entry.died for entry in entries)
    lost = bool(entries) and entries[-1].result not in (None, "won")
    fill = INK if died else _RED if lost else BLUE.dark
    _disc(gui, centre, 28 if kind == "set_piece" else 22, fill, "grave" if died else ICONS[kind], CREAM, tip)


def _ahead(gui: Gui, centre: Box, march: March, stop: _Stop, now: bool, pointed: bool) -> None:
    great, name = stop.kind == "set_piece", _(KINDS[stop.kind])
    if now:
        _disc(gui, centre, 40 if pointed else 32, CREAM if pointed else GOLD, ICONS[stop.kind], INK, name)
    elif great:
        _disc(gui, centre, 30, _RED, "flag", CREAM, name)
    elif stop.leg == march.run.leg and not march.run.over:
        _disc(gui, centre, 26, PAPER, ICONS[stop.kind], "#6b563e", name)
    else:
        gui.plate(centre.centred(9, 9), PAPER, "#6b563e", 1.2, 4.5)
