"""Buying and rolling warbands from the roster."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from game.play.skirmish.plan import MAX_BAND, SkirmishPlan
from game.storage.scenario import FighterType, stock
from game.storage.scenario.spec import FORMAT

_TRIES = 30


def roster() -> dict[str, FighterType]:
    return stock(FORMAT).types


def cost(fighters: Iterable[str]) -> int:
    return sum(roster()[kind].profile.cost for kind in fighters)


def shoots(kind: str) -> bool:
    """Whether it fights from afar. A reckless thrower only throws on its way in."""
    kit = roster()[kind]
    return any(it.range and not (it.thrown and kit.profile.temper == "reckless") for it in kit.weapons[:1])


def is_second_rank(kind: str) -> bool:
    """Whether it is at its best behind a friend, with a pike or a hook."""
    return any(
        weapon.reach and (weapon.farthest > 10 or weapon.hooks) for weapon in roster()[kind].weapons[:1]
    )


def _draw(points: int, random: Random) -> list[str]:
    """Fighters of a few types, so that they look like a band, until no more can be paid for."""
    prices = {kind: cost([kind]) for kind in roster()}
    # No one fighter is most of a band, and none so cheap that it is full before its points are spent.
    suited = [kind for kind, price in prices.items() if points / MAX_BAND <= price <= points * 0.6]
    kinds, band = random.sample(suited, min(len(suited), 4 + points // 200)), list[str]()
    while len(band) < MAX_BAND and (affordable := [kind for kind in kinds if prices[kind] <= points]):
        band.append(random.choice(affordable))
        points -= prices[band[-1]]
    return band


def roll_band(points: int, random: Random) -> tuple[str, ...]:
    """A band that spends its points, or as near as it can, and has a front rank, and is no crowd."""
    drawn = []
    for _ in range(_TRIES):
        band = _draw(points, random)
        shooters, second = sum(map(shoots, band)), sum(map(is_second_rank, band))
        front = len(band) - shooters - second
        unwieldy = 2 * shooters >= len(band) or second > front or len(band) > 3 + points // 24
        drawn.append(((unwieldy, points - cost(band)), band))
        if drawn[-1][0] <= (False, points // 60):
            break
    return in_order(min(drawn)[1])


def in_order(fighters: Iterable[str]) -> tuple[str, ...]:
    """The dearest first."""
    return tuple(sorted(fighters, key=lambda kind: (-cost([kind]), kind)))


def with_band(plan: SkirmishPlan, side: int, fighters: Iterable[str]) -> SkirmishPlan:
    bands = list(plan.bands)
    bands[side] = replace(bands[side], fighters=in_order(fighters))
    return replace(plan, bands=tuple(bands))


def rolled(plan: SkirmishPlan, random: Random, sides: Iterable[int] | None = None) -> SkirmishPlan:
    """The plan with new warbands for some sides, or for all."""
    for side in range(len(plan.bands)) if sides is None else sides:
        plan = with_band(plan, side, roll_band(plan.budget(side), random))
    return plan
