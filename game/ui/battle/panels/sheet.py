"""The paper in the middle: a plan's chain of chances, a refusal, or what to do next."""

from collections.abc import Callable

from game.model.orders import Order
from game.model.scenario import Colour
from game.model.state import State
from game.rules.orders import MANOEUVRES
from game.ui.art import icons
from game.ui.art.paint import GOLD
from game.ui.battle.panels.legend import draw_legend
from game.ui.battle.planning.intent import Intent, can_forecast
from game.ui.board.overlays import colour_of
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.rich import Rich, Span
from game.words import forecasts
from game.words.field.upshots import upshot, warning
from game.words.forecasts import ShownChance
from game.words.glossary import term
from game.words.orders import kind_meaning, plan_name
from game.words.terms import percent
from game.words.translation import _, ngettext, pgettext

NARROWEST = 82
_PINS = {
    "opportunity": "provoke", "ward": "ward", "blow": "ward", "engagement": "engage", "touch": "grapple",
    "hit": "aim", "assist": "provoke", "fire": "fire", "burns": "fire", "damage": "attack",
    "exposed": "exposed", **{kind: kind for kind in MANOEUVRES},
}  # fmt: skip
_DANGERS = ("opportunity", "exposed", "fire", "falls")
_OUTCOMES = ("wound", "kill", "breaks", "floors", "falls")
_LIT = GOLD + "50"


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


def draw_turn(gui: Gui, box: Box, state: State, title: str, advice: Rich) -> None:
    """What is left of the turn, and the key to the board's marks if the advice leaves room."""
    head, room = lay_sheet(gui, box)
    turn = state.turn
    for action, left in (
        (term("Standard action", state.rules), turn.standard),
        (term("Move action", state.rules), turn.move),
    ):
        name, heading = action.name, _("{action}: unspent") if left else _("{action}: spent")
        chip = head.cut_right(gui.measure(name, 14, "semi") + 20, 10)
        gui.tip(chip, f"{heading.format(action=name)}\n{action.meaning}")
        gui.icon(chip.cut_left(16, 4), "diamond" if left else "cross", "accent" if left else "quiet")
        gui.text(chip, name, 14, "accent" if left else "quiet", "semi")
    gui.text(head, title, 19, face="title")
    if gui.height(advice, room.w, 16) <= room.h - 22:
        draw_legend(gui, room.cut_bottom(22), state)
    gui.paragraph(room.inset(0, 1), advice, 16)


def draw_plan(
    gui: Gui,
    box: Box,
    intent: Intent,
    orders: tuple[Order, ...],
    remark: str,
    go: Callable[[], object] | None,
    exposure: Span,
) -> None:
    """`remark` is a line of advice, or of why the plan falls short. `go` is for a button.

    `exposure` says who can reach the fighter afterwards.
    """
    state, (head, room) = intent.state, lay_sheet(gui, box)
    if go:
        gui.button(
            head.cut_right(44, 8).inset(0, 1),
            pgettext("give the order", "Go"),
            go,
            primary=True,
            size=15,
            tip=_("Give this order"),
        )
    forecast = intent.forecast(orders)
    figures = forecasts.chain(state, forecast) if forecast else []
    if forecast and figures:
        whole = forecasts.headline(forecast, orders)
        odds = head.cut_right(gui.measure(percent(whole.chance), 20, "title"), 6)
        label = head.cut_right(gui.measure(whole.label, 14, "italic"), 8)
        gui.text(odds, percent(whole.chance), 20, "accent", "title")
        gui.text(label, whole.label, 14, "quiet", "italic")
        gui.tip(label.union(odds), whole.tip, focusable=True)
    gui.text(head, plan_name(state, orders), 18, face="title")
    remark = remark or warning(state, orders)
    if not remark and intent.could_withdraw(orders):
        remark = _("Withdraw, under More, leaves your square with no free attack.")
    result = upshot(state, orders, bool(forecast and forecast.floors))
    if not forecast or not figures:
        plain = (result or _("Nothing can stop it.")) if forecast else _("Working out the chances…")
        plain = plain if can_forecast(orders) else kind_meaning(orders[0].kind, state.rules)
        told = [Span(plain), exposure] if can_forecast(orders) else [exposure, Span(plain)]
        if orders[0].kind == "ward" and exposure.text:
            told = [exposure]  # it takes the room, and the button's tip says what a ward is
        lines = [Span(remark, "bad", "semi"), *told]
        spans = [each for line in lines if line.text for each in (line, Span("\n"))][:-1]
        gui.paragraph(room.inset(0, 2), spans, 16)
        return
    line, tip = forecasts.assumptions(state, forecast)
    facts = [remark, result, forecasts.armour_note(state, forecast), exposure.text]
    if any(facts) or line:
        foot, news = room.cut_bottom(16), " ".join(filter(None, facts))
        gui.tip(foot, "\n".join(filter(None, [tip * bool(forecast.assumptions), news])), focusable=True)
        while facts[1:] and gui.measure(news, 13, "semi") > foot.w:
            facts.pop()
            news = " ".join(filter(None, facts)) or news
        if news:
            foot.cut_left(gui.text(foot, news, 13, "bad" if remark else "ink", "semi").w, 6)
        if line and (not news or gui.measure(line, 13, "italic") <= foot.w):
            gui.text(foot, line, 13, "quiet", "italic")
    others = (link.other for link in forecast.links if link.kind not in ("fire", "assist"))
    foe = colour_of(state, state.fighters[next(others, state.turn.unit)])
    _draw_chain(gui, room, figures, forecasts.damage(forecast), colour_of(state, state.actor), foe)


