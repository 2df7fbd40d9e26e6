"""The way taken, drawn as a road with a stone for each battle and page."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from pygame import Surface

from game.model.campaign import Chapter, Stop, StoryPage
from game.play.campaign import Journey, trail
from game.storage.progress import Step
from game.ui.art import paint
from game.ui.art.paint import CREAM, GOLD, INK
from game.ui.kit.gui import BLUE, Gui
from game.ui.kit.layout import Box

IN_VIEW = 10
TRACK = 64
_LOST = ("#6b2a22", "#c8705f", CREAM)


class Stone(NamedTuple):
    stop: Stop | None = None
    """None for what is still unknown."""
    arrived: int | None = None
    """How many steps of the trail had been taken there. None where the journey is now."""
    left: Step | None = None
    number: int = 0
    """Of a battle, along this road."""
    forks: bool = False
    """Whether another way led from it."""


def stones(journey: Journey) -> list[Stone]:
    campaign, steps = journey.campaign, journey.progress.trail
    visits = trail.visits(campaign, steps)
    if campaign.straight:
        last = {visit.stop.id: visit for visit in visits}
        reached = (
            campaign.number(here)
            if isinstance(here := trail.stop_at(campaign, steps), Chapter)
            else len(last)
        )
        visits = [last[each.id] for each in campaign.chapters[: reached + 1] if each.id in last]
    laid, battles = [], 0
    for stop, arrived, left in visits:
        battles += not isinstance(stop, StoryPage)
        step, forks = steps[left - 1] if left else None, len(set(campaign.leads_to(stop))) > 1
        laid.append(Stone(stop, arrived if left else None, step, battles, forks))
    if campaign.straight:
        return laid + [Stone(number=n + 1) for n in range(len(laid), len(campaign.chapters))]
    return laid + [Stone()] * (not journey.at_the_end)


def _bend(along: float) -> float:
    """How far down the track the road is, so many stones along."""
    return TRACK / 2 + 9 * math.sin(along * 1.9 + 2)


@lru_cache(maxsize=2)
def _track(size: tuple[int, int], width: float, forks: tuple[bool, ...], walked: int) -> Surface:
    pitch, body = width / len(forks), ""
    for at in (at for at, forked in enumerate(forks) if forked):
        away, x = 1 if _bend(at + 0.4) < TRACK / 2 else -1, (at + 0.5) * pitch
        edge = TRACK / 2 + away * (TRACK / 2 - 6)
        turning = [
            (x + min(70, pitch * 0.6) * n / 6, _bend(at) + (edge - _bend(at)) * (n / 6) ** 1.6)
            for n in range(7)
        ]
        body += paint.line(turning, "#15110f", 10) + paint.line(turning, "#54463a", 5)
    points = [((step / 12 + 0.5) * pitch, _bend(step / 12)) for step in range(12 * (len(forks) - 1) + 1)]
    body += paint.line(points, "#15110f", 14) + paint.line(points, "#54463a", 9)
    behind = paint.line(points[: 12 * walked + 1], "#d9b97c", 9) if walked >= 0 else ""
    return paint.render(body + behind, size, (0, 0, width, TRACK))


def draw_milestones(
    gui: Gui, room: Box, road: Sequence[Stone], chosen: int, choose: Callable[[int], object]
) -> None:
    first = max(0, min(len(road) - IN_VIEW, chosen - IN_VIEW // 2))
    shown, walked = road[first : first + IN_VIEW], sum(stone.stop is not None for stone in road) - 1
    track, forks = room.copy().cut_top(TRACK), tuple(stone.forks for stone in shown)
    gui.image(track, _track(gui.real(track).size, track.w, forks, walked - first))
    for at, (stone, cell) in enumerate(zip(shown, room.columns(len(shown), 0), strict=True), first):
        size = 30 if isinstance(stone.stop, StoryPage) else 36
        disc = Box(0, 0, size, size)
        disc.center = (cell.centerx, cell.y + _bend(at - first))
        hot = stone.stop and gui.area(cell, stone.stop.name, partial(choose, at), key=f"stone {at}").hot
        if at == chosen or hot:
            gui.plate(disc.inflate(10, 10), None, GOLD if at == chosen else "quiet", 2, size / 2 + 5)
        _draw_stone(gui, disc, stone)
        if stone.stop:
            label, ink = cell.cut_bottom(cell.h - TRACK).inset(3, 0), "accent" if at == chosen else "ink"
            gui.paragraph(label, stone.stop.name, 14, ink, "semi", "centre", False)


def _draw_stone(gui: Gui, disc: Box, stone: Stone) -> None:
    lost = stone.left and stone.left.how == "lost"
    behind = _LOST if lost else (BLUE.dark, BLUE.light, CREAM)
    fill, edge, ink = (
        behind if stone.left else (GOLD, INK, INK) if stone.stop else ("#282220", "line", "quiet")
    )
    gui.plate(disc, fill, edge, 2, disc.w / 2)
    if isinstance(stone.stop, StoryPage):
        gui.icon(disc.inset(6), "flag" if stone.stop.ending else "book", ink)
    elif stone.left:
        gui.icon(disc.inset(9), "cross" if lost else "tick", ink)
    else:
        gui.text(disc, str(stone.number or "?"), 18, ink, "title", "centre")
