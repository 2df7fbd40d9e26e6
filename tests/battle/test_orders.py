"""Every order, given with the mouse alone."""

import pytest

from game.model.orders import END, ORDER_KINDS, Act, Delay, Strike, Swap, Walk
from game.words.refusals import REFUSALS
from tests.battle.table import Table
from tests.boards import fighter, played, scenario, squares

STURDY = "hp = 90, will = 30"
FOE = fighter("foe", "b", "f3", more=STURDY)
NEAR = fighter("foe", "b", "c3", more=STURDY)
WRESTLER = fighter("ann", "a", "b3", more=STURDY + ', bab = 5, feats = ["improved_grapple"]')
HAMMER = fighter("foe", "b", "c3", more=STURDY + ', bab = 5, feats = ["improved_disarm", "improved_grapple"]')
FRAIL = fighter("ann", "a", "b3", more="hp = 90, will = -9")


def ann(weapon="longsword"):
    return fighter("ann", "a", "b3", weapon, STURDY)


CASES = [
    ((ann(), FOE), "", ["d3"], Walk("move", squares("c3 d3"))),
    ((ann(), FOE), "", ["c3"], Walk("step", squares("c3"))),
    ((ann(), FOE), "", ["Move", "c3"], Walk("move", squares("c3"))),
    ((ann(), NEAR), "", ["More", "Withdraw", "a3"], Walk("withdraw", squares("a3"))),
    ((ann(), NEAR), "", ["foe"], Strike("attack", "foe")),
    ((ann(), FOE), "", ["Charge", "foe"], Strike("charge", "foe")),
    ((ann(), NEAR), "", ["Grapple", "foe"], Strike("grapple", "foe")),
    ((ann(), NEAR), "", ["Disarm", "Go"], Strike("disarm", "foe")),
    ((ann(), NEAR), "", ["Sunder", "foe"], Strike("sunder", "foe")),
    ((ann(), FOE), "", ["More", "Bare hands"], Swap("draw", "unarmed")),
    ((ann(), HAMMER), "ann end; foe disarm ann; foe end", ["Pick up longsword"], Swap("pickup", "longsword")),
    ((ann(), FOE), "", ["More", "Delay", "foe"], Delay("foe")),
    ((ann("longspear"), FOE), "", ["Ward"], Act("ward")),
    ((ann(), FOE), "", ["Defend"], Act("defend")),
    ((FRAIL, HAMMER), "ann end; say foe aim legs; foe attack ann; foe end", ["Stand up"], Act("stand")),
    ((ann("crossbow"), FOE), "ann attack foe", ["Reload"], Act("reload")),
    ((FRAIL, HAMMER), "ann end; foe attack ann; foe end", ["Recover"], Act("recover")),
    ((ann(), HAMMER), "ann end; foe grapple ann; foe end", ["Escape"], Act("escape")),
    ((WRESTLER, NEAR), "ann grapple foe", ["Release"], Act("release")),
    ((ann(), FOE), "", ["End turn"], END),
]


def test_the_cases_cover_every_order():
    assert {order.kind for *_, order in CASES} == set(ORDER_KINDS)


@pytest.mark.parametrize(("fighters", "script", "clicks", "order"), CASES, ids=[c[3].kind for c in CASES])
def test_an_order_by_mouse(fighters, script, clicks, order):
    table = Table(played(scenario(*fighters), script))
    before = table.orders
    table.play(*clicks)
    assert table.orders == [*before, order]
    assert table.faults() == []


def test_clicking_a_foe_closes_in_and_attacks():
    table = Table(played(scenario(ann(), FOE)))
    table.play("foe")
    assert [order.kind for order in table.orders] == ["move", "attack"]
    assert table.shows("Nothing is left to do")


def test_a_long_approach_stops_where_a_reach_weapon_can_strike():
    board = "......,.........\n" * 3  # mud, so that there is no charge
    table = Table(
        played(scenario(fighter("ann", "a", "a2", "longspear"), fighter("foe", "b", "k2"), board=board))
    )
    table.play("foe")
    assert table.state.fighters["ann"].at[0] == 8


def test_the_attack_is_dropped_when_a_ward_holds_the_approach():
    pike = fighter("foe", "b", "f3", "longspear", STURDY + ", bab = 5")
    table = Table(
        played(scenario(pike, ann()), "foe ward; foe end"), policies={"ward": "always", "blow": "never"}
    )
    table.play("foe")
    assert [order.kind for order in table.orders] == ["ward", "end", "move"]
    assert table.asked == ("ann", "order")
    table.play("foe")
    assert REFUSALS["held"] in table.app.toasts


def test_waypoints_set_the_route_and_escape_takes_them_back():
    table = Table(played(scenario(ann(), FOE)))
    table.click(table.at("a1"), button=3)
    table.press("escape")
    assert table.top is table.screen
    table.click(table.at("b5"), button=3)
    table.play("d5")
    assert table.orders == [Walk("move", squares("b4 b5 c5 d5"))]


def test_an_impossible_order_says_why():
    table = Table(played(scenario(ann(), FOE, board="....#.....\n" * 5)))
    assert REFUSALS["short_reach"] in table.hover("Ward")
    table.move(table.at("e3"))
    assert table.shows(REFUSALS["blocked"])
    table.play("e3", "Ward")
    assert table.orders == []


def test_dragging_pans_and_gives_no_order():
    table = Table(played(scenario(ann(), FOE)))
    table.move(table.at("d3"))
    table.wheel(3)
    before = table.at("d3")
    table.drag(before, (before[0] - 40, before[1] - 40))
    assert table.at("d3") != before
    assert table.orders == []


def test_a_big_fighter_leads_with_its_edge():
    table = Table(
        played(
            scenario(fighter("ogre", "a", "b2", more='hp = 30, size = "large"'), fighter("foe", "b", "j5"))
        )
    )
    table.play("d2")
    assert table.orders == [Walk("step", squares("c2"))]


def test_undo_takes_back_a_quiet_move_but_not_a_roll():
    table = Table(played(scenario(ann(), FOE)))
    table.play("d1", "Undo")
    assert table.orders == []
    assert table.screen.board.shown.fighters["ann"].at == squares("b3")[0]
    assert not table.shows("moves to")
    table.play("foe", "Undo")
    assert len(table.orders) == 2


def test_rewind_is_offered_only_by_its_setting():
    table = Table(played(scenario(ann(), NEAR)))
    table.play("foe")
    assert "Rewind" not in table.labels()
    table.app.change_settings(allow_rewind=True)
    table.press("escape", "escape")
    table.step()
    table.play("Rewind")
    assert table.orders == []
    assert table.screen.board.shown.fighters["foe"].health.hp == 90
