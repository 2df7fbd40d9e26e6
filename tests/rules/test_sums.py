"""What goes into a roll, and what a blow is worth on average."""

import pytest
from pytest import approx

from game.model.checks import total
from game.model.events import Attacked, Engaged, Foiled, Hurt
from game.model.questions import Attack, Move
from game.rules.attacks import attack_check, expected_damage, touch_check
from game.rules.bonuses import armour_class, attack_bonus, damage_bonus
from game.rules.contests import engagement_check, ward_check
from tests.boards import fighter, played, scenario, squares

STICK = 'weapons.stick = { damage = "1d4", length = 3, grip = "one", multiplier = 2 }'
BLOW = Attack("a", "b")
A, B = fighter("a", "red", "b2", more="hp = 30, initiative = 30"), fighter("b", "blue", "c2")


def sparring(own="str = 10", weapon="stick", foe="str = 10"):
    a = fighter("a", "red", "b2", weapon, f"hp = 30, initiative = 30, {own}")
    state = played(scenario(a, fighter("b", "blue", "c2", "stick", f"hp = 30, {foe}"), more=STICK)).state
    return state, state.fighters["a"], state.fighters["b"]


@pytest.mark.parametrize(
    ("strength", "lands", "plain", "critical"),
    [(10, 0.55, 2.5, 5), (14, 0.65, 4.5, 9), (6, 0.45, (1 + 1 + 1 + 2) / 4, (10 + 3 * 2 + 2 * 3 + 4) / 16)],
)
def test_a_blows_mean_counts_misses_criticals_and_the_least_damage(strength, lands, plain, critical):
    mean = lands * (19 * plain + critical) / 20
    assert expected_damage(*sparring(f"str = {strength}"), BLOW) == approx(mean)


def test_an_automatic_critical_is_worth_its_whole_mean():
    start = scenario(fighter("b", "blue", "e2", "stick"), fighter("a", "red", "b2", "stick"), more=STICK)
    state = played(start, "dice b engagement 1; b charge a").state
    assert expected_damage(state, state.fighters["a"], state.fighters["b"], BLOW) == approx(5)


def test_a_hit_deals_at_least_one():
    start = scenario(fighter("a", "red", "b2", more="hp = 9, str = 2"), B)
    assert Hurt("b", "a", 1, 29) in played(start, "dice a attack 18; dice a damage 1; a attack b").events


@pytest.mark.parametrize(
    ("weapon", "strength", "added"), [("longsword", 14, 2), ("greatsword", 14, 3), ("greatsword", 6, -2)]
)
def test_two_hands_add_half_as_much_strength_again(weapon, strength, added):
    assert total(damage_bonus(sparring(f"str = {strength}", weapon)[1])) == added


@pytest.mark.parametrize(("weapon", "bonus"), [("longsword", 1), ("longbow", 3)])
def test_a_blow_goes_by_strength_and_a_shot_by_dexterity(weapon, bonus):
    assert total(attack_bonus(sparring("str = 12, dex = 16", weapon)[1])) == bonus


def test_armour_caps_dexterity_and_a_touch_ignores_what_is_worn():
    state, a, b = sparring(foe='dex = 18, armour = "full_plate", shield = "heavy", natural_armour = 1')
    assert total(armour_class(state, b)) == 10 + 8 + 2 + 1 + 1
    assert total(touch_check(state, a, b, BLOW).against) == 10 + 1


@pytest.mark.parametrize(
    ("third", "flanks"),
    [
        (fighter("c", "red", "d2"), True),
        (fighter("c", "red", "d3"), False),
        (fighter("c", "red", "e2"), False),
        (fighter("c", "red", "d2", "longbow"), False),
        (fighter("c", "blue", "d2"), False),
    ],
)
def test_flanking_takes_a_friend_who_threatens_from_the_far_side(third, flanks):
    state = played(scenario(A, B, third)).state
    assert (
        "flanking" in dict(attack_check(state, state.actor, state.fighters["b"], BLOW).roll.modifiers)
    ) == flanks


@pytest.mark.parametrize(
    ("path", "bonus"),
    [("a1 b1", 0), ("a1 b1 c1", 2), ("a1 b1 c2 d2", 2), ("a1 b2 c3", 2), ("a1 b2 c3 d4", 4)],
)
def test_a_longer_path_carries_more_weight_against_a_ward(path, bonus):
    _, mover, warder = sparring("speed = 15")
    assert ward_check(mover, warder, Move("a", "move", squares(path))).first.bonus == bonus


@pytest.mark.parametrize(("own", "foe", "wins"), [(2, 1, True), (1, 2, False), (1, 1, True)])
def test_a_tied_engagement_goes_to_the_higher_bonus_and_then_to_who_acts_first(own, foe, wins):
    check = engagement_check(*sparring(f"bab = {own}", foe=f"bab = {foe}"))
    assert bool(check.outcome(((10 - own,), (10 - foe,)))) == wins


def test_an_engagement_is_gained_then_kept_then_taken():
    events = played(scenario(A, B), "a end; b end; dice b engagement 20; a end; b end").events
    assert [e for e in events if isinstance(e, Engaged)] == [
        Engaged("a", "b", 0, "gained"),
        Engaged("a", "b", 0, "kept"),
        Engaged("b", "a", 0, "taken"),
    ]


@pytest.mark.parametrize(("own", "taken"), [("dex = 14", 1), ('dex = 14, feats = ["combat_reflexes"]', 2)])
def test_one_opportunity_a_round_unless_a_trait_gives_more(own, taken):
    guard = fighter("b", "blue", "c2", more=f"hp = 1, initiative = 1, {own}")
    script = "dice b attack 1 1; a move a2; a end; c move e2"
    events = played(scenario(A, fighter("c", "red", "d2"), guard), script).events
    assert sum(isinstance(event, Attacked) for event in events) == taken


@pytest.mark.parametrize(("hp", "foiled"), [(30, True), (1, False)])
def test_a_grapple_is_foiled_by_a_hit_that_leaves_the_fighter_standing(hp, foiled):
    start = scenario(fighter("a", "red", "b2", more=f"hp = {hp}"), B, fighter("c", "red", "j5"))
    assert (Foiled("a", "grapple") in played(start, "a grapple b").events) == foiled


@pytest.mark.parametrize(("face", "held"), [(1, ("rod", 3)), (4, ("rod", 1)), (5, ("unarmed", None))])
def test_a_sunder_deals_what_gets_past_the_hardness(face, held):
    rod = 'weapons.rod = { base = "mace", hardness = 2, hp = 3 }'
    script = f"say b opportunity no; dice a sunder 20; dice a damage {face}; a sunder b"
    weapon = (
        played(scenario(A, fighter("b", "blue", "c2", "rod"), more=rod), script).state.fighters["b"].weapon
    )
    assert (weapon.id, None if weapon.bare else weapon.hp) == held
