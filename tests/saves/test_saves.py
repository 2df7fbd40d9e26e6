import errno
import json
import os
import zlib
from base64 import b64decode
from pathlib import Path
from random import Random
from typing import Literal

import msgspec
import pytest

from game import SCENARIOS
from game.model.events import Burned
from game.model.orders import END, Strike, Walk
from game.model.questions import AskWard
from game.play import saves
from game.play.autosave import BATTLES_KEPT, TURNS_KEPT, Autosaver
from game.play.replay import Replay
from game.play.session import Session
from game.storage import packing
from game.storage import saves as save_file
from game.storage.files import FileError
from game.storage.scenario import load_scenario, scenario_files
from game.storage.vetting import Unsound, vet
from game.words.referee.report import state_lines
from tests.boards import fighter, played, scenario, squares
from tools.stress.random_battles import legal_answer, random_scenario
from tools.stress.twin_battles import play_twins

SAMPLES = Path(__file__).parent.parent / "samples"


def mid_move():
    start = scenario(fighter("guard", "watch", "f3", "longspear"), fighter("thief", "gang", "a3", "dagger"))
    session = played(start, "guard ward; guard end")
    session.answer(Strike("charge", "guard"))
    session.answer("no")
    assert isinstance(session.state.question, AskWard)
    return session


def play_on(session, answers, seed=0):
    rng = Random(seed)
    while answers and not session.state.ended:
        session.answer(legal_answer(rng, session.state))
        answers -= 1
    return session


@pytest.mark.parametrize("seed", range(3))
def test_twins_stay_identical(seed, tmp_path):
    assert play_twins(seed, tmp_path / "twin.json", rounds=2) > 10


def test_version_1_opens_in_the_middle_of_a_move_and_does_not_reroll():
    session = saves.load(SAMPLES / "save-1.json")
    assert isinstance(session.state.question, AskWard)
    session.answer("yes")
    rolled = session.answer("no").events[1]
    assert rolled.faces == ((12,), (1,))


def test_version_2_opens_to_the_same_battle_as_version_1():
    old, new = (saves.open_save(SAMPLES / f"replay-{version}.json") for version in (1, 2))
    assert json.loads((SAMPLES / "replay-2.json").read_bytes())["version"] == 2
    assert new == old


def test_a_replay_of_version_1_plays_to_its_end():
    replay = Replay(saves.open_save(SAMPLES / "replay-1.json"))
    replay.seek(replay.length)
    assert replay.state.ended.winner == "blue"
    assert replay.log_text().splitlines()[-1] == replay.save.label.result


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text,
        lambda text: json.dumps(json.loads(text), indent=2).replace("\n", "\r\n"),
    ],
)
def test_a_save_that_an_editor_has_resaved_still_opens(resave, tmp_path):
    session = mid_move()
    path = saves.save_named(session, "Ünï/../côde")
    assert path.parent == saves.saves_folder()
    path.write_bytes(resave(path.read_text(encoding="utf-8")).encode())
    assert saves.load(path).state == session.state


def test_bad_saves_are_named_and_the_rest_still_list(monkeypatch):
    good = saves.save_named(mid_move(), "good")
    content = good.read_bytes()
    good.with_name("cut.json").write_bytes(content[:500])
    good.with_name("newer.json").write_bytes(content.replace(b'"version":2', b'"version":3'))
    good.with_name("huge.json").write_bytes(content + b" " * 100)
    good.with_name("deep.json").write_bytes(b'{"a":' + b"[" * 5000)
    monkeypatch.setattr(save_file, "SIZE_LIMIT", len(content) + 50)
    faults = {each.path.name: each.fault for each in saves.list_saves()}
    assert faults.pop(good.name) == ""
    for name, cause in {
        "cut": "damaged",
        "newer": "newer version",
        "huge": "limit",
        "deep": "damaged",
    }.items():
        assert f"{name}.json" in faults[f"{name}.json"]
        assert cause in faults[f"{name}.json"]
    assert saves.latest().path == good


def test_any_cut_or_changed_byte_is_refused_or_harmless(tmp_path):
    session, path, rng = mid_move(), tmp_path / "save.json", Random(1)
    content = saves.save_to(session, path).read_bytes()
    for _ in range(200):
        at = rng.randrange(len(content) - 2)
        path.write_bytes(content[:at] + rng.choice([b"", rng.randbytes(1) + content[at + 1 :]]))
        try:
            assert saves.load(path).state == session.state
        except FileError as error:
            assert "save.json" in str(error)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def unpack(content):
    plain = json.loads(content)
    del plain["check"]
    blocks = (json.loads(zlib.decompress(b64decode(block))) for block in plain["history"])
    return plain | {"history": [change for block in blocks for change in block]}


