"""A campaign's battle: it is counted when it ends, and leads back to the road."""

from collections.abc import Mapping
from functools import partial

from game.play.campaign import Journey, journey_of
from game.play.session import Session
from game.storage.files import FileError
from game.ui.battle.screen import BattleScreen, Buttons
from game.ui.campaign.company import colour_of
from game.ui.campaign.keeping import keep
from game.ui.campaign.story import go_on, tell
from game.ui.company.aftermath import AftermathScreen
from game.ui.kit.focus import Press
from game.ui.kit.screen import Shell
from game.ui.navigation import enter
from game.ui.screens.pause import PauseScreen
from game.words.translation import _


def giving_up_text() -> str:
    return _("This attempt counts as a defeat, and leaves no other mark.")


class CampaignBattle(BattleScreen):
    """To restart it is to give the attempt up, which cannot be done where the story goes on from a defeat."""

    def __init__(self, app: Shell, journey: Journey, session: Session, buttons: Buttons) -> None:
        self._journey = journey
        super().__init__(app, session, buttons=buttons, on_end=self._count)

    def _count(self) -> None:
        if self._journey.count(self.session):
            keep(self.app, self._journey)

    def _screen_for(self, session: Session) -> BattleScreen:
        return campaign_battle(self.app, self._journey, session)

    def restart(self) -> None:
        if self._journey.give_up(self.session.notes):
            keep(self.app, self._journey)
        super().restart()

    def pause(self) -> None:
        journey, notes = self._journey, self.session.notes
        restart = None if journey.is_last_try(notes) or self.session.state.ended else self.restart
        cost = giving_up_text() * journey.awaits(notes)
        self.app.push(PauseScreen(self.app, self.session, restart, restart_cost=cost))


def campaign_battle(app: Shell, journey: Journey, session: Session) -> BattleScreen:
    campaign, notes, number = journey.campaign, dict(session.notes), journey.battle
    awaited, journey.aftermath = journey.awaits(notes), None
    steps = len(journey.progress.trail)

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

    return CampaignBattle(app, journey, session, buttons)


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
