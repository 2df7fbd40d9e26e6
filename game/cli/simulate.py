"""`atbay simulate`: many battles of the computer against itself, and what came of them."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.arguments import At, Computers, Flags, Hardness, ScenarioName, WithCompany
from game.cli.campaigns import trial
from game.cli.common import at_a_battle, computers, one_of, pairs, reported
from game.storage.files import FileError, write_whole

if TYPE_CHECKING:
    from game.model.scenario import Scenario
    from game.play.simulate import Players, Simulation, Tally

WORKERS_LOST, INTERRUPTED = 1, 130


def simulate(
    scenario: ScenarioName,
    ai: Computers = None,
    battles: Annotated[int, typer.Option(min=1, max=1_000_000)] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    workers: Annotated[
        int | None, typer.Option(min=1, max=256, help="By default, one for each core.")
    ] = None,
    rule: Annotated[
        list[str] | None,
        typer.Option(metavar="RULE=VALUE", help="Override a rule, as in warding=false or orders=shove,hook."),
    ] = None,
    heatmap: Annotated[Path | None, typer.Option(help="Draw where fighters fell to this PNG.")] = None,
    json: Annotated[bool, typer.Option("--json", help="One JSON object, not a table.")] = False,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="SIDE=FILE.py:FUNCTION", help="Give a side to your Python bot."),
    ] = None,
    program: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SIDE=COMMAND", help="Give a side to a program that speaks the referee's lines."
        ),
    ] = None,
    at: At = None,
    company: WithCompany = False,
    difficulty: Hardness = None,
    flags: Flags = None,
) -> None:
    """Play many battles of the computer against itself. A human's side is played by veteran."""
    from game.play.simulate import Simulation, computer_seats
    from game.storage.scenario import find_scenario, load_scenario

    with reported():
        if journey := trial(scenario, at, company, difficulty, flags):
            played = _overruled(at_a_battle(journey).scenario(journey.usual_party()), rule)
        else:
            played = _overruled(load_scenario(find_scenario(scenario)), rule)
        seats: Players = {**computer_seats(played, computers(played, ai)), **_own_bots(played, bot, program)}
        if heatmap and heatmap.suffix.lower() != ".png":
            raise FileError(f"{heatmap}: a picture's name must end in .png")
        with noting_ctrl_c() as pressed, Simulation(played, seats, battles, seed, workers) as simulation:
            trouble = _follow(simulation, pressed)
        tally = simulation.tally
        if tally.battles:
            _print_json(tally) if json else _print_table(tally, seats)
        if not simulation.done:
            print(
                f"Stopped after {tally.battles} of {battles} battle{'s' * (battles > 1)}{trouble}.",
                file=sys.stderr,
            )
            raise typer.Exit(WORKERS_LOST if trouble else INTERRUPTED)
        if heatmap:
            from game.ui.heatmap import heatmap_png

            write_whole(heatmap, heatmap_png(tally))


def _own_bots(scenario: "Scenario", functions: list[str] | None, programs: list[str] | None) -> "Players":
    from game.play.bots.own import OwnBot

    sides, bots = [side.id for side in scenario.sides], {}
    for option, values in (("--bot", functions), ("--program", programs)):
        for value in values or ():
            side, _, text = value.partition("=")  # a command may hold more of them
            if not text.strip():
                raise FileError(f"{option}: write the side first, as in `{sides[0]}={value}`")
            bots[one_of(option, "side", side, sides)] = OwnBot(
                "function" if option == "--bot" else "program", text.strip()
            )
    return bots


def _overruled(scenario: "Scenario", overrides: list[str] | None) -> "Scenario":
    from msgspec.structs import replace

    from game.storage.scenario.read.overrides import rule_value
    from game.storage.scenario.read.scenario import with_story_orders

    rules = scenario.rules
    for key, value in pairs("--rule", "RULE=VALUE", overrides):
        name = one_of("--rule", "rule", key, rules.__struct_fields__)
        rules = replace(rules, **{name: rule_value(name, value)})
    return with_story_orders(replace(scenario, rules=rules))


@contextmanager
def noting_ctrl_c() -> Iterator[list[int]]:
    pressed: list[int] = []
    before = signal.getsignal(signal.SIGINT)
    if before != signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)


def _follow(simulation: "Simulation", pressed: list[int]) -> str:
    """Wait for every battle, or for Ctrl-C. Gives the cause if anything else stops them."""
    from rich.console import Console
    from rich.progress import Progress

    from game.play.bots.program import BotFailed
    from game.workers import WorkersLost

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Fighting", total=simulation.battles)
        while not (simulation.done or pressed):
            try:
                simulation.poll(0.2)
            except WorkersLost as lost:
                return f": {lost}"
            except BotFailed as failure:
                raise FileError(str(failure)) from None
            bar.update(task, completed=simulation.tally.battles)
    return ""


def _print_json(tally: "Tally") -> None:
    import json
    from statistics import mean, median

    from game.play.simulate import interval

    result = {
        "battles": tally.battles,
        "wins": tally.wins,
        "draws": tally.draws,
        "orders": {side: dict(sorted(orders.items())) for side, orders in tally.orders.items()},
        "intervals": {side: interval(wins, tally.battles) for side, wins in tally.wins.items()},
        "rounds": {"median": median(tally.rounds), "mean": mean(tally.rounds), "most": max(tally.rounds)},
    }
    print(json.dumps(result))


def _print_table(tally: "Tally", seats: "Players") -> None:
    from statistics import median

    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Table

    from game.play.simulate import interval
    from game.rules.orders import ORDERS
    from game.words.terms import percent, printable

    battles, names = tally.battles, {side.id: printable(side.name) for side in tally.scenario.sides}
    wins = Table("Side", "Level", "Wins", "Rate", "95% interval", box=SIMPLE_HEAD)
    rows = [(names[side], str(seats[side]), count) for side, count in tally.wins.items()]
    for name, level, count in [*rows, ("Drawn", "", tally.draws)]:
        low, high = interval(count, battles)
        wins.add_row(name, level, str(count), percent(count / battles), f"{low:.0%} to {high:.0%}")
    orders = Table("Orders a battle", *names.values(), box=SIMPLE_HEAD)
    for kind in ORDERS:
        if kind != "end" and any(used[kind] for used in tally.orders.values()):
            orders.add_row(kind, *(f"{used[kind] / battles:.2f}" for used in tally.orders.values()))
    # A scenario's names are a stranger's text, not markup.
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(f"{printable(tally.scenario.name)}: {battles} battle{'s' * (battles != 1)}", wins)
    console.print(
        f"Rounds: median {median(tally.rounds):g}, from {min(tally.rounds)} to {max(tally.rounds)}", orders
    )
