"""Pictures from a scenario's own folder."""

import struct
from pathlib import Path

from game.storage.files import FileError, read_bounded
from game.storage.scenario.faults import Findings, Place, shorten
from game.storage.scenario.names import did_you_mean, match

MAX_BYTES = 2**20
MAX_PIXELS = 2048
MAX_PORTRAITS = 16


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
            path = (path / (part if part in beside else match(part, beside) or part)).resolve()
            if not path.is_relative_to(home):
                findings.fault(place, f"{shown} is outside this file's folder", "copy it into the folder")
                return None
        if path.is_file():
            return path
        kin = [shorten(each.name) for each in path.parent.iterdir() if each.suffix == path.suffix != ""]
    except (OSError, RuntimeError):  # RuntimeError is a loop of links
        kin = []
    findings.fault(place, f"there is no file {shown}", did_you_mean(name, kin) or "put it beside this file")
    return None


class Portraits:
    def __init__(self, folder: Path | None, findings: Findings) -> None:
        self._folder, self._findings = folder, findings
        self.images: dict[str, bytes] = {}

    def load(self, name: str | None, place: Place) -> None:
        name = (name or "").strip()
        if not name or name in self.images:
            return
        if len(self.images) == MAX_PORTRAITS:
            self._findings.fault(place, f"there are more than the limit of {MAX_PORTRAITS} portraits")
        elif path := file_within(self._folder, name, place, self._findings):
            shown = f"the portrait `{shorten(name)}`"
            try:
                image = read_bounded(path, MAX_BYTES)
            except FileError as error:
                self._findings.fault(place, shown + str(error).removeprefix(f"{path}:"))
                return
            size = stated_size(image)
            if not all(size):
                self._findings.fault(place, f"{shown} is not a PNG or JPEG picture", "save it as PNG")
            elif max(size) > MAX_PIXELS:
                cause = f"{shown} is {size[0]}x{size[1]} pixels, and the limit is {MAX_PIXELS}x{MAX_PIXELS}"
                self._findings.fault(place, cause, "256x256 is plenty")
            else:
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
