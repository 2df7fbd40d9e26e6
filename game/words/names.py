"""What to call a fighter where there is room for only a word."""

import re
from collections import Counter
from functools import lru_cache

_NUMBERED = re.compile(r"(.*?)\s*(\b\d{1,4})?", re.DOTALL)
_SLIGHT = 3
"""A common noun of this many letters, as in "Pressed man", says less than the word before it."""


def _telling_word(words: list[str]) -> str:
    """The last, since titles come first; but a byname, as in "Odo of Upham", comes after."""
    capitals = [n for n, word in enumerate(words) if word[0].isupper()]
    byname = next((n for n in range(1, max(capitals, default=0)) if words[n].islower()), len(words))
    *before, last = words[:byname]
    return before[-1] if last.islower() and len(last) <= _SLIGHT and before and before[-1] != "The" else last


def split_number(name: str) -> tuple[str, str]:
    """The words of "Goblin 2", and its number."""
    found = _NUMBERED.fullmatch(name.strip())
    return (found[1], found[2] or "") if found else (name, "")


def short_name(name: str) -> str:
    """Ibbot for "Mother Ibbot", and Guard 2 for "Town guard 2"."""
    words, number = split_number(name)
    word = _telling_word(words.split()).rstrip(",") if words.split() else ""
    return f"{word[:1].upper()}{word[1:]} {number}".strip()


@lru_cache(maxsize=8)
def short_names(names: tuple[str, ...]) -> dict[str, str]:
    """For those who meet in one battle. Any whom a word would confuse keep an initial, or else all."""
    short = {name: short_name(name) for name in names}
    uses = Counter(short.values())
    short |= {name: f"{name[0]}. {word}" for name, word in short.items() if uses[word] > 1 and name != word}
    uses = Counter(short.values())
    return {name: name if uses[word] > 1 else word for name, word in short.items()}
