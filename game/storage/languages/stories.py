"""Where a scenario or a campaign keeps its words: to list them for a translator, or to replace them."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.model.campaign import Campaign, Chapter, Handicap, PageChoice, StoryPage
from game.model.components import Profile
from game.model.gear import Armour, Body, Weapon
from game.model.grid import Grid
from game.model.people.company import Lore
from game.model.people.members import Member, Promotion
from game.model.scenario import Goal, Line, Scenario, Side, Trigger
from game.model.traits import Bonus, Trait
from game.words.goals import zone_word
from game.words.names import split_number
from game.words.terms import MODIFIERS

Work = TypeVar("Work")

TEXTS: dict[type, tuple[str, ...]] = {
    Scenario: ("name", "description", "briefing", "draw_ending"),
    Side: ("name", "ending"),
    Goal: ("text",),
    Line: ("text",),
    Trigger: ("label",),
    Profile: ("name", "title"),
    Weapon: ("name", "description"),
    Armour: ("name",),
    Body: ("parts",),
    Trait: ("name", "description"),
    Bonus: ("label",),
    Campaign: ("name", "description"),
    Member: ("description",),
    Promotion: ("name", "description", "title"),
    Handicap: ("name", "description"),
    Chapter: ("before", "after"),
    StoryPage: ("name", "text"),
    PageChoice: ("text",),
}
"""The fields that a player reads."""
_STOCK = (Profile, Weapon, Armour, Body, Trait, Bonus, Member, Promotion, Lore)


class Passage(NamedTuple):
    text: str
    owner: Struct
    field: str

    @property
    def may_be_stock(self) -> bool:
        """Whether it is of a kind that the game's own content has, and translates as it is shown."""
        return isinstance(self.owner, _STOCK)

    @property
    def is_name(self) -> bool:
        return self.field == "spellings" or (self.field == "name" and isinstance(self.owner, Profile))

    @property
    def note(self) -> str:
        """For its translator."""
        if isinstance(self.owner, Lore):
            return "a person's name"
        if isinstance(self.owner, Line):
            return f"said by {self.owner.speaker or 'the narrator'}"
        return f"{type(self.owner).__name__} {self.field}".lower().replace("profile", "fighter")


def retold(work: Work, word: Callable[[Passage], str]) -> Work:
    """`work`, or any part of one, with each of its texts put through `word`."""
    done: dict[int, Any] = {}

    def text_of(owner: Struct, field: str, text: Any) -> Any:
        if isinstance(owner, Body):
            return tuple((part, name and word(Passage(name, owner, field))) for part, name in text)
        if not text or (isinstance(owner, Bonus) and text in MODIFIERS):
            return text
        name, number = split_number(text) if isinstance(owner, Profile) and field == "name" else (text, "")
        new = word(Passage(name, owner, field)) if name else name
        return text if new == name else f"{new} {number}".rstrip()

    def again(value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(again, value))
        if type(value) is dict:
            return {key: again(each) for key, each in value.items()}
        if not isinstance(value, Struct) or isinstance(value, Grid):
            return value
        if id(value) not in done:
            changes, texts = {}, TEXTS.get(type(value), ())
            for field in value.__struct_fields__:
                if field != "zones" and (old := getattr(value, field)):
                    changes[field] = text_of(value, field, old) if field in texts else again(old)
            if isinstance(value, Lore):
                changes["spellings"] = {name: word(Passage(name, value, "spellings")) for name in value.names}
            if isinstance(value, Profile) and changes.get("name", value.name) != value.name:
                changes["written_name"] = value.written_name or value.name
            done[id(value)] = replace(value, **changes)
        return done[id(value)]

    told: Work = again(work)
    return told


def passages(work: object) -> list[Passage]:
    """Each text once, in order."""
    found: dict[str, Passage] = {}
    retold(work, lambda passage: found.setdefault(passage.text, passage).text)
    return list(found.values())


def zone_words(work: Scenario | Campaign) -> list[str]:
    """The zones that goals name. Their ids are what a player reads."""
    if isinstance(work, Campaign):
        return [word for each in work.chapters for one in each.scenarios.values() for word in zone_words(one)]
    goals = [*work.goals, *(goal for trigger in work.triggers for goal in trigger.goals)]
    for goal in goals:
        goals += goal.parts
    return [word for goal in goals if (word := zone_word(goal.zone))]
