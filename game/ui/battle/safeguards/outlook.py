"""What the foe can do next, worked out a slice to a frame, and its marks on the board."""

import time
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from game.engine.danger import Way
from game.engine.exposure import Comer, Exposure
from game.engine.upshots import arrived
from game.model.components import Ward
from game.model.grid import Square
from game.model.orders import Act, Order, Swap
from game.model.state import Fighter, State
from game.rules.distance import distance
from game.rules.ground import has_room
from game.rules.reach import inside_ward
from game.rules.routes import taken
from game.ui.board import Danger, Note, WardLine
from game.words.field.exposure import comer_chip, hold_chip

SLICE = 0.004
"""Seconds of a frame that the searches may take."""
Search = tuple[str, Any]
"""`area` and a fighter's id; or `comers` or `crossers`, and a fighter as it is imagined."""


def after_plan(state: State, orders: Sequence[Order]) -> Fighter:
    """The acting fighter where a plan leaves it, with the ward that it would then hold."""
    fighter = arrived(state, orders)
    if Act("ward") in orders:
        return replace(fighter, ward=Ward())
    lapses = fighter.at != state.actor.at or any(isinstance(order, Swap) for order in orders)
    return replace(fighter, ward=None) if lapses else fighter


def standing_on(state: State, at: Square) -> Fighter | None:
    """The acting fighter on a square, however far off. None if it could never stand there."""
    actor = state.actor
    free = has_room(state.grid, at, actor.position.span) and at not in taken(state, actor)
    return replace(actor.placed(at), ward=None, grapple=None) if free and at != actor.at else None


class Outlook:
    """It lasts for one state. Each answer is None until `work` has got that far."""

    def __init__(self, state: State) -> None:
        self.state, self._exposure = state, Exposure(state)
        self._working: dict[Search, tuple[Iterator[Any], list[Any]]] = {}
        self._found: dict[Search, list[Any]] = {}
        self._dangers: dict[Hashable, Danger] = {}

    def areas(self, fighters: Iterable[Fighter]) -> list[Search]:
        """Nearest first, since those matter most."""
        here = self.state.actor.position
        return [("area", each.id) for each in sorted(fighters, key=lambda f: distance(f.position, here))]

    def work(self, wanted: Iterable[Search], seconds: float) -> bool:
        """Go on with these searches in turn, for about this long. False if all were done already."""
        until, left = time.perf_counter() + seconds, [each for each in wanted if each not in self._found]
        for search in dict.fromkeys(left):
            if search not in self._working:
                self._working[search] = self._begin(*search), []
            steps, found = self._working[search]
            for step in steps:
                found += [step] if step else []
                if time.perf_counter() >= until:
                    return True
            self._found[search] = self._working.pop(search)[1]
        return bool(left)

    def _begin(self, kind: str, subject: Any) -> Iterator[Any]:
        if kind == "area":
            return self._exposure.menace(subject).survey()
        return self._exposure.comers(subject) if kind == "comers" else self._exposure.crossers(subject)

    def comers(self, actor: Fighter) -> list[Comer] | None:
        return self._found.get(("comers", actor))

    def crossers(self, warder: Fighter) -> list[Comer] | None:
        return self._found.get(("crossers", warder))

    def danger(self, units: Iterable[str], strong: bool) -> Danger:
        """Of as many of these fighters as have been surveyed."""
        known = tuple(unit for unit in units if ("area", unit) in self._found)
        if (known, strong) not in self._dangers:
            by_kind: dict[str, set[Square]] = {"strike": set(), "charge": set(), "shot": set()}
            for unit in known:
                for square, way in self._found["area", unit]:
                    if way:
                        by_kind[_marked_as(way)].add(square)
            strikes, charges, shots = map(frozenset, by_kind.values())
            stands = (self._exposure.menace(unit).footholds for unit in known if strong)
            self._dangers[known, strong] = Danger(
                frozenset().union(*stands), charges - strikes, strikes, strong, shots - strikes - charges
            )
        return self._dangers[known, strong]

    def notes(self, actor: Fighter) -> tuple[Note, ...]:
        """Beside each foe who could strike the acting fighter there."""
        return tuple(
            Note(comer.unit, comer_chip(comer), "ward" if comer.warders else "attack", not comer.warders)
            for comer in self.comers(actor) or ()
        )

    def others_coming(self, warder: Fighter) -> tuple[Note, ...]:
        """Beside each foe for whom a ward might be kept."""
        return tuple(
            Note(each.unit, hold_chip(each, later=True), "ward") for each in self.crossers(warder) or ()
        )

    def ward_line(self, warder: Fighter) -> WardLine:
        odds = tuple((comer.unit, hold_chip(comer)) for comer in self.crossers(warder) or ())
        return WardLine(warder.id, frozenset(inside_ward(self.state, warder)), odds)


def _marked_as(way: Way) -> str:
    if way.kind == "charge":
        return "charge"
    return "shot" if way.kind != "breath" and way.fighter.weapon.range else "strike"
