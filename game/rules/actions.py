"""What each order costs, and paying for it out of a turn."""

from typing import Literal

from msgspec.structs import replace

from game.model.orders import Order, Walk
from game.model.state import Fighter, State, Turn
from game.rules.ground import halves_to_feet, path_halves

Cost = Literal["none", "move", "standard", "attack", "full"]

_COSTS: dict[str, Cost] = {
    "move": "move",
    "step": "none",
    "withdraw": "full",
    "charge": "full",
    "attack": "attack",
    "grapple": "attack",
    "disarm": "attack",
    "sunder": "attack",
    "ward": "standard",
    "defend": "standard",
    "draw": "move",
    "pickup": "move",
    "stand": "move",
    "reload": "move",
    "recover": "full",
    "escape": "standard",
    "release": "none",
    "delay": "none",
    "end": "none",
}


def walk_feet(state: State, fighter: Fighter, order: Walk) -> int:
    return halves_to_feet(path_halves(state.grid, fighter.position.span, (fighter.position.at, *order.path)))


def cost_of_kind(fighter: Fighter, kind: str) -> Cost:
    """The least that an order of this kind costs."""
    return "move" if kind == "ward" and "spear_drill" in fighter.profile.feats else _COSTS[kind]


def cost_of(state: State, fighter: Fighter, order: Order) -> Cost:
    if order.kind == "move" and walk_feet(state, fighter, order) > fighter.profile.speed:
        return "full"
    return cost_of_kind(fighter, order.kind)


def attacks_a_turn(fighter: Fighter) -> int:
    if fighter.arms.held.grip == "natural":
        return 1
    return max(1, min(4, (fighter.profile.bab + 4) // 5))


def attack_penalty(turn: Turn) -> int:
    """The penalty on the next attack of this turn."""
    return -5 * turn.attacks


def pay(turn: Turn, fighter: Fighter, cost: Cost) -> Turn | None:
    """The turn with `cost` spent, or None if it cannot be paid."""
    if cost == "none":
        return turn
    if cost == "full":
        return replace(turn, standard=False, move=False) if turn.standard and turn.move else None
    if cost == "move" and turn.move:
        return replace(turn, move=False)
    if cost != "attack":
        return replace(turn, standard=False) if turn.standard else None
    if turn.attacks == 0:
        return replace(turn, standard=False, attacks=1) if turn.standard else None
    if turn.attacks >= attacks_a_turn(fighter) or (turn.attacks == 1 and not turn.move):
        return None
    return replace(turn, move=False, attacks=turn.attacks + 1)


def movement_left(turn: Turn, fighter: Fighter) -> int:
    """The longest move that it can still order, in feet."""
    if turn.stepped or fighter.stance.prone or fighter.grapple:
        return 0
    return fighter.profile.speed * (turn.standard + turn.move)
