"""Every message, each one JSON object in one WebSocket message. Decoding holds it to these limits."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from game import VERSION
from game.model.components import Level
from game.model.grid import Square
from game.model.orders import Order
from game.model.record import Change
from game.model.scenario import Scenario
from game.play.skirmish.plan import MAX_BAND, SkirmishPlan
from game.storage.settings import Policy
from game.words.terms import printable

DIALECT = f"{VERSION}/1"
"""Both ends must have the same: a guest works out its forecasts by its own copy of the rules."""
LARGEST_REQUEST = 32 * 2**10
NAME_LIMIT, CHAT_LIMIT, CODE_LIMIT = 24, 200, 64
MOST_PEOPLE = 16
LONGEST_CLOCK = 3600
HEARTBEAT, SILENCE = 5.0, 20.0
"""Seconds between the host's pings, and of silence after which either end takes the other for gone."""
FOR_GOOD = 4000
"""The close code that follows a refusal, after which a guest does not try again."""

_Name = Annotated[str, Meta(max_length=NAME_LIMIT)]
_Id = Annotated[str, Meta(max_length=200)]
_Code = Annotated[str, Meta(max_length=CODE_LIMIT)]
_Chat = Annotated[str, Meta(max_length=CHAT_LIMIT)]
_Seconds = Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)]


def tidy(text: str) -> str:
    """A name or a line of chat as one line of plain text."""
    return " ".join(printable(text).split())


class _Message(Struct, frozen=True, omit_defaults=True):
    pass


# From a guest


class Greeting(Struct, frozen=True):
    """The part of `Hello` that every version keeps."""

    version: _Id


class Hello(_Message, frozen=True, tag="hello"):
    version: _Id
    code: _Code
    name: _Name = ""
    side: _Id | None = None
    """With none, the seat last held under this name, or else any that is free."""
    watch: bool = False
    ticket: _Code = ""
    """The guest's secret, by which it takes over from its last connection before that is seen to be dead."""


class Sit(_Message, frozen=True, tag="sit"):
    side: _Id | None = None
    """None is to watch."""


class Ready(_Message, frozen=True, tag="ready"):
    ready: bool


class Enlist(_Message, frozen=True, tag="enlist"):
    fighters: Annotated[tuple[_Id, ...], Meta(min_length=1, max_length=MAX_BAND)]


class Deploy(_Message, frozen=True, tag="deploy"):
    squares: tuple[Square, ...]
    """Of each fighter of the side, in the scenario's order."""


class Standing(_Message, frozen=True, tag="standing"):
    """What the host may answer without asking: a policy for each kind of question, and fighters' openings."""

    policies: dict[_Id, Policy]
    openings: dict[_Id, _Id] = field(default_factory=dict)


class Reply(_Message, frozen=True, tag="reply"):
    step: int
    """How many changes the guest has, which says what question this answers."""
    unit: _Id
    answer: Order | _Id


class Chat(_Message, frozen=True, tag="chat"):
    text: _Chat


class Point(_Message, frozen=True, tag="point"):
    at: Square


class SawTheEnd(_Message, frozen=True, tag="saw_the_end"):
    """So that a host with no window may stop."""


class Rematch(_Message, frozen=True, tag="rematch"):
    pass


# From the host's own window


class Assign(_Message, frozen=True, tag="assign"):
    side: _Id
    level: Level | None = None
    """None is a person. In a battle, the computer only stands in until that person is back."""


class SetClock(_Message, frozen=True, tag="set_clock"):
    seconds: _Seconds


class Expel(_Message, frozen=True, tag="expel"):
    name: _Name


Request = (
    Hello | Sit | Ready | Enlist | Deploy | Standing | Reply | Chat | Point | SawTheEnd | Rematch
    | Assign | SetClock | Expel
)  # fmt: skip


# From the host


class Chair(Struct, frozen=True, omit_defaults=True):
    """A side's seat, as everyone sees it."""

    side: _Id
    level: Level | None = None
    """The computer's, if it plays this side: for good, or while `name` is away."""
    name: _Name = ""
    here: bool = False
    ready: bool = False


class Setting(_Message, frozen=True, tag="setting"):
    """What is to be fought. With a plan, each side buys its own warband."""

    scenario: Scenario
    plan: SkirmishPlan | None = None
    saved: Change | None = None
    """Every component, if it is to go on from a save."""


class Room(_Message, frozen=True, tag="room"):
    """Who is here, sent whenever that changes."""

    phase: Literal["lobby", "resuming", "battle", "over"]
    chairs: Annotated[tuple[Chair, ...], Meta(max_length=4)]
    watchers: Annotated[tuple[_Name, ...], Meta(max_length=MOST_PEOPLE)]
    you: _Name
    code: _Code
    host: _Name = ""
    """Empty if it has no window."""
    clock: _Seconds = 0


class Joined(_Message, frozen=True, tag="joined"):
    """The whole battle so far."""

    battle: _Id
    scenario: Scenario
    history: tuple[Change, ...]
    openings: dict[_Id, _Id]
    seconds: _Seconds = 0
    """Left on the clock for the question that is open, if one is running."""


class Played(_Message, frozen=True, tag="played"):
    changes: tuple[Change, ...]
    seconds: _Seconds = 0


class Chatted(_Message, frozen=True, tag="chatted"):
    name: _Name
    text: _Chat


class Pointed(_Message, frozen=True, tag="pointed"):
    name: _Name
    at: Square


class Denied(_Message, frozen=True, tag="denied"):
    code: _Id
    text: Annotated[str, Meta(max_length=400)]
    """In the host's language, for a guest that does not know the code."""
    final: bool = False


Tidings = Setting | Room | Joined | Played | Chatted | Pointed | Denied
