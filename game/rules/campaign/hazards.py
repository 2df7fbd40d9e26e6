"""What one battle of a campaign could do to the story: the flags that it may change, and who may die."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from game.model.campaign import Campaign, Chapter
from game.model.scenario import Goal, Scenario, Trigger
from game.model.story.memory import FlagChange
from game.model.triggers import Win


def flag_changes(chapter: Chapter) -> list[tuple[Trigger, FlagChange]]:
    """At any difficulty."""
    triggers = [trigger for scenario in chapter.scenarios.values() for trigger in scenario.triggers]
    distinct = [each for at, each in enumerate(triggers) if each not in triggers[:at]]
    return [(each, change) for each in distinct for change in _changes_in(each.then)]


def _changes_in(value: object) -> Iterator[FlagChange]:
    if isinstance(value, FlagChange):
        yield value
    elif isinstance(value, tuple | Struct):
        for item in value if isinstance(value, tuple) else astuple(value):
            yield from _changes_in(item)


def is_up_to_the_player(chapter: Chapter, trigger: Trigger) -> bool:
    """Whether the battle could plainly be won both with and without it."""
    zones = {goal.zone for scenario in chapter.scenarios.values() for goal in _goals(scenario)} - {None}
    return not (
        trigger.on in ("round", "turn", "fall")
        or (trigger.on == "order" and not trigger.order)
        or trigger.zone in zones
        or any(type(effect) is Win for effect in trigger.effects)
    )


def _goals(scenario: Scenario) -> list[Goal]:
    goals = [*scenario.goals, *(goal for trigger in scenario.triggers for goal in trigger.goals)]
    return [*goals, *(part for goal in goals for part in goal.parts)]


def may_die(campaign: Campaign, chapter: Chapter, id: str, won: bool) -> bool:
    goes = id in chapter.must or (id in chapter.may and len(chapter.must) < len(chapter.places))
    mortal = campaign.stakes.death and not campaign.company[id].essential
    return goes and mortal and not (won and id in chapter.places and _fall_loses(chapter, id))


def _fall_loses(chapter: Chapter, id: str) -> bool:
    scenario = chapter.scenarios["normal"]
    team = scenario.side(chapter.side).team
    return any(
        goal.unit == id and goal.kind == ("escort" if scenario.side(goal.side).team == team else "slay")
        for goal in scenario.goals
    ) or any(
        (trigger.on, trigger.unit) == ("fall", id)
        and type(effect) is Win
        and scenario.side(effect.side).team != team
        for trigger in scenario.triggers
        for effect in trigger.effects
    )
