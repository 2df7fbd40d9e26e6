"""The player's saves and replays: making, listing and resuming them."""

import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec import Struct

from game.engine.battle import Battle
from game.model.orders import END
from game.model.questions import AskOrder
from game.model.record import change_between, fold
from game.model.state import State
from game.play.dice import Dice
from game.play.session import Session
from game.rules.legality import refusal
from game.storage.files import FileError, free_path, patiently
from game.storage.folders import data_folder
from game.storage.saves import Label, Save, read_label, read_save
from game.words.goals import ending_text
from game.words.translation import _


def saves_folder() -> Path:
    return data_folder() / "saves"


def replays_folder() -> Path:
    return data_folder() / "replays"


def file_stem(name: str) -> str:
    """A name as part of a file's name, safe on any system."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))[:40] or "battle"


def capture(session: Session, name: str, thumbnail: bytes = b"") -> Save:
    """The battle as it stands. It is quick and frozen, so another thread can write it."""
    state, scenario = session.state, session.scenario
    result = ending_text(scenario, state.ended) if state.ended else ""
    label = Label(name, scenario.name, state.round.number, datetime.now().astimezone(), result, thumbnail)
    now = change_between(None, state, (), session.dice.state)
    return Save(label, dict(session.seats), dict(session.notes), scenario, now, tuple(session.history))


def save_to(session: Session, path: Path, name: str = "", thumbnail: bytes = b"") -> Path:
    """Raises `FileError`, and then leaves what was at `path`."""
    session.writer.write(path, capture(session, name or path.stem, thumbnail))
    return path


def named_path(name: str) -> Path:
    """Where the save of this name is, or would be. Names that differ never share a file."""
    return (
        saves_folder()
        / f"save-{file_stem(name)}-{zlib.crc32(name.strip().encode(errors='replace')):08x}.json"
    )


def save_named(session: Session, name: str, thumbnail: bytes = b"") -> Path:
    return save_to(session, named_path(name), name.strip(), thumbnail)


def last_whole(session: Session) -> Session:
    """A copy of the battle as it stood at its last whole answer, whatever it is in the middle of."""
    last = Session(session.scenario, session.seats, history=tuple(session.history))
    last.notes = session.notes.copy()
    return last


def rescue(session: Session) -> Path:
    """Save after an unexpected error."""
    last = last_whole(session)
    path = free_path(saves_folder() / f"rescue-{datetime.now():%Y%m%d-%H%M%S}.json")
    return save_to(last, path, _("Rescue save"))


def open_save(path: Path) -> Save:
    """Raises `FileError` for a save that is damaged, oversized or newer."""
    save = read_save(path)
    try:
        rehearse(fold(save.scenario, [save.state]), Dice(save.state.dice))
    except Exception as error:
        # Pending work can be wrong in more ways than can be listed, and playing it out finds them all.
        raise FileError(_("{path}: is damaged: its battle cannot go on").format(path=path)) from error
    return save


def rehearse(state: State, dice: Dice) -> None:
    """Play the order in progress out, on a scratch battle."""
    assert state.ended or state.question
    battle = Battle(state)
    while not (state := battle.state).ended and not isinstance(state.question, AskOrder):
        if state.check:
            battle.roll(dice.faces(state.check))
        else:
            battle.answer(state.question.options[0] if state.question else "")
    if not state.ended:
        assert state.agenda.frames == (AskOrder(state.turn.unit),)
        refusal(state, END)


def resume(save: Save) -> Session:
    session = Session(save.scenario, save.seats, dice=Dice(save.state.dice), history=save.history)
    session.notes = dict(save.notes)
    return session


def load(path: Path) -> Session:
    return resume(open_save(path))


class Listed(Struct, frozen=True):
    """A file in a list: with its label, or with what is wrong with it."""

    path: Path
    label: Label | None
    fault: str = ""


def newest_first(paths: Iterable[Path]) -> list[Path]:
    def written(path: Path) -> int:
        try:
            return path.stat().st_mtime_ns
        except OSError:
            return 0

    return sorted(paths, key=lambda path: (written(path), path.name), reverse=True)


def _listed(path: Path) -> Listed:
    try:
        return Listed(path, read_label(path))
    except FileError as error:
        return Listed(path, None, str(error))


def list_saves() -> list[Listed]:
    """Named, rescue and automatic saves, the newest first."""
    return [_listed(path) for path in newest_first(saves_folder().glob("*.json"))]


def list_replays() -> list[Listed]:
    return [_listed(path) for path in newest_first(replays_folder().glob("*.json"))]


def latest() -> Listed | None:
    """What Continue opens: the newest save of an unfinished battle."""
    listed = (_listed(path) for path in newest_first(saves_folder().glob("*.json")))
    return next((each for each in listed if each.label and not each.label.result), None)


def delete(path: Path) -> None:
    try:
        patiently(partial(path.unlink, missing_ok=True))
    except OSError as error:
        raise FileError(
            _("{path}: cannot be deleted: {cause}").format(path=path, cause=error.strerror)
        ) from error


def is_save(path: Path) -> bool:
    """Whether a file is meant as a save: it is JSON, by its name or by its opening brace."""
    if path.suffix.lower() == ".json":
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(64).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
    return False
