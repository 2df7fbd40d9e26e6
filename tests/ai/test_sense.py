"""No level may look broken: it heeds its friends' goals, uses what it carries, and gets to the fight."""

from random import Random

import pytest

from game.model.grid import square_name
from game.model.orders import END, Strike, Swap
from game.rules.goals import in_zone
from tests.ai.positions import position, turn_of, unit

pytestmark = pytest.mark.parametrize("level", ["recruit", "veteran", "master"])
RIVER = "\n".join(["...~~~......"] * 3)
WALL = "\n".join([".....#......"] * 3)
ALLIED = '[sides.friend]\nteam = "own"\n'


def rounds_of(session, level, rounds, who="a"):
    """The orders of one fighter, while all the others stand idle."""
    orders = []
    while not session.state.ended and session.state.round.number <= rounds:
        if session.state.turn.unit == who:
            orders += turn_of(session, level)
        else:
            session.answer(END)
    return orders


@pytest.mark.parametrize(
    ("side", "envoy", "goal"),
    [
        ("friend", "militia", 'kind = "escort"\nunit = "b"\nzone = "c2"'),
        ("own", "militia", 'kind = "reach"\nunit = "b"\nzone = "c2"'),
        ("friend", "militia", 'kind = "reach"\nzone = "c2"'),
        ("friend", "ogre", 'kind = "reach"\nzone = "c1:c3"'),
    ],
)
def test_it_leaves_a_small_zone_to_the_friend_who_needs_it(level, side, envoy, goal):
    cast = unit("a", "militia", "c2", side), unit("b", envoy, "a1"), unit("x", "goblin", "l2", "foe")
    more = ALLIED * (side == "friend") + f'[[goals]]\nside = "own"\n{goal}'
    session = position(*cast, board=RIVER, more=more)
    for round in (1, 2, 3):
        rounds_of(session, level, round)
        state = session.state
        assert not in_zone(state, state.fighters["a"], state.contention.goals[0].goal.zone)


@pytest.mark.parametrize("lord", ["hp = 4", 'hp = 20, weapons = ["longsword"]'])
@pytest.mark.parametrize(
    "stake",
    [
        '[[goals]]\nside = "foe"\nkind = "slay"\nunit = "a"',
        '[[triggers]]\non = "fall"\nunit = "a"\nwin = "foe"',
    ],
)
def test_one_whose_fall_would_lose_keeps_out_of_a_fight_that_is_beyond_it(level, lord, stake):
    cast = unit("a", "militia", "c2", more=lord), unit("b", "knight", "a7"), unit("x", "ogre", "k1", "foe")
    session = position(*cast, more=stake)
    assert not any(
        isinstance(order, Strike) for order in rounds_of(session, level, 12 if level != "master" else 3)
    )
    assert session.state.fighters["a"].health.hp == session.state.fighters["a"].profile.max_hp


def test_one_whose_fall_would_lose_does_not_hide_when_nothing_else_can_win(level):
    foes = [unit(f"x{row}", "knight", f"k{row}", "foe") for row in (1, 2, 3, 4)]
    session = position(
        unit("a", "ogre", "b2"), *foes, more='[[goals]]\nside = "foe"\nkind = "slay"\nunit = "a"'
    )
    assert any(isinstance(order, Strike) for order in rounds_of(session, level, 8))


def test_one_whose_fall_would_lose_still_fights_a_weaker_foe(level):
    cast = unit("a", "knight", "c2"), unit("b", "militia", "a7"), unit("x", "goblin", "k1", "foe")
    session = position(*cast, more='[[goals]]\nside = "foe"\nkind = "slay"\nunit = "a"')
    assert any(isinstance(order, Strike) for order in rounds_of(session, level, 5))


