"""`atbay play`: straight onto the board."""

from typing import Annotated

import typer

from game.cli.arguments import At, Computers, Flags, Hardness, Seed, Start, WithCompany
from game.cli.opening import open_to_play


def play(
    scenario: Start,
    hotseat: Annotated[bool, typer.Option("--hotseat", help="Humans play every side but --ai's.")] = False,
    ai: Computers = None,
    seed: Seed = None,
    watch: Annotated[bool, typer.Option("--watch", help="Start again whenever the file is saved.")] = False,
    briefing: Annotated[
        bool, typer.Option("--briefing", help="Show the briefing and the deployment first.")
    ] = False,
    at: At = None,
    company: WithCompany = False,
    difficulty: Hardness = None,
    flags: Flags = None,
) -> None:
    """Open a scenario or a save, straight onto the board; or a campaign."""
    open_to_play(scenario, hotseat, ai, seed, watch, briefing, at, company, difficulty, flags)
