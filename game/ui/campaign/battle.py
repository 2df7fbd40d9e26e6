"""A campaign's battle: it is counted when it ends, and leads back to the road."""

from collections.abc import Mapping
from functools import partial

from game.play.campaign import Journey, journey_of
from game.play.session import Session
from game.storage.files import FileError
from game.ui.battle.screen import BattleScreen
from game.ui.campaign.company import colour_of
from game.ui.campaign.keeping import keep
from game.ui.campaign.story import go_on, tell
from game.ui.company.aftermath import AftermathScreen
from game.ui.kit.focus import Press
from game.ui.kit.screen import Shell
from game.ui.navigation import enter
from game.words.translation import _


def campaign_battle(app: Shell, journey: Journey, session: Session) -> BattleScreen:
    campaign, notes, number = journey.campaign, dict(session.notes), journey.battle
    awaited, journey.aftermath = journey.awaits(notes), None
    steps = len(journey.progress.trail)

    def count() -> None:
        # The screen's own session, since a restart replaces the first.
        battle = next(screen for screen in reversed(app.screens) if isinstance(screen, BattleScreen))
        if journey.count(battle.session):
            keep(app, journey)

    def to_road(then: Press = lambda: None) -> None:
        def go() -> None:
            enter(app, "campaign.road:RoadScreen", journey)
            then()

        app.home(go)

    def story() -> None:
        since = journey.progress.trail[steps:]
        if any((step.stop, step.how) == (campaign.chapters[number].id, "won") for step in since):
            tell(app, journey, number)
        else:
            go_on(app, journey)

    def reckoning() -> None:
        if result := journey.aftermath:
            colour, portraits = colour_of(campaign), campaign.portraits
            app.push(AftermathScreen(app, result, campaign.stakes, story, portraits=portraits, colour=colour))
        else:
            story()

    def buttons() -> tuple[Mapping[str, Press], str]:
        if not awaited:
            return {_("Continue"): to_road}, _(
                "The campaign has moved on since this was saved, so it does not count."
            )
        if not journey.awaits(notes):
            return {_("Continue"): partial(to_road, reckoning)}, ""
        again = partial(to_road, partial(enter, app, "campaign.muster:MusterScreen", journey))
        return {_("Not now"): to_road, _("Try again"): again}, ""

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
