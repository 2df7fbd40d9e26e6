"""What the subcommands share: what their arguments mean, and how they report a fault."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from game.moved import renamed
from game.storage.files import FileError

if TYPE_CHECKING:
    from game.model.components import Level
    from game.model.scenario import Scenario
    from game.play.campaign import Journey
    from game.storage.saves import Save

UNREADABLE = 2


def prepare() -> None:
    """Before any command: the player's language, and streams that can hold it."""
    from game.storage.languages.catalogues import speak

    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")
    speak()


@contextmanager
def reported() -> Iterator[None]:
    """A file's fault goes to standard error, with no traceback."""
    try:
        yield
    except FileError as error:
        from game.words.terms import printable

        print(*map(printable, str(error).split("\n")), sep="\n", file=sys.stderr)
        raise SystemExit(UNREADABLE) from None


def open_start(name: str) -> "Scenario | Save":
    from game.play.saves import is_save, open_save
    from game.storage.scenario import find_scenario

    return open_save(Path(name)) if is_save(Path(name)) else battle_in(find_scenario(name))


def battle_in(path: Path) -> "Scenario":
    """A scenario; or a campaign's first battle, with its company."""
    from game.storage.scenario.read.listing import CAMPAIGN_FILE, kind_of
    from game.storage.scenario.read.scenario import load_scenario

    if kind_of(path) != CAMPAIGN_FILE:
        return load_scenario(path)
    from game.play.campaign.trial import journey_at
    from game.storage.campaign import load_campaign

    campaign = load_campaign(path)
    journey = at_a_battle(journey_at(campaign, campaign.first))
    return journey.scenario(journey.usual_party())


def at_a_battle(journey: "Journey") -> "Journey":
    """Past any pages, by the first choice on each that leads toward one."""
    from game.play.campaign.trial import read_past

    read_past(journey)
    if journey.finished or journey.page:
        raise FileError(f"{journey.campaign.name}: no battle follows from there; name one with --at")
    return journey


def one_of(option: str, what: str, word: str, known: Iterable[str]) -> Any:
    from game.storage.scenario import did_you_mean, match

    known = list(known)
    if found := match(word, known):
        return found
    raise FileError(f"{option}: unknown {what} `{word}`: {did_you_mean(word, known)}")


def pairs(option: str, form: str, values: list[str] | None) -> Iterator[tuple[str, str]]:
    for value in values or ():
        key, equals, rest = value.rpartition("=")
        if not equals:
            raise FileError(f"{option}: write {form}, not `{value}`")
        yield key, rest


def computers(scenario: "Scenario", values: list[str] | None) -> "dict[str, Level]":
    from game.model.components import Level

    sides = [side.id for side in scenario.sides]
    return {
        one_of("--ai", "side", side, sides): one_of("--ai", "level", level, get_args(Level))
        for side, level in pairs("--ai", "SIDE=LEVEL", values)
    }


__getattr__ = partial(renamed, __name__)
