"""Reading what chance can bring a company: injuries, quirks, promotions, rare gear, wares and recruits."""

from collections.abc import Iterable
from functools import cache

from msgspec import field
from msgspec.structs import replace

from game import ASSETS
from game.model.campaign import Member, Promotion
from game.model.gear import SHIELDS
from game.model.people.company import CompanyStakes, Injury, Item, Lore, PersonalTrait
from game.storage.scenario.faults import Findings, Place, ScenarioError
from game.storage.scenario.names import as_id, as_name, match
from game.storage.scenario.read.arms.armoury import Armoury, FighterType, stock
from game.storage.scenario.read.arms.traits import read_trait
from game.storage.scenario.read.prose import one_line
from game.storage.scenario.read.source import Source, read_text
from game.storage.scenario.read.tables import shaped
from game.storage.scenario.spec import FORMAT, given
from game.storage.scenario.spec.campaign import ChangesSpec, PromotionSpec
from game.storage.scenario.spec.company import LoreSpec, MarkSpec, RareSpec, StakesSpec

_ADDED = (
    "max_hp", "speed", "bab", "strength", "dexterity", "will",
    "acrobatics", "bluff", "attack_bonus", "natural_armour",
)  # fmt: skip


class _StockSpec(LoreSpec):
    promotions: dict[str, PromotionSpec] = field(default_factory=dict)


@cache
def stock_lore() -> Lore:
    path, findings = ASSETS / "company.toml", Findings()
    source = Source(read_text(path), str(path))
    spec = shaped(_StockSpec, source.tables(), findings)
    armoury = stock(FORMAT).extended(spec, findings)
    promotions = {
        id: read_promotion(id, each, spec.promotions, armoury, findings)
        for id, each in spec.promotions.items()
    }
    lore = read_lore(spec, armoury, findings, Lore(promotions=promotions))
    if findings.found:
        raise ScenarioError(source.faults(findings.found))
    return lore


def read_stakes(spec: StakesSpec | None, base: CompanyStakes | None = None) -> CompanyStakes:
    return replace(base or CompanyStakes(), **given(spec or StakesSpec()))


def read_lore(spec: LoreSpec, armoury: Armoury, findings: Findings, base: Lore | None = None) -> Lore:
    """`base`, by default the game's own, with a file's. `armoury` already has the file's gear and types."""
    base = base or stock_lore()
    injuries, quirks, rare = dict(base.injuries), dict(base.quirks), dict(base.rare)
    for key, hurt in spec.injuries.items():
        id, place = match(key, injuries) or as_id(key), ("injuries", key)
        if hurt.part is None:
            findings.fault((*place, "part"), f"the injury `{id}` has no `part`", 'add part = "legs"')
        injuries[id] = Injury(
            _mark(id, hurt, place, findings), hurt.part or "torso", hurt.battles, hurt.grave
        )
    for key, quirk in spec.quirks.items():
        id = match(key, quirks) or as_id(key)
        quirks[id] = _mark(id, quirk, ("quirks", key), findings)
    for key, piece in spec.rare.items():
        id = match(key, rare) or as_id(key)
        rare[id] = _rare(id, piece, armoury, ("rare", key), findings)
    goods = items_in(armoury)
    wares = (findings.choose(("wares", at), "gear", name, goods) for at, name in enumerate(spec.wares))
    types = (
        findings.choose(("recruits", at), "type", name, armoury.types)
        for at, name in enumerate(spec.recruits)
    )
    kinds = {id: armoury.types[id] for id in types if id}
    return Lore(
        injuries,
        quirks,
        base.promotions,
        rare,
        {id: goods[id] for id in wares if id} or base.wares,
        {id: member_of_type(kind) for id, kind in kinds.items()} or base.recruits,
        tuple(dict.fromkeys(filter(None, map(one_line, spec.names)))) or base.names,
    )


def member_of_type(kind: FighterType) -> Member:
    return Member(kind.profile, kind.weapons, kind.weapons, kind.description)


def items_in(armoury: Armoury) -> dict[str, Item]:
    """All that can be owned, by the id that a file gives it."""
    return (
        {id: Item(weapon) for id, weapon in armoury.weapons.items() if weapon.droppable}
        | {id: Item(armour=armour) for id, armour in armoury.armour.items()}
        | {f"{weight}_shield": Item(shield=weight) for weight in SHIELDS}
    )


def read_promotion(
    key: str, spec: PromotionSpec, keys: Iterable[str], armoury: Armoury, findings: Findings
) -> Promotion:
    """`keys` are those of all the file's promotions. Whoever knows the company checks `only`."""
    place, others = ("promotions", key), [as_id(other) for other in keys if other != key]
    feats = armoury.trait_ids(spec.feats, (*place, "feats"), findings)
    return Promotion(
        id=as_id(key),
        name=one_line(spec.name) or as_name(as_id(key)),
        description=one_line(spec.description),
        adds=read_adds(spec),
        feats=feats,
        own_traits=armoury.own_traits(feats),
        armour=None if spec.armour is None else armoury.suit(spec.armour, (*place, "armour"), findings),
        shield=spec.shield,
        title=one_line(spec.title),
        choices=armoury.arms(spec.choices, (*place, "choices"), findings),
        only=tuple(map(as_id, spec.only)),
        needs=None
        if spec.needs is None
        else findings.choose((*place, "needs"), "promotion", spec.needs, others),
        times=spec.times,
    )


def read_adds(spec: ChangesSpec | MarkSpec) -> tuple[tuple[str, int], ...]:
    return tuple((name, amount) for name, amount in given(spec).items() if name in _ADDED and amount)


def _mark(id: str, spec: MarkSpec, place: Place, findings: Findings) -> PersonalTrait:
    # The table's name keeps its id apart from every ordinary trait's.
    trait = replace(read_trait(id, spec, place, findings), id=f"{place[0]}_{id}")
    return PersonalTrait(trait, read_adds(spec), spec.death_odds)


def _rare(id: str, spec: RareSpec, armoury: Armoury, place: Place, findings: Findings) -> Item:
    gift = _mark(id, spec, place, findings)
    if (spec.weapon is None) == (spec.armour is None):
        findings.fault(place, f"`{id}` needs either a `weapon` or an `armour`", 'write weapon = "longspear"')
    elif spec.armour is not None:
        suit = armoury.suit(spec.armour, (*place, "armour"), findings)
        return Item(armour=suit and replace(suit, name=gift.trait.name), gift=gift)
    elif found := findings.choose((*place, "weapon"), "weapon", spec.weapon or "", armoury.weapons):
        return Item(armoury.weapons[found], gift=gift)
    return Item(gift=gift)
