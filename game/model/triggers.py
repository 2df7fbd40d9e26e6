"""A scenario's triggers, and all that they can do."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from game.model.components import Behaviour, Temper
from game.model.gear import Armour, Weapon
from game.model.grid import Square
from game.model.sides import Goal, Unit
from game.model.story.memory import ALWAYS, Condition, FlagChange
from game.model.traits import Trait

Cue = Literal[
    "round", "turn", "order", "enter", "fall", "wound", "engagement", "ward_held", "ward_passed",
    "hurt", "door", "use", "choice",
]  # fmt: skip


class Line(Struct, frozen=True):
    """A line of dialogue; a narrator's has no speaker."""

    text: str
    speaker: str | None = None


class Paint(Struct, frozen=True):
    squares: tuple[Square, ...]
    terrain: str


class FixedDice(Struct, frozen=True):
    """Faces for a fighter's next rolls of one kind."""

    unit: str
    kind: str
    faces: tuple[int, ...]


class Permit(Struct, frozen=True, omit_defaults=True):
    """One kind of order that a lesson allows, narrowed by whichever fields are set."""

    order: str
    unit: str | None = None
    target: str | None = None
    squares: tuple[Square, ...] = ()
    """Where a move, step or withdrawal may end."""


class Limit(Struct, frozen=True):
    """The only orders a side may give; no permits lifts the limit. `end` is allowed when nothing else is."""

    side: str
    permits: tuple[Permit, ...] = ()


class Repaint(Struct, frozen=True, tag="repaint"):
    paints: tuple[Paint, ...]


class Reinforce(Struct, frozen=True, tag="reinforce"):
    units: tuple[Unit, ...]


class Speak(Struct, frozen=True, tag="speak"):
    lines: tuple[Line, ...]


class SetGoals(Struct, frozen=True, tag="set_goals"):
    goals: tuple[Goal, ...]
    replacing: bool = False
    """Whether they take the place of those so far."""


class FixDice(Struct, frozen=True, tag="fix_dice"):
    dice: tuple[FixedDice, ...]


class Highlight(Struct, frozen=True, tag="highlight"):
    squares: tuple[Square, ...]


class Restrict(Struct, frozen=True, tag="restrict"):
    limits: tuple[Limit, ...]


class Win(Struct, frozen=True, tag="win"):
    side: str


class Remember(Struct, frozen=True, tag="remember"):
    changes: tuple[FlagChange, ...]


class PutChoice(Struct, frozen=True, tag="offer"):
    """Put a choice to a side. Its answers are the triggers that are `offered_by` this one."""

    line: Line
    side: str


class Whom(Struct, frozen=True, omit_defaults=True):
    """Those who fit every field that is set. With none set, the trigger's own fighter."""

    unit: str | None = None
    side: str | None = None
    zone: str | None = None


class Quantity(Struct, frozen=True):
    """So many points, and `count` dice."""

    plus: int
    count: int = 0
    sides: int = 0


class Injure(Struct, frozen=True, tag="injure"):
    whom: Whom
    amount: Quantity


class Heal(Struct, frozen=True, tag="heal"):
    whom: Whom
    amount: Quantity
    revives: bool = False


class Transport(Struct, frozen=True, tag="transport"):
    whom: Whom
    zone: str


class Dismiss(Struct, frozen=True, tag="dismiss"):
    whom: Whom


class Convert(Struct, frozen=True, tag="convert"):
    whom: Whom
    side: str


class Equip(Struct, frozen=True, omit_defaults=True, tag="equip"):
    whom: Whom
    weapons: tuple[Weapon, ...] = ()
    armour: Armour | None = None
    shield: str | None = None
    traits: tuple[Trait, ...] = ()


class Instruct(Struct, frozen=True, tag="instruct"):
    whom: Whom
    behaviour: Behaviour
    temper: Temper | None = None


Fate = Injure | Heal | Transport | Dismiss | Convert | Equip | Instruct
"""What a trigger can do to fighters. Each has its handler in `game.systems.fates`."""
Effect = (
    Repaint
    | Reinforce
    | Speak
    | SetGoals
    | FixDice
    | Highlight
    | Restrict
    | Win
    | Remember
    | PutChoice
    | Fate
)
"""All that a trigger can do. The rest have their handlers in `game.systems.triggers`."""


class Trigger(Struct, frozen=True, omit_defaults=True, dict=True):
    """When `on` happens, and fits every filter that is set, its `effects` follow once that order is over."""

    on: Cue | Literal["picked"]
    id: str = ""
    after: str | None = None
    """The id of a trigger that must have fired earlier."""
    repeat: bool = False
    round: int | None = None
    unit: str | None = None
    """Who acts, enters, falls, is wounded, wins the engagement, or warded."""
    side: str | None = None
    zone: str | None = None
    order: str | None = None

    # Version 1.0's spelling of the effects that it had, which programs and saves rely on. Add none here.
    say: tuple[Line, ...] = ()
    reinforce: tuple[Unit, ...] = ()
    terrain: tuple[Paint, ...] = ()
    goals: tuple[Goal, ...] = ()
    replace_goals: bool = False
    """Whether `goals` take the place of those so far."""
    highlight: tuple[Square, ...] | None = None
    limits: tuple[Limit, ...] = ()
    dice: tuple[FixedDice, ...] = ()
    win: str | None = None

    then: tuple[Effect, ...] = ()
    when: Condition = ALWAYS
    hp: int | None = None
    hp_percent: int | None = None
    """For `hurt`: the most hit points that its fighter may have left, or the most as a share of all."""
    offered_by: int | None = None
    label: str = ""
    """For `picked`, which is one answer to a choice: the number of the trigger that asks, and its words."""

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        """All that it does, in order."""
        spelled: tuple[tuple[object, Effect], ...] = (
            (self.terrain, Repaint(self.terrain)),
            (self.reinforce, Reinforce(self.reinforce)),
            (self.say, Speak(self.say)),
            (self.goals or self.replace_goals, SetGoals(self.goals, self.replace_goals)),
            (self.dice, FixDice(self.dice)),
            (self.highlight is not None, Highlight(self.highlight or ())),
            (self.limits, Restrict(self.limits)),
        )
        ending = (Win(self.win),) if self.win else ()
        first = [effect for effect in self.then if type(effect) is Remember]  # so that its words can count
        later = [effect for effect in self.then if type(effect) is not Remember]
        return (*first, *(effect for given, effect in spelled if given), *later, *ending)

    @cached_property
    def fates(self) -> tuple[Fate, ...]:
        return tuple(effect for effect in self.then if isinstance(effect, Fate))

    @property
    def interrupts(self) -> bool:
        """Whether it acts on a fighter or asks a question, and so calls off the rest of a plan."""
        return any(isinstance(effect, Fate | PutChoice) for effect in self.then)

    @property
    def arrivals(self) -> tuple[Unit, ...]:
        return tuple(unit for effect in self.effects if type(effect) is Reinforce for unit in effect.units)
