"""Random boards and random orders, legal and not, for the property tests and the tools that scale them up."""

from random import Random
from typing import get_args

from msgspec.structs import replace

from game.model.components import Profile
from game.model.gear import SIZES, UNARMED, Size
from game.model.grid import Grid, Square, space
from game.model.orders import Act, Delay, Order, Strike, Swap, Walk, WalkKind
from game.model.questions import Answer, AskOrder
from game.model.scenario import Colour, Goal, Line, Paint, Scenario, Side, Trigger, Unit
from game.model.state import State
from game.rules.ground import fits
from game.rules.legality import legal_orders
from game.rules.orders import ADDED_KINDS, kinds_shaped
from game.rules.traits import stock_traits
from game.storage.scenario import make_unit, stock, usual_rules

_GROUND = tuple(zip(".,#~+^D*x", (80, 8, 8, 4, 5, 6, 3, 4, 2), strict=True))


def random_scenario(
    seed: int, width: int = 10, height: int = 7, fighters: int = 6, rounds: int = 6, format: int = 1
) -> Scenario:
    """Every size, weapon, feat and kind of ground, on two or three sides, now and then with a trigger."""
    rng = Random(seed)
    symbols, weights = zip(*_GROUND[: 4 if format == 1 else None], strict=True)
    grid = Grid(tuple("".join(rng.choices(symbols, weights, k=width)) for _ in range(height)))
    colours = get_args(Colour)[: rng.choice((2, 2, 3))]
    sides = tuple(Side(colour, colour.title(), colour, colour, "human") for colour in colours)
    free, units = sorted(grid.walkable - grid.doors), []
    for number in range(fighters + 1):
        size: Size = rng.choices(list(SIZES), (2, 12, 2, 1))[0]
        span = SIZES[size].span
        room = [at for at in free if fits(grid, at, span) and set(space(at, span)) <= set(free)]
        size, at = (size, rng.choice(room)) if room else ("medium", rng.choice(free))
        free = [square for square in free if square not in space(at, SIZES[size].span)]
        units.append(_random_unit(rng, f"f{number}", sides[number % len(sides)].id, size, at, format))
    spare, zone = units.pop(), tuple(rng.sample(free, 2))
    trigger = Trigger(
        rng.choice(("round", "wound", "engagement", "ward_held", "fall")),
        say=(Line("Here they come.", "f0"),),
        reinforce=(spare,),
        terrain=(Paint(tuple(rng.sample(sorted(grid.walkable), 3)), rng.choice("#~,")),),
        goals=(Goal(sides[0].id, "hold", "post", rounds=2),),
    )
    house_rules = {
        rule: rng.random() < 0.85 for rule in ("warding", "take_the_blow", "engagement", "called_shots")
    }
    sides = tuple(replace(side, wards_ready=format > 1 and rng.random() < 0.3) for side in sides)
    return Scenario(
        f"Random {seed}",
        grid,
        sides,
        tuple(units),
        replace(usual_rules(format), round_limit=rounds, orders=ADDED_KINDS, **house_rules),
        zones={"post": zone},
        goals=(Goal(sides[1].id, "reach", "post", count=2),) * (rng.random() < 0.3),
        triggers=(trigger,) * (rng.random() < 0.4),
        weapons=tuple(stock(format).weapons),
        format=format,
    )


def _random_unit(rng: Random, unit: str, side: str, size: Size, at: Square, format: int) -> Unit:
    armoury = stock(format)
    if format > 1 and rng.random() < 0.6:
        kind = rng.choice([id for id, each in armoury.types.items() if each.profile.size == size])
        return make_unit(kind, side, at, unit, format)
    rack = [weapon for weapon in armoury.weapons.values() if not (weapon.bare or weapon.secondary)]
    weapons = rng.choices(rack, [5 if weapon.reach else 1 for weapon in rack], k=rng.choice((0, 1, 2, 2, 2)))
    profile = Profile(
        unit,
        unit.upper(),
        side,
        side,
        max_hp=rng.randint(8, 45),
        size=size,
        speed=rng.choice((20, 30, 40)),
        bab=rng.randint(0, 12),
        strength=rng.randint(6, 20),
        dexterity=rng.randint(6, 20),
        will=rng.randint(-2, 5),
        acrobatics=rng.choice((None, 5)),
        bluff=rng.choice((None, 7)),
        armour=rng.choice([None, *armoury.armour.values()]),
        shield=rng.choice((None, None, "light", "heavy")),
        has_arms=(weapons or [UNARMED])[0].grip != "natural",
        feats=tuple(rng.sample(list(stock_traits()), rng.randint(0, 2))),
        body=armoury.bodies.get("beast" if (weapons or [UNARMED])[0].grip == "natural" else "human"),
    )
    return Unit(profile, at, tuple(weapons))


_KEENNESS = {"attack": 6, "ward": 6, "move": 4, "charge": 4, "grapple": 2, "disarm": 2, "sunder": 2}


def legal_answer(rng: Random, state: State) -> Answer:
    """Any legal answer, leaning to the orders that make something happen."""
    question = state.question
    assert question
    if not isinstance(question, AskOrder):
        return rng.choice(question.options)
    orders = legal_orders(state)
    kinds = sorted({order.kind for order in orders})
    kind = rng.choices(kinds, [_KEENNESS.get(kind, 1) for kind in kinds])[0]
    return rng.choice([order for order in orders if order.kind == kind])


def wild_order(rng: Random, state: State) -> Order:
    """An order of the right shape that is most often illegal."""
    units, path = [*state.fighters, "nobody"], [state.actor.at]
    for _ in range(rng.choice((0, 1, 1, 2, 3, 5, 14))):
        stride = 1 if rng.random() < 0.95 else 3
        path.append((path[-1][0] + rng.randint(-stride, stride), path[-1][1] + rng.randint(-stride, stride)))
    orders: list[Order] = [
        Walk(rng.choice(get_args(WalkKind)), tuple(path[1:])),
        Strike(rng.choice(kinds_shaped(Strike)), rng.choice(units)),
        Swap(rng.choice(("draw", "pickup")), rng.choice(state.scenario.weapons)),
        Delay(rng.choice(units)),
        Act(rng.choice(kinds_shaped(Act))),
    ]
    return rng.choices(orders, (4, 3, 1, 1, 1))[0]
