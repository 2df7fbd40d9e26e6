"""Which of a fighter's weapons the ground lets it use."""

from game.ai.evaluation.races import run
from game.ai.evaluation.threats import wielding
from game.ai.evaluation.worth import best_weapon_worth, weapon_worth
from game.ai.space.bitboard import union
from game.ai.space.mobility import FAR, Mobility, strike_squares
from game.model.gear import Weapon
from game.model.state import Fighter, State
from game.rules.reach import reach_of

_RUNS = 2
"""A foe more than so many double moves away is better shot at."""


def lasting_worth(fighter: Fighter) -> float:
    """A turn's fighting with the best of its weapons that it will not throw away."""
    carried = (fighter.weapon, *fighter.arms.stowed)
    return best_weapon_worth(fighter.profile, tuple([weapon for weapon in carried if not weapon.thrown]))


def would_take(state: State, fighter: Fighter, weapon: Weapon) -> bool:
    """It keeps to the kinds of weapon that it came with, unless it has lost the best of them."""
    profile = fighter.profile
    own = next((unit.weapons for unit in state.scenario.everyone if unit.profile.id == profile.id), ())
    if not own or any(weapon.id == each.id for each in own):
        return True
    return lasting_worth(fighter) < best_weapon_worth(profile, tuple([it for it in own if not it.thrown]))


def _length(fighter: Fighter, weapon: Weapon) -> tuple[bool, int]:
    return weapon.range > 0, 0 if weapon.range else reach_of(fighter.profile, weapon).outer


def is_stranded(mobility: Mobility, weapon: Weapon, rival: Weapon) -> bool:
    """Whether `weapon` cannot be brought to any foe, while a longer `rival` can."""
    fighter = mobility.fighter
    if _length(fighter, rival) <= _length(fighter, weapon):
        return False
    if not rival.range:
        return not _gets_there(mobility, weapon, FAR) and _gets_there(mobility, rival, FAR)
    if _gets_there(mobility, weapon, _RUNS * run(fighter)):
        return False
    archer = wielding(fighter, rival)
    return mobility.has_shot(archer) or (
        not _gets_there(mobility, weapon, FAR) and bool(mobility.lookout(archer))
    )


def weapon_wanted(mobility: Mobility) -> Weapon | None:
    """The one to draw, if the one in hand is stranded."""
    fighter = mobility.fighter
    usable = [weapon for weapon in fighter.arms.stowed if is_stranded(mobility, fighter.weapon, weapon)]
    return max(usable, key=lambda weapon: weapon_worth(fighter.profile, weapon), default=None)


def _gets_there(mobility: Mobility, weapon: Weapon, most: int) -> bool:
    grid, board, reach = mobility.state.grid, mobility.bitboard, wielding(mobility.fighter, weapon).reach
    ends = union(strike_squares(grid, board.span, reach, foe.position) for foe in mobility.foes)
    ends &= mobility.free & mobility.post | mobility.here
    return bool(ends and board.flood(mobility.here, most, mobility.shut, until=ends)[-1] & ends)
