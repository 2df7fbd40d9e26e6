"""A campaign open for editing, and the changes that reach into its battles' files."""

import shutil
from os.path import lexists
from pathlib import Path

from game.storage.campaign.members import battle_id, member_id
from game.storage.campaign.reader import CampaignEntry, check_campaign
from game.storage.files import FileError, write_whole
from game.storage.scenario.check.report import Lacking
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.draft import FileDraft
from game.storage.scenario.edit.edits import reword, unused
from game.storage.scenario.edit.in_place import EditError
from game.storage.scenario.edit.mentions import Kind
from game.storage.scenario.edit.renaming import id_from, rename
from game.storage.scenario.edit.starter import campaign_battle, new_campaign
from game.storage.scenario.faults import Fault, Findings, Place, ScenarioError
from game.storage.scenario.names import as_id, as_name, match
from game.storage.scenario.read.arms.armoury import Armoury, stock
from game.storage.scenario.read.home import CAMPAIGN_FILE
from game.storage.scenario.read.pictures import file_within
from game.storage.scenario.read.scenario import versioned_tables
from game.storage.scenario.read.source import Source, Table, read_text
from game.storage.scenario.read.tables import shaped
from game.storage.scenario.spec.campaign import BattleSpec, CampaignSpec
from game.words.translation import _

_TABLES: dict[Kind, str] = {
    "type": "types", "weapon": "weapons", "armour": "armour", "trait": "traits", "body": "bodies",
}  # fmt: skip


