"""Marks for the text that a player reads. Each takes a whole sentence, with named fields."""

from collections.abc import Mapping
from gettext import NullTranslations
from typing import TypeVar

Key = TypeVar("Key")
ENGLISH = "en"
_catalogue, _language = NullTranslations(), ENGLISH
_adopted: dict[str, str] = {}


def use(catalogue: NullTranslations, language: str = ENGLISH) -> None:
    global _catalogue, _language
    _catalogue, _language = catalogue, language
    _adopted.clear()


def language() -> str:
    """The code of the one in use."""
    return _language


def adopt(texts: Mapping[str, str]) -> None:
    """A pack's translations of words that are shown through `stock`, where the game has none of its own."""
    _adopted.update(texts)


def catalogue() -> NullTranslations:
    """The one in use, for the key of any cache of translated text."""
    return _catalogue


def _(text: str) -> str:
    return _catalogue.gettext(text) if text else ""


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def pgettext(context: str, text: str) -> str:
    return _catalogue.pgettext(context, text)


def N_(text: str) -> str:
    """Marks text in a table built before the language is known. Pass it through `_` when it is shown."""
    return text


def stock(text: str) -> str:
    """A name or description that may be the game's own content. An author's matches no other entry."""
    shown = _catalogue.pgettext("stock", text) if text else ""
    return _adopted.get(text, text) if shown == text else shown


def translated(table: Mapping[Key, str]) -> dict[Key, str]:
    """A table of texts marked with `N_`, as it is shown."""
    return {key: _(text) for key, text in table.items()}
