"""What is wrong with a file, and where."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.storage.files import FileError
from game.storage.scenario.names import did_you_mean, match

Place = tuple[str | int, ...]
"""The keys and list positions that lead to a value: ("units", 2, "at")."""

MAX_FAULTS = 100
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with a space for each character that could command a terminal. Line feeds stay."""
    return _UNPRINTABLE.sub(" ", text)


def shorten(text: str, room: int = 40) -> str:
    """A stranger's text on one line, short enough to quote."""
    line = printable(text[: room + 1]).replace("\n", " ")
    return line if len(line) <= room else line[: room - 3] + "..."


class Fault(Struct, frozen=True):
    file: str
    line: int
    cause: str
    suggestion: str = ""
    quote: str = ""
    """The line as it stands in the file."""
    warning: bool = False
    """A warning does not stop the file from playing."""
    place: Place = ()

    @property
    def message(self) -> str:
        """The cause and the suggestion, as one sentence."""
        advice = f"; {self.suggestion}" if self.suggestion else ""
        return ("warning: " if self.warning else "") + self.cause + advice

    def __str__(self) -> str:
        heading = f"{shorten(self.file, 1000)}:{self.line}: {self.message}"
        return f"{heading}\n{self.line:>6} | {self.quote}" if self.quote else heading


class ScenarioError(FileError):
    """A scenario or campaign cannot be played. The message lists every fault."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(tuple(faults))
        self.faults = tuple(faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class Finding(Struct, frozen=True):
    """A fault that has a place in the tables, and no line yet."""

    place: Place
    cause: str
    suggestion: str = ""
    warning: bool = False


class Findings:
    """Collects what is wrong as a file is read, so that reading goes on to its end."""

    def __init__(self) -> None:
        self.found: list[Finding] = []
        self._void: set[Place] = set()

    @property
    def full(self) -> bool:
        return len(self.found) >= MAX_FAULTS

    @property
    def sound(self) -> bool:
        return all(finding.warning for finding in self.found)

    def fault(self, place: Place, cause: str, suggestion: str = "") -> None:
        self._add(Finding(place, cause, suggestion))

    def warn(self, place: Place, cause: str, suggestion: str = "") -> None:
        if len(self.found) < MAX_FAULTS // 2:  # warnings must never crowd a fault out
            self._add(Finding(place, cause, suggestion, warning=True))

    def void(self, place: Place, cause: str, suggestion: str = "") -> None:
        """Fault a value that cannot be read at all, and say no more of it or of what it holds."""
        self.fault(place, cause, suggestion)
        self._void.add(place)

    def choose(
        self, place: Place, what: str, name: str, known: Iterable[str], advice: str = ""
    ) -> str | None:
        """The one of `known` that `name` spells; or None, and a fault. `advice` is for what is no slip."""
        choices = list(known)
        found = match(name, choices)
        if found is None and not self.full:
            hint = did_you_mean(name, choices) or f"this file has no {what}"
            if advice and hint.startswith("choose"):
                hint = f"{advice}, or {hint}"
            self.fault(place, f"unknown {what} `{shorten(name)}`", hint)
        return found

    def qualify(self, start: int, words: str) -> None:
        """Put `words` before the cause of every finding from number `start` on."""
        self.found[start:] = [replace(each, cause=words + each.cause) for each in self.found[start:]]

    def _add(self, finding: Finding) -> None:
        place = finding.place
        said = any(place[:depth] in self._void for depth in range(1, len(place) + 1))
        if not (said or self.full or finding in self.found):
            self.found.append(finding)
