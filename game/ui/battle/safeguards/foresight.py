"""What the foe can do next, worked out a slice to a frame, and its marks on the board."""

import time
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.engine.danger import Way
from game.engine.exposure import Comer, Exposure
from game.engine.plans import Plan
from game.engine.upshots import arrived
from game.model.components import Ward
from game.model.grid import Square
from game.model.orders import Act, Swap
from game.model.state import Fighter, State
from game.rules.distance import distance
from game.rules.ground import has_room
from game.rules.reach import inside_ward
from game.rules.routes import taken
from game.ui.battle.planning.intent import Intent
from game.ui.board import Danger, Note, Overlays, WardLine
from game.ui.kit.rich import Span
from game.words.ahead.exposure import comer_chip, comers_text, hold_chip, ward_text

SLICE = 0.01
"""Seconds of a frame that the searches may take."""
CROWD = 3
_MARKS = ("strike", "charge", "shot")
_DANGERS_KEPT = 6
Search = tuple[str, Any]
"""`area` and a fighter's id; or `comers` or `crossers`, and a fighter as it is imagined."""


class Looking(NamedTuple):
    """What the player wants to know."""

    actor: Fighter | None
    """The acting fighter as it is imagined, if the turn is a player's."""
    warding: bool
    """Whether the plan is to ready a ward."""
    asking: bool
    """Whether a square or an order is pointed at."""
    foe: str | None
    """The one that is pointed at."""
    feared: list[Fighter]
    strong: bool


def imagined(intent: Intent, plan: Plan | None, square: Square | None) -> Fighter:
    """The acting fighter as a plan leaves it; or on the square pointed at, however far off; or as it is."""
    state, orders = intent.state, plan.orders if plan else ()
    fighter = arrived(state, orders)
    if plan and not orders and square:
        at = intent.footing(square)
        if has_room(state.grid, at, fighter.position.span) and at not in taken(state, fighter):
            fighter = fighter.placed(at)
    if Act("ward") in orders:
        return replace(fighter, ward=Ward())
    lapses = fighter.at != state.actor.at or any(isinstance(order, Swap) for order in orders)
    return replace(fighter, ward=None) if lapses else fighter


class Foresight:
    """It lasts for one state. Each answer is None until `work` has got that far."""

    def __init__(self, state: State) -> None:
        self.state, self._exposure = state, Exposure(state)
        self._working: dict[Search, tuple[Iterator[Any], list[Any]]] = {}
        self._found: dict[Search, list[Any]] = {}
        self._areas: dict[str, dict[str, list[Square]]] = {}
        """The squares that each foe can strike, by how they are marked."""
        self._squares: dict[Square, Square] = {}
        self._dangers: dict[Hashable, tuple[tuple[str, ...], Danger]] = {}
        """For each question, the latest answer and the fighters that it covers."""

    def work_on(self, looking: Looking, seconds: float) -> bool:
        """What is pointed at first, and then the nearest foes."""
        actor, here = looking.actor, self.state.actor.position
        wanted: list[Search] = [("comers", actor)] if actor else []
        wanted += [("crossers", actor)] if looking.warding else []
        wanted += [("area", looking.foe)] if looking.foe in self.state.fighters else []
        feared = sorted(looking.feared, key=lambda foe: distance(foe.position, here))
        return self.work([*wanted, *(("area", foe.id) for foe in feared)], seconds)

    def work(self, wanted: Iterable[Search], seconds: float = SLICE) -> bool:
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
            return self._survey(subject)
        return self._exposure.comers(subject) if kind == "comers" else self._exposure.crossers(subject)

    def _survey(self, unit: str) -> Iterator[None]:
        area = self._areas[unit] = {kind: [] for kind in _MARKS}
        for square, way in self._exposure.menace(unit).survey():
            if way:
                # Every archer covers most of a map, so they share one tuple for each square.
                area[_marked_as(way)].append(self._squares.setdefault(square, square))
            yield None

    def comers(self, actor: Fighter) -> list[Comer] | None:
        return self._found.get(("comers", actor))

    def crossers(self, warder: Fighter) -> list[Comer] | None:
        return self._found.get(("crossers", warder))

    def danger(self, units: Sequence[str], strong: bool) -> Danger:
        """Of as many of these fighters as have been surveyed. Until all have, no square passes for safe."""
        known = tuple(unit for unit in units if ("area", unit) in self._found)
        unknown = self.state.grid.walkable if len(known) < len(units) else frozenset()
        if (key := (tuple(units), strong)) not in self._dangers or self._dangers[key][0] != known:
            self._dangers.pop(key, None)
            if len(self._dangers) >= _DANGERS_KEPT:
                del self._dangers[next(iter(self._dangers))]
            strikes, charges, shots = (
                frozenset[Square]().union(*(self._areas[unit][kind] for unit in known)) for kind in _MARKS
            )
            stands = (self._exposure.menace(unit).footholds for unit in known if strong)
            danger = Danger(
                frozenset().union(*stands),
                charges - strikes,
                strikes,
                strong,
                shots - strikes - charges,
                unknown,
            )
            self._dangers[key] = known, danger
        self._dangers[key] = kept = self._dangers.pop(key)
        return kept[1]

    def marked(self, shown: Overlays, looking: Looking) -> Overlays:
        dangers = [self.danger([foe.id for foe in looking.feared], looking.strong)]
        dangers += [self.danger([looking.foe], strong=True)] if looking.foe else []
        shown, actor = replace(shown, dangers=tuple(dangers)), looking.actor
        if actor and looking.warding:
            odds = tuple((comer.unit, hold_chip(comer)) for comer in self.crossers(actor) or ())
            return replace(shown, ward=WardLine(actor.id, frozenset(inside_ward(self.state, actor)), odds))
        comers = (self.comers(actor) if actor and looking.asking else None) or []
        crowded = len(comers) >= CROWD
        notes = (
            Note(each.unit, comer_chip(each, crowded), "ward" if each.warders else "attack", not each.warders)
            for each in comers
        )
        return replace(shown, notes=tuple(notes))

    def told(self, looking: Looking) -> Span:
        """Who can reach the acting fighter where it is imagined. Empty until that is known."""
        actor = looking.actor
        if not actor or (comers := self.comers(actor)) is None:
            return Span("")
        if looking.warding:
            crossers = self.crossers(actor)
            return Span("" if crossers is None else ward_text(crossers, comers), None, "semi", "")
        words = comers_text(comers, here=actor.at == self.state.actor.at)
        return Span(words, "bad" if comers else "accent", "semi", "")


def _marked_as(way: Way) -> str:
    if way.kind == "charge":
        return "charge"
    return "shot" if way.kind != "breath" and way.fighter.weapon.range else "strike"
