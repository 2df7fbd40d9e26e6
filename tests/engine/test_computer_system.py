import time

from game.ai.system import ComputerSystem
from game.play.session import Session
from tests.boards import fighter, scenario

START = scenario(fighter("a", "red", "a1"), fighter("b", "blue", "j5", "longspear"))
COMPUTERS = {"red": "recruit", "blue": "recruit"}


def test_without_its_processor_the_computer_stops():
    session = Session(START, COMPUTERS, 1)
    assert session.poll()
    session.battle.remove_computer(ComputerSystem)
    assert session.awaits_computer
    assert session.poll() is None


def test_the_computer_leaves_a_human_alone():
    assert Session(START, {"red": "human", "blue": "human"}, 1).poll() is None


def test_a_worker_plays_the_same_battle_and_leaves_no_process():
    here, there = Session(START, COMPUTERS, 3), Session(START, COMPUTERS, 3)
    while here.poll():
        pass
    while not there.state.ended:
        if not there.poll(background=True):
            time.sleep(0.001)
    worker = there.mind._worker.process
    assert worker.poll() is None
    there.close()
    assert there.history == here.history
    assert worker.poll() is not None
