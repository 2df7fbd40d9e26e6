"""One journey, as the screens use it, and the file in which it is kept."""

import secrets
import zlib
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from game.model.campaign import (
    DIFFICULTIES,
    Campaign,
    Chapter,
    Difficulty,
    Member,
    PageChoice,
    Pick,
    Promotion,
    StoryPage,
)
from game.model.people.company import BattleAftermath, Company, Market
from game.model.scenario import Scenario
from game.model.story.memory import Memory
from game.play import saves
from game.play.campaign import people, reconcile, settling, steps, trail
from game.play.campaign.shelf import progress_path, shelved_campaigns
from game.play.session import Session
from game.rules.setup import company
from game.rules.setup.deployment import deployed
from game.storage.campaign import load_campaign
from game.storage.files import FileError
from game.storage.progress import VERSION, CampaignProgress, Victory, read_progress, write_progress
from game.storage.records import aside_path, update_record
from game.storage.saves import Save, read_head
from game.words.translation import _


class Journey:
    """Changes are made to `progress`, and reach the disk at `save`.

    An author may have edited the campaign since, so whatever `progress` names is checked before it is used.
    """

    def __init__(
        self, key: str, campaign: Campaign, progress: CampaignProgress | None = None, kept: bool = True
    ) -> None:
        """One that is not `kept` is an author's trial, which never touches the disk."""
        self.key, self.campaign, self.kept = key, campaign, kept
        self.progress = self._read(progress or CampaignProgress(version=VERSION, run=secrets.token_hex(8)))
        self.aftermath: BattleAftermath | None = None
        """Of the last battle that was counted, in a campaign with stakes."""
        self._stored = progress
        """The file as this copy last knew it. A new journey replaces only what it found there."""
        if progress is None and kept:
            with suppress(FileError):
                self._stored = read_progress(progress_path(key))

    def _read(self, stored: CampaignProgress) -> CampaignProgress:
        return settling.settled(self.campaign, reconcile.following_renames(self.campaign, stored))

    @property
    def progress(self) -> CampaignProgress:
        return self._progress

    @progress.setter
    def progress(self, progress: CampaignProgress) -> None:
        self._progress = settling.settled(self.campaign, progress)
        # Screens ask for these in every frame, so they are kept until something changes.
        for kept in ("company", "promotions_open", "battle", "wiped_out", "able"):
            vars(self).pop(kept, None)

    def save(self) -> str:
        """Write `progress`, after taking into it whatever another copy of the game has written.

        Raises FileError. Returns what to tell the player of a file that was in the way, if there was one.
        """
        if not self.kept:
            return ""
        told = []

        def change(stored: CampaignProgress | None) -> CampaignProgress:
            if stored and stored != self._stored:
                told.append(self._catch_up(self._read(stored)))
                self._stored = stored
            titles = {id: stop.name for id, stop in self.campaign.stops.items()}
            self.progress = replace(self.progress, battles=titles)
            return self.progress

        told.append(update_record(progress_path(self.key), CampaignProgress, VERSION, change))
        self._stored = self.progress
        return " ".join(filter(None, told))

    def _catch_up(self, theirs: CampaignProgress) -> str:
        mine = self.progress
        if theirs.run != mine.run:
            told = _("Another copy of At Bay has its own journey here. The one with more victories goes on.")
            other, longer = sorted((theirs, mine), key=lambda each: len(each.won))
            return self._go_on_with(longer, other if other.won else None, told)
        if reconcile.have_parted(mine, theirs):
            told = _(
                "Another copy of At Bay has taken this journey another way. The one that is further "
                "on is kept."
            )
            other, longer = sorted((mine, theirs), key=lambda each: len(each.trail))
            return self._go_on_with(longer, other, told)
        known_here = self._stored and self._stored.run == mine.run
        base = self._read(
            self._stored if self._stored and known_here else CampaignProgress(version=VERSION, run=mine.run)
        )
        self.progress, undone = reconcile.joined(self.campaign, base, mine, theirs)
        told = _("Two copies of At Bay changed the company. One's deals were undone, at no cost.") * undone
        for id, taken in mine.promotions.items():
            known = Counter(base.promotions.get(id, ())) | Counter(theirs.promotions.get(id, ()))
            for promotion in (Counter(taken) - known).elements():
                try:
                    self.promote(id, self.campaign.promotions[promotion])
                except (KeyError, ValueError):
                    told = _("Another copy of At Bay had already handed out that promotion.")
        return told

    def _go_on_with(self, progress: CampaignProgress, other: CampaignProgress | None, told: str) -> str:
        if other:
            write_progress(aside := aside_path(progress_path(self.key)), other)
            told += " " + _("The other has been kept as {name}").format(name=aside.name)
        self.progress = progress
        return told

    @property
    def page(self) -> StoryPage | None:
        """The one that it has come to, if it is not at a battle."""
        stop = trail.stop_at(self.campaign, self.progress.trail)
        return stop if isinstance(stop, StoryPage) else None

    @cached_property
    def battle(self) -> int:
        """The number of the next battle, from 0: past the last if none lies ahead. On a page, the nearest."""
        chapter = None if self.wiped_out else trail.next_battle(self.campaign, self.progress.trail)
        return self.campaign.number(chapter) if chapter else len(self.campaign.chapters)

    @cached_property
    def wiped_out(self) -> bool:
        """Whether it ends at a battle, for want of anyone to fight it."""
        return settling.is_wiped_out(self.campaign, self.progress)

    @property
    def finished(self) -> bool:
        """Whether no battle lies ahead. There may still be pages to read."""
        return self.battle == len(self.campaign.chapters)

    @property
    def at_the_end(self) -> bool:
        return self.page.ending if self.page else self.finished

    @property
    def chapter(self) -> Chapter:
        return self.campaign.chapters[self.battle]

    @cached_property
    def company(self) -> dict[str, Member]:
        return people.company_of(self.campaign, self.progress)

    def memory(self, steps: int | None = None) -> Memory:
        """As it is, or as it was after so many steps of the trail."""
        return trail.memory(self.campaign, self.progress, steps)

    @property
    def choices(self) -> list[tuple[PageChoice, bool]]:
        """Those that its page shows, each with whether it can be paid for."""
        purse = self.progress.company.purse if self.progress.company else 0
        return trail.offered(self.page, self.memory(), purse) if self.page else []

    def choose(self, choice: PageChoice | None = None) -> None:
        """Leave its page, by one of its choices if it has any."""
        page, choices = self.page, self.choices
        if not page or page.ending or ((choice, True) not in choices if choices else choice):
            raise ValueError("that is no way on from here")
        self.progress = steps.chosen(self.campaign, self.progress, page, choice)

    def trade(self, company: Company, market: Market | None) -> None:
        self.progress = replace(self.progress, company=company, market=market)

    def set_difficulty(self, difficulty: Difficulty) -> None:
        self.progress = replace(self.progress, difficulty=difficulty)

    @cached_property
    def promotions_open(self) -> dict[str, list[Promotion]]:
        """For each member who was there to earn one."""
        campaign, progress = self.campaign, self.progress
        here = trail.stop_at(campaign, progress.trail)
        newcomers = (
            trail.due(campaign, here) if here and not trail.times_fought(progress.trail, here.id) else ()
        )
        return {
            id: company.offers(
                campaign,
                member,
                progress.promotions.get(id, ()),
                [each.id for each in people.earned(campaign, progress, id)],
            )
            for id, member in self.company.items()
            if id not in newcomers
        }

    @property
    def promotions_owed(self) -> int:
        held = reconcile.promotions_held(self.campaign, self.progress)
        owed = reconcile.promotions_earned(self.campaign, self.progress) - sum(map(len, held.values()))
        return (
            owed
            if owed > 0 and self.battle < len(self.campaign.chapters) and any(self.promotions_open.values())
            else 0
        )

    def promote(self, member: str, promotion: Promotion) -> None:
        if not self.promotions_owed or promotion not in self.promotions_open.get(member, ()):
            raise ValueError(f"{member} cannot be given {promotion.id}")
        taken = reconcile.promotions_held(self.campaign, self.progress)
        self.progress = replace(
            self.progress, promotions=taken | {member: (*taken.get(member, ()), promotion.id)}
        )

    def carried(self, id: str) -> tuple[str, ...]:
        """A member's weapons, the first in hand."""
        chosen = () if self.campaign.owns_gear else self.progress.weapons.get(id, ())
        return people.carried(self.company[id], chosen)

    def arm(self, id: str, slot: int, weapon: str) -> None:
        """Choosing a weapon that is carried in another slot swaps the two."""
        weapons = list(self.carried(id))
        if weapons[slot] != weapon and weapon in weapons:
            weapons[weapons.index(weapon)] = weapons[slot]
        weapons[slot] = weapon
        self.progress = replace(self.progress, weapons=self.progress.weapons | {id: tuple(weapons)})

    @cached_property
    def able(self) -> list[str]:
        """Who can go to the next battle."""
        return company.able(self.chapter, self.company, trail.hired(self.campaign, self.progress))

    def usual_party(self) -> list[str]:
        """Those who went to the last attempt at this battle, or else those its author had in mind."""
        last = list(self.progress.party)
        return (
            last
            if company.is_a_party(self.chapter, self.able, last)
            else company.keenest(self.chapter, self.able)
        )

    def scenario(self, party: Sequence[str]) -> Scenario:
        """The next battle, with everyone where they stood at the last attempt."""
        progress, memory, able = self.progress, self.memory(), {id: self.company[id] for id in self.able}
        picks = [Pick(id, () if self.campaign.owns_gear else self.carried(id)) for id in party]
        scenario = company.fielded(self.campaign, self.chapter, able, picks, progress.difficulty)
        scenario = replace(scenario, flags=scenario.flags | dict(memory.flags), dead=tuple(memory.dead))
        for id in _among(party, progress.party):
            scenario = deployed(scenario, id, progress.party[id]) or scenario
        return scenario

    def set_out(self, scenario: Scenario, seed: int | None = None) -> Session:
        """Begin the next battle, as `scenario` has it after deployment. Any pages before it are passed."""
        self.progress = settling.past_pages(self.campaign, self.progress)
        party = {u.profile.id: u.at for u in scenario.everyone if u.profile.id in self.able}
        self.progress = replace(self.progress, party=party)
        session = Session(scenario, {self.chapter.side: "human"}, seed)
        session.notes |= {
            "campaign": self.key,
            "run": self.progress.run,
            "chapter": self.chapter.id,
            "visit": self._visit,
            "difficulty": self.progress.difficulty,
        }
        return session

    def awaits(self, notes: dict[str, str]) -> bool:
        """Whether a battle with these notes is the one that the journey has reached."""
        if notes.get("run") != self.progress.run or self.finished or self.page:
            return False
        chapter = notes.get("chapter", "")
        same = self.chapter.id in (chapter, self.progress.renamed.get(chapter))
        return same and notes.get("visit", "0") == self._visit

    @property
    def _visit(self) -> str:
        """Tells a battle's saves from those of the last time that the story came round to it."""
        return str(trail.times_fought(self.progress.trail, self.chapter.id))

    def count(self, session: Session) -> bool:
        """Enter a battle's result, if it is over and is news. Says whether anything changed."""
        state, notes, progress = session.state, session.notes, self.progress
        if not state.ended or not self.awaits(notes):
            return False
        chapter = self.chapter
        won = any(side.id == chapter.side for side in session.scenario.sides) and state.has_won(chapter.side)
        if not (won or chapter.defeat):
            return self.give_up(notes)
        went = _among(self.able, state.fighters)
        if won:
            fell = tuple(id for id in went if state.fighters[id].fallen)
            level = next((d for d in DIFFICULTIES if d == notes.get("difficulty")), progress.difficulty)
            victory = Victory(
                level, state.round.number, len(progress.defeats), went, fell, chapter.promotions
            )
            progress = replace(progress, won=progress.won | {chapter.id: victory})
        self.progress, self.aftermath = steps.fought(
            self.campaign, progress, chapter, state, tuple(session.events), went, won
        )
        return True

    def is_last_try(self, notes: dict[str, str]) -> bool:
        """Whether the story goes on from the battle with these notes, won or lost."""
        return self.awaits(notes) and bool(self.chapter.defeat)

    def give_up(self, notes: dict[str, str]) -> bool:
        """Enter an attempt that is lost or abandoned as a defeat, once. Says whether anything changed."""
        progress, attempt = self.progress, _attempt(notes)
        if news := self.awaits(notes) and attempt not in progress.defeats:
            self.progress = replace(progress, defeats=(*progress.defeats, attempt))
        return news

    def battle_in_hand(self) -> Save | None:
        """The newest save of the next battle, unless that attempt has since been lost."""
        for listed in [] if self.finished or self.page else saves.list_saves():
            with suppress(FileError):  # the list of saves is where it is reported
                if listed.label and not listed.label.result and self.awaits(read_head(listed.path).notes):
                    save = saves.open_save(listed.path)
                    return None if _attempt(save.notes) in self.progress.defeats else save
        return None


def _attempt(notes: dict[str, str]) -> str:
    """The name that autosaving gives a battle, which its saves share and a restart does not."""
    return f"{zlib.crc32(notes.get('battle', '').encode(errors='replace')):08x}"


def _among(ids: Sequence[str], others: Collection[str]) -> tuple[str, ...]:
    return tuple(id for id in ids if id in others)


def journey_of(session: Session) -> Journey | None:
    """The journey that a loaded battle belongs to, if it is this player's. Raises FileError.

    The notes may be a stranger's, so they are only ever compared with what is already here.
    """
    key = session.notes.get("campaign", "")
    if not (path := shelved_campaigns().get(key)):
        return None
    progress = read_progress(progress_path(key))
    if not progress or progress.run != session.notes.get("run"):
        return None
    return Journey(key, load_campaign(path), progress)
