"""A hosted game from its lobby to its rematch."""

import base64
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from game.model.checks import Amount, Roll
from game.model.events import Answered, Rolled
from game.model.orders import END, Walk
from game.model.questions import AskOpportunity
from game.model.state import Round
from game.net import protocol as says
from game.net.hosting.keeping import last_hosted
from game.net.refusals import denial_text
from game.play.dice import Dice
from game.play.saves import capture, list_replays, list_saves, open_save
from game.play.session import Session
from tests.net.games import CODE, RUSH, Game, lane

SAMPLE = Path(__file__).parents[1] / "samples" / "save-hosted.json"


def test_guests_and_a_late_watcher_end_with_the_hosts_state_and_then_a_rematch():
    game = Game(seed=1)
    ann, bo = game.begin()
    game.play(3)
    cy = game.join("Cy")
    game.play()
    assert game.state.ended and ann.mirror.state == bo.mirror.state == cy.mirror.state == game.state
    first = bo.mirror
    assert game.refused(bo, says.Rematch()) == [] and ann.room.phase == "lobby"
    for guest in (ann, bo):
        guest.send(says.Ready(True))
    game.settle()
    assert bo.mirror is not first and len(bo.mirror.history) == 1 and bo.mirror.people == ["raiders"]


def test_no_dice_leave_the_host():
    trigger = '[[triggers]]\non = "round"\nround = 1\ndice = ["marta will 19 17 13"]'
    game = Game(lane('seed = 987654321\ndice = ["snag will 18 16 12"]', trigger))
    ann, _ = game.begin()
    dice = game.host.bout.session.dice
    assert len(dice.queued) == 6 and len(dice.key) == 32
    game.play()
    sent = b"".join(ann.line.sent)
    for secret in (b"987654321", b"19,17,13", b"18,16,12", b"queued", b"cast", base64.b64encode(dice.key)):
        assert secret not in sent


def test_the_rolls_owe_nothing_to_a_seed_and_a_hosted_save_gets_a_new_key():
    save = capture(Session(lane(), seed=5), "")
    game = Game(seed=1)
    game.begin()
    game.play()
    check = next(it.check for it in game.host.bout.session.events if isinstance(it, Rolled))
    streams = set()
    for start in (save, save, lane("seed = 5"), lane("seed = 5")):
        (game := Game(start)).begin()
        dice = game.host.bout.session.dice
        again = Dice(dice.state)
        streams.add(stream := tuple(dice.faces(check) for _ in range(40)))
        assert stream == tuple(again.faces(check) for _ in range(40))
    assert len(streams) == 4


def test_a_seed_that_is_asked_for_gives_the_referees_dice():
    game = Game(levels={"watch": "recruit", "raiders": "recruit"}, seed=7)
    game.settle()
    alone = Session(lane(), {"watch": "recruit"}, seed=7)
    while alone.poll():
        pass
    assert game.host.bout.session.history == alone.history


def test_a_reaction_is_its_owners_even_after_a_drop_in_the_middle_of_it():
    game = Game()
    ann, bo = game.begin()
    bo.mirror.answer(RUSH)
    game.settle()
    assert (
        isinstance(game.state.question, AskOpportunity)
        and bo.awaited.name == "Ann"
        and bo.mirror.awaits_computer
    )
    ann.close()
    game.settle(1000)
    assert (bo.awaited.name, bo.awaited.here) == ("Ann", False)
    back = game.join("Ann")
    back.mirror.answer("no")
    game.settle()
    assert Answered("marta", "opportunity", "no") in bo.mirror.events


def test_standing_choices_answer_with_no_round_trip():
    game = Game(lane('dice = ["marta attack 1"]'))
    ann, bo = game.begin()
    ann.stand(says.Standing({"ward": "never", "opportunity": "never"}, {"marta": "legs", "snag": "head"}))
    bo.mirror.answer(RUSH)
    assert game.state.fighters["snag"].at == (2, 1)
    notes = game.host.bout.session.notes
    assert notes["opening marta"] == "legs" and "opening snag" not in notes


def test_nothing_can_be_taken_back():
    game = Game()
    _, bo = game.begin()
    bo.mirror.answer(Walk("move", ((6, 1),)))
    game.settle()
    assert game.host.bout.session.can_undo, "it could be, at one machine"
    assert not (bo.mirror.undo() or bo.mirror.return_to(1) or bo.mirror.rewind())


def test_the_clock_answers_for_the_rest_of_that_turn():
    game = Game(lane(more="speed = 5"), clock=30)
    ann, _ = game.begin()
    game.host.bout.session.mind.ponder = lambda function, *args: function(*args)
    assert 0 < ann.seconds_left <= 30
    game.settle(29)
    assert len(ann.mirror.history) == 1
    game.settle(1)
    assert game.state.turn.unit == "marta" and not ann.mirror.awaits_computer


