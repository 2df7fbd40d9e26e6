"""`atbay referee`: play a script with no window."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from game.cli.arguments import Computers, Seed, Start
from game.cli.common import computers, open_start, reported
from game.storage.files import FileError, read_bounded

LARGEST_SCRIPT = 8 * 2**20


def referee(
    scenario: Start,
    script: Annotated[str, typer.Argument(help="A file of orders, or - to answer standard input.")],
    json: Annotated[bool, typer.Option("--json", help="One JSON object a line, not prose.")] = False,
    even: Annotated[bool, typer.Option("--even", help="Dice not queued show half their sides.")] = False,
    seed: Seed = None,
    ai: Computers = None,
    save: Annotated[Path | None, typer.Option(help="Save the battle here at the script's end.")] = None,
    from_start: Annotated[bool, typer.Option("--from-start", help="Begin a save's battle anew.")] = False,
    ask: Annotated[
        bool, typer.Option("--ask", help="Send each question with its legal answers, and wait for one.")
    ] = False,
) -> None:
    """Play a script of orders with no window. Exits with 1 if an order was refused, 2 if unreadable."""
    from game.model.scenario import Scenario
    from game.play.referee import Referee, Refusal
    from game.play.reports import json_lines, prose_lines
    from game.play.saves import save_to
    from game.play.script import Unreadable

    refused = False
    with reported():
        start = open_start(scenario)
        played = start if isinstance(start, Scenario) else start.scenario
        judge = Referee(played if from_start else start, computers(played, ai), seed, even, ask=ask)
        word = (json_lines if json else prose_lines)(played)
        try:
            for report in judge.play(_lines(script)):
                refused = refused or isinstance(report, Refusal)
                for line in word(report):
                    print(line, flush=script == "-")
        except Unreadable as fault:
            raise FileError(f"{'<stdin>' if script == '-' else script}:{fault.line}: {fault}") from None
        if save:
            save_to(judge.finished(), save)
    raise typer.Exit(int(refused))


def _lines(script: str) -> Iterator[str]:
    from game.play.script import LONGEST_LINE

    source = sys.stdin.buffer if script == "-" else io.BytesIO(read_bounded(Path(script), LARGEST_SCRIPT))
    text = io.TextIOWrapper(source, encoding="utf-8-sig", errors="replace")
    return iter(lambda: text.readline(LONGEST_LINE + 1), "")
