"""What a battle leaves behind: deeds, injuries, deaths, damaged gear and loot."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import get_args

from msgspec.structs import replace

from game.model.components import Profile
from game.model.events import Attacked, Dropped, Event, Fell, Sundered, WardHeld, Wounded
from game.model.gear import Opening
from game.model.people.company import (
    BattleAftermath,
    Company,
    CompanyStakes,
    Deeds,
    Fate,
    Grave,
    Injury,
    Item,
    Lore,
    Odds,
    Person,
)
from game.model.state import Fighter, State
from game.rules.bodies import opening_of
from game.rules.distance import distance
from game.rules.people.gear import can_be_damaged, is_loose, items_of
from game.rules.people.growth import injured, marks_of, rested, with_person
from game.rules.people.market import worth

LOOT_PIECES = 2
LOOT_DAMAGED_ODDS = 50
MOST_ODDS = 95
CARRY_FEET = 5


def death_odds(person: Person, stakes: CompanyStakes, *, left: bool = False, bandaged: bool = False) -> Odds:
    """That it dies, if it falls."""
    shares = (
        ("fall", stakes.death_odds),
        ("injuries", stakes.injury_odds * len(person.injuries)),
        *((mark.trait.name, mark.death_odds) for mark in marks_of(person)),
        ("left", stakes.left_odds * left),
        ("bandage", -stakes.bandage_odds * (bandaged and not left)),
    )
    return tuple(share for share in shares if share[1]) if stakes.death else ()


def percent(odds: Odds) -> int:
    return max(0, min(MOST_ODDS, sum(share for _cause, share in odds)))


def is_left(state: State, fighter: Fighter) -> bool:
    """Whether, on a lost field, no friend stands near enough to carry it off."""
    return all(distance(fighter.position, friend.position) > CARRY_FEET for friend in state.allies(fighter))


def odds_of_the_fallen(company: Company, stakes: CompanyStakes, state: State, won: bool) -> dict[str, Odds]:
    """For each who is down, if the battle ended so. Bandages go to those in the most danger."""
    fallen = [p for p in company.people if p.id in state.fighters and state.fighters[p.id].fallen]
    odds, bandages = {}, company.bandages
    for person in sorted(fallen, key=lambda person: -percent(death_odds(person, stakes))):
        left = not won and is_left(state, state.fighters[person.id])
        needed = percent(death_odds(person, stakes)) > 0
        odds[person.id] = death_odds(person, stakes, left=left, bandaged=needed and bandages > 0)
        bandages -= "bandage" in dict(odds[person.id])
    return odds


def keeps_injury(fighter: Fighter, events: Iterable[Event]) -> Opening | None:
    """Where one who still stands is injured: its last wound, once it has lost half its hit points."""
    wounds = [event.part for event in events if type(event) is Wounded and event.unit == fighter.id]
    left = fighter.health.hp or fighter.health.left_with
    return opening_of(wounds[-1]) if wounds and left * 2 <= fighter.profile.max_hp else None


def aftermath(
    company: Company,
    state: State,
    events: Iterable[Event],
    lore: Lore,
    stakes: CompanyStakes,
    seed: int | str,
    *,
    won: bool,
    pay: int = 0,
    prizes: Sequence[Item] = (),
    spared: Sequence[str] = (),
) -> BattleAftermath:
    """The same battle and seed always give the same. A battle that is withdrawn from need not have ended.

    `prizes` are loot besides the field's own. Those who are `spared` cannot die, as a story may need them.
    """
    events, odds = tuple(events), odds_of_the_fallen(company, stakes, state, won)
    odds = {id: () if id in spared else each for id, each in odds.items()}
    after, fates, salvage = rested(company), [], list[Item]()
    for person in (person for person in after.people if person.id in state.fighters):
        luck = Random(f"fate {seed} {person.id}")
        fates.append(fate := _fate(person, state, events, odds.get(person.id, ()), lore, stakes, luck))
        after = with_person(after, fate.person)
        if fate.died and stakes.loot and "left" not in dict(fate.odds):
            salvage += filter(is_loose, fate.person.gear)
    dead = {f.person.id: Grave(f.person, state.scenario.name, f.by) for f in fates if f.died}
    team = {state.fighters[fate.person.id].profile.team for fate in fates}
    loot = (*prizes, *(_loot(state, team, stakes, Random(f"loot {seed}")) if won and stakes.loot else ()))
    pay = max(pay, -company.purse) if stakes.purse else 0
    after = replace(
        after,
        people=tuple(person for person in after.people if person.id not in dead),
        purse=company.purse + pay,
        baggage=(*company.baggage, *salvage, *loot),
        bandages=company.bandages - sum("bandage" in dict(each) for each in odds.values()),
        dead=(*company.dead, *dead.values()),
    )
    healed = tuple(
        (person.name, hurt)
        for person in company.people
        for hurt in person.injuries
        if person.id not in dead and all(now.mark != hurt.mark for now in after.person(person.id).injuries)
    )
    return BattleAftermath(after, state.scenario.name, won, tuple(fates), healed, loot, pay)


def draw_injury(person: Person, lore: Lore, part: Opening, grave: bool, luck: Random) -> Injury | None:
    """One that it does not have yet, if there is any."""
    fitting = [each for each in lore.injuries.values() if each.part == part and each.grave == grave]
    new = [each for each in fitting if all(hurt.mark != each.mark for hurt in person.injuries)] or fitting
    return luck.choice(new) if new else None


def _fate(
    person: Person,
    state: State,
    events: tuple[Event, ...],
    odds: Odds,
    lore: Lore,
    stakes: CompanyStakes,
    luck: Random,
) -> Fate:
    fighter, roll = state.fighters[person.id], luck.randint(1, 100)
    fell, deeds = fighter.fallen, _deeds(fighter, state, events)
    died = fell and roll <= percent(odds)
    part = _felling_part(fighter, events, luck) if fell else keeps_injury(fighter, events)
    injury = draw_injury(person, lore, part, fell, luck) if part and stakes.injuries and not died else None
    harmed = _harmed(person, fell, events) if stakes.wear else set()
    gear = tuple(replace(item, damaged=True) if at in harmed else item for at, item in enumerate(person.gear))
    person = replace(
        injured(person, injury) if injury else person, gear=gear, deeds=_sum(person.deeds, deeds)
    )
    foe = state.fighters.get(fighter.health.felled_by or "") if fell else None
    by = foe.profile.name if foe and foe is not fighter else ""
    return Fate(
        person, deeds, fell, died, by, part, odds, roll, injury, tuple(gear[at] for at in sorted(harmed))
    )


def _felling_part(fighter: Fighter, events: tuple[Event, ...], luck: Random) -> Opening:
    """Where the last blow on it was aimed. Fire and falls are not aimed."""
    blows = [
        e.attack
        for e in events
        if type(e) is Attacked and e.attack.target == fighter.id and e.result != "miss"
    ]
    last = blows[-1] if blows and blows[-1].attacker == fighter.health.felled_by else None
    aimed = last and (opening_of(last.aim) if last.aim else last.opening)
    return aimed or luck.choice(get_args(Opening))


def _harmed(person: Person, fell: bool, events: tuple[Event, ...]) -> set[int]:
    """Armour is damaged by a fall or a critical hit, and a weapon by being sundered or dropped."""
    rent, weapons = fell, set()
    for event in events:
        if type(event) is Attacked and event.attack.target == person.id:
            rent |= event.result in ("critical", "automatic")
        elif isinstance(event, Dropped | Sundered) and event.unit == person.id:
            weapons |= {event.weapon.id} if isinstance(event, Dropped) or event.damage else set()
    pieces = {
        item.weapon.id if item.weapon else "": at
        for at, item in reversed(list(enumerate(person.gear)))
        if can_be_damaged(item)
    }
    return {at for id, at in pieces.items() if (id in weapons if id else rent)}


def _deeds(fighter: Fighter, state: State, events: tuple[Event, ...]) -> Deeds:
    down = (state.fighters[event.unit] for event in events if type(event) is Fell)
    felled = [
        f.profile for f in down if f.health.felled_by == fighter.id and f.profile.team != fighter.profile.team
    ]
    best = max(felled, key=lambda foe: foe.cost, default=None)
    wards = sum(type(event) is WardHeld and event.unit == fighter.id for event in events)
    greatest = (_known_as(best), best.cost) if best else ("", 0)
    return Deeds(1, len(felled), wards, int(fighter.fallen), *greatest)


def _known_as(foe: Profile) -> str:
    """By its name, unless it is one of several with a number."""
    return foe.title if foe.title and foe.name[-1:].isdigit() else foe.name


def _sum(old: Deeds, new: Deeds) -> Deeds:
    return replace(
        new if new.greatest_cost > old.greatest_cost or not old.greatest else old,
        battles=old.battles + new.battles,
        felled=old.felled + new.felled,
        wards=old.wards + new.wards,
        falls=old.falls + new.falls,
    )


def _loot(state: State, team: set[str], stakes: CompanyStakes, luck: Random) -> list[Item]:
    """A few different pieces from the fallen foes, the dearer more often. Armour has to fit."""
    sizes = {fighter.profile.size for fighter in state.fighters.values() if fighter.profile.team in team}
    foes = (
        unit
        for unit in state.scenario.everyone
        if (foe := state.fighters.get(unit.profile.id)) and foe.fallen and foe.profile.team not in team
    )
    lying = dict.fromkeys(
        item
        for unit in foes
        for item in items_of(unit.profile, unit.weapons[:1])
        if is_loose(item) and (item.weapon or unit.profile.size in sizes)
    )
    best = sorted(lying, key=lambda item: -worth(item) * luck.uniform(1, 3))[:LOOT_PIECES]
    return [
        replace(
            item, damaged=stakes.wear and can_be_damaged(item) and luck.randint(1, 100) <= LOOT_DAMAGED_ODDS
        )
        for item in best
    ]
