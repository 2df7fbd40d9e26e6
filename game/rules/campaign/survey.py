"""Every way through a campaign, for the checker and for a company that starts part of the way along.

What a battle leaves open is kept as a set of values, and narrowed only when a condition asks. The sets err
toward too many, so what is not reached cannot be. A snag counts only if it owes nothing to that error.
"""

import heapq
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import count, islice, product

from msgspec import Struct
from msgspec.structs import replace

from game.model.campaign import PURSE, Campaign, Chapter, Sequel, Stop, StoryLink, StoryPage
from game.model.story.memory import Condition, FlagChange, FlagTest, Memory, changed, is_among
from game.rules.campaign.hazards import flag_changes, is_up_to_the_player, may_die

MOST_WORK = 40_000
"""How many cases are tried. Past it, whatever is linked counts as reached."""
AWAY, HERE, DEAD = range(3)
Values = frozenset[int] | None
"""None for any number at all."""
Name = tuple[str, str]
"""("flag", its name), or ("member", its id)."""


class Snag(Struct, frozen=True):
    """A dead end: the key of a stop that may offer no way on, or whose `member` may be missing."""

    stop: str
    key: tuple[str | int, ...]
    member: str = ""
    dead: bool = False


class Leg(Struct, frozen=True):
    """How one stop on a route is left."""

    stop: str
    choice: int | None = None
    lost: bool = False
    flags: tuple[tuple[str, int], ...] = ()
    dead: tuple[str, ...] = ()
    """These two are what battles must have brought about by then, for the route to go as it does."""


class _Case(Struct, frozen=True):
    values: tuple[Values, ...]
    doubted: frozenset[int] = frozenset()
    """The places in `values` of those that may hold too many."""
    sure: bool = True
    flags: tuple[tuple[str, int], ...] = ()
    dead: tuple[str, ...] = ()
    """As a `Leg`'s, since the last stop."""


