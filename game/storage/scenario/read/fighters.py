"""The sides and their fighters."""

import math
from collections import Counter
from itertools import count
from typing import get_args

from msgspec.structs import replace

from game.model.campaign import Difficulty
from game.model.components import Behaviour, level_of
from game.model.gear import SIZES
from game.model.grid import TERRAIN, Grid, Square, space, square_name
from game.model.scenario import Colour, Side, Unit
from game.rules.ground import has_room
from game.storage.scenario.faults import Findings, Place
from game.storage.scenario.names import as_id, as_name, did_you_mean, match, nearest, normalise
from game.storage.scenario.read.arms import armoury as stores
from game.storage.scenario.read.arms.armoury import Armoury
from game.storage.scenario.read.board import Board
from game.storage.scenario.read.prose import one_line, paragraphs
from game.storage.scenario.spec import (
    MAX_FIGHTERS,
    MAX_SIDES,
    BehaviourSpec,
    InstructionSpec,
    ScenarioSpec,
    SideSpec,
    UnitSpec,
    parts_of_story,
)
from game.words.translation import stock

SCRIPT_WORDS = ("dice", "say", "show")
"""What a script's line may start with, other than a fighter."""


def present(only: list[Difficulty] | None, difficulty: Difficulty) -> bool:
    return only is None or difficulty in only


def squares_of(unit: Unit) -> tuple[Square, ...]:
    return space(unit.at, SIZES[unit.profile.size].span)


def _name_all(specs: dict[Place, UnitSpec], findings: Findings) -> dict[Place, str]:
    ids: dict[Place, str] = {}
    taken, used = set(SCRIPT_WORDS), Counter[str]()
    for place, unit in specs.items():
        if unit.id is None:
            continue
        id, key = as_id(unit.id), normalise(unit.id)
        if not key or "#" in id or key in SCRIPT_WORDS:
            findings.fault((*place, "id"), f"`{id}` cannot be an id: a script could not say it", "rename it")
        elif key in taken:
            findings.fault((*place, "id"), f"two fighters have the id `{id}`", f"call this one {id}_2")
        else:
            ids[place] = id
            taken.add(key)
    for place, unit in specs.items():
        if place not in ids:
            stem = as_id((unit.name or unit.type or "").replace("#", "").lower())[:30] or "fighter"
            tries = (stem if number == 1 else f"{stem}_{number}" for number in count(used[stem] + 1))
            ids[place] = next(id for id in tries if normalise(id) not in taken)
            taken.add(normalise(ids[place]))
            used[stem] += 1
    return ids


