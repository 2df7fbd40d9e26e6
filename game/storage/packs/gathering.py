"""From a zip or a folder to a pack's files in memory. Nothing is written, and nothing is believed."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from game.storage.files import FileError, read_bounded, unreadable
from game.storage.languages.own import po_files
from game.storage.packs.paths import Parts, is_kept, is_litter, parts_of, refusal, settled, vet
from game.storage.scenario import load_scenario
from game.storage.scenario.names import normalise
from game.storage.scenario.read.listing import CAMPAIGN_FILE, PACK_FILE, kind_of
from game.words.translation import _

MAX_BYTES = 64 * 2**20
MAX_ENTRIES = 2000
_UTF8, _LOCKED = 0x800, 0x1
_CODE_PAGES = ("utf-8", "cp850", "cp866", "cp852", "cp737", "cp1252")
"""What macOS writes names in, and Windows by its language. Their zips do not say which."""


class Gathered(NamedTuple):
    files: dict[str, bytes]
    names: tuple[str, ...]
    """Of the folder and the zip that they came in."""
    left_out: tuple[str, ...] = ()


class _Entry(NamedTuple):
    name: str
    size: int
    mode: int
    read: Callable[[], bytes]


def is_pack(path: Path) -> bool:
    """Whether a file or folder is to be installed, and not played as it is."""
    whole = kind_of(path) in (CAMPAIGN_FILE, PACK_FILE)
    return whole or os.path.isdir(path) or path.suffix.lower() == ".zip"  # noqa: PTH112 (is_dir can raise)


def gather(path: Path) -> Gathered:
    """From a zip, a folder, the folder of a campaign's file, or one scenario. Raises FileError."""
    name = kind_of(path)
    folder = path.parent if name in (CAMPAIGN_FILE, PACK_FILE) and os.path.lexists(path) else path
    if os.path.isdir(folder):  # noqa: PTH112
        entries, called = partial(_in_folder, folder), Path(os.path.realpath(folder)).name
    elif name.endswith(".toml"):
        entries, called = partial(_of_scenario, path, load_scenario(path).portraits), Path(name).stem
    else:
        entries, called = partial(_in_zip, read_bounded(path, MAX_BYTES), path.suffix), path.stem
    try:
        return _sifted(entries(), called)
    except OSError as error:
        raise unreadable(error.filename or path, error) from error
    except FileError as error:
        raise FileError(f"{folder}: {error}") from error


def _too_many() -> FileError:
    return FileError(_("it holds more than the limit of {limit} files and folders").format(limit=MAX_ENTRIES))


def _sifted(found: Iterable[_Entry], called: str) -> Gathered:
    entries = list(islice(found, MAX_ENTRIES + 1))
    if len(entries) > MAX_ENTRIES:
        raise _too_many()
    kept: list[tuple[Parts, _Entry]] = []
    left_out = []
    for entry in entries:
        parts = parts_of(entry.name)
        if not parts or is_litter(parts) or stat.S_ISDIR(entry.mode):
            continue
        if stat.S_IFMT(entry.mode) not in (0, stat.S_IFREG):
            raise refusal(
                _("`{name}` is a link, or not an ordinary file; put in the file itself"), entry.name
            )
        if is_kept(parts[-1]):
            kept.append((parts, entry))
        else:
            left_out.append("/".join(parts))
    _bound(entry.size for _parts, entry in kept)
    while len({parts[0].casefold() for parts, _entry in kept}) == 1 and all(len(p) > 1 for p, _e in kept):
        wrapper = kept[0][0][0]
        kept, called = [(parts[1:], entry) for parts, entry in kept], f"{wrapper}/{called}"
    for parts, _entry in kept:
        vet(parts)
    files = settled((parts, entry.read()) for parts, entry in kept)
    return Gathered(files, tuple(dict.fromkeys(called.split("/"))), tuple(left_out))


def _bound(sizes: Iterable[int]) -> None:
    if sum(sizes) > MAX_BYTES:
        raise FileError(
            _("its files come to more than the limit of {limit} MB").format(limit=MAX_BYTES >> 20)
        )


def _in_folder(folder: Path) -> Iterator[_Entry]:
    waiting = [folder]
    for inside in waiting:
        for path in sorted(inside.iterdir()):
            if not is_litter((path.name,)):
                facts, name = path.lstat(), path.relative_to(folder).as_posix()
                yield _Entry(name, facts.st_size, facts.st_mode, partial(read_bounded, path, facts.st_size))
                if stat.S_ISDIR(facts.st_mode):
                    waiting.append(path)


def _of_scenario(path: Path, pictures: dict[str, bytes]) -> Iterator[_Entry]:
    files = {"/".join(parts_of(name)).casefold(): (name, image) for name, image in pictures.items()}
    own = [path, *(each for each in po_files(path.parent, (".",)) if each.name.startswith(f"{path.stem}."))]
    for name, content in [*((each.name, read_bounded(each, MAX_BYTES)) for each in own), *files.values()]:
        yield _Entry(name, len(content), stat.S_IFREG, partial(bytes, content))


def _in_zip(content: bytes, suffix: str) -> Iterator[_Entry]:
    # Each entry has one such heading. Counting them spares reading a list of a million.
    if content.count(b"PK\x01\x02") > 2 * MAX_ENTRIES:
        raise _too_many()
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        if suffix.lower() != ".zip" and not content.startswith(b"PK"):
            raise FileError(_("it is not a zip file; unpack it, and install the folder")) from error
        raise FileError(_("it is not a zip file, or is damaged; get it again")) from error
    members = archive.infolist()
    _bound(member.file_size for member in members)
    for member, name in zip(members, _names(archive), strict=True):
        mode = stat.S_IFDIR if name.endswith(("/", "\\")) else member.external_attr >> 16
        yield _Entry(name, member.file_size, mode, partial(_unzipped, archive, member))


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _LOCKED:
        raise refusal(_("`{name}` needs a password; make the zip without one"), member.filename)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise refusal(_("`{name}` is packed in an unusual way; make an ordinary zip"), member.filename)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # never more than it owned up to
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        ValueError,
        OverflowError,
        NotImplementedError,
    ) as error:
        raise refusal(_("`{name}` is damaged; get the pack again"), member.filename) from error


def _names(archive: zipfile.ZipFile) -> list[str]:
    """In the encoding that gives the names which the pack's own files ask for."""
    members = archive.infolist()

    def spelt(page: str) -> list[str]:
        return [
            each.orig_filename
            if each.flag_bits & _UTF8
            else each.orig_filename.encode("cp437").decode(page, "replace")
            for each in members
        ]

    if all(each.flag_bits & _UTF8 or each.orig_filename.isascii() for each in members):
        return spelt("utf-8")
    texts = (_unzipped(archive, each) for each in members if ".toml" in each.filename.lower())
    words = normalise.__wrapped__(b"".join(texts)[: 2**22].decode(errors="replace"))

    def merit(names: list[str]) -> tuple[bool, int]:
        parts = {part for name in names for part in re.split(r"[/\\]", name) if not part.isascii()}
        return "\ufffd" not in "".join(parts), sum(normalise(part) in words for part in sorted(parts)[:100])

    return max(map(spelt, _CODE_PAGES), key=merit)
