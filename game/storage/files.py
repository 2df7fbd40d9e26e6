"""Writing a file so that it is always whole, and reading one that a stranger may have made."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path


class FileError(Exception):
    """A file cannot be read or written. The message names it and the cause, in a player's words."""


def write_whole(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Replace `path` in one step: whatever goes wrong, it holds the old content or the new."""
    draft = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".", suffix=".part", delete=False) as file:
            draft = Path(file.name)
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if draft:
            draft.unlink(missing_ok=True)
        raise FileError(f"{path}: cannot be written: {error.strerror or error}") from error


def read_bounded(path: Path, limit: int) -> bytes:
    """The bytes of a file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise FileError(f"{path}: cannot be read: {error.strerror or error}") from error
    if len(content) > limit:
        raise FileError(f"{path}: is larger than the limit of {limit / 2**20:g} MB")
    return content
