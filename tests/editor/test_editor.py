import pytest
from msgspec.structs import replace

from game import SCENARIOS
from game.storage.folders import scenario_folder
from game.storage.scenario import load_scenario, scenario_files, usual_rules
from game.storage.scenario.edit.document import Document
from game.ui.editor import trial
from game.ui.editor.files import editor_of
from game.ui.editor.forms.choose import ChooseScreen
from game.ui.editor.playtest import PlaytestScreen
from tests.format.texts import DUEL, WHOLE, changed
from tests.ui.driver import Driver
from tools.screens.table import scenario_text


class Author(Driver):
    def __init__(self, document=None):
        super().__init__(lambda app: editor_of(app, document), blind=True)
        self.editor = self.top

    def at(self, x, y):
        return self.editor.easel.board.camera.rect_of((x, y)).center

    def clicks(self, *wheres):
        for where in wheres:
            if isinstance(self.top, ChooseScreen) and where not in self.labels():
                self.step()
                self.type(where)
            self.click(where)

    @property
    def scenario(self):
        return self.editor.document.reading.scenario


def test_a_battle_from_nothing_by_mouse():
    game = Author()
    assert game.widget("Playtest").disabled
    game.clicks("Water", "Box")
    game.drag(game.at(7, 0), game.at(8, 30))
    game.clicks("Bridge", "Paint")
    game.drag(game.at(7, 5), game.at(8, 5))
    game.clicks("Mud", "Fill", game.at(15, 0), "Wagon")
    game.drag(game.at(1, 1), game.at(2, 1))
    game.clicks("Fighters", game.at(5, 5), game.at(7, 0))
    assert game.shows("No one can stand at h1")
    game.clicks("Place a fighter for Foes.", "Militia", game.at(12, 5), game.at(12, 6))
    game.click(game.at(12, 6), button=3)
    game.drag(game.at(12, 5), game.at(13, 4))
    game.clicks(game.at(5, 5), "Weapons", "Battleaxe", "Hit points: more", "Zones")
    game.drag(game.at(0, 4), game.at(0, 6))
    game.clicks("Name it", "Goals", "Add a goal", "Side", "Foes", "Add a goal", "Rounds: less")
    game.clicks("Rules", "Called shots", "Save", "Save")
    scenario = load_scenario(scenario_folder() / "untitled.toml")
    assert scenario.grid.rows[4:6] == (".......~~,,,,,,,", ".......==,,,,,,,")
    assert scenario.grid.rows[10] == scenario.grid.rows[4]
    assert [(prop.kind, prop.width) for prop in scenario.grid.props] == [("wagon", 2)]
    assert [(u.profile.id, u.profile.side, u.at, u.weapons[0].id) for u in scenario.units] == [
        ("town_guard", "heroes", (5, 5), "battleaxe"),
        ("militia", "foes", (13, 4), "spear"),
    ]
    assert (
        scenario.units[0].profile.max_hp
        == game.editor.document.reading.armoury.types["town_guard"].profile.max_hp + 1
    )
    assert [(g.side, g.kind, g.zone, g.rounds) for g in scenario.goals] == [
        ("foes", "reach", "mark", 0),
        ("heroes", "survive", None, 4),
    ]
    assert not scenario.rules.called_shots
    assert game.shows("ready to play")


def test_a_battle_from_nothing_by_keyboard():
    game = Author()
    game.press("down", "x", "shift+right", "shift+down", "return", "delete")
    assert [row[8:10] for row in game.scenario.grid.rows[5:7]] == ["##", "#."]
    game.press("2", "return", "c", "n", "down", "down", "return", "shift+right", "return")
    game.press("3", "left", "left", "return")
    game.type("Far Bank")
    game.press("return", "7")
    game.tab_to("Title")
    game.type("Keys")
    game.press("ctrl+s", "return")
    scenario = load_scenario(scenario_folder() / "keys.toml")
    assert [(u.profile.type, u.at) for u in scenario.units] == [("town_guard", (9, 6)), ("pikeman", (10, 8))]
    assert (scenario.name, scenario.zones) == ("Keys", {"Far_Bank": ((8, 8),)})


def test_a_file_of_format_1_stays_so_until_it_is_moved():
    game = Author(Document(DUEL))
    game.clicks("Rules", "Warding")
    assert game.scenario.rules == replace(usual_rules(1), warding=False)
    assert "levy" not in game.editor.document.reading.armoury.types
    before = game.editor.document.text
    game.click("Move to format 2")
    assert game.editor.document.text == before.replace("format = 1", "format = 2")
    assert game.scenario.rules == replace(usual_rules(2), warding=False)
    assert "Move to format 2" not in game.labels()


