"""Finding scenario files, and listing them for a picker."""

# ruff: noqa: PTH113 (Path.is_file raises on a long name or a closed folder)

from os.path import isfile
from pathlib import Path

from msgspec import Struct

from game import SCENARIOS
from game.model.scenario import Scenario
from game.storage.files import FileError
from game.storage.folders import scenario_folder
from game.storage.scenario.faults import Fault, ScenarioError, shorten
from game.storage.scenario.names import did_you_mean, match
from game.storage.scenario.read.home import CAMPAIGN_FILE as CAMPAIGN_FILE
from game.storage.scenario.read.scenario import load_scenario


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
    found = (path for path in folder.rglob("*.[tT][oO][mM][lL]") if not path.name.startswith("."))
    return sorted((path for path in found if isfile(path)), key=lambda path: str(path).casefold())


def is_march_file(path: Path) -> bool:
    """`march.toml`, or `NAME.march.toml`."""
    return path.name.lower().split(".")[-2:] == ["march", "toml"]


def scenario_files(folder: Path) -> list[Path]:
    return [p for p in toml_files(folder) if p.name.lower() != CAMPAIGN_FILE and not is_march_file(p)]


def read_entry(path: Path) -> Entry:
    try:
        return Entry(path, load_scenario(path))
    except ScenarioError as error:
        return Entry(path, None, error.faults)


def list_scenarios(folder: Path) -> list[Entry]:
    """Every scenario in and under `folder`. One bad file never hides the others."""
    return [read_entry(path) for path in scenario_files(folder)]


def find_scenario(name_or_path: str | Path) -> Path:
    """A file; or a shipped or user's scenario, by its stem with or without a leading number."""
    name = str(name_or_path)
    for path in (Path(name), Path(f"{name}.toml")):
        if isfile(path):
            return path
    stems: dict[str, Path] = {}
    for path in scenario_files(SCENARIOS) + scenario_files(scenario_folder()):
        stems.setdefault(path.stem, path)
    short = {stem.lstrip("0123456789_- "): path for stem, path in reversed(stems.items())}  # the first wins
    wanted = name.removesuffix(".toml")
    for known in (stems, short):
        if stem := match(wanted, known):
            return known[stem]
    hint = did_you_mean(Path(wanted).name, map(shorten, stems))
    raise FileError(
        f"{shorten(name, 1000)}: there is no such file or scenario" + (f"; {hint}" if hint else "")
    )
