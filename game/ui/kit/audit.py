"""Finding what a frame has clipped, cut short or drawn on top of something else."""

from itertools import combinations

from game.ui.kit.layout import Box
from game.ui.kit.pane import Pane

SLACK = 1.5
"""Rounding to pixels moves an edge by up to this much."""


def _overlap(one: Box, other: Box) -> bool:
    shared = one.clip(other)
    return shared.w > SLACK and shared.h > SLACK


def faults(gui: Pane) -> list[str]:
    """Text or controls that leave the window, cross the edge of a panel or control, or lie on each other."""
    texts = [(f"text {m.text!r}", m.box.clip(m.clip), m.box, m.clip) for m in gui.marks]
    controls = [
        (f"control {w.label!r}", w.seen, w.box, w.scroll.box.inflate(8, 0) if w.scroll else gui.window)
        for w in gui.widgets
        if w.press or w.drag
    ]
    frames = [box for box, _ in gui.grounds]
    found = []
    for kind, edges in ((texts, frames + [seen for _, seen, _, _ in controls]), (controls, frames)):
        for name, seen, box, clip in kind:
            # Only a scrolling area may hide part of something, and only above and below.
            room = clip.inflate(2 * SLACK, 2 * SLACK if clip == gui.window else 10**7)
            if not room.contains(box):
                found.append(f"{name} is clipped")
            elif any(_overlap(seen, edge) and not edge.inset(-SLACK).contains(seen) for edge in edges):
                found.append(f"{name} crosses an edge")
        found += [f"{a[0]} overlaps {b[0]}" for a, b in combinations(kind, 2) if _overlap(a[1], b[1])]
    return found


def cut_short(gui: Pane) -> list[str]:
    """The texts that end in an ellipsis for want of room, as a very long name may."""
    return [mark.text for mark in gui.marks if mark.cut]
