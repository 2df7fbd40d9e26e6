"""What a host's autosave holds besides the battle, so that its guests can find their seats again."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.net.addresses import plain_code
from game.net.protocol import CODE_LIMIT, LONGEST_CLOCK, NAME_LIMIT
from game.play.saves import newest_first, replays_folder, saves_folder
from game.storage.files import FileError
from game.storage.saves import read_head

NOTE = "hosted"


class Hosted(Struct, frozen=True):
    code: Annotated[str, Meta(min_length=1, max_length=CODE_LIMIT)]
    port: Annotated[int, Meta(ge=0, le=65535)]
    names: dict[str, Annotated[str, Meta(max_length=NAME_LIMIT)]]
    """Who sat at each side."""
    own: str | None
    """The host's side."""
    clock: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)]


def hosted_in(notes: Mapping[str, str]) -> Hosted | None:
    try:
        return msgspec.json.decode(notes.get(NOTE, ""), type=Hosted)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None


def last_hosted(scenario: str, code: str | None) -> Path | None:
    """The newest save of a battle of this name that was hosted here; or its replay, if it was finished."""
    for path in newest_first([*saves_folder().glob("*.json"), *replays_folder().glob("*.json")]):
        with suppress(FileError):
            head = read_head(path)
            hosted = hosted_in(head.notes)
            same = hosted and plain_code(code or hosted.code) == plain_code(hosted.code)
            if same and head.label.scenario == scenario:
                return path
    return None
