"""Matching names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_SEPARATORS = re.compile(r"[\s_\-]+")
_LISTED = 48
_AMERICAN = {"armor": "armour", "color": "colour", "behavior": "behaviour"}


@lru_cache(maxsize=4096)
def normalise(name: str) -> str:
    """What two spellings of one name share: `Short Sword`, `short-sword` and `short_sword` all match."""
    plain = _SEPARATORS.sub("", unicodedata.normalize("NFKC", name).casefold())
    for american, british in _AMERICAN.items():
        plain = plain.replace(american, british)
    return plain


def as_id(name: str) -> str:
    """An id in its author's spelling, made one word so that a script can say it."""
    return "_".join(unicodedata.normalize("NFC", name).split())


def as_name(id: str) -> str:
    """The name shown for something that has only an id: `old_tom` is Old Tom."""
    return " ".join(word[:1].upper() + word[1:] for word in id.split("_") if word)


def match(name: str, known: Iterable[str]) -> str | None:
    """The one of `known` that `name` is a spelling of."""
    wanted = normalise(name)
    return next((each for each in known if normalise(each) == wanted), None)


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The one of `known` that `name` is most likely a slip for."""
    from difflib import get_close_matches  # only a faulty file pays for the import

    spellings = {normalise(each): each for each in known}
    close = get_close_matches(normalise(name)[:40], spellings, n=1, cutoff=likeness)
    return spellings[close[0]] if close else None


def plain_name(file: str) -> str:
    """A file's name without the `.txt` that Notepad adds to `.toml`, and Windows then hides."""
    return file[:-4] if file.lower().endswith(".toml.txt") else file


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A suggestion for an unknown name: what it may be a slip for, or else the choices, if there are any.

    A word that only looks a little like another gets no guess, since a wrong guess is worse than a list.
    """
    choices, wanted = list(known), normalise(name)
    spellings = {each: normalise(each) for each in choices}
    begun_alike = [each for each, spelling in spellings.items() if spelling[:1] == wanted[:1]]
    shuffled = (each for each in begun_alike if sorted(spellings[each]) == sorted(wanted))
    slip = nearest(name, begun_alike, 0.75) if len(wanted) < 8 else None
    if close := slip or nearest(name, choices, 0.8) or next(shuffled, None):
        return f"did you mean `{close}`?"
    longer = [f"`{each}`" for each, it in spellings.items() if it.startswith(wanted) or it.endswith(wanted)]
    if len(wanted) >= 3 and 0 < len(longer) <= 5:
        return f"did you mean {' or '.join(filter(None, (', '.join(longer[:-1]), longer[-1])))}?"
    if not choices:
        return ""
    return "choose from " + ", ".join(choices[:_LISTED]) + (", ..." if len(choices) > _LISTED else "")
