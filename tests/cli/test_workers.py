"""Workers die, games are killed and Ctrl-C is pressed, at the worst moments."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest
from typer.testing import CliRunner

from game import workers
from game.ai.worker.thinker import Thinker
from game.cli.app import app
from game.play.session import Session
from game.play.simulate import Simulation, simulate
from game.workers import Workers, WorkersLost
from tests.boards import fighter, scenario

START = scenario(fighter("a", "red", "a1"), fighter("b", "blue", "j5", "longspear"))
COMPUTERS = {"red": "random", "blue": "recruit"}
posix = pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")


def kill_a_worker():
    while not (children := multiprocessing.active_children()):
        time.sleep(0.001)
    children[0].kill()


@pytest.fixture
def no_process_starts(monkeypatch):
    def refuse(*_, **__):
        raise OSError("too many processes")

    monkeypatch.setattr("multiprocessing.context.SpawnProcess.start", refuse)
    monkeypatch.setattr("subprocess.Popen", refuse)


def worker_of(thinker):
    while not (process := thinker.process):
        time.sleep(0.001)
    return process


def play_in_the_background(deaths):
    here, there = Session(START, COMPUTERS, 3), Session(START, COMPUTERS, 3)
    while here.poll():
        pass
    while not there.state.ended:
        if not there.poll(background=True):
            if deaths and len(there.history) >= deaths[0]:
                deaths.pop(0)
                worker_of(there.mind._worker).kill()
            time.sleep(0.001)
    last = there.mind._worker.process
    there.close()
    assert (there.history, deaths) == (here.history, [])
    assert last is None or last.poll() is not None


def test_the_computers_worker_is_replaced_and_gives_the_same_answers():
    play_in_the_background(deaths=[0, 5])


def test_with_no_worker_to_be_had_the_battle_still_goes_on(no_process_starts):
    play_in_the_background(deaths=[])


def test_a_simulation_plays_a_dead_workers_battles_again():
    with Simulation(START, COMPUTERS, 40, 1, workers=2) as simulation:
        while not simulation.poll(1):
            pass
        kill_a_worker()
        while not simulation.done:
            simulation.poll(1)
    assert vars(simulation.tally) == vars(simulate(START, COMPUTERS, 40, 1))
    assert not multiprocessing.active_children()


def test_a_call_that_always_kills_its_worker_is_given_up_and_an_error_is_passed_on(monkeypatch):
    monkeypatch.setattr(workers, "TRIES", 2)
    with Workers(1) as crew:
        assert isinstance(crew.submit(os._exit, 1).exception(60), WorkersLost)
        assert isinstance(crew.submit(os.stat, "nowhere").exception(60), FileNotFoundError)


def test_simulate_says_when_it_has_no_workers(no_process_starts):
    result = CliRunner().invoke(app, ["simulate", "duel"], catch_exceptions=False)
    assert (result.exit_code, "cannot be started" in result.stderr) == (1, True)


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    assert [Workers(count).count for count in (None, 256, 8)] == [61, 61, 8]


def test_the_computers_worker_passes_on_an_error_and_is_given_up_if_it_always_dies(monkeypatch):
    monkeypatch.setattr(workers, "TRIES", 2)
    with closing(Thinker()) as thinker:
        state = Session(START).state
        assert isinstance(thinker.submit(getattr, state, "nothing").exception(60), AttributeError)
        assert isinstance(thinker.submit(sys.exit, state).exception(60), WorkersLost)


@pytest.mark.parametrize(
    "game",
    [
        "from game.workers import Workers; Workers(1).submit(exec, NAP).result()",
        "from game.ai.worker.thinker import Thinker\n"
        "class Nap: __reduce__ = lambda _: (exec, (NAP,))\n"
        "Thinker().submit(id, Nap()).result()",
    ],
)
def test_a_busy_worker_ends_with_a_killed_game(game):
    nap = "import sys, time; print(file=sys.stderr, flush=True); time.sleep(90)"
    with subprocess.Popen(
        [sys.executable, "-c", f"NAP = {nap!r}\n{game}"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        assert not run.stderr.readline().strip() and run.poll() is None
        run.kill()
        run.communicate(timeout=60)  # the pipes stay open for as long as the worker lives


@posix
def test_a_worker_is_deaf_to_ctrl_c_from_birth():
    with Workers(1) as crew:
        call = crew.submit(os.getpid)
        while not (children := multiprocessing.active_children()):
            time.sleep(0.001)
        while not call.done():
            os.kill(children[0].pid, signal.SIGINT)
            time.sleep(0.002)
        assert call.result() == children[0].pid


@posix
def test_the_computers_worker_is_out_of_the_reach_of_ctrl_c():
    with closing(Thinker()) as thinker:
        thinker.submit(id, Session(START).state)
        assert os.getpgid(worker_of(thinker).pid) != os.getpgid(0)


@posix
@pytest.mark.parametrize(
    ("module", "words"),
    [
        ("game", []),
        ("game.moved", ["--version"]),
        ("pygame", []),
        ("typer", ["play", "duel", "--watch"]),
        ("esper", ["play", "duel"]),
        ("esper", ["referee", "duel", "-"]),
        ("concurrent.futures.process", ["simulate", "duel"]),
    ],
)
def test_ctrl_c_during_an_import_prints_no_traceback(module, words):
    game = (
        "import os, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"press = lambda event, of: event == 'import' and of[0] == {module!r} and os.kill(os.getpid(), 2)\n"
        "sys.addaudithook(press)\n"
        "from atbay import main; main()"
    )
    run = subprocess.run([sys.executable, "-c", game, *words], capture_output=True, text=True, input="")
    assert run.returncode in (130, -signal.SIGINT)
    assert "Traceback" not in run.stderr
