"""The commands for the Tiled map editor: import and tileset."""

import sys
from os.path import lexists
from pathlib import Path
from typing import Annotated

import typer

from game import ASSETS
from game.cli.common import reported
from game.storage.files import FileError, write_whole

Force = Annotated[bool, typer.Option("--force", help="Write over what is there.")]


def register(app: typer.Typer) -> None:
    app.command("import", rich_help_panel="For authors")(import_)
    app.command(rich_help_panel="For authors")(tileset)


def _refuse_to_overwrite(path: Path) -> None:
    if lexists(path):
        raise FileError(f"{path}: already exists; choose another name, or write over it with --force")


def import_(
    source: Annotated[Path, typer.Argument(metavar="MAP.tmx", help="A map saved by Tiled: .tmx or .tmj.")],
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE.toml", help="By default, beside the map.")
    ] = None,
    force: Force = False,
    update: Annotated[
        bool, typer.Option("--update", help="Replace only the file's map, props, fighters and zones.")
    ] = False,
) -> None:
    """Make a scenario from a Tiled map."""
    from game.storage.tiled.importing import import_map

    target = file or source.parent / f"{source.stem}.toml"
    with reported():
        if target.suffix.lower() != ".toml":
            raise FileError(f"{target}: a scenario's name must end in .toml")
        if not (force or update):
            _refuse_to_overwrite(target)
        imported = import_map(source, target, update)
        write_whole(target, imported.text.encode(errors="replace"))
    for note in imported.notes:
        print(note, file=sys.stderr)
    print(f"Wrote {target}")


def tileset(
    folder: Annotated[Path, typer.Argument(help="Where to write them.")] = Path(), force: Force = False
) -> None:
    """Write Tiled tilesets of the terrain and the fighters, and a map to start from."""
    files = {folder / path.name: path.read_bytes() for path in sorted((ASSETS / "tiled").iterdir())}
    with reported():
        for path in () if force else files:
            _refuse_to_overwrite(path)
        for path, content in files.items():
            write_whole(path, content)
    print(f"Wrote {', '.join(path.name for path in files)}. Open {folder / 'example.tmx'} in Tiled.")
