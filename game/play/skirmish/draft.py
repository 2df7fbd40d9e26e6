"""A plan that a player is changing. Rolled warbands follow their budgets; bought ones are left alone."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from game.play.skirmish.plan import Band, SkirmishPlan
from game.play.skirmish.warbands import cost, rolled, with_band
from game.play.skirmish.writing import NAMES
from game.words.translation import _

SEEDS = range(1, 100_000)


class Draft:
    def __init__(self, plan: SkirmishPlan | None = None) -> None:
        """With no plan, the usual one on a map of its own."""
        self._random = Random(plan.seed if plan else None)
        self._bought = [bool(band.fighters) for band in (plan or SkirmishPlan()).bands]
        plan = plan or SkirmishPlan(seed=self._random.choice(SEEDS))
        self.plan = rolled(plan, self._random, [side for side, kept in enumerate(self._bought) if not kept])

    def change(self, **changes: object) -> None:
        self._adopt(
            replace(self.plan, **changes), [self.plan.budget(side) for side in range(len(self._bought))]
        )

    def _adopt(self, plan: SkirmishPlan, budgets: list[int]) -> None:
        stale = [s for s, was in enumerate(budgets) if was != plan.budget(s) and not self._bought[s]]
        self.plan = rolled(plan, self._random, stale)

    def change_band(self, side: int, **changes: object) -> None:
        bands = list(self.plan.bands)
        bands[side] = replace(bands[side], **changes)
        self.change(bands=tuple(bands))

    def new_map(self) -> None:
        self.change(seed=self._random.choice(SEEDS))

    def add_side(self) -> None:
        plan, sides = self.plan, len(self._bought)
        team = min(set(range(sides + 1)) - {band.team for band in plan.bands})
        grown = replace(plan, bands=(*plan.bands, Band("veteran", team))).with_room()
        self._bought.append(False)
        self._adopt(grown, [*map(plan.budget, range(sides)), 0])

    def drop_side(self) -> None:
        """The last. Two that are left are always foes."""
        self._bought.pop()
        bands = self.plan.bands[:-1]
        if len(bands) == 2:
            bands = tuple(replace(band, team=team) for team, band in enumerate(bands))
        self.change(bands=bands)

    def buy(self, side: int, fighters: Iterable[str]) -> None:
        self._bought[side] = True
        self.plan = with_band(self.plan, side, fighters)

    def roll(self, side: int) -> None:
        self._bought[side] = False
        self.plan = rolled(self.plan, self._random, [side])

    def points_left(self, side: int) -> int:
        return self.plan.budget(side) - cost(self.plan.bands[side].fighters)

    @property
    def overspent(self) -> str:
        """Why the warbands may not take the field, if they may not."""
        over = next((side for side in range(len(self._bought)) if self.points_left(side) < 0), None)
        if over is None:
            return ""
        return _("{side} cost too much. Dismiss a fighter, or allow more points.").format(side=_(NAMES[over]))
