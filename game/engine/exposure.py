"""Who can come at a fighter before its next turn, and what its side's wards would do about it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple

from game.engine.danger import Menace, Way, lifted
from game.engine.even import chance_in
from game.model.state import Fighter, State
from game.rules.contests import ward_check
from game.rules.distance import distance
from game.rules.routes import is_warded


class Comer(NamedTuple):
    """A foe, and the way that suits it best."""

    way: Way
    warders: tuple[str, ...] = ()
    """Those whose wards it must cross."""
    held: float = 0.0
    """The chance that one of them holds it, if each is spent on it and it rolls."""

    @property
    def unit(self) -> str:
        return self.way.fighter.id


def acting_before(state: State, unit: str) -> list[Fighter]:
    """Those whose turns come between this turn and the next of `unit`, unless someone delays."""
    order = state.round.order
    after = order.index(state.turn.unit) + 1
    coming = order[after:] + order[:after]
    return [fighter for each in coming[: coming.index(unit)] if not (fighter := state.fighters[each]).down]


class Exposure:
    """Keep one for each state. A search gives None for each foe who cannot come, as a pause."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._menaces: dict[tuple[str, tuple[str, ...], bool], Menace] = {}

    def menace(self, unit: str, shunning: tuple[str, ...] = (), without_actor: bool = False) -> Menace:
        if (key := (unit, shunning, without_actor)) not in self._menaces:
            state = lifted(self.state, self.state.turn.unit) if without_actor else self.state
            self._menaces[key] = Menace(state, unit, shunning)
        return self._menaces[key]

    def comers(self, actor: Fighter) -> Iterator[Comer | None]:
        """Those who could strike the acting fighter as it is imagined, nearest first."""
        state, moved = self.state, actor.at != self.state.actor.at
        for foe in sorted(state.foes(actor), key=lambda foe: distance(foe.position, actor.position)):
            menace = self.menace(foe.id, (), moved)
            if not menace.may_threaten(actor.position) or not (way := next(menace.ways(actor), None)):
                yield None
                continue
            # A friend's ward lapses as that friend's turn comes.
            lapsed = {each.id for each in acting_before(state, foe.id)}
            ready = [f for f in (actor, *state.allies(actor)) if f.ward and f.id not in lapsed]
            free: Way | None = way
            if self._best([way], ready).warders:
                free = next(self.menace(foe.id, tuple(f.id for f in ready), moved).ways(actor), None)
            yield Comer(free) if free else self._best(list(menace.ways(actor)), ready)

    def crossers(self, warder: Fighter) -> Iterator[Comer | None]:
        """Those who could cross its ward before it lapses: by their best way to strike it, if one does."""
        coming = acting_before(self.state, warder.id)
        for foe in sorted(coming, key=lambda foe: distance(foe.position, warder.position)):
            menace = self.menace(foe.id)
            if foe.profile.team == warder.profile.team or not (crossing := menace.crossing(warder)):
                yield None
                continue
            blows = (way for way in menace.ways(warder) if not way.fighter.weapon.range)
            yield self._best([way for way in blows if self._met(way, [warder])] or [crossing], [warder])

    def _met(self, way: Way, ready: Sequence[Fighter]) -> list[Fighter]:
        span, steps = way.fighter.position.span, list(pairwise(way.squares))
        return [each for each in ready if any(is_warded(self.state, (each,), span, *step) for step in steps)]

    def _best(self, ways: Sequence[Way], ready: Sequence[Fighter]) -> Comer:
        def judged(way: Way) -> Comer:
            met = self._met(way, ready)
            passes = prod(chance_in(self.state, ward_check(way.fighter, warder, way.move)) for warder in met)
            return Comer(way, tuple(warder.id for warder in met), 1 - passes)

        return min(map(judged, ways), key=lambda comer: comer.held)
