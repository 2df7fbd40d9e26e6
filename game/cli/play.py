"""`atbay play`: straight onto the board."""

from typing import Annotated

import typer

from game.cli.common import Computers, Seed, Start, computers, open_start, reported


def play(
    scenario: Start,
    hotseat: Annotated[bool, typer.Option("--hotseat", help="Humans play every side but --ai's.")] = False,
    ai: Computers = None,
    seed: Seed = None,
) -> None:
    """Open a scenario or a save, straight onto the board."""
    from game.model.scenario import Scenario
    from game.play.saves import resume
    from game.play.session import Session

    with reported():
        start = open_start(scenario)
        chosen = computers(start if isinstance(start, Scenario) else start.scenario, ai)
    session = Session(start, seed=seed) if isinstance(start, Scenario) else resume(start)
    for side in session.seats:
        session.seat(side, chosen.get(side) or ("human" if hotseat else session.seats[side]))
    free = [side for side in session.seats if side not in chosen]
    if chosen and free and "human" not in session.seats.values():
        # Giving the player's usual side to the computer is a wish to play the other one.
        session.seat(free[0], "human")

    from game.ui.app import run
    from game.ui.battle.screen import BattleScreen

    run(lambda app: BattleScreen(app, session))
