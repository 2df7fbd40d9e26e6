"""One march file, read onto what earlier files have given."""

from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from game.model.campaign import Handicap, Member
from game.model.march.atlas import (
    PARTY,
    Atlas,
    BattleKind,
    Consequence,
    Country,
    EventChoice,
    FoeBand,
    Happening,
    Rank,
    Region,
    SetPiece,
    Start,
)
from game.model.people.company import ALL_STAKES, Lore
from game.rules.setup.places import fighters_named
from game.storage.company import items_in, member_of_type, read_adds, read_lore, read_promotion, read_stakes
from game.storage.scenario.check.report import Lacking, check_scenario
from game.storage.scenario.faults import Fault, Findings, Place, ScenarioError
from game.storage.scenario.names import as_id, as_name, match
from game.storage.scenario.read.arms.armoury import Armoury
from game.storage.scenario.read.memory import Ledger
from game.storage.scenario.read.pictures import file_within
from game.storage.scenario.read.prose import one_line, paragraphs
from game.storage.scenario.read.source import read_text
from game.storage.scenario.spec import given
from game.storage.scenario.spec.march import (
    BandSpec,
    EventChoiceSpec,
    EventSpec,
    GroundSpec,
    MarchSpec,
    OutcomeSpec,
    RankSpec,
    RegionSpec,
    SetPieceSpec,
    StartSpec,
)
from game.storage.scenario.spec.values import SYMBOLS

T = TypeVar("T")
CHARGES: dict[BattleKind, str] = {"ambush": "carter", "retreat": "casualty"}
"""The types of those whom the company must keep alive."""


def _id(key: str, known: dict[str, T]) -> str:
    """An id that is known already is replaced."""
    return match(key, known) or as_id(key)


