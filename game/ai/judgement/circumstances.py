"""The circumstances of a fighter's choice, by which each sign counts for more or for less."""

from game.ai.evaluation.odds import vigour
from game.ai.evaluation.worth import Stakes
from game.ai.judgement.decision import Signs
from game.ai.space.mobility import nearest
from game.model.state import Fighter, State
from game.rules.distance import distance


def of_fighter(state: State, stakes: Stakes, fighter: Fighter) -> Signs:
    foes = state.foes(fighter)
    gap = min([distance(fighter.position, foe.position) for foe in foes], default=0)
    return {
        "always": 1.0,
        "shoots": bool(fighter.weapon.range),
        "long": fighter.reach.outer > 5,
        "hurt": 1 - fighter.health.hp / fighter.profile.max_hp,
        "engaged": gap <= 10,
        "apart": gap > 40,
        "prize": fighter.id in stakes.objectives.charges or fighter.id in stakes.objectives.quarry,
        "runs": fighter.id in stakes.runners or fighter.id in stakes.raiders,
    }


def of_battle(state: State, stakes: Stakes, fighter: Fighter) -> Signs:
    objectives = stakes.objectives
    ours, theirs = (
        sum([stakes[f.id].per_vigour * vigour(f.health.hp) for f in nearest(fighter, side)])
        for side in ([fighter, *state.allies(fighter)], state.foes(fighter))
    )
    return {
        "ahead": (ours - theirs) / (ours + theirs),
        "no_goal": not state.contention.goals,
        "ground": bool(objectives.grounds),
        "raided": bool(stakes.raiders),
        "escorting": any(unit in stakes.runners for unit in objectives.charges),
        "quarry": bool(objectives.quarry),
        "outlasting": objectives.outlasting,
        "pressed": objectives.pressed,
    }
