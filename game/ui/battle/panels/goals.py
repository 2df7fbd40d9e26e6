"""The battle's name, each side's goals and their clocks."""

from collections.abc import Iterator

from game.model.state import Progress, State
from game.rules.goals import has_lapsed
from game.ui.art import icons
from game.ui.art.paint import GOLD
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.rich import Span
from game.words.goals import clock_text, goal_text
from game.words.terms import uncapitalised
from game.words.translation import _, ngettext

MOST_SHOWN = 4
SIZE = 14
_HEADING, _GOAL, _MORE = 36, 56, 18
TALLEST = _HEADING + MOST_SHOWN * _GOAL + _MORE


def _leaves(state: State) -> Iterator[tuple[Progress, str]]:
    """Each goal or part of one, in words that say whether it is needed as well as the last, or instead."""
    sides = set[str]()
    for whole in state.contention.goals:
        for number, progress in enumerate(whole.parts if whole.parts and not whole.goal.text else (whole,)):
            words = goal_text(state.scenario, progress.goal)
            if whole.goal.side in sides:
                joined = _("and {goal}") if number else _("or {goal}")
                words = joined.format(goal=uncapitalised(words))
            sides.add(whole.goal.side)
            yield progress, words


def clocks(state: State) -> list[str]:
    """Some go by where fighters stand, and so change when nothing else about the goals does."""
    return [clock_text(state, each) for whole in state.contention.goals for each in (whole, *whole.parts)]


def _lines(state: State, own_side: str | None) -> list[tuple[str | None, list[Span]]]:
    """Each goal with its side, the player's first. Anyone may also win by beating every foe."""
    scenario, lines = state.scenario, list[tuple[str | None, list[Span]]]()
    for progress, text in sorted(_leaves(state), key=lambda each: each[0].goal.side != own_side):
        if not progress.met and has_lapsed(state, progress.goal):
            continue
        clock = clock_text(state, progress).replace(" ", "\u00a0")
        words = Span(text + " " * bool(clock), tip="")
        spans, side = [words, Span(clock and f"({clock})", GOLD, "bold", "")], progress.goal.side
        # A goal is worded as an order, so a foe's would read as the player's own.
        is_foe = own_side and scenario.side(side).team != scenario.side(own_side).team
        if is_foe and all(side != earlier for earlier, _spans in lines):
            spans.insert(0, Span(_("Enemy:") + " ", "bad", "semi", ""))
        lines.append((side, spans))
    if not lines and scenario.description and any(trigger.win for trigger in scenario.triggers):
        lines.append((None, [Span(scenario.description, tip="")]))  # its story decides it, as in a lesson
    elif not lines or (own_side and all(side != own_side for side, _spans in lines)):
        lines.insert(0, (own_side if lines else None, [Span(_("Defeat every enemy"))]))
    limit = state.rules.round_limit
    decided = any(p.goal.kind == "survive" and p.goal.rounds <= limit for p in state.contention.goals)
    if (left := limit - max(1, state.round.number) + 1) <= 5 and not decided:
        draw = ngettext("A draw after {count} more round", "A draw after {count} more rounds", left)
        draw = _("A draw after this round") if left == 1 else draw.format(count=left)
        lines.insert(1, (None, [Span(draw, GOLD, "bold")]))
    return lines


def draw_goals(gui: Gui, box: Box, state: State, own_side: str | None = None) -> Box:
    """At the top of `box`. Returns the panel, which is only as high as it needs to be."""
    scenario, lines, wide = state.scenario, _lines(state, own_side), box.w - 38
    heights = [min(_GOAL, gui.height(spans, wide, SIZE)) for _side, spans in lines[:MOST_SHOWN]]
    more = len(lines) - len(heights)
    panel = box.copy().cut_top(_HEADING + sum(heights) + _MORE * bool(more))
    room = gui.panel(panel, 0).inset(10, 6)
    every = [
        (f"{scenario.side(side).name}: " if side else "") + "".join(span.text for span in spans[-2:])
        for side, spans in lines[:20]
    ]
    gui.tip(panel, "\n".join([scenario.name, *every, _("The last side standing also wins.")]), focusable=True)
    gui.text(room.cut_top(23), scenario.name, 18, face="title")
    for (side, spans), height in zip(lines, heights, strict=False):
        row = room.cut_top(height)
        mark = row.cut_left(14, 4).cut_top(19)
        if side:
            gui.image(mark, icons.badge(scenario.side(side).colour, gui.px(14)))
        else:
            gui.icon(mark, "flag", "quiet")
        gui.paragraph(row, spans, SIZE, "ink" if side == own_side else "quiet")
    if more:
        gui.text(
            room,
            ngettext("and {count} more", "and {count} more", more).format(count=more),
            SIZE,
            "quiet",
            "italic",
        )
    return panel
