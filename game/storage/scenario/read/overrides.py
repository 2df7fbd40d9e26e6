"""A rule's value given on the command line, held to the same bounds as in a file."""

import msgspec

from game.storage.files import FileError
from game.storage.scenario.spec import RulesSpec

_WORDS = {"on": "true", "yes": "true", "off": "false", "no": "false"}


def rule_value(rule: str, text: str) -> bool | int:
    word = text.strip().lower()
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
