"""The packs that are installed: each a folder among the player's scenarios, with a receipt in it."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct, field

from game.storage.files import FileError
from game.storage.folders import scenario_folder
from game.storage.records import read_record

VERSION = 1
RECEIPT = ".pack.json"


class Receipt(Struct, frozen=True, kw_only=True):
    """What was found in a pack. Files are named from the pack's folder, with `/`."""

    version: int = VERSION
    name: str
    id: str = ""
    """The one that its author gave it, if any."""
    author: str = ""
    edition: str = ""
    """Its author's `version`."""
    description: str = ""
    campaigns: dict[str, str] = field(default_factory=dict)
    """Each one's name, by its file."""
    battles: dict[str, str] = field(default_factory=dict)
    """Likewise, those that are in no campaign."""
    extras: tuple[str, ...] = ()
    """Its other files that the game reads, such as translations."""
    aliases: tuple[str, ...] = ()
    """The names of the zip and the folder that it came in."""
    marks: tuple[int, ...] = ()
    """Checksums of its maps, fighters and words, by which a later version is known."""
    journeys: dict[str, str] = field(default_factory=dict)
    """By a campaign's file, the key of its progress, which stays though an update moves the file."""


class Installed(Struct, frozen=True):
    folder: Path
    receipt: Receipt

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def names(self) -> tuple[str, ...]:
        return self.id, self.receipt.name, *self.receipt.aliases

    @property
    def first(self) -> Path | None:
        """What its name stands for: its first campaign, or else its first battle."""
        return next((self.folder / file for file in self.receipt.campaigns | self.receipt.battles), None)


def packs_folder() -> Path:
    return scenario_folder() / "packs"


def installed_packs() -> list[Installed]:
    """By id. A pack whose receipt is damaged is still listed, so that it can be removed."""
    packs = []
    for path in sorted(packs_folder().glob(f"[!.]*/{RECEIPT}")):
        receipt = None
        with suppress(FileError):
            receipt = read_record(path, Receipt, VERSION)
        packs.append(Installed(path.parent, receipt or Receipt(name=path.parent.name)))
    return packs


def journey_keys() -> dict[Path, str]:
    """For each campaign file in a pack, the key of its progress."""
    return {
        pack.folder / file: key for pack in installed_packs() for file, key in pack.receipt.journeys.items()
    }
