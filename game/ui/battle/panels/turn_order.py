"""The strip of portraits: the acting fighter first, then those to come, a page at a time."""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate

from pygame import Surface

from game.model.state import Fighter, State
from game.ui.art import icons, paint
from game.ui.art.paint import BROWN, CREAM, GOLD, NIGHT
from game.ui.battle.panels.sides import draw_health, draw_portrait, livery_of
from game.ui.board.overlays import colour_of
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.glossary import term
from game.words.names import short_names
from game.words.translation import _

ROUND, ARROW, SLANT = 58, 18, 12
WIDEST = 120
"""A place grows to this for a long name."""


@lru_cache(maxsize=2)
def _banner(size: tuple[int, int], slant: int) -> Surface:
    wide, high = size
    corners = [(0, -2), (wide, -2), (wide - slant, high - 1), (slant, high - 1)]
    return paint.render(paint.path(paint.trace(corners), NIGHT, BROWN, slant / 10), size)


class TurnOrder:
    def __init__(self, pick: Callable[[Fighter], object] | None = None) -> None:
        self._pick = pick
        self._page = ("", 0)
        """The turn in which the strip was paged, and how many fighters it is past."""

    def draw(self, gui: Gui, box: Box, state: State) -> Fighter | None:
        """Centred along the top of `box`. Returns the fighter that the mouse or keyboard is on."""
        order, acting = state.round.order, state.turn.unit
        now = order.index(acting) if acting in order else 0
        coming = [(n < now, state.fighters[order[n]]) for n in (*range(now, len(order)), *range(now))]
        coming = [(later, fighter) for later, fighter in coming if not fighter.down]
        names = short_names(tuple(fighter.profile.name for fighter in state.fighters.values()))
        least, spare = box.h * 0.8, box.w - ROUND - 2 * SLANT - 8
        widths = [
            max(least, min(WIDEST, gui.measure(names[fighter.profile.name], 12, "semi") + 8))
            for _later, fighter in coming
        ]
        paged = sum(widths) > spare
        spare -= 2 * ARROW * paged
        furthest = len(coming) - bisect_right(list(accumulate(reversed(widths))), spare)
        first = min(self._page[1] if self._page[0] == acting else 0, furthest)
        count = bisect_right(list(accumulate(widths[first:])), spare)
        taken = sum(widths[first : first + count])
        slack = min((spare - taken) / max(1, count), least if paged else least * 0.3)
        strip = box.centred(ROUND + 2 * SLANT + 8 + taken + count * slack + 2 * ARROW * paged, box.h)
        gui.image(strip, _banner(gui.real(strip).size, gui.px(SLANT)))
        room = gui.ground(strip).inset(SLANT + 4, 0)
        self._draw_round(gui, room.cut_left(ROUND), state)
        if paged:
            self._draw_arrow(gui, room.cut_left(ARROW), "left", (acting, max(0, first - count)), first > 0)
            more = first + count < len(coming)
            self._draw_arrow(gui, room.cut_right(ARROW), "right", (acting, first + count), more)
        pointed = None
        for number, (later, fighter) in enumerate(coming[first : first + count], first):
            cell = room.cut_left(widths[number] + slack)
            if later and number and not coming[number - 1][0]:
                gui.fill(Box(cell.x - 1, cell.y + 8, 2, cell.h - 26), GOLD)
            if self._draw_fighter(gui, cell, state, fighter, names[fighter.profile.name]):
                pointed = fighter
        return pointed

    def _draw_round(self, gui: Gui, box: Box, state: State) -> None:
        number, limit = max(1, state.round.number), state.rules.round_limit
        heading = _("Round {number}: a draw at the end of round {limit}").format(number=number, limit=limit)
        line = _("A gold line marks where the next round begins.")
        gui.tip(box, f"{heading}\n{term('Initiative', state.rules).meaning} {line}")
        room = box.centred(box.w, 48)
        gui.text(room.cut_top(17), _("ROUND"), 12, "quiet", "semi", "centre")
        gui.text(room, str(number), 27, face="title", align="centre")

    def _draw_arrow(self, gui: Gui, box: Box, way: str, page: tuple[str, int], possible: bool) -> None:
        if possible:
            label = _("Earlier fighters") if way == "left" else _("Later fighters")
            widget = gui.area(box.inset(0, 8), label, partial(setattr, self, "_page", page), tip=label)
            gui.icon(box.centred(12, 12), way, gui.face(widget))

    def _draw_fighter(self, gui: Gui, cell: Box, state: State, fighter: Fighter, shown: str) -> bool:
        acting, name = fighter.id == state.turn.unit, fighter.profile.name
        press = partial(self._pick, fighter) if self._pick else None
        widget = gui.area(cell.inset(1), name, press, key=f"order of {fighter.id}")
        room = cell.inset(1, 2)
        gui.text(
            room.cut_bottom(15).inset(1, 0).move(0, -1),
            shown,
            13,
            GOLD if acting else "quiet",
            "semi",
            "centre",
        )
        side = room.h - (4 if acting else 9)
        face = Box(room.centerx - side / 2, room.bottom - 4 - side, side, side)
        draw_portrait(gui, face, state, fighter, GOLD if acting else CREAM if widget.hot else None)
        health = Box(face.x + 2, face.bottom, side - 4, 5)
        draw_health(gui, health, fighter, livery_of(state, fighter).light, "#54463a")
        if fighter.ward:
            pin = icons.pin("ward", gui.px(20), colour_of(state, fighter))
            gui.image(Box(face.right - 14, face.bottom - 17, 20, 20), pin)
        return widget.hot
