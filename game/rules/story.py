"""What a scenario's triggers hear, who may speak, and which of them can still fire."""

from game.model.events import CUES, Event, Fell, Forced, Ordered, RoundBegan, Stepped
from game.model.memory import Memory
from game.model.phrasing import marks_in, told
from game.model.scenario import Line, Remember, Scenario, Speak, Trigger
from game.model.state import Fighter, State

_NEEDS_A_FIGHT = ("fall", "wound", "engagement", "ward_held", "ward_passed")


def in_zone(state: State, fighter: Fighter, zone: str | None) -> bool:
    squares = state.scenario.zones.get(zone or "", ())
    return any(square in squares for square in fighter.squares)


def sets_off(state: State, event: Event, trigger: Trigger) -> bool:
    if CUES[type(event)] != trigger.on or trigger.round not in (None, state.round.number):
        return False
    if isinstance(event, RoundBegan):
        return True
    fighter = state.fighters[event.unit]  # type: ignore[union-attr]
    if trigger.unit not in (None, fighter.id) or trigger.side not in (None, fighter.profile.side):
        return False
    if isinstance(event, Ordered) and trigger.order not in (None, event.order.kind):
        return False
    if isinstance(event, Stepped | Forced):
        was, now = (in_zone(state, fighter.placed(at), trigger.zone) for at in (event.start, event.to))
        return now and not was
    return trigger.zone is None or in_zone(state, fighter, trigger.zone)


def is_spoken(state: State, line: Line, trigger: Trigger, heard: tuple[Event, ...]) -> bool:
    """The fallen and those yet to come say nothing, but for last words at a fighter's own fall."""
    speaker = state.fighters.get(line.speaker or "")
    if speaker is None:
        return all(unit.profile.id != line.speaker for unit in state.scenario.everyone)
    return not speaker.down or (trigger.on == "fall" and Fell(speaker.id) in heard)


def briefing(scenario: Scenario) -> str:
    """As it reads to those who take the field."""
    here = [unit.profile.id for unit in scenario.units]
    return told(scenario.briefing, Memory(scenario.flags, here, scenario.dead))


def ending(state: State) -> str:
    """The author's last words on a battle that is over."""
    scenario, winner = state.scenario, state.ended and state.ended.winner
    return told(scenario.side(winner).ending if winner else scenario.draw_ending, state.memory)


def flags_set(scenario: Scenario) -> set[str]:
    """Those that its triggers may change. Those that it only starts with are in `Scenario.flags`."""
    effects = (effect for trigger in scenario.triggers for effect in trigger.effects)
    return {change.flag for effect in effects if type(effect) is Remember for change in effect.changes}


def flags_tested(scenario: Scenario) -> set[str]:
    """Those that its conditions and its text ask about."""
    effects = [effect for trigger in scenario.triggers for effect in trigger.effects]
    texts = [scenario.briefing, scenario.draw_ending, *(side.ending for side in scenario.sides)]
    texts += [line.text for effect in effects if type(effect) is Speak for line in effect.lines]
    marks = [mark for text in texts for mark in marks_in(text)]
    conditions = [*(trigger.when for trigger in scenario.triggers), *(mark.condition for mark in marks)]
    return {flag for each in conditions for flag in each.flags} | {mark.flag for mark in marks if mark.flag}


def still_to_fire(state: State) -> list[Trigger]:
    """The triggers that have not fired and yet may. It errs toward hope."""
    triggers, now = state.scenario.triggers, state.round.number
    present = [fighter.profile for fighter in state.standing]
    present += [unit.profile for unit in state.scenario.everyone if unit.profile.id in state.story.waiting]
    # For each `after`, the first rounds in which it lets a trigger fire: as a round begins, and within one.
    opens = dict.fromkeys([None, *(triggers[number].id for number in state.story.fired)], (now + 1, now))
    unfired = [trigger for number, trigger in enumerate(triggers) if number not in state.story.fired]
    found: list[Trigger] = []
    while True:
        count, fighting = len(found), len({profile.team for profile in present}) > 1
        for trigger in list(unfired):
            if trigger.after not in opens or (trigger.on in _NEEDS_A_FIGHT and not fighting):
                continue
            soonest = opens[trigger.after][trigger.on != "round"]
            when = trigger.round or soonest
            someone = trigger.on == "round" or any(
                trigger.unit in (None, each.id) and trigger.side in (None, each.side) for each in present
            )
            if someone and soonest <= when <= state.rules.round_limit:
                opens.setdefault(trigger.id, (when + 1, when))
                present += [unit.profile for unit in trigger.arrivals]
                unfired = [other for other in unfired if other is not trigger]
                found.append(trigger)
        if len(found) == count:
            return found
