"""Messages as numbered lines of text, for a translator to answer in the same form."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Message

from game.storage.files import write_whole
from game.storage.languages.agreement import MANUAL, STOCK, STORY
from game.storage.languages.po import forms
from tools.languages.language import Key, Language, key_of

PLURALS = " || "
SAME = "="
_LINE = re.compile(r"(\d+)\s+(.*)")


class Numbers:
    """A message keeps its number while the source changes, so a batch that is under way stays good."""

    def __init__(self, path: Path, language: Language) -> None:
        kept = json.loads(path.read_bytes()) if path.exists() else []
        self.keys: list[Key] = list(
            dict.fromkeys([*((context, text) for context, text in kept), *language.english])
        )
        self.of = {key: number for number, key in enumerate(self.keys, 1)}
        write_whole(path, json.dumps(self.keys).encode())


def _on_one_line(text: object) -> str:
    return PLURALS.join(forms(text)).replace("\n", "\\n")


def _notes(message: Message) -> tuple[str, str]:
    """The heading that it stands under, and what is said of it alone."""
    notes = message.auto_comments
    if message.context == STORY:
        return message.locations[0][0], notes[0]
    if message.context in (STOCK, MANUAL):
        return notes[0], ""
    files = list(
        dict.fromkeys(file.removeprefix("game/").removesuffix(".py") for file, _ in message.locations)
    )
    if not files:
        return str(message.context), " ".join(notes).rpartition("forms of ")[2]
    also = [f"also in {', '.join(files[1:4])}"] * (len(files) > 1 and len(key_of(message)[1].split()) < 2)
    return files[0], "; ".join(filter(None, (message.context, *notes, *also)))


def listing(language: Language, numbers: Numbers, messages: list[Message]) -> Iterator[str]:
    last = ""
    for message in messages:
        (heading, note), key = _notes(message), key_of(message)
        if heading != last:
            yield f"# {(last := heading)}"
        yield f"{numbers.of[key]} {_on_one_line(message.id)}" + f"  ## {note}" * bool(note)
        if (stored := language.stored.get(key)) and any(forms(stored.string)):
            fault = language.fault(key)
            yield f"  ~ {_on_one_line(stored.string)}" + f"  ## {fault}" * bool(fault)


def take(language: Language, numbers: Numbers, batch: str) -> Iterator[str]:
    """Puts in each good line, and says what is wrong with each other."""
    for line in map(str.strip, batch.splitlines()):
        if not line or line[0] in "#~":
            continue
        if not (found := _LINE.fullmatch(line)) or not 0 < int(found[1]) <= len(numbers.keys):
            yield f"not a message's number and its text: {line[:60]}"
        elif (key := numbers.keys[int(found[1]) - 1]) not in language.english:
            yield f"{found[1]}: no longer in the game"
        else:
            english, text = key[1], found[2].partition("  ## ")[0].replace("\\n", "\n")
            before, after = english[: len(english) - len(english.lstrip())], english[len(english.rstrip()) :]
            parts = [english] if text == SAME else text.split(PLURALS.strip())
            if len(parts) == 1:
                parts *= language.size(language.english[key])
            if fault := language.put(key, tuple(before + part.strip() + after for part in parts)):
                yield f"{found[1]}: {fault}: {_on_one_line(english)[:80]}"
