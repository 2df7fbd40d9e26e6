"""The atlas: the game's own march files, then those in the player's scenario folder."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game import ASSETS
from game.model.march.atlas import TALLIES, Atlas
from game.rules.story import flags_set
from game.storage.company import stock_lore
from game.storage.folders import scenario_folder
from game.storage.languages.own import own_texts
from game.storage.march.reading import Reader
from game.storage.march.texts import texts_of
from game.storage.scenario.check.letters import check_letters
from game.storage.scenario.check.report import Lacking
from game.storage.scenario.faults import Fault, Findings, ScenarioError
from game.storage.scenario.names import did_you_mean
from game.storage.scenario.read.arms.armoury import Armoury, stock
from game.storage.scenario.read.listing import is_march_file, toml_files
from game.storage.scenario.read.scenario import versioned_tables
from game.storage.scenario.read.source import Source, read_text
from game.storage.scenario.read.tables import shaped
from game.storage.scenario.spec import FORMAT
from game.storage.scenario.spec.march import MarchSpec
from game.words import translation

FOLDER = ASSETS / "march"


class _Read(NamedTuple):
    """What the files so far come to."""

    atlas: Atlas
    armoury: Armoury
    flags: frozenset[str] = frozenset(TALLIES)
    """Those that something sets."""


def march_files(folder: Path) -> list[Path]:
    return [path for path in toml_files(folder) if is_march_file(path)]


def _read(
    base: _Read, path: Path, warn: bool = False, lacking: Lacking | None = None
) -> tuple[_Read, tuple[Fault, ...]]:
    """With the file added; or as it was, if the file has a fault."""
    findings = Findings()
    try:
        source = Source(read_text(path), str(path))
        spec = shaped(MarchSpec, versioned_tables(source), findings)
    except ScenarioError as error:
        return base, error.faults
    reader = Reader(base.atlas, base.armoury, spec, findings)
    atlas, flags = reader.atlas(path.parent, warn, lacking), base.flags | set(reader.ledger.sets)
    flags = flags.union(*(flags_set(piece.scenario) for piece in atlas.set_pieces.values()))
    for flag, place in reader.ledger.tests.items():
        if flag not in flags:
            findings.warn(place, f"nothing sets `{flag}`", did_you_mean(flag, sorted(flags)))
    if lacking:
        check_letters(spec, lacking, findings)
    faults = (*source.faults(findings.found), *reader.faults)
    return _Read(atlas, reader.armoury, flags) if all(each.warning for each in faults) else base, faults


def _read_all(base: _Read, paths: Iterable[Path]) -> _Read:
    for path in paths:
        before, (base, faults) = base, _read(base, path)
        if base is before:
            raise ScenarioError(faults)
    return base


def _stock_before(path: Path | None) -> _Read:
    paths = march_files(FOLDER)
    return _read_all(_Read(Atlas(stock_lore()), stock(FORMAT)), paths[: paths.index(path)] if path else paths)


@cache
def _stock_in(language: str) -> _Read:
    """Reading names a fighter after its type, in the language in use."""
    return _stock_before(None)


def _stock() -> _Read:
    return _stock_in(translation.language())


def _in_players_language(atlas: Atlas) -> Atlas:
    known = set(texts_of(stock_atlas())) if atlas.packs else set()
    for pack in atlas.packs:
        told = own_texts(scenario_folder() / pack)
        translation.adopt({text: told[text] for text in set(texts_of(atlas)) - known if text in told})
    spellings = {name: own for name in atlas.lore.names if (own := translation.stock(name)) != name}
    return replace(atlas, lore=replace(atlas.lore, spellings=spellings))


def added_texts(path: Path) -> list[str]:
    """What a pack's file adds to the March. Raises ScenarioError."""
    known = set(texts_of(stock_atlas()))
    return [text for text in texts_of(_read_all(_stock(), [path]).atlas) if text not in known]


def stock_atlas() -> Atlas:
    """The game's own, with no pack."""
    return _stock().atlas


def check_march(path: Path, lacking: Lacking | None = None) -> tuple[Fault, ...]:
    """A pack's file must be sound with nothing under it but the game's own."""
    own = next((each for each in march_files(FOLDER) if each.resolve() == path.resolve()), None)
    return _read(_stock_before(own) if own else _stock(), path, True, lacking)[1]


def load_atlas() -> tuple[Atlas, tuple[Fault, ...]]:
    """For a new march: with every sound march file of the player's, and the faults of those left out."""
    read, packs, left_out = _stock(), list[str](), list[Fault]()
    for path in march_files(scenario_folder()):
        before, (read, faults) = read, _read(read, path)
        if read is before:
            left_out += (fault for fault in faults if not fault.warning)
        else:
            packs.append(path.relative_to(scenario_folder()).as_posix())
    return _in_players_language(replace(read.atlas, packs=tuple(packs))), tuple(left_out)


def atlas_with(packs: tuple[str, ...]) -> Atlas:
    """For a march in hand: with those that it began with and are still there. Raises ScenarioError."""
    found = {path.relative_to(scenario_folder()).as_posix(): path for path in march_files(scenario_folder())}
    kept = tuple(pack for pack in packs if pack in found)
    return _in_players_language(
        replace(_read_all(_stock(), (found[pack] for pack in kept)).atlas, packs=kept)
    )
