"""The edges of feint, shove, hook and breathe, and of the ground. All gear and figures are written here."""

import pytest

from game.model.events import Floored, Hurt, Rolled
from game.model.grid import square_name
from game.rules.bodies import bare_parts
from game.rules.bonuses import held_over
from game.rules.orders import ORDERS
from game.storage.scenario import parse_scenario
from tests.boards import FIELD, fighter, played, refusals

GEAR = """
weapons.blade = { damage = "1d6", length = 3, grip = "one" }
weapons.crook = { damage = "1d6", length = 4, grip = "two", reach = true, hooks = true }
weapons.dart = { damage = "1d4", length = 2, grip = "one", range = 10, thrown = true }
weapons.jaws = { damage = "1d4", length = 2, grip = "natural" }
weapons.flame = { damage = "2d6", length = 2, grip = "natural", cone = 15 }
weapons.pole = { base = "crook", nearest = 5, braces = true }
bodies.plain = {}
rules.guard_legs = 2
traits.quick = { description = "Quick.", costs = { shove = "move" } }
traits.squat = { description = "Squat.", immune = ["prone", "fire"] }
"""


def one(id, side, at, weapons="blade", more="bab = 0"):
    return fighter(id, side, at, '", "'.join(weapons.split()), f"hp = 40, {more}")


def scenario(*fighters, board=FIELD):
    return parse_scenario(f"format = 2\nmap = '''\n{board}\n'''\nunits = [{', '.join(fighters)}]\n{GEAR}")


def added(session, kind):
    rolls = [e.check.rolls[0] for e in session.events if isinstance(e, Rolled)]
    return dict([roll for roll in rolls if roll.kind == kind][-1].modifiers)


A, B = one("a", "red", "b2"), one("b", "blue", "c2")
SHOVE = "dice a shove 20; a shove b"


def test_a_feint_that_only_draws_a_ward_wins_no_advantage():
    start = scenario(one("b", "blue", "d2", "crook"), A)
    state = played(start, "b ward; b end; dice a feint 20; a feint b").state
    assert (state.fighters["b"].ward, held_over(state.actor, state.fighters["b"])) == (None, None)


@pytest.mark.parametrize(
    ("own", "first", "penalty"),
    [("bab = 6", "", None), ("bab = 6", "a attack b", -5), ('traits = ["quick"]', "a attack b", None)],
)
def test_a_manoeuvre_is_a_further_attack_only_if_it_costs_one(own, first, penalty):
    session = played(scenario(one("a", "red", "b2", more=own), B), f"{first}; {SHOVE}")
    assert added(session, "shove").get("further") == penalty


@pytest.mark.parametrize(("own", "falls"), [("bab = 0", True), ('traits = ["squat"]', False)])
def test_a_foe_with_no_room_is_floored_unless_it_cannot_be(own, falls):
    session = played(scenario(A, one("b", "blue", "c2", more=own), board="....\n...#"), SHOVE)
    assert (Floored("b", "a") in session.events, session.state.fighters["b"].stance.prone) == (falls, falls)


@pytest.mark.parametrize(
    ("behind", "fate"), [("..", "d2"), ("x.", "prone"), ("xx", "lost"), ("x#", "prone"), ("D.", "prone")]
)
def test_a_big_foe_goes_over_a_brink_when_half_of_it_does(behind, fate):
    board = f".....\n....{behind[0]}\n....{behind[1]}\n....."
    big = one("b", "blue", "c2", more='size = "large"')
    foe = played(
        scenario(one("a", "red", "a2", more='size = "large"'), big, board=board), SHOVE
    ).state.fighters["b"]
    assert ("lost" if foe.down else "prone" if foe.stance.prone else square_name(foe.at)) == fate


def test_a_shove_and_a_hook_go_along_a_diagonal_too():
    shoved = played(scenario(A, one("b", "blue", "c3")), SHOVE)
    hooked = played(
        scenario(one("a", "red", "b2", "crook"), one("b", "blue", "d4")), "dice a hook 20; a hook b"
    )
    assert [square_name(each.state.fighters["b"].at) for each in (shoved, hooked)] == ["d4", "c3"]


@pytest.mark.parametrize("order", ["shove", "hook", "feint", "breathe"])
def test_the_prone_give_none_of_them(order):
    start = scenario(B, one("a", "red", "b2", "crook flame"))
    floored = "say b aim legs; dice b attack 19; dice a will 1; b attack a; b end"
    assert refusals(start, f"{floored}; a {order} b") == ["prone"]


