"""A player's journey through a campaign, and the battles that belong to it."""

import secrets
import zlib
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from game import SCENARIOS
from game.model.campaign import DIFFICULTIES, Campaign, Chapter, Difficulty, Member, Pick, Promotion
from game.model.scenario import Scenario
from game.play import reconcile, saves
from game.play.session import Session
from game.rules.setup import company
from game.rules.setup.deployment import deployed
from game.storage.campaign import campaign_files, load_campaign
from game.storage.files import FileError
from game.storage.folders import data_folder, scenario_folder
from game.storage.installed import journey_keys
from game.storage.progress import VERSION, CampaignProgress, Victory, read_progress, write_progress
from game.storage.records import aside_path, update_record
from game.storage.saves import Save, read_head
from game.words.translation import _


def shelved_campaigns() -> dict[str, Path]:
    """The game's campaigns and then the player's, each by a key that outlasts moving the game."""
    packed = journey_keys()
    return {
        packed.get(path, f"{shelf}/{path.parent.relative_to(folder).as_posix()}"): path
        for shelf, folder in (("game", SCENARIOS), ("own", scenario_folder()))
        for path in campaign_files(folder)
    }


def progress_path(key: str) -> Path:
    return (
        data_folder()
        / "progress"
        / f"{saves.file_stem(key)}-{zlib.crc32(key.encode(errors='replace')):08x}.json"
    )


