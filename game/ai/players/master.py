"""The master: a finer judgement than the veteran's, and playouts to settle what that leaves close."""

from itertools import islice

from game.ai.evaluation.objectives import objectives_of
from game.ai.evaluation.weights import MASTER, SEARCH, VETERAN, Weights
from game.ai.search.playout import Playouts
from game.ai.search.turns import is_spent, legal_plans
from game.model.orders import END, Order
from game.model.state import State

_RIVALS = 4
_DICE = 4
"""Playouts for each."""
_CROWD = 16
"""With more fighters than this, a playout would be over before those who matter had acted."""


def master_plan(state: State, seed: int, weights: Weights = MASTER) -> tuple[Order, ...]:
    if is_spent(state):
        return (END,)
    objectives = objectives_of(state, state.actor.profile.team)
    # Its own weights were set on plain fights, and guard an escort worse than the veteran's do.
    if any(goal.unit in objectives.charges for goal in objectives.races):
        weights = VETERAN
    plans = list(islice(legal_plans(state, weights), _RIVALS))
    rivals = [(worth, orders) for worth, orders in plans if worth > plans[0][0] - SEARCH.close_plans]
    # The rest of a turn is planned afresh, so only plans that begin differently need trying.
    if state.turn.ordered or len({orders[0] for _, orders in rivals}) < 2 or len(state.standing) > _CROWD:
        return plans[0][1]
    # A playout counts one round's blows. It sees neither what recovering gains nor what waiting loses.
    if plans[0][1][0].kind == "recover" or objectives.pressed:
        return plans[0][1]
    playouts = Playouts(state, weights)
    dice = [f"{seed} {state.round.number} {state.turn.unit} {number}" for number in range(_DICE)]

    def tried(plan: tuple[float, tuple[Order, ...]]) -> float:
        return plan[0] + SEARCH.playout * sum(playouts.score(plan[1], each) for each in dice) / _DICE

    return max(rivals, key=tried)[1]
