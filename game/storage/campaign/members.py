"""A campaign's company and its promotions."""

from pathlib import Path

from msgspec.structs import replace

from game.model.campaign import Member, Promotion
from game.storage.company import read_promotion
from game.storage.scenario.faults import Findings, Place
from game.storage.scenario.names import as_id, as_name, match, normalise
from game.storage.scenario.read.home import Home
from game.storage.scenario.read.pictures import Pictures
from game.storage.scenario.read.prose import one_line
from game.storage.scenario.spec.campaign import BattleSpec, MemberSpec, PromotionSpec, SequelSpec


def battle_id(spec: BattleSpec) -> str:
    return as_id(spec.id or Path((spec.file or "").replace("\\", "/")).stem)


def member_id(spec: MemberSpec) -> str:
    return as_id(spec.id or spec.name or "")


class Members:
    def __init__(self, home: Home, findings: Findings) -> None:
        spec = home.spec
        self._spec, self._armoury, self._findings = spec, home.armoury, findings
        self.portraits = Pictures(home.path.parent, findings)
        for key, kind in spec.types.items():
            self.portraits.load_fighter(kind, ("types", key))
        self.battles = [battle_id(each) for each in spec.battles]
        """Their ids."""
        outcomes: list[SequelSpec] = [*spec.battles, *spec.pages]
        outcomes += [choice for page in spec.pages for choice in page.choices]
        self._joining = [name for each in outcomes for name in each.join]
        self.company: dict[str, Member] = {}
        for index, member in enumerate(spec.company):
            self._enlist(member, ("company", index))
        self.promotions = {as_id(key): self._promotion(key, each) for key, each in spec.promotions.items()}

    def named(self, names: list[str], place: Place) -> tuple[str, ...]:
        ids = (
            self._findings.choose((*place, at), "member", name, self.company) for at, name in enumerate(names)
        )
        return tuple(dict.fromkeys(id for id in ids if id))

    def _enlist(self, spec: MemberSpec, place: Place) -> None:
        findings, id = self._findings, member_id(spec)
        made = self._armoury.fighter(spec, place, findings)
        choices = self._armoury.arms(spec.choices, (*place, "choices"), findings)
        self.portraits.load_fighter(spec, place)
        from_the_start = normalise(spec.joins or "") == "start" and not match("start", self.battles)
        joins = None
        if spec.joins and not from_the_start:
            joins = findings.choose((*place, "joins"), "battle", spec.joins, self.battles)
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
            joins=self.battles.index(joins) if joins else 0,
            recruit=not spec.joins and match(id, self._joining) is not None,
            essential=spec.essential,
        )

    def _promotion(self, key: str, spec: PromotionSpec) -> Promotion:
        promotion = read_promotion(key, spec, self._spec.promotions, self._armoury, self._findings)
        return replace(promotion, only=self.named(spec.only, ("promotions", key, "only")))
