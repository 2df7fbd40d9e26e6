"""Triggers that remember, ask, and act on fighters."""

import pytest

from game import api
from game.ai.hint import hint
from game.engine.forecast import forecast
from game.model import events as ev
from game.model.orders import Act, Strike, Walk
from game.play import saves
from game.play.referee import Asking, Referee
from game.play.replay import Replay
from game.rules.story import ending, flags_set, flags_tested
from game.storage.scenario import ScenarioError
from game.words.log import Log
from game.words.referee.report import question_object
from tests.boards import fighter, played, refusals, scenario, squares

A, B, C = fighter("a", "red", "a1"), fighter("b", "blue", "b1", "dagger"), fighter("c", "blue", "j5")
MERCY = """
flags = { gold = 2 }
sides.red.ending = "{if spared}Mercy.{else}None.{end} {count gold} left."
[[triggers]]
on = "hurt"
unit = "b"
hp = "90%"
ask = "b: Spare me!"
[[triggers.choices]]
text = "No"
say = "b: Then die."
[[triggers.choices]]
text = "Hire him"
if = "gold >= 5"
[[triggers.choices]]
text = "Pay him {count gold}"
id = "paid"
set = "spared"
add = { gold = -2 }
change_side = "red"
reinforce = { id = "d", type = "wolf", side = "red", at = "a5" }
[[triggers]]
on = "choice"
after = "paid"
ask = "And the other?"
choices = [{ text = "Fight on" }, { text = "Send him off", remove = "c" }]
"""


def battle(*triggers, fighters=(A, B, C), more="", **keys):
    listed = ", ".join(f"{{ {each} }}" for each in triggers)
    return scenario(*fighters, more=f"triggers = [{listed}]\n{more}", format=2, **keys)


def told(session):
    return Log(session.scenario).lines(session.events)


def mercy():
    return scenario(A, B, C, more=MERCY, format=2)


def at_the_question():
    session = played(mercy())
    session.answer(Strike("attack", "b"))
    while session.state.question.kind != "choice":
        session.answer(session.state.question.options[0])
    return session


def test_a_choice_offers_only_what_holds_and_leads_to_another():
    question = at_the_question().state.question
    assert (question.unit, question.speaker, question.text) == ("a", "b", "Spare me!")
    assert (question.options, question.labels) == (("1", "3"), ("No", "Pay him 2"))
    session = played(mercy(), "say a choice 3; say a choice 2; a attack b")
    state = session.state
    assert state.flags == {"gold": 0, "spared": 1}
    assert (state.ended.winner, ending(state), "d" in state.fighters) == ("red", "Mercy. 0 left.", True)
    assert {"A chooses: Pay him 2", "B changes sides, and joins Red", "C leaves the field"} < set(
        told(session)
    )
    assert told(played(mercy(), "a attack b"))[-2:] == ["A chooses: No", "B: Then die."]
    assert flags_set(mercy()) == flags_tested(mercy()) == {"spared", "gold"}


def test_a_save_a_replay_and_undo_hold_in_the_middle_of_a_choice(tmp_path):
    session = at_the_question()
    loaded = saves.load(saves.save_to(session, tmp_path / "asked.json", "asked"))
    assert loaded.state == session.state
    asked = len(loaded.history)
    loaded.answer("3")
    assert loaded.return_to(asked) and loaded.state == session.state
    loaded.answer("3")
    loaded.answer("2")
    replay = Replay(saves.open_save(saves.save_to(loaded, tmp_path / "over.json", "over")))
    assert played(mercy(), replay.script().replace("\n", ";")).state == loaded.state


def test_programs_and_the_computer_answer_a_choice():
    state = at_the_question().state
    assert api.legal_answers(state) == ["1", "3"]
    assert {api.choose(state, level, 1) for level in ("recruit", "veteran", "master")} == {"1"}
    assert question_object(state)["answers"] == ["say a choice 1", "say a choice 3"]
    yields = battle('on = "round", choices = [{ text = "Yield", win = "blue" }, { text = "Never" }]')
    assert api.choose(api.start(yields).state, "veteran", 1) == "2"


def test_a_choice_before_the_first_turn_is_put_to_its_chooser(tmp_path):
    start = battle('on = "round", chooser = "blue", choices = [{ text = "x" }, { text = "y", set = "y" }]')
    reports = list(Referee(start, {}, even=True, ask=True).play(["say b choice 2"]))
    assert [it.state.question.kind for it in reports if isinstance(it, Asking)] == ["choice", "order"]
    assert reports[-1].flags == {"y": 1}
    session = api.start(start)
    assert saves.load(saves.save_to(session, tmp_path / "first.json", "first")).state == session.state


def test_a_counter_counts_each_fighter_and_lines_know_who_is_left():
    start = battle(
        'on = "turn", unit = "c", harm = { side = "blue", zone = "a1:c3", damage = 99 }',
        'on = "fall", repeat = true, add = "dead"',
        'on = "fall", if = "dead >= 2",'
        ' say = ["{count dead}{if b is dead, a is here} gone{end}", "{if x}x{end}"]',
        fighters=(A, B, fighter("e", "blue", "c3"), C),
    )
    session = played(start, "a end; b end; e end")
    assert [it.text for it in session.events if isinstance(it, ev.Said)] == ["2 gone"]


def test_harm_can_end_the_battle_as_a_round_begins():
    session = played(battle('on = "round", harm = { side = "blue", damage = "10d6+1" }'))
    assert (session.state.ended.winner, session.state.turn.unit) == ("red", "")
    assert "B takes 31 damage: 0 hp left" in told(session)


