"""A scenario as the engine takes it: every name resolved, every default filled in."""

from msgspec import Struct, field

from game.model.grid import Grid, Square
from game.model.sides import Colour as Colour
from game.model.sides import Goal as Goal
from game.model.sides import GoalKind as GoalKind
from game.model.sides import Side as Side
from game.model.sides import Unit as Unit
from game.model.triggers import Cue as Cue
from game.model.triggers import FixedDice as FixedDice
from game.model.triggers import Limit as Limit
from game.model.triggers import Line as Line
from game.model.triggers import Paint as Paint
from game.model.triggers import Permit as Permit
from game.model.triggers import Trigger as Trigger


class Rules(Struct, frozen=True, cache_hash=True):
    round_limit: int = 50
    warding: bool = True
    take_the_blow: bool = True
    engagement: bool = True
    called_shots: bool = True
    advantage_per_length: int = 3
    guarded_penalty: int = 2
    head_damage: int = 1
    striker_wins: bool = False
    """Of goals met at once, one of the side that struck comes before the first in the file."""
    orders: tuple[str, ...] = ()
    """The kinds of order in play beyond those that every scenario has."""
    blow_only_to_close: bool = False
    """The blow may be taken only to come at the warder, and is the last of that turn's movement."""
    second_rank: bool = False
    """A friend is no cover against a reach weapon."""
    point_blank: bool = True
    """Whether a fighter may shoot with a foe beside it."""
    guard_torso: int = 0
    guard_arms: int = 0
    guard_legs: int = 0
    guard_head: int = 0
    """What leaving each part open adds: to Will saves, wards, melee damage and engagement checks."""


class Scenario(Struct, frozen=True, omit_defaults=True):
    name: str
    grid: Grid
    sides: tuple[Side, ...]
    units: tuple[Unit, ...]
    rules: Rules = Rules()
    zones: dict[str, tuple[Square, ...]] = field(default_factory=dict)
    goals: tuple[Goal, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    weapons: tuple[str, ...] = ()
    """The id of every weapon that a script may name."""
    description: str = ""
    """One line, for lists."""
    briefing: str = ""
    draw_ending: str = ""
    portraits: dict[str, bytes] = field(default_factory=dict)
    """Every picture's file by name, kept whole so that a save stands alone."""
    dice: tuple[FixedDice, ...] = ()
    even: bool = False
    """Whether dice that are not fixed show half their sides."""
    seed: int | None = None
    highlight: tuple[Square, ...] = ()
    limits: tuple[Limit, ...] = ()
    format: int = 1
    """The format that it was written in. No rule reads this: the defaults are already filled in."""
    map_picture: str = ""
    """A key of `portraits`: what lies under the grid."""
    flags: dict[str, int] = field(default_factory=dict)
    """What is remembered as it begins, by `flag_name`."""
    dead: tuple[str, ...] = ()
    """Those of a company who died before it."""

    def side(self, side: str) -> Side:
        return next(found for found in self.sides if found.id == side)

    @property
    def map_image(self) -> bytes:
        """The file of `map_picture`; empty if there is none."""
        return self.portraits.get(self.map_picture, b"")

    @property
    def everyone(self) -> tuple[Unit, ...]:
        """Those on the field at the start, then all reinforcements."""
        return self.units + tuple(unit for trigger in self.triggers for unit in trigger.arrivals)
