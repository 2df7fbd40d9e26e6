"""The battle before it begins: each side's warband, and where it stands."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from game.model.components import Level, Player, level_of
from game.model.grid import Square
from game.model.scenario import Scenario
from game.net.hosting.keeping import hosted_in
from game.net.hosting.secrecy import public_change, public_scenario
from game.net.protocol import Setting
from game.net.refusals import Denial
from game.play.skirmish.plan import SkirmishError, SkirmishPlan
from game.play.skirmish.warbands import cost, roster, with_band
from game.play.skirmish.writing import COLOURS, make_scenario
from game.rules.setup.deployment import arranged
from game.storage.saves import Save

Venture = Scenario | SkirmishPlan | Save
"""What can be hosted."""


def usual_levels(start: Venture, chosen: Mapping[str, Player] | None = None) -> dict[str, Level | None]:
    """The computer keeps its sides, but for the first if that would leave only one person."""
    seats: dict[str, Player]
    if isinstance(start, SkirmishPlan):
        seats = {colour: band.seat for colour, band in zip(COLOURS, start.bands, strict=False)}
    else:
        seats = start.seats if isinstance(start, Save) else {side.id: side.seat for side in start.sides}
    levels = {side: level_of(seat) for side, seat in {**seats, **(chosen or {})}.items()}
    for side in () if isinstance(start, Save) and hosted_in(start.notes) else levels:
        if sum(level is None for level in levels.values()) < 2:
            levels[side] = None
    return levels


class Lineup:
    def __init__(self, start: Scenario | SkirmishPlan) -> None:
        self.plan = start if isinstance(start, SkirmishPlan) else None
        self.written = make_scenario(start) if isinstance(start, SkirmishPlan) else start
        self._places: dict[str, Sequence[Square]] = {}

    def enlist(self, side: str, fighters: Sequence[str]) -> None:
        if not self.plan:
            raise Denial("not_now")
        number = [each.id for each in self.written.sides].index(side)
        if not roster().keys() >= set(fighters):
            raise Denial("no_such_fighter")
        if cost(fighters) > self.plan.budget(number):
            raise Denial("over_budget")
        plan = with_band(self.plan, number, fighters)
        try:
            self.written = make_scenario(plan)
        except SkirmishError:
            raise Denial("no_room") from None
        self.plan = plan
        self._places.pop(side, None)

    def deploy(self, side: str, squares: Sequence[Square]) -> None:
        places = {other: at for other, at in self._places.items() if other != side}
        if not arranged(self._placed(places), side, squares):
            raise Denial("bad_places")
        self._places = places | {side: squares}

    def _placed(self, places: dict[str, Sequence[Square]]) -> Scenario:
        """A side whose places an ally's new warband has taken stays as it was drawn up."""
        scenario = self.written
        for side, squares in places.items():
            scenario = arranged(scenario, side, squares) or scenario
        return scenario

    @property
    def scenario(self) -> Scenario:
        return self._placed(self._places)

    def seen_by(self, side: str | None, save: Save | None) -> Setting:
        """Nobody sees how another team has deployed until the battle begins."""
        team = side and self.written.side(side).team
        own = {other: at for other, at in self._places.items() if self.written.side(other).team == team}
        scenario = public_scenario(self._placed(own))
        plan = self.plan and replace(self.plan, rules=scenario.rules)
        return Setting(scenario, plan, public_change(save.state) if save else None)