class Reader:
    def __init__(self, base: Atlas, armoury: Armoury, spec: MarchSpec, findings: Findings) -> None:
        self._base, self._spec, self._findings = base, spec, findings
        self.armoury, self.ledger = armoury.extended(spec, findings), Ledger(findings)
        self.faults: list[Fault] = []
        """Those of its set pieces, which are files of their own."""
        self._regions, self._bands = dict(base.regions), dict(base.bands)

    def atlas(self, folder: Path, warn: bool, lacking: Lacking | None) -> Atlas:
        base, spec = self._base, self._spec
        starts, pieces, events = dict(base.starts), dict(base.set_pieces), dict(base.events)
        for key, region in spec.regions.items():
            id = _id(key, self._regions)
            self._regions[id] = self._region(id, region, ("regions", key))
        for key, band in spec.bands.items():
            id = _id(key, self._bands)
            self._bands[id] = self._band(id, band, ("bands", key))
        for key, piece in spec.set_pieces.items():
            id = _id(key, pieces)
            if made := self._set_piece(id, piece, ("set_pieces", key), folder, warn, lacking):
                pieces[id] = made
        for key, event in spec.events.items():
            id = _id(key, events)
            events[id] = self._event(id, event, ("events", key))
        for key, start in spec.companies.items():
            id = _id(key, starts)
            starts[id] = self._start(id, start, ("companies", key))
        self._check_regions(pieces)
        texts = given(spec.texts) if spec.texts else {}
        return replace(
            base,
            lore=self._lore(pieces),
            starts=starts,
            ranks=(*base.ranks, *(_rank(len(base.ranks) + n, rank) for n, rank in enumerate(spec.ranks))),
            regions=self._regions,
            bands=self._bands,
            set_pieces=pieces,
            events=events,
            charges={kind: who for kind, id in CHARGES.items() if (who := self._member(id, ("types",)))},
            texts=base.texts | {key: self._text(text, ("texts", key)) for key, text in texts.items()},
        )

    def _lore(self, pieces: dict[str, SetPiece]) -> Lore:
        """Many files make one march, so their lists add up. No recruit has a set piece's fighter's id."""
        base, spec, findings = self._base.lore, self._spec, self._findings
        lore = read_lore(spec, self.armoury, findings, base)
        known = [*base.promotions, *spec.promotions]
        promotions = [read_promotion(k, p, known, self.armoury, findings) for k, p in spec.promotions.items()]
        cast = {unit.profile.id for piece in pieces.values() for unit in piece.scenario.everyone}
        return replace(
            lore,
            promotions=base.promotions | {promotion.id: promotion for promotion in promotions},
            wares=base.wares | lore.wares,
            recruits=base.recruits | lore.recruits,
            names=tuple(name for name in dict.fromkeys(base.names + lore.names) if not match(name, cast)),
        )

    def _need(self, spec: object, place: Place, **examples: str) -> None:
        for key, example in examples.items():
            if not getattr(spec, key):
                self._findings.fault((*place, key), f"this has no `{key}`", f"add {key} = {example}")

    def _text(self, text: str, place: Place) -> str:
        return self.ledger.text(paragraphs(text), place)

    def _member(self, name: str, place: Place) -> Member | None:
        kind = self.armoury.types.get(self._findings.choose(place, "type", name, self.armoury.types) or "")
        return member_of_type(kind) if kind else None

    def _members(self, names: list[str], place: Place) -> tuple[Member, ...]:
        return tuple(filter(None, (self._member(name, (*place, at)) for at, name in enumerate(names))))

    def _person(self, name: str, place: Place) -> Member | None:
        """One who could join a company, and so must fit any place in its ranks."""
        member = self._member(name, place)
        if member and member.profile.size not in ("small", "medium"):
            self._findings.fault(place, f"`{name}` is too big for a company", "use a small or medium type")
        return member

    def _regions_in(self, names: list[str], place: Place) -> tuple[str, ...]:
        ids = (self._findings.choose((*place, at), "region", n, self._regions) for at, n in enumerate(names))
        return tuple(filter(None, ids))

    def _region(self, id: str, spec: RegionSpec, place: Place) -> Region:
        self._need(spec, place, leg="2", road='[["battle", "battle"], ["market", "camp"]]')
        self._need(spec, place, first_points="90", last_points="120", pay="80", places='["Eel End"]')
        for at, step in enumerate(spec.road):
            if not step:
                self._findings.fault(
                    (*place, "road", at), "this step has no way", 'write ["battle", "event"]'
                )
        ground = spec.ground or GroundSpec()
        country = Country(
            SYMBOLS[ground.wall],
            SYMBOLS[ground.fence],
            SYMBOLS[ground.brink],
            SYMBOLS[ground.rough],
            tuple(SYMBOLS[name] for name in ground.scatter),
            tuple(ground.props),
        )
        return Region(
            id,
            one_line(spec.name) or as_name(id),
            self._text(spec.text, (*place, "text")),
            spec.leg or 1,
            country,
            (*map(tuple, spec.road), ("set_piece", "set_piece")),
            (spec.first_points or 0, spec.last_points or 0),
            spec.pay or 0,
            tuple(map(one_line, spec.places)),
            Handicap("", adds=(("attack_bonus", spec.attack_bonus),)),
        )

    def _check_regions(self, pieces: dict[str, SetPiece]) -> None:
        for key in self._spec.regions:
            id, place = _id(key, self._regions), ("regions", key)
            if not any(id in band.regions for band in self._bands.values()):
                self._findings.fault(
                    place, f"`{id}` has no foes", f'add a [bands.ID] with regions = ["{id}"]'
                )
            meant = any(match(piece.region or "", [id]) for piece in self._spec.set_pieces.values())
            if not meant and not any(piece.region == id for piece in pieces.values()):
                self._findings.fault(
                    place, f"`{id}` has no end", f'add a [set_pieces.ID] with region = "{id}"'
                )
        for at, name in enumerate(self._spec.recruits):
            self._person(name, ("recruits", at))

    def _band(self, id: str, spec: BandSpec, place: Place) -> FoeBand:
        self._need(spec, place, regions='["levels"]', battles='["gate", "ambush"]', types='["bandit"]')
        if not spec.leader and (led := {"beast", "line"} & set(spec.battles)):
            cause = f"a `{min(led)}` battle is about a leader, and this band has none"
            self._findings.fault((*place, "battles"), cause, 'add leader = "sergeant"')
        types = self._members(spec.types, (*place, "types"))
        leader = self._member(spec.leader, (*place, "leader")) if spec.leader else None
        for member in filter(None, (*types, leader)):
            if not member.profile.cost:
                self._findings.fault(
                    place, f"`{member.profile.type}` has no `cost`", "give its type cost = 20"
                )
        return FoeBand(
            id,
            one_line(spec.name) or as_name(id),
            self._text(spec.text, (*place, "text")),
            self._regions_in(spec.regions, (*place, "regions")),
            tuple(spec.battles),
            types,
            leader,
        )

    def _set_piece(
        self, id: str, spec: SetPieceSpec, place: Place, folder: Path, warn: bool, lacking: Lacking | None
    ) -> SetPiece | None:
        findings, here = self._findings, (*place, "file")
        self._need(spec, place, file='"bridge.toml"', region='"levels"')
        region = spec.region and findings.choose((*place, "region"), "region", spec.region, self._regions)
        if not (spec.file and (path := file_within(folder, spec.file, here, findings))):
            return None
        shown = folder / path.relative_to(folder.resolve())
        try:
            report = check_scenario(read_text(shown), str(shown), path.parent, warn, lacking)
        except ScenarioError as error:
            self.faults += error.faults
            return None
        self.faults += report.faults
        if not (scenario := report.scenario):
            return None
        cast = report.readings["normal"].cast
        places = tuple(cast.ids[at] for at, unit in cast.specs.items() if unit.company and at[0] == "units")
        speakers = {line.speaker for trigger in scenario.triggers for line in trigger.say}
        if (
            len(places) != PARTY
            or len({u.profile.side for u in scenario.units if u.profile.id in places}) > 1
        ):
            cause = (
                f"a set piece needs {PARTY} places for the company, on one side, and this has {len(places)}"
            )
            findings.fault(here, cause, "give its stand-ins company = true")
        elif named := (fighters_named(scenario) | speakers) & set(places):
            cause = f"this scenario names the stand-in `{min(map(str, named))}`, whose place may be empty"
            findings.fault(here, cause, "name a fighter who is not one of the company")
        return SetPiece(id, region or "", scenario, places, Handicap("", hp_percent=spec.hp_percent or 100))

    def _event(self, id: str, spec: EventSpec, place: Place) -> Happening:
        self._need(spec, place, text='"A cart lies in the ditch."')
        choices = tuple(self._choice(each, (*place, "choices", at)) for at, each in enumerate(spec.choices))
        if not any(map(_is_always_open, choices)):
            cause = "this event could leave a company with nothing to choose"
            self._findings.fault(place, cause, "give it a choice that has no `if`, cost or `recruit`")
        return Happening(
            id,
            one_line(spec.name) or as_name(id),
            one_line(spec.description),
            self._text(spec.text, (*place, "text")),
            choices,
            self._regions_in(spec.regions, (*place, "regions")),
            self.ledger.condition(spec.when, (*place, "if")),
            spec.who,
            spec.camp,
            spec.urgent,
        )

    def _choice(self, spec: EventChoiceSpec, place: Place) -> EventChoice:
        self._need(spec, place, label='"Walk on"')
        if spec.otherwise and spec.chance == 100:
            self._findings.fault((*place, "otherwise"), "this choice cannot go otherwise", "add chance = 60")
        return EventChoice(
            one_line(spec.label),
            self._outcome(spec, place),
            self.ledger.condition(spec.when, (*place, "if")),
            spec.chance,
            self._outcome(spec.otherwise or OutcomeSpec(), (*place, "otherwise")),
        )

    def _outcome(self, spec: OutcomeSpec, place: Place) -> Consequence:
        choose, goods = self._findings.choose, items_in(self.armoury)
        gear = (choose((*place, "gear", at), "gear", name, goods) for at, name in enumerate(spec.gear))
        return Consequence(
            text=self._text(spec.text, (*place, "text")),
            crowns=spec.crowns,
            heart=spec.heart,
            bandages=spec.bandages,
            recruit=self._person(spec.recruit, (*place, "recruit")) if spec.recruit else None,
            gear=tuple(goods[id] for id in gear if id),
            rare=spec.rare,
            heal=spec.heal,
            mend=spec.mend,
            injure=spec.injure,
            promote=spec.promote,
            leave=spec.leave,
            battle=(spec.battle and choose((*place, "battle"), "band", spec.battle, self._bands)) or "",
            changes=self.ledger.changes(spec.set, spec.add, place),
        )

    def _start(self, id: str, spec: StartSpec, place: Place) -> Start:
        self._need(spec, place, people='["town_guard", "archer"]')
        people = (self._person(name, (*place, "people", at)) for at, name in enumerate(spec.people))
        name = one_line(spec.name) or as_name(id)
        return Start(
            id, name, one_line(spec.description), tuple(filter(None, people)), spec.purse, spec.bandages
        )


def _is_always_open(choice: EventChoice) -> bool:
    outcome = choice.outcome
    return not choice.when and not outcome.recruit and min(outcome.crowns, outcome.bandages) >= 0


def _rank(number: int, spec: RankSpec) -> Rank:
    name, description = one_line(spec.name) or str(number), one_line(spec.description)
    handicap = Handicap(name, description, spec.seat, spec.hp_percent or 100, read_adds(spec))
    return Rank(handicap, read_stakes(spec.stakes, ALL_STAKES), spec.heart)
