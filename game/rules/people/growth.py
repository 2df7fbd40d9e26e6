"""People: how they join, grow and heal, and how they take the field."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from game.model.campaign import Member, Promotion
from game.model.people.company import Company, Injury, Item, Lore, Person, PersonalTrait
from game.model.traits import Trait
from game.rules.people.faces import look_of_recruit
from game.rules.people.gear import armour_of, equipped, items_of, weapon_of
from game.rules.setup.company import promoted
from game.rules.traits import stock_traits

OFFERED = 3
_CALLINGS = {"ward", "reach_weapon", "hook", "shooting", "pass_ward", "charging", "shove"}
"""What only a spear, a bow or a blade has a use for."""


def enlisted(member: Member, quirk: PersonalTrait | None = None) -> Person:
    """An author's member, with its usual gear."""
    return Person(
        replace(member.profile, armour=None, shield=None),
        items_of(member.profile, member.weapons),
        max(2, len(member.weapons)),
        member.description,
        quirk,
    )


def recruit(lore: Lore, kind: Member, seed: int | str, others: Iterable[Person] = ()) -> Person:
    """Someone new, with a quirk, and with a name (and so a face) that none of `others` has."""
    luck, others = Random(f"recruit {seed}"), tuple(others)
    taken = {word.casefold() for other in others for word in (other.id, other.name)}
    names = [name for name in lore.names if not taken & {name.casefold(), _as_id(name)}]
    name = luck.choice(names) if names else f"{luck.choice(lore.names or ('Recruit',))} {len(others) + 1}"
    profile = replace(kind.profile, id=_as_id(name), name=name)
    profile = replace(profile, look=look_of_recruit(profile, [other.profile.look for other in others]))
    if name in lore.spellings:
        profile = replace(profile, name=lore.spellings[name], written_name=name)
    person = enlisted(replace(kind, profile=profile))
    quirks = [quirk for quirk in lore.quirks.values() if _suits(person, _as_promotion(quirk))]
    fresh = [quirk for quirk in quirks if all(other.quirk != quirk for other in others)] or quirks
    return replace(person, quirk=luck.choice(fresh) if fresh else None)


def everyone(company: Company) -> tuple[Person, ...]:
    """The living and the dead, whose names are taken."""
    return (*company.people, *(grave.person for grave in company.dead))


def with_person(company: Company, person: Person) -> Company:
    """`person` in place of the one with its id, or else as a newcomer."""
    return replace(company, people=tuple(({p.id: p for p in company.people} | {person.id: person}).values()))


def marks_of(person: Person) -> tuple[PersonalTrait, ...]:
    marks = (person.quirk, *(item.gift for item in person.gear), *(hurt.mark for hurt in person.injuries))
    return tuple(mark for mark in marks if mark)


def member_of(person: Person) -> Member:
    """All that it is now, as one fighter."""
    weapons = tuple(weapon for item in person.gear if (weapon := weapon_of(item)))
    member = Member(person.profile, weapons, weapons, person.description)
    for change in (*person.promotions, *map(_as_promotion, marks_of(person))):
        member = promoted(member, change)
    armour = next((armour_of(item) for item in person.gear if item.armour), None)
    shield = next((item.shield for item in person.gear if item.shield), None)
    return replace(member, profile=replace(member.profile, armour=armour, shield=shield), choices=weapons)


def promotions_for(person: Person, promotions: Iterable[Promotion]) -> list[Promotion]:
    """Those that it may have, and that would change it. `only` may name it or its type."""
    now, had = member_of(person), [promotion.id for promotion in person.promotions]
    return [
        promotion
        for promotion in promotions
        if had.count(promotion.id) < promotion.times
        and (not promotion.only or bool({person.id, person.profile.type} & set(promotion.only)))
        and (promotion.needs is None or promotion.needs in had)
        and promoted(now, promotion) != now
    ]


def promotions_offered(person: Person, lore: Lore, seed: int | str) -> list[Promotion]:
    """A few to choose from, which suit the weapons that it carries. The first, if it can, suits no others."""
    known = set(member_of(person).profile.feats)
    suited = [
        each
        for each in promotions_for(person, lore.promotions.values())
        if _suits(person, each) and not (each.feats and known.issuperset(each.feats))
    ]
    Random(f"promotion {seed} {person.id}").shuffle(suited)
    own = [each for each in suited if _needs(each) & _CALLINGS][:1]
    return [*own, *(each for each in suited if each not in own)][:OFFERED]


def promote(company: Company, id: str, promotion: Promotion) -> Company:
    """Armour that comes with a promotion is put on, and its weapons go to the baggage."""
    person = company.person(id)
    person = replace(person, promotions=(*person.promotions, promotion))
    baggage = (*company.baggage, *map(Item, promotion.choices))
    for item in items_of(replace(person.profile, armour=promotion.armour, shield=promotion.shield), ()):
        person, spare = equipped(person, item)
        baggage += spare
    return replace(with_person(company, person), baggage=baggage)


def injured(person: Person, injury: Injury) -> Person:
    """The same injury again starts its time afresh."""
    others = (hurt for hurt in person.injuries if hurt.mark != injury.mark)
    return replace(person, injuries=(*others, injury))


def rested(company: Company, battles: int = 1) -> Company:
    """After as long as so many battles take."""

    def later(person: Person) -> Person:
        kept = (hurt for hurt in person.injuries if not 0 < hurt.battles <= battles)
        return replace(person, injuries=tuple(replace(h, battles=max(0, h.battles - battles)) for h in kept))

    return replace(company, people=tuple(map(later, company.people)))


def _as_promotion(mark: PersonalTrait) -> Promotion:
    trait = mark.trait
    return Promotion(trait.id, trait.name, adds=mark.adds, feats=(trait.id,), own_traits=(trait,))


def _as_id(name: str) -> str:
    return "_".join(name.lower().replace("#", "").split())


def taught(promotion: Promotion) -> list[Trait]:
    known = stock_traits() | {trait.id: trait for trait in promotion.own_traits}
    return [known[id] for id in promotion.feats if id in known]


def _needs(promotion: Promotion) -> set[str]:
    """The orders that its traits make cheaper; or else what their first bonuses add to, and when."""
    traits = taught(promotion)
    return {kind for trait in traits for kind, _cost in trait.costs} or {
        need for trait in traits for bonus in trait.bonuses[:1] for need in (bonus.on, *bonus.when)
    }


def _suits(person: Person, promotion: Promotion) -> bool:
    """Whether its traits would ever count, with the weapons that `person` carries or is given."""
    weapons = [*(item.weapon for item in person.gear if item.weapon), *promotion.choices]
    long = any(weapon.reach for weapon in weapons)
    archer = bool(weapons and weapons[0].range and not weapons[0].thrown)
    has = {
        "ward": long,
        "reach_weapon": long,
        "hook": any(weapon.hooks for weapon in weapons),
        "shooting": any(weapon.range for weapon in weapons),
        "reload": any(weapon.reloads for weapon in weapons),
        "light_weapon": bool(weapons and weapons[0].grip == "light"),
    } | dict.fromkeys(("melee", "opportunity", "opportunities", "feint"), not archer)
    has |= dict.fromkeys(("pass_ward", "engagement", "charging", "shove"), not archer and not long)
    return all(has.get(need, True) for need in _needs(promotion))
