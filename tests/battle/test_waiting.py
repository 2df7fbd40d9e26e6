"""A turn in which there is only waiting to do, and the goals that are waited for."""

import pytest

from game.ai.hint import Hint
from game.model.orders import END, Act
from game.ui.battle.panels.goals import _lines
from tests.battle.table import Table
from tests.boards import fighter, played, scenario


def facing(weapon, at):
    return Table(played(scenario(fighter("ann", "a", "b3", weapon), fighter("foe", "b", at))))


@pytest.mark.parametrize(("weapon", "kind"), [("longspear", "ward"), ("dagger", "defend")])
def test_one_key_stands_fast_and_ends_the_turn(weapon, kind):
    table = facing(weapon, "h3")
    table.press("r")
    assert table.orders == [Act(kind), END]


def test_it_is_not_offered_with_an_enemy_to_strike():
    assert "Ward and end turn" not in facing("longspear", "d3").labels()


def test_a_hint_that_rolls_no_die_is_done_whole():
    table = facing("longspear", "h3")
    table.screen.command.hint = Hint((Act("ward"), END), "")
    table.step()
    table.play("Do it")
    assert table.orders == [Act("ward"), END]


def test_only_an_enemys_goal_is_marked_as_theirs():
    goals = "\n".join(f'[[goals]]\nside = "{side}"\nkind = "survive"\nrounds = 4' for side in "ab")
    state = played(scenario(fighter("ann", "a", "b3"), fighter("foe", "b", "h3"), more=goals)).state
    assert [spans[0].text.startswith("Enemy") for _side, spans in _lines(state, "a")] == [False, True]
