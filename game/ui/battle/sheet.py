"""The paper in the middle: a plan's chain of chances, a refusal, or what to do next."""

from collections.abc import Callable

from game.model.orders import Order
from game.model.scenario import Colour
from game.model.state import State
from game.rules.actions import movement_left
from game.ui.art import icons
from game.ui.art.paint import GOLD, SIDE_COLOURS
from game.ui.battle.intent import Intent, can_forecast
from game.ui.board.overlays import colour_of
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.rich import Rich
from game.words import forecasts
from game.words.forecasts import Figure
from game.words.glossary import term
from game.words.orders import kind_tip, plan_name
from game.words.terms import percent

NARROWEST = 74
_PINS = {
    "opportunity": "provoke", "ward": "ward", "blow": "ward", "engagement": "engage", "touch": "grapple",
    "hit": "aim", "kill": "skull", "falls": "skull", "breaks": "sunder",
}  # fmt: skip
_DANGERS = ("opportunity", "exposed", "falls")


def lay_sheet(gui: Gui, box: Box) -> tuple[Box, Box]:
    """Returns the heading's row and the room under it."""
    room = gui.paper(box, 0).inset(14, 5)
    head = room.cut_top(room.h * 0.25)
    gui.fill(room.cut_top(1, 2))
    return head, room


def draw_note(gui: Gui, box: Box, title: str, words: Rich, colour: str = "ink") -> Box:
    """Returns the right end of the heading's row, for a button."""
    head, room = lay_sheet(gui, box)
    spare = head.cut_right(96, 6)
    gui.text(head, title, 19, colour, "title")
    gui.paragraph(room.inset(0, 2), words, 16)
    return spare.inset(0, 1)


def draw_turn(gui: Gui, box: Box, state: State, title: str, advice: str, colour: str = "ink") -> None:
    """What is left of the turn, and the key to the board's marks."""
    head, room = lay_sheet(gui, box)
    turn, actor = state.turn, state.actor
    for name, left in (("Standard action", turn.standard), ("Move action", turn.move)):
        chip = head.cut_right(gui.measure(name, 14, "semi") + 20, 10)
        gui.tip(chip, f"{name}: {'unspent' if left else 'spent'}\n{term(name).meaning}")
        gui.icon(chip.cut_left(16, 4), "diamond" if left else "cross", "accent" if left else "quiet")
        gui.text(chip, name, 14, "accent" if left else "quiet", "semi")
    gui.text(head, title, 19, face="title")
    own = SIDE_COLOURS[colour_of(state, actor)].main
    foe = colour_of(state, next(iter(state.foes(actor)), actor))
    legend = room.cut_bottom(22)
    keys = {
        f"Move ({movement_left(turn, actor)} ft left)": ("move", kind_tip(actor, "move")),
        "Threatened": ("provoke", f"Hatched squares\n{term('Threat').meaning}"),
        "Ward line": ("ward", f"A toothed line\n{term('Ward').meaning}"),
    }
    for label, (mark, tip) in list(keys.items())[: 2 + state.rules.warding]:
        chip = legend.cut_left(gui.measure(label, 14) + 26, 16)
        gui.tip(chip, tip)
        sign = chip.cut_left(21, 4)
        if mark == "move":
            gui.plate(sign.centred(16, 16), "#dfe8ee", own, 2, 1)
            gui.plate(sign.centred(5, 5), own, radius=2.5)
        else:
            gui.image(sign, icons.pin(mark, gui.px(21), foe))
        gui.text(chip, label, 14, "quiet")
    gui.paragraph(room.inset(0, 1), advice, 16, colour)


def draw_plan(
    gui: Gui,
    box: Box,
    intent: Intent,
    orders: tuple[Order, ...],
    remark: str,
    go: Callable[[], object] | None,
) -> None:
    """`remark` is a line of advice, or of why the plan falls short. `go` is for a button."""
    state, (head, room) = intent.state, lay_sheet(gui, box)
    if go:
        gui.button(head.cut_right(44, 8).inset(0, 1), "Go", go, primary=True, size=15, tip="Give this order")
    forecast = intent.forecast(orders) if can_forecast(orders) else None
    figures = forecasts.chain(state, forecast) if forecast else []
    if forecast and figures:
        whole = forecasts.headline(forecast, orders)
        odds = head.cut_right(gui.measure(percent(whole.chance), 20, "title"), 6)
        label = head.cut_right(gui.measure(whole.label, 14, "italic"), 8)
        gui.text(odds, percent(whole.chance), 20, "accent", "title")
        gui.text(label, whole.label, 14, "quiet", "italic")
        gui.tip(label.union(odds), whole.tip, focusable=True)
    gui.text(head, plan_name(state, orders), 18, face="title")
    if not forecast or not figures:
        plain = (
            "Nothing can stop it." if forecast else kind_tip(state.actor, orders[0].kind).partition("\n")[2]
        )
        gui.paragraph(room.inset(0, 2), f"{remark}\n{plain}".strip(), 16)
        return
    line, tip = forecasts.assumptions(state, forecast)
    if remark or line:
        foot = room.cut_bottom(16)
        gui.text(foot, " ".join(filter(None, [remark, line])), 13, "bad" if remark else "quiet", "italic")
        gui.tip(foot, tip if forecast.assumptions else remark, focusable=True)
    foe = colour_of(state, state.fighters[forecast.links[0].other])
    _draw_chain(gui, room, figures, colour_of(state, state.actor), foe)


def _draw_chain(gui: Gui, room: Box, figures: list[Figure], own: Colour, foe: Colour) -> None:
    most = int(room.w // NARROWEST)
    if len(figures) > most:
        # The end of the chain is what the plan is for, so it is the middle that folds away.
        folded, figures = figures[most - 5 : -4], figures[: most - 5] + figures[-4:]
        cell = room.cut_right(NARROWEST - 20)
        gui.text(cell, f"+{len(folded)} more", 14, "accent", "semi", "right")
        lines = [figure.tip.partition("\n")[0] for figure in folded]
        gui.tip(cell, "\n".join(["Also on the way", *lines]), focusable=True)
    needs = [max(gui.measure(f.label, 14, "semi"), gui.measure(f.note, 13), 76) + 12 for f in figures]
    roomy = sum(needs) + 44 * len(figures) <= room.w
    shares = [need + 44 * roomy for need in needs]
    row = room.copy().cut_left(min(room.w, sum(shares) * 1.25))
    for figure, cell in zip(figures, row.columns(shares, 0), strict=True):
        if gui.tip(cell, figure.tip, focusable=True).hot:
            gui.plate(cell.move(-4, 0), GOLD + "50")
        theirs = figure.kind in (*_DANGERS, "ward", "blow")
        pin = icons.pin(
            _PINS.get(figure.kind, figure.kind), gui.px(34 if roomy else 23), foe if theirs else own
        )
        arrow = cell.cut_right(14 if roomy else 5)
        if roomy:
            gui.image(cell.cut_left(34, 4), pin)
            if figure is not figures[-1]:
                gui.icon(arrow.centred(12, 12).move(-5, 0), "right", "quiet")
        label, odds, note = cell.rows([17, 27, 16], 0)
        if not roomy:
            gui.image(odds.cut_left(21, 2), pin)
        gui.text(label, figure.label, 14, face="semi")
        colour = "bad" if figure.kind in _DANGERS else "accent" if figure.chance else "quiet"
        gui.text(odds, percent(figure.chance), min(30, odds.h - 1) if roomy else 22, colour, "title")
        gui.text(note, figure.note, 13, "quiet")
