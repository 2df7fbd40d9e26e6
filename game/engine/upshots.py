"""What an order does if it works, read from the frames that the rules answer with."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from game.model.frames import Force, Frames, SetStance
from game.model.grid import Square
from game.model.orders import Order, Strike, Walk
from game.model.state import Fighter, State
from game.rules.fire import burns_on_entering
from game.rules.orders import MANOEUVRES, ORDERS
from game.rules.routes import charge_lane, landing

Fate = Literal["clear", "blocked", "fire", "brink"]
FATES: tuple[Fate, ...] = ("clear", "blocked", "fire", "brink")
"""From the mildest."""


class Forcing(NamedTuple):
    unit: str
    to: Square
    fate: Fate


def arrived(state: State, orders: Sequence[Order]) -> Fighter:
    """The acting fighter where a plan leaves it, if nothing stops it."""
    fighter = state.actor
    for order in orders:
        if isinstance(order, Walk):
            fighter = fighter.placed(order.path[-1])
        elif isinstance(order, Strike) and order.kind == "charge":
            lane = charge_lane(state, fighter, state.fighters[order.target])
            fighter = fighter.placed(lane[-1]) if lane else fighter
    return fighter


def winnings(state: State, fighter: Fighter, order: Order) -> Frames:
    """What follows if a manoeuvre is won from where `fighter` is imagined to be."""
    if not isinstance(order, Strike) or order.kind not in MANOEUVRES:
        return ()
    return MANOEUVRES[order.kind].won(state.imagine(fighter), fighter, state.fighters[order.target])


def forcing(state: State, fighter: Fighter, order: Order) -> Forcing | None:
    """Where the order would put its target, and what is there."""
    for frame in winnings(state, fighter, order):
        if isinstance(frame, Force):
            foe = state.fighters[frame.unit]
            ground = landing(state.imagine(fighter), foe, frame.to)
            burns = ground == "clear" and burns_on_entering(state.grid, foe, frame.to)
            return Forcing(frame.unit, frame.to, "fire" if burns else ground)
    return None


def breathing(state: State, fighter: Fighter, order: Order) -> tuple[Square, ...]:
    """The squares that the order would mark."""
    frames = ORDERS[order.kind].effect(state, fighter, order) if order.kind == "breathe" else ()
    return next((frame.stance.breath for frame in frames if isinstance(frame, SetStance)), ())
