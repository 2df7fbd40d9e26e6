"""What happened, as facts. The board animates them, the log words them and a replay stores them."""

from typing import Literal

from msgspec import Struct

from game.model.checks import Check, Faces
from game.model.gear import Weapon
from game.model.grid import Square
from game.model.orders import Order
from game.model.questions import Attack, Part
from game.model.scenario import Cue, FixedDice, Goal
from game.model.triggers import Equip


class _Event(Struct, frozen=True):
    pass


class RoundBegan(_Event, frozen=True, tag="RoundBegan"):
    number: int


class TurnBegan(_Event, frozen=True, tag="TurnBegan"):
    unit: str


class Ordered(_Event, frozen=True, tag="Ordered"):
    unit: str
    order: Order


class Answered(_Event, frozen=True, tag="Answered"):
    unit: str
    question: str
    answer: str


class Rolled(_Event, frozen=True, tag="Rolled"):
    check: Check
    faces: Faces
    outcome: int


class Stepped(_Event, frozen=True, tag="Stepped"):
    unit: str
    start: Square
    to: Square


class Forced(_Event, frozen=True, tag="forced"):
    """`by` pushes or pulls `unit` a square."""

    unit: str
    by: str
    start: Square
    to: Square


class Floored(_Event, frozen=True, tag="floored"):
    unit: str
    by: str


class Plunged(_Event, frozen=True, tag="plunged"):
    """It has been forced into water or over a drop."""

    unit: str


class Threw(_Event, frozen=True, tag="threw"):
    """A thrown weapon comes to rest."""

    unit: str
    weapon: Weapon
    at: Square


class DoorOpened(_Event, frozen=True, tag="door_opened"):
    unit: str
    squares: tuple[Square, ...]


class Burned(_Event, frozen=True, tag="burned"):
    """Its `Hurt` follows."""

    unit: str


class Breathed(_Event, frozen=True, tag="breathed"):
    unit: str
    squares: tuple[Square, ...]


class BreathSpoiled(_Event, frozen=True, tag="breath_spoiled"):
    unit: str


class Stopped(_Event, frozen=True, tag="Stopped"):
    """A move ends short of its path's end: held, tripped or down."""

    unit: str


class SentBack(_Event, frozen=True, tag="SentBack"):
    """Stopped on an ally, the mover returns to its last free square."""

    unit: str
    start: Square
    to: Square


class Attacked(_Event, frozen=True, tag="Attacked"):
    """The blow is struck or the shot loosed. Any `Hurt` follows."""

    attack: Attack
    weapon: Weapon
    result: Literal["miss", "hit", "critical", "automatic"]


class Hurt(_Event, frozen=True, tag="Hurt"):
    unit: str
    by: str
    damage: int
    hp: int
    """What is left."""


class Wounded(_Event, frozen=True, tag="Wounded"):
    unit: str
    part: Part


class Fell(_Event, frozen=True, tag="Fell"):
    unit: str


class Foiled(_Event, frozen=True, tag="Foiled"):
    """An attack of opportunity made the act impossible."""

    unit: str
    act: str


class Acted(_Event, frozen=True, tag="Acted"):
    """An order with nothing more to report took effect."""

    unit: str
    act: str


class Armed(_Event, frozen=True, tag="Armed"):
    unit: str
    weapon: Weapon
    picked_up: Square | None = None


class Dropped(_Event, frozen=True, tag="Dropped"):
    unit: str
    weapon: Weapon
    at: Square


class WardHeld(_Event, frozen=True, tag="WardHeld"):
    unit: str
    mover: str


class WardPassed(_Event, frozen=True, tag="WardPassed"):
    unit: str
    mover: str
    took_blow: bool = False


class WardLapsed(_Event, frozen=True, tag="WardLapsed"):
    unit: str


class Engaged(_Event, frozen=True, tag="Engaged"):
    """`unit` won the check against `other`."""

    unit: str
    other: str
    bonus: int
    change: Literal["gained", "kept", "taken"]


class Disengaged(_Event, frozen=True, tag="Disengaged"):
    unit: str
    other: str


class Exposed(_Event, frozen=True, tag="Exposed"):
    """A charger lost the engagement: `to` has an automatic critical waiting."""

    unit: str
    to: str


class Manoeuvred(_Event, frozen=True, tag="Manoeuvred"):
    unit: str
    target: str
    kind: str
    won: bool


class Sundered(_Event, frozen=True, tag="Sundered"):
    """`unit`'s weapon took `damage` past its hardness, and is destroyed if `weapon.hp` is 0."""

    unit: str
    weapon: Weapon
    damage: int


class Said(_Event, frozen=True, tag="Said"):
    text: str
    speaker: str | None = None


class Arrived(_Event, frozen=True, tag="Arrived"):
    unit: str
    at: Square


class Crowded(_Event, frozen=True, tag="crowded"):
    """A reinforcement has no room, and comes as soon as it has."""

    unit: str


class TerrainChanged(_Event, frozen=True, tag="TerrainChanged"):
    squares: tuple[Square, ...]


class GoalSet(_Event, frozen=True, tag="GoalSet"):
    goal: Goal


class DiceFixed(_Event, frozen=True, tag="DiceFixed"):
    dice: FixedDice


class Chose(_Event, frozen=True, tag="chose"):
    unit: str
    label: str


class Stricken(_Event, frozen=True, tag="stricken"):
    """A trigger harms it. Its `Hurt` follows."""

    unit: str


class Healed(_Event, frozen=True, tag="healed"):
    unit: str
    gained: int
    hp: int
    cause: Literal["story", "revival", "regeneration"] = "story"


class Transported(_Event, frozen=True, tag="transported"):
    unit: str
    start: Square
    to: Square


class Departed(_Event, frozen=True, tag="departed"):
    unit: str


class Converted(_Event, frozen=True, tag="converted"):
    unit: str
    side: str


class Equipped(_Event, frozen=True, tag="equipped"):
    unit: str
    gift: Equip


class Instructed(_Event, frozen=True, tag="instructed"):
    unit: str


class Ended(_Event, frozen=True, tag="Ended"):
    winner: str | None
    """None is a draw."""
    goal: Goal | None = None
    """The goal that decided it: one met, or an escort lost."""


Event = (
    RoundBegan | TurnBegan | Ordered | Answered | Rolled | Stepped | SentBack | Attacked | Hurt | Wounded
    | Stopped | Fell
    | Foiled | Acted | Armed | Dropped | WardHeld | WardPassed | WardLapsed | Engaged | Disengaged
    | Exposed | Manoeuvred | Sundered | Said | Arrived | TerrainChanged | GoalSet | DiceFixed | Ended
    | Crowded | Forced | Floored | Plunged | Threw | DoorOpened | Burned | Breathed | BreathSpoiled
    | Chose | Stricken | Healed | Transported | Departed | Converted | Equipped | Instructed
)  # fmt: skip

CUES: dict[type, Cue] = {
    RoundBegan: "round",
    TurnBegan: "turn",
    Ordered: "order",
    Stepped: "enter",
    Forced: "enter",
    Fell: "fall",
    Wounded: "wound",
    Engaged: "engagement",
    WardHeld: "ward_held",
    WardPassed: "ward_passed",
    Transported: "enter",
    Hurt: "hurt",
    DoorOpened: "door",
    Acted: "use",
    Chose: "choice",
}
"""The events that a trigger can wait for, by the name that scenario files give them."""
