"""How long the computer thinks, in CPU time: python -m tools.bench.ai [--beside CHECKOUT] [CASE ...]

Each case runs in a fresh process, on format-1 scenarios, and asks only what version 1.0 could answer.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import process_time

from game.ai.levels import choose
from game.model.components import Level
from game.model.grid import square_name
from game.model.questions import AskOrder
from game.model.scenario import Scenario
from game.play.session import Session
from game.play.simulate import simulate
from game.storage.scenario import load_scenario, parse_scenario

Figures = dict[str, float]

_ROOT = Path(__file__).resolve().parents[2]
_TYPES = ("town_guard", "man_at_arms", "halberdier", "cutthroat", "axeman", "archer")


def armies(width: int, height: int, each: int) -> Scenario:
    """Two like armies in ranks, 12 squares apart, on a field with scattered trees and brush."""
    rng, file = Random(1), min(each, height - 4)
    places = {
        (side, number): (front + back * (number // file), (height - file) // 2 + number % file)
        for side, front, back in (("west", width // 2 - 6, -1), ("east", width // 2 + 6, 1))
        for number in range(each)
    }
    rows = [
        "".join("." if (x, y) in places.values() else rng.choices(".T;", (92, 3, 5))[0] for x in range(width))
        for y in range(height)
    ]
    units = [
        f'{{ id = "{side}{n}", side = "{side}", type = "{_TYPES[n % 6]}", at = "{square_name(at)}" }}'
        for (side, n), at in places.items()
    ]
    board = "\n".join(rows)
    return parse_scenario(f"format = 1\nmap = '''\n{board}\n'''\nunits = [{', '.join(units)}]")


def thinking(scenario: Scenario, level: Level, battles: int, rounds: int) -> tuple[list[float], list[float]]:
    """Milliseconds for all the orders of each fighter's turn, and for each reaction."""
    turns, reactions = defaultdict[object, float](float), list[float]()
    for seed in range(battles):
        session = Session(scenario, {side.id: "human" for side in scenario.sides}, seed, keep_history=False)
        while (question := session.state.question) and session.state.round.number <= rounds:
            state, began = session.state, process_time()
            answer = choose(state, level, seed)
            spent = 1000 * (process_time() - began)
            if isinstance(question, AskOrder):
                turns[seed, state.round.number, question.unit] += spent
            else:
                reactions.append(spent)
            session.answer(answer)
    return list(turns.values()), reactions


def _turns(level: Level, scenario: Scenario, battles: int, rounds: int) -> Figures:
    turns, reactions = thinking(scenario, level, battles, rounds)
    who = f"`{level}`, {len(scenario.units)} fighters"
    return {
        f"{who}: median turn, ms": median(turns),
        f"{who}: 95th percentile turn, ms": quantiles(turns, n=20)[-1],
        f"{who}: median reaction, ms": median(reactions),
    }


def _seconds(scenarios: list[Scenario], level: Level, each: int) -> float:
    began = process_time()
    for scenario in scenarios:
        simulate(scenario, {side.id: level for side in scenario.sides}, each)
    return process_time() - began


def battles_a_second(level: Level, each: int) -> float:
    """On four format-1 maps, which are this checkout's whichever game plays them."""
    paths = sorted((_ROOT / "tools/bench/maps").glob("*.toml"))
    fields = [load_scenario(path) for path in paths]
    return each * len(fields) / _seconds(fields, level, each)


CASES: dict[str, Callable[[], Figures]] = {
    "recruit": lambda: _turns("recruit", armies(20, 14, 6), 4, 50),
    "veteran": lambda: _turns("veteran", armies(20, 14, 6), 4, 50),
    "master": lambda: _turns("master", armies(20, 14, 6), 1, 50),
    "host": lambda: _turns("veteran", armies(64, 44, 50), 1, 3),
    "recruits": lambda: {"`recruit`, 4 against 4: battles a second": battles_a_second("recruit", 30)},
    "veterans": lambda: {"`veteran`, 4 against 4: battles a second": battles_a_second("veteran", 4)},
    "war": lambda: {"`veteran`, 200 fighters: a battle, s": _seconds([armies(64, 44, 100)], "veteran", 1)},
}


def _measure(case: str, checkouts: Iterable[Path]) -> list[Figures]:
    """All at once, so that whatever else slows the machine slows each alike."""
    command = [sys.executable, "-P", __file__, "--raw", case]

    def figures(checkout: Path) -> Figures:
        found: Figures = json.loads(
            subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(checkout)})
        )
        return found

    with ThreadPoolExecutor() as waiters:
        return list(waiters.map(figures, checkouts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"all, or some of: {', '.join(CASES)}")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="time that checkout's game too")
    parser.add_argument("--raw", choices=CASES, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.raw:
        print(json.dumps(CASES[args.raw]()))
        return
    if unknown := set(args.cases) - set(CASES):
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    if args.beside and not (args.beside / "game").is_dir():
        parser.error(f"{args.beside} is not a checkout of the game")
    checkouts = {"This checkout": _ROOT} | ({args.beside.name: args.beside} if args.beside else {})
    print("| |", " | ".join(checkouts), "|\n" + "|---" * (1 + len(checkouts)) + "|")
    for case in args.cases or CASES:
        columns = _measure(case, checkouts.values())
        for row in columns[0]:
            print(f"| {row} |", " | ".join(f"{column[row]:.3g}" for column in columns), "|", flush=True)


if __name__ == "__main__":
    main()
