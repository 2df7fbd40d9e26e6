"""The authors' commands: check, new, schema, render and edit."""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.arguments import ScenarioName
from game.cli.common import UNREADABLE, battle_in, reported
from game.storage.files import FileError, write_whole
from game.storage.folders import scenario_folder

if TYPE_CHECKING:
    from game.storage.scenario import Fault

LARGEST_PICTURE = 4096
QUICK_SQUARES = 1000
"""A map with more takes long enough to draw that its progress is shown."""


def register(app: typer.Typer) -> None:
    commands: tuple[Callable[..., None], ...] = (check, new, schema, render, edit)
    for command in commands:
        app.command(rich_help_panel="For authors")(command)


def check(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Scenarios, campaigns, folders or packs.")
    ],
) -> None:
    """List every fault in scenario and campaign files."""
    from game.storage.checking import faults_of
    from game.storage.scenario.faults import shorten

    sound, said = True, set["Fault"]()
    for name in files:
        try:
            paths = _files(name)
        except FileError as error:
            print(error, file=sys.stderr)
            sound = False
            continue
        for path in paths:
            faults = _in_pack(path) if path.suffix.lower() == ".zip" else faults_of(path, _lacking)
            for fault in faults:
                if fault not in said:  # a campaign repeats those of its battles
                    print(fault, file=sys.stderr, flush=True)
            said.update(faults)
            errors = sum(not fault.warning for fault in faults)
            counts = {"fault": errors, "warning": len(faults) - errors}
            verdict = [f"{n} {word}{'s' * (n > 1)}" for word, n in counts.items() if n]
            print(
                f"{shorten(str(path), 1000)}: {', '.join(verdict if errors else ['sound', *verdict])}",
                flush=True,
            )
            sound = sound and not errors
    if not sound:
        raise typer.Exit(UNREADABLE)


def _files(name: str) -> list[Path]:
    from os.path import isdir

    from game.storage.languages.own import po_files
    from game.storage.scenario.read.listing import find_scenario, toml_files

    if not isdir(name):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return [find_scenario(name)]
    if found := toml_files(Path(name)) + po_files(Path(name), ("**",)):
        _warn_if_unpackable(Path(name))
        return found
    raise FileError(f"{name}: there is no .toml file in this folder")


def _warn_if_unpackable(folder: Path) -> None:
    """A folder may play though its names, links or size keep it from being packed."""
    from game.storage.packs.gathering import gather

    try:
        gather(folder)
    except FileError as error:
        cause = str(error).removeprefix(f"{folder}: ")
        print(f"{folder}: warning: this folder cannot be packed: {cause}", file=sys.stderr)


def _in_pack(path: Path) -> tuple["Fault", ...]:
    from game.storage.packs.contents import read_pack
    from game.storage.scenario import Fault, ScenarioError

    try:
        return read_pack(path).warnings
    except ScenarioError as error:
        return error.faults
    except FileError as error:
        return (Fault(str(path), 1, str(error).removeprefix(f"{path}: ")),)


def _lacking(letters: str) -> str:
    from game.ui.editor.letters import lacking  # loads pygame, which a file in plain a-z never needs

    return lacking(letters)


def new(
    file: Annotated[Path, typer.Argument(help="Where to write it; .toml is added.")] = Path("my_battle.toml"),
    mine: Annotated[
        bool, typer.Option("--mine", help="Write it in your scenario folder, which the game lists.")
    ] = False,
) -> None:
    """Write a commented starter scenario that plays."""
    import shlex
    from os.path import lexists

    from game.storage.scenario.edit.starter import starter
    from game.storage.scenario.names import as_id, as_name

    path = file if file.suffix.lower() == ".toml" else Path(f"{file}.toml")
    path = scenario_folder() / path if mine else path
    with reported():
        if lexists(path):
            raise FileError(f"{path}: already exists; choose another name")
        write_whole(path, starter(as_name(as_id(path.stem))).encode(errors="replace"))
    word = f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
    print(f"Wrote {path}. Open it in a text editor, then:\n  atbay play {word} --watch\n  atbay check {word}")
    if not mine:
        print(f"To see it in the game's list, put it in {scenario_folder()}")


def schema(campaign: Annotated[bool, typer.Option("--campaign", help="Of campaign files.")] = False) -> None:
    """Print a JSON Schema of the scenario format, for completion in text editors."""
    from game.storage.scenario.edit.schema import json_schema

    print(json.dumps(json_schema(campaign), indent=2))


def render(
    scenario: ScenarioName,
    picture: Annotated[Path | None, typer.Argument(help="By default, the scenario's name with .png.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "--out", "-o", help="The same.")] = None,
    square: Annotated[
        int, typer.Option(min=8, max=160, help="Pixels to a square, if the picture fits 4096.")
    ] = 64,
) -> None:
    """Draw a scenario's map and fighters to a PNG."""
    from game.storage.scenario import find_scenario
    from game.storage.scenario.read.listing import stem_of

    with reported():
        path = find_scenario(scenario)
        loaded, target = battle_in(path), picture or output or Path(f"{stem_of(path)}.png")
        if target.suffix.lower() != ".png":
            raise FileError(f"{target}: a picture's name must end in .png")
        from game.ui.editor.picture import png

        width, height = loaded.grid.width, loaded.grid.height
        track = _drawing if width * height > QUICK_SQUARES else iter
        write_whole(target, png(loaded, min(square, LARGEST_PICTURE // max(width, height)), track=track))
    print(f"Wrote {target}")


def _drawing(pieces: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    for done, piece in enumerate(pieces):
        print(f"\rDrawing the map: {done / len(pieces):.0%}", end="", file=sys.stderr, flush=True)
        yield piece
    print("\rDrawing the map: 100%. Writing the picture...", file=sys.stderr, flush=True)


def edit(
    scenario: Annotated[
        str | None, typer.Argument(help="A file or a scenario's name. A new .toml file starts blank.")
    ] = None,
) -> None:
    """Open a battle or a campaign in the editor."""
    from game.storage.scenario import find_scenario
    from game.storage.scenario.edit.document import Document
    from game.storage.scenario.edit.draft import FileDraft
    from game.storage.scenario.edit.starter import blank
    from game.storage.scenario.read.home import CAMPAIGN_FILE
    from game.storage.scenario.read.listing import kind_of
    from game.ui.editor.files import editor_of, open_campaign

    with reported():
        try:
            path = find_scenario(scenario) if scenario else None
        except FileError:
            if not (scenario and scenario.lower().endswith(".toml")):
                raise
            document: FileDraft | None = Document(blank(), Path(scenario), _lacking)
        else:
            campaign = path is not None and kind_of(path) == CAMPAIGN_FILE
            opener = open_campaign if campaign else partial(Document.open, lacking=_lacking)
            document = opener(path) if path else None
    from game.ui.app import run

    run(lambda app: editor_of(app, document))
