"""Pairs of positions that differ in one of format 2's rules, and in the veteran's move."""

import pytest

from game.ai.levels import choose, likely_answer
from game.model.grid import square_name
from game.model.orders import Strike
from tests.ai.positions import after, kinds, turn_of, unit
from tests.ai.positions import position as any_position

MAN = '[types.man]\nhp = 30\nbab = 3\nstr = 14\narmour = "full_plate"\nweapons = ["longsword"]\n'


def position(*units, more="", **board):
    return any_position(*units, format=2, more=f"{more}\n{MAN}", **board)


def man(name, at, side="own", weapon="longsword", more="dex = 10"):
    return unit(name, "man", at, side, f'weapons = ["{weapon}"], {more}')


def ends_at(session):
    turn_of(session, "veteran")
    return square_name(session.state.fighters["a"].at)


@pytest.mark.parametrize(("bare", "aim"), [("legs", "legs"), ("head", "head"), ("arms", "main_arm")])
def test_the_aim_follows_what_is_bare(bare, aim):
    armour = f'armour.full_plate.bare = ["{bare}"]'
    session = after(
        position(man("a", "c4"), man("x", "d4", "foe"), more=armour), Strike("attack", "x"), "torso"
    )
    assert likely_answer(session.state, "veteran") == aim


@pytest.mark.parametrize(("weapon", "aim"), [("greatsword", "main_arm"), ("poleaxe", "off_arm")])
def test_the_lead_hand_of_a_polearm_is_the_arm_to_strike(weapon, aim):
    people = man("a", "c4"), man("x", "d4", "foe", weapon)
    session = after(
        position(*people, more='armour.full_plate.bare = ["arms"]'), Strike("attack", "x"), "torso"
    )
    assert likely_answer(session.state, "veteran") == aim


@pytest.mark.parametrize(("braces", "charges"), [("false", True), ("true", False)])
def test_nobody_charges_a_braced_spear(braces, charges):
    more = f"sides.foe.wards_ready = true\nweapons.longspear.braces = {braces}\nrules.engagement = false"
    people = (
        man("a", "b4", more='hp = 12, str = 24, armour = "none"'),
        man("x", "k4", "foe", "longspear", "hp = 12, bab = 1, str = 8"),
    )
    assert (choose(position(*people, more=more).state, "veteran", 0).kind == "charge") == charges


@pytest.mark.parametrize(("rule", "stays"), [("true", True), ("false", False)])
def test_a_second_rank_strikes_from_behind_its_friend(rule, stays):
    people = man("a", "c4", weapon="longspear"), man("b", "d4"), man("x", "e4", "foe", "fangs")
    first = choose(position(*people, more=f"rules.second_rank = {rule}").state, "veteran", 0)
    assert (first == Strike("attack", "x")) == stays


@pytest.mark.parametrize(("weapon", "column"), [("longspear", "f"), ("pike", "e")])
def test_a_pike_strikes_from_farther_off(weapon, column):
    assert (
        ends_at(position(man("a", "a1", weapon=weapon), man("x", "h1", "foe"), board="." * 12))[0] == column
    )


@pytest.mark.parametrize(("weapon", "first"), [("glaive", "draw"), ("poleaxe", "attack")])
def test_a_cornered_poleaxe_needs_no_other_weapon(weapon, first):
    own = unit("a", "man", "a1", more=f'weapons = ["{weapon}", "mace"]')
    assert first == kinds(turn_of(position(own, man("x", "b1", "foe"), board="...."), "veteran"))[0]


@pytest.mark.parametrize(("weapon", "strikes"), [("handaxe", False), ("throwing_axe", True)])
def test_a_thrown_weapon_strikes_across_water(weapon, strikes):
    session = position(man("a", "a1", weapon=weapon), man("x", "d1", "foe"), board=".~~.")
    assert ("attack" in kinds(turn_of(session, "veteran"))) == strikes


@pytest.mark.parametrize(("board", "at"), [(".^...\n.....\n.....", "b1"), (".....\n.....\n.^...", "b3")])
def test_it_strikes_from_the_high_ground(board, at):
    assert ends_at(position(man("a", "a2"), man("x", "c2", "foe"), board=board)) == at


@pytest.mark.parametrize(("board", "at"), [(".+...\n.+...\n.....", "b3"), (".....\n.+...\n.+...", "b1")])
def test_a_sword_goes_round_a_fence(board, at):
    assert ends_at(position(man("a", "a2"), man("x", "c2", "foe"), board=board)) == at


@pytest.mark.parametrize(("gap", "first"), [("/", "attack"), ("D", "move")])
def test_an_archer_opens_the_door_that_hides_its_foe(gap, first):
    session = position(
        man("a", "a1", weapon="longbow"), man("x", "p1", "foe", more="speed = 0"), board=f"..{gap}" + "." * 13
    )
    assert kinds(turn_of(session, "veteran"))[0] == first
