"""Finding scenario files, and listing them for a picker."""

# ruff: noqa: PTH112, PTH113 (Path.is_file raises on a long name or a closed folder)

import re
from os.path import isdir, isfile
from pathlib import Path

from msgspec import Struct

from game import SCENARIOS
from game.model.scenario import Scenario
from game.storage.files import FileError
from game.storage.folders import scenario_folder
from game.storage.installed import Installed, installed_packs
from game.storage.scenario.faults import Fault, ScenarioError, shorten
from game.storage.scenario.names import did_you_mean, match, plain_name
from game.storage.scenario.read.home import CAMPAIGN_FILE as CAMPAIGN_FILE
from game.storage.scenario.read.home import campaign_in
from game.storage.scenario.read.scenario import load_scenario

PACK_FILE = "atbay-pack.toml"


class Entry(Struct, frozen=True):
    """A file in a list: its scenario, or else its faults."""

    path: Path
    scenario: Scenario | None
    faults: tuple[Fault, ...] = ()

    @property
    def name(self) -> str:
        return self.scenario.name if self.scenario else shorten(self.path.name, 80)


def toml_files(folder: Path) -> list[Path]:
    """The TOML files in and under `folder`, by name, without hidden ones such as a text editor's locks."""
    found = (
        path
        for path in folder.rglob("*.[tT][oO][mM][lL]*")
        if kind_of(path).endswith(".toml")
        and not any(part[0] == "." for part in path.relative_to(folder).parts)
    )
    return sorted((path for path in found if isfile(path)), key=_as_counted)


def _as_counted(path: Path) -> str:
    """So that `10_` comes after `9_`."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), str(path).casefold())


def kind_of(path: Path) -> str:
    """Its name, as it is compared with `CAMPAIGN_FILE` and the like."""
    return plain_name(path.name).lower()


def is_march_file(path: Path) -> bool:
    """`march.toml`, or `NAME.march.toml`."""
    return kind_of(path).split(".")[-2:] == ["march", "toml"]


def _is_battle(path: Path) -> bool:
    return kind_of(path) not in (CAMPAIGN_FILE, PACK_FILE) and not is_march_file(path)


def scenario_files(folder: Path) -> list[Path]:
    return list(filter(_is_battle, toml_files(folder)))


def read_entry(path: Path) -> Entry:
    try:
        return Entry(path, load_scenario(path))
    except ScenarioError as error:
        return Entry(path, None, error.faults)


def list_scenarios(folder: Path) -> list[Entry]:
    """Every scenario in and under `folder`. One bad file never hides the others."""
    return [read_entry(path) for path in scenario_files(folder)]


def find_scenario(name_or_path: str | Path) -> Path:
    """A file or a campaign's folder; or a shipped or user's scenario, by its stem, less any number.

    Failing those, a pack, `PACK/NAME` for something in one, or a campaign by the name of its folder.
    """
    name = str(name_or_path)
    for path in (Path(name), Path(f"{name}.toml"), Path(f"{name}.txt"), Path(f"{name}.toml.txt")):
        if isfile(path) and (path == Path(name) or kind_of(path).endswith(".toml")):
            return path
    if isdir(name) and (home := campaign_in(Path(name))):
        return home.path
    tables, wanted = _by_name(), name.removesuffix(".toml").replace("\\", "/")
    for known in tables:
        if found := match(wanted, known):
            return known[found]
    hint = did_you_mean(Path(wanted).name, map(shorten, tables[0] | tables[2]))
    raise FileError(
        f"{shorten(name, 1000)}: there is no such file or scenario" + (f"; {hint}" if hint else "")
    )


def names_to_play(pack: Installed) -> list[str]:
    """For each campaign and battle of a pack, the plainest name that means it and nothing else."""
    tables, names = _by_name(), []
    for file in pack.receipt.campaigns | pack.receipt.battles:
        path, whole = pack.folder / file, f"{pack.id}/{file[:-5]}"
        short = pack.id if path == pack.first else stem_of(path)
        meant = next((known[found] for known in tables if (found := match(short, known))), None)
        names.append(short if meant == path else whole)
    return names


def stem_of(path: Path) -> str:
    """What a file is called for short. A campaign goes by its folder."""
    return path.absolute().parent.name if kind_of(path) == CAMPAIGN_FILE else Path(plain_name(path.name)).stem


def _by_name() -> list[dict[str, Path]]:
    """The names that files go by, the strongest first. In each table, the first with a name keeps it."""
    files, packs = toml_files(SCENARIOS) + toml_files(scenario_folder()), installed_packs()
    battles = [(stem_of(path), path) for path in files if _is_battle(path)]
    wholes = [(pack.id, pack.first) for pack in packs if pack.first]
    wholes += [(stem_of(path), path) for path in files if kind_of(path) == CAMPAIGN_FILE]
    others = [(name, pack.first) for pack in packs for name in pack.names if pack.first]
    for pack in packs:
        others += [
            (name, pack.folder / file)
            for file, name in (pack.receipt.campaigns | pack.receipt.battles).items()
        ]
        for path in (each for each in files if each.is_relative_to(pack.folder)):
            others += [(f"{pack.id}/{path.relative_to(pack.folder).as_posix()[:-5]}", path)]
            others += [(f"{pack.id}/{stem_of(path)}", path)]
    short = [(stem.lstrip("0123456789_- "), path) for stem, path in battles]
    tables: list[dict[str, Path]] = [{}, {}, {}, {}]
    for table, pairs in zip(tables, (battles, short, wholes, others), strict=True):
        for name, path in pairs:
            table.setdefault(name, path)
    return tables
