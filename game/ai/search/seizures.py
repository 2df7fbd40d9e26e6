"""Taking a goal that a foe stands on: one fighter forces it off, and the same or another walks in."""

from game.ai.evaluation.objectives import races_of, still_wanted
from game.ai.evaluation.races import run, way_to_zone
from game.ai.search.approaches import before_next_turn
from game.ai.space.bitboard import Squares, bitboard, union
from game.ai.space.posts import post_of, zone_squares
from game.model.checks import chance
from game.model.frames import Force
from game.model.orders import Strike
from game.model.scenario import Goal
from game.model.state import Fighter, State
from game.rules.actions import movement_left, pay
from game.rules.goals import in_zone
from game.rules.ground import PLAIN_STEP, feet_to_halves
from game.rules.orders import MANOEUVRES, cost_of
from game.rules.orders.rule import Manoeuvre, bulk_refusal
from game.rules.routes import landing

_GETS_THROUGH = 0.7
"""The chance that a friend who is near enough is not stopped on its way in."""


def stoppers(state: State, goals: list[Goal]) -> list[Fighter]:
    """Those who leave no room in the zone of one of these goals."""
    found, board = list[Fighter](), bitboard(state.grid, 1)
    for goal in goals:
        team = state.scenario.side(goal.side).team
        inside = [f for f in state.standing if f.profile.team != team and in_zone(state, f, goal.zone)]
        if inside and not zone_squares(state, board, goal.zone) & ~board.bodies(inside):
            found += inside
    return found


def _wins(state: State, goals: list[Goal], fighter: Fighter) -> list[Goal]:
    """Those that it would win the battle by, if it got to their zone."""
    whole = [progress.goal for progress in state.contention.goals]
    return [
        it for it in races_of(state, goals, fighter) if it in whole and still_wanted(state, it, fighter) <= 1
    ]


def winning_squares(state: State, goals: list[Goal], fighter: Fighter) -> Squares:
    board = bitboard(state.grid, fighter.position.span)
    return union([zone_squares(state, board, goal.zone) for goal in _wins(state, goals, fighter)])


def dislodges(state: State, fighter: Fighter, foe: Fighter) -> float:
    """The chance that it would shove the foe off its square."""
    shove = MANOEUVRES["shove"]
    if not (shove.in_play(state.rules) and shove.suits(fighter)) or bulk_refusal(fighter, foe):
        return 0.0
    return chance(shove.check(state, fighter, foe)) * _moves(state, shove, fighter, foe)


def _moves(state: State, rule: Manoeuvre, fighter: Fighter, foe: Fighter) -> bool:
    forces = [it for it in rule.won(state, fighter, foe) if isinstance(it, Force)]
    return any(landing(state, foe, force.to) != "blocked" for force in forces)


def seizes(state: State, goals: list[Goal], order: Strike) -> float:
    """The chance that this order clears a goal, and that someone gets in before the foe can come back."""
    fighter, foe, rule = state.actor, state.fighters[order.target], MANOEUVRES.get(order.kind)
    filled = [goal for goal in goals if in_zone(state, foe, goal.zone)]
    if not (rule and filled and _moves(state, rule, fighter, foe)):
        return 0.0

    def gets_in(runner: Fighter, most: int) -> bool:
        board = bitboard(state.grid, runner.position.span)
        return any(
            way_to_zone(state, runner, goal.zone)[1] <= most
            and zone_squares(state, board, goal.zone) & post_of(state, board, runner)
            for goal in _wins(state, filled, runner)
        )

    turn = pay(state.turn, fighter, cost_of(state, fighter, order))
    assert turn
    step = (PLAIN_STEP + 1) * (not (turn.moved or turn.stepped))
    fails = float(not gets_in(fighter, max(step, feet_to_halves(movement_left(turn, fighter)))))
    for friend in before_next_turn(state, foe.id):
        if friend.profile.team == fighter.profile.team and not friend.grapple:
            hindered = friend.stance.prone or friend.stance.dazed
            fails *= 1 - _GETS_THROUGH * gets_in(friend, run(friend) // (1 + hindered) - PLAIN_STEP)
    return chance(rule.check(state, fighter, foe)) * (1 - fails)
