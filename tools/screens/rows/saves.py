"""Saving, loading and replays."""

from game.play import saves
from game.play.replay import Replay
from game.storage.files import write_whole
from game.ui import thumbnails
from game.ui.app import App
from game.ui.board import preview
from game.ui.screens import launch
from game.ui.screens.replay import ReplayScreen, TakeOver
from game.ui.screens.saves import LoadScreen, ReplaysScreen, SaveScreen
from tools.screens.rows import row
from tools.screens.rows.samples import LONG_NAME, scenario, session


def _some_saves(awkward: bool) -> None:
    picture = thumbnails.encode(preview(session(awkward).state, thumbnails.SIZE))
    write_whole(saves.saves_folder() / "torn.json", b'{"format": "atbay-save", "vers')
    for name, share in (("Before the bridge", 0), (LONG_NAME if awkward else "Holding on", 0.6)):
        saves.save_named(session(awkward, share), name, picture)


@row
def save(app: App, awkward: bool) -> None:
    _some_saves(awkward)
    launch.fight(app, played := session(awkward, 0.5))
    app.push(SaveScreen(app, played))


@row
def load(app: App, awkward: bool) -> None:
    _some_saves(awkward)
    app.push(LoadScreen(app))


@row
def replays(app: App, awkward: bool) -> None:
    saves.save_to(session(awkward, 1), saves.replays_folder() / "last.json", scenario(awkward).name)
    app.push(ReplaysScreen(app))


@row
def replay(app: App, awkward: bool) -> None:
    app.push(viewer := ReplayScreen(app, saves.capture(session(awkward, 1), "Replay")))
    viewer.jump(1)


@row
def take_over(app: App, awkward: bool) -> None:
    replay(app, awkward)
    app.push(TakeOver(app, Replay(saves.capture(session(awkward, 1), "Replay"))))
