"""What came of a victory, and after the last, the epilogue."""

from functools import partial

from game.model.campaign import Chapter
from game.model.story.phrasing import told
from game.play.campaign import Journey, trail
from game.ui.campaign.company import everyone_known
from game.ui.campaign.leaf import Leaf
from game.ui.campaign.page import ending_leaf, read_on
from game.ui.campaign.promotion import PromotionScreen
from game.ui.campaign.words import outcome_text
from game.ui.kit.gui import Gui
from game.ui.kit.screen import Screen, Shell
from game.words.company import promotion_effects
from game.words.translation import _


def go_on(app: Shell, journey: Journey) -> None:
    """To the promotions that are owed, and then to the page or the end that has been reached."""
    if journey.promotions_owed:
        app.push(PromotionScreen(app, journey, partial(read_on, app, journey)))
    else:
        read_on(app, journey)


def tell(app: Shell, journey: Journey, battle: int) -> None:
    """After a victory. Where a page follows, a leaf with nothing to say is left out."""
    screen = StoryScreen(app, journey, battle)
    if screen.leaf.text or screen.leaf.note or screen.leaf.picture or not (journey.page or journey.aftermath):
        app.push(screen)
    else:
        go_on(app, journey)


class StoryScreen(Screen):
    def __init__(self, app: Shell, journey: Journey, battle: int) -> None:
        super().__init__(app)
        self.journey, campaign, steps = journey, journey.campaign, journey.progress.trail
        chapter = campaign.chapters[battle]
        count = max(n for n, step in enumerate(steps, 1) if (step.stop, step.how) == (chapter.id, "won"))
        text = told(chapter.after, journey.memory(count))
        self.epilogue = journey.at_the_end and not (journey.wiped_out or campaign.after_victory(chapter))
        if self.epilogue:
            self.leaf = ending_leaf(journey, _("Epilogue"), text, chapter.picture)
        else:
            victory, dead = journey.progress.won[chapter.id], trail.dead(steps)
            faces = [each for id, each in everyone_known(journey).items() if id in victory.went]
            note = self._footnote(chapter, bool(victory.fell))
            self.leaf = Leaf(
                campaign, _("After"), chapter.name, text, note, chapter.picture, faces, victory.fell, dead
            )

    def _footnote(self, chapter: Chapter, some_fell: bool) -> str:
        campaign = self.journey.campaign
        notes = [outcome_text(campaign, chapter.outcome)]
        if gift := campaign.promotions.get(chapter.everyone or ""):
            notes.append(
                _("{name}, for everyone: {effects}. {description}").format(
                    name=gift.name, effects=promotion_effects(gift), description=gift.description
                )
            )
        elif some_fell and not (campaign.stakes.injuries or campaign.stakes.death):
            notes.append(_("Those who fell will be back on their feet for the next battle."))
        return " ".join(filter(None, notes))

    def _onward(self) -> None:
        self.app.pop()
        go_on(self.app, self.journey)

    def draw(self, gui: Gui) -> None:
        label = _("The end") if self.epilogue else _("Continue")
        gui.button(
            self.leaf.draw(gui).centred(220, 46), label, self._onward, primary=True, default=True, size=19
        )
