"""One march as it is stored. The rest follows from this, the seed and the atlas."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from game.model.grid import Square
from game.model.march.atlas import LEGS, BattleKind, WayKind
from game.model.people.company import BattleAftermath, Company, Item, Market

VERSION = 1
Count = Annotated[int, Meta(ge=0, le=10**6)]
Stage = Literal["told", "road", "event", "market", "muster", "battle", "spoils", "growth", "ended"]
Risk = Literal["low", "fair", "high"]
Extra = Literal["chest", "bounty", "unhurt", "swift", "wards"]
Result = Literal["won", "lost", "routed", "withdrew"]


class RoadWay(Struct, frozen=True, omit_defaults=True):
    """One offer on the road."""

    kind: WayKind
    id: str = ""
    """Of its band, its set piece or its event."""
    place: str = ""
    seed: str = ""
    battle: BattleKind | None = None
    points: Count = 0
    """What its foes may cost."""
    risk: Risk = "fair"
    pay: Count = 0
    prize: Item | None = None
    extra: Extra | None = None
    """A second goal."""
    extra_pay: Count = 0


class ChronicleEntry(Struct, frozen=True, omit_defaults=True):
    """A line of the chronicle. Its names are as the files have them, and are translated when shown."""

    region: str
    kind: WayKind
    place: str
    what: str = ""
    """The foes, or the choice that was made."""
    who: str = ""
    """Whom an event was about; in a battle, who felled the quarry, or else did most."""
    result: Result | None = None
    rounds: Count = 0
    extra: bool = False
    died: tuple[str, ...] = ()
    joined: tuple[str, ...] = ()
    leg: Count = 0
    step: Count = 0
    quarry: str = ""
    """The foe who had to be brought down, if `who` did it."""
    carried: tuple[str, ...] = ()
    """Those who fell, and lived."""


class Told(Struct, frozen=True):
    """A page that is only to be read, as it was worded at the time."""

    title: str
    text: str
    facts: tuple[str, ...] = ()


class MarchRun(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    seed: int
    start: str
    rank: Count
    regions: Annotated[tuple[str, ...], Meta(min_length=LEGS, max_length=LEGS)]
    packs: tuple[str, ...] = ()
    company: Company
    heart: Count
    leg: Annotated[int, Meta(ge=0, le=LEGS)] = 0
    """How many regions are behind it."""
    step: Count = 0
    setbacks: Count = 0
    """Set pieces that have turned it back in this region. Each changes what the road then offers."""
    flags: dict[str, int] = field(default_factory=dict)
    seen: tuple[str, ...] = ()
    """The events that have been on offer, the latest last."""
    chronicle: tuple[ChronicleEntry, ...] = ()
    hired: tuple[str, ...] = ()
    """The names of those who have joined at the market in hand."""

    # What is in hand. The first of these that is set, in this order, is the stage.
    aftermath: BattleAftermath | None = None
    told: tuple[Told, ...] = ()
    owed: tuple[str, ...] = ()
    """Those who have a promotion to choose."""
    market: Market | None = None
    party: dict[str, Square] = field(default_factory=dict)
    """Who is in the battle that has begun, and where each started."""
    way: RoadWay | None = None
    ways: tuple[RoadWay, ...] = ()

    @property
    def won(self) -> bool:
        return self.leg == LEGS

    @property
    def over(self) -> bool:
        return self.won or not self.heart or not self.company.people

    @property
    def stage(self) -> Stage:
        stages: tuple[tuple[object, Stage], ...] = (
            (self.aftermath, "spoils"),
            (self.told, "told"),
            (self.over, "ended"),
            (self.owed, "growth"),
            (self.market, "market"),
            (self.party, "battle"),
            (self.way and self.way.kind in ("battle", "set_piece"), "muster"),
            (self.way, "event"),
        )
        return next((stage for now, stage in stages if now), "road")

    @property
    def battles(self) -> int:
        return sum(entry.result is not None for entry in self.chronicle)
