"""What happened, as facts. The board animates them, the log words them and a replay stores them."""

from typing import Literal

from msgspec import Struct

from game.model.checks import Check, Faces
from game.model.gear import Weapon
from game.model.grid import Square
from game.model.orders import Order
from game.model.questions import Attack, Part
from game.model.scenario import Cue, FixedDice, Goal


class _Event(Struct, frozen=True, tag=True):
    pass


class RoundBegan(_Event, frozen=True):
    number: int


class TurnBegan(_Event, frozen=True):
    unit: str


class Ordered(_Event, frozen=True):
    unit: str
    order: Order


class Answered(_Event, frozen=True):
    unit: str
    question: str
    answer: str


class Rolled(_Event, frozen=True):
    check: Check
    faces: Faces
    outcome: int


class Stepped(_Event, frozen=True):
    unit: str
    start: Square
    to: Square


class Stopped(_Event, frozen=True):
    """A move ends short of its path's end: held, tripped or down."""

    unit: str


class SentBack(_Event, frozen=True):
    """Stopped on an ally, the mover returns to its last free square."""

    unit: str
    start: Square
    to: Square


class Attacked(_Event, frozen=True):
    """The blow is struck or the shot loosed. Any `Hurt` follows."""

    attack: Attack
    weapon: Weapon
    result: Literal["miss", "hit", "critical", "automatic"]


class Hurt(_Event, frozen=True):
    unit: str
    by: str
    damage: int
    hp: int
    """What is left."""


class Wounded(_Event, frozen=True):
    unit: str
    part: Part


class Fell(_Event, frozen=True):
    unit: str


class Foiled(_Event, frozen=True):
    """An attack of opportunity made the act impossible."""

    unit: str
    act: str


class Acted(_Event, frozen=True):
    """An order with nothing more to report took effect."""

    unit: str
    act: Literal["ward", "defend", "stand", "reload", "recover", "release"]


class Armed(_Event, frozen=True):
    unit: str
    weapon: Weapon
    picked_up: Square | None = None


class Dropped(_Event, frozen=True):
    unit: str
    weapon: Weapon
    at: Square


class WardHeld(_Event, frozen=True):
    unit: str
    mover: str


class WardPassed(_Event, frozen=True):
    unit: str
    mover: str
    took_blow: bool = False


class WardLapsed(_Event, frozen=True):
    unit: str


class Engaged(_Event, frozen=True):
    """`unit` won the check against `other`."""

    unit: str
    other: str
    bonus: int
    change: Literal["gained", "kept", "taken"]


class Disengaged(_Event, frozen=True):
    unit: str
    other: str


class Exposed(_Event, frozen=True):
    """A charger lost the engagement: `to` has an automatic critical waiting."""

    unit: str
    to: str


class Manoeuvred(_Event, frozen=True):
    unit: str
    target: str
    kind: Literal["grapple", "disarm", "sunder", "escape"]
    won: bool


class Sundered(_Event, frozen=True):
    """`unit`'s weapon took `damage` past its hardness, and is destroyed if `weapon.hp` is 0."""

    unit: str
    weapon: Weapon
    damage: int


class Said(_Event, frozen=True):
    text: str
    speaker: str | None = None


class Arrived(_Event, frozen=True):
    unit: str
    at: Square


class TerrainChanged(_Event, frozen=True):
    squares: tuple[Square, ...]


class GoalSet(_Event, frozen=True):
    goal: Goal


class DiceFixed(_Event, frozen=True):
    dice: FixedDice


class Ended(_Event, frozen=True):
    winner: str | None
    """None is a draw."""
    goal: Goal | None = None
    """The goal that decided it: one met, or an escort lost."""


Event = (
    RoundBegan | TurnBegan | Ordered | Answered | Rolled | Stepped | SentBack | Attacked | Hurt | Wounded
    | Stopped | Fell
    | Foiled | Acted | Armed | Dropped | WardHeld | WardPassed | WardLapsed | Engaged | Disengaged
    | Exposed | Manoeuvred | Sundered | Said | Arrived | TerrainChanged | GoalSet | DiceFixed | Ended
)  # fmt: skip

CUES: dict[type, Cue] = {
    RoundBegan: "round",
    TurnBegan: "turn",
    Ordered: "order",
    Stepped: "enter",
    Fell: "fall",
    Wounded: "wound",
    Engaged: "engagement",
    WardHeld: "ward_held",
    WardPassed: "ward_passed",
}
"""The events that a trigger can wait for, by the name that scenario files give them."""
