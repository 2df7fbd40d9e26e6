"""Each tactic in a small position, for both the veteran and the master."""

import pytest
from msgspec.structs import replace

from game.ai.evaluation.outlook import Situation
from game.ai.evaluation.weights import WEIGHTS
from game.ai.levels import choose, likely_answer
from game.ai.search.planner import TurnPlanner
from game.ai.search.strikes import Strikes
from game.ai.space.mobility import Mobility
from game.model.components import Engagement, Health
from game.model.orders import Act, Delay, Strike, Swap, Walk
from game.rules.bonuses import held_over
from game.rules.distance import distance
from game.rules.reach import is_flanking
from game.rules.routes import charge_lane
from tests.ai.positions import DOOR, GATE, LANE, RACE, after, kinds, position, turn_of, unit
from tests.boards import squares

pytestmark = pytest.mark.parametrize("level", ["veteran", "master"])


def test_spears_form_a_line_across_a_gate_and_ward(level):
    session = position(
        unit("a", "town_guard", "l2"),
        unit("b", "town_guard", "l6"),
        unit("c", "town_guard", "m4"),
        unit("x", "knight", "b4", "foe"),
        unit("y", "axeman", "a3", "foe", "speed = 20"),
        board=GATE,
        more=RACE.format(rounds=4),
    )
    turns = [turn_of(session, level) for _ in range(3)]
    assert {session.state.fighters[guard].at for guard in "abc"} == set(squares("k3 k4 k5"))
    assert all(Act("ward") in turn for turn in turns)


def test_a_ward_is_kept_for_the_dangerous_foe(level):
    def answer(*others):
        cast = (unit("a", "town_guard", "h4"), unit("x", "militia", "d4", "foe"), *others)
        session = after(position(*cast), Act("ward"), Act("end"), Walk("move", squares("e4 f4 g4")), "no")
        assert session.state.question.kind == "ward"
        return likely_answer(session.state, level)

    assert answer() == "yes"
    assert answer(unit("y", "greatswordsman", "d6", "foe")) == "no"


def test_a_spear_delays_to_strike_the_foe_whom_a_friend_will_hold(level):
    session = position(
        unit("a", "town_guard", "l4", more='behaviour = { hold = "l4" }'),
        unit("b", "town_guard", "l5", more='behaviour = { hold = "l5" }'),
        unit("x", "bandit", "c4", "foe"),
    )
    assert choose(after(session, Act("ward"), Act("end")).state, level, 0) == Delay("x")


def _warded_lane(*runners, rounds):
    guard = unit("g", "town_guard", "k1", more="hp = 60")
    return after(
        position(guard, *runners, board=LANE, more=RACE.format(rounds=rounds)), Act("ward"), Act("end")
    )


def test_a_cheap_fighter_spends_the_ward_and_the_runner_rushes_behind_it(level):
    race = RACE.format(rounds=1).replace('kind = "reach"', 'kind = "reach"\nunit = "x"')
    session = position(
        unit("g", "town_guard", "k1", more="hp = 60"),
        unit("x", "duellist", "g2", "foe"),
        unit("y", "goblin", "f1", "foe"),
        board=LANE,
        more=race,
    )
    after(session, Act("ward"), Act("end"))
    assert turn_of(session, level) == [Delay("y")]
    turn_of(session, level)
    assert session.state.fighters["g"].ward is None
    turn_of(session, level)
    assert session.state.has_won("foe")


def test_the_blow_is_taken_only_when_the_clock_demands_it(level):
    def answer(rounds, path):
        session = _warded_lane(unit("x", "axeman", "g2", "foe"), rounds=rounds)
        after(session, Walk("move", squares(path)), "no", "yes")
        assert session.state.question.kind == "blow"
        return choose(session.state, level, 0)

    assert answer(1, "h2 i2 j2 k2 l2 m2 n2 o2 p2") == "yes"
    assert answer(30, "h2 i2 j2 k2 l2 m2 n2") == "no"


def test_a_fighter_goes_round_to_flank(level):
    session = position(
        unit("a", "man_at_arms", "f3"), unit("b", "man_at_arms", "h4"), unit("x", "knight", "g4", "foe")
    )
    orders = turn_of(session, level)
    state = session.state
    assert Strike("attack", "x") in orders
    assert is_flanking(state, state.fighters["a"], state.fighters["x"])


def test_a_glaive_steps_back_and_strikes(level):
    session = position(
        unit("a", "halberdier", "g4", more='weapons = ["glaive"], feats = []'),
        unit("x", "bandit", "h4", "foe"),
    )
    assert kinds(turn_of(session, level))[:2] == ["step", "attack"]
    assert distance(*(fighter.position for fighter in session.state.standing)) == 10


