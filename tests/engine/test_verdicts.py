"""Who wins, who speaks, and who arrives."""

import pytest

from game.model.events import Arrived, Crowded, Said
from game.model.scenario import Line, Trigger
from game.model.triggers import Highlight, Speak, Win
from tests.boards import fighter, played, scenario, squares

FRAIL = "hp = 1"
WOLF = '{ id = "w", type = "wolf", side = "blue", at = "j1" }'
ESCORT = '{ side = "red", kind = "escort", unit = "v", zone = "j1" }'


def winner(session):
    return session.state.ended and (session.state.ended.winner or "draw")


def said(session):
    return [event.text for event in session.events if isinstance(event, Said)]


def test_the_side_that_fells_an_escort_wins_and_not_a_bystander():
    people = fighter("h", "green", "j5"), fighter("b", "blue", "a3"), fighter("v", "red", "b2", more=FRAIL)
    start = scenario(*people, fighter("a", "red", "a1"), more=f"goals = [{ESCORT}]")
    assert winner(played(start, "h end; b attack v")) == "blue"


def test_an_opportunity_that_fells_an_escort_wins_for_whoever_took_it():
    people = fighter("v", "red", "b2", more=FRAIL), fighter("h", "green", "j5"), fighter("b", "blue", "a3")
    start = scenario(*people, fighter("a", "red", "a1"), more=f"goals = [{ESCORT}]")
    assert winner(played(start, "v move c2 d2")) == "blue"


def test_an_escort_that_has_arrived_must_still_live():
    parts = '[{ kind = "escort", unit = "v", zone = "c2" }, { kind = "survive", rounds = 3 }]'
    people = fighter("v", "red", "b2", more=FRAIL), fighter("b", "blue", "d2"), fighter("a", "red", "a1")
    start = scenario(*people, more=f'goals = [{{ side = "red", kind = "all", parts = {parts} }}]')
    assert winner(played(start, "v step c2; v end; b attack v")) == "blue"


def test_a_side_with_nobody_standing_does_not_survive():
    more = f"""goals = [{{ side = "blue", kind = "survive", rounds = 1 }}]
    triggers = [{{ on = "round", round = 9, reinforce = [{WOLF}] }}]"""
    start = scenario(fighter("a", "red", "a1"), fighter("b", "blue", "b1", more=FRAIL), more=more)
    assert winner(played(start, "a attack b; a end; a end")) is None


def test_a_wiped_out_side_does_not_win_by_anothers_blow():
    frail = fighter("b", "blue", "b1", more=FRAIL), fighter("c", "green", "a2", more=FRAIL)
    goal = 'goals = [{ side = "blue", kind = "slay", unit = "c" }]'
    start = scenario(fighter("a", "red", "a1"), *frail, more=goal)
    assert winner(played(start, "a attack b; a end; c end; a attack c")) == "red"


def test_the_ally_left_standing_is_named_the_winner():
    people = fighter("a", "red", "a2", more=FRAIL), fighter("b", "blue", "a1", more=FRAIL)
    start = scenario(*people, fighter("c", "green", "b1"), more='sides.green.team = "red"')
    session = played(start, "a end; b attack a; b end; c attack b")
    assert (winner(session), session.state.has_won("red")) == ("green", True)


@pytest.mark.parametrize(("rule", "wins"), [("false", "green"), ("true", "red")])
def test_a_shared_quarry_goes_to_the_striker_by_the_rule(rule, wins):
    goals = ", ".join(f'{{ side = "{side}", kind = "slay", unit = "b" }}' for side in ("green", "red"))
    people = fighter("a", "red", "a1"), fighter("b", "blue", "b1", more=FRAIL), fighter("c", "green", "j5")
    start = scenario(*people, more=f"goals = [{goals}]\nrules.striker_wins = {rule}")
    assert winner(played(start, "a attack b")) == wins


@pytest.mark.parametrize(
    ("first", "wins"),
    [
        ('on = "turn", unit = "b"', "red"),
        ('on = "order", side = "blue"', "red"),
        ('on = "wound"', "red"),
        ('on = "round", round = 20', "red"),
        ('on = "round", round = 19', None),
        ('on = "enter", zone = "c3"', None),
        ('on = "fall"', None),
    ],
)
def test_a_wave_is_waited_for_only_while_it_can_still_come(first, wins):
    wave = f'{{ on = "round", round = 20, after = "horn", reinforce = [{WOLF}] }}'
    more = f'triggers = [{wave}, {{ id = "horn", {first}, say = "A horn." }}]'
    start = scenario(fighter("a", "red", "a1"), fighter("b", "blue", "b1", more=FRAIL), more=more)
    assert winner(played(start, "a attack b")) == wins


def test_a_side_yet_to_appear_is_waited_for_only_while_it_can():
    more = f'triggers = [{{ on = "turn", unit = "c", reinforce = [{WOLF}] }}]'
    start = scenario(fighter("a", "red", "a1"), fighter("c", "green", "b1", more=FRAIL), more=more)
    assert winner(played(start, "a attack c")) == "red"
    assert winner(played(start, "a end; c end; w end; a attack c")) is None


def test_a_reinforcement_with_no_room_says_so_and_comes_when_there_is():
    ogre = '{ id = "o", type = "ogre", side = "blue", at = "a1" }'
    people = fighter("a", "red", "b2"), fighter("b", "blue", "c2", more=FRAIL)
    start = scenario(
        *people, board="..###\n.....", more=f'triggers = [{{ on = "round", reinforce = [{ogre}] }}]'
    )
    assert list(played(start, "a attack b; a end").events).count(Crowded("o")) == 1
    session = played(start, "a attack b; a move c2")
    assert (Arrived("o", (0, 0)) in session.events, winner(session)) == (True, None)


@pytest.mark.parametrize("at", ["c3", "c2"])
def test_a_reinforcement_is_never_sealed_in(at):
    more = f'triggers = [{{ on = "round", reinforce = [{WOLF.replace("j1", at)}] }}]'
    people = fighter("a", "red", "c3"), fighter("c", "red", "b3"), fighter("b", "blue", "d3")
    start = scenario(*people, board="##.##\n#####\n.....", more=more)
    assert played(start).state.fighters["w"].at in squares("a3 e3")


def test_the_fallen_and_the_absent_say_nothing_but_last_words():
    more = f"""triggers = [
      {{ on = "fall", say = "b: Last words." }},
      {{ on = "round", round = 2, say = ["b: Dead.", "w: Early.", "old_x: Absent.", "c: Here.", "Wind."] }},
      {{ on = "round", round = 3, reinforce = [{WOLF}], say = "w: Come." }},
    ]"""
    hard = fighter("old_x", "blue", "j4", more='hp = 9, difficulty = "hard"')
    people = fighter("a", "red", "a1"), fighter("b", "blue", "b1", more=FRAIL), fighter("c", "blue", "j5")
    session = played(scenario(*people, hard, more=more), "a attack b;" + "a end; c end;" * 2)
    assert said(session) == ["Last words.", "Here.", "Wind.", "Come."]


def test_a_trigger_spelt_as_released_has_the_same_effects():
    lines = (Line("Now."),)
    effects = Speak(lines), Highlight(()), Win("red")
    assert Trigger("round", say=lines, highlight=(), win="red").effects == effects
    assert Trigger("round", then=effects).effects == effects
