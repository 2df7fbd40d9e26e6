"""Reading conditions, changes and text that depends on them, in a file of any kind."""

from collections.abc import Collection

from game.model.story.memory import Condition, FlagChange, Test
from game.model.story.phrasing import PhraseError, marks_in, parse_change, parse_condition, parse_text
from game.storage.scenario.faults import Findings, Place
from game.storage.scenario.names import match, nearest
from game.storage.scenario.spec.memory import Changes

_STATES = {
    "dead": ("dead", "died", "dies", "killed", "slain", "fell", "fallen"),
    "alive": ("alive", "lives", "lived", "survived", "survives"),
    "here": ("here", "present", "joined"),
}


def flag_meant(flag: str, flags: Collection[str], people: Collection[str]) -> str:
    """A suggestion for an unknown flag: the same words in another order, a test of a person, or a slip."""
    words = flag.split("_")
    meant = next((it for it in sorted(flags) if sorted(it.split("_")) == sorted(words)), None)
    for state, said in _STATES.items():
        if not meant and (who := match("_".join(it for it in words if it not in (*said, "has")), people)):
            meant = f"{who} is {state}" if set(words).intersection(said) else None
    meant = meant or nearest(flag, sorted(flags), 0.75)
    return f"did you mean `{meant}`?" if meant else ""


class Ledger:
    """Reads them, and keeps where each flag is first set and tested, and each person first asked about."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self.sets: dict[str, Place] = {}
        self.tests: dict[str, Place] = {}
        self.people: dict[str, Place] = {}

    def condition(self, phrases: list[str], place: Place) -> Condition:
        """`place` is that of the key, `if`."""
        clauses: list[tuple[Test, ...]] = []
        for at, phrase in enumerate(phrases):
            try:
                clauses += self._noted(parse_condition(phrase), (*place, at)).clauses
            except PhraseError as error:
                self._findings.fault((*place, at), error.cause, error.suggestion)
        return Condition(tuple(clauses))

    def changes(self, set: Changes, add: Changes, place: Place) -> tuple[FlagChange, ...]:
        """`place` is that of the table which has the keys `set` and `add`."""
        return self._changes(set, (*place, "set"), False) + self._changes(add, (*place, "add"), True)

    def starting(self, flags: Changes, place: Place) -> dict[str, int]:
        """`place` is that of the key, `flags`."""
        return {change.flag: change.amount for change in self._changes(flags, place, False)}

    def text(self, text: str, place: Place) -> str:
        """`text` itself, for `told`. Bad marks are only a warning, as older files may have braces."""
        try:
            parse_text(text)
        except PhraseError as error:
            self._findings.warn(place, f"{error.cause}, so the text is shown as typed", error.suggestion)
        for mark in marks_in(text):
            self._noted(mark.condition, place)
            if mark.flag:
                self.tests.setdefault(mark.flag, place)
        return text

    def _noted(self, condition: Condition, place: Place) -> Condition:
        for flag in condition.flags:
            self.tests.setdefault(flag, place)
        for who in condition.people:
            self.people.setdefault(who, place)
        return condition

    def _changes(self, spec: Changes, place: Place, adds: bool) -> tuple[FlagChange, ...]:
        phrases: dict[str | int, str] = (
            {key: f"{key} = {int(value)}" for key, value in spec.items()}
            if isinstance(spec, dict)
            else dict(enumerate(spec))
        )
        found = []
        for at, phrase in phrases.items():
            try:
                found.append(parse_change(phrase, adds))
                self.sets.setdefault(found[-1].flag, (*place, at))
            except PhraseError as error:
                self._findings.fault((*place, at), error.cause, error.suggestion)
        return tuple(found)
