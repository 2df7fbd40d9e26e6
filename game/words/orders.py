"""Orders and plans, as buttons and headings name them."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import assert_never

from msgspec.structs import replace

from game.model.components import Arms
from game.model.gear import UNARMED
from game.model.orders import END, Act, Delay, Order, Strike, Swap, Walk
from game.model.scenario import Rules
from game.model.state import Fighter, State
from game.rules.actions import Cost, walk_feet
from game.rules.legality import is_led, kind_refusal, refusal, within_grasp
from game.rules.orders import ORDERS, cost_of, cost_of_kind, kinds_shaped
from game.words.fighters import named
from game.words.glossary import term
from game.words.order_words import words_of
from game.words.phrases import FIXED, STANDARD, Phrases, quoting
from game.words.terms import noun, uncapitalised
from game.words.translation import N_, _

COSTS = Phrases[Cost](
    {
        "none": N_("free"),
        "move": N_("a move action"),
        "standard": N_("the standard action"),
        "attack": N_("an attack"),
        "full": N_("both actions"),
    }
)


def kind_name(kind: str) -> str:
    return _(words_of(kind).name)


def kind_meaning(kind: str, rules: Rules = STANDARD) -> str:
    words = words_of(kind)
    return quoting(_(words.meaning), rules) or term(words.name, rules).meaning


def kind_tip(fighter: Fighter, kind: str, rules: Rules = STANDARD) -> str:
    return f"{kind_name(kind)} ({COSTS[cost_of_kind(fighter, kind)]})\n{kind_meaning(kind, rules)}"


def order_name(state: State, order: Order) -> str:
    """`Draw dagger`, `Charge Warden`, `Move 20 ft`."""
    actor, text = state.actor, _(words_of(order.kind).named)
    fields: dict[str, object]
    match order:
        case Walk():
            usual, fields = _("{order} {feet} ft"), {"feet": walk_feet(state, actor, order)}
        case Strike(kind, target) | Delay(target, kind):
            foe = state.fighters[target]
            usual, fields = _("{order} {target}"), {"target": named(foe), "weapon": noun(foe.weapon.name)}
            if kind == "attack" and actor.weapon.thrown:
                text, fields["weapon"] = _("Throw the {weapon} at {target}"), noun(actor.weapon.name)
            elif kind == "attack" and actor.weapon.range:
                text = _("Shoot {target}")
        case Swap("draw", "unarmed"):
            return _("Bare hands")
        case Swap(_, wanted):
            weapons = (*actor.arms.stowed, *(lying.weapon for lying in within_grasp(state, actor)))
            weapon = next((noun(each.name) for each in weapons if each.id == wanted), wanted)
            usual, fields = _("{order} {weapon}"), {"weapon": weapon}
        case Act():
            usual, fields = "{order}", {}
        case _:
            assert_never(order)
    return (text or usual).format(order=kind_name(order.kind), **FIXED, **fields)


def _after_swap(state: State, swap: Swap) -> State:
    """Whether a strike is a blow, a shot or a throw goes by the weapon that is then in hand."""
    actor = state.actor
    weapons = (*actor.arms.stowed, *(lying.weapon for lying in state.litter.weapons))
    held = next((each for each in weapons if each.id == swap.weapon), UNARMED)
    return state.imagine(replace(actor, arms=Arms(held, actor.arms.stowed)))


def plan_name(state: State, orders: Sequence[Order]) -> str:
    """Only the first order is measured, as the later ones start from elsewhere."""
    if not orders:
        return ""
    plan = order_name(state, orders[0])
    if len(orders) == 1 and isinstance(orders[0], Walk):
        return f"{plan} ({COSTS[cost_of(state, state.actor, orders[0])]})"
    for before, order in pairwise(orders):
        if isinstance(before, Swap):
            state = _after_swap(state, before)
        if order == END:
            break
        name = kind_name(order.kind) if isinstance(order, Walk) else order_name(state, order)
        plan = _("{plan}, then {order}").format(plan=plan, order=uncapitalised(name))
    return plan


def _follow_ups(state: State) -> list[str]:
    """The orders, other than walking and upkeep, that this fighter could give now for a move action."""
    rules = [ORDERS[kind] for kind in ("ward", *kinds_shaped(Strike))]
    return [
        uncapitalised(kind_name(rule.kind))
        for rule in rules
        if rule.cost_for(state.actor) == "move"
        and any(not refusal(state, order) for order in rule.candidates(state, state.actor))
    ]


def advice(state: State, picked: str | None, kinds_left: Collection[str]) -> str:
    """What the player might do next."""
    if picked == "delay":
        return _("Pick the fighter to act after, on the board or in the turn order.")
    if picked in kinds_shaped(Walk):
        return _("{order}: pick a square.").format(order=kind_name(picked))
    if picked:
        return _("{order}: pick an enemy.").format(order=kind_name(picked))
    led = is_led(state, state.actor)
    if not kinds_left and led and (state.turn.standard or state.turn.move):
        return _("When you are ready, end the turn.")
    if not kinds_left:
        return _("Nothing is left to do: end the turn.")
    if led and len(kinds_left) < 4:
        # An attack that needs a walk first is not legal yet, but one click gives both.
        closing = {*kinds_left} & {"move", "step"} and not kind_refusal(state, "attack")
        kinds = {*kinds_left, *["attack"] * bool(closing)}
        orders = sorted(uncapitalised(kind_name(kind)) for kind in kinds)
        return _("Now you can: {orders}.").format(orders=", ".join(orders))
    if set(kinds_left) == {"step"}:
        return quoting(_("Both actions are spent. Take a free {square_feet}-ft step, or end the turn."))
    if state.actor.stance.prone:
        return _("You are prone. Stand up, or fight from the ground.")
    if state.turn.held_by:
        return _("You are held at bay, and can come no closer to the warder this turn.")
    if not state.turn.standard and (follow_ups := _follow_ups(state)):
        return _("Your move action is left, and can still pay for: {orders}.").format(
            orders=", ".join(follow_ups)
        )
    if not state.turn.standard:
        return _("Your standard action is spent. Use what is left, or end the turn.")
    return _("Click a square to move, or an enemy to attack. Right-click for a waypoint.")
