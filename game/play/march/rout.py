"""A beaten enemy, whom the company may let go instead of hunting down."""

from game.model.state import State
from game.rules.goals import unmet
from game.rules.story import still_to_fire

SHARE_LEFT = 1 / 4
"""Of the hit points that the enemy brought."""
OUTNUMBERED = 2


def is_beaten(state: State, side: str) -> bool:
    """Whether the foes of `side` would run. Not while more are coming, nor while its quarry stands."""
    team = state.scenario.side(side).team
    foes = [fighter for fighter in state.fighters.values() if fighter.profile.team != team]
    left = [foe for foe in foes if not foe.down]
    quarry = {each.goal.unit for each in unmet(state.contention.goals) if each.goal.kind == "slay"}
    return (
        len(state.standing) - len(left) >= OUTNUMBERED * len(left)
        and sum(foe.health.hp for foe in left) <= SHARE_LEFT * sum(foe.profile.max_hp for foe in foes)
        and quarry.isdisjoint(foe.id for foe in left)
        and not state.story.waiting
        and not any(trigger.arrivals for trigger in still_to_fire(state))
    )
