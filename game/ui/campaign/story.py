"""What came of a victory, and after the last, the epilogue."""

from game.play.campaign import Journey
from game.ui.campaign.company import draw_faces
from game.ui.campaign.promotion import PromotionScreen
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.pane import BAR
from game.ui.kit.rich import Span
from game.ui.kit.scene import backdrop
from game.ui.kit.screen import Screen, Shell
from game.words.company import promotion_effects
from game.words.translation import _, ngettext

WIDTH = 860


def _tally(battles: int, rounds: int, defeats: int) -> str:
    """A message can agree with only one number, so each of the others brings its own phrase."""
    length = ngettext("in {count} round", "in {count} rounds", rounds).format(count=rounds)
    setbacks = (
        ngettext("with {count} defeat", "with {count} defeats", defeats).format(count=defeats)
        if defeats
        else _("with no defeats")
    )
    return ngettext(
        "{count} battle won {in_rounds}, {with_defeats}.",
        "{count} battles won {in_rounds}, {with_defeats}.",
        battles,
    ).format(count=battles, in_rounds=length, with_defeats=setbacks)


class StoryScreen(Screen):
    def __init__(self, app: Shell, journey: Journey, battle: int) -> None:
        super().__init__(app)
        self.journey, campaign = journey, journey.campaign
        self.chapter = campaign.chapters[battle]
        self.epilogue = battle == len(campaign.chapters) - 1
        self.victory = journey.progress.won[self.chapter.id]
        self.faces = [
            each for id, each in journey.company.items() if self.epilogue or id in self.victory.went
        ]

    def _onward(self) -> None:
        self.app.pop()
        if self.journey.promotions_owed:
            self.app.push(PromotionScreen(self.app, self.journey))

    def _footnote(self) -> str:
        if self.epilogue:
            won = self.journey.progress.won.values()
            rounds, defeats = sum(each.rounds for each in won), sum(each.defeats for each in won)
            return _tally(len(won), rounds, defeats)
        if gift := self.journey.campaign.promotions.get(self.chapter.everyone or ""):
            return _("{name}, for everyone: {effects}. {description}").format(
                name=gift.name, effects=promotion_effects(gift), description=gift.description
            )
        return _("Those who fell will be back on their feet for the next battle.") * bool(self.victory.fell)

    def draw(self, gui: Gui) -> None:
        backdrop(gui)
        campaign, story, note = self.journey.campaign, [Span(self.chapter.after, tip="")], self._footnote()
        told = min(gui.window.h - 400, gui.height(story, WIDTH - 88 - BAR, 20, "serif") + 2)
        room = gui.paper(gui.window.centred(WIDTH, told + 346 + 30 * bool(note)), 44).inflate(0, 24)
        over = campaign.name if self.epilogue else _("After")
        gui.text(room.cut_top(22), over, 17, "quiet", "italic", "centre")
        title = _("Epilogue") if self.epilogue else self.chapter.name
        gui.text(room.cut_top(46, 8), title, 38, face="title", align="centre")
        draw_faces(
            gui, room.cut_top(96, 6), campaign, self.faces, 72, () if self.epilogue else self.victory.fell
        )
        rule = room.cut_top(14, 10)
        for half in (
            Box(rule.x, rule.centery, rule.w / 2 - 16, 1),
            Box(rule.centerx + 16, rule.centery, rule.w / 2 - 16, 1),
        ):
            gui.fill(half)
        gui.icon(rule.centred(14, 14), "diamond", "quiet")
        label = _("The end") if self.epilogue else _("Onward")
        gui.button(
            room.cut_bottom(46, 10).centred(220, 46), label, self._onward, primary=True, default=True, size=19
        )
        if note:
            gui.text(room.cut_bottom(24, 6), note, 16, "accent", "semi", "centre")
        gui.prose(room, "story", story, 20, "serif")
