"""What cost the player time is never pushed out by what did not."""

import os
import shutil
from itertools import count
from pathlib import Path

import pytest

from game.model.orders import END
from game.play import saves
from game.play.autosave import BATTLES_KEPT, TURNS_KEPT, Autosaver
from game.play.session import Session
from tests.boards import fighter, scenario
from tests.campaign.journeys import errands, set_out

_ticks = count(1)


@pytest.fixture(autouse=True)
def distinct_times(monkeypatch):
    """Files written within one tick of the system's clock would tie."""
    rename = Path.replace

    def stamped(draft, target):
        os.utime(draft, (tick := 2e9 + next(_ticks), tick))
        return rename(draft, target)

    monkeypatch.setattr(Path, "replace", stamped)
    monkeypatch.setattr(os, "fsync", lambda _: None)


def sit(orders=0, session=None):
    """Open a battle, end so many turns, and leave it."""
    duel = scenario(fighter("a", "red", "a1"), fighter("b", "blue", "f1"))
    session = session or Session(duel, {"red": "human", "blue": "human"})
    saver = Autosaver()
    for given in range(orders + 1):
        if given:
            session.answer(END)
        saver.note(session)
        saver.wait()
    saver.close()
    assert saver.fault() is None
    return session


def kept(session):
    """The length of each autosave of this battle, the newest first."""
    opened = (saves.open_save(listed.path) for listed in saves.list_saves() if listed.label)
    return [len(save.history) for save in opened if save.notes.get("battle") == session.notes["battle"]]


@pytest.mark.parametrize("orders", range(7))
def test_the_last_turns_are_the_ones_kept(orders):
    assert kept(sit(orders)) == list(range(orders + 1, 0, -1))[:TURNS_KEPT]


@pytest.mark.parametrize("orders", [0, 2])
def test_the_oldest_battles_go_and_the_newest_stay(orders):
    battles = [sit(orders) for _ in range(BATTLES_KEPT + 2)]
    # Room is made as a battle begins, when the last has cost nothing yet.
    gone = 1 if orders else 2
    assert [bool(kept(each)) for each in battles] == [number >= gone for number in range(len(battles))]


@pytest.mark.parametrize("orders", [0, 1, 3])
def test_a_longer_battle_outlasts_any_number_of_shorter_ones(orders):
    long = sit(4)
    for _ in range(BATTLES_KEPT + 2):
        sit(orders)
    assert kept(long) == [5, 4, 3]


def test_the_computers_orders_cost_the_player_nothing():
    mine = sit(1)
    for _ in range(BATTLES_KEPT + 1):
        watched = Session(mine.scenario, dict.fromkeys(mine.seats, "recruit"))
        for _ in range(4):
            watched.poll()
        sit(0, watched)
    assert kept(mine)


def test_a_campaigns_battle_in_hand_outlasts_longer_battles_too():
    journey = errands()
    sit(0, set_out(journey))
    for _ in range(BATTLES_KEPT + 2):
        sit(1)
    assert journey.battle_in_hand()


def test_going_on_with_a_battle_uses_its_own_slots_and_adds_to_its_cost():
    battle = sit(2)
    sit(2, saves.load(saves.latest().path))
    assert (kept(battle), saves.latest().label.orders) == ([5, 4, 3], 4)


def test_looking_at_an_earlier_save_leaves_the_later_turns():
    battle = sit(1)
    early = saves.save_named(battle, "early")
    sit(5, battle)
    for _ in range(BATTLES_KEPT + 2):
        sit(1, saves.load(early))
    assert {7, 6, 5} <= set(kept(battle))


def test_autosaves_of_version_1_and_unreadable_ones_stay():
    old = shutil.copytree(Path(__file__).parents[1] / "samples/1.0/home/saves", saves.saves_folder())
    [auto] = old.glob("auto-*")
    shutil.copy(Path(__file__).parents[1] / "samples/save-1.json", old / "auto-00000001-1.json")
    (old / "auto-00000002-1.json").write_text('{"format": "atbay-save", "version": 99}')
    before = set(old.iterdir())
    for _ in range(BATTLES_KEPT + 1):
        sit(1)
    assert before <= set(old.iterdir())
    sit(0, saves.load(auto))
    assert len(list(old.glob(f"{auto.stem[:-2]}*"))) == 2


def test_a_clock_set_back_does_not_cost_the_battle_being_played():
    for _ in range(BATTLES_KEPT):
        sit(1)
    for path in saves.saves_folder().glob("*.json"):
        os.utime(path, (4e9, 4e9))
    assert kept(sit(0)) == [1]
