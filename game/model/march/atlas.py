"""All that a march can meet, as its files give it."""

from typing import Literal

from msgspec import Struct, field

from game.model.campaign import Handicap, Member
from game.model.gear import Opening
from game.model.people.company import CompanyStakes, Item, Lore
from game.model.scenario import Scenario
from game.model.story.memory import Condition, FlagChange

BattleKind = Literal["gate", "ford", "ambush", "retreat", "beast", "line", "hill", "den"]
WayKind = Literal["battle", "set_piece", "event", "camp", "market"]
Who = Literal["anyone", "injured", "newest", "oldest", "spear", "bow", "blade"]
LEGS = 3
"""How many regions a march crosses."""
PARTY = 5
"""The most who go to one battle."""
TALLIES = (
    "crowns",
    "heart",
    "people",
    "injured",
    "damaged",
    "graves",
    "spears",
    "bows",
    "blades",
    "victories",
)
"""The flags that the march itself keeps, for events to ask about."""


class Country(Struct, frozen=True):
    """What a region's battles are drawn with: terrain by its symbol, and kinds of prop."""

    wall: str = "#"
    fence: str = "+"
    brink: str = "~"
    rough: str = ","
    scatter: tuple[str, ...] = ()
    props: tuple[str, ...] = ()


class Region(Struct, frozen=True):
    id: str
    name: str
    text: str
    leg: int
    """From 1. A march draws one region for each leg."""
    country: Country
    road: tuple[tuple[WayKind, ...], ...]
    """The ways on offer at each step. The last step is the set pieces."""
    points: tuple[int, int]
    """What the foes of a fair battle cost, at its first step and at its last."""
    pay: int
    places: tuple[str, ...]
    handicap: Handicap
    """Of its bands, and not of its set pieces."""


class FoeBand(Struct, frozen=True):
    id: str
    name: str
    text: str
    regions: tuple[str, ...]
    battles: tuple[BattleKind, ...]
    types: tuple[Member, ...]
    """The first is dealt first. One that is listed twice is twice as common."""
    leader: Member | None = None


class SetPiece(Struct, frozen=True):
    id: str
    region: str
    scenario: Scenario
    places: tuple[str, ...]
    """The ids of the stand-ins, the front rank first."""
    handicap: Handicap

    @property
    def side(self) -> str:
        return next(u.profile.side for u in self.scenario.units if u.profile.id in self.places)


class Consequence(Struct, frozen=True):
    """What a choice leads to. `injure`, `promote` and `leave` befall the one whom the event is about."""

    text: str = ""
    crowns: int = 0
    heart: int = 0
    bandages: int = 0
    recruit: Member | None = None
    gear: tuple[Item, ...] = ()
    rare: bool = False
    heal: bool = False
    mend: bool = False
    injure: Opening | None = None
    promote: bool = False
    leave: bool = False
    battle: str = ""
    """A band."""
    changes: tuple[FlagChange, ...] = ()


class EventChoice(Struct, frozen=True):
    label: str
    outcome: Consequence
    when: Condition = Condition()
    chance: int = 100
    otherwise: Consequence = Consequence()


class Happening(Struct, frozen=True):
    """An event of the road, or what there is to do in camp."""

    id: str
    name: str
    description: str
    text: str
    choices: tuple[EventChoice, ...]
    regions: tuple[str, ...] = ()
    """Empty for all."""
    when: Condition = Condition()
    who: Who = "anyone"
    camp: bool = False
    urgent: bool = False
    """Whether, when its turn comes, it is the only way."""


class Start(Struct, frozen=True):
    """A company that can set out."""

    id: str
    name: str
    description: str
    people: tuple[Member, ...]
    purse: int = 0
    bandages: int = 0


class Rank(Struct, frozen=True):
    handicap: Handicap
    """With the rank's name and description."""
    stakes: CompanyStakes
    heart: int


class Atlas(Struct, frozen=True):
    lore: Lore
    starts: dict[str, Start] = field(default_factory=dict)
    ranks: tuple[Rank, ...] = ()
    """Number 0 is the gentle one, and a win at each from 1 opens the next."""
    regions: dict[str, Region] = field(default_factory=dict)
    bands: dict[str, FoeBand] = field(default_factory=dict)
    set_pieces: dict[str, SetPiece] = field(default_factory=dict)
    events: dict[str, Happening] = field(default_factory=dict)
    charges: dict[str, Member] = field(default_factory=dict)
    """Whom the company must keep alive, by the kind of battle."""
    texts: dict[str, str] = field(default_factory=dict)
    """`opening`, `won` and `lost`."""
    packs: tuple[str, ...] = ()
    """The files beyond the game's own that it was read from, by their paths in the scenario folder."""
