"""Orders that no line of the computer names: shove, and one made up here."""

import pytest
from msgspec.structs import replace

from game.ai.hint import hint
from game.ai.levels import choose
from game.ai.search.untaught import untaught
from game.model.frames import Floor
from game.model.orders import Strike
from game.rules.orders import ORDERS
from game.rules.orders.rule import StrikeRule, contact_refusal
from tests.ai.positions import kinds, position, turn_of, unit
from tests.boards import squares

SHOVING = '[rules]\norders = ["shove"]\n'
BRIDGE = "\n".join(["~" * 10, "=" * 10, "=" * 10, "~" * 10])
SHOVE = Strike("shove", "x")
planners = pytest.mark.parametrize("level", ["veteran", "master"])


@planners
def test_a_foe_is_shoved_off_a_bridge(level):
    cast = unit("a", "axeman", "e3"), unit("x", "knight", "e2", "foe")
    assert choose(position(*cast, board=BRIDGE, more=SHOVING).state, level, 0) == SHOVE
    assert "shove" not in kinds(turn_of(position(*cast, board=BRIDGE), level))


@planners
@pytest.mark.parametrize(("start", "first"), [("d2", "step"), ("a3", "move")])
def test_it_first_goes_to_where_the_water_is_behind_the_foe(level, start, first):
    cast = unit("a", "axeman", start, more="str = 22"), unit("x", "knight", "e2", "foe")
    session = position(*cast, board=BRIDGE, more=SHOVING)
    assert kinds(turn_of(session, level))[:2] == [first, "shove"]
    assert session.state.fighters["a"].at in squares("d3 e3 f3")


@planners
def test_a_foe_is_shoved_onto_the_points_of_friends(level):
    pusher, foe = unit("a", "wrestler", "f4"), unit("x", "man_at_arms", "g4", "foe")
    spears = [unit(f"s{at}", "halberdier", at) for at in ("j3", "j4", "j5")]
    assert SHOVE in turn_of(position(pusher, foe, *spears, more=SHOVING), level)
    assert SHOVE not in turn_of(position(pusher, foe, more=SHOVING), level)


@planners
def test_a_foe_is_shoved_out_of_the_zone_that_it_is_about_to_hold(level):
    hold = '[[goals]]\nside = "foe"\nkind = "hold"\nzone = "g4"\nrounds = 1'
    cast = unit("a", "axeman", "f4"), unit("x", "knight", "g4", "foe")
    assert SHOVE in turn_of(position(*cast, more=SHOVING + hold), level)
    assert SHOVE not in turn_of(position(*cast, more=SHOVING), level)


def test_a_hint_can_be_an_untaught_order():
    cast = unit("a", "axeman", "e3"), unit("x", "knight", "e2", "foe", 'name = "Sir Guy"')
    advice = hint(position(*cast, board=BRIDGE, more=SHOVING).state)
    assert advice.orders[0] == SHOVE
    assert "a shove would leave Sir Guy" in advice.why


@pytest.fixture
def kicking(monkeypatch):
    """A position in which a move buys a kick that floors a foe."""

    class Kick(StrikeRule):
        cost = "move"

        def target_refusal(self, state, fighter, target):
            return contact_refusal(state, fighter, target)

        def start(self, state, fighter, order):
            return (Floor(order.target, fighter.id),)

    Kick.kind = "kick"
    monkeypatch.setitem(ORDERS, "kick", Kick())
    state = position(unit("a", "bandit", "f4"), unit("x", "knight", "g4", "foe")).state
    yield replace(state, scenario=replace(state.scenario, rules=replace(state.rules, orders=("kick",))))
    untaught.cache_clear()


@planners
def test_an_order_that_costs_a_move_goes_before_the_attack_that_it_helps(level, kicking):
    assert choose(kicking, level, 0) == Strike("kick", "x")


@planners
def test_an_order_that_costs_a_move_is_still_given_after_an_attack(level, kicking):
    struck = replace(kicking, turn=replace(kicking.turn, standard=False, attacks=1, ordered=True))
    assert choose(struck, level, 0) == Strike("kick", "x")


def test_the_recruit_plays_on_beside_an_order_that_it_does_not_know(kicking):
    assert choose(kicking, "recruit", 0) == Strike("attack", "x")
