"""A story's question, and its answers. None is the default, so that a stray Enter cannot decide a story."""

from collections.abc import Callable
from functools import partial

from game.model.questions import AskChoice
from game.model.state import State
from game.ui.art.paint import CREAM, INK
from game.ui.battle.panels.bar import PLACES
from game.ui.battle.panels.sides import draw_portrait, livery_of
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.translation import _

_KEY = 30


def draw_choice(
    gui: Gui, box: Box, state: State, question: AskChoice, answer: Callable[[str], object]
) -> None:
    fighter, room = state.fighters[question.unit], gui.paper(box, 8)
    banner = room.cut_top(30, 5)
    gui.plate(banner, livery_of(state, fighter).dark, INK, 1.4)
    banner = gui.ground(banner).inset(3)
    draw_portrait(gui, banner.cut_left(banner.h, 8), state, fighter, CREAM)
    whose = _("{side} must choose").format(side=state.scenario.side(fighter.profile.side).name)
    gui.text(
        banner.cut_left(min(banner.w, gui.measure(whose, 18, "title") + 2), 14), whose, 18, CREAM, "title"
    )
    if gui.measure(question.text, 16) < banner.w:  # it is also beside the board, in full
        gui.text(banner, question.text, 16, CREAM)

    across = 1 if len(question.options) <= 3 else 2
    rows = room.rows(max(2, -(-len(question.options) // across)), 3)
    places = [place for row in rows for place in row.columns(across, 5)]
    wide, high = places[0].w - _KEY - 8, places[0].h

    def height(label: str, size: int) -> float:
        return gui.height(label, wide, size, terms=False)

    size = next((it for it in (17, 15, 14) if all(height(each, it) <= high for each in question.labels)), 13)
    for given, label, place, kind in zip(question.options, question.labels, places, PLACES, strict=False):
        action, tip = f"order_{kind}", label if height(label, size) > high else ""
        ink = gui.face(gui.area(place, label, partial(answer, given), tip=tip, action=action))
        inside = place.copy()
        gui.text(inside.cut_left(_KEY), gui.keys.name(action), 13, "#4a3a24", "bold", "centre")
        words = inside.cut_left(wide).centred(wide, min(high, height(label, size)))
        gui.paragraph(words, label, size, ink, terms=False)
