"""What sets a trigger off, and where its reinforcements stand."""

import pytest

from game.model.events import Said
from game.model.grid import square_name
from tests.boards import fighter, played, scenario

A, B = fighter("a", "red", "a1"), fighter("b", "blue", "j5")


@pytest.mark.parametrize(
    ("cue", "script", "times"),
    [
        ('on = "enter", zone = "c1:d1"', "a move b1", 0),
        ('on = "enter", zone = "c1:d1"', "a move c1; a move d1", 1),
        ('on = "enter", zone = "c1:d1"', "a move c1; a move c2", 1),
        ('on = "enter", zone = "a1:b1"', "a move c1; a move b1", 1),
        ('on = "order", order = "defend"', "a move b1; a defend; a end; b defend", 2),
        ('on = "order", order = "defend", side = "blue"', "a defend; a end; b defend", 1),
        ('on = "order", unit = "b"', "a defend; a end; b defend", 1),
        ('on = "turn", zone = "j5"', "a end; b end; a end", 2),
        ('on = "turn", round = 2', "a end; b end; a end; b end", 2),
        ('on = "round"', "a end; b end; a end; b end", 3),
    ],
)
def test_a_trigger_hears_only_what_fits_its_filters(cue, script, times):
    def heard(repeat):
        start = scenario(A, B, more=f'triggers = [{{ {cue}, repeat = {repeat}, say = ["Hark."] }}]')
        return sum(isinstance(event, Said) for event in played(start, script).events)

    assert (heard("true"), heard("false")) == (times, min(times, 1))


def test_latecomers_take_the_nearest_squares_by_row_and_then_by_column():
    wave = ", ".join(fighter(f"w{n}", "blue", "e3") for n in range(6))
    state = played(
        scenario(A, B, more=f'triggers = [{{ on = "round", round = 1, reinforce = [{wave}] }}]')
    ).state
    assert [square_name(each.at) for each in state.standing[2:]] == ["e3", "d2", "e2", "f2", "d3", "f3"]


@pytest.mark.parametrize(("replacing", "rounds"), [("false", [8, 9]), ("true", [9, 8])])
def test_new_goals_join_the_old_once_each_or_take_their_place(replacing, rounds):
    old, new = (f'{{ side = "red", kind = "survive", rounds = {n} }}' for n in (8, 9))
    trigger = f'{{ on = "round", round = 1, replace_goals = {replacing}, goals = [{new}, {old}] }}'
    state = played(scenario(A, B, more=f"goals = [{old}]\ntriggers = [{trigger}]")).state
    assert [each.goal.rounds for each in state.contention.goals] == rounds
