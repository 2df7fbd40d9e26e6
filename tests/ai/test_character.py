"""Under format 2 the veteran plays as a team, and each kind of fighter as its temper and traits say."""

import pytest
from msgspec.structs import replace

from game.ai.evaluation.threats import Threats
from game.ai.evaluation.weights import VETERAN
from game.ai.evaluation.worth import Stakes
from game.ai.levels import choose, likely_answer
from game.ai.space.bitboard import bitboard
from game.ai.space.heatmap import worth_at
from game.model.components import Advantage, Engagement, Health, Ward
from game.model.orders import END, Act, Delay, Strike, Walk
from game.model.state import Litter, Lying
from game.rules.distance import distance
from tests.ai.positions import GATE, after, kinds, turn_of, unit
from tests.ai.positions import position as any_position
from tests.boards import squares

FIELD = "\n".join(["." * 24] * 7)
OUTLAST = '[[goals]]\nside = "own"\nkind = "survive"\nrounds = 5\n'


def position(*units, **more):
    return any_position(*units, format=2, **more)


def changed(session, who, **parts):
    state = session.state
    session.battle.restore(state.imagine(replace(state.fighters[who], **parts)))
    return session


def played(session):
    return turn_of(session, "veteran")


def gap(session, one="a", other="x"):
    return distance(*(session.state.fighters[who].position for who in (one, other)))


def test_the_front_rank_wards_and_the_second_waits_to_strike_whom_it_holds():
    posts = ("front", "town_guard", "e4"), ("a", "pikeman", "d4")
    ranks = [unit(*post, more=f'behaviour = {{ hold = "{post[2]}" }}') for post in posts]
    session = position(*ranks, unit("x", "bandit", "l4", "foe"))
    assert "ward" in kinds(played(session))
    assert played(session) == [Delay("x")]


def test_a_knight_lets_a_goblin_draw_the_ward():
    cast = unit("x", "town_guard", "h4", "foe"), unit("a", "knight", "e4"), unit("b", "goblin", "e3")
    session = after(position(*cast), Act("ward"), END)
    assert played(session) == [Delay("b")]
    played(session)
    assert session.state.fighters["x"].ward is None


def test_a_swarm_spends_the_ward_and_leaves_the_easier_foe():
    foes = unit("x", "town_guard", "h2", "foe"), unit("y", "militia", "e7", "foe")
    session = after(
        position(*foes, unit("a", "swarm", "e4"), unit("b", "knight", "d2")), Act("ward"), END, END
    )
    played(session)
    assert session.state.fighters["x"].ward is None


def test_a_ward_is_not_kept_from_a_swarm():
    cast = unit("x", "town_guard", "h4", "foe"), unit("a", "swarm", "f4"), unit("b", "knight", "d2")
    session = after(position(*cast), Act("ward"), END, Walk("step", squares("g4")))
    assert likely_answer(session.state, "veteran") == "yes"


def test_a_shove_puts_a_foe_where_a_friends_spear_reaches():
    cast = unit("a", "shield_bearer", "f4"), unit("x", "man_at_arms", "g4", "foe")
    assert "shove" in kinds(played(position(*cast, unit("b", "halberdier", "j4"))))


def test_a_boar_charges_a_ward():
    session = after(position(unit("x", "halberdier", "j4", "foe"), unit("a", "boar", "c4")), Act("ward"), END)
    assert played(session)[0] == Strike("charge", "x")


def test_a_lancer_rides_off_to_charge_again():
    session = position(unit("a", "lancer", "h3"), unit("x", "brute", "k4", "foe"), board=FIELD)
    assert kinds(played(session)) == ["attack", "move", "end"]
    assert played(after(session, END))[0] == Strike("charge", "x")


def test_a_serpent_coils_round_a_spearman_who_has_the_better_of_it():
    session = position(unit("a", "serpent", "g4"), unit("x", "halberdier", "h4", "foe"))
    changed(changed(session, "a", engagement=Engagement()), "x", engagement=Engagement((Advantage("a", 1),)))
    assert Strike("grapple", "x") in played(session)


def test_a_giant_hurls_aside_whoever_gets_close():
    board = "\n".join([".....x.."] * 5)
    session = position(unit("a", "giant", "b2"), unit("x", "knight", "e3", "foe"), board=board)
    assert Strike("shove", "x") in played(session)


def test_a_skirmisher_throws_from_beyond_the_ward_and_stays_there():
    session = position(unit("x", "town_guard", "n4", "foe"), unit("a", "skirmisher", "b4"), board=FIELD)
    assert "attack" in kinds(played(after(session, Act("ward"), END)))
    assert 15 < gap(session) <= 60


def test_a_reaver_throws_on_the_way_in():
    session = position(unit("a", "reaver", "b4"), unit("x", "pikeman", "l4", "foe"), board=FIELD)
    assert kinds(played(session))[:2] == ["move", "attack"]
    assert gap(session) <= 30


