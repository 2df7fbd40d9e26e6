"""Where each panel lies, for any window."""

from typing import NamedTuple

from game.ui.kit.layout import Box

GAP = 8
TOP = 62
TOOLS = 250
LEDGE = 28


class Layout(NamedTuple):
    goals: Box
    """The column at the top left: the goals, and under them what is being said."""
    turn_order: Box
    tools: Box
    board: Box
    """The part that no panel covers all the way across."""
    ledge: Box
    """Along the top of the foot: what has just happened, and the orders that the moment calls for."""
    foot: Box
    card: Box
    sheet: Box
    bar: Box
    log: Box
    """Another fighter's card takes its place while that fighter is pointed at, and its end moves up."""
    long_log: Box


def lay_out(window: Box) -> Layout:
    roomy = window.h >= 840
    room = window.copy()
    foot = room.cut_bottom(202 if roomy else 180)
    ledge = room.cut_bottom(LEDGE)
    top = room.cut_top(TOP + 14 * roomy)
    side = min(392, max(312, (window.w - 700) / 2.3))
    row = foot.centred(min(foot.w, 1900), foot.h).inset(GAP, 6)
    card, log = row.cut_left(side, GAP), row.cut_right(side, GAP)
    bar = row.cut_bottom(62 if roomy else 52, 6)
    return Layout(
        goals=Box(GAP, GAP, 300 if roomy else 272, ledge.top - 2 * GAP),
        turn_order=top.centred(top.w - 2 * (330 if roomy else 294), top.h),
        tools=Box(window.right - GAP - TOOLS, GAP, TOOLS, 42),
        board=room,
        ledge=ledge,
        foot=foot,
        card=card,
        sheet=row,
        bar=bar,
        log=log,
        long_log=Box(log.x, top.bottom + 40, log.w, ledge.top - top.bottom - 40 - GAP),
    )