@pytest.mark.parametrize(("at", "refused"), [("e2", []), ("f2", ["out_of_range"])])
def test_a_breath_is_aimed_no_farther_than_its_cone(at, refused):
    assert (
        refusals(scenario(one("a", "red", "b2", "jaws flame"), one("b", "blue", at)), "a breathe b")
        == refused
    )


@pytest.mark.parametrize(("then", "burnt"), [("", ["f", "b"]), ("a step a2", [])])
def test_a_breath_burns_friend_and_foe_but_not_the_immune_and_a_step_spoils_it(then, burnt):
    others = one("f", "red", "c2"), one("b", "blue", "e2"), one("c", "blue", "d2", more='traits = ["squat"]')
    start = scenario(one("a", "red", "b2", "jaws flame"), *others)
    events = played(start, f"a breathe b; {then}; a end; f end; b end; c end").events
    assert [(e.unit, e.by, e.damage) for e in events if isinstance(e, Hurt)] == [(id, "a", 6) for id in burnt]


@pytest.mark.parametrize(("at", "refused"), [("h2", []), ("i2", ["out_of_range"])])
def test_a_throw_carries_three_increments(at, refused):
    assert refusals(scenario(one("a", "red", "b2", "dart"), one("b", "blue", at)), "a attack b") == refused


def test_the_last_throw_leaves_the_hands_bare_even_if_it_misses():
    start = scenario(one("a", "red", "b2", "dart"), one("b", "blue", "e2"))
    state = played(start, "dice a attack 1; a attack b").state
    assert (state.actor.weapon.id, [square_name(it.at) for it in state.litter.weapons]) == ("unarmed", ["e2"])


@pytest.mark.parametrize(
    ("size", "board", "at", "ground"),
    [
        ("large", "^^.\n^^.", "c1", {"high_ground"}),
        ("large", "^^.\n^..", "c1", set()),
        ("medium", ".+", "b1", set()),
        ("medium", "+.", "b1", {"astride"}),
    ],
)
def test_the_ground_under_the_attacker_counts(size, board, at, ground):
    start = scenario(one("a", "red", "a1", more=f'size = "{size}"'), one("b", "blue", at), board=board)
    assert added(played(start, "a attack b"), "attack").keys() & {"high_ground", "astride"} == ground


def test_fire_spares_whoever_ends_a_turn_beside_it():
    assert played(scenario(A, B, board="....\n*..."), "a end").state.fighters["a"].health.hp == 40


def test_a_feint_may_use_bluff():
    start = scenario(one("b", "blue", "d2", "crook"), one("a", "red", "b2", more="bluff = 7"))
    assert added(played(start, "b ward; b end; a feint b"), "feint")["bluff"] == 7


def test_a_second_breath_and_a_hook_on_a_far_bigger_foe_are_refused():
    assert refusals(scenario(one("a", "red", "b2", "jaws flame"), B), "a breathe b; a breathe b") == [
        "breath_drawn"
    ]
    huge = one("b", "blue", "d2", more='size = "huge"')
    assert refusals(scenario(one("a", "red", "b2", "crook"), huge), "a hook b") == ["too_big"]


def test_a_hooked_foe_does_not_provoke_from_whoever_hooked_it():
    session = played(
        scenario(one("a", "red", "b2", "pole"), one("b", "blue", "d2")), "dice a hook 20; a hook b"
    )
    assert session.state.actor.stance.opportunities == 1


def test_a_short_grip_and_a_low_guard_add_to_what_else_counts():
    start = scenario(one("b", "blue", "c2"), one("a", "red", "b2", "pole", "bab = 3"))
    session = played(
        start,
        "say a open legs; dice b attack 1; b attack a; b end; say a aim head; dice a attack 18; a attack b",
    )
    assert added(session, "attack").keys() >= {"bab", "short_grip"}
    assert added(session, "damage").keys() >= {"head", "guard_legs"}


@pytest.mark.parametrize(("hide", "bare"), [(0, {"torso", "head", "arms", "legs"}), (1, set())])
def test_with_no_armour_and_no_hide_every_part_is_bare(hide, bare):
    state = played(scenario(one("a", "red", "b2", more=f'body = "plain", natural_armour = {hide}'), B)).state
    assert set(bare_parts(state.actor.profile)) == bare


def test_a_trait_makes_an_order_a_forte():
    a, b = played(scenario(one("a", "red", "b2", more='traits = ["quick"]'), B)).state.standing
    assert [ORDERS["shove"].is_forte(each) for each in (a, b)] == [True, False]
