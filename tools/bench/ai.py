"""How long the computer thinks, in CPU time: python -m tools.bench.ai"""

from collections import defaultdict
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
from game.storage.scenario import parse_scenario
from tools.simulate.ladder import maps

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


def battles_a_second(level: Level, each: int) -> float:
    fields, began = maps(), process_time()
    for scenario in fields:
        simulate(scenario, {side.id: level for side in scenario.sides}, each)
    return each * len(fields) / (process_time() - began)


def main() -> None:
    skirmish, host = armies(20, 14, 6), armies(64, 44, 50)
    print("| Level | Fighters | Turns | Median | 95th percentile | A reaction, median |\n" + "|---" * 6 + "|")
    cases: tuple[tuple[Level, Scenario, int, int], ...] = (
        ("recruit", skirmish, 4, 50),
        ("veteran", skirmish, 4, 50),
        ("master", skirmish, 2, 50),
        ("veteran", host, 1, 3),
    )
    for level, scenario, battles, rounds in cases:
        turns, reactions = thinking(scenario, level, battles, rounds)
        print(
            f"| {level} | {len(scenario.units)} | {len(turns)} | {median(turns):.1f} ms "
            f"| {quantiles(turns, n=20)[-1]:.1f} ms | {median(reactions):.2f} ms |",
            flush=True,
        )
    print(
        f"\nRecruit against recruit, 4 against 4: {battles_a_second('recruit', 50):.1f} battles a CPU-second"
    )
    print(f"Veteran against veteran, 4 against 4: {battles_a_second('veteran', 5):.1f} battles a CPU-second")


if __name__ == "__main__":
    main()
