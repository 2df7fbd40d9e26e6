"""Whether each type is worth its cost."""

from collections import Counter
from random import Random

from tools.simulate.balance.fields import TYPES, Table, cost, on_land, roll_band
from tools.simulate.balance.figures import Score, table
from tools.simulate.balance.run import Run

BATTLES = 1000
POINTS = 110


def even_match(random: Random) -> Table:
    """One warband is sure to hold a type drawn at random, so that the dearest are seen as often as any."""
    kind = random.choice(list(TYPES))
    ours = [kind, *roll_band(random, max(POINTS - cost([kind]), cost([kind]) // 4), most=5)]
    return on_land(random, ours, roll_band(random, cost(ours), most=9))


def lead(tables: Table) -> Counter[str]:
    """How many more of each type we have."""
    found = Counter[str]()
    for unit in tables["units"]:
        found[unit["type"]] += 1 if unit["side"] == "ours" else -1
    return found


def types(run: Run) -> str:
    bouts, wins = list(run.bouts("types", even_match, BATTLES)), {kind: list[float]() for kind in TYPES}
    for bout, score in zip(bouts, run.fight_each(bouts), strict=True):
        for kind, more in lead(bout.tables).items():
            wins[kind] += [score.wins if more > 0 else 1 - score.wins] * bool(more)
    cells: list[tuple[object, ...]] = [
        (f"`{kind}`", cost([kind]), len(won), Score(sum(won), len(won), {}) if won else "")
        for kind, won in wins.items()
    ]
    half = -(-len(cells) // 2)
    cells += [("",) * 4] * (len(cells) % 2)
    rows = (a + b for a, b in zip(cells[:half], cells[half:], strict=True))
    return table(("Type", "Cost", "Battles", "Wins") * 2, *rows)
