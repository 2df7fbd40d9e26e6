"""Asking before a plan that may well fell the fighter who is given it."""

import time

from game.model.orders import Order, Walk
from game.rules.orders import ORDERS
from game.ui.battle.planning.intent import Intent
from game.words.orders import plan_name
from game.words.terms import percent
from game.words.translation import _, ngettext

DEADLY = 0.25
"""The chance of going down from which a plan must be confirmed."""
LONGEST_WAIT = 0.15
"""Seconds of work that a click may spend on a forecast which pointing has not yet finished."""


def _may_hurt(intent: Intent, orders: tuple[Order, ...]) -> bool:
    """Only moving and provoking can, so nothing else waits for its forecast."""
    rules = [ORDERS[order.kind] for order in orders]
    return any(rule.moves or rule.shape is Walk or rule.provocation(intent.state.actor) for rule in rules)


def deadly_warning(intent: Intent, orders: tuple[Order, ...]) -> tuple[str, str] | None:
    """A title and a message, if the plan should be confirmed."""
    if not _may_hurt(intent, orders):
        return None
    until = time.thread_time() + LONGEST_WAIT
    while not (forecast := intent.forecast(orders)) and time.thread_time() < until:
        intent.work(orders, 0)
    if forecast and forecast.falls < DEADLY:
        return None
    name, plan = intent.state.actor.profile.name, plan_name(intent.state, orders)
    if not forecast:
        unknown = _("{plan}: it meets so many rolls that its chances are not worked out yet.")
        return _("{name} may fall").format(name=name), unknown.format(plan=plan)
    title = _("{name} may fall: {chance}").format(name=name, chance=percent(forecast.falls))
    hp = intent.state.actor.health.hp
    message = ngettext(
        "{plan}.\n{name} has {hp} hit point for the dangers on the way.",
        "{plan}.\n{name} has {hp} hit points for the dangers on the way.",
        hp,
    )
    return title, message.format(plan=plan, name=name, hp=hp)
