"""A fighter's side on the panels: its colours, its portrait and its health."""

from game.model.state import Fighter, State
from game.ui.art.paint import INK, SIDE_COLOURS, Livery
from game.ui.art.portraits import portrait
from game.ui.board.overlays import colour_of
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box


def livery_of(state: State, fighter: Fighter) -> Livery:
    return SIDE_COLOURS[colour_of(state, fighter)]


def draw_portrait(gui: Gui, box: Box, state: State, fighter: Fighter, frame: str | None = None) -> None:
    size, images = gui.px(min(box.size)), state.scenario.portraits
    gui.image(box, portrait(fighter.profile, colour_of(state, fighter), size, images, frame))


def draw_health(gui: Gui, box: Box, fighter: Fighter, fill: str, empty: str) -> None:
    gui.fill(box, INK)
    inner = box.inset(1)
    gui.fill(inner, empty)
    if not fighter.down:
        gui.fill(inner.cut_left(max(1, inner.w * fighter.health.hp / fighter.profile.max_hp)), fill)
