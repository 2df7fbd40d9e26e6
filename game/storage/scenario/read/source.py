"""From a file's bytes to TOML tables, and from a place in those tables back to its line."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import toml_rs

from game.storage.files import FileError, read_bounded
from game.storage.scenario.faults import MAX_FAULTS, Fault, Finding, Place, ScenarioError, shorten
from game.storage.scenario.names import match

MAX_BYTES = 2**20
MAX_DEPTH = 16
MAX_VALUES = 20_000
MAX_WORD = 200
NO_FILE = "there is no file"

Table = dict[str, Any]

# Strings (closed or not), comments, bare words and punctuation, cut as the TOML parser cuts them.
_TOKEN = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\[^\n])*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?"""
    r"|#[^\n]*+|(?P<word>[^.=,\[\]{} \t#\n]++)|(?P<mark>[.=,\[\]{}])",
    re.DOTALL,
)
_CURLY = re.compile("[“”‘’„]")
_CURLY_END = re.compile(r"""(?=['"]{0,2}[“”‘’„])['"“”‘’„]{3} *$""", re.MULTILINE)
_STRAIGHT = """use straight quotes (' or "), not curly ones: a word processor changes them"""
_SLASHES = 'write / between folders, as in "art/hero.png"'
_NOT_TEXT = {
    ".zip": ("this is a pack, not a scenario", "install it first, with `atbay install`"),
    **dict.fromkeys((".tmx", ".tmj"), ("this is a Tiled map", "make it a scenario with `atbay import`")),
}
_HINTS = (
    (r"^\s*```", "remove this line: it belongs to the page that the text was copied from"),
    (r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b", "write true or false, in small letters"),
    (r"=\s*\[?\s*(?!true|false)([^\W\d]|\d+d\d)", 'put text in quotes: at = "b3"'),
    (r"""^\s*[^"'=#]*[^\x00-\x7f]""", 'put a key in quotes unless it is plain a-z: [sides."стража"]'),
    (r"^\s*\[*[\w.]+ +\w+[\w ]*[=\]]", "join the words of a key with _, or put it in quotes"),
    (r"^\s*\w+\s*:", "write = between a key and its value"),
)


def read_text(path: Path) -> str:
    """The text of a UTF-8 file within the size limit, with its line ends and byte-order mark as they are."""
    if other := _NOT_TEXT.get(path.suffix.lower()):
        raise ScenarioError([Fault(str(path), 1, *other)])
    try:
        content = read_bounded(path, MAX_BYTES)
        return content.decode("utf-8")
    except FileError as error:
        fault = Fault(str(path), 1, str(error).removeprefix(f"{path}: "))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        fault = Fault(str(path), line, "the file is not UTF-8 text", "save it again with the encoding UTF-8")
    raise ScenarioError([fault])


def texts(value: Any, place: Place = ()) -> Iterator[tuple[Place, str]]:
    """Every string in some tables, with its place."""
    if isinstance(value, str):
        yield place, value
    elif isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from texts(item, (*place, step))


class Source:
    """The text of one file. `name` is what its faults call it."""

    def __init__(self, text: str, name: str) -> None:
        self.name = name
        # Text copied from a web page has no-break spaces, which TOML forbids and nobody can see.
        self.text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).replace("\xa0", " ")

    def tables(self) -> Table:
        """The file's tables. Raises ScenarioError if it is not TOML."""
        self._bound()
        try:
            return toml_rs.loads(self.text)
        except toml_rs.TOMLDecodeError as error:
            raise ScenarioError([self._syntax(error)]) from None
        except ValueError as error:  # a date that TOML allows and Python does not
            raise ScenarioError(
                [self._fault(1, f"a value cannot be read: {shorten(str(error), 80)}")]
            ) from None

    def faults(self, findings: Iterable[Finding]) -> tuple[Fault, ...]:
        """The findings with their lines, in the file's order."""
        faults = [
            self._fault(self._line(each.place), each.cause, each.suggestion, each.warning, each.place)
            for each in findings
        ]
        faults.sort(key=lambda fault: fault.line)
        if len(faults) >= MAX_FAULTS:
            faults.append(Fault(self.name, faults[-1].line, f"stopped after {MAX_FAULTS} faults"))
        return tuple(faults)

    def _fault(
        self, line: int, cause: str, suggestion: str = "", warning: bool = False, place: Place = ()
    ) -> Fault:
        line = min(line, len(self._lines))
        # TOML reads the \t of "art\troll.png" as a tab, without complaint.
        if cause.startswith(NO_FILE) and re.search(r'"[^"]*[^\\"]\\[befnrt]', self._lines[line - 1][:600]):
            suggestion = f"a backslash in double quotes changes the letter after it, so {_SLASHES}"
        return Fault(
            self.name, line, cause, suggestion, shorten(self._lines[line - 1].strip(), 160), warning, place
        )

    def _bound(self) -> None:
        """Refuse what would overflow the parser's stack or keep it busy."""
        if len(self.text.encode(errors="replace")) > MAX_BYTES:
            raise ScenarioError([self._fault(1, "is larger than the limit of 1 MB")])
        closers: list[str] = []
        dots = 0
        for count, token in enumerate(_TOKEN.finditer(self.text)):
            mark = token["mark"]
            if mark:
                dots = dots + 1 if mark == "." else 0
                if mark in "[{":
                    closers.append("]" if mark == "[" else "}")
                elif closers[-1:] == [mark]:
                    closers.pop()
            if len(closers) > MAX_DEPTH:
                cause = f"brackets are nested more than {MAX_DEPTH} deep; is one left open?"
            elif dots > MAX_DEPTH:
                cause = f"a key has more than {MAX_DEPTH} dots; is this a map without its three quotes?"
            elif len(token["word"] or "") > MAX_WORD:
                cause = f"a number or key is longer than the limit of {MAX_WORD} characters"
            elif count > 4 * MAX_VALUES:
                cause = f"the file holds more than the limit of about {MAX_VALUES:,} values"
            else:
                continue
            line = self._line_at(token.start())
            raise ScenarioError([self._curly_quote(line) or self._fault(line, cause)])

    def _line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def _curly_quote(self, line: int) -> Fault | None:
        """One that was meant to open or close a text, by `line`. The parser may stumble only lines later."""
        for token in _TOKEN.finditer(self.text, 0, sum(len(each) + 1 for each in self._lines[:line])):
            quotes = _CURLY if token["word"] else _CURLY_END if token[0][:3] in ("'''", '"""') else None
            if quotes and (found := quotes.search(token[0])):
                at = self._line_at(token.start() + found.start())
                return self._fault(at, "this is not TOML: a quote here is curly", _STRAIGHT)
        return None

    def _syntax(self, error: toml_rs.TOMLDecodeError) -> Fault:
        stated = re.search(r"line (\d+)", error.msg[:80])
        line = min(int(stated[1]) if stated else error.lineno, len(self._lines))
        if curly := self._curly_quote(line):
            return curly
        written = self._lines[line - 1][:300]
        cause = shorten(error.msg.rpartition("\n")[2], 120)
        hint = next((hint for pattern, hint in _HINTS if re.search(pattern, written)), "")
        if "\\" in written and re.search("escape|unicode", cause):
            cause, hint = "a backslash in double quotes has a meaning of its own", _SLASHES
        elif _CURLY.search(written) and not hint:
            hint = _STRAIGHT
        elif "duplicate" in cause:
            hint = "give each key once; every fighter starts with its own [[units]]"
        return self._fault(
            line, f"this is not TOML: {cause}", hint or "look for a missing quote, comma or bracket"
        )

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _nodes(self) -> Any:
        return toml_rs.load_with_metadata(self.text).meta["nodes"]

    def _line(self, place: Place) -> int:
        """The line of the value at `place`, or of the nearest thing that holds it."""
        node, line = self._nodes, 1
        for step in place:
            inside = node["value"] if _is_value(node) else node
            if isinstance(step, str):
                key = match(step, inside) if isinstance(inside, dict) and step not in inside else step
                if not isinstance(inside, dict) or key not in inside:
                    break
                node = inside[key]
            elif isinstance(inside, list) and step < len(inside):
                node = inside[step]
            elif isinstance(inside, str):  # a row of the map
                return line + step + int(node["value_raw"][3:4] == "\n")
            else:  # one value, written where a list may stand
                continue
            line = _first_line(node) or line
        return line if _is_value(node) or node is self._nodes else self._heading_above(line)

    def _heading_above(self, line: int) -> int:
        """The parser gives no line for a [table], only for its keys."""
        above = line - 1
        while above > max(0, line - 20) and self._lines[above - 1].strip()[:1] in ("", "#"):
            above -= 1
        return above if above and self._lines[above - 1].lstrip().startswith("[") else line


def _is_value(node: Any) -> bool:
    """Whether the parser's node is a value; a [table] is a bare dictionary of nodes."""
    return isinstance(node.get("value_line", node.get("key_line")), int | tuple)


def _first_line(node: Any) -> int:
    if not _is_value(node):
        lines: list[int] = [_first_line(child) for child in node.values()]
        return min((line for line in lines if line), default=0)
    line = node.get("key_line") or node["value_line"]
    return int(line if isinstance(line, int) else line[0])
