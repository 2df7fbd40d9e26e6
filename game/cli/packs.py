"""The commands for packs: pack, install, packs and uninstall."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.common import reported
from game.storage.files import FileError, write_whole

if TYPE_CHECKING:
    from game.storage.installed import Installed
    from game.storage.packs.contents import Pack


def register(app: typer.Typer) -> None:
    commands: tuple[Callable[..., None], ...] = (pack, translate, install, packs, uninstall)
    for command in commands:
        app.command(rich_help_panel="Packs")(command)


def _read(path: Path) -> "Pack":
    from game.storage.packs.contents import read_pack
    from game.storage.scenario.faults import shorten

    found = read_pack(path)
    for warning in found.warnings:
        print(warning, file=sys.stderr)
    if found.left_out:
        names = shorten(", ".join(found.left_out), 300)
        print(f"Left out, as the game does not read them: {names}", file=sys.stderr)
    return found


def pack(
    folder: Annotated[Path, typer.Argument(help="A folder of battles or a campaign, or one scenario.")],
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE.zip", help="By default, the folder's name.")
    ] = None,
) -> None:
    """Check a folder, and make it one file to pass on."""
    from game.storage.packs.contents import zipped
    from game.words.packs import contents

    with reported():
        if file and file.suffix.lower() != ".zip":
            raise FileError(f"{file}: a pack's name must end in .zip")
        found = _read(folder)
        target = file or Path(f"{found.receipt.aliases[-1]}.zip")
        verb = "Replaced" if target.is_file() else "Wrote"
        write_whole(target, zipped(found))
    receipt = found.receipt
    print(f"{verb} {target}: {receipt.name} ({contents(receipt.campaigns, receipt.battles, receipt.extras)})")


def translate(
    folder: Annotated[Path, typer.Argument(help="A folder of battles or a campaign, or one scenario.")],
    language: Annotated[str, typer.Argument(help="Its code, such as es.")],
) -> None:
    """Write a .po file with all its text, to translate. One that is there is brought up to date."""
    from gettext import NullTranslations

    from game.storage.translating import write_translation
    from game.words.translation import use

    use(NullTranslations())  # the template holds the text as it is written
    with reported():
        tally = write_translation(folder, language)
    unused = f", {tally.unused} no longer used" * bool(tally.unused)
    print(f"Wrote {tally.path}: {tally.texts} texts, {tally.untranslated} to translate{unused}")


def install(
    file: Annotated[Path, typer.Argument(metavar="FILE.zip", help="A pack's zip, or a folder.")],
    replace: Annotated[
        str | None, typer.Option(metavar="PACK", help="Take it for a new version of this installed pack.")
    ] = None,
    beside: Annotated[
        bool, typer.Option("--beside", help="Replace nothing: install it as a new pack.")
    ] = False,
) -> None:
    """Check a pack, and install or update it."""
    from game.storage.packs import installing

    with reported():
        if replace and beside:
            raise FileError("--replace and --beside cannot go together")
        found = _read(file)
        earlier = None if beside else installing.earlier_version(found.receipt)
        earlier = installing.find_pack(replace) if replace else earlier
        other = None if earlier else installing.namesake(found.receipt)
        done = installing.install(found, earlier)
    print(f"{'Updated' if earlier else 'Installed'} {_described(done)}")
    if earlier:
        print(f"Progress is kept. The version before is in {installing.before_folder(done)}")
    elif other and not beside:
        print(
            f"A different pack, `{other.id}`, has that name, and was left as it is. If this is a new version "
            f"of it, uninstall `{done.id}` and install again with --replace {other.id}"
        )


def _described(pack: "Installed") -> str:
    from game.storage.scenario.read.listing import names_to_play
    from game.words.packs import byline, contents

    receipt = pack.receipt
    facts = (
        byline(receipt.author, receipt.edition),
        contents(receipt.campaigns, receipt.battles, receipt.extras),
    )
    lines = [f"{pack.id}: {receipt.name} ({'; '.join(filter(None, facts))})"]
    for name in names_to_play(pack):
        lines.append(
            f"  atbay play {name}" if name.replace("/", "_").isidentifier() else f'  atbay play "{name}"'
        )
    return "\n".join(lines)


def packs() -> None:
    """List the packs that are installed."""
    from game.storage.installed import installed_packs

    print("\n".join(map(_described, installed_packs())) or "No pack is installed.")


def uninstall(
    name: Annotated[str, typer.Argument(metavar="PACK", help="As `atbay packs` lists it.")],
) -> None:
    """Remove a pack. Its progress and saves are kept."""
    from game.storage.packs.installing import find_pack, remove

    with reported():
        remove(found := find_pack(name))
    print(f"Removed {found.id}: {found.receipt.name}. Its progress and saves are kept.")
