"""The computer as the company's captain. Its level fights the battles; between them every level is alike."""

from collections.abc import Callable

from game.model.campaign import Promotion
from game.model.components import Level
from game.model.march.atlas import PARTY, Consequence, EventChoice
from game.model.march.run import Risk, RoadWay
from game.model.state import Fighter, State
from game.play.march import events
from game.play.march.quartermaster import provisioned
from game.play.march.run import March
from game.play.session import Session
from game.rules.people.growth import taught
from game.rules.people.market import worth

# What things are worth, in crowns.
_PROMOTION, _RARE, _INJURY, _DAMAGE, _BANDAGE, _BATTLE, _EVENT = 70, 60, 25, 12, 18, -15, 45
_HEARTS = (1000, 160, 100)
"""The last, the last but one, and any other."""
_HOPELESS = 0.3
"""The company's strength against the foes', below which it withdraws."""
_COMMON = {"reach_weapon", "shooting", "acting", "opportunity"}
"""The conditions of a bonus that hold in most rounds, for one to whom it is offered."""


def _hearts(march: March, change: int) -> float:
    now = march.run.heart
    low, high = sorted((now, max(0, min(march.rank.heart, now + change))))
    total = sum(_HEARTS[min(heart, len(_HEARTS) - 1)] for heart in range(low, high))
    return total if change > 0 else -total


def _outcome_worth(march: March, outcome: Consequence) -> float:
    people = march.company.people
    hurts = sum(min(2, hurt.battles) * (1 + hurt.grave) for person in people for hurt in person.injuries)
    hand = outcome.recruit.profile.cost * (7 if len(people) < PARTY else 2) if outcome.recruit else 0
    return (
        outcome.crowns
        + _hearts(march, outcome.heart)
        + _BANDAGE * outcome.bandages
        + hand
        + sum(map(worth, outcome.gear)) / 2
        + _RARE * outcome.rare
        + _INJURY / 2 * hurts * outcome.heal
        + _DAMAGE * sum(item.damaged for person in people for item in person.gear) * outcome.mend
        - _INJURY * bool(outcome.injure)
        + _PROMOTION * outcome.promote
        - (250 if len(people) <= PARTY else 120) * outcome.leave
        + _BATTLE * (1 + hurts) * bool(outcome.battle)
    )


def _choice_worth(march: March, choice: EventChoice) -> float:
    if events.refusal(choice, march.company, march.stakes):
        return -float("inf")
    good, bad = (_outcome_worth(march, outcome) for outcome in (choice.outcome, choice.otherwise))
    return (good * choice.chance + bad * (100 - choice.chance)) / 100


def _way_worth(march: March, way: RoadWay) -> float:
    """It sees what a player sees, so an event is a closed book."""
    company = march.company
    short = max(0, PARTY - len(company.people))
    if way.kind == "event":
        return _EVENT
    if way.kind == "market":
        return company.purse * (0.6 + short)
    if way.kind == "camp":
        choices = events.open_choices(march.atlas.events[way.id], march.run)
        return max(_choice_worth(march, choice) for choice in choices)
    hurts = sum(1 + hurt.grave for person in company.people for hurt in person.injuries if hurt.battles)
    frailty = 1 + short + hurts / 3 + (march.rank.heart - march.run.heart) / 2
    danger: dict[Risk, int] = {"low": 5, "fair": 25, "high": 100}
    gain = way.pay + way.extra_pay / 2 + _RARE * bool(way.prize) + _PROMOTION * (way.risk == "high")
    return gain - danger[way.risk] * frailty


def _promotion_worth(promotion: Promotion) -> float:
    """Orders that it gives every turn, made cheaper; then the bonuses that count most often."""
    traits = taught(promotion)
    cheaper = sum(8 if kind in ("ward", "hook") else 3 for trait in traits for kind, _cost in trait.costs)
    bonuses = sum(
        bonus.add
        * (1 if bonus.on in ("attack", "damage", "ac") else 0.5)
        * (1 if set(bonus.when) <= _COMMON else 0.3)
        for trait in traits
        for bonus in trait.bonuses
    )
    return cheaper + bonuses + 2 * dict(promotion.adds).get("bab", 0)


def _best(worths: list[float]) -> int:
    return worths.index(max(worths))


def _strength(fighters: list[Fighter]) -> float:
    return sum(f.profile.cost * (1 + 2 * f.health.hp / f.profile.max_hp) for f in fighters)


def is_hopeless(march: March, state: State, below: float = _HOPELESS) -> bool:
    """Whether to withdraw: when it would save lives, and not end the march or throw away a clock."""
    if march.is_last_chance or not march.can_withdraw(state):
        return False
    clocks = (
        p.goal.rounds for p in state.contention.goals if (p.goal.kind, p.goal.side) == ("survive", march.side)
    )
    if any(rounds - state.round.number < 2 for rounds in clocks):
        return False
    ours = [state.fighters[id] for id in march.run.party if not state.fighters[id].down]
    beaten = 2 * len(ours) <= len(march.run.party)
    return beaten and _strength(ours) < below * _strength(state.foes(state.actor))


def fought(march: March, session: Session, level: Level) -> March:
    session.seat(march.side, level)
    while not session.state.ended:
        if is_hopeless(march, session.state):
            return march.withdraw(session)
        session.poll()
    return march.settle(session)


def decided(march: March, level: Level) -> March:
    """One step on: a choice, a visit to a market, or a whole battle."""
    match march.stage:
        case "road":
            return march.choose(_best([_way_worth(march, way) for way in march.run.ways]))
        case "event":
            return march.choose(_best([_choice_worth(march, choice) for choice in march.choices]))
        case "growth":
            return march.choose(_best([_promotion_worth(promotion) for promotion in march.promotions]))
        case "market":
            return march.with_company(*provisioned(march.company, march.run.market, march.stakes)).choose()
        case "muster":
            march = march.with_company(provisioned(march.company, None, march.stakes)[0])
            return march.set_out(march.scenario())
        case "battle":
            return fought(march, march.session(), level)
        case _:
            return march.choose()


def played(march: March, level: Level, watch: Callable[[March, March], None] | None = None) -> March:
    """To its end. `watch` is shown each step's before and after."""
    while march.stage != "ended":
        before, march = march, decided(march, level)
        if watch:
            watch(before, march)
    return march
