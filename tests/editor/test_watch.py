from game.play.session import Session
from game.storage.scenario import load_scenario
from game.ui.editor.watch import Watch
from tests.format.texts import DUEL, changed
from tests.ui.driver import Driver


def test_a_save_restarts_the_battle_and_a_bad_one_leaves_it_playing(tmp_path, capsys):
    (path := tmp_path / "duel.toml").write_text(DUEL)
    game = Driver(lambda app: Watch(app, path, Session(load_scenario(path)), Session).screen, blind=True)
    first = game.top
    for slip in ("lether", "leathr x"):
        path.write_text(changed("leather", slip))
        game.until(lambda slip=slip: game.shows(f"unknown armour `{slip}`"), frames=20)
        assert game.app.screens[1:-1] == [first]
    assert "duel.toml:17: unknown armour" in capsys.readouterr().err
    path.write_text(changed("Duel", "Second Duel"))
    game.until(lambda: game.shows("Reloaded duel.toml"), frames=20)
    assert (len(game.app.screens), game.top.session.scenario.name) == (2, "Second Duel")
    game.app.pop()
    path.write_text(DUEL)
    game.step(10, 0.1)
    assert len(game.app.screens) == 1
