"""Play each level against the ones below it on mirrored maps, and print a table of win rates.

python -m tools.simulate.ladder [--only master:veteran] [--battles N] [--seed N] [--tuning] [--workers N]
"""

import argparse
from pathlib import Path

from game.model.components import Level
from game.model.scenario import Scenario
from game.play.simulate import Simulation, Tally, interval, simulate
from game.storage.scenario import load_scenario

MAPS = Path(__file__).parent / "maps"
RUNGS: tuple[tuple[Level, Level, int, float], ...] = (
    ("recruit", "random", 200, 0.95),
    ("veteran", "recruit", 400, 0.65),
    ("master", "recruit", 200, 0.75),
    ("master", "veteran", 200, 0.60),
)
"""The stronger level, the weaker, how many battles, and the win rate aimed at."""


def maps(*, tuning: bool = False) -> list[Scenario]:
    """The maps that are reported on, or else those on which the weights were set."""
    paths = sorted(MAPS.glob("*.toml"))
    return [load_scenario(path) for path in paths if path.name.startswith("tune_") == tuning]


def _play(scenario: Scenario, seats: dict[str, Level], battles: int, seed: int, workers: int | None) -> Tally:
    if workers == 1:
        return simulate(scenario, seats, battles, seed)
    with Simulation(scenario, seats, battles, seed, workers) as simulation:
        while not simulation.done:
            simulation.poll(1)
        return simulation.tally


def rung(
    fields: list[Scenario], strong: Level, weak: Level, battles: int, seed: int, workers: int | None
) -> tuple[list[int], int, int]:
    """The stronger level's wins on each map, the draws, and the battles played. Each seat has half."""
    each = max(1, battles // (2 * len(fields)))
    wins, draws = [0] * len(fields), 0
    for number, scenario in enumerate(fields):
        sides = [side.id for side in scenario.sides]
        for seat, (own, other) in enumerate((sides, sides[::-1])):
            # Every battle has dice of its own, as the interval supposes.
            dice = (seed * len(fields) + number) * 2 + seat
            tally = _play(scenario, {own: strong, other: weak}, each, dice, workers)
            wins[number] += tally.wins[own]
            draws += tally.draws
    return wins, draws, 2 * each * len(fields)


def main() -> None:
    pairs = [f"{strong}:{weak}" for strong, weak, _, _ in RUNGS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=pairs, metavar="STRONG:WEAK")
    parser.add_argument("--battles", type=int, help="for each pair, in place of its usual number")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tuning", action="store_true", help="use the tuning maps")
    parser.add_argument("--workers", type=int, help="by default, one to a core")
    args = parser.parse_args()
    fields = maps(tuning=args.tuning)
    print(f"| Match | Battles | Won | 95% interval | Aim | Drawn | {' | '.join(s.name for s in fields)} |")
    print("|---" * (6 + len(fields)) + "|")
    for strong, weak, usual, aim in RUNGS:
        if args.only and f"{strong}:{weak}" not in args.only:
            continue
        wins, draws, played = rung(fields, strong, weak, args.battles or usual, args.seed, args.workers)
        low, high = interval(sum(wins), played)
        by_map = " | ".join(f"{won * len(fields) / played:.0%}" for won in wins)
        print(
            f"| {strong} against {weak} | {played} | {sum(wins) / played:.1%} | {low:.0%}-{high:.0%} "
            f"| {aim:.0%} | {draws} | {by_map} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
