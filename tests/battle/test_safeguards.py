"""What the foe can do next, as the window shows it, and the clicks that could be traps."""

import pytest

from game.engine.danger import Menace
from game.model.events import Answered
from game.play.session import Session
from game.ui.battle.safeguards.foresight import Foresight
from game.ui.kit.dialogs import Dialog
from game.words.goals import aims
from tests.battle.table import Table
from tests.boards import fighter, played, scenario, squares

LONG = "\n".join(["." * 20] * 3)
SLOW = "hp = 30, speed = 15"
ANN, PIKE = fighter("ann", "a", "a2"), fighter("pike", "a", "e2", "longspear")


def sit(*fighters, script="", board=LONG, more="", **options):
    table = Table(played(scenario(*fighters, board=board, more=more), script), **options)
    table.think()
    return table


def marks(table):
    return table.screen.hud.overlays()


def wait(table, seconds):
    table.step(round(seconds * 10), 0.1)


def test_a_foe_pointed_at_shows_the_referees_squares_and_the_key_shows_everyones():
    table = sit(ANN, fighter("bob", "b", "p2", more=SLOW), fighter("cy", "b", "j1"))
    assert not any(danger.strong for danger in marks(table).dangers)
    table.move(table.at("bob"))
    [danger] = [each for each in marks(table).dangers if each.strong]
    assert danger.strikes | danger.charges == Menace(table.state, "bob").squares
    assert [set(squares(at)) <= area for at, area in [("m2", danger.moves), ("l2", danger.strikes)]] == [
        True
    ] * 2
    assert set(squares("i2 k2")) <= danger.charges
    table.press("c", "t")
    [every] = marks(table).dangers
    assert every.strong and every.strikes > danger.strikes


def test_no_square_passes_for_safe_until_every_foe_is_surveyed():
    state = sit(ANN, fighter("bob", "b", "p2", more=SLOW), fighter("cy", "b", "j1")).state
    foresight = Foresight(state)
    for foe in ("bob", "cy"):
        assert foresight.danger(["bob", "cy"], strong=False).unknown == state.grid.walkable
        while foresight.work([("area", foe)]):
            pass
        assert not foresight.danger([foe], strong=False).unknown
    assert not foresight.danger(["bob", "cy"], strong=False).unknown


def test_a_square_says_who_can_reach_it():
    table = sit(ANN, fighter("bob", "b", "l2", more=SLOW))
    table.move(table.at("d2"))
    assert table.shows("No enemy can reach you there") and not marks(table).notes
    table.move(table.at("e2"))
    assert table.shows("Bob can reach you there")
    assert [(note.unit, note.words) for note in marks(table).notes] == [("bob", "Can charge you")]


def test_in_a_crowd_those_who_simply_walk_up_are_marked_without_words():
    walkers = [fighter(name, "b", at) for name, at in [("bob", "f1"), ("cy", "f3")]]
    table = sit(ANN, *walkers, fighter("bow", "b", "t2", "shortbow"))
    table.move(table.at("b2"))
    assert {note.unit: note.words for note in marks(table).notes} == {
        "bob": "",
        "cy": "",
        "bow": "Can shoot you",
    }


@pytest.mark.parametrize(("turns", "words"), [("bob pike", "Ward holds 26%"), ("pike bob", "Can charge you")])
def test_a_friends_ward_counts_only_if_it_lasts_until_the_foe_acts(turns, words):
    first, second = turns.split()
    cast = {"bob": fighter("bob", "b", "j2", more=SLOW), "pike": fighter("pike", "a", "d1", "longspear")}
    script = (
        "ann end; bob end; pike ward; pike end" if first == "bob" else "ann end; pike ward; pike end; bob end"
    )
    table = sit(ANN, cast[first], cast[second], script=script)
    table.move(table.at("d2"))
    assert [note.words for note in marks(table).notes] == [words]


def test_pointing_at_ward_shows_its_line_and_the_odds_of_holding_each_who_can_come():
    foes = [fighter("near", "b", "h2"), fighter("bow", "b", "t1", "shortbow", SLOW)]
    table = sit(PIKE, *foes)
    table.move("Ward")
    table.step()
    table.think()
    line = marks(table).ward
    assert line.inside == set(squares("d1 e1 f1 d2 e2 f2 d3 e3 f3"))
    assert line.odds == (("near", "Hold 34%"),), "against a charge, which suits it best"
    assert table.shows("cannot keep Bow")


@pytest.mark.parametrize(("other", "asked"), [("t2", False), ("k1", True)])
def test_a_ward_is_asked_about_only_if_someone_else_may_come(other, asked):
    foes = fighter("bob", "b", "g2"), fighter("cy", "b", other, more=SLOW)
    table = sit(PIKE, *foes, script="pike ward; pike end", more="rules.take_the_blow = false")
    table.play("f2")
    assert (table.asked == ("pike", "ward")) == asked
    if asked:
        assert table.shows("Keep it for Cy (")
        assert [note.unit for note in marks(table).notes] == ["cy"]
    else:
        assert table.events(Answered) == [Answered("pike", "ward", "yes")]


def far_apart(**settings):
    start = scenario(ANN, fighter("bob", "b", "t2", more="hp = 30, speed = 5"), board=LONG)
    table = Table(Session(start, {"a": "human", "b": "recruit"}, seed=1))
    table.until(lambda: table.screen.command.intent)
    table.app.change_settings(**settings)
    return table


