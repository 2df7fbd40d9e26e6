"""What a scenario's triggers hear, who may speak, and which of them can still fire."""

from collections.abc import Collection, Iterator

from game.model.components import Position
from game.model.events import (
    CUES,
    Acted,
    DoorOpened,
    Event,
    Fell,
    Forced,
    Hurt,
    Ordered,
    RoundBegan,
    Stepped,
    Transported,
)
from game.model.grid import space
from game.model.scenario import Line, Scenario, Trigger
from game.model.state import Fighter, State
from game.model.story.memory import Memory
from game.model.story.phrasing import marks_in, told
from game.model.triggers import Convert, Heal, PutChoice, Remember, Speak, Whom
from game.rules.distance import distance
from game.rules.sight import barred

_NEEDS_A_FIGHT = ("fall", "wound", "engagement", "ward_held", "ward_passed")


def in_zone(state: State, fighter: Fighter, zone: str | None) -> bool:
    squares = state.scenario.zones.get(zone or "", ())
    at, span = fighter.position.at, fighter.position.span
    return at in squares if span == 1 else any(square in squares for square in space(at, span))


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
    if isinstance(event, Acted):
        return event.act == "use" and is_at_hand(state, fighter, trigger.zone)
    if isinstance(event, DoorOpened) and trigger.zone:
        return not set(event.squares).isdisjoint(state.scenario.zones[trigger.zone])
    if isinstance(event, Hurt):
        most = trigger.hp or fighter.profile.max_hp * (trigger.hp_percent or 100) / 100
        if not 0 < fighter.health.hp <= most:
            return False
    if isinstance(event, Stepped | Forced | Transported):
        was, now = (in_zone(state, fighter.placed(at), trigger.zone) for at in (event.start, event.to))
        return now and not was
    return trigger.zone is None or in_zone(state, fighter, trigger.zone)


def is_at_hand(state: State, fighter: Fighter, zone: str | None) -> bool:
    """Whether it is in the zone or beside it, with no wall between."""
    here, spots = fighter.position, map(Position, state.scenario.zones.get(zone or "", ()))
    return any(
        distance(here, it) <= 5 and (it.at in state.grid.walls or not barred(state.grid, here, it))
        for it in spots
    )


def waiting_for(state: State, cues: Collection[str]) -> Iterator[tuple[int, Trigger]]:
    """The triggers on these cues that are not spent, and come after none that has yet to fire."""
    triggers, spent = state.scenario.triggers, set(state.story.fired)
    earlier = {None, *(triggers[number].id for number in spent)}
    for number, trigger in enumerate(triggers):
        if trigger.on in cues and trigger.after in earlier and (trigger.repeat or number not in spent):
            yield number, trigger


def usable(state: State, fighter: Fighter) -> list[Trigger]:
    """The triggers that it would set off by the order `use`."""
    used = Acted(fighter.id, "use")
    found = (trigger for _, trigger in waiting_for(state, ("use",)) if sets_off(state, used, trigger))
    return [trigger for trigger in found if trigger.when.holds(state.memory)]


def answers_to(scenario: Scenario, asker: int) -> dict[str, int]:
    """For each answer to a trigger's choice, the number of the trigger that it fires."""
    numbers = (number for number, each in enumerate(scenario.triggers) if each.offered_by == asker)
    return {str(place): number for place, number in enumerate(numbers, 1)}


def those(state: State, whom: Whom, own: str | None) -> list[Fighter]:
    """Whom an effect is for, the fallen included. `own` is the trigger's fighter."""
    unit = own if whom == Whom() else whom.unit
    return [
        fighter
        for fighter in state.fighters.values()
        if (fighter.id == unit if unit or whom == Whom() else True)
        and whom.side in (None, fighter.profile.side)
        and (whom.zone is None or in_zone(state, fighter, whom.zone))
    ]


def last_words(trigger: Trigger, heard: tuple[Event, ...]) -> tuple[str, ...]:
    """Who may speak in this trigger though they are down."""
    return tuple(event.unit for event in heard if type(event) is Fell and trigger.on == "fall")


def may_speak(state: State, line: Line, dying: tuple[str, ...]) -> bool:
    """The fallen, the departed and those yet to come say nothing, but for last words."""
    speaker = state.fighters.get(line.speaker or "")
    if speaker is None:
        return all(unit.profile.id != line.speaker for unit in state.scenario.everyone)
    return not speaker.down or speaker.id in dying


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
    texts += [effect.line.text for effect in effects if type(effect) is PutChoice]
    texts += [trigger.label for trigger in scenario.triggers]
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
    # A fighter who may change sides, or get up again, could fit any filter.
    fates = [fate for trigger in triggers for fate in trigger.fates]
    fluid = any(type(it) is Convert or (type(it) is Heal and it.revives) for it in fates)
    while True:
        count, fighting = len(found), bool(fates) or len({profile.team for profile in present}) > 1
        for trigger in list(unfired):
            if trigger.after not in opens or (trigger.on in _NEEDS_A_FIGHT and not fighting):
                continue
            asker = trigger.offered_by
            if asker is not None and not any(each is triggers[asker] for each in found):
                continue
            soonest = opens[trigger.after][trigger.on != "round"]
            when = trigger.round or soonest
            someone = (
                fluid
                or trigger.on in ("round", "picked")
                or any(
                    trigger.unit in (None, each.id) and trigger.side in (None, each.side) for each in present
                )
            )
            if someone and soonest <= when <= state.rules.round_limit:
                opens.setdefault(trigger.id, (when + 1, when))
                present += [unit.profile for unit in trigger.arrivals]
                unfired = [other for other in unfired if other is not trigger]
                found.append(trigger)
        if len(found) == count:
            return found
