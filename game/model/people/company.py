"""A company with something to lose: its people, their gear and injuries, and its purse.

Each struct holds whole values, never bare ids, so a stored company outlasts any edit to its files.
"""

from typing import Literal

from msgspec import Struct, field

from game.model.components import Profile
from game.model.gear import Armour, Opening, Weapon
from game.model.people.members import Member, Promotion
from game.model.traits import Trait


class CompanyStakes(Struct, frozen=True):
    """What a company can lose and gain. The odds are in percent."""

    injuries: bool = False
    death: bool = False
    wear: bool = False
    """Whether gear can be damaged."""
    loot: bool = False
    purse: bool = False
    shop: bool = False
    recruits: bool = False
    death_odds: int = 20
    """That one who falls dies of it."""
    injury_odds: int = 10
    """Added for each injury that it took into the battle."""
    left_odds: int = 30
    """Added if it is left on a lost field."""
    bandage_odds: int = 15
    """Taken off by a bandage."""
    price_percent: int = 100
    most: int = 8
    """How many the company has room for."""


ALL_STAKES = CompanyStakes(
    injuries=True, death=True, wear=True, loot=True, purse=True, shop=True, recruits=True
)


class PersonalTrait(Struct, frozen=True, omit_defaults=True):
    """A quirk, an injury or a rare gift. As a trait, it shows on the card and in every sum."""

    trait: Trait
    adds: tuple[tuple[str, int], ...] = ()
    """As a promotion's."""
    death_odds: int = 0


class Injury(Struct, frozen=True, omit_defaults=True):
    mark: PersonalTrait
    part: Opening
    battles: int = 0
    """How many more it lasts; 0 is for good."""
    grave: bool = False
    """Whether only a fall leaves it."""


class Item(Struct, frozen=True, omit_defaults=True):
    """One weapon, suit of armour or shield, as it is when whole."""

    weapon: Weapon | None = None
    armour: Armour | None = None
    shield: str | None = None
    gift: PersonalTrait | None = None
    """What a rare piece does for whoever carries it. Its name is the piece's."""
    damaged: bool = False

    @property
    def kind(self) -> Literal["weapon", "armour", "shield"]:
        return "weapon" if self.weapon else "armour" if self.armour else "shield"


class Deeds(Struct, frozen=True, omit_defaults=True):
    battles: int = 0
    felled: int = 0
    wards: int = 0
    """Those that held."""
    falls: int = 0
    greatest: str = ""
    greatest_cost: int = 0
    """The name and the cost of the greatest foe that it has felled."""


class Person(Struct, frozen=True, omit_defaults=True):
    profile: Profile
    """Without gear, quirk, promotions or injuries."""
    gear: tuple[Item, ...] = ()
    """Its first weapon is in hand."""
    hands: int = 2
    """How many weapons it can carry."""
    description: str = ""
    quirk: PersonalTrait | None = None
    promotions: tuple[Promotion, ...] = ()
    injuries: tuple[Injury, ...] = ()
    deeds: Deeds = Deeds()

    @property
    def id(self) -> str:
        return self.profile.id

    @property
    def name(self) -> str:
        return self.profile.name


class Grave(Struct, frozen=True):
    person: Person
    battle: str
    """Its name."""
    by: str = ""
    """Who struck the blow, if anyone did."""


class Company(Struct, frozen=True, omit_defaults=True):
    people: tuple[Person, ...] = ()
    purse: int = 0
    """In crowns."""
    baggage: tuple[Item, ...] = ()
    bandages: int = 0
    dead: tuple[Grave, ...] = ()

    def person(self, id: str) -> Person:
        return {person.id: person for person in self.people}[id]


class Lore(Struct, frozen=True):
    """All that chance can bring a company, by id. The game's own is in assets/company.toml."""

    injuries: dict[str, Injury] = field(default_factory=dict)
    quirks: dict[str, PersonalTrait] = field(default_factory=dict)
    promotions: dict[str, Promotion] = field(default_factory=dict)
    rare: dict[str, Item] = field(default_factory=dict)
    wares: dict[str, Item] = field(default_factory=dict)
    recruits: dict[str, Member] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    spellings: dict[str, str] = field(default_factory=dict)
    """How each name is written in the player's language. Ids come of the names themselves."""


class Market(Struct, frozen=True, omit_defaults=True):
    """What one shop has left."""

    wares: tuple[Item, ...] = ()
    recruits: tuple[Person, ...] = ()
    bandages: int = 0


DealKind = Literal["buy", "sell", "mend", "heal", "hire", "bandage", "equip", "stow", "wield", "dismiss"]


class Deal(Struct, frozen=True, omit_defaults=True):
    """One thing done between battles. `index` counts in what the kind acts on.

    buy, hire: the market's wares or recruits. heal: `person`'s injuries. equip: the baggage, for `person`.
    sell, mend: `person`'s gear, or with no person the baggage. stow, wield: `person`'s gear.
    """

    kind: DealKind
    index: int = 0
    person: str = ""


Odds = tuple[tuple[str, int], ...]
"""The causes of a chance of death, each with its share: fall, injuries, left, bandage, or a mark's name."""


class Fate(Struct, frozen=True, omit_defaults=True):
    """What one battle did to one who fought in it."""

    person: Person
    """As it is afterwards."""
    deeds: Deeds
    """In this battle alone."""
    fell: bool = False
    died: bool = False
    by: str = ""
    part: Opening | None = None
    """Where the blow that felled or injured it landed."""
    odds: Odds = ()
    roll: int = 0
    """From 1 to 100. It died if this is no more than its odds."""
    injury: Injury | None = None
    damaged: tuple[Item, ...] = ()


class BattleAftermath(Struct, frozen=True, omit_defaults=True):
    company: Company
    """With all of this applied."""
    battle: str
    won: bool
    fates: tuple[Fate, ...] = ()
    healed: tuple[tuple[str, Injury], ...] = ()
    """Names, each with an injury that time has healed."""
    loot: tuple[Item, ...] = ()
    pay: int = 0
