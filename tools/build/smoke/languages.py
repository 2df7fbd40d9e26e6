"""Languages: the one that is set, and the one that the system has."""

import subprocess

from game.storage.languages.catalogues import LANGUAGES, files_of
from game.storage.languages.po import read_po_file
from tools.build.bundle.desk import Desk, expect, tool
from tools.build.smoke.player import BATTLE, choose_on_the_title, finish_the_drill, start_afresh, stored


def speak_each_language(desk: Desk) -> None:
    """The download has Babel without its data on locales, and must compile its own catalogues."""
    (desk.work / "nothing.txt").touch()
    for path in LANGUAGES.glob("*/rules.po"):
        start_afresh(desk, language=path.parent.name)
        words = max(str(read_po_file(path)["{unit} to act."].string).split("{unit}"), key=len)
        desk.command("referee", BATTLE, "nothing.txt", says=words)
    desk.command("translate", BATTLE, "es", says="to translate")


def _expect_an_autosave_in(desk: Desk, code: str) -> None:
    """Its name is a word that the window has translated, and that can be read from outside."""
    word = next(file["Autosave"].string for file in map(read_po_file, files_of(code)) if "Autosave" in file)
    save, *_ = desk.until("an autosave", lambda: stored(desk, "saves/auto-*.json"))
    expect(save["label"]["name"] == word, f"the autosave is called {save['label']['name']}, not {word}")


def follow_a_russian_system(desk: Desk) -> None:
    start_afresh(desk, language="")
    # Wine takes Windows' language from the locale, which has to exist.
    locale = "ru_RU.UTF-8"
    subprocess.run([tool("localedef"), "-i", "ru_RU", "-f", "UTF-8", desk.root / locale], check=True)
    with desk.set_to(LANG=locale, LOCPATH=str(desk.root)):
        desk.open("play", BATTLE, "--ai", "raiders=recruit")
        _expect_an_autosave_in(desk, "ru")
        desk.photograph("russian")
        finish_the_drill(desk)
        desk.photograph("russian result")
        desk.close()


def change_to_spanish(desk: Desk) -> None:
    desk.open()
    choose_on_the_title(desk, "Settings")
    # Past Back, three tabs and three settings of the display. Spanish follows English.
    desk.press(*["Tab"] * 8, "Right")
    desk.until("the language to be kept", lambda: stored(desk, "settings.json")[0]["language"] == "es")
    desk.photograph("spanish")
    desk.press("Escape")
    choose_on_the_title(desk, "Battles")
    desk.until("a battle", lambda: stored(desk, "saves/auto-*.json"), pressing=("Return",))
    _expect_an_autosave_in(desk, "es")
    desk.close()
