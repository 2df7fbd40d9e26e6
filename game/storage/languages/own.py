"""A scenario or campaign in the player's language: the game's from its catalogue, another's from its .po."""

# ruff: noqa: PTH113 (Path.is_file raises on a long name or a closed folder)

from contextlib import suppress
from functools import lru_cache
from os.path import isfile, realpath
from pathlib import Path
from typing import TypeVar

from game import SCENARIOS
from game.model.campaign import Campaign
from game.model.scenario import Scenario
from game.storage.languages.system import language_code
from game.words import translation

Work = TypeVar("Work", Scenario, Campaign)
MAX_FILES = 20
"""To a language."""
_MAX_NESTING = 4
_ROOTS = (".pack.json", "atbay-pack.toml", "campaign.toml")


def languages_of(path: Path) -> set[str]:
    """By its name, as in `es.po` or `story.es.po`, or by its folder's."""
    return {language_code(path.stem.rpartition(".")[2]), language_code(path.parent.name)} - {""}


def po_files(folder: Path, within: tuple[str, ...] = (".", "*")) -> list[Path]:
    """Those in a folder, or in one that is directly inside it."""
    found = (path for inner in within for path in folder.glob(f"{inner}/*.[pP][oO]"))
    return sorted(path for path in found if path.name[0] != "." and isfile(path))


def _serving(path: Path) -> list[Path]:
    """The .po files beside a file or above it in its pack, the nearest first."""
    folders = path.parents[:_MAX_NESTING]
    roots = [n for n, it in enumerate(folders) if any(isfile(it / name) for name in _ROOTS)]
    if roots:
        found = [each for folder in folders[: roots[-1] + 1] for each in po_files(folder)]
    else:  # a loose file may lie among thousands of folders
        found = po_files(path.parent, (".", "languages", translation.language()))
    return [each for each in dict.fromkeys(found) if translation.language() in languages_of(each)][:MAX_FILES]


@lru_cache(maxsize=MAX_FILES)
def _read(path: Path, stamp: tuple[int, int]) -> dict[str, str]:
    from game.storage.languages.po import PoError, pack_texts, read_po_file

    try:
        return pack_texts(read_po_file(path))
    except PoError:  # `atbay check` tells its author
        return {}


def own_texts(path: Path) -> dict[str, str]:
    """The translations that an author's file comes with, for the language in use."""
    texts: dict[str, str] = {}
    with suppress(OSError):
        for each in reversed(_serving(Path(realpath(path)))):
            texts |= _read(each, (each.stat().st_mtime_ns, each.stat().st_size))
    return texts


def in_players_language(work: Work, path: Path) -> Work:
    shipped, english = path.is_relative_to(SCENARIOS), translation.language() == translation.ENGLISH
    own = {} if shipped else own_texts(path)
    if english and not own:
        return work
    from game.storage.languages.agreement import STORY
    from game.storage.languages.stories import Passage, retold, zone_words

    def word(passage: Passage) -> str:
        text = passage.text
        told = translation.pgettext(STORY, text) if shipped else own.get(text, text)
        return translation.stock(text) if told == text and passage.is_name else told

    translation.adopt({zone: own[zone] for zone in zone_words(work) if zone in own})
    return retold(work, word)
