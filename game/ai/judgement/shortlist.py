"""The plans that the master will not weigh. Its weights are only estimates, and it must never look broken."""

from game.ai.evaluation.outlook import Situation
from game.ai.evaluation.weights import DOCTRINE
from game.ai.judgement.decision import Signs
from game.ai.search.rivals import Rival
from game.model.orders import Order, Strike

Orders = tuple[Order, ...]


def strikes(orders: Orders) -> bool:
    return any(isinstance(order, Strike) for order in orders)


def by_orders(situation: Situation, rivals: list[Rival]) -> list[Rival]:
    """The veteran's plan is first, and stays so."""
    rivals = [rival for rival in rivals if not any(order.kind == "delay" for order in rival[1])]
    if len(rivals) < 2 or not _is_free(situation):
        return rivals[:1]
    best, first = rivals[0]
    if len(situation.mobility.state.standing) == 2:
        # It learned among bands, and the veteran's reckoning leaves little out of a duel.
        rivals = [rival for rival in rivals if rival[0].worth >= best.worth - DOCTRINE.duel]
    if manoeuvres := {it for it in first if isinstance(it, Strike) and it.kind not in ("attack", "charge")}:
        # A scene does not show what one would do, so the veteran is believed when it is sure.
        others = [plan.worth for plan, orders in rivals if manoeuvres.isdisjoint(orders)]
        if all(worth < best.worth - DOCTRINE.sure for worth in others):
            return [rival for rival in rivals if not manoeuvres.isdisjoint(rival[1])]
    precious = situation.mobility.fighter.id in situation.stakes.objectives.charges
    if strikes(first) and _is_beset(situation) and not precious:
        # It does not walk out of a fight that the veteran would stay in.
        return [rival for rival in rivals if strikes(rival[1]) or not _walks(rival[1])]
    return rivals


def by_signs(situation: Situation, options: list[Orders], signs: list[Signs]) -> list[int]:
    """The places of those that are kept."""
    kept = list(range(len(options)))
    if situation.blockade.gate and (sealed := signs[0]["blockade"]) > DOCTRINE.sure:
        # It learned on open fields, where a line is soon walked round.
        kept = [n for n in kept if signs[n]["blockade"] >= DOCTRINE.seals * sealed]
    if _must_get_on(situation):
        least = DOCTRINE.onward * signs[0]["pull"]
        walks = least > 0 and not strikes(options[0])
        kept = [n for n in kept if not n or strikes(options[n]) or (walks and signs[n]["pull"] >= least)]
    return kept


def _is_free(situation: Situation) -> bool:
    """Not on its way to a post or a lever."""
    mobility = situation.mobility
    return bool(mobility.foes and mobility.post & mobility.here and not situation.lever)


def _is_beset(situation: Situation) -> bool:
    """Whether a foe could strike it by hand, after a step at most."""
    return any(it.close & situation.mobility.here and not it.foe.weapon.range for it in situation.near)


def _must_get_on(situation: Situation) -> bool:
    """Whether caution has worn off, or it has nothing to wait for: no band to keep to, or no time."""
    objectives = situation.stakes.objectives
    alone = not (situation.mobility.allies or objectives.outlasting or objectives.charges)
    return not situation.caution or alone or objectives.on_the_clock


def _walks(orders: Orders) -> bool:
    return any(order.kind in ("move", "withdraw") for order in orders)