def forge(path, plain, blocks):
    plain = plain | {"history": blocks}
    path.write_bytes(msgspec.json.encode(plain | {"check": zlib.crc32(msgspec.json.encode(plain))}))


@pytest.mark.parametrize(
    ("blocks", "cause"),
    [
        ([zlib.compress(b" " * 2**22)], "limit of 1 MB"),
        ([zlib.compress(b"[" + b" " * 2**18 + b"]")] * 5, "limit of 1 MB"),
        ([zlib.compress(b"[]")[:-2]], "cut short"),
        ([b"not zlib"], "damaged"),
        ([], "beginning is missing"),
    ],
    ids=["one", "many", "cut", "garbled", "none"],
)
def test_a_history_that_unpacks_badly_is_refused(blocks, cause, tmp_path, monkeypatch):
    path = saves.save_to(mid_move(), tmp_path / "save.json")
    forge(path, unpack(path.read_bytes()), blocks)
    monkeypatch.setattr(save_file, "SIZE_LIMIT", 2**20)
    with pytest.raises(FileError, match=cause):
        saves.open_save(path)


def test_a_save_that_could_not_be_opened_for_its_size_is_not_written(tmp_path, monkeypatch):
    session = play_on(Session(random_scenario(5), seed=5), 60)
    path = saves.save_to(session, tmp_path / "save.json")
    monkeypatch.setattr(save_file, "SIZE_LIMIT", path.stat().st_size + 1000)
    with pytest.raises(FileError, match="would be larger"):
        saves.save_to(session, path)


def test_a_history_of_many_blocks_is_right_after_going_back(tmp_path, monkeypatch):
    monkeypatch.setattr(packing, "BLOCK", 4)
    session = Session(random_scenario(5), seed=5)
    for seed in range(6):
        play_on(session, 12, seed)
        assert saves.load(saves.save_to(session, tmp_path / "save.json")).history == session.history
        assert session.rewind() and session.rewind()


def mid_shove():
    """The wyrm has drawn its breath and shoved Odo onto a fence, where Gnash may strike him."""
    return saves.load(SAMPLES / "save-format-2.json")


def test_a_save_from_the_middle_of_a_storys_choice_goes_on():
    session = saves.load(SAMPLES / "save-choice.json")
    question = session.state.question
    assert (question.speaker, question.text, question.labels) == ("b", "Spare me!", ("No", "Pay him 2"))
    session.answer("3")
    assert session.state.flags == {"gold": 0, "spared": 1}
    assert (session.state.fighters["b"].profile.side, session.state.question.text) == (
        "red",
        "And the other?",
    )


def test_a_save_of_format_2_goes_on_from_a_shoves_opportunity_to_the_breath():
    session = mid_shove()
    before = session.state
    assert (before.question.unit, before.question.attack.provoked_by) == ("gnash", "forced")
    assert before.fighters["odo"].at in before.fighters["wyrm"].stance.breath
    session.answer("no")
    assert session.rewind()
    session.answer(Strike("breathe", "odo"))
    session.answer(Strike("shove", "odo"))
    assert session.state == before
    session.answer("no")
    while session.state.round.number == 1:
        session.answer(END)
    assert Burned("odo") in session.events
    replay = Replay(saves.open_save(saves.save_named(session, "burned")))
    replay.seek(replay.length)
    assert replay.state == session.state


@pytest.mark.parametrize(("begun", "unit"), [(mid_move, "guard"), (mid_shove, "wyrm")])
def test_a_forged_save_is_refused_or_plays(begun, unit, tmp_path):
    """Its checksum is made good, as a stranger could, and a value is changed wherever it stands."""
    path, rng, opened = tmp_path / "save.json", Random(2), 0
    content = saves.save_to(play_on(begun(), 6 if begun is mid_move else 0), path).read_bytes()
    for _ in range(int(os.environ.get("ATBAY_FORGERIES", 150))):
        plain = unpack(content)
        holder, key = rng.choice(list(places(plain)))
        old, new = holder[key], rng.choice([0, 1, -1, 7, 10**12, "", "ghost", unit, None, [], {}, True])
        for other, name in list(places(plain)):
            if name == key and other[name] == old and (other is holder or isinstance(key, str)):
                other[name] = new
        forge(path, plain, [zlib.compress(json.dumps(plain["history"]).encode())])
        try:
            save = saves.open_save(path)
        except FileError:
            continue
        opened += 1
        replay = Replay(save)
        while beat := replay.forward():
            state_lines(beat.state)
        assert replay.log_text() and replay.script()
        play_on(saves.resume(save), 12)
    assert opened > 10


