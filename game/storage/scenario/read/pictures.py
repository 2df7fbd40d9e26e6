"""An author's pictures, from the folder of the scenario or campaign that names them."""

import struct
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from game.model.grid import Grid
from game.storage.files import FileError, read_bounded
from game.storage.scenario.faults import Findings, Place, shorten
from game.storage.scenario.names import did_you_mean, match, plain_name
from game.storage.scenario.read.source import NO_FILE
from game.storage.scenario.spec import TypeSpec


class PictureKind(NamedTuple):
    """What a picture is for, and its limits."""

    word: str
    most: int
    """How many one file may name."""
    megabytes: int
    pixels: int
    """Along either side."""
    advice: str


PORTRAIT = PictureKind("portrait", 16, 1, 2048, "256x256 is plenty")
FIGURE = PictureKind("figure", 16, 1, 1024, "256x256 is plenty")
MAP_PICTURE = PictureKind("map picture", 1, 4, 4096, "save it smaller, as a JPEG")
STORY_PICTURE = PictureKind("story picture", 32, 2, 2048, "a JPEG of 1280x720 is plenty")
_STRETCH = 1.1


def file_within(folder: Path | None, name: str, place: Place, findings: Findings) -> Path | None:
    """The plain file that `name` means, so long as no `..` or link leads it out of `folder`."""
    shown = f"`{shorten(name, 80)}`"
    if folder is None:
        findings.fault(place, f"{shown} cannot be found, as this file has no folder yet", "save it first")
        return None
    try:
        path = home = folder.resolve()
        for part in Path(name.strip().replace("\\", "/")).parts:
            # Windows and macOS ignore case, so a name that works there must work everywhere.
            beside = sorted(entry.name for entry in path.iterdir()) if path.is_dir() else []
            path = (path / (part if part in beside else _saved_as(part, beside))).resolve()
            if not path.is_relative_to(home):
                findings.fault(place, f"{shown} is outside this file's folder", "copy it into the folder")
                return None
        if path.is_file():
            return path
        kin = [shorten(each.name) for each in path.parent.iterdir() if each.suffix == path.suffix != ""]
    except (OSError, RuntimeError):  # RuntimeError is a loop of links
        kin = []
    findings.fault(place, f"{NO_FILE} {shown}", did_you_mean(name, kin) or "put it beside this file")
    return None


def _saved_as(name: str, beside: list[str]) -> str:
    return next((each for each in beside if match(name, [plain_name(each)])), name)


class Pictures:
    """Reads those that one file names. `images` holds each that is within its limits, by that name."""

    def __init__(self, folder: Path | None, findings: Findings) -> None:
        self._folder, self._findings = folder, findings
        self._names: dict[PictureKind, set[str]] = defaultdict(set)
        self.images: dict[str, bytes] = {}

    def load_fighter(self, spec: TypeSpec, place: Place) -> None:
        self.load(spec.portrait, (*place, "portrait"), PORTRAIT)
        self.load(spec.figure, (*place, "figure"), FIGURE)

    def load_map(self, name: str | None, grid: Grid) -> str:
        if key := self.load(name, ("map_picture",), MAP_PICTURE):
            width, height = stated_size(self.images[key])
            if not 1 / _STRETCH <= width * grid.height / (height * grid.width) <= _STRETCH:
                cause = (
                    f"the map picture is {width}x{height} pixels, "
                    f"and will be stretched over {grid.width}x{grid.height} squares"
                )
                self._findings.warn(("map_picture",), cause, "crop it to the map's shape")
        return key

    def load(self, name: str | None, place: Place, kind: PictureKind = PORTRAIT) -> str:
        """Its key in `images`, or nothing if there is no such picture."""
        name, names = (name or "").strip(), self._names[kind]
        if name and name not in names:
            if len(names) == kind.most:
                self._findings.fault(place, f"there are more than the limit of {kind.most} {kind.word}s")
            elif path := file_within(self._folder, name, place, self._findings):
                self._read(path, name, place, kind)
        return name if name in names else ""

    def _read(self, path: Path, name: str, place: Place, kind: PictureKind) -> None:
        shown, findings = f"the {kind.word} `{shorten(name)}`", self._findings
        try:
            image = read_bounded(path, kind.megabytes * 2**20)
        except FileError as error:
            findings.fault(place, shown + str(error).removeprefix(f"{path}:"), kind.advice)
            return
        size = stated_size(image)
        if not all(size):
            findings.fault(place, f"{shown} is not a PNG or JPEG picture", "save it as PNG")
        elif max(size) > kind.pixels:
            cause = f"{shown} is {size[0]}x{size[1]} pixels, and the limit is {kind.pixels}x{kind.pixels}"
            findings.fault(place, cause, kind.advice)
        else:
            if (b"IEND" if image.startswith(b"\x89PNG") else b"\xff\xd9") not in image:
                findings.warn(place, f"{shown} is cut short, and may not be drawn", "copy or save it again")
            self._names[kind].add(name)
            self.images[name] = image


def stated_size(image: bytes) -> tuple[int, int]:
    """The size that a picture's header claims, read before anything is unpacked; 0x0 if it is no picture."""
    if image.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR") and len(image) >= 24:
        return struct.unpack(">II", image[16:24])
    at = 2
    while image.startswith(b"\xff\xd8") and at + 9 <= len(image) and image[at] == 0xFF:
        marker, length, _, height, width = struct.unpack(">BHBHH", image[at + 1 : at + 9])
        if marker in (0xC0, 0xC1, 0xC2):
            return width, height
        at += 2 + length
    return 0, 0
