"""The names of a pack's files: which are kept, and that each is safe to write on every system."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import PurePosixPath

from game.storage.files import FileError
from game.storage.scenario.faults import shorten
from game.storage.scenario.names import plain_name
from game.words.translation import _

Parts = tuple[str, ...]

KEPT = (".toml", ".png", ".jpg", ".jpeg", ".jfif", ".po", ".txt", ".md")
MAX_PATH = 120
"""Bytes. With the player's folder before it, this stays within what Windows allows."""
MAX_FOLDERS = 8
_NOTES = ("license", "licence", "readme", "copying", "credits")
_LITTER = ("__macosx", "thumbs.db", "desktop.ini", "icon\r")
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)
_FORBIDDEN = re.compile('[<>:"|?*\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]|[. ]$')


def refusal(message: str, name: str) -> FileError:
    """`message` has a field for the file's `name`."""
    return FileError(message.format(name=shorten(name, MAX_PATH)))


def parts_of(name: str) -> Parts:
    """Raises FileError if the name leads anywhere but inwards."""
    path = unicodedata.normalize("NFC", name).replace("\\", "/")
    parts = tuple(part for part in path.split("/") if part not in ("", "."))
    if re.match(r"/|[A-Za-z]:", path) or any(re.fullmatch(r"\.\.[. ]*", part) for part in parts):
        raise refusal(_("`{name}` leads outside the pack's folder"), name)
    return parts


def is_litter(parts: Parts) -> bool:
    """Hidden, or left by a system's file manager."""
    return any(part.startswith(".") or part.lower() in _LITTER for part in parts)


def is_kept(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in KEPT or name.lower() in _NOTES


def vet(parts: Parts) -> None:
    """Raises FileError unless every system could hold a file of this name."""
    name = "/".join(parts)
    if any(_DEVICE.fullmatch(part) for part in parts):
        raise refusal(_("`{name}` has a name that Windows keeps for a device; rename it"), name)
    if any(_FORBIDDEN.search(part) for part in parts):
        raise refusal(
            _('`{name}` cannot be a name on Windows; take out any < > : " | ? * and a last dot or space'),
            name,
        )
    if len(name.encode()) > MAX_PATH or len(parts) > MAX_FOLDERS:
        raise refusal(_("`{name}` has too long a name, or lies too many folders deep"), name)


def settled(files: Iterable[tuple[Parts, bytes]]) -> dict[str, bytes]:
    """The files by the paths that they are written to. Folders that differ only by case are one."""
    spellings: dict[Parts, tuple[str, bool]] = {}
    contents = {}
    for given, content in files:
        vet(given)
        parts, path = (*given[:-1], plain_name(given[-1])), []
        for depth, part in enumerate(parts, 1):
            key, is_file = tuple(each.upper().casefold() for each in parts[:depth]), depth == len(parts)
            if key in spellings and (is_file or spellings[key][1]):
                raise refusal(
                    _("two files would both be `{name}`, as letter case does not count; rename one"),
                    "/".join(parts[:depth]),
                )
            path.append(spellings.setdefault(key, (part, is_file))[0])
        contents["/".join(path)] = content
    return dict(sorted(contents.items()))


def folder_name(name: str) -> str:
    """A pack's id: its name as one word that any system can call a folder."""
    word = "_".join(re.findall(r"\w+", unicodedata.normalize("NFKC", name).lower()))[:40].strip("_")
    return f"{word}_pack".lstrip("_") if not word or _DEVICE.fullmatch(word) else word
