from game.engine.forecast import forecast
from game.engine.plans import Planner
from game.model.orders import Act, Strike, Walk
from tests.boards import fighter, played, scenario, squares


def planner(*fighters, script="", **more):
    return Planner(played(scenario(*fighters, **more), script).state)


def provokes(plans, plan):
    return any(link.kind == "opportunity" for link in forecast(plans.state, plan.orders).links)


def test_a_single_square_is_a_step_unless_the_ground_forbids_it():
    plans = planner(fighter("a", "red", "a1"), fighter("b", "blue", "d2"), board=".,..\n....")
    assert plans.walk((0, 1)).orders == (Walk("step", squares("a2")),)
    assert plans.walk((1, 0)).orders == (Walk("move", squares("b1")),)


def test_the_route_goes_round_a_threat_only_if_that_costs_no_more_actions():
    near = planner(fighter("a", "red", "b2"), fighter("b", "blue", "d3"))
    assert not provokes(near, near.walk((5, 1)))
    slow = planner(fighter("a", "red", "b2", more="hp = 9, speed = 20"), fighter("b", "blue", "d3"))
    assert slow.walk((5, 1)).orders[0].path[-1] == (5, 1)
    assert slow.destinations[5, 1] == 1
    assert provokes(slow, slow.walk((5, 1)))


def test_waypoints_override_the_route():
    plans = planner(fighter("a", "red", "b2"), fighter("b", "blue", "d3"))
    assert (3, 1) in plans.walk((5, 1), squares("d2")).orders[0].path


def test_a_click_on_a_foe_plans_the_approach_and_the_attack():
    foe, attack = fighter("b", "blue", "f3"), Strike("attack", "b")
    assert planner(fighter("a", "red", "e3"), foe).strike("attack", "b").orders == (attack,)
    step, strike = planner(fighter("a", "red", "e3", "glaive"), foe).strike("attack", "b").orders
    assert (step.kind, strike) == ("step", attack)
    move, strike = planner(fighter("a", "red", "a3"), foe).strike("attack", "b").orders
    assert (move.kind, len(move.path), strike) == ("move", 4, attack)


def test_the_approach_takes_the_flank_when_it_is_as_safe():
    plans = planner(fighter("a", "red", "f5"), fighter("c", "red", "e1"), fighter("b", "blue", "f2"))
    assert plans.strike("attack", "b").orders[0].path[-1] == squares("g3")[0]


def test_a_far_foe_is_charged_or_else_approached():
    slow, foe = "hp = 9, speed = 20", fighter("b", "blue", "i3")
    assert planner(fighter("a", "red", "a3", more=slow), foe).strike("attack", "b").orders == (
        Strike("charge", "b"),
    )
    mire = planner(fighter("a", "red", "a3", more=slow), foe, board="\n".join(["...,,....."] * 5))
    plan = mire.strike("attack", "b")
    assert (plan.refusal, [order.kind for order in plan.orders]) == ("out_of_reach", ["move"])


def test_an_empty_crossbow_is_reloaded_first():
    plans = planner(
        fighter("a", "red", "a1", "crossbow"), fighter("b", "blue", "j5"), script="a attack b; a end; b end"
    )
    assert plans.strike("attack", "b").orders == (Act("reload"), Strike("attack", "b"))


def test_a_held_fighter_is_told_so():
    plans = planner(
        fighter("b", "blue", "f3", "longspear", "hp = 9, bab = 5"),
        fighter("a", "red", "b3"),
        script="b ward; b end; say b opportunity no; a move c3 d3 e3",
    )
    assert plans.walk((4, 2)).refusal == plans.walk((4, 3), squares("d4")).refusal == "held"
    assert plans.strike("attack", "b").refusal == "held"
