"""The best that the ground could be, as triggers change it."""

from functools import cache, cached_property

from game.model.grid import Grid
from game.model.scenario import Paint, Scenario
from game.storage.scenario.check.certainties import paints_of
from game.storage.scenario.check.reachable import Access, Passable


@cache
def _sample(terrain: str) -> Passable:
    """One square of it."""
    return Access(Grid((terrain,))).ground


class BestGround:
    def __init__(self, scenario: Scenario, access: Access) -> None:
        self._grid, self._access = scenario.grid, access
        self._sure, self._perhaps = access.ground, Passable(0, 0, 0)
        paints = paints_of(*scenario.triggers)
        self._closable = access.bits(
            square for paint in paints if not _sample(paint.terrain).walkable for square in paint.squares
        )
        doors = (square for paint in paints if Grid((paint.terrain,)).doors for square in paint.squares)
        self.doors = access.bits(doors) | access.bits(Grid(scenario.grid.rows).doors)
        """Wherever there could be a shut one, in which nobody can be put."""

    @property
    def surely_walkable(self) -> int:
        return self._sure.walkable & ~self._closable & ~self.doors

    def may_paint(self, paint: Paint) -> None:
        """A change that could come at any time, or never: what it opens is open, and it closes nothing."""
        self._perhaps = self._perhaps.either(self._made_by(paint))
        self._lay()

    def paint(self, paint: Paint, stood_on: int) -> None:
        """A change that is sure to come now. It cannot close a square that someone may be standing on."""
        made, squares = self._made_by(paint), self._access.bits(paint.squares)
        spared = stood_on & ~made.walkable
        self._sure = self._sure.only(~squares | spared).either(made)
        self._lay()

    def _lay(self) -> None:
        if (best := self._sure.either(self._perhaps)) != self._access.ground:
            self._access.lay(best)

    def _made_by(self, paint: Paint) -> Passable:
        """The painted squares, and the rest of any prop that goes with them."""
        squares, sample = self._access.bits(paint.squares), _sample(paint.terrain)
        made = Passable(*(squares * each for each in sample))
        self._access.spend(1 + len(self._props) // 20)
        for prop in self._props:
            if prop & squares:
                made = made.either(self._bare.only(prop & ~squares))
        return made

    @cached_property
    def _props(self) -> list[int]:
        return [self._access.bits(prop.squares) for prop in self._grid.props]

    @cached_property
    def _bare(self) -> Passable:
        return self._access.ground_of(Grid(self._grid.rows))