def _ink(figure: ShownChance) -> str:
    return "bad" if figure.kind in _DANGERS else "accent" if figure.chance or figure.instead else "quiet"


def _draw_outcomes(gui: Gui, room: Box, figures: list[ShownChance]) -> None:
    """What the chain may lead to, in a small column at its end."""
    gui.fill(room.cut_left(1, 7).inset(0, 3))
    rows = room.centred(room.w, min(room.h, 21 * len(figures))).rows(len(figures), 0)
    for figure, row in zip(figures, rows, strict=True):
        if gui.tip(row, figure.tip, focusable=True).hot:
            gui.plate(row.inflate(6, 0), _LIT)
        gui.text(row.cut_right(38), percent(figure.chance), 16, _ink(figure), "title", "right")
        gui.text(row, figure.label, 14, face="semi")


def _draw_chain(
    gui: Gui, room: Box, figures: list[ShownChance], damage: ShownChance | None, own: Colour, foe: Colour
) -> None:
    if outcomes := [figure for figure in figures if figure.kind in _OUTCOMES]:
        _draw_outcomes(gui, room.cut_right(114, 2), outcomes)
    figures, most = [figure for figure in figures if figure not in outcomes], int(room.w // NARROWEST)
    if damage and len(figures) < most:  # the chances come first, and the hit's tip has the dice
        figures.insert([figure.kind for figure in figures].index("hit") + 1, damage)
    if len(figures) > most:
        # The end of the chain is what the plan is for, so it is the middle that folds away.
        folded, figures = figures[most - 3 : -2], figures[: most - 3] + figures[-2:]
        cell = room.cut_right(NARROWEST - 24, 4)
        gui.text(
            cell,
            ngettext("+{count} more", "+{count} more", len(folded)).format(count=len(folded)),
            14,
            "accent",
            "semi",
        )
        lines = [figure.tip.partition("\n")[0] for figure in folded]
        gui.tip(cell, "\n".join([_("Also on the way"), *lines]), focusable=True)
    if not figures:
        return
    needs = [max(gui.measure(f.label, 14, "semi"), min(110, gui.measure(f.note, 13)), 70) for f in figures]
    roomy = sum(needs) + 38 * len(figures) <= room.w
    shares = [need + (42 if roomy else 8) for need in needs]
    row = room.copy().cut_left(min(room.w, sum(shares) * 1.3))
    arrows = roomy and row.w - sum(shares) > 10 * len(figures)
    for figure, cell in zip(figures, row.columns(shares, 0), strict=True):
        if gui.tip(cell, figure.tip, focusable=True).hot:
            gui.plate(cell.move(-3, 0), _LIT)
        theirs = figure.kind in (*_DANGERS, "ward", "blow")
        mark, side = _PINS.get(figure.kind, "engage"), foe if theirs else own
        gap = cell.cut_right(14 if arrows else 4)
        if arrows and figure is not figures[-1]:
            gui.icon(gap.centred(12, 12).move(-3, 0), "right", "quiet")
        if roomy:
            gui.image(cell.cut_left(32, 3), icons.pin(mark, gui.px(34), side))
        label, odds, note = cell.rows([17, 27, 16], 0)
        if not roomy:
            gui.image(odds.cut_left(22, 2), icons.pin(mark, gui.px(24), side))
        gui.text(label, figure.label, 14, face="semi")
        gui.text(odds, figure.instead or percent(figure.chance), min(30, odds.h), _ink(figure), "title")
        gui.text(note, figure.note, 13, "quiet")
