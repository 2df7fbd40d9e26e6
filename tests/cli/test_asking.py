"""`atbay referee --ask`, as a bot in another language meets it."""

import json
import subprocess
import sys
from random import Random

from typer.testing import CliRunner

from game.cli.app import app

DUEL = """
format = 1
map = "......"
units = [
  { id = "a", side = "red", at = "a1", hp = 19, weapons = ["longsword"], initiative = 1 },
  { id = "b", side = "blue", at = "f1", hp = 19, weapons = ["longspear"], initiative = 2 },
]
"""
WARDED = "b ward\nb end\na move e1\nsay b opportunity no\n"


def referee(start, script, *flags):
    result = CliRunner().invoke(
        app, ["referee", str(start), "-", *flags], input=script, catch_exceptions=False
    )
    return result.stdout.splitlines()


def events(start, script, *flags):
    return [json.loads(line) for line in referee(start, script, "--json", *flags)]


def duel(folder):
    (folder / "duel.toml").write_text(DUEL, encoding="utf-8")
    return folder / "duel.toml"


def test_a_bot_that_sends_back_any_listed_answer_finishes_a_battle():
    words = ["referee", "gate", "-", "--json", "--ask", "--ai", "party=recruit", "--seed", "1"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    whim, asked = Random(1), set()
    with subprocess.Popen([sys.executable, "-c", "from atbay import main; main()", *words], **pipes) as run:
        for line in run.stdout:
            if (event := json.loads(line))["event"] == "question":
                asked.add((event["side"], event["question"] == "order"))
                print(whim.choice(event["answers"]), file=run.stdin, flush=True)
    assert asked == {("watch", True), ("watch", False)}
    assert (run.returncode, event["event"], bool(event["winner"])) == (0, "state", True)


def test_a_reaction_waits_and_is_asked_again_after_anything_else(tmp_path):
    told = events(duel(tmp_path), WARDED + "a end\n\nsay b ward no\n", "--ask", "--even")
    asked = [event for event in told if event["event"] == "question"]
    assert [event["question"] for event in asked[2:7]] == ["order", "opportunity", "ward", "ward", "ward"]
    assert (asked[4]["other"], asked[4]["answers"]) == ("a", ["say b ward yes", "say b ward no"])
    assert [event["line"] for event in told if event["event"] == "refused"] == [5]
    assert {"event": "answer", "unit": "b", "question": "ward", "answer": "no"} in told
    assert "? say b ward yes | say b ward no" in referee(duel(tmp_path), WARDED, "--ask")


def test_a_battle_saved_at_a_question_asks_it_again(tmp_path):
    before = events(duel(tmp_path), WARDED, "--ask", "--save", str(tmp_path / "save.json"))
    assert events(tmp_path / "save.json", "", "--ask") == before[-2:]
