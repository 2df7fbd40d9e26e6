"""Warnings: things that play, but are unlikely to be what the author meant."""

from collections import Counter
from collections.abc import Callable, Iterator

from msgspec import Struct, structs

from game.model.gear import SIZES
from game.model.grid import TERRAIN, Square, space
from game.model.scenario import Goal, Unit
from game.rules.goals import teams_left
from game.rules.ground import Links
from game.rules.muster import opening_state
from game.storage.scenario.cast import squares_of
from game.storage.scenario.faults import Findings, Place
from game.storage.scenario.reader import Reading

_SHOWN = (
    "id", "name", "title", "side", "description", "briefing", "ending", "draw_ending",
    "text", "say", "speaker", "before", "after",
)  # fmt: skip


def advise(reading: Reading, findings: Findings) -> None:
    scenario, ground = reading.scenario, _Ground(reading)
    limit = scenario.rules.round_limit
    if not reading.board.known:
        return
    if findings.sound and len(teams_left(opening_state(scenario))) < 2:
        cause = "the battle is over at once, since only one team starts or is due on a set round"
        findings.warn(("units",), cause, "put a foe on the map")
    for place, whole in reading.plot.goals.items():
        parts = {(*place, "parts", index): part for index, part in enumerate(whole.parts)}
        for here, goal in (parts or {place: whole}).items():
            if goal.rounds > limit:
                cause = f"no one can meet this goal: the battle is drawn after round {limit}"
                findings.warn((*here, "rounds"), cause, f"set round_limit = {goal.rounds} under [rules]")
            _advise_on(goal, here, reading, ground, findings)
    for place, trigger in reading.plot.triggers.items():
        if (trigger.round or 0) > limit:
            findings.warn(
                (*place, "round"),
                f"this never fires: the battle is drawn after round {limit}",
                "raise round_limit under [rules]",
            )
    for place, unit in reading.cast.units.items():
        if place[0] != "units" and not ground.grid.walkable.issuperset(squares_of(unit)):
            findings.warn(
                (*place, "at"),
                f"`{unit.profile.id}` cannot stand here, so it arrives nearby",
                "move it to open ground",
            )
    for side in scenario.sides:
        zone = set(scenario.zones.get(side.deploy or "", ()))
        if zone and not any(
            zone.issuperset(squares_of(u)) for u in scenario.units if u.profile.side == side.id
        ):
            cause = f"no fighter of `{side.id}` starts in its deployment zone"
            findings.warn(("sides", side.id, "deploy"), cause, "only those who start there can be rearranged")
    if not reading.plot.goals and not any(trigger.win for trigger in scenario.triggers):
        everyone = scenario.everyone
        if everyone and findings.sound and not ground.any_foes_meet(everyone):
            findings.warn(
                ("map",), "no fighter can get at a foe, so no one can win", "open a way between the sides"
            )


def _advise_on(goal: Goal, place: Place, reading: Reading, ground: "_Ground", findings: Findings) -> None:
    scenario, named = reading.scenario, reading.cast.unit(goal.unit)
    team = scenario.side(goal.side).team
    if goal.kind == "slay" and named:
        friends = [unit for unit in scenario.everyone if unit.profile.team == team]
        if named.profile.team == team:
            findings.warn(
                (*place, "unit"),
                f"`{goal.side}` wins if its own `{goal.unit}` falls",
                "give the goal to the other side",
            )
        elif friends and not ground.any_foes_meet((named, *friends)):
            findings.warn(
                (*place, "unit"), f"no one can reach `{goal.unit}`", "open a way, or give someone a bow"
            )
    zone = set(scenario.zones.get(goal.zone or "", ()))
    runners = [named] if named else [unit for unit in scenario.everyone if unit.profile.side == goal.side]
    if not zone or not runners:
        return
    regions = Counter(map(ground.region, runners))
    able = sum(count for region, count in regions.items() if not region.isdisjoint(zone))
    if able < goal.count:
        who = f"only {able} of the {goal.count} needed" if able else "no one"
        hint = (
            "open a way to it, wide enough for the fighter" if len(runners) >= goal.count else "lower `count`"
        )
        findings.warn((*place, "zone"), f"{who} can reach the zone `{goal.zone}`", hint)
    elif goal.kind != "hold" and sum(not zone.isdisjoint(squares_of(unit)) for unit in runners) >= goal.count:
        findings.warn(
            (*place, "zone"),
            f"`{goal.side}` starts in `{goal.zone}`, so this is met at once",
            "move the zone or the fighter",
        )


class _Ground:
    """Where fighters could ever get to, with every way open that a trigger opens and nobody in it."""

    def __init__(self, reading: Reading) -> None:
        grid = reading.scenario.grid
        paints = [paint for trigger in reading.scenario.triggers for paint in trigger.terrain]
        opened = {
            s for paint in paints if TERRAIN[paint.terrain][1] in ("open", "difficult") for s in paint.squares
        }
        self.grid = grid.painted(tuple(opened), ".") if opened else grid
        self._regions: dict[tuple[Square, int], frozenset[Square]] = {}

    def region(self, unit: Unit) -> frozenset[Square]:
        """Every square that `unit` could come to stand on."""
        span = SIZES[unit.profile.size].span
        if not unit.profile.speed:
            return frozenset(squares_of(unit))
        if (unit.at, span) not in self._regions:
            seen, edge, steps = {unit.at}, [unit.at], Links(self.grid, span)
            while edge:
                fresh = steps[edge.pop()].keys() - seen
                seen.update(fresh)
                edge += fresh
            region = frozenset(square for at in seen for square in space(at, span))
            self._regions.update(((at, span), region) for at in seen)
        return self._regions[unit.at, span]

    def any_foes_meet(self, units: tuple[Unit, ...]) -> bool:
        """Whether any two foes could come to blows, with the benefit of the doubt for bows and reach."""
        if any(weapon.range for unit in units for weapon in unit.weapons):
            return True
        ground: dict[str, set[Square]] = {}
        for team, region in {(unit.profile.team, self.region(unit)) for unit in units}:
            ground.setdefault(team, set()).update(region)
        reach = max(
            (unit.profile.natural_reach or SIZES[unit.profile.size].reach)
            // 5
            * (1 + any(w.reach for w in unit.weapons))
            for unit in units
        )
        for team, near in ground.items():
            foes = set().union(*(squares for other, squares in ground.items() if other != team))
            edge = near
            for _ in range(reach):
                if near.isdisjoint(foes):
                    edge = {(x + dx, y + dy) for x, y in edge for dx, dy in _AROUND} - near - self.grid.walls
                    near = near | edge
            if not near.isdisjoint(foes):
                return True
        return False


_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def check_letters(spec: Struct, lacking: Callable[[str], str], findings: Findings) -> None:
    """Warn, where each first appears, of the letters that the fonts cannot draw."""
    seen: set[str] = set()
    for place, text in _shown_text(spec, ()):
        fresh = "".join(
            letter for letter in dict.fromkeys(text) if not letter.isascii() and letter not in seen
        )
        seen.update(fresh)
        if fresh and (missing := lacking(fresh[:200])):
            cause = f"the game's fonts cannot draw {' '.join(missing[:12])}"
            findings.warn(place, cause, "they have Latin, Greek and Cyrillic")


def _shown_text(value: object, place: Place) -> Iterator[tuple[Place, str]]:
    if isinstance(value, Struct):
        value = structs.asdict(value)
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _shown_text(item, (*place, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _shown_text(item, (*place, index))
    elif isinstance(value, str) and any(step in _SHOWN for step in place[-2:]):
        yield place, value
