import importlib

import pytest

from game import moved


def test_every_old_path_and_name_still_imports():
    for old, homes in moved.MOVED.items():
        assert {name for name in vars(importlib.import_module(homes[0])) if name[0] != "_"} <= set(
            vars(importlib.import_module(old))
        )
    for old, names in moved.RENAMED.items():
        for name in names:
            assert getattr(importlib.import_module(old), name) is moved.renamed(old, name)


def test_an_old_path_gives_the_very_same_objects(monkeypatch):
    monkeypatch.setitem(moved.MOVED, "game.rules.yardstick", ("game.rules.distance",))
    monkeypatch.setitem(moved.RENAMED, "game.rules.yardstick", {"beside": "game.rules.distance:adjacent"})
    old, new = importlib.import_module("game.rules.yardstick"), importlib.import_module("game.rules.distance")
    assert old.feet is new.feet
    assert old.beside is new.adjacent


def test_a_path_that_never_was_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("game.rules.nonesuch")
