"""Which language is used, and that a faulty one harms nothing."""

import json
import plistlib

import pytest
from typer.testing import CliRunner

from game.cli.app import app
from game.play.session import Session
from game.storage.languages.catalogues import speak, wanted_language
from game.storage.scenario import find_scenario, load_scenario
from game.storage.settings import load_settings
from game.ui.battle.panels.log import LogPanel
from game.ui.screens.settings import SettingsScreen
from game.words import translation
from game.words.translation import _, ngettext
from tests.ui.driver import Driver

RUSSIAN = r"""
msgid ""
msgstr "X-Language-Name: Русский\nPlural-Forms: nplurals=3; plural=n%10==1 ? 0 : n%10<5 ? 1 : 2;\n"

msgid "Settings"
msgstr "Настройки"

msgid "Language"
msgstr "Язык"

msgid "Round {number}"
msgstr "Раунд {number}"

msgid "{count} battle"
msgid_plural "{count} battles"
msgstr[0] "{count} бой"
msgstr[1] "{count} боя"
msgstr[2] "{count} боёв"

msgid "{unit} is down"
msgstr "{боец} падает"

msgid "{unit} to act."
msgstr "Ходит {unit}."

msgctxt "story"
msgid "Xenith"
msgstr "Ксенит"
"""


@pytest.fixture(autouse=True)
def russian(shelf):
    (shelf / "ru").mkdir(parents=True)
    (path := shelf / "ru/interface.po").write_text(RUSSIAN, "utf-8")
    return path


@pytest.mark.parametrize(
    ("variables", "setting", "code"),
    [
        ({}, "", "en"),
        ({"LANG": "ru_RU.UTF-8"}, "", "ru"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, "", "en"),
        ({"LANG": "de_DE", "LANGUAGE": "de:ru:en"}, "", "ru"),
        ({"LANG": "de_DE"}, "", "de"),
        ({"LANG": "ru_RU"}, "en", "en"),
        ({"ATBAY_LANGUAGE": " RU-ru "}, "en", "ru"),
        ({"ATBAY_LANGUAGE": "../ru"}, "../ru", "en"),
    ],
)
def test_the_variable_beats_the_setting_which_beats_the_system(variables, setting, code, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert wanted_language(setting) == code


def test_macos_is_asked_by_its_preferences(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    (folder / ".GlobalPreferences.plist").write_bytes(plistlib.dumps({"AppleLanguages": ["uk-UA", "ru-UA"]}))
    assert wanted_language("") == "ru"


def test_plurals_are_the_languages_own_and_a_faulty_message_stays_english():
    speak("ru")
    assert [ngettext("{count} battle", "{count} battles", n)[8:] for n in (21, 3, 7)] == [
        "бой",
        "боя",
        "боёв",
    ]
    assert _("{unit} is down") == "{unit} is down"


def test_the_compiled_copy_is_never_stale_or_damaged(russian, home):
    def said():
        speak("en")
        speak("ru")
        return _("Settings")

    assert said() == "Настройки"
    russian.write_text(RUSSIAN.replace("Настройки", "Параметры"), "utf-8")
    assert said() == "Параметры"
    kept = home / "cache/languages/ru.mo"
    kept.write_bytes(kept.read_bytes().replace("Пара".encode(), "Кара".encode()))
    assert said() == "Параметры"
    russian.write_text("msgid oops")
    assert said() == "Settings"


def test_the_setting_takes_effect_at_once_and_is_kept():
    game = Driver(SettingsScreen, blind=True)
    assert game.shows("made by a language model")
    game.tab_to("Language")
    game.press("left")
    assert game.shows("Настройки") and game.shows("Русский")
    assert game.top.focus.widget.label == "Язык"
    game.app.close()
    assert load_settings()[0].language == "ru"
    speak("en")
    speak()
    assert translation.language() == "ru"


def test_a_battles_log_follows_the_language():
    session = Session(load_scenario(find_scenario("duel")), seed=1)
    log = LogPanel(session.scenario)
    log.latest(list(session.events))

    def lines():
        return ["".join(span.text for span in log.spans(deed)) for deed in log.chronicle.deeds]

    assert "Round 1" in lines()
    speak("ru")
    assert "Раунд 1" in lines()


def test_the_referees_prose_changes_and_its_facts_do_not(monkeypatch):
    def referee(*flags):
        return CliRunner().invoke(app, ["referee", "duel", "-", "--seed", "1", *flags], input="").stdout

    def facts():
        return [json.loads(line) | {"text": ""} for line in referee("--json").splitlines()]

    english = facts()
    monkeypatch.setenv("ATBAY_LANGUAGE", "ru")
    assert english and facts() == english
    assert "Ходит" in referee()
    assert ("xenith", "Ксенит") in [
        (u.profile.id, u.profile.name) for u in load_scenario(find_scenario("duel")).units
    ]