class Cast:
    """Everyone in a scenario at one difficulty, reinforcements included, by their place in the file."""

    def __init__(
        self, spec: ScenarioSpec, difficulty: Difficulty, armoury: Armoury, board: Board, findings: Findings
    ) -> None:
        self._armoury, self._board, self._findings = armoury, board, findings
        listed: dict[Place, UnitSpec] = {("units", at): unit for at, unit in enumerate(spec.units)}
        everyone = dict(listed)
        for where, trigger, part in parts_of_story(spec):
            wave: dict[Place, UnitSpec] = {
                (*where, "reinforce", at): u for at, u in enumerate(part.reinforce)
            }
            everyone |= wave
            listed |= wave if present(trigger.difficulty, difficulty) else {}
        kept = [(place, unit) for place, unit in listed.items() if present(unit.difficulty, difficulty)]
        if len(kept) > MAX_FIGHTERS:
            findings.fault(kept[MAX_FIGHTERS][0], f"there are more than the limit of {MAX_FIGHTERS} fighters")
        self.specs = dict(kept[:MAX_FIGHTERS])
        self.ids = _name_all(self.specs, findings)
        whole = self.ids if len(everyone) == len(kept) else _name_all(everyone, Findings())
        self.absent = set(whole.values()) - set(self.ids.values())
        """Those who are there only at another difficulty."""
        self.names = [(everyone[place].name or "", id) for place, id in whole.items() if id in self.absent]
        """Each name that is shown, with the id of who has it."""
        self.sides = self._sides(spec)
        self.units = {place: unit for place in self.specs if (unit := self._unit(place))}
        self.names += [(unit.profile.name, unit.profile.id) for unit in self.units.values()]
        self._check_footing()
        for key, side in spec.sides.items():
            self._check_budget(key, side, spec)

    @property
    def player(self) -> str:
        """The first side that a person plays, or else the first."""
        return next(
            (side.id for side in self.sides.values() if not level_of(side.seat)), next(iter(self.sides), "")
        )

    def fighter(self, name: str, place: Place) -> str | None:
        return self._findings.choose(place, "fighter", name, self.ids.values())

    def called(self, name: str) -> list[str]:
        """The ids of those who are shown by this name."""
        return list(dict.fromkeys(id for shown, id in self.names if shown and match(name, [shown])))

    def side(self, name: str, place: Place) -> str | None:
        return self._findings.choose(place, "side", name, self.sides)

    def unit(self, id: str | None) -> Unit | None:
        return next((unit for unit in self.units.values() if unit.profile.id == id), None)

    def _sides(self, spec: ScenarioSpec) -> dict[str, Side]:
        findings = self._findings
        firsts: dict[str, Place] = {}
        for place, unit in self.specs.items():
            if not normalise(unit.side or ""):
                findings.fault((*place, "side"), "this fighter has no `side`", 'add side = "heroes"')
            elif unit.side and not match(unit.side, firsts):
                firsts[as_id(match(unit.side, spec.sides) or unit.side)] = (*place, "side")
        for key in spec.sides:
            if not match(key, firsts):
                hint = did_you_mean(key, firsts) or f'give a fighter side = "{key}"'
                findings.fault(("sides", key), f"the side `{key}` has no fighters", hint)
        for id, place in list(firsts.items())[MAX_SIDES:]:
            findings.fault(
                place,
                f"`{id}` is one side more than the limit of {MAX_SIDES}",
                did_you_mean(id, list(firsts)[:MAX_SIDES]),
            )
        free = [c for c in get_args(Colour) if c not in [side.colour for side in spec.sides.values()]]
        sides: dict[str, Side] = {}
        for id in list(firsts)[:MAX_SIDES]:
            key = match(id, spec.sides) or ""
            side, place = spec.sides.get(key, SideSpec()), ("sides", key)
            if not key and len(firsts) > 2 and (meant := nearest(id, [*sides, *spec.sides], 0.8)):
                findings.warn(firsts[id], f"`{id}` is a side of its own", f"did you mean `{meant}`?")
            if side.colour in [other.colour for other in sides.values()]:
                findings.warn((*place, "colour"), f"two sides are {side.colour}", "give each its own colour")
            team = as_id(side.team or "") or id
            sides[id] = Side(
                id=id,
                name=one_line(side.name) or as_name(id),
                team=match(team, [*firsts, *(other.team for other in sides.values())]) or team,
                colour=side.colour or (free or ["purple"]).pop(0),
                seat=side.seat or ("veteran" if sides else "human"),
                deploy=None if side.deploy is None else self._board.zone(side.deploy, (*place, "deploy")),
                ending=paragraphs(side.ending),
                wards_ready=side.wards_ready,
            )
        for id in [*sides] * (
            MAX_SIDES - 1
        ):  # naming a side as one's team joins the team it is on, and so on
            sides[id] = replace(sides[id], team=sides.get(sides[id].team, sides[id]).team)
        unexplained = all(unit.side for unit in self.specs.values()) and all(
            match(k, firsts) for k in spec.sides
        )
        if unexplained and len({side.team for side in sides.values()}) < 2:
            cause = "nobody has a foe" if sides else "there are no fighters"
            findings.fault(("units",), cause, "a battle needs [[units]] on two sides that are not allies")
        return sides

    def _unit(self, place: Place) -> Unit | None:
        spec, id = self.specs[place], self.ids[place]
        made = self._armoury.fighter(spec, place, self._findings)
        behaviour = self.behaviour(spec.behaviour or BehaviourSpec(), (*place, "behaviour"))
        if behaviour.guard == id:
            self._findings.fault(
                (*place, "behaviour", "guard"), f"`{id}` cannot guard itself", "name another fighter"
            )
        if spec.company and spec.difficulty is not None:
            cause = "a place for the company is there at every difficulty"
            self._findings.fault((*place, "difficulty"), cause, "remove `difficulty`")
        if spec.at is None:
            self._findings.fault((*place, "at"), f"`{id}` has no `at`", 'add its square: at = "b3"')
            return None
        at, side = self._board.square(spec.at, (*place, "at")), match(spec.side or "", self.sides)
        if at is None or side is None:
            return None
        # A numbered id such as goblin_2 reads better as the type's title and its number.
        stem, _, number = id.rpartition("_")
        typed = made.profile.type and stock(made.profile.title)
        plain = as_name(id)
        if typed and match(id, [made.profile.type]):
            plain = typed
        elif typed and number.isdigit() and match(stem, [made.profile.type]):
            plain = f"{typed} {number}"
        name, team = one_line(spec.name) or plain, self.sides[side].team
        profile = replace(made.profile, id=id, name=name, side=side, team=team, behaviour=behaviour)
        return Unit(profile, at, made.weapons)

    def behaviour(self, spec: BehaviourSpec | InstructionSpec, here: Place) -> Behaviour:
        guard = None if spec.guard is None else self.fighter(spec.guard, (*here, "guard"))
        hold = None if spec.hold is None else self._board.zone(spec.hold, (*here, "hold"))
        return Behaviour(hold, guard, spec.wait_until or 0)

    def _check_footing(self) -> None:
        grid = self._board.grid
        taken: dict[Square, str] = {}
        for place, unit in self.units.items():
            id, squares, here = unit.profile.id, squares_of(unit), (*place, "at")
            big = f"it is {unit.profile.size}, and fills {square_name(unit.at)} to {square_name(squares[-1])}"
            hint = big if len(squares) > 1 else "move it to a free square"
            if squares[-1] not in grid:
                self._findings.fault(here, f"`{id}` does not fit on the map", hint)
            elif place[0] != "units":  # reinforcements take the nearest free ground
                continue
            elif bad := next((square for square in squares if not has_room(grid, square, 1)), None):
                self._findings.fault(
                    here, f"`{id}` stands on {_obstacle(grid, bad)} at {square_name(bad)}", hint
                )
            elif shared := next((square for square in squares if square in taken), None):
                self._findings.fault(
                    here, f"`{id}` and `{taken[shared]}` both stand on {square_name(shared)}", hint
                )
            if place[0] == "units":
                taken |= dict.fromkeys(squares, id)

    def _check_budget(self, key: str, side: SideSpec, spec: ScenarioSpec) -> None:
        costs: Counter[str] = Counter()
        for place, unit in self.units.items():
            costs[unit.profile.side] += unit.profile.cost if place[0] == "units" else 0
        spent = costs[match(key, self.sides) or ""]
        if side.budget is not None and spent > side.budget:
            cause = f"the fighters of `{key}` cost {spent} points, and its budget is {side.budget}"
            # A file that is moved up from format 1 stays sound, though the prices have changed.
            note = (
                self._findings.warn
                if self._cost_in_format_1(key, spec) <= side.budget
                else self._findings.fault
            )
            note(("sides", key, "budget"), cause, "drop a fighter or raise the budget")

    def _cost_in_format_1(self, side: str, spec: ScenarioSpec) -> float:
        findings = Findings()
        armoury = stores.stock(1).extended(spec, findings)
        own = (u for place, u in self.specs.items() if place[0] == "units" and match(u.side or "", [side]))
        spent = sum(armoury.fighter(unit, (), findings).profile.cost for unit in own)
        return spent if findings.sound else math.inf


def _obstacle(grid: Grid, square: Square) -> str:
    name, ground = TERRAIN[grid.rows[square[1]][square[0]]]
    if ground in ("wall", "gap"):
        return f"a wall ({name})" if ground == "wall" else name
    return "the " + next(prop.kind for prop in reversed(grid.props) if square in prop.squares)
