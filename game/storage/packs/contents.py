"""Checking a pack's files as the game will find them, and writing them as a zip."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import replace

from game.model.scenario import Scenario
from game.storage.campaign import campaign_files, check_campaign
from game.storage.checking import faults_of, is_stray_campaign, read_about
from game.storage.files import FileError
from game.storage.installed import Receipt
from game.storage.languages.own import po_files
from game.storage.packs.gathering import Gathered, gather
from game.storage.packs.paths import folder_name
from game.storage.scenario import Fault, ScenarioError, scenario_files
from game.storage.scenario.faults import MAX_FAULTS, shorten
from game.storage.scenario.names import as_name
from game.storage.scenario.read.home import is_in_campaign
from game.storage.scenario.read.listing import PACK_FILE, toml_files
from game.storage.scenario.read.prose import one_line
from game.storage.scenario.read.scenario import load_as_written
from game.storage.scenario.spec.pack import PackSpec
from game.words.translation import _

MAX_TOML_FILES = 200
MAX_PO_FILES = 40
_MOST_MARKS = 20_000


class Pack(Struct, frozen=True):
    """One that has been checked, and can be played."""

    receipt: Receipt
    files: dict[str, bytes]
    warnings: tuple[Fault, ...]
    left_out: tuple[str, ...]


def read_pack(path: Path) -> Pack:
    """Raises FileError: a ScenarioError with every fault, if it is its files that are wrong."""
    gathered = gather(path)
    kinds = [Path(name).suffix.lower() for name in gathered.files if name.lower() != PACK_FILE]
    if not {".toml", ".po"} & set(kinds):
        raise FileError(_("{path}: holds no battle or campaign: there is no .toml file").format(path=path))
    if kinds.count(".toml") > MAX_TOML_FILES:
        message = _("{path}: holds more than the limit of {limit} .toml files")
        raise FileError(message.format(path=path, limit=MAX_TOML_FILES))
    if kinds.count(".po") > MAX_PO_FILES:
        message = _("{path}: holds more than the limit of {limit} .po files")
        raise FileError(message.format(path=path, limit=MAX_PO_FILES))
    try:
        with TemporaryDirectory(prefix="atbay-", ignore_cleanup_errors=True) as scratch:
            folder = Path(scratch).resolve() / folder_name(gathered.names[0])
            lay_out(gathered.files, folder)
            return _checked(gathered, folder, path.parent if ".toml" in path.name.lower() else path)
    except OSError as error:
        cause = _("{path}: cannot be checked: {cause}")
        raise FileError(cause.format(path=path, cause=error.strerror)) from error
    except UnicodeEncodeError as error:
        cause = _("{path}: has a file name that this system cannot write; set the system's language to UTF-8")
        raise FileError(cause.format(path=path)) from error


def lay_out(files: dict[str, bytes], folder: Path) -> None:
    """Into a folder that is not there yet. Raises OSError."""
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(content)


def zipped(pack: Pack) -> bytes:
    """In one folder. The same files always make the same bytes."""
    file, folder = io.BytesIO(), folder_name(pack.receipt.aliases[0])
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in pack.files.items():
            member = zipfile.ZipInfo(f"{folder}/{name}")
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _checked(gathered: Gathered, folder: Path, shown: Path) -> Pack:
    """Its faults speak of `shown`, and never of the scratch `folder` that it is laid out in."""
    faults: dict[Fault, None] = {}
    for path in (*toml_files(folder), *po_files(folder, ("**",))):
        if sum(not fault.warning for fault in faults) < MAX_FAULTS:
            faults |= dict.fromkeys(faults_of(path))
    try:
        if not all(fault.warning for fault in faults):
            raise ScenarioError(list(faults))
        strays = {it.relative_to(folder).as_posix(): it for it in toml_files(folder) if is_stray_campaign(it)}
        for path in strays.values():
            path.unlink()
        files = {name: content for name, content in gathered.files.items() if name not in strays}
        receipt = _receipt(folder, gathered._replace(files=files))
    except ScenarioError as error:
        raise ScenarioError(_moved(error.faults, folder, shown)) from None
    return Pack(receipt, files, _moved(faults, folder, shown), (*gathered.left_out, *strays))


def _moved(faults: Iterable[Fault], folder: Path, shown: Path) -> tuple[Fault, ...]:
    old, new = str(folder), str(shown)
    return tuple(
        replace(it, **{key: getattr(it, key).replace(old, new) for key in ("file", "cause", "suggestion")})
        for it in faults
    )


def _receipt(folder: Path, gathered: Gathered) -> Receipt:
    def named(path: Path) -> str:
        return path.relative_to(folder).as_posix()

    own = next((name for name in gathered.files if name.lower() == PACK_FILE), None)
    about = read_about(folder / own) if own else PackSpec()
    # As they are written, so that a later version is known whatever the player's language.
    entries = (check_campaign(path, warn=False) for path in campaign_files(folder))
    campaigns = {named(entry.path): entry.campaign.name for entry in entries if entry.campaign}
    battles, marks = {}, set[int]()
    for path in scenario_files(folder):
        scenario = load_as_written(path)
        marks.update(zlib.crc32(mark.encode(errors="replace")) for mark in _marks(scenario))
        if not is_in_campaign(path):
            battles[named(path)] = scenario.name
    fought = {own, *campaigns, *map(named, scenario_files(folder))}
    titles = list((campaigns or battles).values())
    aliases = tuple(shorten(name, 80) for name in gathered.names)
    return Receipt(
        name=one_line(about.name) or (titles[0] if len(titles) == 1 else as_name(aliases[0])),
        id=about.id and folder_name(about.id),
        author=one_line(about.author),
        edition=one_line(about.version),
        description=one_line(about.description),
        campaigns=campaigns,
        battles=battles,
        extras=tuple(n for n in gathered.files if n not in fought and n.lower().endswith((".toml", ".po"))),
        aliases=aliases,
        marks=tuple(sorted(marks)[:_MOST_MARKS]),
    )


def _marks(scenario: Scenario) -> Iterator[str]:
    """What an author makes up, and mostly keeps from one version to the next."""
    yield from filter(None, ("\n".join(scenario.grid.rows), scenario.description, scenario.briefing))
    for unit in scenario.everyone:
        yield f"{unit.profile.side} {unit.profile.id}"
    yield from (line.text for trigger in scenario.triggers for line in trigger.say)
