"""Reading and writing gettext's .po files, with Babel, which is slow to import."""

import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, PoFileParser, write_po

from game.storage.files import FileError, read_bounded
from game.storage.languages.agreement import STORY, disagreement

MAX_BYTES = 2**20
MAX_LINES = 40_000
MAX_PLURALS = 6
_QUOTED = re.compile(r'(?:msg\w+(?:\[\d\])? +)?"(?:[^"\\]|\\.)*"')


class PoError(FileError):
    def __init__(self, path: Path, line: int, cause: str) -> None:
        super().__init__(f"{path}:{line}: {cause}")
        self.line, self.cause = line, cause


class PoFile(Catalog):
    """Keeps its headers as they were written: Babel would add dates, and look up data for the language."""

    def __init__(self, headers: Iterable[tuple[str, str]] = (), comment: str = "") -> None:
        super().__init__(header_comment=comment, fuzzy=False)
        self.headers = dict(headers)

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        encoding = {"Content-Type": "text/plain; charset=utf-8", "Content-Transfer-Encoding": "8bit"}
        return list((self.headers | {"MIME-Version": "1.0"} | encoding).items())

    @mime_headers.setter
    def mime_headers(self, value: Iterable[tuple[str, str]]) -> None:
        self.headers = dict(value)

    @property
    def num_plurals(self) -> int:
        stated = re.search(r"nplurals *= *([1-9])", self.headers.get("Plural-Forms", ""))
        return min(int(stated[1]), MAX_PLURALS) if stated else 2

    @property
    def entries(self) -> list[Message]:
        return [message for message in self if message.id]

    def as_po(self) -> bytes:
        write_po(file := io.BytesIO(), self, width=0, no_location=True, include_previous=True)
        return file.getvalue().rstrip() + b"\n"

    def as_mo(self) -> bytes:
        write_mo(file := io.BytesIO(), self)
        return file.getvalue()


def forms(text: object) -> tuple[str, ...]:
    """A message's id or string, whether or not it has plurals."""
    return tuple(text) if isinstance(text, tuple | list) else (str(text or ""),)


def is_done(message: Message) -> bool:
    return all(form.strip() for form in forms(message.string)) and not message.fuzzy


def fault_in(message: Message) -> str:
    return disagreement(message.context, forms(message.id), forms(message.string))


def usable(file: PoFile) -> Iterator[Message]:
    """Those that are translated, and safe to show. The rest stay English."""
    return (message for message in file.entries if is_done(message) and not fault_in(message))


def read_po_file(path: Path) -> PoFile:
    """Raises PoError."""
    try:
        content = read_bounded(path, MAX_BYTES)
        lines = [line.strip() for line in re.split(r"\r\n?|\n", content.decode("utf-8-sig"))]
    except FileError as error:
        raise PoError(path, 1, str(error).removeprefix(f"{path}: ")) from None
    except UnicodeDecodeError as error:
        cause = "the file is not UTF-8 text; save it again with the encoding UTF-8"
        raise PoError(path, content.count(b"\n", 0, error.start) + 1, cause) from None
    if len(lines) > MAX_LINES:
        raise PoError(path, MAX_LINES, f"the file has more than the limit of {MAX_LINES:,} lines")
    for number, line in enumerate(lines, 1):
        # Babel would take the first and last letters of such a line for its quotes.
        if line and line[0] != "#" and not _QUOTED.fullmatch(line):
            cause = 'this is not a line of a .po file; put text in straight quotes, and write \\" inside them'
            raise PoError(path, number, cause)
    # Old entries and places in the source are of no use here.
    lines = [re.sub(r'^(msg\S+) +"', r'\1 "', line) if line[:2] not in ("#~", "#:") else "" for line in lines]
    parser = PoFileParser(file := PoFile(), abort_invalid=True)
    try:
        parser.parse(lines)
    except (PoFileError, ValueError, IndexError, AssertionError):
        raise PoError(path, parser.offset + 1, "each msgid needs one msgstr after it") from None
    return file


def as_story(file: PoFile) -> PoFile:
    """A pack's file. Whatever it says, its texts are plain words: no format strings, patterns or plurals."""
    story = PoFile()
    for each in file.entries:
        text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", forms(each.string)[0])
        original = forms(each.id)[0]
        text = text.strip() if "\n" in original else " ".join(text.split())
        story.add(original, text, flags=each.flags, lineno=each.lineno, context=STORY)
    return story


def pack_texts(file: PoFile) -> dict[str, str]:
    return {str(each.id): str(each.string) for each in usable(as_story(file))}
