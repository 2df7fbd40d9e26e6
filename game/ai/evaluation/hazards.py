"""What fire, a drawn breath and a brink at its back would cost a fighter."""

from functools import lru_cache

from game.ai.evaluation.threats import Threats
from game.ai.evaluation.weights import HAZARD
from game.ai.evaluation.worth import Stakes
from game.ai.space.bitboard import DIRECTIONS, Squares, bitboard, spread, union
from game.ai.space.heatmap import Heatmap
from game.ai.space.mobility import Mobility
from game.model.checks import amount_odds
from game.model.frames import Burn
from game.model.grid import Grid
from game.model.state import Fighter, State
from game.rules.fire import burns_of_breath, burns_on_staying
from game.rules.orders import MANOEUVRES


def burn_cost(state: State, stakes: Stakes, burn: Burn) -> float:
    worth, hp = stakes[burn.unit], state.fighters[burn.unit].health.hp
    return sum(
        [share * worth.of_damage(hp, damage) for damage, share in amount_odds(burn.count, burn.sides, 0)]
    )


def breath_worth(state: State, stakes: Stakes, breather: Fighter) -> float:
    """To its own team, given that those in the cone may yet get out."""
    team = breather.profile.team
    return HAZARD.breath * sum(
        burn_cost(state, stakes, burn) * (-1 if state.fighters[burn.unit].profile.team == team else 1)
        for burn in burns_of_breath(state, breather)
    )


def burns(mobility: Mobility, stakes: Stakes) -> list[Heatmap]:
    """The cost of ending the turn on a fire, or in each cone."""
    state, fighter, board = mobility.state, mobility.fighter, mobility.bitboard
    found = [
        [(-burn_cost(state, stakes, burn), mobility.here)] for burn in burns_on_staying(state.grid, fighter)
    ]
    for breather in state.standing:
        if breather.stance.breath and breather is not fighter:
            caught = state.imagine(fighter.placed(breather.stance.breath[0]))
            found += [
                [(-burn_cost(state, stakes, burn), board.touching(breather.stance.breath))]
                for burn in burns_of_breath(caught, breather)
                if burn.unit == fighter.id
            ]
    return found


@lru_cache(maxsize=4)
def _edges(grid: Grid) -> list[tuple[int, Squares]]:
    """For each direction, its shift and the squares that lie that way from a brink."""
    board = bitboard(grid, 1)
    over, shifts = board.of(grid.brinks), [dy * board.stride + dx for dx, dy in DIRECTIONS]
    return [(shift, spread(over, (shift,))) for shift in shifts]


def brinks(mobility: Mobility, stakes: Stakes, threats: Threats, caution: float) -> Heatmap:
    """The cost of ending where a foe could come up and force it over."""
    state, fighter, board = mobility.state, mobility.fighter, mobility.bitboard
    if not state.grid.brinks or board.span > 1 or MANOEUVRES.keys().isdisjoint(state.rules.orders):
        return []
    ground, edges = mobility.free | mobility.shut | mobility.here, 0
    for shift, on_the_edge in _edges(state.grid):
        edges |= on_the_edge & spread(ground, (-shift,))
    reached = union(it.beside | it.close | it.walk for it in threats.all if it.foe.reach.outer)
    hp = fighter.health.hp
    return [(-caution * HAZARD.brink * stakes[fighter.id].of_damage(hp, hp), edges & reached)]
