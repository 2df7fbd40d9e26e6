"""Play each level against the ones below it, to the death and for goals, and print a table of win rates.

python -m tools.simulate.ladder [--only master:veteran] [--stake goals] [--battles N] [--seed N] [--tuning]
"""

import argparse
from collections import Counter
from pathlib import Path
from time import process_time
from typing import NamedTuple

from game.model.components import Level
from game.model.scenario import Scenario
from game.play.simulate import battle_seed, interval, play_out
from game.workers import Workers
from tools.simulate import journal
from tools.simulate.grounds import STAKES, ground

RUNGS: tuple[tuple[Level, Level, int, float], ...] = (
    ("recruit", "random", 100, 0.95),
    ("veteran", "recruit", 400, 0.78),
    ("master", "recruit", 100, 0.85),
    ("master", "veteran", 400, 0.65),
)
"""The stronger level, the weaker, how many battles for each stake, and the win rate aimed at."""


class Pair(NamedTuple):
    """Two battles on one map with the same dice, in which the levels change seats."""

    strong: Level
    weak: Level
    stake: str
    seed: int
    tuning: bool
    number: int


class Result(NamedTuple):
    """Of a pair, for the stronger level."""

    wins: int
    draws: int
    seconds: float


def both_seats(scenario: Scenario, strong: Level, weak: Level, dice: int) -> Result:
    began, sides = process_time(), [side.id for side in scenario.sides]
    wins = draws = 0
    for own, other in (sides, sides[::-1]):
        winner = play_out(scenario, {own: strong, other: weak}, dice).winner
        wins, draws = wins + (winner == own), draws + (winner is None)
    return Result(wins, draws, process_time() - began)


def maps(*, tuning: bool = False) -> list[Scenario]:
    """For scripts: a few of the maps that are reported on, or of those on which the weights are set."""
    return [ground(contests, 1, n, tuning=tuning) for contests in STAKES.values() for n in range(5)]


def rung(
    fields: list[Scenario], strong: Level, weak: Level, battles: int, seed: int, workers: int | None
) -> tuple[list[int], int, int]:
    """For scripts with maps of their own: the stronger level's wins on each, the draws, and the battles."""
    each = max(1, battles // (2 * len(fields)))
    with Workers(workers) as crew:
        playing = [
            [
                crew.submit(both_seats, field, strong, weak, battle_seed(seed, at * each + n))
                for n in range(each)
            ]
            for at, field in enumerate(fields)
        ]
        results = [[pair.result() for pair in pairs] for pairs in playing]
    draws = sum(result.draws for pairs in results for result in pairs)
    return [sum(result.wins for result in pairs) for pairs in results], draws, 2 * each * len(fields)


def _play(pair: Pair) -> Result:
    scenario = ground(STAKES[pair.stake], pair.seed, pair.number, tuning=pair.tuning)
    return both_seats(scenario, pair.strong, pair.weak, battle_seed(pair.seed, pair.number))


def _row(pairs: list[Pair], results: list[Result], aim: float) -> str:
    (strong, weak, stake, *_), played = pairs[0], 2 * len(pairs)
    wins, draws, seconds = map(sum, zip(*results, strict=True))
    low, high = interval(wins, played)
    contests, won, fought = STAKES[stake], Counter[str](), Counter[str]()
    for pair, result in zip(pairs, results, strict=True):
        won[contests[pair.number % len(contests)]] += result.wins
        fought[contests[pair.number % len(contests)]] += 2
    each = ", ".join(f"{contest} {won[contest] / fought[contest]:.0%}" for contest in fought)
    return (
        f"| {strong} against {weak} | {stake} | {played} | {wins / played:.1%} | {low:.0%}-{high:.0%} "
        f"| {aim:.0%} | {draws} | {seconds / played:.2f} | {each if len(contests) > 1 else ''} |"
    )


def main() -> None:
    matches = [f"{strong}:{weak}" for strong, weak, _, _ in RUNGS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=matches, metavar="STRONG:WEAK")
    parser.add_argument("--stake", choices=STAKES, help="by default, each in turn")
    parser.add_argument("--battles", type=int, help="for each row, in place of its usual number")
    parser.add_argument("--seed", type=int, default=1, help="makes the maps, the warbands and the dice")
    parser.add_argument("--tuning", action="store_true", help="use the tuning maps")
    parser.add_argument("--workers", type=int, help="by default, one to a core")
    parser.add_argument("--log", type=Path, help="keeps each result, so that a stopped run can go on")
    args = parser.parse_args()
    print("| Match | Stake | Battles | Won | 95% interval | Aim | Drawn | CPU s a battle | By contest |")
    print("|---" * 9 + "|")
    with Workers(args.workers) as workers:
        for strong, weak, usual, aim in RUNGS:
            if args.only and f"{strong}:{weak}" not in args.only:
                continue
            for stake in [args.stake] if args.stake else STAKES:
                numbers = range(max(1, (args.battles or usual) // 2))
                pairs = [Pair(strong, weak, stake, args.seed, args.tuning, number) for number in numbers]
                print(_row(pairs, journal.results(workers, _play, Result, pairs, args.log), aim), flush=True)


if __name__ == "__main__":
    main()
