"""A rule's value given on the command line, held to the same bounds as in a file."""

import msgspec

from game.rules.orders import ADDED_KINDS, ORDERS
from game.storage.files import FileError
from game.storage.scenario.faults import shorten
from game.storage.scenario.names import did_you_mean, match
from game.storage.scenario.spec import RulesSpec

_WORDS = {"on": "true", "yes": "true", "off": "false", "no": "false"}


def rule_value(rule: str, text: str) -> bool | int | tuple[str, ...]:
    word = text.strip().lower()
    if rule == "orders":
        return _orders([] if word == "none" else word.replace(",", " ").split())
    try:
        value: bool | int | None = getattr(
            msgspec.convert({rule: _WORDS.get(word, word)}, RulesSpec, strict=False), rule
        )
    except msgspec.ValidationError as error:
        raise FileError(
            f"--rule: `{text}` will not do for {rule}: {str(error).partition(' - at')[0]}"
        ) from None
    if value is None:
        raise FileError(f"--rule: {rule} needs a value")
    return value


def _orders(words: list[str]) -> tuple[str, ...]:
    if unknown := next((word for word in words if not match(word, ORDERS)), None):
        raise FileError(f"--rule: unknown order `{shorten(unknown)}`; {did_you_mean(unknown, ADDED_KINDS)}")
    return tuple(kind for kind in ADDED_KINDS if match(kind, words))
