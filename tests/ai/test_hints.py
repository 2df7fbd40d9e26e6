"""A hint says in one line why its plan is good. The plans are given, so that only the words are tested."""

import pytest
from msgspec.structs import replace

from game.ai import hint as hints
from game.model.components import Advantage, Engagement, Ward
from game.model.orders import END, Act, Strike, Swap, Walk
from game.words.orders import plan_name
from tests.ai.positions import position, unit
from tests.boards import squares

ATTACK = Strike("attack", "x")
RACE = '[[goals]]\nside = "own"\nkind = "reach"\nzone = "p1:p7"'
HOLD = '[[goals]]\nside = "{side}"\nkind = "hold"\nzone = "f4"\nrounds = 3'


def walk(names, kind="move"):
    return Walk(kind, squares(names))


@pytest.fixture
def why(monkeypatch):
    def said(own, foe, *orders, more="", friends=(), **theirs):
        cast = unit("a", own, "e4"), unit("x", *foe.split(), "foe", 'name = "Guy"'), *friends
        state = position(*cast, more=more, format=2).state
        rival = replace(state.fighters["x"], **{"engagement": Engagement()} | theirs)
        monkeypatch.setattr(hints, "master_plan", lambda *_: (*orders, END))
        return hints.hint(state.imagine(replace(state.actor, engagement=Engagement()), rival)).why

    return said


@pytest.mark.parametrize(
    ("own", "foe", "orders", "words"),
    [
        ("town_guard", "knight g4", (ATTACK, Act("ward")), "then ward"),
        ("levy", "knight g4", (ATTACK,), "beyond its reach"),
        ("town_guard", "knight f4", (Swap("draw", "short_sword"), ATTACK), "Draw the short sword"),
        ("archer", "knight n4", (ATTACK,), "best shot"),
        ("archer", "knight n4", (walk("e3"), ATTACK), "better shot"),
        ("shield_bearer", "knight f4", (Strike("shove", "x"), ATTACK), "only your move"),
    ],
)
def test_a_blow_is_explained_with_the_rest_of_its_plan(why, own, foe, orders, words):
    assert words in why(own, foe, *orders)


def test_a_feint_is_explained_by_what_it_would_win(why):
    feint, holding = Strike("feint", "x"), Engagement((Advantage("a", 1),))
    assert "use up the ward of Guy" in why("cutthroat", "town_guard g4", feint, ward=Ward())
    assert "from Guy, which is +6" in why("cutthroat", "knight f4", feint, engagement=holding)


def test_a_way_past_a_ward_is_named(why):
    assert "past the ward" in why("axeman", "town_guard g4", walk("f4", "step"), ATTACK, ward=Ward())


def test_a_shove_is_explained_by_the_friend_who_strikes(why):
    friend = unit("b", "halberdier", "i4")
    assert "friend's reach" in why("axeman", "knight f4", Strike("shove", "x"), friends=[friend])


def test_a_move_is_explained_by_the_goal(why):
    assert "cannot win this fight" in why("goblin", "knight a1", walk("f4"), more=RACE)
    assert "is to take ground" in why("knight", "goblin a1", walk("f4"), more=RACE)
    assert "Your side wins" in why("knight", "goblin a1", walk("f4"), more=HOLD.format(side="own"))
    assert "keeps the enemy" in why("knight", "goblin a1", walk("f4"), more=HOLD.format(side="foe"))


@pytest.mark.parametrize(("at", "named"), [("i4", True), ("p1", False)])
def test_a_ward_names_an_enemy_only_if_that_one_can_come_to_it(why, at, named):
    assert ("Guy can come" in why("town_guard", f"knight {at}", Act("ward"))) == named


def test_a_plan_names_its_strike_by_the_weapon_that_it_has_drawn():
    state = position(
        unit("a", "archer", "e4"), unit("x", "knight", "f4", "foe", 'name = "Guy"'), format=2
    ).state
    assert plan_name(state, (Swap("draw", "dagger"), ATTACK, END)) == "Draw dagger, then attack Guy"
