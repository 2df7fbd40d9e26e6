"""The orders: the common ones on a bar, those that the moment calls for above it, and the rest in a tray."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.model.orders import END, Act, Order, Swap, Walk
from game.model.scenario import Rules
from game.model.state import Fighter, State
from game.rules.legality import Reason, kind_refusal, refusal
from game.rules.orders import ADDED_KINDS, ORDERS
from game.rules.reach import is_crowded
from game.ui.art.paint import CREAM, GOLD
from game.ui.battle.planning.intent import POINTED, Intent
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.orders import kind_meaning, kind_name, kind_tip, order_name
from game.words.refusals import REFUSALS
from game.words.translation import N_, _

_ALWAYS = ("move", "attack", "charge", "step", "ward", "defend")
PLACES = (*_ALWAYS, "grapple", "disarm", "sunder")
"""The keys of the bar's places are named for the orders that they hold in format 1."""
TRAY = "tray"
NOT_NOW = N_("Wait for your turn.")


class OrderButton(NamedTuple):
    kind: str
    label: str
    order: Order | None
    """None for one that needs a square or a fighter."""
    refusal: Reason | None
    ends_turn: bool = False


def arrange(rules: Rules, fighter: Fighter) -> tuple[list[str], list[str]]:
    """The kinds on the bar, and those in the tray. The last places go to what the fighter is best at."""
    offered = [rule for rule in ORDERS.values() if rule.in_play(rules) and rule.suits(fighter)]
    rest = [rule for rule in offered if rule.kind not in (*_ALWAYS, "end") and rule.shape is not Swap]
    rivals = [rule for rule in rest if rule.kind in PLACES or rule.kind in ADDED_KINDS]
    best = sorted(rivals, key=lambda rule: (not rule.is_forte(fighter), rule.kind not in ADDED_KINDS))
    placed = [rule.kind for rule in rivals if rule in best[: len(PLACES) - len(_ALWAYS)]]
    rest.sort(key=lambda rule: (rule.shape is not Walk, rule.shape is Act))
    return [*_ALWAYS, *placed], [rule.kind for rule in rest if rule.kind not in placed]


def _entry(state: State, kind: str) -> OrderButton:
    order = None if kind in POINTED else Act(kind)
    return OrderButton(kind, kind_name(kind), order, kind_refusal(state, kind))


def _swaps(state: State) -> Iterator[OrderButton]:
    drawn, lying = (list(ORDERS[kind].candidates(state, state.actor)) for kind in ("draw", "pickup"))
    for order in (*drawn, *lying):
        yield OrderButton(order.kind, order_name(state, order), order, refusal(state, order))
    if not lying:
        yield OrderButton("pickup", kind_name("pickup"), None, "not_lying")


def _called_for(intent: Intent, entry: OrderButton) -> bool:
    state, actor = intent.state, intent.state.actor
    if entry.refusal or (state.story.limits and kind_refusal(state, "end") == "not_permitted"):
        return not entry.refusal
    if entry.kind == "draw":
        hampered = ("too_close", "grapple_weapon", "crowded")
        stuck = actor.weapon.bare or any(intent.strike_refusal(foe) in hampered for foe in intent.foes[:1])
        useless = [
            "unarmed",
            *(each.id for each in actor.arms.stowed if each.range and is_crowded(state, actor)),
        ]
        return stuck and entry.order not in [Swap("draw", weapon) for weapon in useless]
    if entry.kind == "pickup" and not (actor.weapon.bare or actor.weapon.range):
        # Neither a spent javelin nor a fallen friend's spear is a reason to put up your own.
        melee = (each.weapon for each in state.litter.weapons if not each.weapon.range)
        return entry.order in [Swap("pickup", each.id) for each in melee if each.length > actor.weapon.length]
    return actor.health.torso > 0 if entry.kind == "recover" else entry.kind not in POINTED


def _standing_fast(intent: Intent) -> list[OrderButton]:
    """With nobody to strike from where it stands, a turn of waiting takes one press."""
    state = intent.state
    if state.story.limits or any(not intent.strike_refusal(foe) for foe in intent.foes):
        return []
    labels = {"ward": _("Ward and end turn"), "defend": _("Defend and end turn")}
    kind = next((kind for kind in labels if not refusal(state, Act(kind))), None)
    return [OrderButton(kind, labels[kind], Act(kind), None, ends_turn=True)] if kind else []


