"""Warnings: things that play, but cannot be what the author meant."""

from collections.abc import Iterator, Mapping
from functools import cache

from game.model.campaign import Difficulty
from game.model.grid import Grid
from game.model.scenario import Goal, Scenario
from game.model.triggers import Restrict
from game.rules.goals import runners, teams_left
from game.rules.orders import ORDERS
from game.rules.setup.muster import opening_state
from game.storage.scenario.check.certainties import paints_of, turncoats
from game.storage.scenario.check.goals import Prospects, parts_of
from game.storage.scenario.check.memory import unknown_memories
from game.storage.scenario.check.outlook import Possibilities
from game.storage.scenario.check.triggers import idle, not_in_play, unfired
from game.storage.scenario.faults import Finding, Findings, Place
from game.storage.scenario.names import nearest
from game.storage.scenario.read.fighters import squares_of
from game.storage.scenario.read.scenario import Reading


def advise(reading: Reading, findings: Findings) -> None:
    advise_all({"normal": reading}, findings)


def advise_all(
    readings: Mapping[Difficulty, Reading],
    findings: Findings,
    fought: Mapping[Difficulty, Scenario] | None = None,
) -> None:
    """Goals must be sound at every difficulty, but a trigger need only be of use at one.

    `fought` is the battle at each difficulty, where a campaign makes it other than as written.
    """
    fought = fought or {level: reading.scenario for level, reading in readings.items()}
    found = [
        *_misspelt_speakers(readings["normal"]),
        *(unknown_memories(readings.values()) if findings.sound else ()),
    ]
    useless: dict[Place, Finding] = {}
    useful: set[Place] = set()
    for level in dict.fromkeys(("normal", *readings)) if findings.sound else ():
        reading = readings[level]
        if level != "normal" and reading is readings["normal"] and fought[level] == fought["normal"]:
            continue
        on_play, on_triggers = _judge(reading, fought[level])
        said, prefix = {each.place for each in found}, "" if level == "normal" else f"at {level} difficulty, "
        found += [
            Finding(it.place, prefix + it.cause, it.suggestion) for it in on_play if it.place not in said
        ]
        useful |= reading.plot.triggers.keys() - on_triggers.keys()
        useless = on_triggers | useless
    found += [finding for place, finding in useless.items() if place not in useful and finding.cause]
    for finding in found:
        findings.warn(finding.place, finding.cause, finding.suggestion)


def _judge(reading: Reading, fought: Scenario) -> tuple[list[Finding], dict[Place, Finding]]:
    """The warnings on how it plays, and those on triggers, by the trigger's place."""
    scenario, places = reading.scenario, list(reading.plot.triggers)
    on_play, on_triggers = list(_slips(reading)), list(idle(scenario, places))
    outlooks = Possibilities.both(fought)
    on_play += Prospects(outlooks, reading.plot.goals, places).warnings()
    on_triggers += unfired(outlooks, places)
    return on_play, {finding.place[:2]: finding for finding in on_triggers}


def _slips(reading: Reading) -> Iterator[Finding]:
    """What can be seen on the field as it starts."""
    scenario, state = reading.scenario, opening_state(reading.scenario)
    turning = turncoats(scenario)
    teams = {
        unit.profile.id: unit.profile.team for unit in scenario.everyone if unit.profile.id not in turning
    }

    @cache
    def is_met(goal: Goal) -> bool:
        zone = set(scenario.zones[goal.zone or ""])
        return sum(not zone.isdisjoint(each.squares) for each in runners(state, goal)) >= goal.count

    for place, whole in reading.plot.goals.items():
        for here, goal in parts_of(whole, place):
            if goal.kind == "slay" and teams.get(goal.unit or "") == scenario.side(goal.side).team:
                cause = f"`{goal.side}` wins if its own `{goal.unit}` falls"
                yield Finding((*here, "unit"), cause, "give the goal to the other side")
            elif goal.zone and goal.kind != "hold" and place[0] == "goals" and is_met(goal):
                cause = f"`{goal.side}` starts in `{goal.zone}`, so this is met at once"
                yield Finding((*here, "zone"), cause, "move the zone or the fighter")
    for side in scenario.sides:
        own = (squares_of(unit) for unit in scenario.units if unit.profile.side == side.id)
        if (zone := set(scenario.zones.get(side.deploy or "", ()))) and not any(map(zone.issuperset, own)):
            cause = f"no fighter of `{side.id}` starts in its deployment zone"
            yield Finding(("sides", side.id, "deploy"), cause, "move the zone or the fighters")
    if len(teams_left(state)) < 2:
        cause = "the battle is over at once, since only one team starts or is due on a set round"
        yield Finding(("units",), cause, "put a foe on the map")
    yield from _bad_footing(reading)
    yield from _idle_permits(reading)


def _idle_permits(reading: Reading) -> Iterator[Finding]:
    scenario = reading.scenario
    allowed = {("allow",): scenario.limits} | {
        (*place, "allow"): effect.limits
        for place, trigger in reading.plot.triggers.items()
        for effect in trigger.effects
        if type(effect) is Restrict
    }
    for place, limits in allowed.items():
        for order in dict.fromkeys(permit.order for limit in limits for permit in limit.permits):
            if not ORDERS[order].in_play(scenario.rules):
                yield Finding(place, *not_in_play(order))


def _bad_footing(reading: Reading) -> Iterator[Finding]:
    grid = reading.scenario.grid
    paints = paints_of(*reading.scenario.triggers)
    opened = tuple({s for paint in paints if Grid((paint.terrain,)).walkable for s in paint.squares})
    late = {place: unit for place, unit in reading.cast.units.items() if place[0] != "units"}
    walkable = (grid.painted(opened, ".") if opened and late else grid).walkable
    for place, unit in late.items():
        if not walkable.issuperset(squares_of(unit)):
            cause = f"`{unit.profile.id}` cannot stand here, so it arrives nearby"
            yield Finding((*place, "at"), cause, "move it to open ground")


def _misspelt_speakers(reading: Reading) -> Iterator[Finding]:
    for speaker, place in list(reading.plot.strangers.items())[:30]:
        if named := reading.cast.called(speaker):
            whose = "the name of several fighters" if named[1:] else "a name, and format 1 needs an id"
            cause = f"`{speaker}` is {whose}, so the narrator says this"
            yield Finding(place, cause, f"begin the line with `{named[0]}:`")
        elif meant := nearest(speaker, reading.cast.ids.values(), 0.8):
            cause = f"`{speaker}` is no fighter, so the narrator says this"
            yield Finding(place, cause, f"did you mean `{meant}`?")
