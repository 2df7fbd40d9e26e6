"""What version 1.0 wrote opens whole and plays on as it did. The samples are never to be rewritten."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from game.model.record import fold
from game.play import saves
from game.play.campaign import Journey, journey_of, shelved_campaigns
from game.play.lessons import passed_lessons
from game.play.replay import Replay
from game.storage.campaign import load_campaign
from game.storage.progress import read_progress
from game.storage.scenario import load_scenario
from game.storage.scenario.edit.document import Document
from game.storage.settings import load_settings
from game.ui.kit.keys import ACTIONS
from tests.saves.transcripts import transcript

RELEASE = Path(__file__).parents[1] / "samples" / "1.0"
ROSTER = RELEASE / "roster"


def each(*patterns):
    paths = sorted(path for pattern in patterns for path in RELEASE.glob(pattern))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def only(pattern):
    [path] = RELEASE.glob(pattern)
    return path


def lines(path):
    return path.read_text(encoding="utf-8").splitlines()


def stored(path, *but):
    return {key: value for key, value in json.loads(path.read_bytes()).items() if key not in but}


def as_far_as(old, value):
    """`value` as JSON, without the keys that have been added since `old` was written."""

    def cut(old, new):
        if isinstance(old, dict) and isinstance(new, dict):
            return {key: cut(old[key], new[key]) for key in old if key in new}
        if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            return list(map(cut, old, new))
        return new

    return cut(old, json.loads(msgspec.json.encode(value)))


@pytest.fixture
def installed(home):
    return shutil.copytree(RELEASE / "home", home)


@each("home/saves/*", "home/replays/*")
def test_a_save_or_replay_opens_whole_and_survives_saving_again(path, tmp_path):
    save, old = saves.open_save(path), stored(path, "format", "version", "check")
    assert as_far_as(old, save) == old
    again = saves.open_save(saves.save_to(saves.resume(save), tmp_path / "again.json"))
    assert (again.scenario, again.history) == (save.scenario, save.history)
    # Folded, since a component added after the release is left out of one and None in the other.
    assert fold(again.scenario, [again.state]) == fold(save.scenario, [save.state])


@each("home/saves/*.json")
def test_a_save_plays_on_to_the_same_end(path):
    script = RELEASE / "plays" / f"{path.stem}.script"
    assert transcript(path, script) == lines(script.with_suffix(".expected"))


@each("home/scenarios/*.toml")
def test_a_scenario_plays_as_it_did_and_the_editor_leaves_it_as_it_is(path):
    script = RELEASE / "plays" / f"{path.stem}.script"
    assert transcript(path, script, "--seed", "1") == lines(script.with_suffix(".expected"))
    assert Document.open(path).content.encode() == path.read_bytes()


def test_the_saves_are_listed_and_have_every_kind_of_question_open(installed):
    asked = {saves.load(listed.path).state.question.kind for listed in saves.list_saves()}
    assert asked == {"order", "opportunity", "ward", "blow", "open", "aim"}


def test_an_exported_script_plays_and_the_replay_exports_it_still():
    path, script = only("home/replays/*"), only("home/exports/*-script.txt")
    assert transcript(path, script, "--from-start") == lines(RELEASE / "plays" / "replay.expected")
    replay = Replay(saves.open_save(path))
    assert replay.script().splitlines()[2:] == lines(script)[2:]
    assert replay.log_text().splitlines()[-1] == lines(only("home/exports/*-log.txt"))[-1]


def test_settings_and_lessons_are_read_whole(installed):
    (settings, fault), old = load_settings(), stored(installed / "settings.json", "version")
    assert (as_far_as(old, settings), fault) == (old, "")
    assert passed_lessons() == {"1_move_and_strike", "2_reach"}


def test_a_campaign_goes_on_from_its_autosave(installed):
    path = only("home/progress/*")
    old = stored(path, "version")
    assert as_far_as(old, read_progress(path)) == old
    session = saves.load(only("home/saves/auto-*"))
    journey = journey_of(session)
    assert (journey.chapter.id, journey.promotions_owed) == ("wagon", 0)
    assert journey.carried("hester")[0] == "glaive"
    assert journey.progress.promotions == {"pim": ("spear_drill",)}
    assert journey.battle_in_hand().history == tuple(session.history)


def test_a_campaign_on_the_eve_of_its_last_battle_has_lost_nothing():
    path, key = RELEASE / "late" / "progress.json", "game/campaign"
    journey, old = Journey(key, load_campaign(shelved_campaigns()[key]), read_progress(path)), stored(path)
    assert (journey.chapter.id, journey.promotions_owed) == ("dragon", 0)
    for kept in ("won", "promotions"):
        assert as_far_as(old[kept], getattr(journey.progress, kept)) == old[kept]
    assert {id: list(journey.carried(id)) for id in old["weapons"]} == old["weapons"]
    assert journey.scenario(journey.usual_party()).units


def test_every_action_that_could_be_given_a_key_is_still_there():
    bound = stored(RELEASE / "late" / "settings.json")["keys"]
    assert bound and set(bound) <= {action for scope in ACTIONS.values() for action in scope}


def test_the_roster_of_format_1_has_the_same_figures():
    old = stored(ROSTER / "roster.json")["scenario"]["units"]
    assert as_far_as(old, load_scenario(ROSTER / "roster.toml").units) == old


@each("roster/*.script")
def test_the_roster_of_format_1_fights_roll_for_roll(path):
    assert transcript(ROSTER / "roster.toml", path) == lines(path.with_suffix(".expected"))
