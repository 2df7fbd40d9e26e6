"""Checking that a decoded save makes sense. Its types are right, but a stranger chose its values."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, get_args

from msgspec import UNSET, Struct
from msgspec.structs import fields

from game.model.checks import Amount, Roll
from game.model.components import Position, Printed, Profile, Reach
from game.model.events import CUES, Rolled
from game.model.frames import AfterManoeuvreRoll, AfterTouchRoll, BeginManoeuvre, Burn, Perform, TryManoeuvre
from game.model.gear import SHIELDS, Body, Weapon
from game.model.grid import PROPS, TERRAIN, Grid, Prop
from game.model.orders import Act, Strike, Walk
from game.model.questions import MAX_CHOICES, AskChoice, Attack, Move
from game.model.record import Change, DiceState
from game.model.scenario import Goal, Paint, Permit, Scenario, Trigger
from game.model.state import Fighter, Round, State, Story, Turn
from game.model.traits import Trait
from game.model.triggers import Equip, Quantity
from game.rules.orders import MANOEUVRES, ORDERS, OrderRule, kinds_shaped
from game.words.translation import _


class Unsound(Exception):
    pass


_LARGEST = 10**6
_FIGHTERS = frozenset(
    {"unit", "target", "attacker", "other", "warder", "mover", "by", "over", "to", "after", "acted"}
    | {"order", "delayed", "offered", "asked", "foes", "waiting", "dying"}
)
"""A field whose name is one of these words, or ends in one, holds fighters' ids if it holds free text.