class Bar:
    def __init__(self, give: Callable[..., object], pick: Callable[[str], object]) -> None:
        self._give, self._pick = give, pick
        self.tray_open = False
        self._on_bar = list(PLACES)
        self._pointed: dict[str, Order | None] = {}
        self._intent: Intent | None = None
        self._entries: dict[str, list[OrderButton]] = {}

    @property
    def pointed(self) -> Order | None:
        """The order under the mouse or the focus, when last drawn."""
        return self._pointed.get("bar") or self._pointed.get("above")

    def _list(self, intent: Intent) -> None:
        state = intent.state
        self._on_bar, in_tray = arrange(state.rules, state.actor)
        tray = [*(_entry(state, kind) for kind in in_tray), *_swaps(state)]
        offered = [entry for entry in tray if _called_for(intent, entry)]
        offered.sort(key=lambda entry: entry.kind == "recover")
        self._entries = {
            "bar": [_entry(state, kind) for kind in self._on_bar],
            "tray": tray,
            "offered": offered or _standing_fast(intent),
        }
        self._intent, self.tray_open = intent, False

    def _toggle_tray(self) -> None:
        self.tray_open = not self.tray_open

    def _press(self, entry: OrderButton) -> None:
        self.tray_open = False
        if entry.order:
            self._give(entry.order, *[END] * entry.ends_turn)
        else:
            self._pick(entry.kind)

    def _button(
        self, gui: Gui, box: Box, intent: Intent, entry: OrderButton, action: str, primary: bool = False
    ) -> None:
        widget = gui.button(
            box,
            entry.label,
            partial(self._press, entry),
            icon=entry.kind,
            action=action,
            disabled=REFUSALS[entry.refusal] if entry.refusal else "",
            tip=kind_tip(intent.state.actor, entry.kind, intent.state.rules),
            selected=entry.kind == intent.mode,
            primary=primary,
            size=15,
            key=f"{TRAY} {entry.label}" * (self.tray_open and entry.kind not in self._on_bar),
        )
        if widget.hot and not entry.refusal:
            on_bar = entry.kind in self._on_bar and not entry.ends_turn
            self._pointed["bar" if on_bar else "above"] = entry.order

    def _places(self, gui: Gui, box: Box) -> list[Box]:
        """Equal, but that the rest give way to a long word. The last two are More and End turn."""
        needs = [gui.measure(kind_name(kind), 12, "semi") + 6 for kind in self._on_bar]
        room = box.w - 3 * (len(needs) + 1)
        usual = room / (len(needs) + 2.4)
        for least in range(max(41, int(usual)), 40, -1):
            widths = [*(max(least, need) for need in needs), least, 1.4 * usual]
            if sum(widths) <= room:
                break
        return box.columns(widths, 3)

    def draw(self, gui: Gui, box: Box, intent: Intent | None) -> None:
        """With no `intent` it is not a player's turn."""
        self._pointed["bar"] = None
        if intent and intent is not self._intent:
            self._list(intent)
        *places, more, end = self._places(gui, box)
        if intent is None:
            for kind, place in zip(self._on_bar, places, strict=True):
                gui.button(place, kind_name(kind), bool, icon=kind, disabled=_(NOT_NOW), size=15)
            gui.button(more, _("More"), bool, icon="menu", disabled=_(NOT_NOW))
            self._draw_end(gui, end, _(NOT_NOW), False)
            return
        for entry, place, key in zip(self._entries["bar"], places, PLACES, strict=True):
            self._button(gui, place, intent, entry, f"order_{key}")
        lit = self.tray_open or intent.mode not in (None, *self._on_bar)
        tip = _("More orders\nWithdraw, delay, change weapons, and others.")
        barred = intent.state.story.limits and all(entry.refusal for entry in self._entries["tray"])
        why = REFUSALS["not_permitted"] if barred else ""
        gui.button(
            more,
            _("More"),
            self._toggle_tray,
            icon="menu",
            action="more_orders",
            tip=tip,
            selected=lit,
            disabled=why,
        )
        reason = intent.end_refusal
        self._draw_end(gui, end, REFUSALS[reason] if reason else "", intent.spent)

    def draw_offered(self, gui: Gui, row: Box, intent: Intent | None) -> None:
        """The orders that the moment calls for. They are cut off the right of `row`."""
        self._pointed["above"] = None
        if intent is None or self.tray_open:
            return
        offered = self._entries["offered"][:3]
        widths = [min(250, gui.measure(entry.label, 15, "semi") + 76) for entry in offered]
        room = row.cut_right(sum(widths) + 6 * len(widths))
        for number, (entry, width) in enumerate(zip(offered, widths, strict=True)):
            room.cut_left(6)
            action = "" if number else "offered_order"
            self._button(gui, room.cut_left(width), intent, entry, action, not entry.ends_turn)

    def _draw_end(self, gui: Gui, box: Box, disabled: str, urged: bool) -> None:
        label, tip = kind_name("end"), kind_meaning("end")
        widget = gui.area(
            box, label, partial(self._give, END), tip=tip, disabled=disabled, action="order_end"
        )
        ink, room = gui.face(widget, selected=urged, primary=True), box.inset(4, 3)
        gui.text(room.cut_bottom(19), label, 15, ink, "semi", "centre")
        gui.icon(room.cut_right(26).inset(2).move(0, 1), "end", ink)
        gui.text(room.cut_top(14), gui.keys.name("order_end"), 12, GOLD if ink == CREAM else ink, "bold")

    def draw_tray(self, gui: Gui, above: Box, intent: Intent | None) -> None:
        """At the bottom of `above`, if it is open."""
        if intent is None or not self.tray_open:
            return
        entries = self._entries["tray"][:36]
        rows = -(-len(entries) // 3)
        room = gui.panel(above.copy().cut_bottom(rows * 36 + 12), 8)
        for row, line in enumerate(room.rows(rows, 4)):
            for entry, place in zip(entries[3 * row :], line.columns(3, 4), strict=False):
                self._button(gui, place, intent, entry, "")
