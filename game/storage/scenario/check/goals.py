"""Goals that no one can meet, and sides that cannot win."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from game.model.components import level_of
from game.model.scenario import Goal
from game.rules.setup.places import span as span_of
from game.storage.scenario.check.certainties import paints_of, replaces_goals, turncoats, winner_by
from game.storage.scenario.check.crowding import could_crowd
from game.storage.scenario.check.outlook import Possibilities
from game.storage.scenario.faults import Finding, Place

_OPEN_A_WAY = "open a way to it, wide enough for the fighter"


def the_end(outlook: Possibilities) -> tuple[str, str]:
    """Why there is no round after the last, and how to have one."""
    clock, last = outlook.clock, outlook.last
    if clock and clock.rounds == last:
        return f"`{clock.side}` wins as round {last} ends", "give its `survive` goal more `rounds`"
    if last < outlook.scenario.rules.round_limit:
        return f"a trigger ends the battle as round {last + 1} begins", "give that trigger a later `round`"
    return f"the battle is drawn after round {last}", "raise round_limit under [rules]"


def too_slow(outlook: Possibilities) -> tuple[str, str]:
    """Why there is no time to get somewhere that could be reached at a single bound."""
    closers = (outlook.scenario.triggers[number] for number in outlook.sure.keys() & outlook.fires.keys())
    if outlook.stalled and paints_of(*closers):
        return "a trigger closes the way first", "give that trigger a later `round`"
    return the_end(outlook)


class Prospects:
    """What each side can hope for. `outlooks` are those of `Possibilities.both`."""

    def __init__(
        self, outlooks: Sequence[Possibilities], goals: Mapping[Place, Goal], setters: Sequence[Place]
    ):
        """`setters` has the place of each trigger."""
        self._outlooks, self._best = outlooks, outlooks[-1]
        self._scenario, self._goals = self._best.scenario, goals
        self._turncoats = turncoats(self._scenario)
        self._bar = cache(self._find_bar)
        self._numbers = {place: number for number, place in enumerate(setters)}

    def warnings(self) -> Iterator[Finding]:
        scenario, best = self._scenario, self._best
        replacers = {number for number in best.fires if replaces_goals(scenario.triggers[number])}
        settled = {
            self._team(side) for number in best.fires if (side := winner_by(scenario.triggers[number]))
        }
        swept = min((best.sure[number] - 1 for number in replacers & best.sure.keys()), default=best.last)
        for place, goal in self._goals.items():
            setter = self._numbers.get(place[:-2])
            if setter is not None and setter not in best.fires:
                continue
            given = 1 if setter is None else best.fires[setter]
            yield from _past_clocks(goal, place, given)
            bars = list(self._bars(goal, place, given, swept if setter is None else best.last))
            # A goal that the story takes back need not be one that can be met.
            if not bars or not replacers - {setter}:
                yield from bars
                settled.add(self._team(goal.side))
            if any(part.kind == "escort" and part.unit in best.falls for part in goal.parts or (goal,)):
                settled.update(side.team for side in scenario.sides if side.team != self._team(goal.side))
        yield from self._on_last_standing(settled)

    def _team(self, side: str) -> str:
        return self._scenario.side(side).team

    def _bars(self, goal: Goal, place: Place, given: int, last: int) -> Iterator[Finding]:
        """What stands in the way of a goal that is given in one round and must be met by another."""
        escorted = {part.unit for part in goal.parts if part.kind == "escort"}
        for here, part in parts_of(goal, place):
            if part.kind == "slay" and part.unit in escorted:
                cause = f"no one can meet this goal: `{part.unit}` must fall, and must not"
                yield Finding((*here, "unit"), cause, "name another fighter")
            elif late := self._too_long(part, here, given, last):
                yield late
            elif bar := self._bar(self._outlooks[0], part, last + part.rounds):
                yield Finding(here + bar.place, bar.cause, bar.suggestion)
            elif bar := self._bar(self._best, part, last):
                why, hint = the_end(self._best) if part.rounds > 1 else too_slow(self._best)
                yield Finding(here + bar.place, f"{bar.cause} in time: {why}", f"{hint}, or shorten the way")

    def _too_long(self, goal: Goal, place: Place, given: int, last: int) -> Finding | None:
        ends, clock = goal.rounds + (given - 1 if goal.kind == "hold" else 0), self._best.clock
        why, hint = the_end(self._best)
        if goal.rounds and ends > last:
            return Finding((*place, "rounds"), f"no one can meet this goal: {why}", hint)
        if clock and ends == clock.rounds and self._team(clock.side) != self._team(goal.side):
            order = self._scenario.goals
            if place[0] == "goals" and goal in order[order.index(clock) :]:
                cause = f"this goal never wins: {why}, and its goal comes first in the file"
                return Finding((*place, "rounds"), cause, "lower `rounds`, or put this goal first")
        return None

    def _find_bar(self, outlook: Possibilities, goal: Goal, last: int) -> Finding | None:
        """Its place is only the key to blame."""
        if goal.kind == "slay" and outlook.falls.get(goal.unit or "", last + 1) > last:
            return Finding(("unit",), f"no one can reach `{goal.unit}`", "open a way, or give someone a bow")
        if goal.zone is None:
            return None
        here, team = ("zone",), self._team(goal.side)
        places = outlook.places(last - max(0, goal.rounds - 1))
        sent = [
            id
            for id, unit in outlook.units.items()
            if (id == goal.unit if goal.unit else unit.profile.side == goal.side or id in self._turncoats)
            or (goal.kind == "hold" and unit.profile.team == team)
        ]
        able = [id for id in sent if outlook.within(goal.zone, id, places)]
        if len(able) < goal.count:
            who = f"only {len(able)} of the {goal.count} needed" if able else "no one"
            hint = "lower `count`" if able == sent else _OPEN_A_WAY
            return Finding(here, f"{who} can reach the zone `{goal.zone}`", hint)
        crowd = ((places[id], span_of(outlook.units[id])) for id in able)
        if goal.count > 1 and not could_crowd(outlook.access, outlook.zone(goal.zone), crowd, goal.count):
            cause = f"{goal.count} of `{goal.side}` cannot find room in the zone `{goal.zone}`"
            return Finding(here, cause, "widen the zone, or lower `count`")
        if goal.kind == "hold":
            for id in (unit.profile.id for unit in self._scenario.units if unit.profile.team != team):
                if (
                    id not in outlook.falls
                    and outlook.within(goal.zone, id, ever := outlook.places(last)) == ever[id]
                ):
                    return Finding(here, f"no one can get `{id}` out of `{goal.zone}`", "move it or the zone")
        return None

    def _on_last_standing(self, settled: set[str]) -> Iterator[Finding]:
        """A team with no other way to win must fell every foe. The computer's need not be able to win."""
        scenario, best = self._scenario, self._best
        coming = [
            unit
            for number, trigger in enumerate(scenario.triggers)
            if number in best.sure and number in best.fires and trigger.on == "round" and not trigger.after
            for unit in trigger.arrivals
        ]
        safe = [unit.profile for unit in (*scenario.units, *coming) if unit.profile.id not in best.falls]
        stuck = {
            side: foes[0].id
            for side in scenario.sides
            if side.team not in settled and (foes := [each for each in safe if each.team != side.team])
        }
        hopeless = len(stuck) == len(scenario.sides)
        if hopeless and not self._outlooks[0].falls:
            yield Finding(
                ("map",), "no fighter can get at a foe, so no one can win", "open a way between the sides"
            )
            return
        for side, foe in stuck.items():
            if hopeless or not level_of(side.seat):
                cause, hint = (
                    f"`{side.id}` cannot win: no one can get at `{foe}`",
                    "open a way, or add a goal",
                )
                if foe in self._outlooks[0].falls or not best.last:
                    why, hint = too_slow(best)
                    cause += f" in time, as {why}"
                yield Finding(("map",), cause, hint)


def parts_of(goal: Goal, place: Place) -> list[tuple[Place, Goal]]:
    return [((*place, "parts", index), part) for index, part in enumerate(goal.parts)] or [(place, goal)]


def _past_clocks(goal: Goal, place: Place, given: int) -> Iterator[Finding]:
    for here, part in parts_of(goal, place):
        if part.kind == "survive" and part.rounds < given:
            cause = f"round {part.rounds} is past when this goal is given, in round {given} at the soonest"
            hint = f"`rounds` counts from the battle's start: write rounds = {given + part.rounds - 1}"
            yield Finding((*here, "rounds"), cause, hint)
