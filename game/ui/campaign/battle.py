"""A campaign's battle: it is counted when it ends, and leads back to the road."""

from collections.abc import Mapping
from functools import partial

from game.play.campaign import Journey, journey_of
from game.play.session import Session
from game.storage.files import FileError
from game.ui.battle.screen import BattleScreen
from game.ui.kit.focus import Press
from game.ui.kit.screen import Shell
from game.ui.navigation import enter
from game.words.translation import _


def keep(app: Shell, journey: Journey) -> None:
    """Save progress. If that fails the player is told, and plays on."""
    try:
        if told := journey.save():
            app.toast(told)
    except FileError as error:
        app.toast(_("Your progress was not saved. {cause}").format(cause=error))


def keep_mustering(app: Shell, journey: Journey) -> bool:
    """As `keep`. If another copy has moved the journey on, there is no muster to keep: back to the road."""
    before = journey.progress.run, journey.battle
    keep(app, journey)
    if moved := before != (journey.progress.run, journey.battle):
        app.toast(_("The campaign has moved on in another copy of At Bay."))
        app.home(partial(enter, app, "campaign.road:RoadScreen", journey))
    return not moved


def campaign_battle(app: Shell, journey: Journey, session: Session) -> BattleScreen:
    number, notes = journey.battle, dict(session.notes)
    awaited = journey.awaits(notes)

    def count() -> None:
        # The screen's own session, since a restart replaces the first.
        battle = next(screen for screen in reversed(app.screens) if isinstance(screen, BattleScreen))
        if journey.count(battle.session):
            keep(app, journey)

    def to_road(then: str = "", *arguments: object) -> None:
        def go() -> None:
            enter(app, "campaign.road:RoadScreen", journey)
            if then:
                enter(app, then, journey, *arguments)

        app.home(go)

    def buttons() -> tuple[Mapping[str, Press], str]:
        if not awaited:
            return {_("Continue"): to_road}, _(
                "The campaign has moved on since this was saved, so it does not count."
            )
        if journey.battle > number:
            return {_("Continue"): partial(to_road, "campaign.story:StoryScreen", number)}, ""
        again = partial(to_road, "campaign.muster:MusterScreen")
        return {_("Leave it for now"): to_road, _("Try again"): again}, ""

    return BattleScreen(app, session, buttons=buttons, on_end=count)


def loaded_battle(app: Shell, session: Session) -> BattleScreen:
    """A saved battle goes back into its campaign, or else is played alone."""
    try:
        if journey := journey_of(session):
            return campaign_battle(app, journey, session)
        cause = _("It is from a campaign that is not under way here.")
    except FileError as error:
        cause = str(error).partition("\n")[0]
    app.toast(_("This battle will be played alone. {cause}").format(cause=cause))
    return BattleScreen(app, session)
