"""Orders and plans, as buttons and headings name them."""

from collections.abc import Collection, Sequence

from game.model.orders import Act, Delay, Order, Strike, Swap, Walk
from game.model.state import Fighter, State
from game.rules.actions import Cost, walk_feet
from game.rules.legality import within_grasp
from game.rules.orders import cost_of, cost_of_kind
from game.words.fighters import named
from game.words.glossary import term

# fmt: off
_ORDERS = {
    "move": ("Move", "Walk up to your speed for one action, or twice as far for both."),
    "attack": ("Attack", "Strike or shoot a foe. If it is out of reach, you close in first."),
    "charge": ("Charge", ""),
    "step": ("Step", ""),
    "ward": ("Ward", ""),
    "defend": ("Defend", ""),
    "grapple": ("Grapple", ""),
    "disarm": ("Disarm", ""),
    "sunder": ("Sunder", ""),
    "withdraw": ("Withdraw", ""),
    "delay": ("Delay", ""),
    "recover": ("Recover", ""),
    "draw": ("Draw", "Stow the weapon in hand and take another that you carry, or none."),
    "pickup": ("Pick up", "Take a weapon that lies on or next to your square. It provokes."),
    "stand": ("Stand up", "Rise from prone. It provokes."),
    "reload": ("Reload", "Load the crossbow. It provokes."),
    "escape": ("Escape", "Win an opposed roll to break out of a grapple."),
    "release": ("Release", "Let go of the foe you are holding."),
    "end": ("End turn", "Give up whatever is left of this turn."),
}
"""Each order's name and meaning; an empty meaning is the glossary's."""
# fmt: on
COSTS: dict[Cost, str] = {
    "none": "free",
    "move": "a move action",
    "standard": "the standard action",
    "attack": "an attack",
    "full": "both actions",
}


def kind_name(kind: str) -> str:
    return _ORDERS[kind][0]


def kind_meaning(kind: str) -> str:
    name, meaning = _ORDERS[kind]
    return meaning or term(name).meaning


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
    return name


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
    if picked in ("move", "step", "withdraw"):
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
