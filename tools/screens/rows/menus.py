"""The title, and the menus that it leads to."""

from pathlib import Path

from game.play.lessons import record_passed
from game.play.skirmish.plan import Band, SkirmishPlan
from game.play.skirmish.warbands import roster
from game.storage.files import write_whole
from game.storage.folders import data_folder, scenario_folder
from game.storage.packs.contents import read_pack
from game.storage.packs.installing import earlier_version, install
from game.ui.app import App
from game.ui.screens import launch
from game.ui.screens.briefing import BriefingScreen
from game.ui.screens.lessons import LessonsScreen, first_lesson
from game.ui.screens.packs import InstallScreen, PacksScreen
from game.ui.screens.picker import PickerScreen
from game.ui.screens.rules import RulesScreen
from game.ui.screens.settings import KeyPrompt, SettingsScreen
from game.ui.skirmish.screen import SkirmishScreen
from tools.screens.rows import row
from tools.screens.rows.samples import LONG_NAME, scenario, scenario_text, session


@row
def title(app: App, awkward: bool) -> None:
    app.top.shown()


@row
def lessons(app: App, awkward: bool) -> None:
    app.push(LessonsScreen(app))


@row
def lesson(app: App, awkward: bool) -> None:
    first_lesson(app)


@row
def picker(app: App, awkward: bool) -> None:
    write_whole(scenario_folder() / "good.toml", scenario_text(awkward).encode())
    app.push(PickerScreen(app, "own" if awkward else "battles"))


@row
def puzzles(app: App, awkward: bool) -> None:
    record_passed({"1_the_price", "3_the_decoy"}, "puzzles")
    app.push(PickerScreen(app, "puzzles"))


@row
def picker_faults(app: App, awkward: bool) -> None:
    broken = scenario_text(awkward).replace('"glaive"', '"longspeer"').replace('"f4"', '"h1"')
    write_whole(scenario_folder() / "broken.toml", broken.encode())
    write_whole(scenario_folder() / "good.toml", scenario_text(awkward).encode())
    app.push(PickerScreen(app, "own"))


def _pack_folder(awkward: bool) -> Path:
    folder = data_folder() / "to_pack"
    about = (
        f'name = "The Wars of {LONG_NAME}"\nauthor = "{LONG_NAME}"\ndescription = "{"A long tale. " * 20}"'
    )
    write_whole(folder / "ford.toml", scenario_text(awkward).encode())
    write_whole(folder / "atbay-pack.toml", about.encode() * awkward)
    return folder


@row
def packs(app: App, awkward: bool) -> None:
    pack = read_pack(_pack_folder(awkward))
    app.push(PacksScreen(app, install(pack, earlier_version(pack.receipt)).id))


@row
def pack_update(app: App, awkward: bool) -> None:
    packs(app, awkward)
    app.push(screen := InstallScreen(app, _pack_folder(awkward)))
    screen.reading.result()
    screen.update(0)


@row
def briefing(app: App, awkward: bool) -> None:
    app.push(BriefingScreen(app, scenario(awkward), lambda: launch.fight(app, session(awkward))))


@row
def skirmish(app: App, awkward: bool) -> None:
    bands = tuple(Band("recruit", team) for team in range(4))
    plan = SkirmishPlan(bands, "village", 26, 20, contest="raid", points=300) if awkward else SkirmishPlan()
    app.push(SkirmishScreen(app, plan))


@row
def skirmish_shop(app: App, awkward: bool) -> None:
    app.push(screen := SkirmishScreen(app, SkirmishPlan(points=1000 if awkward else 120)))
    if awkward:
        screen.draft.buy(0, roster())
    screen.shop(0)


@row
def settings(app: App, awkward: bool) -> None:
    app.push(SettingsScreen(app))


@row
def settings_play(app: App, awkward: bool) -> None:
    app.push(SettingsScreen(app, "play"))


@row
def settings_keys(app: App, awkward: bool) -> None:
    app.push(SettingsScreen(app, "keys"))


@row
def key_prompt(app: App, awkward: bool) -> None:
    settings_keys(app, awkward)
    app.push(KeyPrompt(app, "rules"))


@row
def rules(app: App, awkward: bool) -> None:
    app.push(RulesScreen(app))


@row
def error(app: App, awkward: bool) -> None:
    app.tell(
        "That file cannot be played",
        f"{LONG_NAME}.toml:3: unknown weapon `longspeer`\n" * (60 if awkward else 2),
    )