@pytest.mark.parametrize(
    ("board", "at", "weapon", "more"),
    [
        (RIVER, "h2", "shortbow", ""),
        (RIVER, "l1", "crossbow", ""),
        ("\n".join(["..~........."] * 3), "h2", "longspear", ""),
        ("\n".join(["...~~~......"] * 19 + ["." * 12]), "h2", "shortbow", ""),
        ("\n".join(["...#........"] * 9 + ["...~........"] * 3), "e1", "shortbow", ""),
        ("\n".join(["." * 12] * 3), "k2", "shortbow", ', behaviour = { hold = "k2" }'),
    ],
    ids=["river", "crossbow", "ditch", "far_ford", "gap_in_wall", "post"],
)
def test_it_draws_the_weapon_that_can_get_at_the_foe_and_keeps_to_it(level, board, at, weapon, more):
    bandit = unit("a", "bandit", at, more=f'weapons = ["longsword", "{weapon}"]{more}')
    foe = unit("x", "militia", "b9" if "#" in board else "b2", "foe", 'hp = 200, weapons = ["dagger"]')
    orders = rounds_of(position(bandit, foe, board=board), level, 6)
    assert [order for order in orders if isinstance(order, Swap)] == [Swap("draw", weapon)]
    assert Strike("attack", "x") in orders


def maze(seed):
    """A winding passage of 7 by 5, and its two ends."""
    rng, path, cells = Random(seed), [(0, 0)], [(0, 0)]
    floor = {(0, 0)}
    while path:
        x, y = path[-1]
        around = [(x + 2 * dx, y + 2 * dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))]
        if fresh := [(i, j) for i, j in around if 0 <= i < 7 and 0 <= j < 5 and (i, j) not in floor]:
            i, j = rng.choice(fresh)
            floor |= {(i, j), ((x + i) // 2, (y + j) // 2)}
            path.append((i, j))
            cells = max(cells, list(path), key=len)
        else:
            path.pop()
    board = "\n".join("".join("#_"[(x, y) in floor] for x in range(7)) for y in range(5))
    return board, square_name(cells[0]), square_name(cells[-1])


@pytest.mark.parametrize("seed", range(5))
def test_it_finds_an_idle_foe_at_the_end_of_a_winding_passage(level, seed):
    board, start, end = maze(seed)
    kind = ("bandit", "town_guard", "knight", "wolf", "goblin")[seed]
    session = position(unit("a", kind, start), f'id = "x", side = "foe", at = "{end}", hp = 100', board=board)
    assert any(isinstance(order, Strike) for order in rounds_of(session, level, 8))


_OPENS = 'terrain = { at = "f2", to = "floor" }\n'
_REACH = '[[goals]]\nside = "own"\nkind = "reach"\nzone = "l1"\n'
_LEVER = '[[triggers]]\non = "enter"\nzone = "{}"\n'


@pytest.mark.parametrize(
    "more",
    [
        _REACH + _LEVER.format("a1") + _OPENS,
        _LEVER.format("a1") + _OPENS,
        _REACH + _LEVER.format("c2") + _OPENS,
        _REACH
        + _LEVER.format("a1")
        + 'id = "key"\nsay = "A key."\n'
        + _LEVER.format("a3")
        + 'after = "key"\n'
        + _OPENS,
        _REACH + 'unit = "b"\n' + _LEVER.format("a1") + 'unit = "a"\n' + _OPENS,
        _REACH + '[[triggers]]\non = "turn"\nzone = "a1"\n' + _OPENS,
    ],
    ids=["to_goal", "to_foe", "stood_on", "key_first", "for_a_friend", "by_standing"],
)
def test_it_pulls_the_lever_that_opens_its_way(level, more):
    cast = unit("a", "bandit", "c2"), unit("b", "bandit", "d3"), unit("x", "goblin", "l3", "foe")
    session = position(*cast, board=WALL, more=more)
    rounds_of(session, level, 5)
    assert (5, 1) in session.state.grid.walkable


def test_a_side_that_need_only_wait_leaves_the_lever_alone(level):
    more = '[[goals]]\nside = "own"\nkind = "survive"\nrounds = 4\n' + _LEVER.format("a1") + _OPENS
    session = position(unit("a", "bandit", "c2"), unit("x", "ogre", "k2", "foe"), board=WALL, more=more)
    rounds_of(session, level, 4)
    assert (5, 1) not in session.state.grid.walkable


@pytest.mark.parametrize("kind", ["bandit", "man_at_arms", "axeman", "cutthroat"])
def test_it_closes_at_once_on_a_spear_who_need_only_survive(level, kind):
    clock = '[[goals]]\nside = "foe"\nkind = "survive"\nrounds = 8'
    guard = unit("x", "town_guard", "n4", "foe", "hp = 60")
    orders = rounds_of(position(unit("a", kind, "a4", more="hp = 60"), guard, more=clock), level, 3)
    assert any(isinstance(order, Strike) for order in orders)
