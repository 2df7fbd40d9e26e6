"""Orders and plans, as buttons and headings name them."""

from collections.abc import Collection, Sequence
from typing import assert_never

from game.model.orders import Act, Delay, Order, Strike, Swap, Walk
from game.model.state import Fighter, State
from game.rules.actions import Cost, walk_feet
from game.rules.legality import within_grasp
from game.rules.orders import cost_of, cost_of_kind, kinds_shaped
from game.words.fighters import named
from game.words.glossary import term
from game.words.order_words import words_of
from game.words.translation import _

COSTS: dict[Cost, str] = {
    "none": "free",
    "move": "a move action",
    "standard": "the standard action",
    "attack": "an attack",
    "full": "both actions",
}


def kind_name(kind: str) -> str:
    return _(words_of(kind).name)


def kind_meaning(kind: str) -> str:
    words = words_of(kind)
    return _(words.meaning) or term(words.name).meaning


def kind_tip(fighter: Fighter, kind: str) -> str:
    return f"{kind_name(kind)} ({COSTS[cost_of_kind(fighter, kind)]})\n{kind_meaning(kind)}"


def order_name(state: State, order: Order) -> str:
    """`Draw dagger`, `Charge Warden`, `Move 20 ft`."""
    actor, name = state.actor, kind_name(order.kind)
    match order:
        case Walk("step"):
            return "Take a 5-ft step"
        case Walk():
            return f"{name} {walk_feet(state, actor, order)} ft"
        case Strike("sunder", target):
            foe = state.fighters[target]
            return f"Sunder the {foe.weapon.name.lower()} of {named(foe)}"
        case Strike(kind, target):
            shot = kind == "attack" and actor.weapon.range
            return f"{'Shoot' if shot else name} {named(state.fighters[target])}"
        case Swap("draw", "unarmed"):
            return "Bare hands"
        case Swap(_, wanted):
            weapons = (*actor.arms.stowed, *(lying.weapon for lying in within_grasp(state, actor)))
            return f"{name} {next((w.name.lower() for w in weapons if w.id == wanted), wanted)}"
        case Delay(after):
            return f"Delay until after {named(state.fighters[after])}"
        case Act("ward"):
            return "Ready to ward"
        case Act():
            return name
        case _:
            assert_never(order)


def plan_name(state: State, orders: Sequence[Order]) -> str:
    """Only the first order is measured, as the later ones start from elsewhere."""
    names = [
        kind_name(order.kind) if number and isinstance(order, Walk) else order_name(state, order)
        for number, order in enumerate(orders)
    ]
    if len(orders) == 1 and isinstance(orders[0], Walk):
        return f"{names[0]} ({COSTS[cost_of(state, state.actor, orders[0])]})"
    return ", then ".join([*names[:1], *(name[0].lower() + name[1:] for name in names[1:])])


def advice(state: State, picked: str | None, kinds_left: Collection[str]) -> str:
    """What the player might do next."""
    if picked == "delay":
        return "Pick the fighter to act after, on the board or in the turn order."
    if picked in kinds_shaped(Walk):
        return f"{kind_name(picked)}: pick a square."
    if picked:
        return f"{kind_name(picked)}: pick a foe."
    if not kinds_left:
        return "Nothing is left to do: end the turn."
    if state.story.limits and len(kinds_left) < 4:
        return f"Just now you can: {', '.join(sorted(kind_name(kind).lower() for kind in kinds_left))}."
    if set(kinds_left) == {"step"}:
        return "Both actions are spent. Take a free 5-ft step, or end the turn."
    if state.actor.stance.prone:
        return "You are prone. Stand up, or fight from the ground."
    if state.turn.held_by:
        return "You are held at bay, and can come no closer to the warder this turn."
    if not state.turn.standard:
        return "Your standard action is spent. Use what is left, or end the turn."
    return "Click a square to move, or a foe to attack. Right-click for a waypoint."
