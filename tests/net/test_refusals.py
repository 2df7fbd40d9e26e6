"""Each wrong thing that a guest can send is refused by name, changes nothing, and the battle goes on."""

from random import Random

import pytest

from game.model.orders import END, Act, Strike, Walk
from game.net import protocol as says
from game.net.hosting.door import ALL_GUESSES, GUESS_SECONDS, GUESSES, Doorkeeper
from game.net.hosting.seating import MESSAGES
from game.net.refusals import Denial, denial_text
from game.play.skirmish.draft import Draft
from game.play.skirmish.plan import SkirmishPlan
from game.rules.orders import ORDERS
from tests.net.games import CODE, Game

SHAPES = ("Walk", "Strike", "Swap", "Delay", "Act")


@pytest.mark.parametrize(
    ("who", "request_", "code"),
    [
        (0, says.Reply(1, "snag", END), "not_yours"),
        (0, says.Reply(1, "nobody", END), "not_yours"),
        (0, says.Reply(1, "marta", END), "out_of_turn"),
        (1, says.Reply(0, "snag", END), "too_late"),
        (1, says.Reply(9, "snag", END), "out_of_turn"),
        (1, says.Reply(1, "snag", Strike("attack", "marta")), "out_of_reach"),
        (1, says.Reply(1, "snag", Strike("attack", "nobody")), "not_a_foe"),
        (1, says.Reply(1, "snag", Act("win")), "no_such_order"),
        (1, says.Reply(1, "snag", Walk("move", ())), "no_path"),
        (1, says.Reply(1, "snag", Walk("move", ((6, 1), (7, 1)))), "blocked"),
        (1, says.Reply(1, "snag", "yes"), "not_asked"),
        (2, says.Reply(1, "snag", END), "no_seat"),
        (2, says.Sit("raiders"), "seat_taken"),
        (2, says.Sit("kings"), "no_such_side"),
        (2, says.Rematch(), "no_seat"),
        (0, says.Sit(), "not_now"),
        (0, says.Rematch(), "not_now"),
        (0, says.Deploy(((0, 0),)), "not_now"),
        (0, says.Assign("raiders", "random"), "host_only"),
        (0, says.SetClock(1), "host_only"),
        (0, says.Expel("Bo"), "host_only"),
        (0, says.Point((7, 0)), "off_the_map"),
        (0, says.Chat("a" * (says.CHAT_LIMIT + 1)), "malformed"),
        (0, says.Hello(says.DIALECT, CODE), "malformed"),
        (0, b"\xff", "malformed"),
        (0, b'{"type": "chat", "text": "\xff"}', "malformed"),
        (0, b'{"x": ' + b"[" * 30_000, "malformed"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_in_a_battle(who, request_, code):
    game = Game()
    guests = [*game.begin(), game.join("Cy")]
    before = game.state
    assert game.refused(guests[who], request_) == [code]
    assert denial_text(code) and game.state == before
    guests[1].mirror.answer(END)
    game.settle()
    assert [guest.mirror.state.turn.unit for guest in guests] == ["marta"] * 3


def test_at_the_door():
    game = Game(levels={"raiders": "recruit"})
    assert game.join(code="OTTER8").parted == denial_text("wrong_code")
    assert game.join(side="raiders").parted == denial_text("seat_taken")
    assert game.join(side="kings").parted == denial_text("no_such_side")
    assert all(len(guest.line.sent) == 1 for guest in game.guests), "a stranger is told nothing else"
    assert game.join(code=" otter-7 ", side="WATCH").chair.side == "watch"
    stranger = game.join(watch=True)
    stranger.line.close()
    for hello, code in [(b'{"version": "0.1", "new": 1}', b"version"), (b"hello", b"malformed")]:
        line = type(stranger.line)(game.host)
        line.open(lambda hello=hello: hello)
        assert code in line.sent[0] and line.visitor.sent_away
    watchers = [game.join(watch=True) for _ in range(says.MOST_PEOPLE)]
    assert watchers[0].connected and watchers[-1].parted == denial_text("full")


def test_guesses_are_limited_but_a_guest_who_was_in_gets_back():
    game = Game()
    ann, _ = game.begin()
    for _ in range(GUESSES):
        assert game.join(code="GUESS").parted == denial_text("wrong_code")
    assert game.join(watch=True).parted == denial_text("guessing")
    old, ann.line = ann.line, type(ann.line)(game.host)
    ann.line.open(ann.hello)
    game.settle()
    assert ann.chair.side == "watch" and old.visitor.sent_away
    game.settle(GUESS_SECONDS)
    assert game.join(watch=True).connected


def test_guesses_from_many_addresses_are_limited_too():
    door, codes = Doorkeeper(CODE), []
    for number in range(ALL_GUESSES + 1):
        with pytest.raises(Denial) as denial:
            door.check("GUESS", str(number), False, 0)
        codes.append(denial.value.code)
    assert codes == ["wrong_code"] * ALL_GUESSES + ["guessing"]


def test_a_flood_is_cut_off_and_its_seat_is_kept():
    game = Game()
    ann, bo = game.begin()
    for _ in range(3 * MESSAGES):
        bo.send(says.Chat("spam"))
    game.settle()
    assert bo.parted == denial_text("too_fast") and len(ann.news) < MESSAGES
    assert game.join("Bo").chair.side == "raiders"


def test_a_warband_is_held_to_the_roster_and_the_budget():
    game = Game(Draft(SkirmishPlan(width=14, height=10, points=40, contest="rout")).plan)
    guest = game.join(side="orange")
    blue = guest.setting.plan.bands[0]
    assert game.refused(guest, says.Enlist(("ogre", "ogre"))) == ["over_budget"]
    assert game.refused(guest, says.Enlist(("god",))) == ["no_such_fighter"]
    assert game.refused(guest, says.Enlist(())) == ["malformed"]
    assert game.refused(guest, says.Enlist(("goblin", "goblin"))) == []
    assert sum(unit.profile.side == "orange" for unit in guest.scenario.units) == 2
    assert guest.setting.plan.bands[0] == blue


@pytest.mark.parametrize("squares", [((3, 1),), ((5, 1),), ((-1, 0),), (), ((0, 0), (0, 1))])
def test_a_deployment_is_held_to_its_zone(squares):
    game = Game()
    assert game.refused(game.join(side="watch"), says.Deploy(squares)) == ["bad_places"]


def test_names_and_chat_stay_one_line_of_text():
    game = Game()
    ann, twin = game.join("{0}\x1b[2J\nAnn"), game.join("{0} [2j ann")
    ann.send(says.Chat("%s {x}\r\n\u202e<b>"))
    game.settle()
    assert list(twin.news) == [says.Chatted("{0} [2J Ann", "%s {x} <b>")]
    assert twin.room.you == "{0} [2j ann 2"


def test_no_order_however_strange_stops_the_host():
    random, game = Random(1), Game(seed=1)
    guests = game.begin()
    words = [*ORDERS, "marta", "snag", "dagger", "", "yes", "torso"]
    numbers = [-1, 0, 1, 2, 3, 4, 5, 6, 10**30]
    refused = set()
    for _ in range(400):
        if not (question := game.state.question):
            break
        path = [random.choices(numbers, k=2) for _ in range(random.randrange(3))]
        kind, word = random.choices(words, k=2)
        fields = {"kind": kind, "path": path, "target": word, "weapon": word, "after": word}
        answer = random.choice([word, *({"type": shape} | fields for shape in SHAPES)])
        reply = {"type": "reply", "step": len(guests[0].mirror.history), "unit": question.unit}
        game.now += 1
        refused.update(game.refused(guests[question.unit == "snag"], reply | {"answer": answer}))
    assert len(refused) > 5 and all(map(denial_text, refused))
    assert guests[0].mirror.state == guests[1].mirror.state == game.state
