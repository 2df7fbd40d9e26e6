"""Win rates, veteran against veteran.

python -m tools.simulate.fairness battles|skirmishes [NAME...] [--battles N]

`battles` plays the single battles. `skirmishes` plays rolled warbands of equal cost, each pair on a new map,
and reports by seat, terrain, goal and type. Names narrow it to some battles, or to some goals.
"""

import argparse
from collections.abc import Sequence
from statistics import median

from game import SCENARIOS
from game.play.simulate import computer_seats, interval, simulate
from game.play.skirmish.contests import TERMS
from game.play.skirmish.plan import Contest
from game.play.skirmish.scenery import SCENERY
from game.play.skirmish.warbands import roster
from game.storage.scenario import load_scenario, scenario_files
from tools.simulate.skirmishes import Result, fight, skirmish


def rate(wins: float, battles: int) -> str:
    low, high = interval(wins, battles)
    return f"{wins / max(1, battles):4.0%} ({low:.0%}-{high:.0%}) of {battles}"


def single_battles(names: Sequence[str], battles: int, seed: int) -> None:
    for path in scenario_files(SCENARIOS / "battles"):
        if not names or any(name in path.stem for name in names):
            scenario = load_scenario(path)
            tally = simulate(scenario, computer_seats(scenario), battles, seed)
            first = rate(tally.team_wins(scenario.sides[0].id), battles)
            print(f"{path.stem:14} first side {first}, median {median(tally.rounds):g} rounds,", end=" ")
            print(f"{tally.draws} drawn, {tally.wins}", flush=True)


def _line(label: str, results: Sequence[Result], seat: int = 0) -> None:
    """A draw is shared."""
    if results:
        wins = sum(1 / len(r.plan.bands) if r.winner is None else r.winner == seat for r in results)
        drawn, rounds = sum(r.winner is None for r in results), median(r.rounds for r in results)
        print(f"{label:16} {rate(wins, len(results))}, median {rounds:g} rounds, {drawn} drawn")


def skirmishes(contests: Sequence[Contest], battles: int, seed: int, sides: int) -> None:
    results = [fight(skirmish(seed, number, "veteran", contests, sides)) for number in range(battles)]
    for seat in range(sides):
        _line(f"seat {seat + 1}", results, seat)
    print("\nThe first seat, by terrain and by goal")
    for terrain in SCENERY:
        _line(terrain, [result for result in results if result.plan.terrain == terrain])
    for contest in contests:
        _line(contest, [result for result in results if result.plan.contest == contest])
    if sides > 2:
        return
    print("\nThe warband with more of a type, sieges and draws aside")
    decided = [r for r in results if r.winner is not None and r.plan.contest != "siege"]
    for kind in roster():
        leads = [
            (r.plan.bands[0].fighters.count(kind) - r.plan.bands[1].fighters.count(kind))
            * (-1 if r.winner else 1)
            for r in decided
        ]
        if any(leads):
            print(f"{kind:16} {rate(sum(lead > 0 for lead in leads), sum(lead != 0 for lead in leads))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=("battles", "skirmishes"))
    parser.add_argument("names", nargs="*")
    parser.add_argument("--battles", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--sides", type=int, choices=(2, 3, 4), default=2)
    options = parser.parse_args()
    if options.what == "battles":
        single_battles(options.names, options.battles, options.seed)
        return
    if unknown := set(options.names) - set(TERMS):
        parser.error(f"no goal is called {unknown.pop()}; choose from {', '.join(TERMS)}")
    contests = [contest for contest in TERMS if contest in options.names or not options.names]
    skirmishes(contests, options.battles, options.seed, options.sides)


if __name__ == "__main__":
    main()
