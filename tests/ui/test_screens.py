"""The menus, used as a player uses them."""

import errno

import pytest

from game.model.scenario import Rules
from game.play import saves
from game.play.luck import luck
from game.play.session import Session
from game.storage.files import write_whole
from game.storage.folders import scenario_folder
from game.storage.scenario import usual_rules
from game.storage.scenario.spec import FORMAT
from game.ui import thumbnails
from game.ui.battle.screen import BattleScreen
from game.ui.screens import launch
from game.ui.screens.manual import read_sections
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.result import ResultScreen, headline
from game.ui.screens.title import TitleScreen
from tests.boards import fighter, scenario
from tests.ui.driver import Driver, leave_unpainted
from tools.screens.table import scenario_text, session


@pytest.fixture
def game(monkeypatch):
    leave_unpainted(monkeypatch)
    game = Driver(blind=True)
    yield game
    game.app.close()


def pause_a_battle(game):
    launch.fight(game.app, played := session(False, 0.4))
    game.top.pause()
    game.step()
    return played


def test_a_bad_scenario_shows_its_faults_and_hides_no_other(game):
    write_whole(
        scenario_folder() / "a.toml", scenario_text(False).replace('"glaive"', '"longspeer"').encode()
    )
    write_whole(scenario_folder() / "b.toml", scenario_text(False).encode())
    game.click("Battles")
    game.click("Your own")
    game.until(lambda: "My Battle" in game.labels())
    assert game.shows("did you mean `longspear`?")
    assert "Play" not in game.labels()
    game.click("My Battle")
    game.click("Seat of Raiders: less")
    game.click("Play")
    assert game.shows("Survive to the end of round 5")
    game.click("To battle")
    assert game.top.session.seats == {"watch": "human", "raiders": "human"}


def test_a_battle_is_started_and_left_by_keyboard_alone(game):
    game.tab_to("Battles")
    game.press("return")
    game.until(lambda: len(game.top.entries) > 2)
    second = game.top.entries[1].scenario
    game.press("down", "down", "up")
    while not isinstance(game.top, BattleScreen):
        was = game.top
        game.press("return")
        assert game.top is not was
    assert game.top.session.scenario == second
    game.press("escape")
    game.tab_to("Quit to title")
    game.press("return")
    assert isinstance(game.top, TitleScreen)


def test_a_named_save_by_mouse_alone_and_continue(game):
    assert "Continue" not in game.labels()
    played = pause_a_battle(game)
    for _ in range(2):
        game.click("Save")
        game.click("Save")
    assert game.shows("There is already a save called")
    game.click("Replace")
    (named,) = [each for each in saves.list_saves() if each.label.name.startswith("My Battle")]
    assert thumbnails.decode(named.label.thumbnail, (64, 36))
    game.click("Quit to title")
    game.click("Continue")
    assert game.top.session is not played
    assert (game.top.session.state, game.top.session.dice.state) == (played.state, played.dice.state)


def test_a_full_disk_is_explained_and_the_old_save_kept(game, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = saves.save_named(session(False), "Mine")
    before = path.read_bytes()
    pause_a_battle(game)
    game.click("Save")
    game.type("Mine")
    monkeypatch.setattr("os.fsync", full)
    game.press("return", "return")
    assert game.shows("No space left on device")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:200], "is damaged"),
        (lambda text: text.replace(b'"version":2', b'"version":9'), "newer version"),
        (lambda text: text.replace(b'"max_hp":28', b'"max_hp":29'), "checksum"),
    ],
)
def test_a_bad_save_is_named_and_refused_and_the_rest_load(game, spoil, cause):
    good = saves.save_named(session(False), "Good", b"not a picture")
    write_whole(saves.saves_folder() / "zz.json", spoil(good.read_bytes()).replace(b'"Good"', b'"Bad"'))
    game.top.shown()
    game.app.draw()
    game.click("Continue")
    assert game.shows("zz.json")
    assert game.shows(cause)
    game.click("OK")
    assert game.widget("Load").disabled
    game.click("Delete")
    game.click("Delete")
    assert [each.path for each in saves.list_saves()] == [good]
    game.click("Load")
    assert game.top.session.state == session(False).state


