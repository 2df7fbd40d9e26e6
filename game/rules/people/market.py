"""Deals between battles: what each costs, why it may be refused, and what it changes."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from game.model.gear import SHIELDS
from game.model.people.company import Company, CompanyStakes, Deal, Item, Lore, Market, Person
from game.rules.people.gear import displaced, equipped, is_loose
from game.rules.people.growth import everyone, recruit, with_person

T = TypeVar("T")
CROWNS_A_POINT = 10
HIRE_A_POINT = 4
RARE_CROWNS = 80
BANDAGE_CROWNS = 20
HEAL_CROWNS = 12
"""For each battle that the injury would have lasted."""
AT_A_SHOP = ("buy", "sell", "mend", "heal", "bandage")


def worth(item: Item) -> int:
    """Whole, and at the usual prices."""
    piece = item.weapon or item.armour
    points = max(1, piece.cost) if piece else SHIELDS[item.shield or "light"]
    return points * CROWNS_A_POINT + (RARE_CROWNS if item.gift else 0)


def stocked(
    company: Company,
    lore: Lore,
    stakes: CompanyStakes,
    seed: int | str,
    wares: int = 5,
    recruits: int = 2,
    rare: int = 0,
) -> Market:
    """A shop with so many of each, as far as the stakes have a use for them."""
    luck = Random(f"market {seed}")
    hands: list[Person] = []
    for number, kind in enumerate(_some(luck, list(lore.recruits.values()), recruits * stakes.recruits)):
        hands.append(recruit(lore, kind, f"{seed} {number}", (*everyone(company), *hands)))
    if not stakes.shop:
        return Market(recruits=tuple(hands))
    goods = sorted(_some(luck, list(lore.wares.values()), wares), key=lambda i: (not i.weapon, worth(i)))
    return Market((*_some(luck, rare_left(company, lore), rare), *goods), tuple(hands), 2 * stakes.death)


def rare_left(company: Company, lore: Lore) -> list[Item]:
    """The rare pieces that the company neither has nor has buried."""
    owned = {item.gift for item in (*company.baggage, *(i for p in everyone(company) for i in p.gear))}
    return [item for item in lore.rare.values() if item.gift not in owned]


def item_in(company: Company, deal: Deal) -> Item:
    """The piece that is sold, mended, stowed or wielded."""
    return (company.person(deal.person).gear if deal.person else company.baggage)[deal.index]


def price(company: Company, market: Market, stakes: CompanyStakes, deal: Deal) -> int:
    """What the purse loses: less than nothing for a sale."""
    match deal.kind:
        case _ if not stakes.purse:
            return 0
        case "sell":
            item = item_in(company, deal)
            return -(worth(item) * min(100, stakes.price_percent) // (600 if item.damaged else 300))
        case "buy":
            usual = worth(market.wares[deal.index])
        case "mend":
            usual = worth(item_in(company, deal)) * 2 // 5
        case "heal":
            usual = HEAL_CROWNS * company.person(deal.person).injuries[deal.index].battles
        case "hire":
            usual = HIRE_A_POINT * market.recruits[deal.index].profile.cost
        case "bandage":
            usual = BANDAGE_CROWNS
        case _:
            usual = 0
    return usual * stakes.price_percent // 100


def refusal(company: Company, market: Market | None, stakes: CompanyStakes, deal: Deal) -> str | None:
    """Why it cannot be done. With no `market`, the company is on the road."""
    kind = deal.kind
    if (kind in AT_A_SHOP and not (market is not None and stakes.shop)) or (
        kind == "hire" and market is None
    ):
        return "no_shop"
    market = market or Market()
    if kind == "bandage" and not market.bandages:
        return "sold_out"
    if kind == "hire" and len(company.people) >= stakes.most:
        return "no_room"
    if kind == "dismiss" and len(company.people) == 1:
        return "last_one"
    if kind == "heal" and not company.person(deal.person).injuries[deal.index].battles:
        return "for_good"
    if kind == "mend" and not item_in(company, deal).damaged:
        return "whole"
    if kind in ("sell", "stow") and not is_loose(item_in(company, deal)):
        return "natural"
    if kind == "equip" and not _can_take(company.person(deal.person), company.baggage[deal.index]):
        return "natural"
    return "too_dear" if price(company, market, stakes, deal) > company.purse else None


def dealt(
    company: Company, market: Market | None, stakes: CompanyStakes, deal: Deal
) -> tuple[Company, Market | None]:
    """The company and the market afterwards. Raises ValueError with the refusal, if there is one."""
    if refused := refusal(company, market, stakes, deal):
        raise ValueError(refused)
    shop, at = market or Market(), deal.index
    company = replace(company, purse=company.purse - price(company, shop, stakes, deal))
    match deal.kind:
        case "buy":
            company = replace(company, baggage=(*company.baggage, shop.wares[at]))
            return company, replace(shop, wares=_without(shop.wares, at))
        case "hire":
            return with_person(company, shop.recruits[at]), replace(
                shop, recruits=_without(shop.recruits, at)
            )
        case "bandage":
            return replace(company, bandages=company.bandages + 1), replace(shop, bandages=shop.bandages - 1)
    return _rearranged(company, deal), market


def _rearranged(company: Company, deal: Deal) -> Company:
    at, baggage = deal.index, company.baggage
    if not deal.person:
        return replace(company, baggage=_after(baggage, deal))
    person = company.person(deal.person)
    match deal.kind:
        case "dismiss":
            return replace(company, people=tuple(other for other in company.people if other is not person))
        case "heal":
            person = replace(person, injuries=_without(person.injuries, at))
        case "equip":
            person, spare = equipped(person, baggage[at])
            baggage = (*baggage[:at], *spare, *baggage[at + 1 :])
        case _:
            baggage += (person.gear[at],) if deal.kind == "stow" else ()
            person = replace(person, gear=_after(person.gear, deal))
    return replace(with_person(company, person), baggage=baggage)


def _after(items: tuple[Item, ...], deal: Deal) -> tuple[Item, ...]:
    at, rest = deal.index, _without(items, deal.index)
    if deal.kind == "mend":
        return (*rest[:at], replace(items[at], damaged=False), *rest[at:])
    return (items[at], *rest) if deal.kind == "wield" else rest


def _can_take(person: Person, item: Item) -> bool:
    room = (
        sum(bool(held.weapon) for held in person.gear) < person.hands or displaced(person, item) is not None
    )
    return person.profile.has_arms and (room or not item.weapon)


def _without(some: tuple[T, ...], at: int) -> tuple[T, ...]:
    return some[:at] + some[at + 1 :]


def _some(luck: Random, pool: Sequence[T], count: int) -> list[T]:
    return luck.sample(pool, min(count, len(pool)))
