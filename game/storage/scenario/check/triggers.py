"""Triggers that can never fire, or that do nothing."""

from collections.abc import Iterator, Sequence

from game.model.scenario import Scenario, Trigger
from game.model.triggers import Effect, Repaint, SetGoals
from game.rules.orders import ORDERS
from game.storage.scenario.check.certainties import (
    ends_battle,
    lasting_goals,
    paints_of,
    turncoats,
)
from game.storage.scenario.check.goals import the_end, too_slow
from game.storage.scenario.check.outlook import Possibilities
from game.storage.scenario.faults import Finding, Place

_SWITCHES = {
    "wound": "called_shots",
    "engagement": "engagement",
    "ward_held": "warding",
    "ward_passed": "warding",
}
_DEEDS = {
    "turn": "have a turn",
    "order": "be given that order",
    "enter": "step",
    "fall": "be felled",
    "wound": "be wounded",
    "hurt": "be hurt",
    "door": "open a door",
    "use": "get to what is to be used",
    "choice": "be asked to choose",
    "engagement": "engage a foe",
    "ward_held": "ward a foe",
    "ward_passed": "ward a foe",
}


def unfired(outlooks: Sequence[Possibilities], places: Sequence[Place]) -> Iterator[Finding]:
    """One that only waits for another that never fires has no cause: it is the other's to give."""
    best = outlooks[-1]
    triggers = best.scenario.triggers
    fired = {None, *(triggers[number].id for number in best.fires)}
    for number, (place, trigger) in enumerate(zip(places, triggers, strict=True)):
        if number in best.fires or trigger.on == "picked":
            continue
        if trigger.after not in fired:
            yield Finding(place, "")
            continue
        key, why, hint = _obstacle(best, trigger, slow=number in outlooks[0].fires)
        yield Finding((*place, key), f"this never fires: {why}", hint)


def _obstacle(outlook: Possibilities, trigger: Trigger, slow: bool) -> tuple[str, str, str]:
    """The key to blame, why, and the way out."""
    scenario, after, unit = outlook.scenario, trigger.after, trigger.unit
    switch = "warding" if trigger.order == "ward" else _SWITCHES.get(trigger.on)
    if switch and not getattr(scenario.rules, switch):
        return "on", f"`{switch}` is off under [rules]", "turn it on, or remove the trigger"
    if trigger.order and not ORDERS[trigger.order].in_play(scenario.rules):
        return "order", *not_in_play(trigger.order)
    if unit in outlook.units.keys() - turncoats(scenario) and trigger.side not in (
        None,
        outlook.units[unit].profile.side,
    ):
        return "side", f"`{unit}` is not of the side `{trigger.side}`", "remove `side` or `unit`"
    if (trigger.round or 1) > outlook.last:
        return "round", *the_end(outlook)
    if after:
        number, earlier = next((n, each) for n, each in enumerate(scenario.triggers) if each.id == after)
        if ends_battle(scenario, earlier):
            return "after", f"the battle is over once `{after}` fires", "move its effects to that trigger"
        if trigger.round and trigger.round < outlook.fires[number] + (trigger.on == "round"):
            return "after", f"`{after}` cannot have fired by then", "give it a later `round`"
    if trigger.on == "round":
        return "on", *the_end(outlook)
    who = f"`{unit}` cannot" if unit else f"no one of `{trigger.side}` can" if trigger.side else "no one can"
    why = f"{who} {_DEEDS.get(trigger.on, 'do that')}"
    if trigger.zone:
        why += f" {'into' if trigger.on == 'enter' else 'in'} `{trigger.zone}`"
    if after:
        why += f" after `{after}`"
    if trigger.round:
        why += f" in round {trigger.round}"
    elif slow:
        why += f" in time, as {too_slow(outlook)[0]}"
    return "zone" if trigger.zone else "on", why, "change its filters, or make that possible"


def not_in_play(order: str) -> tuple[str, str]:
    if ORDERS[order].by_story:
        return f"the order `{order}` is not in play", f'add a trigger with on = "{order}"'
    return f"the order `{order}` is not in play", "add it to `orders` under [rules]"


def idle(scenario: Scenario, places: Sequence[Place]) -> Iterator[Finding]:
    grid, triggers = scenario.grid, scenario.triggers
    awaited, standing = {trigger.after for trigger in triggers}, lasting_goals(scenario)
    paints = paints_of(*triggers)
    changing = {(x, y) for paint in paints for x, y in paint.squares if grid.rows[y][x] != paint.terrain}
    changing.update(square for prop in grid.props if paints for square in prop.squares)

    def is_so_already(effect: Effect) -> bool:
        match effect:
            case Repaint(paints):
                return all(changing.isdisjoint(paint.squares) for paint in paints)
            case SetGoals(goals, replacing=False):
                return all(goal in standing for goal in goals)
        return False

    for place, trigger in zip(places, triggers, strict=True):
        if trigger.on != "picked" and trigger.id not in awaited and all(map(is_so_already, trigger.effects)):
            why = "all that it sets is so already" if trigger.effects else "it has no effect"
            hint = "give it an effect such as `say`, or remove it"
            yield Finding(place, f"this trigger does nothing: {why}", hint)