_PLATED_GLAIVE = 'weapons = ["glaive"], armour = "full_plate", natural_armour = 6, hp = 150, bab = 2'


def test_an_archer_does_not_count_on_an_advantage_that_it_walks_away_from(level):
    session = position(unit("a", "archer", "h4"), unit("x", "bandit", "i4", "foe"))
    state = session.state
    assert held_over(state.actor, state.fighters["x"])
    mobility = Mobility(state)
    situation = Situation(mobility, WEIGHTS[level])
    blows = Strikes(situation, state, TurnPlanner(situation, mobility).approaches)
    away = state.actor.placed((3, 3))
    held, plain = (
        blows.attack(archer, state.fighters["x"], state.turn).worth
        for archer in (away, replace(away, engagement=Engagement()))
    )
    assert held == plain > 0


def test_a_wrestler_grapples_a_polearm(level):
    session = position(unit("a", "wrestler", "g4"), unit("x", "halberdier", "h4", "foe", _PLATED_GLAIVE))
    assert Strike("grapple", "x") in turn_of(session, level)


def test_an_axeman_sunders_a_polearm(level):
    session = position(
        unit("a", "axeman", "g4", more='str = 24, weapons = ["greatsword"]'),
        unit("x", "halberdier", "h4", "foe", _PLATED_GLAIVE),
    )
    assert Strike("sunder", "x") in turn_of(session, level)


def test_a_bad_charge_is_refused_and_a_good_one_made(level):
    bad = position(unit("a", "bandit", "c4"), unit("x", "sergeant", "j4", "foe")).state
    assert choose(bad, "recruit", 0) == Strike("charge", "x")
    assert choose(bad, level, 0).kind != "charge"
    good = position(unit("a", "cutthroat", "c4"), unit("x", "archer", "l4", "foe")).state
    assert choose(good, level, 0) == Strike("charge", "x")


def _attacked(target):
    return after(position(unit("a", "greatswordsman", "g4"), target), Strike("attack", "x"))


def test_the_opening_suits_the_target(level):
    def opening(more, prone=False):
        state = _attacked(unit("x", "man_at_arms", "h4", "foe", more)).state
        target = state.fighters["x"]
        return likely_answer(
            state.imagine(replace(target, stance=replace(target.stance, prone=prone))), level
        )

    assert opening('weapons = ["greatsword"]') not in ("arms", "legs")
    assert opening('weapons = ["greatsword"]', prone=True) == "legs"


def test_the_aim_suits_the_target(level):
    only_weapon = after(
        _attacked(unit("x", "halberdier", "h4", "foe", 'weapons = ["glaive"], will = -5')), "torso"
    )
    assert likely_answer(only_weapon.state, level) in ("main_arm", "off_arm", "legs")
    target = only_weapon.state.fighters["x"]
    fallen = only_weapon.state.imagine(replace(target, stance=replace(target.stance, prone=True)))
    assert likely_answer(fallen, level) in ("main_arm", "off_arm")
    steadfast = after(_attacked(unit("x", "knight", "h4", "foe", "will = 20")), "torso")
    assert likely_answer(steadfast.state, level) == "open"


def test_a_disarmed_fighter_rearms(level):
    session = position(unit("a", "man_at_arms", "g4"), unit("x", "bandit", "h4", "foe"))
    after(session, Swap("draw", "unarmed"), Act("end"), Act("end"))
    assert [kind for kind in kinds(turn_of(session, level)) if kind != "step"][:2] == ["draw", "attack"]


def test_torso_wounds_are_recovered_in_a_lull(level):
    state = position(unit("a", "man_at_arms", "a4"), unit("x", "knight", "p4", "foe")).state
    assert choose(state, level, 0) != Act("recover")
    wounded = state.imagine(replace(state.actor, health=Health(20, torso=2)))
    assert choose(wounded, level, 0) == Act("recover")


def test_an_archer_is_shielded_from_a_charge(level):
    session = position(
        unit("a", "man_at_arms", "b1"),
        unit("x", "cutthroat", "o4", "foe"),
        unit("b", "archer", "c4"),
        board=DOOR,
    )

    def lane():
        return charge_lane(session.state, session.state.fighters["x"], session.state.fighters["b"])

    assert lane()
    turn_of(session, level)
    assert lane() is None


def test_temper_decides_a_close_call(level):
    def charges(temper, foe):
        cast = unit("a", "axeman", "c4", more=f'temper = "{temper}"'), unit("x", foe, "m4", "foe")
        return choose(position(*cast).state, level, 0).kind == "charge"

    foes = ("militia", "bandit", "town_guard", "halberdier", "crossbowman", "wrestler", "man_at_arms")
    reckless, cautious = (sum(charges(temper, foe) for foe in foes) for temper in ("reckless", "cautious"))
    assert reckless > cautious