def test_dropped_files(game, tmp_path):
    played = pause_a_battle(game)
    (tmp_path / "bad.toml").write_text("name = ")
    for bad in (tmp_path / "bad.toml", tmp_path / "missing.json"):
        game.drop(bad)
        assert game.shows("That file cannot be played")
        game.press("escape")
        assert game.top.session is played
    game.drop(saves.save_to(session(False), tmp_path / "Ma partie é.json"))
    assert (len(game.app.screens), game.top.session.state) == (2, session(False).state)
    (tmp_path / "good.toml").write_text(scenario_text(False), encoding="utf-8")
    game.drop(tmp_path / "good.toml")
    assert "To battle" in game.labels()


def test_the_result_gives_losses_and_luck_and_leads_to_the_replay(game):
    over = session(False, 1)
    game.app.push(ResultScreen(game.app, over, {"Done": game.app.redraw}))
    game.step()
    assert game.shows(over.scenario.side(over.state.ended.winner).ending)
    for fortune in luck(over.events, over.state).values():
        assert game.shows(f"Won {fortune.won} of {fortune.checks} rolls; {fortune.expected:.1f} expected")
    game.click("Watch replay")
    assert isinstance(game.top, ReplayScreen)


def test_the_headline_takes_the_players_part():
    over = session(False, 1)
    winner = over.state.ended.winner
    (loser,) = set(over.seats) - {winner}
    headlines = []
    for humans in ([winner], [loser], [winner, loser]):
        over.seats = {side: "human" if side in humans else "recruit" for side in over.seats}
        headlines.append(headline(over))
    assert headlines == [
        "Victory",
        "Defeat",
        f"Victory to {over.scenario.side(winner).name.replace('The ', 'the ')}",
    ]


def test_a_replay_plays_steps_jumps_exports_and_is_taken_over(game, home):
    over = session(False, 1)
    saves.save_to(over, saves.replays_folder() / "one.json")
    game.click("Replays")
    game.app.settings.animation_speed = float("inf")
    game.click("Watch")
    viewer, replay = game.top, game.top.replay
    game.until(lambda: not viewer.playing)
    assert (viewer.board.state, viewer.events) == (over.state, list(over.events))
    assert game.widget("Take over").disabled

    game.click("Round 1")
    game.click("Next round")
    assert (replay.position, viewer.board.state.round.number) == (replay.rounds[2], 2)
    before = viewer.board.state, list(viewer.events)
    game.click("Step forward")
    assert replay.position == replay.rounds[2] + 1
    game.act("replay_back")
    assert (viewer.board.state, viewer.events) == before

    for label in ("Script", "Text"):
        game.click(label)
        game.press("return")
    assert {path.read_text(encoding="utf-8") for path in home.glob("exports/*")} == {
        replay.script(),
        replay.log_text(),
    }
    game.click("Take over")
    game.click("Seat of Raiders: less")
    game.click("Take over")
    assert (game.top.session.state, game.top.session.seats["raiders"]) == (before[0], "human")


def test_markdown_is_read_into_sections():
    page = "# T\nPre\namble\n## A\n- one\n  more\n2. two\n## B\n| x | y |\n|---|:-:|\n| 1 | 2 |\n\nEnd"
    assert [(section.title, [block.rows for block in section.blocks]) for section in read_sections(page)] == [
        ("T", [[["Pre amble"]], [["A"]], [["•", "one more"]], [["2.", "two"]]]),
        ("B", [[["x", "y"], ["1", "2"]], [["End"]]]),
    ]


def test_terms_are_explained_by_a_replays_own_rules_and_else_by_the_latest(game):
    game.click("Settings")
    assert game.app.gui.rules == usual_rules(FORMAT)
    start = scenario(fighter("a", "red", "a1"), fighter("b", "blue", "j5"), more="rules.head_damage = 7")
    game.app.push(ReplayScreen(game.app, saves.capture(Session(start), "Replay")))
    game.step()
    assert game.app.gui.rules == Rules(head_damage=7)