So a new event, frame or order is vetted by what its fields are called. The exceptions:
"""
_NOT_FIGHTERS = {
    (Trigger, "after"),
    (Trigger, "order"),
    (Permit, "order"),
    (Permit, "target"),
    (Turn, "unit"),
    (Trait, "stopped_by"),
    (Attack, "provoked_by"),
}
_SIDES = frozenset({"side", "winner", "win"})
_SQUARES = frozenset({"at", "start", "to", "picked_up", "path", "squares", "highlight", "zones", "breath"})


def _dice(count: int, sides: int) -> bool:
    return 0 < count <= 200 and 0 < sides <= 100


_SOUND: dict[type, Callable[[Any], object]] = {
    Weapon: lambda it: (
        all(_dice(n * it.multiplier, sides) for n, sides in it.damage)
        and it.range >= 0
        and all(0 <= feet <= 60 for feet in (it.farthest, it.nearest, it.cone))
    ),
    Profile: lambda it: (
        it.max_hp > 0
        and 0 <= it.speed <= 120
        and 0 <= (it.natural_reach or 0) <= 30
        and it.shield in (None, *SHIELDS)
    ),
    Quantity: lambda it: not it.count or _dice(it.count, it.sides),
    Equip: lambda it: it.shield in (None, *SHIELDS),
    AskChoice: lambda it: 0 < len(it.options) == len(it.labels) <= MAX_CHOICES,
    Printed: lambda it: 0 < len(it.to_hit) <= 4,
    Burn: lambda it: _dice(it.count, it.sides),
    Body: lambda it: "torso" in dict(it.parts),
    Position: lambda it: 1 <= it.span <= 3,
    Reach: lambda it: 0 <= it.inner <= it.outer <= 60,
    Roll: lambda it: _dice(it.count, it.sides),
    Rolled: lambda it: (
        [len(faces) for faces in it.faces] == [roll.count for roll in it.check.rolls]
        and (isinstance(it.check, Amount) or 0 <= it.outcome <= 2)
    ),
    Walk: lambda it: it.path,
    **dict.fromkeys((Strike, Act), lambda it: it.kind in kinds_shaped(type(it))),
    **dict.fromkeys(
        (BeginManoeuvre, TryManoeuvre, AfterTouchRoll, AfterManoeuvreRoll), lambda it: it.kind in MANOEUVRES
    ),
    Perform: lambda it: (
        it.order.kind in ORDERS and type(ORDERS[it.order.kind]).effect is not OrderRule.effect
    ),
    Trait: lambda it: all(kind in ORDERS and cost != "none" for kind, cost in it.costs),
    Move: lambda it: 0 <= it.walked < len(it.squares) - 1,
    Paint: lambda it: it.terrain in TERRAIN,
    Prop: lambda it: it.kind in PROPS and 0 < it.width <= 128 and 0 < it.height <= 128,
    Goal: lambda it: bool(it.parts) == (it.kind == "all"),
    Story: lambda it: all(type(event) in CUES for event in it.unheard),
    Scenario: lambda it: (
        0 < len(it.sides) <= 4
        and 0 < len(it.everyone) <= 200
        and len(it.triggers) <= 200
        and all(0 <= (each.offered_by or 0) <= number for number, each in enumerate(it.triggers))
    ),
}


def _free_text(annotation: Any) -> bool:
    """A `Literal` is not: the decoder has already held it to its choices."""
    return annotation is str or any(map(_free_text, get_args(annotation)))


@cache
def _names(owner: type[Struct]) -> dict[str, str]:
    """What the text in each field must be the name of."""
    named = {}
    for field in fields(owner):
        word = field.name.rpartition("_")[2]
        if _free_text(field.type) and (owner, field.name) not in _NOT_FIGHTERS:
            if word in _FIGHTERS:
                named[field.name] = "fighter"
            elif word in _SIDES:
                named[field.name] = "side"
            elif word in ("zone", "deploy"):
                named[field.name] = "zone"
    return named


class _Vet:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.fighters = {unit.profile.id for unit in scenario.everyone}
        self.sides = {side.id for side in scenario.sides}
        self._known = {"fighter": self.fighters, "side": self.sides, "zone": set(scenario.zones)}
        self._passed: set[Struct] = set()
        """A long battle says the same things again and again."""
        self._present: set[str] = set()
        self._order: Iterable[str] = ()
        self.height = len(scenario.grid.rows)
        self.width = len(scenario.grid.rows[0]) if self.height else 0

    def walk(self, value: object, owner: type[Struct], field: str) -> None:
        if isinstance(value, str):
            if (kind := _names(owner).get(field)) and value not in self._known[kind]:
                raise Unsound(
                    _("`{field}` names someone or something that is not in the battle").format(field=field)
                )
        elif isinstance(value, int):
            if abs(value) > _LARGEST and owner is not DiceState and field != "seed":
                raise Unsound(_("`{field}` is out of range").format(field=field))
        elif isinstance(value, Struct):
            self._once(value)
        elif isinstance(value, tuple) and field in _SQUARES and value and isinstance(value[0], int):
            if not (0 <= value[0] < self.width and 0 <= value[1] < self.height):
                raise Unsound(_("a square is off the map"))
        elif isinstance(value, tuple | dict):
            for item in value.values() if isinstance(value, dict) else value:
                self.walk(item, owner, field)

    def _once(self, value: Struct) -> None:
        try:
            if value in self._passed:
                return
            self._passed.add(value)
        except TypeError:  # it holds a table, and has no hash
            pass
        self._struct(value)

    def _struct(self, value: Struct) -> None:
        kind = type(value)
        sound = self._grid if kind is Grid else _SOUND.get(kind)
        if sound and not sound(value):
            raise Unsound(
                _("one of its values of the kind `{kind}` is impossible").format(kind=kind.__name__)
            )
        for name in value.__struct_fields__:
            if (inner := getattr(value, name)) is not UNSET and (inner or inner == ""):
                self.walk(inner, kind, name)

    def _grid(self, grid: Any) -> bool:
        shaped = len(grid.rows) == self.height and all(len(row) == self.width for row in grid.rows)
        sized = 0 < self.width <= 128 and self.height <= 128 and len(grid.props) <= 1000
        return shaped and sized and TERRAIN.keys() >= set("".join(grid.rows))

    def history(self, changes: Sequence[Change]) -> None:
        """Each fighter, and the battle, must be given whole before anything about it changes."""
        if not changes or not _whole(changes[0], State):
            raise Unsound(_("its beginning is missing"))
        self._present, self._order = set(), ()
        self.sequel(changes)

    def sequel(self, changes: Sequence[Change]) -> None:
        """More of the last history."""
        present = self._present
        for change in changes:
            self._struct(change)
            for unit, fighter in change.fighters.items():
                if unit not in present and not _whole(fighter, Fighter):
                    raise Unsound(_("a fighter is incomplete"))
                if (fighter.profile is not UNSET and fighter.profile.id != unit) or unit not in self.fighters:
                    raise Unsound(_("a fighter is not in the scenario"))
                present.add(unit)
            if isinstance(change.round, Round):
                self._order = change.round.order
                if sorted(self._order) != sorted(present):
                    raise Unsound(_("the turn order is not of those in the battle"))
            # A trigger can end a battle before anyone has had a turn.
            over = change.contention is not UNSET and change.contention.ended is not None
            if isinstance(change.turn, Turn) and change.turn.unit not in (*self._order, *[""] * over):
                raise Unsound(_("it is the turn of someone who is not in the battle"))


def _whole(change: Struct, kind: type[Struct]) -> bool:
    """A component with a default may be left out, as it is from every save that is older than it."""
    return all(getattr(change, each.name, None) is not UNSET for each in fields(kind) if each.required)


def vet(
    scenario: Scenario, seats: Mapping[str, str], *histories: Sequence[Change]
) -> Callable[[Sequence[Change]], None]:
    """Raise `Unsound` unless the battle can be shown and played on. Returns the check for what follows."""
    checker = _Vet(scenario)
    checker.walk(scenario, Scenario, "scenario")
    if seats.keys() != checker.sides:
        raise Unsound(_("its seats are not those of its sides"))
    for history in histories:
        checker.history(history)
    return checker.sequel
