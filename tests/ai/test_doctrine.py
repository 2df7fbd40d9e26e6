"""How the master plays for a goal where the veteran does not."""

from game.ai.evaluation.weights import MASTER
from game.ai.judgement.purposes import Purposes
from game.ai.levels import choose
from game.ai.players.master import plan_decision
from game.ai.space.heatmap import worth_at
from game.ai.space.mobility import Mobility
from game.model.orders import END, Delay, Strike
from tests.ai.positions import after, kinds, position, turn_of, unit

HOARD = """
[[goals]]
side = "own"
kind = "reach"
zone = "hoard"
[zones]
hoard = "g4"
"""
SIEGE = """
[[goals]]
side = "own"
kind = "hold"
zone = "camp"
rounds = 1
[[goals]]
side = "foe"
kind = "survive"
rounds = {rounds}
[zones]
camp = "{camp}"
"""
SHOVE = Strike("shove", "x")


def test_it_shoves_a_keeper_off_the_goal_and_steps_in():
    session = position(
        unit("a", "axeman", "f4"), unit("x", "levy", "g4", "foe", "hp = 90"), more=HOARD, format=2
    )
    assert kinds(turn_of(session, "master"))[0] == "shove"
    assert session.state.has_won("own")


def test_it_shoves_the_last_defender_out_only_if_it_cannot_step_back():
    own, foe = unit("a", "axeman", "f4"), unit("x", "levy", "g4", "foe", "hp = 90")
    more = SIEGE.format(rounds=1, camp="e3:g5")
    last = after(position(foe, own, more=more, format=2), END)
    assert SHOVE in turn_of(last, "master")
    assert last.state.has_won("own")
    # A foe who may be felled is better struck, if it has its turn to come.
    first = position(own, unit("x", "levy", "g4", "foe", "hp = 5"), more=more, format=2)
    assert SHOVE not in turn_of(first, "master")


def test_it_takes_the_last_place_in_the_round_to_storm_a_camp():
    cast = unit("a", "knight", "a1"), unit("x", "levy", "o4", "foe"), unit("y", "levy", "o5", "foe")
    siege = position(*cast, more=SIEGE.format(rounds=5, camp="n3:p5"), format=2)
    assert choose(siege.state, "master", 0) == Delay("y")
    assert choose(position(*cast, format=2).state, "master", 0).kind != "delay"


def test_an_envoy_with_a_clear_way_runs_under_fire():
    escort = '[[goals]]\nside = "own"\nkind = "escort"\nunit = "a"\nzone = "p4"'
    archers = unit("x", "crossbowman", "p1", "foe"), unit("y", "crossbowman", "p7", "foe")
    session = position(unit("a", "man_at_arms", "c4", more="speed = 10"), *archers, more=escort, format=2)
    turn_of(session, "master")
    assert session.state.fighters["a"].at[0] == 6


def test_it_makes_for_a_captain_only_if_he_need_just_survive():
    cast = unit("a", "axeman", "h4"), unit("x", "knight", "p1", "foe"), unit("y", "levy", "a7", "foe")
    slay = '[[goals]]\nside = "own"\nkind = "slay"\nunit = "x"\n'

    def pull_toward_him(more):
        situation = Purposes(Mobility(position(*cast, more=more, format=2).state), MASTER)
        east, west = (worth_at(situation.pull, situation.mobility.bitboard.bit((x, 3))) for x in (10, 4))
        return east - west

    assert (
        pull_toward_him(slay + '[[goals]]\nside = "foe"\nkind = "survive"\nrounds = 4')
        > 0
        > pull_toward_him(slay)
    )


def test_it_needs_more_to_overrule_the_veteran_where_a_story_may_bring_more_foes():
    cast = unit("a", "axeman", "f4"), unit("b", "levy", "d4"), unit("x", "bandit", "i4", "foe")
    story = '[[triggers]]\non = "round"\nround = 3\nsay = "Horns!"'
    plain, storied = (
        plan_decision(position(*cast, more=more, format=2).state, {"plan": {}}, None)[0]
        for more in ("", story)
    )
    nudged = [{"worth": 1.0}, {"worth": 0.9, "lands": 1.0}]
    chosen = [
        it._replace(options=["usual", "other"], signs=nudged, weights={"worth": 1, "lands": 1}).best()
        for it in (plain, storied)
    ]
    assert chosen == ["other", "usual"]
