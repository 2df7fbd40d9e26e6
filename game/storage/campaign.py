"""Campaign files: a company, its promotions, and a chain of scenarios in the same folder."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.model.campaign import DIFFICULTIES, Campaign, Chapter, Difficulty, Handicap, Member, Promotion
from game.model.gear import SIZES
from game.model.scenario import Scenario
from game.rules.setup.company import fighters_named
from game.storage.scenario.check.company import at_its_best
from game.storage.scenario.check.letters import check_letters
from game.storage.scenario.check.report import Lacking, Report, check_scenario, warnings_as_fought
from game.storage.scenario.faults import Fault, Findings, Place, ScenarioError
from game.storage.scenario.names import as_id, as_name, match, normalise
from game.storage.scenario.read.armoury import stock
from game.storage.scenario.read.listing import CAMPAIGN_FILE, kind_of, toml_files
from game.storage.scenario.read.pictures import Pictures, file_within
from game.storage.scenario.read.prose import one_line, paragraphs
from game.storage.scenario.read.scenario import versioned_tables
from game.storage.scenario.read.source import Source, read_text
from game.storage.scenario.read.tables import shaped
from game.storage.scenario.spec import given
from game.storage.scenario.spec.campaign import (
    BattleSpec,
    CampaignSpec,
    ChangesSpec,
    DifficultiesSpec,
    HandicapSpec,
    MemberSpec,
    PromotionSpec,
)
from game.words.vocabulary import labels_for

_ADDED = (
    "max_hp", "speed", "bab", "strength", "dexterity", "will",
    "acrobatics", "bluff", "attack_bonus", "natural_armour",
)  # fmt: skip


class CampaignEntry(Struct, frozen=True):
    """A campaign file, its campaign if it can be played, and the faults in it and in its battles."""

    path: Path
    campaign: Campaign | None
    faults: tuple[Fault, ...]


def load_campaign(path: Path) -> Campaign:
    """The campaign in a file, with all its battles. Raises ScenarioError with all their faults."""
    entry = check_campaign(path, warn=False)
    if entry.campaign is None:
        raise ScenarioError(entry.faults)
    return entry.campaign


def campaign_files(folder: Path) -> list[Path]:
    return [path for path in toml_files(folder) if kind_of(path) == CAMPAIGN_FILE]


def list_campaigns(folder: Path) -> list[CampaignEntry]:
    return [check_campaign(path, warn=False) for path in campaign_files(folder)]


def check_campaign(path: Path, warn: bool = True, lacking: Lacking | None = None) -> CampaignEntry:
    findings = Findings()
    try:
        source = Source(read_text(path), str(path))
        spec = shaped(CampaignSpec, versioned_tables(source), findings)
    except ScenarioError as error:
        return CampaignEntry(path, None, error.faults)
    reader = _Reader(spec, path.parent, findings)
    faults: list[Fault] = []
    chapters, reports = [], []
    for index, battle in enumerate(spec.battles):
        report = reader.check_battle(battle, ("battles", index), lacking)
        faults += report.faults
        if chapter := reader.chapter(battle, index, report):
            chapters.append(chapter)
            reports.append(report)
    if lacking:
        check_letters(spec, lacking, findings)
    for key in ("company", "battles"):
        if not getattr(spec, key):
            findings.fault((key,), f"this campaign has no `{key}`", f"add a [[{key}]] table")
    campaign = Campaign(
        name=one_line(spec.name) or as_name(path.parent.name),
        description=one_line(spec.description),
        company=reader.company,
        promotions=reader.promotions,
        difficulties=_handicaps(spec.difficulties),
        chapters=tuple(chapters),
        portraits=reader.portraits.images,
    )
    for index, report in enumerate(
        reports if warn and findings.sound and len(reports) == len(spec.battles) else ()
    ):
        fought = {level: at_its_best(campaign, index, level) for level in report.readings}
        faults += warnings_as_fought(report, fought)
    every = tuple(dict.fromkeys((*source.faults(findings.found), *faults)))
    return CampaignEntry(path, campaign if all(fault.warning for fault in every) else None, every)


class _Reader:
    def __init__(self, spec: CampaignSpec, folder: Path, findings: Findings) -> None:
        self._spec, self._folder, self._findings = spec, folder, findings
        self._armoury = stock(spec.format or 1).extended(spec, findings)
        self.portraits = Pictures(folder, findings)
        for key, kind in spec.types.items():
            self.portraits.load_fighter(kind, ("types", key))
        self._battles = [as_id(battle.id or Path(battle.file or "").stem) for battle in spec.battles]
        self.company: dict[str, Member] = {}
        for index, member in enumerate(spec.company):
            self._enlist(member, ("company", index))
        self.promotions = {as_id(key): self._promotion(key, each) for key, each in spec.promotions.items()}

    def check_battle(self, spec: BattleSpec, place: Place, lacking: Lacking | None) -> Report:
        if spec.file is None:
            self._findings.fault((*place, "file"), "this battle has no `file`", 'add file = "bridge.toml"')
        elif path := file_within(self._folder, spec.file, (*place, "file"), self._findings):
            shown = self._folder / path.relative_to(self._folder.resolve())
            try:
                return check_scenario(read_text(shown), str(shown), path.parent, warn=False, lacking=lacking)
            except ScenarioError as error:
                return Report(error.faults)
        return Report(())

    def chapter(self, spec: BattleSpec, index: int, report: Report) -> Chapter | None:
        place, id, findings = ("battles", index), self._battles[index], self._findings
        if id and match(id, self._battles[:index]):
            findings.fault(
                (*place, "id"), f"two battles have the id `{id}`", "give this one an `id` of its own"
            )
        joined = [id for id, member in self.company.items() if member.joins <= index]
        must = self._members(spec.must, (*place, "must"))
        may = tuple(joined) if spec.may is None else self._members(spec.may, (*place, "may"))
        may = tuple(dict.fromkeys(may + must))
        for early in (id for id in may if id not in joined):
            findings.fault(
                (*place, "must" if early in must else "may"),
                f"`{early}` has not joined yet",
                "change its `joins`",
            )
        everyone = spec.everyone and findings.choose(
            (*place, "everyone"), "promotion", spec.everyone, self.promotions
        )
        if not report.readings or not report.sound:
            return None
        places, spare = self._places(spec, place, report, may, must)
        stand_in = report.readings["normal"].cast.unit(places[0]) if places else None
        if stand_in is None:
            return None
        return Chapter(
            id=id,
            scenarios={
                level: _without(reading.scenario, spare) for level, reading in report.readings.items()
            },
            handicaps=_handicaps(self._spec.difficulties, spec.difficulties),
            side=stand_in.profile.side,
            places=places,
            may=may,
            must=must,
            before=paragraphs(spec.before),
            after=paragraphs(spec.after),
            promotions=spec.promotions,
            everyone=everyone or None,
        )

    def _places(
        self, spec: BattleSpec, place: Place, report: Report, may: tuple[str, ...], must: tuple[str, ...]
    ) -> tuple[tuple[str, ...], set[str]]:
        """The stand-ins whose places the company takes, and those left over."""
        cast, file, fault = report.readings["normal"].cast, (*place, "file"), self._findings.fault
        marked = {cast.ids[where]: cast.units[where] for where, unit in cast.specs.items() if unit.company}
        size = min(spec.size or len(marked), len(may))
        named = fighters_named(tuple(reading.scenario for reading in report.readings.values())) & set(marked)
        others = {id for reading in report.readings.values() for id in reading.cast.ids.values()} - set(
            marked
        )
        if not marked:
            fault(file, "this scenario has no place for the company", "give its stand-ins company = true")
            return (), set()
        if len({unit.profile.side for unit in marked.values()}) > 1:
            fault(file, "the company's places are on more than one side", "keep company = true to one side")
        if size > len(marked):
            fault(
                (*place, "size"),
                f"`size` is {size}, and the scenario has {len(marked)} places",
                "add stand-ins",
            )
        if size < max(1, len(must), len(named)):
            needed = ", ".join(must if len(must) > size else sorted(named)) or "someone"
            fault(
                (*place, "size"),
                f"only {size} can go, and the battle needs {needed}",
                "raise `size`, or let more go",
            )
        room = min(SIZES[unit.profile.size].span for unit in marked.values())
        for id in may:
            if match(id, others):
                fault(
                    file,
                    f"`{id}` is both one of the company and another fighter here",
                    "rename one, or give it company = true",
                )
            if (twin := match(id, marked)) and twin != id:
                fault(
                    file,
                    f"the company's `{id}` is written `{twin}` here",
                    "write the id the same way in both",
                )
            if SIZES[self.company[id].profile.size].span > room:
                fault(
                    file,
                    f"`{id}` is too big for a place here",
                    "make every stand-in as big, or leave it out of `may`",
                )
        kept = sorted(marked, key=lambda id: (id not in named, id not in must))[:size]
        return tuple(id for id in marked if id in kept), set(marked) - set(kept)

    def _enlist(self, spec: MemberSpec, place: Place) -> None:
        findings, id = self._findings, as_id(spec.id or spec.name or "")
        made = self._armoury.fighter(spec, place, findings)
        choices = self._armoury.arms(spec.choices, (*place, "choices"), findings)
        self.portraits.load_fighter(spec, place)
        joins = spec.joins and findings.choose((*place, "joins"), "battle", spec.joins, self._battles)
        if not normalise(id) or match(id, self.company):
            findings.fault(
                (*place, "id"), "each of the company needs an `id` of its own", 'add id = "brenna"'
            )
            return
        self.company[id] = Member(
            profile=replace(made.profile, id=id, name=one_line(spec.name) or as_name(id)),
            weapons=made.weapons,
            choices=tuple(dict.fromkeys(made.weapons + choices)),
            description=made.description,
            joins=self._battles.index(joins) if joins else 0,
        )

    def _promotion(self, key: str, spec: PromotionSpec) -> Promotion:
        place, findings = ("promotions", key), self._findings
        others = [as_id(other) for other in self._spec.promotions if other != key]
        feats = self._armoury.trait_ids(spec.feats, (*place, "feats"), findings)
        return Promotion(
            id=as_id(key),
            name=one_line(spec.name) or as_name(as_id(key)),
            description=one_line(spec.description),
            adds=_adds(spec),
            feats=feats,
            own_traits=self._armoury.own_traits(feats),
            armour=None
            if spec.armour is None
            else self._armoury.suit(spec.armour, (*place, "armour"), findings),
            shield=spec.shield,
            title=one_line(spec.title),
            choices=self._armoury.arms(spec.choices, (*place, "choices"), findings),
            only=self._members(spec.only, (*place, "only")),
            needs=None
            if spec.needs is None
            else findings.choose((*place, "needs"), "promotion", spec.needs, others),
            times=spec.times,
        )

    def _members(self, names: list[str], place: Place) -> tuple[str, ...]:
        ids = (
            self._findings.choose((*place, at), "member", name, self.company) for at, name in enumerate(names)
        )
        return tuple(dict.fromkeys(id for id in ids if id))


def _adds(spec: ChangesSpec) -> tuple[tuple[str, int], ...]:
    return tuple((field, amount) for field, amount in given(spec).items() if field in _ADDED and amount)


def _handicaps(*layers: DifficultiesSpec | None) -> dict[Difficulty, Handicap]:
    """Each difficulty's handicap, with the keys of a later layer in place of an earlier one's."""
    handicaps = {}
    for level in DIFFICULTIES:
        spec = HandicapSpec()
        for layer in layers:
            spec = replace(spec, **given(getattr(layer, level, None) or HandicapSpec()))
        name = one_line(spec.name) or labels_for("difficulty")[level]
        handicaps[level] = Handicap(
            name, one_line(spec.description), spec.seat, spec.hp_percent or 100, _adds(spec)
        )
    return handicaps


def _without(scenario: Scenario, ids: set[str]) -> Scenario:
    """`scenario` without these fighters, or the lines they would speak."""
    triggers = (
        replace(
            trigger,
            reinforce=tuple(unit for unit in trigger.reinforce if unit.profile.id not in ids),
            say=tuple(line for line in trigger.say if line.speaker not in ids),
        )
        for trigger in scenario.triggers
    )
    units = tuple(unit for unit in scenario.units if unit.profile.id not in ids)
    return replace(scenario, units=units, triggers=tuple(triggers))
