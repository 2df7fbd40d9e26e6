"""The one save, and march files of a player's own."""

import re
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from game.cli.app import app
from game.play.march.keeping import Keeper
from game.play.march.run import March
from game.play.saves import list_saves
from game.storage.files import FileError
from game.storage.folders import scenario_folder
from game.storage.march.atlas import FOLDER, check_march, load_atlas, march_files
from game.storage.march.record import battle_path, read_honours, run_path
from game.storage.scenario import scenario_files
from game.storage.scenario.spec import march as spec
from tests.march.marches import ATLAS, at_battle, begun, on_the_road
from tools.languages import extract

TESTS = Path(__file__).parent.parent
PAGE = (TESTS.parent / "docs" / "march-files.md").read_text(encoding="utf-8")
EXAMPLE = "\n".join(re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL))


def kept(march):
    keeper = Keeper()
    keeper.begin(march)
    return keeper


def reopened():
    keeper = Keeper()
    return keeper, keeper.load()


def test_a_battle_goes_on_from_any_beat_with_the_dice_that_it_would_have_had():
    march = begun(at_battle("gate", extra="chest"))
    unbroken = march.session()
    unbroken.seat("company", "recruit")
    kept(march)
    for _stop in range(4):
        keeper, loaded = reopened()
        session = keeper.session(loaded)
        assert session.history == unbroken.history
        assert not session.can_rewind
        session.seat("company", "recruit")
        for _beat in range(9):
            assert session.poll() == unbroken.poll()
            keeper.note(session)
        keeper.wait()
    assert list_saves() == []


def test_a_battle_is_not_taken_for_the_same_one_of_another_march_and_a_damaged_one_is_set_aside():
    march = begun(at_battle())
    keeper = kept(march)
    session = keeper.session(march)
    session.seat("company", "recruit")
    session.poll()
    keeper.note(session)
    keeper.close()
    assert len(kept(march).session(march).history) == 1
    battle_path().write_text("{")
    keeper, march = reopened()
    assert len(keeper.session(march).history) == 1
    assert "kept as battle-set-aside-1.json" in keeper.fault()


def test_a_second_copy_cannot_choose_again_what_the_first_has_chosen():
    march = on_the_road()
    first, (second, _same) = kept(march), reopened()
    first.keep(march.choose(0))
    with pytest.raises(FileError, match="Another copy"):
        second.keep(march.choose(1))
    assert reopened()[1] == march.choose(0)


@pytest.mark.parametrize(("rank", "leg", "opened"), [(1, 3, 2), (0, 3, 1), (1, 2, 1)])
def test_only_a_win_that_is_not_gentle_opens_a_rank_and_a_chronicle_is_entered_once(rank, leg, opened):
    keeper, over = kept(on_the_road()), on_the_road(rank=rank, leg=leg, heart=0 if leg < 3 else 1)
    keeper.keep(over)
    keeper.honour(over)
    assert (read_honours().highest_open, len(read_honours().finished)) == (opened, 1)


def test_the_stored_samples_open_and_go_on():
    shutil.copytree(TESTS / "samples" / "march", run_path().parent)
    keeper, march = reopened()
    session = keeper.session(march)
    assert (march.stage, march.run.seed, len(session.history) > 1) == ("battle", 4, True)
    assert read_honours().finished[0].seed == 3


@pytest.mark.parametrize("change", [{"step": 40}, {"start": "nobody"}, {"owed": ("nobody",)}, {"ways": ()}])
def test_a_save_that_names_what_is_not_there_is_refused_and_left_alone(change):
    kept(March(ATLAS, replace(on_the_road().run, **change)))
    before = run_path().read_bytes()
    with pytest.raises(FileError, match="no longer on the road"):
        reopened()
    assert run_path().read_bytes() == before


def installed(text):
    folder = scenario_folder() / "packs" / "chase"
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(FOLDER / "set_pieces" / "squires_common.toml", folder / "lodge.toml")
    (folder / "march.toml").write_text(text, encoding="utf-8")
    return folder / "march.toml"


def test_the_page_s_example_adds_a_region_that_a_march_can_draw_and_needs_from_then_on():
    path = installed(EXAMPLE)
    assert CliRunner().invoke(app, ["check", str(path)]).output == f"{path}: sound\n"
    assert path not in scenario_files(scenario_folder())
    atlas, faults = load_atlas()
    marches = {(march := on_the_road(seed, "friars", atlas)).region.id: march for seed in range(8)}
    assert (faults, set(marches), len(atlas.ranks)) == ((), {"levels", "chase"}, len(ATLAS.ranks) + 1)
    march = marches["chase"].choose(0)
    assert (march.way.id, "#" in "".join(march.scenario().grid.rows)) == (
        "verderers",
        march.way.battle == "den",
    )
    kept(march)
    assert reopened()[1] == march
    path.unlink()
    with pytest.raises(FileError, match=r"needs packs/chase/march\.toml"):
        reopened()


def test_a_march_that_began_without_a_pack_goes_on_without_it():
    kept(on_the_road())
    installed(EXAMPLE)
    assert "monks" not in reopened()[1].atlas.bands


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"levy", "levy", "wrestler"]', '"levy", "levi", "wrestler"]', "unknown type `levi`"),
        ('leader = "mad_abbot"', "", "about a leader"),
        ('regions = ["chase"]', 'regions = ["fen"]', "`chase` has no foes"),
        ('region = "chase"', 'region = "fen"', "`chase` has no end"),
        ('"lodge.toml"', '"../../lodge.toml"', "folder"),
        ('["sergeant", "levy"', '["ogre", "levy"', "too big"),
        ("chance = 60", "", "cannot go otherwise"),
        ("choices]]\nlabel", 'choices]]\nif = "heart > 1"\nlabel', "nothing to choose"),
        ("leg = 1", "", "has no `leg`"),
        ('["event", "market"]', "[]", "has no way"),
    ],
)
def test_a_fault_is_named_and_its_file_left_out(old, new, said):
    faults = check_march(installed(EXAMPLE.replace(old, new)))
    assert said in faults[0].message
    assert load_atlas() == (ATLAS, faults)


def test_the_game_s_own_files_have_no_warning_and_their_text_is_there_to_translate():
    assert [fault for path in march_files(FOLDER) for fault in check_march(path)] == []
    assert {"Put it in the pot", "Eel End", "Old Mortgage", "For the county!", "Huntsman"} <= {
        message.id for message in extract._march()
    }


def test_the_page_names_every_key():
    tables = (
        spec.GroundSpec,
        spec.RegionSpec,
        spec.BandSpec,
        spec.SetPieceSpec,
        spec.EventChoiceSpec,
        spec.EventSpec,
    )
    keys = {
        key for table in (*tables, spec.StartSpec, spec.TextsSpec) for key in table.__struct_encode_fields__
    }
    assert {key for key in keys if not re.search(rf"[`.]{key}`|\b{key} =", PAGE)} == set()
