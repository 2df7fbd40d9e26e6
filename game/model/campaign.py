"""A campaign as its file gives it, with every name resolved. A player's progress is kept elsewhere."""

from functools import cached_property
from typing import Literal

from msgspec import Struct, field

from game.model.components import Level
from game.model.people.company import CompanyStakes, Item, Lore
from game.model.people.members import Member as Member
from game.model.people.members import Pick as Pick
from game.model.people.members import Promotion as Promotion
from game.model.scenario import Scenario
from game.model.story.memory import ALWAYS, Condition, FlagChange

Difficulty = Literal["easy", "normal", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "normal", "hard")
PURSE = "purse"
"""The counter by which conditions and text read the company's crowns."""


class Handicap(Struct, frozen=True):
    """What a difficulty does to the company's foes."""

    name: str
    description: str = ""
    seat: Level | None = None
    """None leaves each scenario's own."""
    hp_percent: int = 100
    adds: tuple[tuple[str, int], ...] = ()


class StoryLink(Struct, frozen=True):
    """A link to a battle or a page. Of several, the first whose condition holds is taken."""

    to: str
    when: Condition = ALWAYS


class Sequel(Struct, frozen=True):
    """What comes of a victory, of reaching a page, or of a choice."""

    changes: tuple[FlagChange, ...] = ()
    join: tuple[str, ...] = ()
    leave: tuple[str, ...] = ()
    die: tuple[str, ...] = ()
    pay: int = 0
    """Less than nothing is a price."""
    loot: tuple[Item, ...] = ()
    heal: bool = False


class PageChoice(Struct, frozen=True):
    text: str
    when: Condition = ALWAYS
    """It is offered only if this holds."""
    outcome: Sequel = Sequel()
    next: tuple[StoryLink, ...] = ()
    """Empty for its page's own."""


class StoryPage(Struct, frozen=True):
    """Story between battles."""

    id: str
    name: str
    text: str = ""
    picture: str = ""
    """A key of `Campaign.pictures`."""
    outcome: Sequel = Sequel()
    choices: tuple[PageChoice, ...] = ()
    next: tuple[StoryLink, ...] = ()
    ending: bool = False
    shop: bool = False
    wares: tuple[Item, ...] = ()
    """What its shop sells; empty to leave that to chance."""


class Chapter(Struct, frozen=True):
    """One battle of a campaign."""

    id: str
    scenarios: dict[Difficulty, Scenario]
    """With stand-ins still in the company's places."""
    handicaps: dict[Difficulty, Handicap]
    side: str
    """The company's."""
    places: tuple[str, ...]
    """The ids of the stand-ins. This many of the company go, or all who can."""
    may: tuple[str, ...]
    must: tuple[str, ...] = ()
    before: str = ""
    after: str = ""
    promotions: int = 1
    """How many the player hands out after winning it."""
    everyone: str | None = None
    """A promotion that winning it gives to the whole company, later recruits too."""
    outcome: Sequel = Sequel()
    next: tuple[StoryLink, ...] = ()
    """After a victory. Empty for the battle that follows it in the file."""
    defeat: tuple[StoryLink, ...] = ()
    """After a defeat or a draw. Empty to try again."""
    picture: str = ""
    hirelings: bool = True
    """Whether those hired along the way may go."""

    @property
    def name(self) -> str:
        return self.scenarios["normal"].name


Stop = Chapter | StoryPage


class Campaign(Struct, frozen=True, dict=True):
    name: str
    description: str
    company: dict[str, Member]
    promotions: dict[str, Promotion]
    difficulties: dict[Difficulty, Handicap]
    chapters: tuple[Chapter, ...]
    portraits: dict[str, bytes]
    pages: tuple[StoryPage, ...] = ()
    start: str = ""
    """Empty for the first battle."""
    flags: dict[str, int] = field(default_factory=dict)
    stakes: CompanyStakes = CompanyStakes()
    lore: Lore = field(default_factory=Lore)
    purse: int = 0
    wiped_out: str = ""
    """The ending for a company with nobody left."""
    old_order: tuple[str, ...] = ()
    """Its battles as they were before it had branches."""
    pictures: dict[str, bytes] = field(default_factory=dict)

    @cached_property
    def stops(self) -> dict[str, Stop]:
        every: tuple[Stop, ...] = (*self.chapters, *self.pages)
        return {stop.id: stop for stop in every}

    @cached_property
    def straight(self) -> bool:
        """Whether it is only its battles, in order."""
        return not (self.pages or self.start or any(each.next or each.defeat for each in self.chapters))

    @property
    def first(self) -> str:
        return self.start or self.chapters[0].id

    @property
    def has_stakes(self) -> bool:
        return self.owns_gear or self.stakes.injuries or self.stakes.death or self.stakes.purse

    @property
    def owns_gear(self) -> bool:
        """Whether gear is pieces that change hands, and not a free choice before each battle."""
        return self.stakes.loot or self.stakes.shop or self.stakes.wear or self.stakes.recruits

    def number(self, chapter: Chapter) -> int:
        return next(number for number, each in enumerate(self.chapters) if each.id == chapter.id)

    def after_victory(self, chapter: Chapter) -> tuple[StoryLink, ...]:
        """Empty if winning it ends the campaign."""
        return chapter.next or tuple(
            StoryLink(each.id) for each in self.chapters[self.number(chapter) + 1 :][:1]
        )

    def leads_to(self, stop: Stop) -> list[str]:
        """Wherever it could lead, whatever is remembered."""
        if isinstance(stop, Chapter):
            return [way.to for way in (*self.after_victory(stop), *stop.defeat)]
        links = [choice.next or stop.next for choice in stop.choices] or [stop.next]
        return [way.to for ways in links for way in ways]

    def ahead_of(self, id: str) -> list[Stop]:
        """That stop, and then all that it could lead to, the nearest first."""
        ids = [id]
        for each in ids:
            ids += [to for to in dict.fromkeys(self.leads_to(self.stops[each])) if to not in ids]
        return [self.stops[each] for each in ids]