def test_the_computer_keeps_a_seat_warm():
    game = Game()
    ann, bo = game.begin(owner=True)
    assert game.refused(ann, says.Assign("raiders", "recruit")) == ["seat_taken"]
    bo.close()
    assert game.refused(ann, says.Assign("raiders", "recruit")) == []
    assert ann.awaited is ann.chair
    back = game.join("Bo")
    assert back.chair == says.Chair("raiders", None, "Bo", True) and back.mirror.state == game.state


def test_a_host_with_no_window_waits_only_so_long():
    game = Game(wait=20)
    ann, bo = game.begin()
    bo.mirror.answer(END)
    bo.close()
    game.settle(19)
    assert ann.room.chairs[1].level is None
    game.settle(1)
    assert ann.room.chairs[1].level == "veteran"


def test_a_guest_who_is_removed_cannot_come_back():
    game = Game()
    ann, bo = game.begin(owner=True)
    game.refused(ann, says.Expel("Bo"))
    assert bo.parted == denial_text("expelled") and game.join("Bo").parted == denial_text("wrong_code")
    assert game.join("Cy", code=ann.room.code).chair.side == "raiders"


def test_a_side_that_a_story_changes_is_asked_of_its_new_player():
    more = """
[[units]]
id = "wat"
type = "bandit"
side = "raiders"
at = "g1"
initiative = 10
[[triggers]]
on = "round"
round = 1
ask = "Bribe him?"
chooser = "watch"
choices = [{ text = "No" }, { text = "Yes", change_side = { unit = "wat", to = "watch" } }]
"""
    game = Game(lane(more=more))
    ann, bo = game.begin()
    assert game.refused(bo, says.Reply(1, "marta", "1")) == ["not_yours"]
    ann.mirror.answer("2")
    game.settle()
    bo.mirror.answer(END)
    game.settle()
    assert game.refused(bo, says.Reply(3, "wat", END)) == ["not_yours"]
    assert game.refused(ann, says.Reply(3, "wat", END)) == []


def test_a_deployment_is_hidden_from_foes_until_the_battle():
    game = Game()
    ann, bo = game.join(side="watch"), game.join(side="raiders")
    game.refused(ann, says.Deploy(((0, 0),)))
    assert (ann.field.fighters["marta"].at, bo.field.fighters["marta"].at) == ((0, 0), (1, 1))
    for guest in (ann, bo):
        game.refused(guest, says.Ready(True))
    assert bo.mirror.state.fighters["marta"].at == (0, 0)


def test_a_host_goes_on_from_its_last_answer():
    game = Game(autosave=True)
    _, bo = game.begin()
    bo.mirror.answer(RUSH)
    state, save = game.state, open_save(last_hosted("The Lane", CODE))
    game.host.close()
    assert last_hosted("The Lane", "other") is None
    again = Game(save, autosave=True)
    assert again.join("Bo").chair.side == "raiders" and again.host.phase == "resuming"
    assert again.join("Ann").mirror.state == state
    again.play()
    again.host.close()
    assert list_saves() == [] and len(list_replays()) == 1, "nothing is left for Continue to take up"


def test_a_stored_hosted_save_opens_with_its_seats_and_its_key():
    save = open_save(SAMPLE)
    game = Game(save)
    bo = game.join("Bo")
    assert bo.chair.side == "raiders" and bo.field.fighters["snag"].at == (3, 1)
    assert b'"key"' not in b"".join(bo.line.sent)
    check = Amount(Roll("snag", "damage", (), 6, 20))
    assert Dice(save.state.dice).faces(check) == ((17, 13, 6, 7, 11, 16),)


def _played(change, **changes):
    return msgspec.json.encode(says.Played((replace(change, **changes),)))


@pytest.mark.parametrize(
    "forged",
    [
        lambda first: b"{",
        lambda first: _played(first, round=Round(1, ("ghost",))),
        lambda first: _played(first, events=(Answered("ghost", "ward", "no"),)),
        lambda first: _played(first, agenda=replace(first.agenda, frames=())),
        lambda first: msgspec.json.encode(says.Setting(replace(lane(), units=()))),
        lambda first: msgspec.json.encode(says.Room("battle", (), (), "Ann", CODE)),
        lambda first: msgspec.json.encode(says.Joined("", lane(), (), {})),
    ],
)
def test_what_a_host_sends_is_vetted(forged):
    game = Game()
    ann, _ = game.begin()
    before = ann.mirror.state
    ann.line.inbox.put(forged(ann.mirror.history[0]))
    game.settle()
    assert "cannot be played" in ann.parted and ann.mirror.state == before
