"""Writing a file so that it is always whole, and reading one that a stranger may have made."""

import os
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from game.words.translation import _

T = TypeVar("T")

_HELD_FOR = 1.0 if sys.platform == "win32" else 0.0
"""Seconds. Windows will not move or delete what is open, as each new file soon is to a virus scanner."""
_DRAFTS = f".{'[0-9a-f]' * 16}.part"
_ABANDONED = 60
"""Seconds untouched, after which a draft is not another copy's work in progress."""


class FileError(Exception):
    """A file cannot be read or written. The message names it and the cause, in a player's words."""


def unreadable(path: Path | str, error: OSError) -> FileError:
    return FileError(_("{path}: cannot be read: {cause}").format(path=path, cause=error.strerror or error))


def unwritable(path: Path, error: OSError) -> FileError:
    return FileError(_("{path}: cannot be written: {cause}").format(path=path, cause=error.strerror or error))


def patiently(use: Callable[..., T], *arguments: object) -> T:
    """Use a file that another thread or program may be holding for a moment."""
    until = time.monotonic() + _HELD_FOR
    while time.monotonic() < until:
        with suppress(PermissionError):
            return use(*arguments)
        time.sleep(0.01)
    return use(*arguments)


def write_whole(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Replace `path` in one step: whatever goes wrong, it holds the old content or the new."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{os.urandom(8).hex()}.part"
    try:
        if target.exists() and not target.is_file():
            raise FileError(_("{path}: cannot be written: it is not an ordinary file").format(path=path))
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        patiently(draft.replace, target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise unwritable(path, error) from error
    _sweep(target.parent)


def _sweep(folder: Path) -> None:
    """Delete the drafts that a killed game has left."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFTS):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _ABANDONED:
                    draft.unlink()


def free_path(path: Path, joint: str = "-", *, always: bool = False) -> Path:
    """`path`, with a number after its name if that is taken, or `always`."""
    names = (path.with_stem(f"{path.stem}{joint}{n}") if always or n > 1 else path for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def read_bounded(path: Path, limit: int) -> bytes:
    """The bytes of a file of at most `limit` bytes."""
    try:
        with patiently(lambda: path.open("rb")) as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(content) > limit:
        raise FileError(
            _("{path}: is larger than the limit of {limit} MB").format(path=path, limit=f"{limit / 2**20:g}")
        )
    return content
