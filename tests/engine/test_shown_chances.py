"""Each chance is shown under its own name. In this blow no two of them are alike."""

import pytest
from pytest import approx

from game.engine.forecast import forecast
from game.model.orders import Strike
from game.words.forecasts import chain, headline
from tests.boards import fighter, played, scenario

ATTACK = [Strike("attack", "b")]
STICK = 'weapons.stick = { damage = "1d4", length = 3, grip = "one", multiplier = 2 }'
HIT, CRITICAL = 0.55, 0.05
"""It hits on a 10. One hit in twenty is a critical, of 2d4."""
KILL = (1 - CRITICAL) * 2 / 4 + CRITICAL * 15 / 16
"""The foe has 3 hit points."""
WOUND = (1 - CRITICAL) * (0.30 + 0.35) / 4 + CRITICAL * 0.35 / 16
"""At Will -6, it fails against 1 damage on a 6 or less, and against 2 on a 7 or less."""


@pytest.fixture
def told():
    pair = fighter("a", "red", "a1", "stick"), fighter("b", "blue", "b1", more="hp = 3, will = -6")
    state = played(scenario(*pair, more=STICK)).state
    return state, forecast(state, ATTACK)


def test_the_chain_gives_the_hit_and_then_what_a_hit_does(told):
    assert [(each.kind, each.chance) for each in chain(*told)] == [
        ("hit", approx(HIT)),
        ("wound", approx(WOUND)),
        ("kill", approx(KILL)),
    ]


def test_the_headline_is_the_hit_and_its_tip_has_the_rest(told):
    shown = headline(told[1], ATTACK)
    assert shown.chance == approx(HIT)
    assert f"Wounds {HIT * WOUND:.0%}, kills {HIT * KILL:.0%}." in shown.tip


def test_the_rolls_behind_each_link_share_the_whole_of_it(told):
    hit, _, kill = told[1].links
    assert [case.share for case in hit.cases] == [approx(1)]
    assert [(case.check.roll.count, case.share) for case in kill.cases] == [
        (1, approx(1 - CRITICAL)),
        (2, approx(CRITICAL)),
    ]


def test_a_wound_has_a_save_for_each_damage_that_leaves_the_foe_standing(told):
    assert [(case.check.against, case.share) for case in told[1].links[1].cases] == [
        ((("damage", 2),), approx((1 - CRITICAL) / 4 + CRITICAL / 16)),
        ((("damage", 1),), approx((1 - CRITICAL) / 4)),
    ]
