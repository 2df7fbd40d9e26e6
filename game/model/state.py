"""The components of the battle as a whole, and `State`: every component, read at one moment.

A `State` is the snapshot that search, undo and saves restore, and all that the rules and the screen read.
"""

from itertools import compress
from operator import is_not
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from game.model.checks import Amount, Check, Contest, Trial
from game.model.components import (
    Arms,
    Engagement,
    Grapple,
    Health,
    Position,
    Profile,
    Reach,
    Stance,
    Ward,
    WeaponLength,
)
from game.model.events import Ended, Event
from game.model.frames import Frames
from game.model.gear import Weapon
from game.model.grid import Grid, Square, space
from game.model.questions import (
    AskAim,
    AskBlow,
    AskChoice,
    AskOpen,
    AskOpportunity,
    AskOrder,
    AskWard,
    Question,
)
from game.model.ranks import Ranks, ranked
from game.model.scenario import Goal, Limit, Rules, Scenario
from game.model.story.memory import Memory

CHECKS = frozenset({Trial, Contest, Amount})
QUESTIONS = frozenset({AskOrder, AskOpportunity, AskWard, AskBlow, AskOpen, AskAim, AskChoice})


class Round(Struct, frozen=True, cache_hash=True):
    number: int = 0
    order: tuple[str, ...] = ()
    """The turn order, the downed included."""
    delayed: tuple[str, ...] = ()


class Turn(Struct, frozen=True, omit_defaults=True):
    unit: str = ""
    standard: bool = True
    move: bool = True
    """Whether each action is unspent."""
    attacks: int = 0
    ordered: bool = False
    stepped: bool = False
    moved: bool = False
    offered: tuple[str, ...] = ()
    """Foes who have had their chance at this turn's movement."""
    held_by: tuple[str, ...] = ()
    impaled: bool = False
    """It has taken a blow that ends its movement."""
    struck_with: tuple[str, ...] = ()
    """Which of several natural weapons it has used."""
    exhaled: bool = False


class Lying(Struct, frozen=True):
    weapon: Weapon
    at: Square


class Litter(Struct, frozen=True):
    """Dropped weapons."""

    weapons: tuple[Lying, ...] = ()


class Progress(Struct, frozen=True):
    """How far a goal has come: the rounds a zone has been held, and the same for its parts."""

    goal: Goal
    met: bool = False
    rounds: int = 0
    parts: tuple["Progress", ...] = ()


class Contention(Struct, frozen=True):
    """The goals in play, and how the battle ended."""

    goals: tuple[Progress, ...] = ()
    ended: Ended | None = None


class Story(Struct, frozen=True, omit_defaults=True):
    """What triggers have done, and the events they have yet to hear."""

    fired: tuple[int, ...] = ()
    unheard: tuple[Event, ...] = ()
    highlight: tuple[Square, ...] = ()
    limits: tuple[Limit, ...] = ()
    waiting: tuple[str, ...] = ()
    """Reinforcements who have been called, and have no room yet."""
    flags: tuple[tuple[str, int], ...] = ()
    """Those that triggers have changed, as they now stand."""


class Agenda(Struct, frozen=True):
    frames: Frames = ()
    """The next to be handled comes first."""
    answer: str = ""
    outcome: int = 0
    """The replies to the question or check just taken off the top."""