class Survey:
    """`toll` is what it costs to pass a stop. The cheapest ways are tried first."""

    def __init__(self, campaign: Campaign, toll: Callable[[Stop], int] = lambda _stop: 1) -> None:
        self._campaign, self._toll, self._work = campaign, toll, 0
        conditions = list(forks(campaign))
        self._tests = [test for each in conditions for clause in each.clauses for test in clause]
        needed = {id for chapter in campaign.chapters for id in chapter.must}
        asked = [who for each in conditions for who in each.people]
        self._names: list[Name] = [
            ("flag", it) for it in dict.fromkeys(f for c in conditions for f in c.flags)
        ]
        self._names += [("member", id) for id in campaign.company if id in needed or is_among(id, asked)]
        self._at = {name: at for at, name in enumerate(self._names)}
        self._changes = {
            each.id: [pair for pair in flag_changes(each) if ("flag", pair[1].flag) in self._at]
            for each in campaign.chapters
        }
        self.snags: dict[Snag, None] = {}
        self.reached: dict[str, tuple[Leg, ...]] = {}
        """Each stop that can be, with the cheapest route to it."""
        self._links: dict[str, set[str]] = {}
        self._explore()

    @property
    def can_end(self) -> set[str]:
        """The stops from which an ending can be reached."""
        ends = {
            id for id, stop in self._campaign.stops.items() if not self._links.get(id) or self._ends(stop)
        }
        while more := {id for id, links in self._links.items() if id not in ends and links & ends}:
            ends |= more
        return ends

    def _ends(self, stop: Stop) -> bool:
        return isinstance(stop, Chapter) and not self._campaign.after_victory(stop)

    def _explore(self) -> None:
        campaign, order, seen = self._campaign, count(), set[tuple[str, _Case]]()
        queue: list[tuple[int, int, str, _Case, tuple[Leg, ...]]] = [
            (0, next(order), campaign.first, _Case(tuple(map(self._starting, self._names))), ())
        ]
        while queue and self._work < MOST_WORK:
            cost, _, id, case, route = heapq.heappop(queue)
            if (id, case) in seen:
                continue
            seen.add((id, case))
            self.reached.setdefault(id, route)
            stop = campaign.stops[id]
            exits = self._fought(stop, case) if isinstance(stop, Chapter) else self._read(stop, case)
            for leg, to, after in exits:
                self._work += 1
                self._links.setdefault(id, set()).add(to)
                price = cost + self._toll(stop) + 200 * leg.lost + 100 * len(after.dead)
                way = (*route, replace(leg, flags=after.flags, dead=after.dead))
                heapq.heappush(queue, (price, next(order), to, replace(after, flags=(), dead=()), way))
        if self._work >= MOST_WORK:
            for stop in campaign.ahead_of(campaign.first):
                self.reached.setdefault(stop.id, ())
                self._links[stop.id] = set(campaign.leads_to(stop))

    def _starting(self, name: Name) -> Values:
        campaign, (kind, id) = self._campaign, name
        if kind == "member":
            return frozenset([AWAY if campaign.company[id].recruit or campaign.company[id].joins else HERE])
        return None if id == PURSE and campaign.stakes.purse else frozenset([campaign.flags.get(id, 0)])

    def _read(self, page: StoryPage, case: _Case) -> Iterator[tuple[Leg, str, _Case]]:
        case = self._after(page.outcome, case)
        if not page.choices:
            yield from self._onward(Leg(page.id), page.next, ("next",), case)
        for each, holding in (
            self._split([choice.when for choice in page.choices], case) if page.choices else ()
        ):
            if not holding and each.sure:
                self.snags[Snag(page.id, ("choices",))] = None
            for at in holding:
                choice = page.choices[at]
                key = ("choices", at, "next") if choice.next else ("next",)
                after = self._after(choice.outcome, each)
                yield from self._onward(Leg(page.id, at), choice.next or page.next, key, after)

    def _fought(self, chapter: Chapter, case: _Case) -> Iterator[tuple[Leg, str, _Case]]:
        campaign, number = self._campaign, self._campaign.number(chapter)
        joining = tuple(id for id, member in campaign.company.items() if number and member.joins == number)
        case = self._after(Sequel(join=joining), case)
        for id in chapter.must if case.sure else ():
            states = case.values[self._at["member", id]] or frozenset()
            # With nobody else to go in its place, its death is the company's end and no dead end.
            if AWAY in states or (DEAD in states and (len(campaign.company) > 1 or campaign.stakes.recruits)):
                self.snags[Snag(chapter.id, ("must",), id, AWAY not in states)] = None
        won = self._after(chapter.outcome, self._scarred(chapter, case, True))
        yield from self._onward(Leg(chapter.id), campaign.after_victory(chapter), ("next",), won)
        lost = self._scarred(chapter, case, False)
        yield from self._onward(Leg(chapter.id, lost=True), chapter.defeat, ("defeat",), lost)

    def _onward(
        self, leg: Leg, ways: Sequence[StoryLink], key: tuple[str | int, ...], case: _Case
    ) -> Iterator[tuple[Leg, str, _Case]]:
        for each, holding in self._split([way.when for way in ways], case) if ways else ():
            if holding:
                yield leg, ways[holding[0]].to, each
            elif each.sure:
                self.snags[Snag(leg.stop, key)] = None

    def _split(self, conditions: Sequence[Condition], case: _Case) -> Iterator[tuple[_Case, list[int]]]:
        """Each way that the conditions could come out, with the places of those that hold."""
        flags = {flag for each in conditions for flag in each.flags}
        people = [who for each in conditions for who in each.people]
        asked = [
            at
            for at, (kind, id) in enumerate(self._names)
            if (id in flags if kind == "flag" else is_among(id, people))
        ]
        ranges = [sorted(case.values[at] or self._samples(self._names[at][1]), key=abs) for at in asked]
        open_ = [at for at, each in zip(asked, ranges, strict=True) if len(each) > 1]
        sure = case.sure and not any(at in case.doubted or case.values[at] is None for at in open_)
        for picked in islice(product(*ranges), max(0, MOST_WORK - self._work)):
            self._work += 1
            known = dict(zip(asked, picked, strict=True))
            memory, guessed = self._memory(known), self._memory({at: known[at] for at in open_})
            values = (
                it and frozenset([known[at]]) if at in known else it for at, it in enumerate(case.values)
            )
            narrowed = _Case(
                tuple(values),
                case.doubted - set(asked),
                sure,
                (*case.flags, *guessed.flags.items()),
                (*case.dead, *guessed.dead),
            )
            yield narrowed, [at for at, each in enumerate(conditions) if each.holds(memory)]

    def _samples(self, flag: str) -> set[int]:
        """A number on every side of each test of it."""
        marks = {test.value for test in self._tests if type(test) is FlagTest and test.flag == flag}
        return {mark + step for mark in marks for step in (-1, 0, 1)}

    def _memory(self, known: Mapping[int, int]) -> Memory:
        def members(state: int) -> list[str]:
            return [
                self._names[at][1] for at in known if self._names[at][0] == "member" and known[at] == state
            ]

        flags = {self._names[at][1]: known[at] for at in known if self._names[at][0] == "flag"}
        return Memory(flags, members(HERE), members(DEAD))

    def _after(self, outcome: Sequel, case: _Case) -> _Case:
        values, doubted = list(case.values), set(case.doubted)
        for change in outcome.changes:
            if (at := self._at.get(("flag", change.flag))) is None:
                continue
            if not change.adds:
                values[at] = frozenset([change.amount])
                doubted.discard(at)
            elif was := values[at]:
                values[at] = self._changed(was, change)
        moves = ((outcome.join, AWAY, HERE), (outcome.leave, HERE, AWAY), (outcome.die, HERE, DEAD))
        for ids, old, new in (*moves, (outcome.die, AWAY, DEAD)):
            for at in self._members(ids):
                values[at] = frozenset(new if state == old else state for state in values[at] or ())
        return replace(case, values=tuple(values), doubted=frozenset(doubted))

    def _changed(self, was: frozenset[int], change: FlagChange) -> Values:
        """A counter that has run well past every test of it is taken to be anything, so that loops end."""
        now = frozenset(changed({change.flag: it}, [change])[change.flag] for it in was)
        past = max(map(abs, self._samples(change.flag))) + 2 * abs(change.amount)
        return None if change.adds and max(map(abs, now)) > past else now

    def _members(self, ids: Collection[str]) -> list[int]:
        return [self._at["member", id] for id in ids if ("member", id) in self._at]

    def _scarred(self, chapter: Chapter, case: _Case, won: bool) -> _Case:
        """With all that fighting it could have changed."""
        values, doubted, changes = list(case.values), set(case.doubted), self._changes[chapter.id]
        for trigger, change in sorted(changes, key=lambda pair: pair[1].adds):
            at, own = self._at["flag", change.flag], chapter.scenarios["normal"].flags.get(change.flag, 0)
            was = values[at]
            if was is None or (change.adds and trigger.repeat) or len(was) > 50:
                values[at] = None
            else:
                now = self._changed(was | {own} if own else was, change)
                values[at] = now and was | now
            if len(changes) > 1 or own or not is_up_to_the_player(chapter, trigger):
                doubted.add(at)
        for at in self._members([id for id in chapter.may if may_die(self._campaign, chapter, id, won)]):
            if (states := values[at]) and HERE in states:
                values[at] = states | {DEAD}
        return replace(case, values=tuple(values), doubted=frozenset(doubted))


def forks(campaign: Campaign) -> Iterator[Condition]:
    """The conditions that decide where the story goes."""
    for chapter in campaign.chapters:
        yield from (way.when for way in (*chapter.next, *chapter.defeat))
    for page in campaign.pages:
        yield from (way.when for way in page.next)
        for choice in page.choices:
            yield from (choice.when, *(way.when for way in choice.next))
