"""How far the player has come in a campaign: one versioned JSON file for each."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from game.model.campaign import Difficulty
from game.model.grid import Square
from game.model.people.company import Company, Market
from game.moved import renamed
from game.storage.records import read_record, write_record

VERSION = 2
Count = Annotated[int, Meta(ge=0, le=10**6)]


class Victory(Struct, frozen=True):
    difficulty: Difficulty
    rounds: Count
    defeats: Count = 0
    went: tuple[str, ...] = ()
    fell: tuple[str, ...] = ()
    promotions: Count = 0
    """How many it earned, which stay earned whatever becomes of the battle."""


class Step(Struct, frozen=True, omit_defaults=True):
    """Reaching a battle or a page, or leaving it, and what that changed."""

    stop: str
    how: Literal["reached", "won", "lost", "left"] = "reached"
    choice: str = ""
    """The one by which a page was left, as its author wrote it."""
    flags: dict[str, int] = field(default_factory=dict)
    came: tuple[str, ...] = ()
    """The members who were due here, by their `joins`."""
    joined: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    died: tuple[str, ...] = ()
    stood: tuple[str, ...] = ()
    """Who ended the battle on their feet."""
    unseen: bool = False
    """Whether it was only added to the campaign after the player had passed."""


class CampaignProgress(Struct, frozen=True, kw_only=True):
    version: int = 1
    """Version 1 has no `trail`. A journey works one out from `won`, and goes on in the latest version."""
    run: str
    """Tells this journey's saved battles from those of an earlier one, or of another player."""
    difficulty: Difficulty = "normal"
    won: dict[str, Victory] = field(default_factory=dict)
    """By the battle's id."""
    promotions: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Those chosen for each member, in order."""
    weapons: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """What each member carries, the first in hand, if the player has changed it."""
    party: dict[str, Square] = field(default_factory=dict)
    """Who went to the last attempt at the next battle, and where they stood."""
    defeats: tuple[str, ...] = ()
    """The attempts at the next battle that were lost."""
    battles: dict[str, str] = field(default_factory=dict)
    """The campaign's battles and pages when this was written, by id, with their titles."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The ids that its author has changed since the journey began, each with what it became."""
    trail: tuple[Step, ...] = ()
    """The way taken. The flags, and who is in the company, follow from it."""
    company: Company | None = None
    """Injuries, gear and crowns, in a campaign with stakes."""
    market: Market | None = None
    """What is left in the shop of the page that has been reached."""


def read_progress(path: Path) -> CampaignProgress | None:
    """None if the campaign has not been begun. Raises FileError, and leaves the file as it is."""
    return read_record(path, CampaignProgress, VERSION)


def write_progress(path: Path, progress: CampaignProgress) -> str:
    """Raises FileError. Returns what became of a bad file that was in the way, if there was one."""
    return write_record(path, progress, VERSION)


__getattr__ = partial(renamed, __name__)
