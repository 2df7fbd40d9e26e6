from pathlib import Path

import pytest

from game.storage.files import FileError
from game.storage.settings import Settings, load_settings, save_settings, settings_path
from game.ui.kit.dialogs import Dialog
from game.ui.kit.keys import ACTIONS, RESERVED, Keys
from game.ui.kit.screen import Screen
from game.ui.screens.rules import RulesScreen
from game.ui.screens.settings import SettingsScreen
from tests.ui.driver import Driver

SAMPLE = (Path(__file__).parent.parent / "samples" / "settings.json").read_bytes()


def put(content):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_bytes(content)


@pytest.mark.parametrize("content", [SAMPLE, b"\xef\xbb\xbf" + SAMPLE.replace(b"\n", b"\r\n")])
def test_version_1_loads(content):
    put(content)
    settings, fault = load_settings()
    assert (fault, settings.window, settings.ui_scale, settings.reduced_motion) == (
        "",
        (1600, 900),
        1.25,
        True,
    )
    policies = [settings.policy(kind) for kind in ("opportunity", "ward", "blow", "open", "aim")]
    assert policies == ["always", "always", "ask", "standing", "best"]
    save_settings(settings)
    assert load_settings() == (settings, "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAMPLE[:90], "damaged"),
        (b"", "damaged"),
        (b"\xff\xfe", "damaged"),
        (b'{"x":' + b"[" * 100_000, "damaged"),
        (SAMPLE.replace(b"0.6", b"60"), "master_volume"),
        (b'{"version": 2, "window": "wide"}', "newer version"),
        (b" " * 2**21, "larger than"),
    ],
    ids=["cut", "empty", "not-utf8", "deep", "out-of-range", "newer", "huge"],
)
def test_a_bad_file_is_set_aside_and_named(content, cause, home):
    for number in (1, 2):
        put(content)
        settings, fault = load_settings()
        assert settings == Settings()
        assert cause in fault
        assert f"settings-set-aside-{number}.json" in fault
        save_settings(settings)
    assert [path.read_bytes() for path in home.glob("settings-set-aside-*")] == [content, content]


def test_a_bad_file_that_cannot_be_moved_is_not_overwritten(monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    put(b"{")
    monkeypatch.setattr(Path, "rename", refuse)
    assert "cannot be set aside" in load_settings()[1]
    with pytest.raises(FileError):
        save_settings(Settings())
    assert settings_path().read_bytes() == b"{"


def test_the_player_is_told_of_a_bad_file():
    put(b"{")
    game = Driver()
    assert isinstance(game.top, Dialog)
    assert game.shows("settings-set-aside-1.json")


def test_changes_on_the_screen_persist():
    game = Driver(SettingsScreen, size=(1920, 1080))
    game.click("Reduced motion")
    game.tab_to("Music")
    game.press("left", "left")
    game.tab_to("Interface size")
    game.press("left")
    assert game.app.scale == 1.5
    game.click("Play")
    game.click("Ward off an enemy who comes near: more")
    game.step(1, seconds=1)
    kept = load_settings()[0]
    assert (kept.reduced_motion, kept.music_volume, kept.ui_scale) == (True, 0.4, 1.5)
    assert kept.policy("ward") == "always"


def test_a_key_is_rebound_and_a_clash_is_asked_about():
    game = Driver(lambda app: SettingsScreen(app, "keys"))
    game.click("Read the rules")
    game.press("f11")
    assert game.shows("“Full screen”")
    game.click("Cancel")
    assert game.app.settings.keys == {}
    game.click("Read the rules")
    game.press("f11")
    game.click("Use it anyway")
    assert game.app.settings.keys == {"rules": "f11", "full_screen": ""}
    game.press("f1")
    assert isinstance(game.top, SettingsScreen)
    game.press("f11")
    assert isinstance(game.top, RulesScreen)
    assert not game.app.settings.full_screen


class Blank(Screen):
    def draw(self, gui):
        pass


def test_default_keys_can_be_pressed_and_do_not_clash():
    game, keys, heard = Driver(Blank, blind=True), Keys(Settings()), []
    ids = [action for actions in ACTIONS.values() for action in actions]
    assert len(ids) == len(set(ids))
    game.app.keys.action = lambda key, _: heard.append(key)
    for action in filter(keys.key, ids):
        assert keys.key(action) not in RESERVED, action
        assert keys.clashes(action, keys.key(action)) == [], action
        game.act(action)
        assert heard[-1] == keys.key(action)
