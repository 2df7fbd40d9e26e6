"""A board opens, and the computer thinks, with no more imported than they need."""

import subprocess
import sys
from contextlib import closing
from itertools import product

import pytest
from typer.testing import CliRunner

from game.ai.levels import choose
from game.ai.worker.thinker import Thinker
from game.cli.app import app
from game.cli.plain import plain_play
from game.play.session import Session
from game.storage.scenario import find_scenario, load_scenario

LAUNCH = """
import sys
from atbay import main
from game.ui import garbage

def look(*_):
    print(*(name for name, module in sys.modules.items() if module), flush=True)
    raise SystemExit

garbage.Sweeper.wait = look  # the loop's first call after its first frame
main()
"""
NOT_FOR_A_BOARD = (
    *(
        "typer",
        "rich",
        "babel",
        "markdown_it",
        "tomlkit",
        "websockets",
        "asyncio",
        "multiprocessing",
        "numpy",
    ),
    *("game.net", "game.play.campaign", "game.play.march", "game.storage.campaign", "game.storage.packs"),
    *("game.storage.scenario.check", "game.storage.scenario.spec.campaign", "game.ai.evaluation"),
    *("game.ui.editor", "game.ui.march", "game.ui.campaign", "game.ui.company", "game.ui.net"),
)
NOT_FOR_THINKING = (
    "pygame",
    "toml_rs",
    "multiprocessing",
    "logging",
    "hashlib",
    "game.storage",
    "game.words",
)


def among(packages, modules):
    return {
        package for package, module in product(packages, modules) if f"{module}.".startswith(f"{package}.")
    }


def test_a_board_opens_with_only_what_it_needs():
    command = [sys.executable, "-c", LAUNCH, "play", "duel", "--hotseat"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "game.ui.battle.screen" in loaded
    assert not among(NOT_FOR_A_BOARD, loaded)


class Modules:
    """Unpickled, it is the names of all that the process has imported."""

    def __reduce__(self):
        return eval, ("list(__import__('sys').modules)",)


def test_the_computers_worker_imports_only_what_it_needs():
    state = Session(load_scenario(find_scenario("duel")), seed=1).state
    with closing(Thinker()) as thinker:
        assert thinker.submit(choose, state, "veteran", 0).result(60) == choose(state, "veteran", 0)
        loaded = thinker.submit(getattr, state, "nothing", Modules()).result(60)
    assert "game.ai.levels" in loaded
    assert not among(NOT_FOR_THINKING, loaded)


@pytest.mark.parametrize(
    "words", ["", "--hotseat", "--ai a=master --seed 007 --ai b=random --hotseat --seed 8"]
)
def test_the_plain_forms_mean_what_typer_takes_them_to(words, monkeypatch):
    calls, words = [], ["play", "a duel", *words.split()]
    monkeypatch.setattr("game.cli.play.open_to_play", lambda *arguments: calls.append(arguments))
    CliRunner().invoke(app, words, catch_exceptions=False)
    assert calls == [(*plain_play(words), False, False, None, False, None, None)]


@pytest.mark.parametrize(
    "words", ["", "--help", "x --help", "x y", "x --ai", "x --ai --hotseat", "x --seed -1", "x --hot", "~/x"]
)
def test_any_other_form_is_left_to_typer(words):
    assert plain_play(["play", *words.split()]) is None