def test_a_spent_turn_ends_by_itself_and_its_last_order_can_still_be_undone():
    table = far_apart()
    began = table.state
    table.play("i2")
    table.until(lambda: table.state.round.number > began.round.number and table.screen.command.intent)
    table.press("z")
    assert (table.state.fighters, table.state.round) == (began.fighters, began.round)


def test_a_turn_waits_if_a_step_is_left_or_the_setting_is_off():
    for table, order in ((far_apart(auto_end_turn=False), "i2"), (far_apart(), "Defend")):
        table.play(order)
        wait(table, 3)
        assert table.orders[-1].kind != "end"


def test_undo_never_reaches_back_over_a_die_or_another_players_turn():
    table = sit(ANN, fighter("bob", "b", "t2"))
    table.play("i2")
    table.until(lambda: table.state.turn.unit == "bob")
    assert not table.screen.command.turn_end.can_reopen
    session = played(scenario(ANN, fighter("bob", "b", "b2")), "ann attack bob")
    assert not session.can_return_to(1)


def gauntlet():
    foes = [
        fighter(name, "b", at, more="hp = 30, bab = 9, str = 20")
        for name, at in [("bob", "b1"), ("cy", "b3")]
    ]
    return sit(fighter("ann", "a", "a2", more="hp = 3"), fighter("di", "a", "t2"), *foes)


def test_a_deadly_plan_shows_its_whole_risk_and_must_be_confirmed():
    table = gauntlet()
    table.move(table.at("f2"))
    provoked, falls = marks(table).route.pins
    assert provoked.label.count("%") == 2 and falls.label.startswith("You fall >99")
    table.click(table.at("f2"))
    assert isinstance(table.top, Dialog) and table.shows("Ann may fall: >99")
    table.click("Cancel")
    assert table.orders == []
    table.click(table.at("f2"))
    table.click("Go anyway")
    assert [order.kind for order in table.orders] == ["move"]


def test_a_move_out_of_a_melee_points_to_withdraw_while_that_can_be_had():
    table = gauntlet()
    table.move(table.at("f2"))
    assert table.shows("Withdraw, under More")
    table.play("Defend")
    table.move(table.at("e2"))
    assert table.shows("Opportunity") and not table.shows("Withdraw, under More")


def test_space_pressed_as_a_fighter_falls_does_not_end_the_next_ones_turn():
    table = gauntlet()
    table.click(table.at("f2"))
    table.play("Go anyway")
    table.press("space")
    assert table.asked == ("di", "order")
    table.press("space")
    assert table.asked == ("bob", "order")
    table.settle()
    table.press("space")
    assert table.asked == ("cy", "order"), "a turn that was passed on by hand needs one press"


def test_nor_does_a_click_on_end_turn():
    table = gauntlet()
    table.click(table.at("f2"))
    table.play("Go anyway")
    table.click("End turn")
    assert table.asked == ("di", "order")
    table.click("End turn")
    assert table.asked == ("bob", "order")


def test_an_approach_keeps_clear_of_a_second_foe():
    table = sit(ANN, fighter("bob", "b", "e2"), fighter("cy", "b", "e1", "dagger"))
    assert table.screen.command.intent.plan(squares("e2")[0]).orders[0].path[-1] == squares("d3")[0]


def test_an_armour_class_that_is_not_the_cards_is_explained():
    table = sit(fighter("ann", "a", "a2", "shortbow"), fighter("bob", "b", "d2"), fighter("cy", "b", "f2"))
    table.move(table.at("cy"))
    assert table.shows("AC 10 on its card, +4 cover: 14.")


def test_a_foes_card_shows_the_engagement_and_what_each_wound_would_do():
    table = sit(ANN, fighter("bob", "b", "t2", "dagger", 'hp = 30, bab = 2, shield = "light"'))
    table.move(table.at("bob"))
    for words in (
        "Engage +3 · winner +6",
        "Engage +2 · winner +6",
        "numbs shield",
        "drops weapon",
        "falls prone",
    ):
        assert table.shows(words)


@pytest.mark.parametrize(("bab", "shown"), [(0, "100%"), (-1, "0%")])
def test_even_dice_are_forecast_as_they_will_fall(bab, shown):
    ann = fighter("ann", "a", "a2", more=f"hp = 30, attack_bonus = {bab}")
    table = sit(ann, fighter("bob", "b", "b2"), more="even = true\nrules.engagement = false")
    table.move(table.at("bob"))
    forecast = table.screen.command.intent.forecast(table.screen.command.plan.orders)
    assert (forecast.lands, forecast.damage_dealt) == ((1, 4) if bab == 0 else (0, 0))
    assert shown in table.texts()


def test_a_goal_with_a_count_says_how_many_are_there():
    goal = 'zones.home = "a1:b3"\ngoals = [{ side = "a", kind = "reach", zone = "home", count = 2 }]'
    assert sit(ANN, PIKE, fighter("bob", "b", "t2"), more=goal).shows("1\u00a0of\u00a02")


def test_a_briefing_names_whom_to_guard_and_the_escort_to_stop():
    goals = """zones.home = "a1"
    goals = [{ side = "b", kind = "slay", unit = "ann" },
        { side = "b", kind = "escort", unit = "bob", zone = "home" }]"""
    start = scenario(ANN, PIKE, fighter("bob", "b", "j2"), fighter("cy", "b", "j3"), more=goals)
    assert aims(start, start.sides[0]) == "Bring down Bob, or defeat every enemy. Keep Ann alive."
