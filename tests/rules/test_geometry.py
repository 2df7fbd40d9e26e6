"""Reach, sight and cones: by hand, and the same wherever on the map and whichever way round."""

from random import Random

import pytest

from game.model.components import Position
from game.model.grid import square_name
from game.rules.distance import bearing, distance
from game.rules.fire import cone
from game.rules.reach import can_strike, inside_ward, is_flanking, threatened_squares
from game.rules.routes import straight_lane
from game.rules.setup.muster import opening_state
from game.rules.sight import barred, has_cover
from tests.boards import fighter, scenario, squares

OPEN = "\n".join(["." * 9] * 7)
SIDE = 8
SIZE = {1: "medium", 2: "large"}
TURNS = {
    "mirrored": lambda x, y, span: (SIDE - span - x, y),
    "upside down": lambda x, y, span: (x, SIDE - span - y),
    "transposed": lambda x, y, span: (y, x),
    "shifted": lambda x, y, span: (x + 2, y + 1),
}


def crowd(seed):
    """Walls and fighters, each an (x, y, span), clear of each other and of the rim."""
    rng, free = Random(seed), {(x, y) for x in range(1, SIDE - 1) for y in range(1, SIDE - 1)}
    placed = []
    for span in (2, 1, 1, 1, 1, 1, *[1] * 7):
        x, y = rng.choice(sorted(at for at in free if (at[0] + span - 1, at[1] + span - 1) in free))
        free -= {(x + i, y + j) for i in range(span) for j in range(span)}
        placed.append((x, y, span))
    return placed[6:], placed[:6]


def sights(walls, people, turn=lambda x, y, span: (x, y)):
    stone = {turn(*wall) for wall in walls}
    board = "\n".join("".join(".#"[(x, y) in stone] for x in range(SIDE + 2)) for y in range(SIDE + 2))
    cast = [
        fighter(
            f"u{n}",
            ("red", "blue")[n % 2],
            square_name(turn(*each)),
            ("longsword", "glaive", "glaive")[n % 3],
            f'hp = 9, size = "{SIZE[each[2]]}"',
        )
        for n, each in enumerate(people)
    ]
    state = opening_state(scenario(*cast, board=board))
    return [
        (
            distance(a.position, b.position),
            barred(state.grid, a.position, b.position),
            can_strike(state.grid, a, b.position),
            has_cover(state, a, b),
            is_flanking(state, a, b),
        )
        for a in state.standing
        for b in state.foes(a)
    ]


@pytest.mark.parametrize("turn", TURNS)
def test_sight_cover_and_flanking_are_the_same_whichever_way_the_map_is_turned(turn):
    for seed in range(15):
        assert sights(*crowd(seed), TURNS[turn]) == sights(*crowd(seed)), seed


def field(*people, board=OPEN):
    state = opening_state(scenario(*people, board=board))
    return state, *state.standing


@pytest.mark.parametrize(
    ("board", "cover", "shut"),
    [
        ("....\n....\n....", False, False),
        ("....\n...#\n....", True, False),
        ("....\n....\n..#.", True, False),
        ("....\n...#\n..#.", True, True),
    ],
)
def test_one_wall_at_a_corner_is_cover_and_two_are_a_seal(board, cover, shut):
    state, a, b = field(fighter("a", "red", "c2"), fighter("b", "blue", "d3"), board=board)
    assert (has_cover(state, a, b), barred(state.grid, a.position, b.position)) == (cover, shut)


@pytest.mark.parametrize(
    ("to", "way"),
    [
        ((5, 0), (1, 0)),
        ((5, 2), (1, 0)),
        ((7, 3), (1, 1)),
        ((2, 1), (1, 1)),
        ((-1, 3), (0, 1)),
        ((-1, -2), (-1, -1)),
    ],
)
def test_a_bearing_is_the_nearest_of_eight(to, way):
    assert bearing(Position((3, 4)), Position((3 + to[0], 4 + to[1]))) == way


@pytest.mark.parametrize(("at", "way"), [((2, 4), (-1, 0)), ((4, 2), (0, -1)), ((6, 6), (1, 1))])
def test_a_big_fighters_bearing_is_from_its_middle(at, way):
    assert bearing(Position((3, 3), 3), Position(at)) == way


def test_a_lane_rounds_its_halves_toward_the_start():
    assert straight_lane((0, 0), (4, 2)) == ((1, 0), (2, 1), (3, 1), (4, 2))
    assert straight_lane((4, 2), (0, 0)) == ((3, 2), (2, 1), (1, 1), (0, 0))


@pytest.mark.parametrize(
    ("size", "weapon", "inside"),
    [
        ("medium", "longspear", "d2 e2 f2 d3 e3 f3 d4 e4 f4"),
        ("large", "mace", "d2 e2 f2 g2 d3 e3 f3 g3 d4 e4 f4 g4 d5 e5 f5 g5"),
    ],
)
def test_the_ward_line_runs_inside_the_outermost_threatened_squares(size, weapon, inside):
    state, a, _ = field(
        fighter("a", "red", "e3", weapon, f'hp = 9, size = "{size}"'), fighter("b", "blue", "a7")
    )
    assert inside_ward(state, a) == set(squares(inside))
    edge = set(threatened_squares(state.grid, a)) - inside_ward(state, a)
    assert len(edge) == (a.position.span + 4) ** 2 - (a.position.span + 2) ** 2


@pytest.mark.parametrize(
    ("toward", "wall", "covered"),
    [
        ("i4", ".", "f4 g4 h4 g3 g5 h3 h5"),
        ("e1", ".", "e3 e2 e1 d2 f2 d1 f1"),
        ("a4", ".", "d4 c4 b4 c3 c5 b3 b5"),
        ("i4", "#", "f4"),
    ],
)
def test_a_cone_opens_toward_its_target_and_stops_at_a_wall(toward, wall, covered):
    board = "\n".join([f"......{wall}.."] * 7)
    state, a, b = field(fighter("a", "red", "e4"), fighter("b", "blue", toward), board=board)
    assert set(cone(state.grid, a, b.position, 15)) == set(squares(covered))


@pytest.mark.parametrize(
    ("board", "cover", "shut"),
    [
        (".....\n.....\n.....", False, False),
        ("..#..\n.....\n..#..", False, False),
        (".....\n..#..\n.....", True, False),
        ("..#..\n..#..\n..#..", True, True),
    ],
)
def test_a_line_may_graze_one_wall_but_not_run_between_two(board, cover, shut):
    turned = "\n".join(map("".join, zip(*board.split(), strict=True)))
    for ground, here, there in ((board, "a2", "e2"), (turned, "b1", "b5")):
        state, a, b = field(fighter("a", "red", here), fighter("b", "blue", there), board=ground)
        assert (has_cover(state, a, b), barred(state.grid, a.position, b.position)) == (cover, shut)
