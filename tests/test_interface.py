"""A program written against a release keeps working."""

import json
from pathlib import Path
from typing import Literal, NamedTuple

import pytest
from msgspec import defstruct

from game import moved
from game.cli.app import app
from game.play.session import Session
from tools.build.interface import breaks, differences, shape

LISTINGS = (Path(__file__).parent / "samples").glob("interface-*.jsonl")
RELEASED = [json.loads(line) for path in LISTINGS for line in path.read_text(encoding="utf-8").splitlines()]


def broken(*names):
    return "\n".join(breaks(entry for entry in RELEASED if entry[0] in names))


def test_nothing_released_is_broken():
    assert len(RELEASED) > 500
    assert not (found := list(breaks(RELEASED))), "\n".join(found)


@pytest.mark.parametrize(
    ("name", "now", "cause"),
    [
        ("game.rules.legality:refusal", None, "is gone"),
        ("game.ai.levels:choose", lambda state, rank, seed: 0, "`level` is gone"),
        ("game.ai.levels:choose", lambda state, level, *, seed: 0, "`seed` is now KEYWORD_ONLY"),
        ("game.ai.levels:choose", lambda state, level, seed, *, depth: 0, "`depth` is now required"),
        ("game.play.simulate:simulate", lambda scenario, seats, battles, seed=1: 0, "default of 0"),
        ("game.model.orders:Strike", defstruct("Strike", ["target", "kind"]), "`kind` is gone or has moved"),
        ("game.model.components:Level", Literal["random", "recruit", "veteran"], "`master` is no longer"),
        ("game.play.referee:Refusal", NamedTuple("Refusal", line=int, reason=str, why=str), "unpacks"),
    ],
)
def test_a_break_is_caught(monkeypatch, name, now, cause):
    target = name.replace(":", ".")
    monkeypatch.setattr(target, now) if now else monkeypatch.delattr(target)
    assert cause in broken(name)


def test_a_lost_method_attribute_command_or_flag_is_caught(monkeypatch):
    monkeypatch.delattr(Session, "undo")
    monkeypatch.setattr(Session, "__init__", lambda self: None)
    monkeypatch.setattr(app, "registered_commands", [])
    app.command("play")(lambda: None)
    found = broken("game.play.session:Session", "atbay play", "atbay check")
    for lost in ("Session undo", "Session notes", "atbay play --hotseat", "atbay check"):
        assert f"{lost} is gone" in found


def test_an_addition_or_a_forwarded_move_is_no_break(monkeypatch):
    assert not list(differences("f", shape(lambda a, *, b=1: 0), shape(lambda a, c=2, b=1, *, d=3: 0)))
    old = [("game.rules.lawbook:refusal", dict(RELEASED)["game.rules.legality:refusal"])]
    assert list(breaks(old))
    monkeypatch.setitem(moved.MOVED, "game.rules.lawbook", ("game.rules.legality",))
    assert not list(breaks(old))
