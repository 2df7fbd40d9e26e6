"""What `atbay play` does. It needs no parser, so that the plainest commands can do without."""

from contextlib import suppress
from pathlib import Path

from game.cli.campaigns import trial
from game.cli.common import at_a_battle, computers, open_start, reported
from game.storage.files import FileError


def _installed_campaign(name: str) -> Path | None:
    from game.storage.installed import journey_keys
    from game.storage.scenario import find_scenario

    with suppress(FileError):  # a folder's name
        if (path := find_scenario(name)) in journey_keys():
            return path
    return None


def open_to_play(
    scenario: str,
    hotseat: bool = False,
    ai: list[str] | None = None,
    seed: int | None = None,
    watch: bool = False,
    briefing: bool = False,
    at: str | None = None,
    company: bool = False,
    difficulty: str | None = None,
    flags: list[str] | None = None,
) -> None:
    from game.model.scenario import Scenario
    from game.play.saves import resume
    from game.play.session import Session
    from game.storage.saves import Save
    from game.storage.scenario import find_scenario

    def begin(start: Scenario | Save) -> Session:
        chosen = computers(start if isinstance(start, Scenario) else start.scenario, ai)
        session = Session(start, seed=seed) if isinstance(start, Scenario) else resume(start)
        for side in session.seats:
            session.seat(side, chosen.get(side) or ("human" if hotseat else session.seats[side]))
        free = [side for side in session.seats if side not in chosen]
        if chosen and free and not session.people:
            # Giving the player's usual side to the computer is a wish to play the other one.
            session.seat(free[0], "human")
        return session

    with reported():
        journey = trial(scenario, at, company, difficulty, flags, resume=not (ai or hotseat))
        if journey and watch:
            raise FileError("--watch plays one scenario as it is written, so it cannot go with a campaign")
        on_the_road = journey and not (ai or hotseat) and (journey.page or briefing or not (at or company))
        if journey and not on_the_road:
            start: Scenario | Save = at_a_battle(journey).scenario(journey.usual_party())
        elif journey:
            from game.ui.app import run
            from game.ui.campaign.opening import first_screen
            from game.ui.campaign.shelf import ShelfScreen

            # An installed campaign is played for keeps, as from the menu.
            path = None if at or company or difficulty or flags else _installed_campaign(scenario)
            run(lambda app: ShelfScreen(app, path) if path else first_screen(app, journey))
            return
        else:
            start = open_start(scenario)
        if watch and isinstance(start, Save):
            raise FileError(f"{scenario}: --watch needs a scenario, and this is a save")
        if briefing and isinstance(start, Save):
            raise FileError(f"{scenario}: --briefing needs a scenario, and this is a save")
        if briefing and watch:
            raise FileError("--watch goes straight onto the board, so it cannot go with --briefing")
        session = begin(start)

    from game.ui.app import run
    from game.ui.screens.launch import battle_screen, briefing_screen

    if journey and not briefing:
        from game.ui.campaign.battle import campaign_battle

        session.notes |= journey.set_out(session.scenario).notes
        run(lambda app: campaign_battle(app, journey, session))
    elif watch:
        from game.ui.editor.watch import Watch

        run(lambda app: Watch(app, find_scenario(scenario), session, begin).screen)
    elif briefing:
        run(lambda app: briefing_screen(app, session.scenario, session.seats, seed))
    else:
        run(lambda app: battle_screen(app, session))
