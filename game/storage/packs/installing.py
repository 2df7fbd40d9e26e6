"""Putting a checked pack among the player's scenarios, in place of an earlier version, and removing it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from game.storage.files import FileError, free_path, patiently
from game.storage.installed import RECEIPT, VERSION, Installed, Receipt, installed_packs, packs_folder
from game.storage.packs.contents import Pack, lay_out
from game.storage.packs.paths import folder_name
from game.storage.records import locked, write_record
from game.storage.scenario.faults import shorten
from game.storage.scenario.names import did_you_mean, match, normalise

_BEFORE, _PASSING = ".before", ".passing"


def find_pack(name: str) -> Installed:
    """By its id, or by a name that only it has. Raises FileError."""
    packs = {pack.id: pack for pack in installed_packs()}
    ids = [name] if name in packs else [id for id, pack in packs.items() if match(name, pack.names)]
    if len(ids) == 1:
        return packs[ids[0]]
    cause = "several packs have that name" if ids else "no such pack is installed"
    hint = f"choose from {', '.join(ids)}" if ids else did_you_mean(name, packs)
    raise FileError(f"{shorten(name, 200)}: {cause}" + (f"; {hint}" if hint else ""))


def earlier_version(new: Receipt) -> Installed | None:
    """The installed pack that `new` is a version of. A name alone is not enough: strangers share names."""
    kin = [pack for pack in installed_packs() if _is_version(new, pack)]
    return max(kin, key=lambda pack: _kept(new, pack.receipt), default=None)


def namesake(new: Receipt) -> Installed | None:
    """An installed pack that a player could take for `new`."""
    alike = (p for p in installed_packs() if p.id == _id_of(new) or match(new.name, [p.receipt.name]))
    return next(alike, None)


def _id_of(receipt: Receipt) -> str:
    return receipt.id or folder_name(receipt.name)


def _titles(receipt: Receipt) -> set[str]:
    return set(map(normalise, (receipt.name, *receipt.campaigns.values(), *receipt.battles.values())))


def _kept(new: Receipt, old: Receipt) -> float:
    """The share of what was in `old` that is in `new`."""
    had, has = (set(each.marks or each.extras) for each in (old, new))
    return len(had & has) / len(had) if had else 0


def _is_version(new: Receipt, pack: Installed) -> bool:
    old = pack.receipt
    authors = {normalise(each.author) for each in (new, old)}
    if len(authors - {""}) > 1 or (new.id and old.id and new.id != old.id):
        return False
    same_id = _id_of(new) in (_id_of(old), pack.id)
    if same_id and "" not in authors:
        return True
    return (same_id or bool(_titles(new) & _titles(old))) and _kept(new, old) >= 0.5


def before_folder(pack: Installed) -> Path:
    """Where the version that the last update replaced is kept."""
    return packs_folder() / _BEFORE / pack.id


def install(pack: Pack, replacing: Installed | None) -> Installed:
    """All of it appears at once, or none. Raises FileError."""
    with _changing() as passing:
        folder = replacing.folder if replacing else free_path(packs_folder() / _id_of(pack.receipt), "_")
        journeys = _journeys(pack.receipt, folder.name, replacing.receipt if replacing else None)
        done = Installed(folder, replace(pack.receipt, journeys=journeys))
        lay_out(pack.files, passing / "new")
        write_record(passing / "new" / RECEIPT, done.receipt, VERSION)
        if replacing and folder.exists():
            before_folder(done).parent.mkdir(exist_ok=True)
            _discard(before_folder(done), passing / "before")
            patiently(folder.rename, before_folder(done))
        try:
            patiently((passing / "new").rename, folder)
        finally:
            _put_back()
    return done


def remove(pack: Installed) -> None:
    """Its progress and saves stay. Raises FileError."""
    with _changing() as passing:
        _discard(before_folder(pack), passing / "before")
        _discard(pack.folder, passing / "removed")


def _journeys(new: Receipt, id: str, old: Receipt | None) -> dict[str, str]:
    """Each campaign keeps the key of the one that it was: by name, by file, or as the only one."""
    free, keys = dict(old.journeys) if old else {}, {}
    names = old.campaigns if old else {}
    for file, name in new.campaigns.items():
        if was := next((each for each in free if match(name, [names.get(each, "")])), None):
            keys[file] = free.pop(was)
    for file in [each for each in new.campaigns if each not in keys]:
        if file in free or len(names) == len(new.campaigns) == len(free) == 1:
            keys[file] = free.pop(file if file in free else next(iter(free)))
        else:
            key = f"pack/{id}/{normalise(new.campaigns[file])}"
            keys[file] = f"{key}/{file}" if key in (*keys.values(), *free.values()) else key
    return keys


def _discard(folder: Path, to: Path) -> None:
    if os.path.lexists(folder):
        patiently(folder.rename, to)


def _put_back() -> None:
    """Undo any update that was stopped between taking the old version out and putting the new one in."""
    for before in (packs_folder() / _BEFORE).glob("*"):
        if (packs_folder() / _PASSING / "new").exists() and not os.path.lexists(packs_folder() / before.name):
            patiently(before.rename, packs_folder() / before.name)


@contextmanager
def _changing() -> Iterator[Path]:
    """An empty hidden folder, on the same disk as the packs, while no other copy of the game changes them."""
    folder, passing = packs_folder(), packs_folder() / _PASSING
    with locked(folder / ".lock", folder):
        _put_back()
        shutil.rmtree(passing, ignore_errors=True)
        passing.mkdir()
        try:
            yield passing
        finally:
            shutil.rmtree(passing, ignore_errors=True)
