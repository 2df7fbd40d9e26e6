"""What a forecast reports. A chance is exactly 0 or 1 only when the thing is impossible or certain."""

from typing import Literal

from msgspec import Struct

from game.model.checks import Amount, Check
from game.model.grid import Square

LinkKind = Literal[
    "opportunity", "ward", "blow", "engagement", "touch", "grapple", "disarm", "sunder",
    "hit", "wound", "kill", "assist", "fire"
] | str  # fmt: skip
"""`assist` is an attack on someone else by `other`. Any opposed roll is a link of that roll's kind."""


class Case(Struct, frozen=True):
    """One form that a link's roll may take, as earlier links turn out."""

    share: float
    check: Check


class Link(Struct, frozen=True):
    """One link of the chain, between the acting fighter and `other`.

    `chance` is for a plan that gets this far. It is the chance that the fighter is hit (opportunity), gets
    through (ward, blow), wins (any other opposed roll) or hits; and for a hit, that it wounds or kills.
    A `fire` burns `other`, who may be the acting fighter, and its chance is that this fells it.
    """

    kind: LinkKind
    other: str
    at: Square
    """Where the acting fighter is. An opportunity or a ward comes as it leaves this square."""
    reached: float
    """The chance that the plan gets this far."""
    chance: float
    cases: tuple[Case, ...]
    """The likeliest first. A blow taken has none, nor has an automatic critical."""
    damage: Amount | None = None
    """What an attack's ordinary hit deals, the first time that one can land."""
    deals: tuple[int, int] | None = None
    """The least and the most of such a hit, however the earlier links turn out."""


class Assumption(Struct, frozen=True):
    """`unit` is taken to give this answer to this question about `other`."""

    unit: str
    question: str
    other: str
    answer: str


class Forecast(Struct, frozen=True):
    """Unlike a link's, these chances are for the plan as a whole."""

    links: tuple[Link, ...]
    assumptions: tuple[Assumption, ...]
    completes: float
    """Every order is given and carried out, whether or not its strike succeeds."""
    lands: float
    """The attack hits, or the manoeuvre is won."""
    wounds: float
    kills: float
    breaks: float
    """A sunder destroys the weapon."""
    exposed: float
    """A charge leaves the target an automatic critical."""
    falls: float
    """The acting fighter goes down."""
    damage_dealt: float
    damage_taken: float
    """Mean hit points lost."""
    floors: float = 0.0
    """A foe who is shoved or hooked falls prone."""
