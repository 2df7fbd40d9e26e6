from game.model.events import Arrived, Said
from game.words.goals import goal_text
from tests.boards import fighter, played, refusals, scenario, squares

A, B = fighter("a", "red", "a1"), fighter("b", "blue", "j5")
ROUND = "a end; b end;"


def winner(session):
    return session.state.ended and session.state.ended.winner


def test_a_zone_must_be_held_for_rounds_running():
    start = scenario(A, B, more='goals = [{ side = "red", kind = "hold", zone = "a1", rounds = 2 }]')
    assert winner(played(start, ROUND * 2)) == "red"
    assert winner(played(start, ROUND + "a step b1;" + ROUND + "a step a1;" + ROUND)) is None


def test_a_zone_is_called_by_its_name_but_never_by_its_squares():
    goals = ", ".join(
        f'{{ side = "red", kind = "reach", zone = "{z}" }}' for z in ("c1:c3", "c2", "old_gate")
    )
    start = scenario(A, B, more=f'goals = [{goals}]\nzones.old_gate = "d1"')
    texts = [goal_text(start, goal) for goal in start.goals]
    assert texts == ["Reach the marked ground", "Reach the marked ground", "Reach the old gate"]


def test_a_foe_in_the_zone_stops_the_count():
    start = scenario(A, B, more='goals = [{ side = "red", kind = "hold", zone = "a1:j5", rounds = 1 }]')
    assert winner(played(start, ROUND)) is None


def test_an_escort_is_won_by_arriving_and_lost_by_falling():
    goal = 'goals = [{ side = "red", kind = "escort", unit = "v", zone = "c2" }]'
    start = scenario(fighter("b", "blue", "a3"), fighter("v", "red", "b2", more="hp = 1"), A, more=goal)
    assert winner(played(start, "b end; v step c2")) == "red"
    assert winner(played(start, "b attack v")) == "blue"


def test_all_of_several_goals_may_be_met_in_any_order():
    parts = '[{ kind = "survive", rounds = 2 }, { kind = "reach", zone = "b1" }]'
    start = scenario(A, B, more=f'goals = [{{ side = "red", kind = "all", parts = {parts} }}]')
    assert winner(played(start, ROUND * 2)) is None
    assert winner(played(start, "a step b1;" + ROUND + "a step a1;" + ROUND)) == "red"


def test_a_count_needs_that_many_in_the_zone_at_once():
    goal = 'goals = [{ side = "red", kind = "reach", zone = "b1:b5", count = 2 }]'
    start = scenario(A, fighter("c", "red", "a2"), B, more=goal)
    assert winner(played(start, "a step b1")) is None
    assert winner(played(start, "a step b1; a end; c step b2")) == "red"


def test_allies_are_not_foes_and_share_the_win():
    start = scenario(
        A,
        fighter("c", "green", "a2"),
        fighter("b", "blue", "b1", more="hp = 1"),
        more='sides.green.team = "red"',
    )
    assert refusals(start, "a attack c") == ["not_a_foe"]
    assert played(start, "a attack b").state.has_won("green")


def test_a_side_with_a_wave_to_come_is_not_beaten_and_the_wave_finds_room():
    wave = '{ on = "round", round = 2, reinforce = [{ id = "w", type = "wolf", side = "blue", at = "a1" }] }'
    session = played(
        scenario(A, fighter("b", "blue", "b1", more="hp = 1"), more=f"triggers = [{wave}]"),
        "a attack b; a end",
    )
    assert winner(session) is None
    assert Arrived("w", squares("b1")[0]) in session.events
    assert session.state.round.order[-1] == "w"


def test_a_trigger_fires_after_the_move_that_passed_through_its_zone_and_walls_nobody_in():
    trigger = '{ on = "enter", zone = "b1", say = "Click.", terrain = { at = "b1:d1", to = "stone" } }'
    session = played(scenario(A, B, more=f"triggers = [{trigger}]"), "a move b1 c1")
    assert session.state.grid.rows[0] == ".#.#......"
    assert list(session.events).count(Said("Click.")) == 1


def test_one_order_runs_one_link_of_a_chain():
    chain = '{ id = "one", on = "order", say = "One." }, { after = "one", on = "order", say = "Two." }'
    start = scenario(A, B, more=f"triggers = [{chain}]")
    assert Said("Two.") not in played(start, "a step b1").events
    assert Said("Two.") in played(start, "a step b1; a end").events


def test_a_limit_allows_the_end_of_a_turn_only_when_nothing_else_is_left():
    start = scenario(A, B, more='allow = ["step b1"]')
    assert refusals(start, "a end; a step a2; a defend; a step b1; a end; b defend") == ["not_permitted"] * 3