class CampaignDraft(FileDraft):
    """Raises ScenarioError if `text` is not TOML. Checking reads every battle, so it waits for `recheck`."""

    path: Path

    def __init__(self, text: str, path: Path, lacking: Lacking | None = None) -> None:
        super().__init__(text, path)
        self._lacking = lacking
        self._read = self._reading()
        self.recheck()

    @classmethod
    def open(cls, path: Path, lacking: Lacking | None = None) -> "CampaignDraft":
        return cls(read_text(path), path, lacking)

    @classmethod
    def start(cls, name: str, within: Path, lacking: Lacking | None = None) -> "CampaignDraft":
        """A new folder, with a company and a first battle that plays. Raises FileError."""
        path = within / unused(id_from(name) or "campaign", _names_in(within)) / CAMPAIGN_FILE
        draft = cls(new_campaign(name), path, lacking)
        draft.add_battle(_("The First Battle"))
        draft.save(path)
        return draft

    def _reading(self) -> tuple[str, CampaignSpec, Armoury]:
        spec = shaped(CampaignSpec, versioned_tables(Source(self.text, str(self.path))), Findings())
        return self.text, spec, stock(spec.format or 1).extended(spec, Findings())

    @property
    def spec(self) -> CampaignSpec:
        if self._read[0] is not self.text:
            self._read = self._reading()
        return self._read[1]

    @property
    def armoury(self) -> Armoury:
        return self._read[2] if self.spec else stock()

    @property
    def name(self) -> str:
        return self.spec.name or as_name(self.path.parent.name)

    @property
    def faults(self) -> tuple[Fault, ...]:
        return self.entry.faults

    @property
    def own_faults(self) -> tuple[Fault, ...]:
        return tuple(fault for fault in self.faults if fault.file == str(self.path))

    def faults_at(self, stop: Place) -> list[Fault]:
        """Those of a battle or a page, and of a battle's own file."""
        file = (self.spec.battles[int(stop[1])].file or "") if stop[0] == "battles" else ""
        theirs = [it for it in self.faults if file and match(Path(it.file).name, [Path(file).name])]
        return [fault for fault in self.own_faults if fault.place[:2] == stop] + theirs

    @property
    def stale(self) -> bool:
        return self._checked is not self.text

    def recheck(self) -> None:
        self._checked = self.text
        self._battles: dict[str | None, Table] = {}
        self._entry: CampaignEntry | None = None

    @property
    def entry(self) -> CampaignEntry:
        """As it was at the last `recheck`."""
        self._entry = self._entry or check_campaign(self.path, lacking=self._lacking, text=self._checked)
        return self._entry

    def _vet(self) -> None:
        try:
            self._read = self._reading()
        except ScenarioError as error:
            raise EditError(error.faults[0].message) from error

    def file_of(self, battle: BattleSpec) -> Path | None:
        return file_within(self.path.parent, battle.file, (), Findings()) if battle.file else None

    def tables_of(self, battle: BattleSpec) -> Table:
        """Those of its file; empty if that cannot be read."""
        if battle.file not in self._battles:
            try:
                path = self.file_of(battle)
                self._battles[battle.file] = Source(read_text(path), "").tables() if path else {}
            except ScenarioError:
                self._battles[battle.file] = {}
        return self._battles[battle.file]

    def title_of(self, battle: BattleSpec) -> str:
        tables = self.tables_of(battle)
        return str(tables.get(match("name", tables) or "") or as_name(battle_id(battle)))

    @property
    def stops(self) -> dict[str, str]:
        """The id and the title of each battle and page."""
        pages = {as_id(page.id or ""): page.name or as_name(page.id or "") for page in self.spec.pages}
        return {battle_id(each): self.title_of(each) for each in self.spec.battles} | pages

    def add_battle(self, name: str, text: str | None = None) -> None:
        """Write a battle's file in the folder, a new one or a copy of `text`, and list it last."""
        taken = [*_names_in(self.path.parent), *self.stops, "campaign"]
        path = self.path.parent / f"{unused(id_from(name) or 'battle', taken)}.toml"
        party = {member_id(each): each.type or "town_guard" for each in self.spec.company}
        self.append("battles", {"file": path.name})
        try:
            write_whole(path, (text or campaign_battle(name, party, self.spec.format or 1)).encode())
        except FileError as error:
            raise EditError(str(error)) from error

    def battles_renamed(self, kind: Kind, old: str, new: str) -> list[Document]:
        """Those of its battles that name it, with the change made and not yet saved."""
        changed = []
        for path in dict.fromkeys(filter(None, map(self.file_of, self.spec.battles))):
            try:
                battle = Document.open(path)
            except FileError as error:
                raise EditError(str(error)) from error
            cast = battle.reading.cast
            if kind == "member":
                for place in [place for place, id in cast.ids.items() if match(id, [old])]:
                    battle.put((*place, "id"), new)
                reword(battle, "fighter", old, new)
            elif kind == "type" and not match(old, battle.spec.types):
                for place in [place for place, unit in cast.specs.items() if match(unit.type or "", [old])]:
                    rename(battle, None, place, "", cast.ids[place])
                reword(battle, kind, old, new)
            elif kind == "flag" or (kind in _TABLES and not match(old, getattr(battle.spec, _TABLES[kind]))):
                reword(battle, kind, old, new)
            changed += [battle] * battle.dirty
        return changed

    def save_with(self, battles: list[Document]) -> None:
        """Undoing this file alone would part it from them, so its past is forgotten."""
        for draft in (*battles, self):
            try:
                draft.save(draft.path or self.path)
            except FileError as error:
                raise EditError(str(error)) from error
        self._past, self._future = [], []


def copy_campaign(path: Path, within: Path) -> Path:
    """The file of a copy of its whole folder, made unless there is one already. Raises FileError."""
    copy = within / f"my_{path.parent.name}" / path.name
    try:
        if not lexists(copy.parent):
            shutil.copytree(path.parent, copy.parent, copy_function=shutil.copyfile)
    except OSError as error:
        raise FileError(f"{copy.parent}: cannot be written") from error
    return copy


def _names_in(folder: Path) -> list[str]:
    return [path.name.partition(".")[0] for path in folder.iterdir()] if lexists(folder) else []
