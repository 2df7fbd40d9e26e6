"""Everything that a player chooses about a skirmish."""

from functools import partial
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from game.model.components import Player
from game.model.scenario import Rules
from game.moved import renamed
from game.storage.scenario import usual_rules
from game.storage.scenario.spec import FORMAT, MAX_FIGHTERS, MAX_SIDES, MAX_SPAN

Terrain = Literal["field", "river", "village", "ruin"]
Contest = Literal["rout", "hold", "slay", "raid", "escort", "siege", "conquest"]

WIDTHS, HEIGHTS = range(14, MAX_SPAN + 1), range(10, MAX_SPAN + 1)
POINTS = range(40, 1001)
MAX_BAND = MAX_FIGHTERS // MAX_SIDES - 1
"""Each side leaves room for the one fighter whom a contest may add."""
GARRISON_SHARE = 0.75
"""The points of a siege's defenders against its attackers', since the clock is on their side."""


class SkirmishError(Exception):
    """The plan makes no battle. The message says what to change."""


class Band(Struct, frozen=True):
    seat: Player
    team: int
    fighters: tuple[str, ...] = ()
    """Types of the roster."""


class SkirmishPlan(Struct, frozen=True):
    bands: tuple[Band, ...] = (Band("human", 0), Band("veteran", 1))
    terrain: Terrain = "river"
    width: int = 22
    height: int = 14
    seed: int = 1
    contest: Contest = "hold"
    points: int = 120
    rules: Rules = field(default_factory=partial(usual_rules, FORMAT))

    @property
    def teams(self) -> list[list[int]]:
        """The numbers of each team's sides. In a siege, all are allied against the first side's team."""
        teams: dict[int, list[int]] = {}
        for number, band in enumerate(self.bands):
            team = band.team != self.bands[0].team if self.contest == "siege" else band.team
            teams.setdefault(team, []).append(number)
        return list(teams.values())

    def with_room(self) -> "SkirmishPlan":
        """On a map large enough that three or four sides do not start at each other's throats."""
        if len(self.bands) == 2:
            return self
        return replace(self, width=max(self.width, 26), height=max(self.height, 20))

    def budget(self, side: int) -> int:
        """Every team has the same total, so a side with fewer allies has more points."""
        teams = self.teams
        own = next(team for team in teams if side in team)
        share = GARRISON_SHARE if self.contest == "siege" and 0 in own else 1
        return round(self.points * share * max(map(len, teams)) / len(own))


__getattr__ = partial(renamed, __name__)
