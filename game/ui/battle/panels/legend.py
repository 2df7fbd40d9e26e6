"""The key to the board's marks, drawn with the board's own signs."""

from functools import lru_cache

from pygame import Surface

from game.model.scenario import Colour
from game.model.state import State
from game.ui.art.paint import BROWN, INK, SIDE_COLOURS, group, path, rect, render
from game.ui.board import plates, signs
from game.ui.board.overlays import colour_of
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.glossary import term
from game.words.translation import _

SIZE, SWATCH = 13, 20


@lru_cache(maxsize=32)
def _swatch(mark: str, colour: Colour, px: int) -> Surface:
    if mark == "engaged":
        return plates.advantage_arrow("+", colour, 0, px)
    ground, edge = rect((0, 0, 80, 80), "#a9b274", radius=8), "M8 8H72V72H8Z"
    points = signs.ward_points(SIDE_COLOURS[colour], 3, 1.9, hostile=mark == "teeth")
    line = group(points, (0, -16)) + path("M2 64H78", stroke=INK, width=12)
    body = {
        "move": ground
        + path(edge, stroke=BROWN, width=14)
        + path(edge, stroke=signs.WHITE, width=8)
        + group(signs.NEAR_DOT, (-40, -40), scale=2),
        "strike": ground + group(signs.strike(False), (-12, -12), scale=3.4),
        "charge": ground + group(signs.charge(False), (0, 8), scale=2.8),
        "shot": ground + group(signs.shot(False), (-15, -15), scale=4.3),
        "threat": signs.threat(colour, True, True),
    }.get(mark, line)
    return render(body, (px, px), (0, 0, 80, 80))


def draw_legend(gui: Gui, row: Box, state: State) -> None:
    actor, rules = state.actor, state.rules
    own, foe = colour_of(state, actor), colour_of(state, next(iter(state.foes(actor)), actor))
    moving = _("One action reaches the white dots. The hollow ones take the whole turn.")
    striking = _("An enemy can strike here on its next turn. A square with no red mark is safe.")
    held = _("The arrow points from the holder to the loser, and has the advantage in it.")
    keys = [
        (_("Move"), "move", own, moving),
        (_("Enemy strike"), "strike", foe, striking),
        (_("Charge"), "charge", foe, _("Only an enemy's charge gets here on its next turn.")),
    ]
    if any(weapon.range for each in state.foes(actor) for weapon in (each.weapon, *each.arms.stowed)):
        keys.append((_("Shot"), "shot", foe, _("Only an enemy's shot gets here on its next turn.")))
    keys.append((_("Threat"), "threat", foe, term("Threat", rules).meaning))
    if rules.engagement:
        keys.append((_("Engaged"), "engaged", own, held))
    if rules.warding:
        ward = term("Ward", rules).meaning
        keys += [(_("Enemy ward"), "teeth", foe, ward), (_("Ward"), "battlements", own, ward)]
    widths = [gui.measure(label, SIZE) + SWATCH + 4 for label, *_rest in keys]
    gap = max(4, min(16, (row.w - sum(widths)) / len(keys)))
    for (label, mark, colour, meaning), width in zip(keys, widths, strict=True):
        if width <= row.w:
            chip = row.cut_left(width, gap)
            gui.tip(chip, f"{label}\n{meaning}")
            gui.image(chip.cut_left(SWATCH, 3), _swatch(mark, colour, gui.px(SWATCH)))
            gui.text(chip, label, SIZE, "quiet")
