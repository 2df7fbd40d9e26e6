"""Pending work, as data, so that a battle can be copied or saved in the middle of a move.

The agenda is a stack of frames. A question or a check on top waits for the table; any other frame is
taken by the one system that knows it. A frame named `After...` reads the reply to the frame before it.
"""

from typing import Literal

from msgspec import Struct

from game.model.checks import Check
from game.model.components import Stance
from game.model.grid import Square
from game.model.orders import Order, Swap
from game.model.questions import AskChoice, Attack, Move, Part, Question
from game.model.triggers import Fate


class _Frame(Struct, frozen=True):
    pass


class Needs(Struct, frozen=True, omit_defaults=True):
    """What must still be true of a fighter, after the attacks it provoked, for its act to go on."""

    weapon: str | None = None
    upright: bool = False
    hp: int = 1


# Turns


class RollInitiative(_Frame, frozen=True, tag="RollInitiative"):
    scores: tuple[int, ...] = ()
    """The totals so far, in file order."""


class AfterInitiative(_Frame, frozen=True, tag="AfterInitiative"):
    scores: tuple[int, ...]


class BeginRound(_Frame, frozen=True, tag="BeginRound"):
    pass


class BeginTurn(_Frame, frozen=True, tag="BeginTurn"):
    place: int
    """The first place in the turn order that may act."""


class AwaitOrder(_Frame, frozen=True, tag="AwaitOrder"):
    pass


class EndTurn(_Frame, frozen=True, tag="EndTurn"):
    delay_after: str | None = None


# Orders


class Obey(_Frame, frozen=True, tag="Obey"):
    order: Order


class Perform(_Frame, frozen=True, tag="Perform"):
    """Carry out an order whose cost is paid and whose attacks of opportunity are over."""

    order: Order
    needs: Needs = Needs()


# What an order can do. Its description in `game.rules.orders` answers with these, and with `Harm`.


class SetStance(_Frame, frozen=True, tag="set_stance"):
    unit: str
    stance: Stance


class SetWard(_Frame, frozen=True, tag="set_ward"):
    unit: str
    ready: bool


class Mend(_Frame, frozen=True, tag="mend"):
    """Clear its torso wounds."""

    unit: str


class Load(_Frame, frozen=True, tag="load"):
    unit: str


class TakeInHand(_Frame, frozen=True, tag="take_in_hand"):
    unit: str
    order: Swap


class DropWeapon(_Frame, frozen=True, tag="drop_weapon"):
    unit: str


class Seize(_Frame, frozen=True, tag="seize"):
    unit: str
    other: str


class LetGo(_Frame, frozen=True, tag="let_go"):
    """End the grapple that it is in."""

    unit: str


class Floor(_Frame, frozen=True, tag="floor"):
    unit: str
    by: str


class Force(_Frame, frozen=True, tag="force"):
    """Push or pull a fighter onto a square beside its own. If it cannot go there, it falls."""

    unit: str
    by: str
    to: Square


class Outplay(_Frame, frozen=True, tag="outplay"):
    """`unit` wins its engagement with `other`."""

    unit: str
    other: str


# Fire


class Burn(_Frame, frozen=True, tag="burn"):
    """`by` is whoever breathed or forced it into the fire, or else itself."""

    unit: str
    by: str
    count: int
    sides: int


class AfterBurnRoll(_Frame, frozen=True, tag="after_burn_roll"):
    unit: str
    by: str


class Exhale(_Frame, frozen=True, tag="exhale"):
    unit: str


# Movement and its interruptions


class LeaveSquare(_Frame, frozen=True, tag="LeaveSquare"):
    move: Move


class Provoke(_Frame, frozen=True, tag="Provoke"):
    unit: str
    cause: str
    foes: tuple[str, ...] | None
    """Those still to be offered an attack, in turn order. None is every foe."""
    needs: Needs = Needs()


class AfterOpportunity(_Frame, frozen=True, tag="AfterOpportunity"):
    attack: Attack


class EnterSquare(_Frame, frozen=True, tag="EnterSquare"):
    move: Move


class Halt(_Frame, frozen=True, tag="Halt"):
    move: Move


# Warding


class OfferWards(_Frame, frozen=True, tag="OfferWards"):
    move: Move


class AfterWardOffer(_Frame, frozen=True, tag="AfterWardOffer"):
    warder: str
    move: Move


class AfterBlowOffer(_Frame, frozen=True, tag="AfterBlowOffer"):
    warder: str
    move: Move


class AfterWardRoll(_Frame, frozen=True, tag="AfterWardRoll"):
    warder: str
    move: Move


# Engagement


class RenewEngagements(_Frame, frozen=True, tag="RenewEngagements"):
    pass


class Engage(_Frame, frozen=True, tag="Engage"):
    unit: str
    other: str
    charge: bool = False