def test_a_javelin_is_kept_until_the_foe_is_in_range():
    session = position(unit("a", "skirmisher", "a4"), unit("x", "pikeman", "s4", "foe"), board=FIELD)
    assert kinds(played(session))[0] == "move"
    assert gap(session) <= 60


def test_a_dragons_claws_and_tail_are_expected():
    state = position(unit("a", "knight", "p4"), unit("x", "dragon", "a3", "foe", "speed = 0")).state
    threats = Threats(state, Stakes(state, "own"), VETERAN)
    menace, board = threats.menace(threats.all[0], state.actor), bitboard(state.grid, 1)
    bitten = replace(state.fighters["x"], arms=replace(state.fighters["x"].arms, stowed=()))
    bite = threats.menace(threats.reach_of(bitten), state.actor)
    for at in squares("d4 g4"):
        assert worth_at(menace, board.bit(at)) > worth_at(bite, board.bit(at))
    assert worth_at(bite, board.bit(*squares("g4"))) == worth_at(menace, board.bit(*squares("h4"))) == 0


def test_a_runner_who_cannot_win_the_fight_races_through_a_breath():
    race = '[[goals]]\nside = "own"\nkind = "reach"\nzone = "n1:n7"'
    cast = unit("x", "dragon", "f3", "foe"), unit("a", "knight", "b4", more="hp = 100")
    session = after(position(*cast, more=race), Strike("breathe", "a"), END)
    assert kinds(played(session)) == ["move", "end"]
    assert session.state.fighters["a"].at[0] >= 7


@pytest.mark.parametrize("last", ["archer", "bandit"])
def test_the_last_of_a_band_fights_and_does_not_run_about(last):
    session = position(unit("a", last, "h4"), unit("x", "knight", "j4", "foe"), board=FIELD)
    changed(session, "a", health=Health(9))
    assert "attack" in kinds(played(session))


def test_guards_who_need_only_wait_do_not_sally_from_their_gate():
    raid = '[[goals]]\nside = "foe"\nkind = "reach"\nzone = "p1:p7"'
    guards = unit("a", "sergeant", "k4"), unit("b", "town_guard", "k3"), unit("c", "town_guard", "k5")
    raiders = [unit(f"x{at}", "reaver", at, "foe") for at in ("a3", "a4", "a5")]
    session = position(*guards, *raiders, board=GATE, more=OUTLAST + raid)
    for _ in guards:
        played(session)
    assert all(session.state.fighters[who].at[0] >= 9 for who in "abc")


def test_the_blow_is_not_taken_when_more_wards_wait_behind_it():
    slay = '[[goals]]\nside = "own"\nkind = "slay"\nunit = "xh4"'

    def answer(*others):
        foes = [unit(f"x{at}", "sergeant", at, "foe", "bab = 15") for at in ("h4", *others)]
        session = position(unit("a", "knight", "f4", more="hp = 35, bab = 8, str = 30"), *foes, more=slay)
        for foe in ("h4", *others):
            changed(session, f"x{foe}", ward=Ward())
        return likely_answer(after(session, Walk("step", squares("g4")), "yes").state, "veteran")

    assert (answer(), answer("h3", "h5", "h2")) == ("yes", "no")


def test_a_fighter_keeps_to_its_own_kind_of_weapon():
    cast = unit("a", "wrestler", "c4"), unit("x", "greatswordsman", "p4", "foe")
    state = position(*cast).state
    state = replace(state, litter=Litter((Lying(state.fighters["x"].weapon, state.actor.at),)))
    assert choose(state, "veteran", 0).kind != "pickup"


def test_a_polearm_is_not_drawn_again_with_a_foe_inside_it():
    session = position(unit("a", "lancer", "e3"), unit("x", "man_at_arms", "g4", "foe"))
    changed(session, "a", stance=replace(session.state.actor.stance, prone=True), health=Health(15))
    turns = [kinds(played(session)), kinds(played(after(session, END)))]
    assert sum(turn.count("draw") for turn in turns) <= 1


def test_it_does_not_stand_by_while_a_friend_fights():
    knights = unit("b", "knight", "j4"), unit("x", "knight", "k4", "foe")
    session = position(unit("a", "militia", "a4"), unit("y", "militia", "x1", "foe"), *knights, board=FIELD)
    session = after(session, *[END] * 8)
    played(session)
    assert any(isinstance(order, Strike) for order in played(after(session, *[END] * 3)))


def test_a_recruit_who_turns_aside_for_a_blow_strikes_it():
    race = '[[goals]]\nside = "own"\nkind = "reach"\nzone = "p1"'
    friends = unit("a", "town_guard", "o2"), unit("b", "bandit", "o1"), unit("c", "bandit", "p2")
    session = position(
        *friends, unit("x", "knight", "p1", "foe"), unit("y", "goblin", "j4", "foe"), more=race
    )
    session = after(session, Walk("move", squares("n2 m3 l4")), "no")
    assert choose(session.state, "recruit", 0).kind == "attack"
