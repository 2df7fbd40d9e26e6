"""The computer's deals: who carries what, and what the purse goes on. Worth is counted in crowns."""

from collections.abc import Iterator

from game.model.gear import SHIELDS
from game.model.march.atlas import PARTY
from game.model.people.company import Company, CompanyStakes, Deal, Item, Market, Person
from game.rules.people.gear import armour_of, equipped, weapon_of
from game.rules.people.market import dealt, price, refusal

_POINT = 22
"""Of armour class, or of damage with the weapon in hand."""
_GIFT = 70
_EMPTY_PLACE = 7
"""For each point of a recruit who fills one."""
_BATTLE_HURT = 14
"""Of an injury, for each battle that it lasts."""
_BANDAGES = (50, 25)


def _fitness(person: Person) -> float:
    """What its gear is worth to it."""
    held = next((item for item in person.gear if item.weapon), None)
    weapon = held and weapon_of(held)
    armour = next((armour_of(item) for item in person.gear if item.armour), None)
    shield = next((SHIELDS[item.shield] for item in person.gear if item.shield), 0)
    count, sides = weapon.dice(person.profile.size) if weapon else (0, 0)
    points = count * (sides + 1) / 2 + (shield if weapon and weapon.grip != "two" else 0)
    dodge = person.profile.dex_modifier
    points += armour.bonus + min(dodge, armour.dex_cap) - len(armour.bare) / 3 if armour else dodge - 1
    return _POINT * points + _GIFT * sum(bool(i.gift) for i in person.gear if i is held or not i.weapon)


def _use(person: Person) -> tuple[bool, ...]:
    """What its weapon in hand is for. Its training suits that, so the computer keeps it."""
    held = next((item.weapon for item in person.gear if item.weapon), None)
    if held is None:
        return ()
    finesse = held.grip == "light" and person.profile.dexterity > person.profile.strength
    return held.reach, held.hooks, bool(held.range), held.thrown, held.reloads, held.farthest > 10, finesse


def _gain(person: Person, item: Item) -> float:
    after = equipped(person, item)[0]
    return _fitness(after) - _fitness(person) if _use(person) in (_use(after), ()) else 0


def _fighting(company: Company) -> list[Person]:
    return sorted(company.people, key=lambda person: -person.profile.cost)[:PARTY]


def _wants(company: Company, market: Market | None, stakes: CompanyStakes) -> Iterator[tuple[float, Deal]]:
    people = _fighting(company)
    for at, item in enumerate(company.baggage):
        yield from ((_gain(person, item), Deal("equip", at, person.id)) for person in people)
    if market is None:
        return
    for at, item in enumerate(market.wares):
        yield max(_gain(person, item) for person in people), Deal("buy", at)
    weakest = min(person.profile.cost for person in people)
    for at, hand in enumerate(market.recruits):
        short = len(company.people) < PARTY
        yield _EMPTY_PLACE * (hand.profile.cost - (0 if short else weakest)) + 100 * short, Deal("hire", at)
    if company.bandages < len(_BANDAGES):
        yield _BANDAGES[company.bandages], Deal("bandage")
    for person in people:
        for at, hurt in enumerate(person.injuries):
            yield _BATTLE_HURT * hurt.battles * (1 + hurt.grave), Deal("heal", at, person.id)
        for at in (at for at, item in enumerate(person.gear) if item.damaged):
            mended = dealt(company, market, CompanyStakes(shop=True), deal := Deal("mend", at, person.id))[0]
            yield _fitness(mended.person(person.id)) - _fitness(person), deal


def next_deal(company: Company, market: Market | None, stakes: CompanyStakes) -> Deal | None:
    """Gear is handed out, what is left over is sold, and then the purse goes where it gains most."""
    shop = market or Market()
    gains = [
        (gain - price(company, shop, stakes, deal), deal)
        for gain, deal in _wants(company, market, stakes)
        if not refusal(company, market, stakes, deal)
    ]
    gains = [(gain, deal) for gain, deal in gains if gain > 0]
    handed = [(gain, deal) for gain, deal in gains if deal.kind == "equip"]
    if (
        not handed
        and market is not None
        and company.baggage
        and not refusal(company, market, stakes, Deal("sell"))
    ):
        return Deal("sell")
    return max(handed or gains, key=lambda each: each[0])[1] if gains else None


def provisioned(
    company: Company, market: Market | None, stakes: CompanyStakes
) -> tuple[Company, Market | None]:
    while deal := next_deal(company, market, stakes):
        company, market = dealt(company, market, stakes, deal)
    return company, market
