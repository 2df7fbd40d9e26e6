"""Whether each type is worth its cost."""

from random import Random

from tools.simulate.balance.fields import TYPES, Table, cost, on_land, roll_band
from tools.simulate.balance.figures import table
from tools.simulate.balance.run import Maker, Run

BATTLES = 200
POINTS = 120


def band_round(kind: str, random: Random) -> list[str]:
    """About half its points are in this type."""
    core = [kind] * max(1, min(4, round(POINTS / 2 / cost([kind]))))
    return core + roll_band(random, max(POINTS - cost(core), cost(core) // 3), most=4)


def built_round(kind: str) -> Maker:
    def make(random: Random) -> Table:
        ours = band_round(kind, random)
        return on_land(
            random, ours, roll_band(random, cost(ours), [other for other in TYPES if other != kind], 9)
        )

    return make


def types(run: Run) -> str:
    cells = [(f"`{kind}`", cost([kind]), run.score(kind, built_round(kind), BATTLES)) for kind in TYPES]
    half = -(-len(cells) // 2)
    cells += [("", "", "")] * (len(cells) % 2)  # type: ignore[list-item]
    return table(
        ("Type", "Cost", "Wins") * 2, *(a + b for a, b in zip(cells[:half], cells[half:], strict=True))
    )
