"""What a story remembers, and the conditions that ask about it. Battles, campaigns and the March share these.

A flag is a counter that is 1 or 0. One that has never been set is 0.
"""

import operator
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Literal

from msgspec import Struct, field

MOST = 1_000_000
"""A counter stops here, and at its negative."""

Relation = Literal["=", "!=", "<", "<=", ">", ">="]
_RELATIONS = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


@lru_cache(maxsize=4096)
def flag_name(name: str) -> str:
    """The one spelling by which a flag is kept: `Gate Open` and `gate-open` are `gate_open`."""
    return "_".join(re.findall(r"[^\s_\-]+", unicodedata.normalize("NFKC", name).casefold()))


def is_among(who: str, ids: Iterable[str]) -> bool:
    return any(flag_name(who).replace("_", "") == flag_name(id).replace("_", "") for id in ids)


class Memory(Struct, frozen=True):
    """All that a condition may ask about."""

    flags: Mapping[str, int] = field(default_factory=dict)
    """By `flag_name`."""
    here: Collection[str] = ()
    dead: Collection[str] = ()
    """Ids, in any spelling. Everyone else is alive."""


class FlagTest(Struct, frozen=True, tag="flag_test"):
    flag: str
    relation: Relation = "!="
    value: int = 0

    def holds(self, memory: Memory) -> bool:
        return bool(_RELATIONS[self.relation](memory.flags.get(self.flag, 0), self.value))


class PersonTest(Struct, frozen=True, tag="person_test"):
    who: str
    """A fighter, or one of a company who need not be in the battle."""
    being: Literal["here", "alive"]
    wanted: bool = True

    def holds(self, memory: Memory) -> bool:
        if self.being == "here":
            return is_among(self.who, memory.here) == self.wanted
        return is_among(self.who, memory.dead) != self.wanted


Test = FlagTest | PersonTest


class Condition(Struct, frozen=True, omit_defaults=True):
    """It holds if one test of each clause does. With no clauses it always holds, and is false as a `bool`."""

    clauses: tuple[tuple[Test, ...], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.clauses)

    def holds(self, memory: Memory) -> bool:
        return all(any(test.holds(memory) for test in clause) for clause in self.clauses)

    @property
    def flags(self) -> tuple[str, ...]:
        return tuple(test.flag for clause in self.clauses for test in clause if type(test) is FlagTest)

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(test.who for clause in self.clauses for test in clause if type(test) is PersonTest)


ALWAYS, NEVER = Condition(), Condition(((),))


class FlagChange(Struct, frozen=True, omit_defaults=True):
    flag: str
    amount: int = 1
    adds: bool = False
    """Whether `amount` is added to it, or takes its place."""


def changed(flags: Mapping[str, int], changes: Iterable[FlagChange]) -> dict[str, int]:
    after = dict(flags)
    for change in changes:
        total = change.amount + (after.get(change.flag, 0) if change.adds else 0)
        after[change.flag] = max(-MOST, min(MOST, total))
    return after