class Fighter(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """One entity's components. `replace` makes an imagined one for the rules to judge."""

    profile: Profile
    position: Position
    health: Health
    arms: Arms
    reach: Reach
    length: WeaponLength
    stance: Stance
    engagement: Engagement
    ward: Ward | None = None
    grapple: Grapple | None = None

    @property
    def id(self) -> str:
        return self.profile.id

    @property
    def at(self) -> Square:
        return self.position.at

    @property
    def squares(self) -> tuple[Square, ...]:
        return space(self.position.at, self.position.span)

    @property
    def weapon(self) -> Weapon:
        return self.arms.held

    @property
    def down(self) -> bool:
        """Out of the fight: `fallen` or `gone`."""
        return self.health.hp <= 0

    @property
    def gone(self) -> bool:
        """It has left the field alive."""
        return self.health.left_with > 0

    @property
    def fallen(self) -> bool:
        return self.down and not self.gone

    def placed(self, at: Square) -> "Fighter":
        """This fighter, imagined on another square."""
        return replace(self, position=Position(at, self.position.span))


_FEW = 20
"""So few fighters are quicker looked through than sorted by place."""
Spot = tuple[int, int, int, Fighter]
"""A fighter's column, row and span."""


class Crowd:
    """Who is standing, and where, which the rules ask very often and most steps of a battle do not change.

    Its lists are in turn order, and are shared: do not change them. It is its own key in a cache.
    """

    __slots__ = ("_ranks", "_spots", "_teams", "fighters", "order", "standing")

    def __init__(
        self, fighters: dict[str, Fighter], order: tuple[str, ...], last: "Crowd | None" = None
    ) -> None:
        """A host is quicker made from the `last` one, if only a few have changed since."""
        self.fighters, self.order = fighters, order
        self._teams: dict[str, list[Fighter]] | None = None
        self._spots: list[Spot] | None = None
        self._ranks: Ranks | None = None
        if not (last and last._ranks and order and last.order is order and self._follow(last, last._ranks)):
            self.standing = [f for unit in order or fighters if (f := fighters[unit]).health.hp > 0]

    def _follow(self, last: "Crowd", ranks: Ranks) -> bool:
        if len(self.fighters) != len(last.fighters):
            return False
        now = self.fighters.values()
        changed = list(compress(now, map(is_not, now, last.fighters.values())))
        if len(changed) > _FEW or any(f.down or f.id not in ranks.numbers for f in changed):
            return False
        if any(f.profile.team != last.standing[ranks.numbers[f.id]].profile.team for f in changed):
            return False
        self.standing, self._spots = last.standing.copy(), last.spots.copy()
        self._teams = {team: members.copy() for team, members in last.teams.items()}
        for fighter in changed:
            number, position = ranks.numbers[fighter.id], fighter.position
            was, members = self.standing[number], self._teams[fighter.profile.team]
            ranks = ranks.moved(number, was.position, position, fighter.reach)
            members[members.index(was)] = fighter
            self.standing[number], self._spots[number] = fighter, (*position.at, position.span, fighter)
        self._ranks = ranks
        return True

    @property
    def teams(self) -> dict[str, list[Fighter]]:
        if self._teams is None:
            teams: dict[str, list[Fighter]] = {}
            for fighter in self.standing:
                teams.setdefault(fighter.profile.team, []).append(fighter)
            self._teams = teams
        return self._teams

    def foes(self, team: str) -> list[Fighter]:
        others = [members for other, members in self.teams.items() if other != team]
        return others[0] if len(others) == 1 else [f for f in self.standing if f.profile.team != team]

    @property
    def spots(self) -> list[Spot]:
        if self._spots is None:
            self._spots = [(*f.position.at, f.position.span, f) for f in self.standing]
        return self._spots

    def inside(self, left: int, top: int, right: int, bottom: int) -> list[Spot]:
        """All who have a square between these lines, and some more."""
        if len(self.standing) <= _FEW:
            return self.spots
        spots = self.spots
        return [spots[number] for number in self._ranked().inside(left, top, right, bottom)]

    def near(self, position: Position) -> list[Fighter]:
        """All who are beside this space or could strike it with the melee weapon in hand, and some more."""
        if len(standing := self.standing) <= _FEW:
            return standing
        return [standing[number] for number in self._ranked().near(position)]

    def _ranked(self) -> Ranks:
        if self._ranks is None:
            self._ranks = ranked([(f.profile.id, f.position, f.reach) for f in self.standing])
        return self._ranks


_latest = _latest_host = Crowd({}, ())
"""Most states have the same fighters as the one before, and share its crowd."""


class State(Struct, frozen=True, dict=True):
    scenario: Scenario
    grid: Grid
    round: Round
    turn: Turn
    litter: Litter
    contention: Contention
    story: Story
    agenda: Agenda
    fighters: dict[str, Fighter]
    """By id, in file order, the downed included. Never changed in place."""

    @property
    def rules(self) -> Rules:
        return self.scenario.rules

    @property
    def actor(self) -> Fighter:
        return self.fighters[self.turn.unit]

    @property
    def ended(self) -> Ended | None:
        return self.contention.ended

    @property
    def flags(self) -> dict[str, int]:
        """Every flag and counter: those that it began with, and what triggers have made of them."""
        return self.scenario.flags | dict(self.story.flags)

    @property
    def memory(self) -> Memory:
        """What conditions ask about. Whoever has fallen counts as dead while the battle lasts."""
        fallen = (fighter.id for fighter in self.fighters.values() if fighter.fallen)
        return Memory(self.flags, [fighter.id for fighter in self.standing], (*self.scenario.dead, *fallen))

    @property
    def question(self) -> Question | None:
        """What a player is being asked now."""
        frames = self.agenda.frames
        return frames[0] if frames and type(frames[0]) in QUESTIONS else None  # type: ignore[return-value]

    @property
    def check(self) -> Check | None:
        """What the dice are being asked now."""
        frames = self.agenda.frames
        return frames[0] if frames and type(frames[0]) in CHECKS else None  # type: ignore[return-value]

    @property
    def crowd(self) -> Crowd:
        global _latest, _latest_host
        crowd = _latest
        if crowd.fighters is not self.fighters or crowd.order is not self.round.order:
            kept = self.__dict__
            if "crowd" not in kept:
                _latest = kept["crowd"] = Crowd(self.fighters, self.round.order, _latest_host)
                if len(self.fighters) > _FEW:
                    _latest_host = kept["crowd"]
            crowd = kept["crowd"]
        return crowd

    @property
    def standing(self) -> list[Fighter]:
        """Everyone who is not down, in turn order."""
        return self.crowd.standing

    def foes(self, fighter: Fighter) -> list[Fighter]:
        return self.crowd.foes(fighter.profile.team).copy()

    def allies(self, fighter: Fighter) -> list[Fighter]:
        unit = fighter.profile.id
        return [f for f in self.crowd.teams.get(fighter.profile.team, ()) if f.profile.id != unit]

    def fighter_at(self, square: Square) -> Fighter | None:
        return next((fighter for fighter in self.standing if square in fighter.squares), None)

    def imagine(self, *fighters: Fighter) -> "State":
        """This state with some fighters replaced, for asking the rules "what if"."""
        return replace(self, fighters=self.fighters | {fighter.id: fighter for fighter in fighters})

    def has_won(self, side: str) -> bool:
        """Whether `side` or an ally of it is the winner."""
        winner = self.ended and self.ended.winner
        return bool(winner) and self.scenario.side(str(winner)).team == self.scenario.side(side).team


OF_FIGHTER: dict[str, Any] = dict(Fighter.__annotations__)
OF_BATTLE: dict[str, Any] = {
    name: kind for name, kind in State.__annotations__.items() if name not in ("scenario", "fighters")
}
"""The components, by field. `Fighter` and `State` are their one list: the world and saves follow it."""


def component_class(annotation: Any) -> type[Any]:
    """`Ward`, for `Ward | None`."""
    return (get_args(annotation) or (annotation,))[0]  # type: ignore[no-any-return]


class Beat(Struct, frozen=True):
    """One answer's worth of a battle: what happened, and how things stood when it next had to ask."""

    events: tuple[Event, ...]
    state: State