class AfterEngagementRoll(_Frame, frozen=True, tag="AfterEngagementRoll"):
    unit: str
    other: str
    charge: bool


class Disengage(_Frame, frozen=True, tag="Disengage"):
    """End those of a fighter's engagements that no longer last."""

    unit: str


# Attacks


class BeginAttack(_Frame, frozen=True, tag="BeginAttack"):
    """An attack on the attacker's own turn, which may provoke."""

    attack: Attack


class CallShot(_Frame, frozen=True, tag="CallShot"):
    attack: Attack
    needs: Needs = Needs()


class AfterOpening(_Frame, frozen=True, tag="AfterOpening"):
    attack: Attack


class AfterAim(_Frame, frozen=True, tag="AfterAim"):
    attack: Attack


class RollAttack(_Frame, frozen=True, tag="RollAttack"):
    attack: Attack


class AfterAttackRoll(_Frame, frozen=True, tag="AfterAttackRoll"):
    attack: Attack


class AfterConfirmRoll(_Frame, frozen=True, tag="AfterConfirmRoll"):
    attack: Attack


class AfterDamageRoll(_Frame, frozen=True, tag="AfterDamageRoll"):
    attack: Attack
    automatic: bool = False


class Harm(_Frame, frozen=True, tag="Harm"):
    unit: str
    by: str
    damage: int
    part: Part | None = None


class ResistWound(_Frame, frozen=True, tag="ResistWound"):
    unit: str
    by: str
    damage: int
    part: Part


class AfterWillRoll(_Frame, frozen=True, tag="AfterWillRoll"):
    unit: str
    part: Part


# Manoeuvres

ManoeuvreKind = Literal["grapple", "disarm", "sunder", "escape"]


class BeginManoeuvre(_Frame, frozen=True, tag="BeginManoeuvre"):
    kind: str
    attack: Attack


class TryManoeuvre(_Frame, frozen=True, tag="TryManoeuvre"):
    kind: str
    attack: Attack
    needs: Needs


class AfterTouchRoll(_Frame, frozen=True, tag="AfterTouchRoll"):
    attack: Attack
    kind: str = "grapple"


class AfterManoeuvreRoll(_Frame, frozen=True, tag="AfterManoeuvreRoll"):
    kind: str
    attack: Attack


class AfterSunderDamage(_Frame, frozen=True, tag="AfterSunderDamage"):
    target: str


# Goals and triggers


class Judge(_Frame, frozen=True, tag="Judge"):
    acted: str | None = None
    """The fighter who has just ended an order."""
    round_over: bool = False


class FireTriggers(_Frame, frozen=True, tag="FireTriggers", omit_defaults=True):
    done: tuple[int, ...] = ()
    """Those that this order has set off already. None fires twice, so triggers cannot loop."""


class Cued(Struct, frozen=True, omit_defaults=True):
    """A trigger, by its number, and who set it off."""

    number: int
    unit: str | None = None
    dying: tuple[str, ...] = ()
    """Those who have just fallen, and may say their last words."""


class Enact(_Frame, frozen=True, tag="enact"):
    """Carry out a trigger's effects, from number `step` on. At 0, only if its condition holds."""

    cued: Cued
    step: int = 0


class AfterChoice(_Frame, frozen=True, tag="after_choice"):
    cued: Cued
    question: AskChoice


class AfterTriggers(_Frame, frozen=True, tag="after_triggers"):
    done: tuple[int, ...]


class Befall(_Frame, frozen=True, tag="befall"):
    unit: str
    fate: Fate


class AfterFateRoll(_Frame, frozen=True, tag="after_fate_roll"):
    unit: str
    fate: Fate


Frame = (
    Question | Check
    | RollInitiative | AfterInitiative | BeginRound | BeginTurn | AwaitOrder | EndTurn | Obey | Perform
    | LeaveSquare | Provoke | AfterOpportunity | EnterSquare | Halt
    | OfferWards | AfterWardOffer | AfterBlowOffer | AfterWardRoll
    | RenewEngagements | Engage | AfterEngagementRoll | Disengage
    | BeginAttack | CallShot | AfterOpening | AfterAim | RollAttack | AfterAttackRoll | AfterConfirmRoll
    | AfterDamageRoll | Harm | ResistWound | AfterWillRoll
    | BeginManoeuvre | TryManoeuvre | AfterTouchRoll | AfterManoeuvreRoll | AfterSunderDamage
    | Judge | FireTriggers | Enact | AfterChoice | AfterTriggers | Befall | AfterFateRoll
    | SetStance | SetWard | Mend | Load | TakeInHand | DropWeapon | Seize | LetGo | Floor | Force
    | Outplay | Burn | AfterBurnRoll | Exhale
)  # fmt: skip
Frames = tuple[Frame, ...]
