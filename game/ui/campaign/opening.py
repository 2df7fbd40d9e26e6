"""Opening a campaign from the shelf or the command line."""

from game.play.campaign import Journey
from game.ui.campaign.keeping import keep
from game.ui.campaign.page import read_on
from game.ui.campaign.road import RoadScreen
from game.ui.kit.screen import Screen, Shell


def set_out(app: Shell, journey: Journey) -> None:
    """Onto the road, and the page that it has come to."""
    keep(app, journey)
    app.push(RoadScreen(app, journey))
    if not (journey.promotions_owed or (journey.at_the_end and journey.kept)):
        read_on(app, journey)


def first_screen(app: Shell, journey: Journey) -> Screen:
    """For a window that opens on it: the top screen, with those under it already in place."""
    set_out(app, journey)
    return app.screens.pop()