class Journey:
    """Changes are made to `progress`, and reach the disk at `save`.

    An author may have edited the campaign since, so whatever `progress` names is checked before it is used.
    """

    def __init__(self, key: str, campaign: Campaign, progress: CampaignProgress | None = None) -> None:
        self.key, self.campaign = key, campaign
        self.progress = reconcile.following_renames(
            campaign, progress or CampaignProgress(run=secrets.token_hex(8))
        )
        self._stored = progress
        """The file as this copy last knew it. A new journey replaces only what it found there."""
        if progress is None:
            with suppress(FileError):
                self._stored = read_progress(progress_path(key))

    @property
    def progress(self) -> CampaignProgress:
        return self._progress

    @progress.setter
    def progress(self, progress: CampaignProgress) -> None:
        self._progress = progress
        # Screens ask for these in every frame, so they are kept until something changes.
        for kept in ("company", "promotions_open"):
            vars(self).pop(kept, None)

    def save(self) -> str:
        """Write `progress`, after taking into it whatever another copy of the game has written.

        Raises FileError. Returns what to tell the player of a file that was in the way, if there was one.
        """
        told = []

        def change(stored: CampaignProgress | None) -> CampaignProgress:
            if stored and stored != self._stored:
                told.append(self._catch_up(reconcile.following_renames(self.campaign, stored)))
                self._stored = stored
            titles = {chapter.id: chapter.name for chapter in self.campaign.chapters}
            self.progress = replace(self.progress, battles=titles)
            return self.progress

        told.append(update_record(progress_path(self.key), CampaignProgress, VERSION, change))
        self._stored = self.progress
        return " ".join(filter(None, told))

    def _catch_up(self, theirs: CampaignProgress) -> str:
        mine = self.progress
        if theirs.run != mine.run:
            return self._keep_the_longer(mine, theirs)
        base = (
            self._stored if self._stored and self._stored.run == mine.run else CampaignProgress(run=mine.run)
        )
        self.progress, told = reconcile.joined(self.campaign, base, mine, theirs), ""
        for id, taken in mine.promotions.items():
            known = Counter(base.promotions.get(id, ())) | Counter(theirs.promotions.get(id, ()))
            for promotion in (Counter(taken) - known).elements():
                try:
                    self.promote(id, self.campaign.promotions[promotion])
                except (KeyError, ValueError):
                    told = _("Another copy of At Bay had already handed out that promotion.")
        return told

    def _keep_the_longer(self, mine: CampaignProgress, theirs: CampaignProgress) -> str:
        """Of two journeys that were begun apart. The other is kept in a file, if it has won anything."""
        other, longer = sorted((theirs, mine), key=lambda each: len(each.won))
        told = _("Another copy of At Bay has its own journey here. The one with more victories goes on.")
        if other.won:
            write_progress(aside := aside_path(progress_path(self.key)), other)
            told += " " + _("The other has been kept as {name}").format(name=aside.name)
        self.progress = longer
        return told

    @property
    def battle(self) -> int:
        """The number of the next battle, from 0: past the last once the campaign is won."""
        return reconcile.next_battle(self.campaign, self.progress)

    @property
    def finished(self) -> bool:
        return self.battle == len(self.campaign.chapters)

    @property
    def chapter(self) -> Chapter:
        return self.campaign.chapters[self.battle]

    @cached_property
    def company(self) -> dict[str, Member]:
        return company.company_at(self.campaign, self.battle, self.progress.promotions)

    def set_difficulty(self, difficulty: Difficulty) -> None:
        self.progress = replace(self.progress, difficulty=difficulty)

    @cached_property
    def promotions_open(self) -> dict[str, list[Promotion]]:
        """For each member who was there to earn one."""
        battle, taken = self.battle, self.progress.promotions
        return {
            id: company.promotions_open(self.campaign, battle, taken, id)
            for id, member in self.campaign.company.items()
            if member.joins < battle
        }

    @property
    def promotions_owed(self) -> int:
        held = reconcile.promotions_held(self.campaign, self.progress)
        owed = reconcile.promotions_earned(self.campaign, self.progress) - sum(map(len, held.values()))
        return owed if owed > 0 and not self.finished and any(self.promotions_open.values()) else 0

    def promote(self, member: str, promotion: Promotion) -> None:
        if not self.promotions_owed or promotion not in self.promotions_open.get(member, ()):
            raise ValueError(f"{member} cannot be given {promotion.id}")
        taken = reconcile.promotions_held(self.campaign, self.progress)
        self.progress = replace(
            self.progress, promotions=taken | {member: (*taken.get(member, ()), promotion.id)}
        )

    def carried(self, id: str) -> tuple[str, ...]:
        """A member's weapons, the first in hand."""
        member, chosen = self.company[id], self.progress.weapons.get(id, ())
        usual = tuple(weapon.id for weapon in member.weapons or member.choices[:1])
        fit = len(chosen) == len(usual) and set(chosen) <= {weapon.id for weapon in member.choices}
        return chosen if fit else usual

    def arm(self, id: str, slot: int, weapon: str) -> None:
        """Choosing a weapon that is carried in another slot swaps the two."""
        weapons = list(self.carried(id))
        if weapons[slot] != weapon and weapon in weapons:
            weapons[weapons.index(weapon)] = weapons[slot]
        weapons[slot] = weapon
        self.progress = replace(self.progress, weapons=self.progress.weapons | {id: tuple(weapons)})

    def usual_party(self) -> list[str]:
        """Those who went to the last attempt at this battle, or else those its author had in mind."""
        chapter, last = self.chapter, self.progress.party
        if len(last) == len(chapter.places) and set(chapter.must) <= set(last) <= set(chapter.may):
            return list(last)
        return [pick.member for pick in company.usual_picks(self.campaign, self.battle)]

    def scenario(self, party: Sequence[str]) -> Scenario:
        """The next battle, with everyone where they stood at the last attempt."""
        progress, picks = self.progress, [Pick(id, self.carried(id)) for id in party]
        scenario = company.battle_scenario(
            self.campaign, self.battle, progress.promotions, picks, progress.difficulty
        )
        for id in _among(party, progress.party):
            scenario = deployed(scenario, id, progress.party[id]) or scenario
        return scenario

    def set_out(self, scenario: Scenario, seed: int | None = None) -> Session:
        """Begin the next battle, as `scenario` has it after deployment."""
        party = {u.profile.id: u.at for u in scenario.everyone if u.profile.id in self.chapter.may}
        self.progress = replace(self.progress, party=party)
        session = Session(scenario, {self.chapter.side: "human"}, seed)
        session.notes |= {
            "campaign": self.key,
            "run": self.progress.run,
            "chapter": self.chapter.id,
            "difficulty": self.progress.difficulty,
        }
        return session

    def awaits(self, notes: dict[str, str]) -> bool:
        """Whether a battle with these notes is the one that the journey has reached."""
        mine = notes.get("run") == self.progress.run
        chapter = notes.get("chapter", "")
        return mine and not self.finished and self.chapter.id in (chapter, self.progress.renamed.get(chapter))

    def count(self, session: Session) -> bool:
        """Enter a battle's result, if it is over and is news. Says whether anything changed."""
        state, notes, progress = session.state, session.notes, self.progress
        if not state.ended or not self.awaits(notes):
            return False
        chapter, attempt = self.chapter, _attempt(notes)
        if any(side.id == chapter.side for side in session.scenario.sides) and state.has_won(chapter.side):
            went = _among(chapter.may, state.fighters)
            fell = tuple(id for id in went if state.fighters[id].down)
            level = next((d for d in DIFFICULTIES if d == notes.get("difficulty")), progress.difficulty)
            victory = Victory(
                level, state.round.number, len(progress.defeats), went, fell, chapter.promotions
            )
            self.progress = replace(progress, won=progress.won | {chapter.id: victory}, party={}, defeats=())
        elif attempt not in progress.defeats:
            self.progress = replace(progress, defeats=(*progress.defeats, attempt))
        return self.progress is not progress

    def battle_in_hand(self) -> Save | None:
        """The newest save of the next battle, unless that attempt has since been lost."""
        for listed in [] if self.finished else saves.list_saves():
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