def test_format_2s_keys_are_set_and_left_out_again():
    game = Author(Document(text := changed("format = 1", "format = 2\narmour.leather.bare = 'legs'")))

    def switch_all():
        game.clicks("Rules", "Second rank", "Shove", "Sides", "Wards ready", "Fighters", game.at(0, 0))
        if "Legs" not in game.labels():
            game.clicks("More gear…", "Covered parts")
        game.click("Legs")

    switch_all()
    rules, ann = game.scenario.rules, game.scenario.units[0].profile
    assert not rules.second_rank and set(usual_rules(2).orders) - set(rules.orders) == {"shove"}
    assert game.scenario.sides[0].wards_ready and ann.covered == ("legs",)
    switch_all()
    assert game.scenario == Document(text).reading.scenario
    assert not any(key in game.editor.document.text for key in ("covered", "orders", "wards_ready"))


def test_a_stroke_is_one_step_to_undo():
    game = Author(Document(DUEL))
    game.drag(game.at(3, 0), game.at(5, 0))
    assert game.scenario.grid.rows[0] == "..####"
    game.press("ctrl+z")
    assert game.editor.document.text == DUEL
    game.press("ctrl+y")
    assert game.scenario.grid.rows[0] == "..####"


def test_a_fault_shows_at_once_and_leads_to_its_fighter():
    game = Author(Document(DUEL))
    game.click(game.at(3, 2))
    (fault,) = game.editor.document.report.faults
    assert game.shows("`bob` stands on a wall")
    game.clicks(fault.message, "Move", game.at(4, 2))
    assert game.editor.document.report.scenario.units[1].at == (4, 2)


def test_every_kind_of_goal_can_be_chosen_and_is_sound():
    game = Author(Document(DUEL))
    game.clicks("Goals", "Add a goal")
    for label in (
        "Bring down a fighter",
        "Hold a zone",
        "Escort a fighter",
        "Survive",
        "Reach a zone",
        "All of several",
    ):
        game.clicks("Kind", label)
        assert game.editor.document.report.faults == (), label
    game.click("Add: Parts")
    assert len(game.scenario.goals[0].parts) == 2


def test_changing_one_key_changes_one_line():
    game = Author(Document(WHOLE))
    game.clicks("Rules", "Round limit: more")
    assert game.editor.document.text == changed("round_limit = 12", "round_limit = 13", WHOLE)


@pytest.mark.parametrize("leave", ["Back", "New, A battle"])
def test_it_asks_before_discarding_work(tmp_path, leave):
    (path := tmp_path / "duel.toml").write_text(DUEL)
    game = Author(Document.open(path))
    leave = leave.split(", ")
    game.clicks(game.at(5, 0), *leave, "Cancel")
    assert game.top is game.editor
    assert (game.editor.document.dirty, path.read_text()) == (True, DUEL)
    game.clicks(*leave, "Save")
    assert load_scenario(path).grid.rows[0] == "..#..#"
    assert game.top is not game.editor or game.editor.document.path is None


def test_it_asks_before_overwriting_another_programs_change(tmp_path):
    (path := tmp_path / "duel.toml").write_text(DUEL)
    game = Author(Document.open(path))
    path.write_text(DUEL + "# new\n")
    game.clicks(game.at(5, 0), "Save", "Save a copy", "Save")
    assert game.shows("already exists")
    game.click("Cancel")
    assert path.read_text().endswith("# new\n")


def test_a_failed_save_says_so_and_keeps_the_work(tmp_path):
    (tmp_path / "file").write_text("")
    game = Author(Document(DUEL, tmp_path / "file" / "duel.toml"))
    game.clicks(game.at(5, 0), "Back", "Save")
    assert game.shows("cannot be written")
    game.click("Cancel")
    assert game.top is game.editor
    assert load_scenario(game.editor.rescue()).grid.rows[0] == "..#..#"


def test_a_shipped_file_is_saved_as_the_players_own():
    path = scenario_files(SCENARIOS)[0]
    game = Author(Document.open(path))
    game.clicks("Save", "Save")
    assert [copy.read_bytes() for copy in scenario_files(scenario_folder())] == [path.read_bytes()]


def test_one_key_playtests_and_comes_back():
    game = Author(Document(DUEL))
    game.press("f5")
    assert isinstance(game.top, PlaytestScreen)
    game.press("f5")
    assert game.top is game.editor
    assert not list(scenario_folder().parent.rglob("*save*/*"))


def test_one_key_simulates(monkeypatch):
    monkeypatch.setattr(trial, "BATTLES", 1)
    game = Author(Document(DUEL + "hp = 500\nbab = 20"))
    game.press("f6")
    game.until(lambda: game.top.simulation)
    game.top.simulation.poll(60)
    game.app.draw()
    assert game.shows("Red played by veteran 0%")
    assert game.shows("Blue played by veteran 100%")
    game.click("Done")
    assert game.top is game.editor


def test_every_tab_and_dialog_fits_with_long_names():
    game = Author(Document(scenario_text(awkward=True)))
    for key in "vr987654321":
        game.press(key)
        assert game.faults() == [], key
    game.press("1")
    for label in ("Resize…", "Open", "Save as"):
        game.click(label)
        assert game.top is not game.editor
        assert game.faults() == [], label
        game.click("Cancel")
