"""A user's own bot in `atbay simulate`."""

import json
import shlex
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from game import api
from game.cli.app import app
from game.play.bots import program
from game.play.bots.own import OwnBot
from game.play.simulate import play_out

FUNCTIONS = """
from game import api

def copycat(state):
    print("thinking")
    return api.choose(state, "recruit", 0)

def broken(state):
    return {}["key"]

def cheat(state):
    return "win"
"""
PROGRAM = """
import json, sys

heard, tries = open(sys.argv[1], "w"), sys.argv[2:]
for line in sys.stdin:
    heard.write(line)
    if (event := json.loads(line))["event"] == "question":
        strikes = [it for it in event["answers"] if " attack " in it or it.endswith(" end")]
        print(tries.pop(0) if tries else min(strikes or event["answers"]), flush=True)
heard.close()
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(FUNCTIONS, encoding="utf-8")
    (tmp_path / "program.py").write_text(PROGRAM, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return tmp_path


def python(*words):
    return (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)(
        [sys.executable, "-S", *words]
    )


def duel(kind, text):
    return play_out(api.load("duel"), {"xenith": OwnBot(kind, text), "xellus": "recruit"}, 1)


def simulate(*flags):
    words = ["simulate", "duel", "--battles", "3", "--workers", "1", "--json", "--ai", "xellus=recruit"]
    return CliRunner().invoke(app, [*words, *flags], catch_exceptions=False)


def test_a_function_that_copies_a_level_gets_its_tally():
    bot, level = simulate("--bot", "Xenith=mine.py:copycat"), simulate("--ai", "xenith=recruit")
    assert json.loads(bot.stdout) == json.loads(level.stdout)


def test_a_failing_bot_stops_the_simulation_with_its_line():
    result = simulate("--bot", "xenith=mine.py:broken")
    assert result.exit_code == 2
    assert result.stderr == "mine.py:9: the bot `mine.py:broken` failed: KeyError: 'key'\n"
    assert "write the side first" in simulate("--program", "./bot").stderr


def test_a_program_hears_what_the_referee_would_say_and_cannot_load_the_dice(folder):
    tries = ["dice xenith attack 20", "say xellus open head", "xellus end", "xenith stand", "danger xellus"]
    outcome = duel("program", python("program.py", "heard", *tries))
    heard = [json.loads(line) for line in (folder / "heard").read_text().splitlines()]
    codes = [event["code"] for event in heard if event["event"] == "refused"]
    assert len(codes) == 4 and codes[:2] == ["not_asked", "not_asked"]
    assert {"roll", "order", "danger"} < {event["event"] for event in heard}
    assert (heard[-1]["event"], heard[-1]["winner"]) == ("state", outcome.winner)
    assert outcome.orders["xenith", "attack"]


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("function", "mine.py", "FILE.py:FUNCTION"),
        ("function", "mine.py:absent", "has no function `absent`"),
        ("function", "absent.py:bot", "FileNotFoundError"),
        ("function", "absent_module:bot", "No module named"),
        ("function", "mine.py:cheat", "the bot `cheat` of `xenith` gave"),
        ("program", "./absent", "cannot be started"),
        ("program", python("-c", "pass"), "stopped before the battle was over"),
        ("program", python("program.py", "heard", "hello there"), "cannot be read: unknown fighter"),
        ("program", python("program.py", "heard", *["show"] * 9), "no legal answer"),
    ],
)
def test_what_a_bot_does_wrong_is_named(kind, text, cause, monkeypatch):
    monkeypatch.setattr(program, "MOST_LINES", 5)
    with pytest.raises(program.BotFailed, match=cause):
        duel(kind, text)


def test_a_silent_program_is_given_up(monkeypatch):
    monkeypatch.setattr(program, "PATIENCE", 0.1)
    with pytest.raises(program.BotFailed, match="Does it flush"):
        duel("program", python("-c", "import time; time.sleep(99)"))
