"""`atbay march`: whole marches, with the computer making every choice."""

import sys
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from game.cli.common import one_of, reported
from game.cli.simulate import INTERRUPTED, WORKERS_LOST, noting_ctrl_c
from game.storage.files import FileError

if TYPE_CHECKING:
    from game.play.march.run import March


def march(
    runs: Annotated[int, typer.Option(min=1, max=100_000)] = 10,
    seed: Annotated[int, typer.Option(help="Of the first march; each one after it has the next.")] = 1,
    ai: Annotated[str, typer.Option(metavar="LEVEL", help="Who fights the company's battles.")] = "veteran",
    company: Annotated[str | None, typer.Option(help="By default, each in turn.")] = None,
    rank: Annotated[int, typer.Option(min=0, help="0 is the gentle one.")] = 1,
    packs: Annotated[
        bool, typer.Option("--packs", help="With the march files in your scenario folder.")
    ] = False,
    chronicle: Annotated[bool, typer.Option("--chronicle", help="Print the story of each.")] = False,
    workers: Annotated[
        int | None, typer.Option(min=1, max=256, help="By default, one for each core.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="One JSON object, not a sentence.")] = False,
) -> None:
    """Play whole marches, with the computer making every choice."""
    from concurrent.futures import wait

    from game.model.components import Level
    from game.play.march.chronicle import as_text
    from game.play.march.run import March
    from game.play.march.trials import marches
    from game.storage.march.atlas import load_atlas, stock_atlas
    from game.storage.scenario import ScenarioError
    from game.words.terms import printable
    from game.workers import Workers, WorkersLost

    with reported():
        level = one_of("--ai", "level", ai, get_args(Level))
        atlas, faults = load_atlas() if packs else (stock_atlas(), ())
        if faults:
            raise ScenarioError(faults)
        start = company and one_of("--company", "company", company, atlas.starts)
        if rank >= len(atlas.ranks):
            raise FileError(f"--rank: the ranks are 0 to {len(atlas.ranks) - 1}, not {rank}")
    done, trouble = _Sum(), ""
    with noting_ctrl_c() as pressed, Workers(workers) as crew:
        try:
            for future in marches(crew, atlas, start, range(seed, seed + runs), rank, level):
                while not (pressed or wait([future], 0.2).done):
                    pass
                if pressed:
                    break
                done.add(ended := March(atlas, future.result()))
                if chronicle:
                    lines = map(printable, as_text(ended).split("\n"))
                    print(*lines, sep="\n", file=sys.stderr if json else sys.stdout, flush=True)
        except WorkersLost as lost:
            trouble = f": {lost}"
    if done.runs:
        print(done.as_json() if json else done.as_sentence(level))
    if done.runs < runs:
        print(f"Stopped after {done.runs} of {runs} marches{trouble}.", file=sys.stderr)
        raise typer.Exit(WORKERS_LOST if trouble else INTERRUPTED)


class _Sum:
    def __init__(self) -> None:
        self.runs = self.won = self.battles = self.deaths = 0

    def add(self, march: "March") -> None:
        self.runs += 1
        self.won += march.run.won
        self.battles += march.run.battles
        self.deaths += len(march.company.dead)

    def as_json(self) -> str:
        import json

        return json.dumps(vars(self))

    def as_sentence(self, level: str) -> str:
        from game.play.simulate import interval

        low, high = interval(self.won, self.runs)
        return (
            f"{level} won {self.won} of {self.runs} (95% interval {low:.0%} to {high:.0%}). A march had"
            f" {self.battles / self.runs:.1f} battles and {self.deaths / self.runs:.1f} deaths on average."
        )
