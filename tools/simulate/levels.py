"""Whether a lower level does better than a higher in any of the game's battles.

python -m tools.simulate.levels [BATTLE ...] [--levels recruit veteran] [--battles N] [--seed N] [--workers N]

Each level takes each side in turn, on the same dice, against veterans. The exit status is 1 if one does.
"""

import argparse
from itertools import combinations
from math import sqrt
from typing import get_args

from game import SCENARIOS
from game.model.components import Level
from game.play.simulate import battle_seed, play_out
from game.storage.scenario import find_scenario, load_scenario
from game.workers import Workers

_BEYOND_NOISE = 2.5
"""Standard errors. With some twenty rows, one in two runs would show a false alarm at the usual two."""


def _winners(name: str, side: str | None, level: Level, battles: int, seed: int) -> list[str | None]:
    """The team that wins each battle, with this side at this level."""
    scenario = load_scenario(find_scenario(name))
    seats: dict[str, Level] = {each.id: level if each.id == side else "veteran" for each in scenario.sides}
    outcomes = (play_out(scenario, seats, battle_seed(seed, number)) for number in range(battles))
    return [outcome.winner and scenario.side(outcome.winner).team for outcome in outcomes]


def does_better(lower: list[bool], higher: list[bool]) -> bool:
    """By McNemar's test, which counts only the dice on which one won and the other did not."""
    up = sum(low and not high for low, high in zip(lower, higher, strict=True))
    down = sum(high and not low for low, high in zip(lower, higher, strict=True))
    return up - down > _BEYOND_NOISE * sqrt(up + down)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="BATTLE", help="by default, all the single battles")
    parser.add_argument("--levels", nargs="+", choices=get_args(Level), default=["recruit", "veteran"])
    parser.add_argument("--battles", type=int, default=30, help="for each side at each level")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, help="by default, one to a core")
    args = parser.parse_args()
    levels, failed = [level for level in get_args(Level) if level in args.levels], False
    print(
        "| Battle | Side |", " | ".join(levels), "| Lower does better |\n" + "|---" * (3 + len(levels)) + "|"
    )
    with Workers(args.workers) as workers:
        for name in args.names or sorted(map(str, (SCENARIOS / "battles").glob("*.toml"))):
            scenario = load_scenario(find_scenario(name))
            seatings = {
                (side.id, level): (None if level == "veteran" else side.id, level)
                for side in scenario.sides
                for level in levels
            }
            playing = {
                seating: workers.submit(_winners, name, *seating, args.battles, args.seed)
                for seating in dict.fromkeys(seatings.values())
            }
            for side in scenario.sides:
                won = [
                    [team == side.team for team in playing[seatings[side.id, it]].result()] for it in levels
                ]
                upset = any(does_better(lower, higher) for lower, higher in combinations(won, 2))
                rates = " | ".join(f"{sum(each) / len(each):.0%}" for each in won)
                print(f"| {scenario.name} | {side.id} | {rates} | {'YES' if upset else 'no'} |", flush=True)
                failed |= upset
    return int(failed)


if __name__ == "__main__":
    raise SystemExit(main())
