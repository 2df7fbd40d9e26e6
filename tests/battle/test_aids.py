"""What spares a player presses and misreadings: standing fast, hints, and whose goal is whose."""

import pytest

from game.ai.hint import Hint
from game.model.orders import END, Act, Walk
from game.ui.battle.panels.goals import _lines
from tests.battle.table import Table
from tests.boards import fighter, played, scenario, squares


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


def test_a_hint_that_may_fell_the_fighter_says_so():
    cast = fighter("ann", "a", "b3", more="hp = 1"), fighter("foe", "b", "c3", more="hp = 20, bab = 20")
    table = Table(played(scenario(*cast)))
    table.screen.command.hint = Hint((Walk("move", squares("a3 a4")), END), "")
    table.think()
    table.step()
    assert table.shows("Ann may fall")
