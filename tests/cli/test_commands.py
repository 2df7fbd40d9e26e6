import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pygame
import pytest
from typer.testing import CliRunner

from game.cli.app import app
from game.storage.files import FileError, write_whole

DUEL = """
format = 1
name = "[bold]Duel\\u001b[31m"
map = '''
........
........
'''
units = [
  { id = "Zoë", side = "red", at = "a1", hp = 9, weapons = ["longsword", "short_sword"], initiative = 2 },
  { id = "bob", side = "blue", at = "h1", hp = 9, weapons = ["longspear"], initiative = 1 },
]
"""
ATBAY = [sys.executable, "-c", "from atbay import main; main()"]


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL, encoding="utf-8")
    return str(tmp_path / "duel.toml")


def referee(start, script, *flags):
    result = CliRunner().invoke(app, ["referee", start, "-", *flags], input=script, catch_exceptions=False)
    return result, [json.loads(line) for line in result.stdout.splitlines() if "--json" in flags]


def test_a_refusal_names_its_line_and_the_script_goes_on(duel):
    result, events = referee(duel, "# a comment\nbob end\nZoë move d2\n", "--json")
    assert result.exit_code == 1
    assert [event["line"] for event in events if event["event"] == "refused"] == [2]
    assert {"event": "order", "text": "Zoë move b1 c1 d2"} in events
    assert events[-1]["units"]["Zoë"]["at"] == "d2"


def test_a_script_as_people_type_it(duel):
    clean = referee(duel, "Zoë draw short_sword\nZoë step b1\n", "--json")[1]
    typed = "\ufeff  ZOE\u0308   Draw Short Sword \r\n\r\nzoë\tSTEP B1 # forward\r".encode()
    assert referee(duel, typed, "--json")[1] == clean


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("\nbobb end", ":2: unknown fighter `bobb`: did you mean `bob`?"),
        ("bob atack Zoë", "did you mean `attack`?"),
        ("bob move 3b", "`3b` is not a square"),
        ("bob move", "needs a square"),
        ("bob end now", "takes nothing"),
        ("dice bob attack 21", ":1: `21` is not a face"),
        ("dice bob damage 9", ":1: `9` is not a face"),
        ("say bob ward maybe", "unknown answer"),
        ("bob end".encode("utf-16"), "not UTF-8"),
        ("bob move " + "a1 " * 5000, "longer than the limit"),
        (
            "dice Zoë damage 7\nZoë draw short_sword\nZoë move g1\nZoë end\nbob end\nZoë attack bob",
            ":1: `7` is not a face of the d6",
        ),
    ],
    ids=range(11),
)
def test_an_unreadable_line_gets_its_number_and_cause(duel, script, cause):
    result, _ = referee(duel, script, "--even")
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_save_stands_for_its_scenario_and_goes_on_with_its_own_dice(duel, tmp_path):
    first, second, save = (
        "Zoë move f1\nZoë end\nsay Zoë open legs\n",
        "bob attack Zoë\n",
        str(tmp_path / "mid"),
    )
    whole = referee(duel, first + second, "--json", "--seed", "4")[1]
    before = referee(duel, first, "--json", "--seed", "4", "--save", save)[1]
    Path(duel).unlink()
    assert before[:-1] + referee(save, second, "--json", "--seed", "99")[1] == whole
    assert referee(save, first + second, "--json", "--seed", "4", "--from-start")[1] == whole


def test_the_computer_plays_its_side_between_the_scripts_lines(duel):
    _, events = referee(duel, "Zoë end\n", "--json", "--ai", "Blue=recruit", "--seed", "1")
    orders = [event["text"] for event in events if event["event"] == "order"]
    assert (orders[0], orders[-1], events[-1]["turn"]) == ("Zoë end", "bob end", "Zoë")


def test_standard_input_is_answered_line_by_line(duel):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*ATBAY, "referee", duel, "-", "--json"], **pipes) as bot:
        print("show", file=bot.stdin, flush=True)
        state = next(event for line in bot.stdout if (event := json.loads(line))["event"] == "state")
        bot.communicate()
    assert (state["turn"], bot.returncode) == ("Zoë", 0)


def simulate(duel, *flags):
    levels = ["--ai", "red=recruit", "--ai", "blue=recruit"]
    return CliRunner().invoke(
        app, ["simulate", duel, *levels, "--battles", "20", *flags], catch_exceptions=False
    )


def test_a_simulation_is_the_same_with_any_number_of_workers(duel):
    one, three = (json.loads(simulate(duel, "--json", "--workers", count).stdout) for count in "13")
    assert one == three
    assert one["battles"] == sum(one["wins"].values()) + one["draws"] == 20
    assert min(one["wins"].values()) > 0


@pytest.mark.parametrize(("orders", "shoves"), [("Shove, feint", True), ("none", False)])
def test_a_simulation_takes_a_list_of_orders(duel, orders, shoves):
    levels = ("--ai", "red=random", "--ai", "blue=random")
    played = simulate(duel, "--rule", f"orders={orders}", *levels, "--json", "--workers", "1")
    assert bool(json.loads(played.stdout)["orders"]["red"].get("shove")) == shoves


def test_a_simulation_takes_rules_and_draws_a_picture_and_names_stay_text(duel, tmp_path):
    picture = tmp_path / "falls.png"
    table = simulate(duel, "--rule", "Round Limit=1", "--heatmap", str(picture), "--workers", "1").stdout
    assert "[bold]Duel [31m: 20 battles" in table
    assert "Rounds: median 1, from 1 to 1" in table
    assert pygame.image.load(picture).width > 8 * 64


@pytest.mark.parametrize(
    "flags",
    [["--rule", "wardng=off"], ["--rule", "round_limit=0"], ["--rule", "orders=shov"], ["--ai", "red"]],
)
def test_a_bad_flag_is_named(duel, flags):
    result = simulate(duel, *flags)
    assert (result.exit_code, result.stderr.startswith(flags[0])) == (2, True)


def busy_children(pid):
    """Those that have run for a second, by when their parent is surely waiting on them."""
    stats = (path.read_text().rpartition(")")[2].split() for path in Path("/proc").glob("[0-9]*/stat"))
    with suppress(OSError):  # a process may end while it is read
        return [stat for stat in stats if int(stat[1]) == pid and int(stat[11]) >= 100]


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
def test_ctrl_c_stops_a_simulation_cleanly(duel):
    command = [*ATBAY, "simulate", duel, "--battles", "1000000", "--workers", "1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A test run in the background inherits a deafness to Ctrl-C that a terminal's would not have.
    listen = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
    with subprocess.Popen(command, process_group=0, preexec_fn=listen, **pipes) as run:
        while not busy_children(run.pid):
            assert run.poll() is None
            time.sleep(0.05)
        os.killpg(run.pid, signal.SIGINT)
        errors = run.communicate(timeout=60)[1]
    assert (run.returncode, errors.lstrip().startswith("Stopped after")) == (130, True), errors


@pytest.mark.skipif(sys.platform == "win32", reason="modes and links")
def test_writing_keeps_a_files_mode_and_follows_its_link(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o640)
    link.symlink_to(real)
    write_whole(link, b"new")
    assert (real.read_bytes(), real.stat().st_mode & 0o777, link.is_symlink()) == (b"new", 0o640, True)
    with pytest.raises(FileError, match="not an ordinary file"):
        write_whole(tmp_path, b"")
