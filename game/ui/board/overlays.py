"""What a screen asks the board to show besides the battle itself: plain data, worked out from the rules."""

from functools import partial

from msgspec import Struct

from game.model.grid import Square
from game.model.scenario import Colour
from game.model.state import Fighter, State
from game.moved import renamed
from game.rules.goals import unmet
from game.rules.reach import threatened_squares
from game.words.goals import zone_name
from game.words.translation import N_, _

_ZONE_LABELS = {"reach": N_("Get to: {zone}"), "hold": N_("Hold: {zone}"), "escort": N_("Escort to: {zone}")}


class Threat(Struct, frozen=True):
    squares: frozenset[Square]
    colour: Colour
    strong: bool = False


class Pin(Struct, frozen=True):
    kind: str
    """An icon's name: "provoke" is a diamond, "ward" a square and any other a disc."""
    at: Square
    to: Square | None = None
    """If set, the pin sits between `at` and this square."""
    label: str = ""
    colour: Colour = "orange"


class Trail(Struct, frozen=True):
    unit: str
    squares: tuple[Square, ...]
    """From the square the fighter is on."""
    waypoints: tuple[Square, ...] = ()
    pins: tuple[Pin, ...] = ()
    facing: str | None = None
    """The foe that the ghost at its end turns to."""
    allowed: bool = True


class Zone(Struct, frozen=True):
    squares: frozenset[Square]
    label: str = ""
    colour: Colour | None = None
    """None is gold."""


class Tag(Struct, frozen=True):
    unit: str
    title: str
    note: str = ""
    open_part: str | None = None
    body: str = "human"
    bare: tuple[str, ...] | None = None


class Danger(Struct, frozen=True):
    """What one foe, or several, can do on their next turn."""

    moves: frozenset[Square] = frozenset()
    charges: frozenset[Square] = frozenset()
    strikes: frozenset[Square] = frozenset()
    """Squares that can be struck without a charge."""
    strong: bool = False
    shots: frozenset[Square] = frozenset()
    """Squares that only a missile reaches."""
    unknown: frozenset[Square] = frozenset()
    """Squares that may yet prove unsafe, while some foe's reach is still being worked out."""


class WardLine(Struct, frozen=True):
    """A ward that is only planned."""

    unit: str
    inside: frozenset[Square]
    odds: tuple[tuple[str, str], ...] = ()
    """Each foe who can come, and the words for holding it."""


class Note(Struct, frozen=True):
    unit: str
    words: str
    icon: str = ""
    alarm: bool = False


class Overlays(Struct, frozen=True):
    moves: frozenset[Square] = frozenset()
    far_moves: frozenset[Square] = frozenset()
    """Squares that take both actions to reach."""
    threats: tuple[Threat, ...] = ()
    route: Trail | None = None
    cursor: Square | None = None
    """The keyboard's."""
    hover: Square | None = None
    selected: str | None = None
    target: str | None = None
    targets: tuple[str, ...] = ()
    """Those who could be struck."""
    zones: tuple[Zone, ...] = ()
    highlights: tuple[Square, ...] = ()
    tags: tuple[Tag, ...] = ()
    heat: tuple[tuple[Square, float], ...] = ()
    """Where fighters fell, each from 0 to 1."""
    forced: Trail | None = None
    """Where the plan would push or pull a foe."""
    cone: frozenset[Square] = frozenset()
    """What the plan's breath would mark."""
    dangers: tuple[Danger, ...] = ()
    ward: WardLine | None = None
    notes: tuple[Note, ...] = ()
    moments: tuple[Note, ...] = ()
    """What has just befallen fighters. Each stays in its own square, and gives way to anything else."""
    viewer: str = ""
    """The team whose wards are drawn as a friend's. If empty, it is the first side's."""
    coordinates: bool = False


NO_OVERLAYS = Overlays()


def colour_of(state: State, fighter: Fighter) -> Colour:
    return state.scenario.side(fighter.profile.side).colour


def threat_of(state: State, fighter: Fighter, strong: bool = False) -> Threat:
    return Threat(frozenset(threatened_squares(state.grid, fighter)), colour_of(state, fighter), strong)


def goal_zones(state: State, viewer: str = "") -> tuple[Zone, ...]:
    """The ground that goals still turn on, in the colour of the side that wants it, or gold if several do.

    A label is worded as an order, so ground that only the foes of the team `viewer` want says so instead.
    """
    scenario, zones = state.scenario, dict[str, Zone]()
    goals = [progress.goal for progress in unmet(state.contention.goals)]
    for goal in sorted(goals, key=lambda goal: scenario.side(goal.side).team == viewer):
        if goal.zone in scenario.zones and goal.kind in _ZONE_LABELS:
            side = scenario.side(goal.side)
            contested = goal.zone in zones and zones[goal.zone].colour != side.colour
            label = _(_ZONE_LABELS[goal.kind]) if viewer in ("", side.team) else _("Enemy goal: {zone}")
            zones[goal.zone] = Zone(
                frozenset(scenario.zones[goal.zone]),
                label.format(zone=zone_name(goal.zone)),
                None if contested else side.colour,
            )
    return tuple(zones.values())


__getattr__ = partial(renamed, __name__)
