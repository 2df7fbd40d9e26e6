"""One of the game's languages while it is being translated: its .po files, kept in step with the source."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from gettext import c2py
from pathlib import Path

from babel import Locale
from babel.messages import Message
from babel.messages.plurals import get_plural

from game.storage.files import write_whole
from game.storage.languages.agreement import MANUAL, STORY
from game.storage.languages.catalogues import NAME_HEADER
from game.storage.languages.po import MAX_PLURALS, PoFile, fault_in, forms, is_done, read_po_file
from game.words.terms import capitalised

Key = tuple[str | None, str]
COMMENT = "# At Bay. Model-translated: docs/languages.md says how to correct it."
ALIKE = 0.7
"""How like a message that has gone a new one must be, to start from its translation."""


def key_of(message: Message) -> Key:
    return message.context, forms(message.id)[0]


class Language:
    def __init__(self, folder: Path, source: Mapping[str, list[Message]]) -> None:
        """`source` is the English, by subject. Raises PoError."""
        self.folder, self.source = folder, source
        files = [read_po_file(path) for path in sorted(folder.glob("*.po"))]
        self.blank = PoFile(files[0].headers.items() if files else _headers(folder.name))
        self.blank.header_comment = files[0].header_comment if files else COMMENT
        self.stored = {key_of(message): message for file in files for message in file.entries}
        self.english = {key_of(message): message for messages in source.values() for message in messages}

    def size(self, english: Message) -> int:
        """How many forms its translation has."""
        return self.blank.num_plurals if english.pluralizable else 1

    def fault(self, key: Key) -> str:
        """Nothing, if it is translated and sound."""
        stored = self.stored.get(key)
        if stored is None or forms(stored.id) != forms(self.english[key].id) or not is_done(stored):
            return "its English has changed" if stored and any(forms(stored.string)) else "not translated"
        return fault_in(stored)

    def faults(self) -> Iterator[str]:
        yield from (f"no longer in the game: {key[1]!r}" for key in self.stored if key not in self.english)
        yield from (f"{fault}: {key[1]!r}" for key in self.english if (fault := self.fault(key)))
        rule = c2py(self.blank.headers["Plural-Forms"].partition("plural=")[2].rstrip("; "))
        if {rule(count) for count in range(200)} - set(range(self.blank.num_plurals)):
            yield "its Plural-Forms header picks a form that there is not"

    def put(self, key: Key, texts: tuple[str, ...], draft: bool = False) -> str:
        """Says what is wrong, if it cannot be taken. A draft is not shown, and so is not checked."""
        english = self.english[key]
        if len(texts) != self.size(english):
            return f"it needs {self.size(english)} forms, and has {len(texts)}"
        message = Message(english.id, texts if english.pluralizable else texts[0], context=english.context)
        message.flags = {"fuzzy"} if draft else set()
        fault = "" if draft else fault_in(message) if is_done(message) else "it is empty"
        if not fault:
            self.stored[key] = message
        return fault

    def update(self, same_meaning: bool = False) -> None:
        """Drop what has gone. A message whose English was reworded keeps its translation, as a draft."""
        gone = {key: self.stored.pop(key) for key in list(self.stored) if key not in self.english}
        new = [key for key in self.english if key not in self.stored]
        for (context, text), old in gone.items():
            others = [each for own, each in new if own == context and (own, each) not in self.stored]
            for found in get_close_matches(text, others, 1, ALIKE) if any(forms(old.string)) else ():
                if not (same_meaning and is_done(old)) or self.put((context, found), forms(old.string)):
                    self.put((context, found), forms(old.string), draft=True)
        for key, english in self.english.items():
            if (kept := self.stored.get(key)) and forms(kept.id) != forms(english.id):
                self.put(key, (forms(kept.string) * MAX_PLURALS)[: self.size(english)], draft=True)

    def save(self) -> None:
        """Sorted, and with no places in the source, so that a file changes only when its text does."""
        for subject, messages in self.source.items():
            file = PoFile(self.blank.headers.items(), self.blank.header_comment)
            is_code = not any(each.context in (STORY, MANUAL) for each in messages)
            for english in (
                sorted(messages, key=lambda each: (key_of(each)[1], each.context or ""))
                if is_code
                else messages
            ):
                stored, blank = self.stored.get(key_of(english)), ("",) * self.size(english)
                text = stored.string if stored else blank if english.pluralizable else ""
                message = file.add(english.id, text, (), (), english.auto_comments, context=english.context)
                message.flags = {"fuzzy"} if stored and stored.fuzzy else set()
                message.user_comments = stored.user_comments if stored else []
            write_whole(self.folder / f"{subject}.po", file.as_po())


def _headers(code: str) -> list[tuple[str, str]]:
    return [
        ("Project-Id-Version", "At Bay"),
        ("Language", code),
        (NAME_HEADER, capitalised(Locale.parse(code).get_display_name() or code)),
        ("Plural-Forms", get_plural(code).plural_forms),
    ]