def test_triggers_that_set_each_other_off_come_to_rest():
    start = battle(
        'on = "enter", zone = "a2", repeat = true, move = "e4"',
        'on = "enter", zone = "e4", repeat = true, move = "a2", harm = 3',
        'on = "hurt", repeat = true, heal = 1, harm = 1',
    )
    a = played(start, "a step a2").state.fighters["a"]
    assert ((a.at,), a.health.hp) == (squares("a2"), 27)


def test_healing_stops_at_full_and_only_revive_raises_the_fallen():
    blow = 'on = "turn", harm = { unit = "b", damage = 99 }'
    goal = 'goals = [{ side = "red", kind = "slay", unit = "b" }]'
    assert played(battle(blow, 'on = "fall", heal = 5', more=goal)).state.ended.winner == "red"
    state = played(battle(blow, 'on = "fall", heal = { revive = true }', more=goal)).state
    assert (state.ended, state.fighters["b"].health.hp) == (None, 30)


@pytest.mark.parametrize(
    "effect", ['remove = "b"', 'change_side = { unit = "b", to = "red" }', 'move = { unit = "b", to = "j5" }']
)
def test_an_engagement_and_a_grapple_end_with_it(effect):
    start = battle(f'on = "order", order = "grapple", {effect}')
    before = played(start).state
    assert any(each.engagement.held for each in before.standing)
    state = played(start, "say b opportunity no; dice a touch 20; dice a grapple 20; a grapple b").state
    assert not any(each.engagement.held or each.grapple for each in state.fighters.values())
    assert len({each.at for each in state.standing}) == len(state.standing)


@pytest.mark.parametrize("effect", ['remove = "b"', 'change_side = { unit = "b", to = "red" }'])
def test_goals_lapse_with_their_fighter(effect):
    goals = 'goals = [{ side = "red", kind = "slay", unit = "b" },'
    goals += '{ side = "blue", kind = "escort", unit = "b", zone = "j1" }]'
    start = battle(f'on = "round", {effect}', 'on = "turn", harm = { unit = "b", damage = 99 }', more=goals)
    state = played(start, "a end").state
    assert state.fighters["b"].down and not state.ended
    assert ("b" in state.memory.dead) == ("change_side" in effect)


def test_a_turncoat_is_played_by_its_new_side():
    session = api.start(
        battle(
            'on = "turn", change_side = { unit = "a", to = "blue" }',
            fighters=(
                fighter("a", "red", "a1", more="hp = 9, initiative = 99"),
                fighter("e", "red", "a5"),
                C,
            ),
        ),
        {"red": "human"},
    )
    assert session.state.turn.unit == "a" and session.poll()


def test_gifts_and_new_orders():
    gifts = '["longspear", "full plate", "combat_reflexes", { unit = "c", shield = "heavy" }]'
    start = battle(
        f'on = "turn", give = {gifts}, behaviour = {{ side = "blue", hold = "j1:j5", temper = "cautious" }}'
    )
    a, b, c = played(start, "a ward").state.fighters.values()
    assert (a.weapon.id, a.reach.outer, [it.id for it in a.arms.stowed]) == ("longspear", 10, ["longsword"])
    assert (a.profile.armour.id, a.profile.feats, c.profile.shield) == (
        "full_plate",
        ("combat_reflexes",),
        "heavy",
    )
    assert (b.profile.behaviour.hold, b.profile.temper) == ("j1:j5", "cautious")


CELL = ".D.#.\n##.#.\n...#."


def test_doors_and_levers():
    start = battle(
        'on = "door", zone = "b1", set = "opened"',
        'on = "use", zone = "c3", if = "opened", terrain = { at = "d2", to = "floor" }',
        fighters=(A, fighter("c", "blue", "e3", more="hp = 3, speed = 0")),
        board=CELL,
    )
    assert refusals(start, "a use; a move b1 c1 c2; a use; a end; c end; a use") == ["nothing_to_use"] * 2
    assert played(start, "a move b1 c1 c2; a use").state.grid.rows[1] == "##._."
    assert hint(played(start, "a move b1 c1 c2").state).orders == (Act("use"),)
    for level in ("recruit", "veteran"):
        assert api.play(start, {"red": level, "blue": "recruit"}, seed=1).grid.rows[1] == "##._."
    assert refusals(battle(), "a use") != []


def test_a_forecast_gives_no_trap_away():
    plan = [Walk("step", squares("a2")), Strike("attack", "b")]
    plain = played(battle()).state
    trapped = played(battle('on = "enter", zone = "a2", harm = 99, choices = [{ text = "Ow" }]')).state
    default = lambda state: state.question.options[0]  # noqa: E731
    assert forecast(trapped, plan, default) == forecast(plain, plan, default)


@pytest.mark.parametrize(
    ("trigger", "message"),
    [
        ('on = "round", harm = 3', "has no fighter of its own"),
        ('on = "turn", harm = "lots"', "`lots` is not dice"),
        ('on = "turn", harm = { unit = "a" }', "this `harm` has no `damage`"),
        ('on = "turn", give = "longsord"', "did you mean `longsword`"),
        ('on = "turn", hp = 3, say = "x"', 'write on = "hurt"'),
        ('on = "hurt", hp = "0%", say = "x"', 'write on = "fall"'),
        ('on = "use", say = "x"', "needs `zone`"),
        ('on = "turn", ask = "Well?"', "has no `choices`"),
        ('on = "turn", choices = [{ set = "x" }]', "has no `text`"),
        ('on = "turn", if = "gold >", say = "x"', "cannot be understood"),
        ('on = "choice", after = "x", choices = [{ text = "x", id = "x" }]', "waits for itself"),
    ],
)
def test_faults(trigger, message):
    with pytest.raises(ScenarioError, match=message):
        battle(trigger)
