"""The circumstances of a fighter's choice, by which each sign counts for more or for less."""

from game.ai.evaluation.odds import vigour
from game.ai.evaluation.outlook import Situation
from game.ai.evaluation.weights import FIGHTER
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


def of_turn(situation: Situation) -> Signs:
    state, stakes, fighter = situation.mobility.state, situation.stakes, situation.mobility.fighter
    objectives = stakes.objectives
    ours, theirs = (
        sum([stakes[f.id].per_vigour * vigour(f.health.hp) for f in nearest(fighter, side)])
        for side in ([fighter, *state.allies(fighter)], state.foes(fighter))
    )
    return of_fighter(state, stakes, fighter) | {
        "begun": state.turn.ordered,
        "joined": situation.threats.friends_fight,
        "ahead": (ours - theirs) / (ours + theirs),
        "cheap": 1 - min(1.0, stakes[fighter.id].per_vigour * vigour(fighter.health.hp) / FIGHTER.ordinary),
        "opening": state.round.number == 1,
        "no_goal": not state.contention.goals,
        "ground": bool(objectives.grounds),
        "vying": len(objectives.grounds) > 1,
        "raided": bool(stakes.raiders),
        "escorting": any(unit in stakes.runners for unit in objectives.charges),
        "quarry": bool(objectives.quarry),
        "outlasting": objectives.outlasting,
        "pressed": objectives.pressed,
    }
