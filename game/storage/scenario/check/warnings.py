"""Warnings: things that play, but are unlikely to be what the author meant."""

from functools import cache

from game.model.gear import SIZES
from game.model.grid import TERRAIN
from game.model.scenario import Goal, Unit
from game.rules.goals import teams_left
from game.rules.muster import opening_state
from game.rules.reach import reach_of
from game.storage.scenario.check.reachable import Access
from game.storage.scenario.faults import Findings, Place
from game.storage.scenario.names import nearest
from game.storage.scenario.read.fighters import squares_of
from game.storage.scenario.read.scenario import Reading

_EVERYWHERE = -1


def advise(reading: Reading, findings: Findings) -> None:
    if reading.board.known:
        adviser = _Adviser(reading, findings)
        for place, goal in reading.plot.goals.items():
            for index, part in enumerate(goal.parts or (goal,)):
                adviser.on_goal(part, (*place, "parts", index) if goal.parts else place)
        adviser.on_story()
        adviser.on_deployment()
        if findings.sound:
            adviser.on_ending()


class _Adviser:
    """It gives a scenario the benefit of the doubt: any way that a trigger opens is open from the start."""

    def __init__(self, reading: Reading, findings: Findings) -> None:
        self._reading, self._scenario, self._warn = reading, reading.scenario, findings.warn
        self._everyone, grid = self._scenario.everyone, self._scenario.grid
        paints = [paint for trigger in self._scenario.triggers for paint in trigger.terrain]
        opened = [
            s for each in paints if TERRAIN[each.terrain][1] in ("open", "difficult") for s in each.squares
        ]
        self._grid = grid.painted(tuple(opened), ".") if opened else grid
        self._access = access = Access(self._grid)
        self._zone = cache(lambda id: access.bits(self._scenario.zones[id]))
        self._stands = {unit.profile.id: access.bits(squares_of(unit)) for unit in self._everyone}
        self._roams = {unit.profile.id: self._roaming(unit) for unit in self._everyone}
        self._strikes = dict.fromkeys((side.team for side in self._scenario.sides), 0)
        for unit in self._everyone:
            self._strikes[unit.profile.team] |= self._striking(unit)

    def _roaming(self, unit: Unit) -> int:
        if not unit.profile.speed:
            return self._stands[unit.profile.id]
        return self._access.region(unit.at, SIZES[unit.profile.size].span)

    def _striking(self, unit: Unit) -> int:
        if any(weapon.range for weapon in unit.weapons):
            return _EVERYWHERE
        feet = max([5, *(reach_of(unit.profile, weapon).outer for weapon in unit.weapons)])
        return self._access.around(self._roams[unit.profile.id], feet // 5)

    def on_goal(self, goal: Goal, place: Place) -> None:
        warn, limit, named = self._warn, self._scenario.rules.round_limit, self._reading.cast.unit(goal.unit)
        team = self._scenario.side(goal.side).team
        if goal.rounds > limit:
            cause = f"no one can meet this goal: the battle is drawn after round {limit}"
            warn((*place, "rounds"), cause, f"set round_limit = {goal.rounds} under [rules]")
        if goal.kind == "slay" and named and named.profile.team == team:
            cause = f"`{goal.side}` wins if its own `{goal.unit}` falls"
            warn((*place, "unit"), cause, "give the goal to the other side")
        elif goal.kind == "slay" and named and not self._strikes[team] & self._roams[named.profile.id]:
            warn((*place, "unit"), f"no one can reach `{goal.unit}`", "open a way, or give someone a bow")
        if goal.zone and (zone := self._zone(goal.zone)):
            sent = [named] if named else [unit for unit in self._everyone if unit.profile.side == goal.side]
            self._on_zone(goal, zone, [unit.profile.id for unit in sent], (*place, "zone"))

    def _on_zone(self, goal: Goal, zone: int, runners: list[str], place: Place) -> None:
        able = sum(bool(self._roams[id] & zone) for id in runners)
        there = sum(bool(self._stands[id] & zone) for id in runners)
        if runners and able < goal.count:
            who = f"only {able} of the {goal.count} needed" if able else "no one"
            hint = (
                "lower `count`" if able == len(runners) else "open a way to it, wide enough for the fighter"
            )
            self._warn(place, f"{who} can reach the zone `{goal.zone}`", hint)
        elif there >= goal.count and goal.kind != "hold" and place[0] == "goals":
            cause = f"`{goal.side}` starts in `{goal.zone}`, so this is met at once"
            self._warn(place, cause, "move the zone or the fighter")

    def on_story(self) -> None:
        cast, plot, limit = self._reading.cast, self._reading.plot, self._scenario.rules.round_limit
        for place, trigger in plot.triggers.items():
            if (trigger.round or 0) > limit:
                cause = f"this never fires: the battle is drawn after round {limit}"
                self._warn((*place, "round"), cause, "raise round_limit under [rules]")
        for place, unit in cast.units.items():
            if place[0] != "units" and not self._grid.walkable.issuperset(squares_of(unit)):
                cause = f"`{unit.profile.id}` cannot stand here, so it arrives nearby"
                self._warn((*place, "at"), cause, "move it to open ground")
        for speaker, place in list(plot.strangers.items())[:30]:
            if meant := nearest(speaker, cast.ids.values(), 0.8):
                cause = f"`{speaker}` is no fighter, so the narrator says this"
                self._warn(place, cause, f"did you mean `{meant}`?")

    def on_deployment(self) -> None:
        for side in self._scenario.sides:
            own = (
                self._stands[unit.profile.id] for unit in self._scenario.units if unit.profile.side == side.id
            )
            if side.deploy and (zone := self._zone(side.deploy)) and all(stands & ~zone for stands in own):
                cause = f"no fighter of `{side.id}` starts in its deployment zone"
                self._warn(("sides", side.id, "deploy"), cause, "move the zone or the fighters")

    def on_ending(self) -> None:
        if len(teams_left(opening_state(self._scenario))) < 2:
            cause = "the battle is over at once, since only one team starts or is due on a set round"
            self._warn(("units",), cause, "put a foe on the map")
        other_ways = self._reading.plot.goals or any(trigger.win for trigger in self._scenario.triggers)
        if not other_ways and not any(
            squares & self._roams[unit.profile.id]
            for team, squares in self._strikes.items()
            for unit in self._everyone
            if unit.profile.team != team
        ):
            self._warn(
                ("map",), "no fighter can get at a foe, so no one can win", "open a way between the sides"
            )
