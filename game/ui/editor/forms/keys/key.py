"""How a form presents one key of a file. Its type and its bounds come from the spec."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from game.words.translation import N_

Style = Literal["", "id", "lines", "ticks", "phrases", "speech"]
Test = Callable[[Any], object]
"""Of the spec that has the key."""


class Key(NamedTuple):
    label: str
    help: str
    names: str = ""
    """What its value is one of; see `offers`."""
    style: Style = ""
    shown: bool | Test = False
    """Whether it is there even when the file leaves it out."""
    needed: bool = False
    """It is shown wherever it fits, and cannot be taken away."""
    fits: Test | None = None
    start: Any = None
    """Its first value, when it is added."""
    keyed: str = ""
    """For a table, what its keys are one of."""
    hint: str = ""
    """What its field shows while it is empty."""


class KeyGroup(NamedTuple):
    heading: str
    keys: dict[str, Key]
    more: str = N_("More…")
    """The button that offers those of its keys that are not shown."""


Layout = tuple[KeyGroup, ...]

NAME = Key(N_("Name"), N_("What the player reads."), shown=True)
DESCRIPTION = Key(N_("Description"), N_("A line for its card."), style="lines")
ID = Key(N_("Id"), N_("What the rest of the file calls it. A new id is followed everywhere."), "", "id", True)
COST = Key(N_("Cost"), N_("In points, for budgets and shops."))
DIFFICULTY = Key(N_("Only at"), N_("It is there only at these difficulties."), "difficulty", "ticks")
IF = Key(N_("Only if"), N_("All must hold: spared, not burnt, gold >= 3, tom is here."), "test", "phrases")
SET = Key(
    N_("Set a flag"), N_("Remember something: spared, not hostile, gold = 3."), "set", "phrases", keyed="flag"
)
ADD = Key(
    N_("Add to a counter"),
    N_("Count up or down: kills, gold 20, friends -1."),
    "add",
    "phrases",
    keyed="flag",
)
FLAGS = Key(
    N_("Flags at the start"),
    N_("What is remembered as it begins: spared, gold = 3."),
    "set",
    "phrases",
    keyed="flag",
)
MARKS = N_("Its words may depend on flags, and on who is there: press “If…”.")
