import json

import pygame
import pytest
from typer.testing import CliRunner

from game import SCENARIOS
from game.cli.app import app
from game.storage.folders import scenario_folder
from game.storage.scenario import list_scenarios
from game.storage.scenario.edit.watcher import Watcher
from game.ui.editor.picture import MARGIN
from tests.format.texts import DUEL, SAMPLES, changed


@pytest.fixture
def atbay(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(app, [str(word) for word in words])


def test_all_that_ships_passes_check_without_a_warning(atbay):
    result = atbay("check", SCENARIOS, SAMPLES / "scenario.toml", SAMPLES / "campaign")
    assert (result.exit_code, result.stderr) == (0, "")


def test_check_reports_every_file(atbay, tmp_path):
    (tmp_path / "good.toml").write_text(DUEL)
    (tmp_path / "bad.toml").write_text(changed("leather", "[bold]x"))
    result = atbay("check", "bad.toml", "missing.toml", "good.toml")
    assert result.exit_code == 2
    assert result.stderr.startswith("bad.toml:17: unknown armour `[bold]x`")
    assert "missing.toml: there is no such file" in result.stderr
    assert result.stdout == "bad.toml: 1 fault\ngood.toml: sound\n"


def test_a_warning_is_not_a_failure(atbay, tmp_path):
    (tmp_path / "a.toml").write_text(changed("Duel", "決闘"), encoding="utf-8")
    result = atbay("check", "a.toml")
    assert (result.exit_code, result.stdout) == (0, "a.toml: sound, 1 warning\n")
    assert result.stderr.startswith("a.toml:2: warning: ")


def test_new_writes_a_sound_starter_and_never_overwrites(atbay, tmp_path):
    assert atbay("new", "last stand").exit_code == 0
    assert atbay("check", "last stand").stdout == "last stand.toml: sound\n"
    (tmp_path / "last stand.toml").write_text("mine")
    assert atbay("new", "last stand.toml").exit_code == 2
    assert (tmp_path / "last stand.toml").read_text() == "mine"
    assert atbay("new", "old_mill", "--mine").exit_code == 0
    assert [entry.name for entry in list_scenarios(scenario_folder())] == ["Old Mill"]


def test_the_schema_offers_stock_ids_and_forbids_unknown_keys(atbay):
    text = atbay("schema").stdout
    unit = json.loads(text)["$defs"]["UnitSpec"]
    assert "town_guard" in unit["properties"]["type"]["anyOf"][0]["enum"]
    assert (unit["additionalProperties"], unit["properties"]["str"]["maximum"]) == (False, 60)
    assert "null" not in text
    assert "battles" in json.loads(atbay("schema", "--campaign").stdout)["properties"]


def test_render_draws_the_map_and_only_writes_a_png(atbay, tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL)
    assert atbay("render", "duel", "-o", "out.png", "--square", 20).exit_code == 0
    assert pygame.image.load(tmp_path / "out.png").size == (120 + MARGIN, 60 + MARGIN)
    assert atbay("render", "duel", "duel.toml").exit_code == 2
    assert (tmp_path / "duel.toml").read_text() == DUEL


def test_the_watcher_waits_for_a_save_to_finish(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL)
    watcher = Watcher(path)
    assert watcher.poll() is None
    path.unlink()
    assert watcher.poll() is None
    path.write_text(changed("Duel", "Second"))
    assert [entry and entry.name for entry in (watcher.poll() for _ in range(3))] == [None, "Second", None]
