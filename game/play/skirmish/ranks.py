"""Drawing a team up in its camp, facing the middle."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from game.model.grid import Square, space
from game.play.skirmish.land import Land, footing, walks_from
from game.play.skirmish.plan import SkirmishError
from game.rules.ground import links
from game.words.translation import _

_UNFIT = "*+|D"


class Recruit(NamedTuple):
    span: int
    forward: float
    """How many squares ahead of the camp it would like to stand."""


def draw_up(land: Land, team: int, recruits: Sequence[Recruit], taken: Sequence[Square] = ()) -> list[Square]:
    """A square for each recruit. Teams that are alike stand alike."""
    camp, (across, down) = land.camps[team], land.flips[team]
    length = dist(camp, land.middle)
    ahead = ((land.middle[0] - camp[0]) / length, (land.middle[1] - camp[1]) / length)
    others = [other for other in land.camps if other != camp]
    filled, placed = set(taken), dict[int, Square]()

    def rank(at: Square, recruit: Recruit) -> tuple[float, float, float]:
        x, y = (at[axis] + (recruit.span - 1) / 2 - camp[axis] for axis in (0, 1))
        depth, aside = x * ahead[0] + y * ahead[1] - recruit.forward, y * ahead[0] - x * ahead[1]
        return round(6 * depth**2 + aside**2, 6), -x if across else x, -y if down else y

    def is_home(square: Square) -> bool:
        """Whether it is fit to stand on, and leaves open ground between this team and the next."""
        fit = square not in filled and land.grid.rows[square[1]][square[0]] not in _UNFIT
        return fit and dist(square, camp) + 2 < min(dist(square, other) for other in others)

    most = 150 + 6 * sum(recruit.span**2 for recruit in recruits)
    spans = sorted({recruit.span for recruit in recruits}, reverse=True)
    for span in spans:
        near = walks_from(land.grid, footing(camp, span), span, most)
        for number, recruit in enumerate(recruits):
            if recruit.span == span:
                ranked = sorted(near, key=lambda at: rank(at, recruit))
                at = next((at for at in ranked if all(map(is_home, space(at, span)))), None)
                if at is None:
                    raise SkirmishError(
                        _("There is no room for so many. Choose a larger map, or fewer fighters.")
                    )
                placed[number] = at
                filled.update(space(at, span))
    return [placed[number] for number in range(len(recruits))]


def mustering_ground(land: Land, taken: set[Square]) -> set[Square]:
    """Where a team on `taken` may be rearranged: there and two steps round, but no further forward."""
    grid, ground = land.grid, set(taken)
    front = min(dist(square, land.middle) for square in taken)
    for _step in range(2):
        ground |= {
            to
            for square in ground
            for to in links(grid, 1)[square]
            if grid.rows[to[1]][to[0]] not in _UNFIT and dist(to, land.middle) >= front
        }
    return ground
