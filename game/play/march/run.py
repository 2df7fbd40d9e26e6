"""A march being played. It is frozen: each step gives a new one, and the same step always gives the same."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.model.campaign import Promotion
from game.model.events import Ended, Event
from game.model.march.atlas import LEGS, PARTY, Atlas, EventChoice, Happening, Rank, Region
from game.model.march.run import ChronicleEntry, MarchRun, Result, RoadWay, Stage, Told
from game.model.people.company import Company, CompanyStakes, Market, Person
from game.model.questions import AskOrder
from game.model.record import Change
from game.model.scenario import Scenario
from game.model.state import State
from game.model.story.memory import changed
from game.play.march import events, extras, rout, withdrawal
from game.play.march.facts import changes
from game.play.march.fielding import fielded, side_on
from game.play.march.road import battle_way, ways_at
from game.play.march.spoils import heart_lost, offered_to, reckoned
from game.play.session import Session
from game.rules.people.growth import member_of, promote, recruit
from game.rules.people.market import stocked
from game.rules.setup.deployment import deployed
from game.words.translation import stock

SEEDS = range(1, 1_000_000)


class MarchSession(Session):
    """A battle in which nothing that was rolled can be taken back."""

    def _last_human_turn(self) -> None:
        return None


class March(Struct, frozen=True):
    """A step that does not belong to the stage in hand raises ValueError."""

    atlas: Atlas
    run: MarchRun

    @classmethod
    def begin(cls, atlas: Atlas, start: str, seed: int, rank: int = 1) -> "March":
        """Rank 0 is the gentle one."""
        luck, kit, people = Random(f"regions {seed}"), atlas.starts[start], list[Person]()
        regions = tuple(
            luck.choice([id for id, region in atlas.regions.items() if region.leg == leg + 1])
            for leg in range(LEGS)
        )
        for number, kind in enumerate(kit.people):
            people.append(recruit(atlas.lore, kind, f"{seed} {start} {number}", people))
        company = Company(tuple(people), kit.purse, bandages=kit.bandages)
        heart = atlas.ranks[rank].heart
        run = MarchRun(
            seed=seed,
            start=start,
            rank=rank,
            regions=regions,
            packs=atlas.packs,
            company=company,
            heart=heart,
        )
        opening = Told(stock(kit.name), events.narrated(atlas.texts["opening"], run))
        return cls(atlas, replace(run, told=(opening,)))._arrived()

    @property
    def stage(self) -> Stage:
        return self.run.stage

    @property
    def company(self) -> Company:
        return self.run.company

    @property
    def rank(self) -> Rank:
        return self.atlas.ranks[self.run.rank]

    @property
    def stakes(self) -> CompanyStakes:
        return self.rank.stakes

    @property
    def region(self) -> Region:
        return self.atlas.regions[self.run.regions[min(self.run.leg, LEGS - 1)]]

    @property
    def way(self) -> RoadWay:
        """The one that has been taken."""
        assert self.run.way
        return self.run.way

    def _with(self, **changes: Any) -> "March":
        return March(self.atlas, replace(self.run, **changes))

    def _only(self, *stages: Stage) -> None:
        if self.stage not in stages:
            raise ValueError(f"the march is at `{self.stage}`, and this is for `{'`, `'.join(stages)}`")

    # Between battles

    @property
    def event(self) -> Happening:
        return self.atlas.events[self.way.id]

    @property
    def subject(self) -> Person:
        """Whom the page in hand is about. One who has since been dismissed has a stand-in."""
        if self.stage == "growth":
            return self.company.person(self.run.owed[0])
        return events.subject(self.event, self.run, self.way.seed) or self.company.people[0]

    @property
    def choices(self) -> list[EventChoice]:
        return events.open_choices(self.event, self.run)

    @property
    def promotions(self) -> list[Promotion]:
        return offered_to(self.atlas, self.run, self.subject)

    def choose(self, number: int = 0) -> "March":
        """One of the ways, choices or promotions on offer. It also leaves a page, the spoils or a market."""
        self._only("spoils", "told", "growth", "market", "event", "road")
        run = self.run
        match self.stage:
            case "spoils":
                return self._with(aftermath=None)
            case "told":
                return self._with(told=run.told[1:])
            case "growth":
                company = promote(run.company, run.owed[0], self.promotions[number])
                return self._with(owed=run.owed[1:]).with_company(company)
            case "market":
                entry = ChronicleEntry(self.region.name, "market", self.way.place, joined=run.hired)
                return self._with(market=None, hired=())._noted(entry)._on()
            case "event":
                return self._answered(self.choices[number])
            case _:
                way = run.ways[number]
                return self._with(
                    way=way, ways=(), market=self._market(way) if way.kind == "market" else None
                )

    def with_company(self, company: Company, market: Market | None = None) -> "March":
        """After deals: at a market, or with gear on the road. Never in a battle."""
        self._only("spoils", "told", "growth", "market", "event", "road", "muster")
        here = {person.id for person in company.people if offered_to(self.atlas, self.run, person)}
        owed = tuple(id for id in self.run.owed if id in here)
        hired = self.run.hired + self._newcomers(company) * (self.stage == "market")
        market = self.run.market and (market or self.run.market)
        return self._with(company=company, market=market, owed=owed, hired=hired)

    def _newcomers(self, company: Company) -> tuple[str, ...]:
        known = {person.id for person in self.company.people}
        return tuple(person.name for person in company.people if person.id not in known)

    def _market(self, way: RoadWay) -> Market:
        """Those who are for hire further along the road have seen more of it."""
        luck, lore = Random(f"hands {way.seed}"), self.atlas.lore
        market = stocked(self.company, lore, self.stakes, way.seed, wares=6, recruits=3, rare=1)
        hands = Company(market.recruits)
        for id in [person.id for person in hands.people] * self.run.leg:
            if offered := offered_to(self.atlas, self.run, hands.person(id)):
                hands = promote(hands, id, luck.choice(offered))
        return replace(market, recruits=hands.people)

    def _answered(self, choice: EventChoice) -> "March":
        run, way, who = self.run, self.way, self.subject
        if refused := events.refusal(choice, run.company, self.stakes):
            raise ValueError(refused)
        outcome = events.outcome_of(choice, way.seed)
        company = events.befallen(run.company, outcome, who.id, self.atlas.lore, self.stakes, way.seed)
        after = (
            self._with(flags=changed(run.flags, outcome.changes), owed=(who.id,) * outcome.promote)
            .with_company(company)
            ._with(heart=events.heart_after(outcome, run.heart, self.rank.heart))
        )
        joined = self._newcomers(company)
        after = after._noted(
            ChronicleEntry(self.region.name, way.kind, way.place, choice.label, who.name, joined=joined)
        )
        text, facts = events.narrated(outcome.text, after.run, who.name), changes(run, after.run)
        after = after._with(told=(Told(stock(way.place), text, facts),) if text or facts else ())
        if not outcome.battle:
            return after._on()
        band = self.atlas.bands[outcome.battle]
        kind = Random(f"kind {way.seed}").choice(band.battles)
        return after._with(way=battle_way(self.atlas, after.run, band, kind, "fair", way.place, way.seed))

    def _noted(self, entry: ChronicleEntry) -> "March":
        entry = replace(entry, leg=self.run.leg, step=self.run.step)
        return self._with(chronicle=(*self.run.chronicle, entry))

    def _on(self, steps: int = 1) -> "March":
        """To the next step, which may be in the next region."""
        march = self._with(step=max(0, self.run.step + steps), way=None, party={})
        if march.run.step < len(self.region.road):
            return march._offering()
        return march._with(leg=self.run.leg + 1, step=0, setbacks=0)._arrived()

    def _arrived(self) -> "March":
        if self.run.over:
            return self
        page = Told(stock(self.region.name), events.narrated(self.region.text, self.run))
        return self._with(told=self.run.told + (page,) * bool(page.text))._offering()

    def _offering(self) -> "March":
        ways = () if self.run.over else ways_at(self.atlas, self.run)
        fresh = [way.id for way in ways if way.kind in ("event", "camp")]
        return self._with(ways=ways, seen=(*(id for id in self.run.seen if id not in fresh), *fresh))

    # A battle

    @property
    def is_last_chance(self) -> bool:
        """Whether to lose the battle in hand, or to retreat from it, would end the march."""
        return self.run.heart <= heart_lost(self.way.kind, "lost")

    def usual_party(self) -> list[str]:
        """The soundest, and of those the longest serving."""
        people = self.company.people
        soundest = sorted(
            people, key=lambda p: sum(2 if hurt.grave and hurt.battles else 1 for hurt in p.injuries) // 2
        )
        return [person.id for person in people if person in soundest[:PARTY]]

    def scenario(self, party: Sequence[str] | None = None, way: RoadWay | None = None) -> Scenario:
        """The battle on the way that was taken, or a look at one on offer, before deployment."""
        party = self.usual_party() if party is None else party
        members = [member_of(person) for person in self.company.people if person.id in party]
        if not 0 < len(members) == len(party) <= PARTY:
            raise ValueError(f"from 1 to {PARTY} of the company go to a battle, not {party}")
        scenario = fielded(self.atlas, self.region, way or self.way, members, self.rank.handicap)
        return replace(scenario, flags=scenario.flags | self.run.flags)

    def set_out(self, scenario: Scenario) -> "March":
        """Begin the battle, as `scenario` has it after deployment."""
        self._only("muster")
        ids = {person.id for person in self.company.people}
        return self._with(party={u.profile.id: u.at for u in scenario.units if u.profile.id in ids})

    @property
    def side(self) -> str:
        return side_on(self.atlas, self.way)

    def session(self, scenario: Scenario | None = None, history: Sequence[Change] = ()) -> MarchSession:
        """The battle from its start, with dice that the way has fixed; or going on from a save's history."""
        self._only("battle")
        if scenario is None:
            scenario = self.scenario(list(self.run.party))
            for id, at in self.run.party.items():
                scenario = deployed(scenario, id, at) or scenario
        return MarchSession(scenario, seed=Random(f"dice {self.way.seed}").getrandbits(48), history=history)

    def extra(self, session: Session) -> tuple[str, extras.Standing] | None:
        """The second goal in words, and how it stands."""
        if not (extra := self.way.extra):
            return None
        return extras.extra_text(extra, session.scenario), extras.standing(
            extra, session.state, session.events
        )

    def can_withdraw(self, state: State) -> bool:
        """On any turn of the company's, between orders."""
        return isinstance(state.question, AskOrder) and state.actor.profile.side == self.side

    def escapes(self, state: State) -> dict[str, withdrawal.Escape]:
        return withdrawal.escapes(state, self.run.party)

    def withdraw(self, session: Session) -> "March":
        self._only("battle")
        if not self.can_withdraw(session.state):
            raise ValueError("the company can withdraw only on a turn of its own")
        state = withdrawal.fled(session.state, self.run.party, self.way.seed)
        return self._settled(state, tuple(session.events), "withdrew")

    def can_let_go(self, state: State) -> bool:
        """A great battle is fought to its end."""
        return self.way.kind == "battle" and self.can_withdraw(state) and rout.is_beaten(state, self.side)

    def let_go(self, session: Session) -> "March":
        """A victory as things stand: those who run keep their gear, and any price on their heads."""
        self._only("battle")
        if not self.can_let_go(state := session.state):
            raise ValueError("the enemy can be let go only when it is beaten, on a turn of the company's")
        state = replace(state, contention=replace(state.contention, ended=Ended(self.side)))
        return self._settled(state, tuple(session.events), "won")

    def settle(self, session: Session) -> "March":
        self._only("battle")
        state = session.state
        if not state.ended:
            raise ValueError("the battle is not over")
        routed = all(state.fighters[id].fallen for id in self.run.party)
        result: Result = "won" if state.has_won(self.side) else "routed" if routed else "lost"
        return self._settled(state, tuple(session.events), result)

    def _settled(self, state: State, happened: tuple[Event, ...], result: Result) -> "March":
        run, entry = reckoned(self.atlas, self.run, state, happened, result)
        march = March(self.atlas, run)._noted(entry)
        if result == "won" or self.way.kind == "battle":
            return march._on()
        # A region is left only by its set piece. The company falls back a step, and tries again.
        return march._with(setbacks=run.setbacks + 1)._on(-1)
