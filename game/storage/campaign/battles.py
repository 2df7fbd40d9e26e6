"""A campaign's battles: each one's scenario, who may go to it, and what the difficulties do to it."""

from msgspec.structs import replace

from game.model.campaign import DIFFICULTIES, Chapter, Difficulty, Handicap
from game.model.components import Position
from game.model.grid import square_name
from game.model.scenario import Scenario, Unit
from game.rules.distance import distance
from game.rules.setup.places import fighters_named, renamed, room_for, span, with_units, without
from game.storage.campaign.members import Members
from game.storage.campaign.story import StoryReader
from game.storage.company import read_adds
from game.storage.scenario.check.report import Lacking, Report, check_scenario
from game.storage.scenario.faults import Findings, Place, ScenarioError
from game.storage.scenario.names import match
from game.storage.scenario.read.home import Home
from game.storage.scenario.read.pictures import file_within
from game.storage.scenario.read.prose import one_line
from game.storage.scenario.read.source import read_text
from game.storage.scenario.spec import given
from game.storage.scenario.spec.campaign import BattleSpec, DifficultiesSpec, HandicapSpec
from game.words.vocabulary import labels_for

FARTHEST_FEET = 20
"""From its place, that a big member may be moved to find room."""


class Battles:
    """`chapters` lacks any that has a fault."""

    def __init__(
        self, home: Home, members: Members, story: StoryReader, findings: Findings, lacking: Lacking | None
    ) -> None:
        spec = home.spec
        self._home, self._members, self._story, self._findings = home, members, story, findings
        self._in_order = not (spec.pages or spec.start or any(it.next or it.defeat for it in spec.battles))
        self.reports = [self._report(battle, at, lacking) for at, battle in enumerate(spec.battles)]
        chapters = (self._chapter(battle, at, self.reports[at]) for at, battle in enumerate(spec.battles))
        self.chapters = tuple(filter(None, chapters))

    def _report(self, spec: BattleSpec, index: int, lacking: Lacking | None) -> Report:
        folder, place = self._home.path.parent, ("battles", index, "file")
        if spec.file is None:
            self._findings.fault(place, "this battle has no `file`", 'add file = "bridge.toml"')
        elif path := file_within(folder, spec.file, place, self._findings):
            shown, home = folder / path.relative_to(folder.resolve()), replace(self._home, battle=index)
            try:
                return check_scenario(read_text(shown), str(shown), path.parent, False, lacking, home)
            except ScenarioError as error:
                return Report(error.faults)
        return Report(())

    def _chapter(self, spec: BattleSpec, index: int, report: Report) -> Chapter | None:
        place, findings, story = ("battles", index), self._findings, self._story
        id = self._members.battles[index]
        if id and match(id, self._members.battles[:index]):
            findings.fault(
                (*place, "id"), f"two battles have the id `{id}`", "give this one an `id` of its own"
            )
        may, must = self._who(spec, index)
        everyone = spec.everyone and findings.choose(
            (*place, "everyone"), "promotion", spec.everyone, self._members.promotions
        )
        chapter = Chapter(
            id=id,
            scenarios={},
            handicaps=handicaps(self._home.spec.difficulties, spec.difficulties),
            side="",
            places=(),
            may=may,
            must=must,
            before=story.text(spec.before, (*place, "before")),
            after=story.text(spec.after, (*place, "after")),
            promotions=spec.promotions,
            everyone=everyone or None,
            outcome=story.outcome(spec, place),
            next=story.ways(spec.next, (*place, "next")),
            defeat=story.ways(spec.defeat, (*place, "defeat")),
            picture=story.picture(spec.picture, place),
            hirelings=spec.may is None,
        )
        return self._cast(chapter, spec, place, report) if report.readings and report.sound else None

    def _who(self, spec: BattleSpec, index: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Who may go, and who must. Where there are branches, only the way taken tells who has joined."""
        place, members = ("battles", index), self._members
        joined = [id for id, member in members.company.items() if member.joins <= index or not self._in_order]
        must = members.named(spec.must, (*place, "must"))
        may = tuple(joined) if spec.may is None else members.named(spec.may, (*place, "may"))
        may = tuple(dict.fromkeys(may + must))
        for early in (id for id in may if id not in joined):
            key = "must" if early in must else "may"
            self._findings.fault((*place, key), f"`{early}` has not joined yet", "change its `joins`")
        return may, must

    def _cast(self, chapter: Chapter, spec: BattleSpec, place: Place, report: Report) -> Chapter | None:
        """With its scenarios, and the stand-ins whose places the company takes."""
        cast, file, fault = report.readings["normal"].cast, (*place, "file"), self._findings.fault
        company = self._members.company
        written = {cast.ids[where]: cast.units[where] for where, unit in cast.specs.items() if unit.company}
        if not written:
            fault(file, "this scenario has no place for the company", "give its stand-ins company = true")
            return None
        spelt = {id: match(id, company) or id for id in written}
        marked = {spelt[id]: unit for id, unit in written.items()}
        scenarios = {level: _respelt(each.scenario, spelt) for level, each in report.readings.items()}
        if len({unit.profile.side for unit in marked.values()}) > 1:
            fault(file, "the company's places are on more than one side", "keep company = true to one side")
        others = {id for each in report.readings.values() for id in each.cast.ids.values()} - set(written)
        may = self._apart_from(others, chapter, spec, file)
        named = fighters_named(tuple(scenarios.values())) & set(marked)
        size = spec.size or len(marked)
        if not (self._story.stakes.recruits and chapter.hirelings):
            size = min(size, len(may))
        self._check_size(size, len(marked), chapter.must, named, place)
        kept = sorted(marked, key=lambda id: (id not in named, id not in chapter.must))[:size]
        side, spare = next(iter(marked.values())).profile.side, set(marked) - set(kept)
        chapter = replace(
            chapter,
            scenarios={level: without(scenario, spare) for level, scenario in scenarios.items()},
            side=side,
            places=tuple(id for id in marked if id in kept),
            may=may,
        )
        self._check_room(chapter, file)
        return chapter if kept else None

    def _apart_from(
        self, others: set[str], chapter: Chapter, spec: BattleSpec, file: Place
    ) -> tuple[str, ...]:
        """Who may go. One who joins along the way may first be met as another fighter."""
        twins = [id for id in chapter.may if match(id, others)]
        for id in twins:
            member = self._members.company[id]
            late = member.recruit or (member.joins and not self._in_order)
            if not late or id in chapter.must or spec.may is not None:
                cause = f"`{id}` is both one of the company and another fighter here"
                self._findings.fault(file, cause, "rename one, or give it company = true")
        return tuple(id for id in chapter.may if id not in twins)

    def _check_size(
        self, size: int, places: int, must: tuple[str, ...], named: set[str], place: Place
    ) -> None:
        here, fault = (*place, "size"), self._findings.fault
        if size > places:
            fault(here, f"`size` is {size}, and the scenario has {places} places", "add stand-ins")
        if size < max(1, len(must), len(named)) and self._findings.sound:
            needed = ", ".join(must if len(must) > size else sorted(named)) or "someone"
            fault(here, f"only {size} can go, and the battle needs {needed}", "raise `size`, or let more go")

    def _check_room(self, chapter: Chapter, file: Place) -> None:
        scenario = chapter.scenarios["normal"]
        stand_ins = {unit.profile.id: unit for unit in scenario.units if unit.profile.id in chapter.places}
        for id in chapter.may:
            profile = self._members.company[id].profile
            free = [id] if id in chapter.places else [it for it in stand_ins if it not in chapter.must]
            for stand_in in (stand_ins[each] for each in free if each in stand_ins):
                big = replace(stand_in, profile=replace(stand_in.profile, size=profile.size))
                if span(big) > span(stand_in) and not _has_room_near(scenario, big):
                    self._findings.fault(
                        file,
                        f"`{id}` is {profile.size}, and there is no room of {span(big)} by {span(big)} "
                        f"squares within {FARTHEST_FEET} ft of the place at {square_name(stand_in.at)}",
                        f"clear some there, or give this battle a `may` without `{id}`",
                    )
                    break


def _has_room_near(scenario: Scenario, unit: Unit) -> bool:
    at = room_for(scenario, unit)
    return at is not None and distance(Position(at), Position(unit.at)) <= FARTHEST_FEET


def _respelt(scenario: Scenario, spelt: dict[str, str]) -> Scenario:
    """With each stand-in's id as the campaign writes that member's."""
    if all(old == new for old, new in spelt.items()):
        return scenario

    def respelt(unit: Unit) -> Unit:
        return replace(unit, profile=replace(unit.profile, id=spelt.get(unit.profile.id, unit.profile.id)))

    return with_units(renamed(scenario, spelt), respelt)


def handicaps(*layers: DifficultiesSpec | None) -> dict[Difficulty, Handicap]:
    """Each difficulty's handicap, with the keys of a later layer in place of an earlier one's."""
    found = {}
    for level in DIFFICULTIES:
        spec = HandicapSpec()
        for layer in layers:
            spec = replace(spec, **given(getattr(layer, level, None) or HandicapSpec()))
        name = one_line(spec.name) or labels_for("difficulty")[level]
        found[level] = Handicap(
            name, one_line(spec.description), spec.seat, spec.hp_percent or 100, read_adds(spec)
        )
    return found
