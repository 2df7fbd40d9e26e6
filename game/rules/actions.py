"""A turn's actions, and paying for an order out of them."""

from functools import partial

from msgspec.structs import replace

from game.model.numbers import BAB_PER_ATTACK, FURTHER_PENALTY
from game.model.orders import Cost as Cost
from game.model.orders import Walk
from game.model.state import Fighter, State, Turn
from game.moved import renamed
from game.rules.bonuses import printed
from game.rules.ground import halves_to_feet, path_halves
from game.rules.reach import secondaries


def walk_feet(state: State, fighter: Fighter, order: Walk) -> int:
    return halves_to_feet(path_halves(state.grid, fighter.position.span, (fighter.position.at, *order.path)))


def attacks_a_turn(fighter: Fighter) -> int:
    if fighter.arms.held.grip == "natural":
        return 1 + len(secondaries(fighter)) if fighter.arms.stowed else 1
    if fighter.profile.printed and (whole := printed(fighter)):
        return len(whole.to_hit)
    return max(1, min(4, 1 + (fighter.profile.bab - 1) // BAB_PER_ATTACK))


def attack_penalty(turn: Turn) -> int:
    """The penalty on the next attack of this turn."""
    return FURTHER_PENALTY * turn.attacks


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
    if turn.stepped or turn.impaled or fighter.stance.prone or fighter.grapple:
        return 0
    return fighter.profile.speed * (turn.standard + turn.move)


__getattr__ = partial(renamed, __name__)