class Hurled(msgspec.Struct, frozen=True):
    target: str = "thief"
    hurled_by: str = "guard"
    moved_by: Literal["magic"] = "magic"
    at: tuple[int, int] = (0, 0)
    feet: int = 10


@pytest.mark.parametrize(
    "wrong", [{"target": "ghost"}, {"hurled_by": "ghost"}, {"at": (0, 99)}, {"feet": 10**9}]
)
def test_a_new_kind_of_event_is_vetted_by_the_names_of_its_fields(wrong):
    session = mid_move()

    def vet_with(event):
        last = msgspec.structs.replace(session.history[-1], events=(event,))
        vet(session.scenario, session.seats, [*session.history, last])

    vet_with(Hurled())
    with pytest.raises(Unsound):
        vet_with(Hurled(**wrong))


def test_vetting_passes_a_save_of_every_battle_that_ships(tmp_path):
    for path in scenario_files(SCENARIOS):
        session = play_on(Session(load_scenario(path), seed=1), 6)
        assert saves.load(saves.save_to(session, tmp_path / "save.json")).state == session.state, path


def test_a_full_disk_leaves_the_last_good_save(monkeypatch):
    session = mid_move()
    path = saves.save_named(session, "mine")
    before = path.read_bytes()
    session.answer("no")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        saves.save_named(session, "mine")
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def autosave(session, saver, answers):
    rng = Random(0)
    for _ in range(answers):
        if not session.state.ended:
            session.answer(legal_answer(rng, session.state))
        saver.note(session)
        saver.wait()


def test_autosaves_rotate_and_continue_finds_the_very_last_moment():
    session, saver = Session(random_scenario(3), seed=3), Autosaver()
    autosave(session, saver, 30)
    saver.close()
    assert len(saves.list_saves()) == TURNS_KEPT
    assert saves.load(saves.latest().path).state == session.state


def test_a_new_battle_keeps_the_last_ones_autosaves_up_to_a_limit():
    for seed in range(BATTLES_KEPT + 2):
        saver = Autosaver()
        saver.note(Session(random_scenario(seed), seed=seed))
        saver.close()
        assert len(saves.list_saves()) == min(seed + 1, BATTLES_KEPT)


def test_a_finished_battle_becomes_a_replay():
    session, saver = Session(random_scenario(3, rounds=1), seed=3), Autosaver()
    autosave(session, saver, 100)
    saver.close()
    assert [each.path for each in saves.list_replays()] == [saver.replay]
    assert saves.latest() is None


def test_a_second_copy_says_so_once_and_leaves_the_first_ones_saves():
    first, second = Autosaver(), Autosaver()
    autosave(Session(random_scenario(1), seed=1), first, 1)
    before = {path: path.read_bytes() for path in saves.saves_folder().glob("*.json")}
    autosave(Session(random_scenario(2), seed=2), second, 20)
    assert "Another copy" in second.fault()
    assert second.fault() is first.fault() is None
    assert {path: path.read_bytes() for path in saves.saves_folder().glob("*.json")} == before
    first.close()
    second.close()


def test_a_folder_that_cannot_be_written_is_reported(home):
    home.write_text("a file, where the folder should be")
    saver = Autosaver()
    autosave(mid_move(), saver, 1)
    saver.close()
    assert "cannot be written" in saver.fault()


def test_a_rescue_save_is_of_the_last_whole_answer():
    session = mid_move()
    whole = session.state
    session.battle.answer("yes")
    assert saves.load(saves.rescue(session)).state == whole
    assert len({saves.rescue(session) for _ in range(3)}) == 3


def test_only_an_order_with_no_die_and_no_other_player_can_be_undone():
    session = played(scenario(fighter("a", "red", "a1"), fighter("b", "blue", "d1")))
    start = session.state
    assert not session.undo()
    session.answer(Walk("move", squares("b1")))
    assert session.undo()
    assert session.state == start
    session.answer(Walk("move", squares("b1 c1")))
    assert not session.can_undo, "the engagement was rolled"
    session.rewind()
    session.answer(END)
    assert not session.can_undo, "the other side has been asked"


def test_after_a_rewind_the_same_orders_meet_the_same_dice(tmp_path):
    session = play_on(Session(random_scenario(5), seed=5), 40)
    saves.save_to(session, tmp_path / "save.json")
    assert session.rewind() and session.rewind()
    turn = session.state
    assert not turn.turn.ordered
    length, first = len(session.history), play_on(session, 25).history[:]
    while len(session.history) > length:
        assert session.rewind()
    assert session.state == turn
    assert play_on(session, 25).history == first
    assert saves.load(saves.save_to(session, tmp_path / "save.json")).history == first
