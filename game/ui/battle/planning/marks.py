"""What the board shows of a plan: where the fighter can go, who threatens it, the path and its pins."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import assert_never

from game.engine.chances import Forecast, Link
from game.engine.upshots import arrived, breathing, forcing
from game.model.grid import Square
from game.model.orders import Act, Delay, Order, Strike, Swap, Walk
from game.model.questions import AskBlow, AskWard, Reaction
from game.model.state import Fighter, State
from game.rules.legality import kind_refusal, refusal, yet_to_act
from game.rules.routes import charge_lane
from game.ui.art.bodies import bare_of, body_of
from game.ui.battle.planning.intent import STRIKES, Intent, can_forecast
from game.ui.board import Overlays, Pin, Tag, Threat, Trail, goal_zones, threat_of
from game.ui.board.overlays import colour_of
from game.words.field.bodies import part_name
from game.words.field.upshots import FATE_LABELS
from game.words.forecasts import assumed, is_braced, sums
from game.words.terms import capitalised, percent
from game.words.translation import _

_FATE_ICONS = {"blocked": "prone", "fire": "fire", "brink": "skull"}


class Marks:
    """The overlays for one state. It remembers what does not depend on the pointer."""

    def __init__(self, state: State, team: str = "") -> None:
        """`team` is the player's, if there is one."""
        self.state, self.team = state, team
        self._threats: dict[tuple[str, bool], Threat] = {}
        self._ranges: dict[str | None, Overlays] = {}

    @cached_property
    def plain(self) -> Overlays:
        state = self.state
        selected = None if state.ended else state.turn.unit or None
        return Overlays(
            zones=goal_zones(state, self.team), highlights=state.story.highlight, selected=selected
        )

    def threats(self, foes: list[Fighter], strong: set[str]) -> tuple[Threat, ...]:
        """Those of `foes`, faintly, and in full those of the fighters named."""
        units = dict.fromkeys([*(foe.id for foe in foes), *sorted(strong)])
        for unit in units:
            if (key := (unit, unit in strong)) not in self._threats:
                self._threats[key] = threat_of(self.state, self.state.fighters[unit], key[1])
        return tuple(self._threats[unit, unit in strong] for unit in units)

    def ranges(self, intent: Intent) -> Overlays:
        """Where the order picked can go, or whom it can be given against."""
        if intent.mode not in self._ranges:
            self._ranges[intent.mode] = self._range(intent)
        return self._ranges[intent.mode]

    def _range(self, intent: Intent) -> Overlays:
        state, planner, mode = self.state, intent.planner, intent.mode
        if mode == "delay":
            return Overlays(targets=tuple(yet_to_act(state)))
        if mode in STRIKES:
            return Overlays(targets=tuple(foe.id for foe in intent.within_reach()))
        if mode == "step":
            return Overlays(moves=frozenset(planner.steps))
        reach = {} if kind_refusal(state, mode or "move") else planner.destinations
        near = {to for to, actions in reach.items() if actions == 1 or mode == "withdraw"}
        near.update(() if mode else planner.steps)
        targets = (foe.id for foe in intent.foes if not mode and not refusal(state, Strike("attack", foe.id)))
        return Overlays(frozenset(near), frozenset(reach.keys() - near), targets=tuple(targets))


def _path(state: State, orders: tuple[Order, ...]) -> tuple[Square, ...]:
    match order := orders[0]:
        case Walk(_, path):
            return path
        case Strike("charge", target):
            return charge_lane(state, state.actor, state.fighters[target]) or ()
        case Strike() | Swap() | Delay() | Act():
            return ()
        case _:
            assert_never(order)


def _pins(state: State, squares: tuple[Square, ...], forecast: Forecast) -> Iterator[Pin]:
    """All the opportunities on one square share a pin, as do all its wards."""
    onward, own = dict(pairwise(squares)), colour_of(state, state.actor)
    met: dict[tuple[bool, Square], list[Link]] = {}
    for link in forecast.links:
        if link.kind == "fire" and link.other == state.turn.unit:
            yield Pin("fire", link.at, None, sums(link.cases[0].check), own)
        elif link.kind in ("ward", "blow", "opportunity"):
            met.setdefault((link.kind != "opportunity", link.at), []).append(link)
    for (warded, at), links in met.items():
        label = " · ".join(
            (_("Braced: {chance}") if is_braced(link) else "{chance}").format(chance=percent(link.chance))
            for link in links
        )
        colour = colour_of(state, state.fighters[links[0].other])
        yield Pin("ward" if warded else "provoke", at, onward.get(at) if warded else None, label, colour)
    if forecast.falls:
        yield Pin(
            "skull", squares[-1], None, _("You fall {chance}").format(chance=percent(forecast.falls)), own
        )


def plan_route(intent: Intent, orders: tuple[Order, ...]) -> Trail | None:
    state = intent.state
    if not can_forecast(orders):
        return None
    squares = (state.actor.at, *_path(state, orders))
    facing = orders[-1].target if isinstance(orders[-1], Strike) else None
    pins = tuple(_pins(state, squares, forecast)) if (forecast := intent.forecast(orders)) else ()
    return Trail(state.turn.unit, squares, intent.waypoints, pins, facing) if squares[1:] or pins else None


def plan_forced(state: State, orders: tuple[Order, ...]) -> Trail | None:
    """Where a shove or a hook would put the foe, and what meets it there."""
    forced = forcing(state, arrived(state, orders), orders[-1]) if orders else None
    if not forced:
        return None
    icon = _FATE_ICONS.get(forced.fate, orders[-1].kind)
    pin = Pin(icon, forced.to, None, FATE_LABELS[forced.fate], colour_of(state, state.actor))
    squares = state.fighters[forced.unit].at, forced.to
    return Trail(forced.unit, squares, pins=(pin,), allowed=forced.fate != "blocked")


def plan_cone(state: State, orders: tuple[Order, ...]) -> frozenset[Square]:
    return frozenset(breathing(state, arrived(state, orders), orders[-1]) if orders else ())


def plan_foes(intent: Intent, orders: tuple[Order, ...]) -> set[str]:
    """Those whose reach a plan runs into, or drives a foe into."""
    links = forecast.links if (forecast := intent.forecast(orders)) else ()
    return {link.other for link in links if link.kind in ("opportunity", "ward", "blow", "assist")}


def plan_tags(intent: Intent, orders: tuple[Order, ...]) -> tuple[Tag, ...]:
    target, forecast = intent.attacked(orders), intent.forecast(orders)
    opening = assumed(forecast, target.id, "open") if target and forecast else None
    if not target or not opening:
        return ()
    note = _("{part} open, and bare") if opening in (bare_of(target.profile) or ()) else _("{part} open")
    return (
        Tag(
            target.id,
            target.profile.name,
            capitalised(note.format(part=part_name(target.profile, opening))),
            opening,
            body_of(target.profile),
            bare_of(target.profile),
        ),
    )


def asked_route(question: Reaction) -> Trail | None:
    """What is left of the move that a ward interrupts."""
    if not isinstance(question, AskWard | AskBlow):
        return None
    move = question.move
    return Trail(move.unit, move.squares[move.walked :], facing=move.target)
