"""What the rules ask of a player, and the attack or move that a question interrupts."""

from typing import ClassVar, Literal

from msgspec import Struct

from game.model.gear import Opening as Opening
from game.model.grid import Square
from game.model.orders import Order

Part = Literal["head", "torso", "legs", "main_arm", "off_arm"]
Provocation = Literal[
    "move", "shot", "punch", "stand", "reload", "pickup", "grapple", "disarm", "sunder"
]  # fmt: skip

MAX_CHOICES = 6
ANSWERS: dict[str, tuple[str, ...]] = {
    "opportunity": ("yes", "no"),
    "ward": ("yes", "no"),
    "blow": ("no", "yes"),
    "open": ("torso", "head", "arms", "legs"),
    "aim": ("open", "head", "torso", "legs", "main_arm", "off_arm"),
    "choice": tuple(str(number + 1) for number in range(MAX_CHOICES)),
}
"""Every answer to each kind of question, the default first."""


class Attack(Struct, frozen=True, omit_defaults=True):
    attacker: str
    target: str
    penalty: int = 0
    """For a further attack: -5, -10 or -15."""
    charge: bool = False
    provoked_by: str | None = None
    """Set on an attack of opportunity: a `Provocation`, or the kind of the order that provoked it."""
    opening: Opening | None = None
    aim: Part | None = None
    weapon: str | None = None
    """A secondary weapon, if it is made with one."""


class Move(Struct, frozen=True, omit_defaults=True):
    """A declared path, and how far along it the mover is."""

    unit: str
    kind: Literal["move", "step", "withdraw", "charge"]
    squares: tuple[Square, ...]
    """The whole path, from the square it started on."""
    walked: int = 0
    target: str | None = None
    """The foe being charged."""
    weapon: str | None = None
    """The weapon the charge began with."""
    asked: tuple[str, ...] = ()
    """Warders who have been asked during this order."""

    @property
    def ahead(self) -> Square:
        return self.squares[self.walked + 1]


class AskOrder(Struct, frozen=True, tag="AskOrder"):
    kind: ClassVar[str] = "order"
    options: ClassVar[tuple[str, ...]] = ()
    unit: str


class AskOpportunity(Struct, frozen=True, tag="AskOpportunity"):
    kind: ClassVar[str] = "opportunity"
    options: ClassVar[tuple[str, ...]] = ANSWERS["opportunity"]
    unit: str
    attack: Attack

    @property
    def other(self) -> str:
        return self.attack.target


class AskWard(Struct, frozen=True, tag="AskWard"):
    kind: ClassVar[str] = "ward"
    options: ClassVar[tuple[str, ...]] = ANSWERS["ward"]
    unit: str
    move: Move

    @property
    def other(self) -> str:
        return self.move.unit


class AskBlow(Struct, frozen=True, tag="AskBlow"):
    kind: ClassVar[str] = "blow"
    options: ClassVar[tuple[str, ...]] = ANSWERS["blow"]
    unit: str
    warder: str
    move: Move
    damage: int

    @property
    def other(self) -> str:
        return self.warder


class AskOpen(Struct, frozen=True, tag="AskOpen"):
    kind: ClassVar[str] = "open"
    unit: str
    attack: Attack
    options: tuple[str, ...]

    @property
    def other(self) -> str:
        return self.attack.attacker


class AskAim(Struct, frozen=True, tag="AskAim"):
    kind: ClassVar[str] = "aim"
    unit: str
    attack: Attack
    """With its opening declared."""
    options: tuple[str, ...]

    @property
    def other(self) -> str:
        return self.attack.target


class AskChoice(Struct, frozen=True, tag="ask_choice"):
    """A story's question, which `unit` answers for its side. `other` set its trigger off, or is `unit`."""

    kind: ClassVar[str] = "choice"
    unit: str
    other: str
    text: str
    options: tuple[str, ...]
    """Each by its place in the file, from "1". Those whose condition fails are left out."""
    labels: tuple[str, ...]
    speaker: str | None = None


Reaction = AskOpportunity | AskWard | AskBlow | AskOpen | AskAim | AskChoice
"""A question put to `unit` about `other`, in the middle of an order or as it ends."""
Question = AskOrder | Reaction
Answer = Order | str
"""An order for `AskOrder`; one of its `options` for any other question."""
