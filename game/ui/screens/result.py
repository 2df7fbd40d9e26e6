"""How a battle ended: who won, what it cost, and how the dice fell."""

from collections.abc import Mapping
from functools import partial

from game.model.events import Ended
from game.model.scenario import Side
from game.play.luck import Luck, luck
from game.play.saves import capture
from game.play.session import Session
from game.rules.story import ending
from game.ui.art.paint import GOLD, INK
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.pane import BAR
from game.ui.kit.rich import Span
from game.ui.kit.screen import Screen, Shell
from game.ui.navigation import enter
from game.ui.screens.summary import FACE, faces, side_heading
from game.words.goals import ending_text
from game.words.terms import mid_sentence
from game.words.translation import N_, _, ngettext

VERDICTS = (
    (0.05, N_("Very unlucky")),
    (0.25, N_("Unlucky")),
    (0.75, N_("Even luck")),
    (0.95, N_("Lucky")),
    (1.1, N_("Very lucky")),
)
LUCK_TIP = N_(
    "Luck\nEvery attack, save and opposed roll had an exact chance. This compares the number that "
    "succeeded with the number those chances would give on average."
)
SIDE_HEIGHT, LUCK_HEIGHT = 212, 88


def headline(session: Session) -> str:
    """A victory or a defeat if the humans were all on one team; otherwise, who won."""
    state, ended = session.state, session.state.ended
    if not ended or not ended.winner:
        return _("A draw")
    humans = {state.has_won(side) for side in session.people}
    if len(humans) == 1:
        return _("Victory") if humans.pop() else _("Defeat")
    return _("Victory to {side}").format(side=mid_sentence(session.scenario.side(ended.winner).name))


class ResultScreen(Screen):
    overlay = True

    def __init__(self, app: Shell, session: Session, buttons: Mapping[str, Press], note: str = "") -> None:
        """Each button closes it first; the last is the default. Escape closes it, to look at the field."""
        super().__init__(app)
        self.state, scenario = session.state, session.scenario
        self.buttons = buttons
        self._watch = lambda: enter(app, "screens.replay:ReplayScreen", capture(session, scenario.name))
        self.headline = headline(session)
        self.luck = {} if session.dice.even else luck(session.events, self.state)
        """Even dice leave nothing to luck."""
        self._side_height = SIDE_HEIGHT if self.luck else SIDE_HEIGHT - LUCK_HEIGHT
        ended = self.state.ended or Ended(None)
        story = ending(self.state)
        self.reason = _("Round {round}. {ending}").format(
            round=self.state.round.number, ending=ending_text(scenario, ended)
        )
        self.story = [Span("\n\n".join(filter(None, [story, note])), tip="")]

    def _leave(self, then: Press) -> None:
        self.app.pop()
        then()

    def draw(self, gui: Gui) -> None:
        sides = self.state.scenario.sides
        width = max(820, 296 * len(sides), min(1184, 170 * (len(self.buttons) + 2)))
        told = (
            min(190, gui.height(self.story, width - 60 - BAR, 18, "serif") + 2) if self.story[0].text else 0
        )
        room = gui.paper(gui.window.centred(width, self._side_height + told + 256), 30)
        gui.text(room.cut_top(56), self.headline, 48, face="title", align="centre")
        gui.text(room.cut_top(28, 12), self.reason, 18, "quiet", "italic", "centre")
        if 0 < told < 110:
            gui.paragraph(room.cut_top(told), self.story, 18, face="serif", align="centre")
        elif told:
            gui.prose(room.cut_top(told), "ending", self.story, 18, "serif")

        row = room.cut_bottom(44, 16)
        buttons = {_("See the field"): lambda: None, _("Watch replay"): self._watch} | dict(self.buttons)
        boxes = row.centred(min(row.w, 200 * len(buttons)), row.h).columns(len(buttons), 10)
        for (label, press), box in zip(buttons.items(), boxes, strict=True):
            last = box is boxes[-1]
            gui.button(box, label, partial(self._leave, press), primary=last, default=last)
        for side, box in zip(sides, room.cut_bottom(self._side_height).columns(len(sides), 16), strict=True):
            gui.plate(box, "#fbf3dc70", "#8a6520" if self.state.has_won(side.id) else "line")
            self._side(gui, box.inset(14, 10), side)

    def _side(self, gui: Gui, room: Box, side: Side) -> None:
        head = room.cut_top(28, 6)
        if self.state.has_won(side.id):
            gui.icon(head.cut_right(22, 6), "flag", "#8a6520")
        side_heading(gui, head, side)
        fighters = faces(gui, room.cut_top(FACE, 4), self.state, side)
        lost = sum(fighter.fallen for fighter in fighters)
        gui.text(
            room.cut_top(22, 6),
            _("Lost {lost} of {count}").format(lost=lost, count=len(fighters)) if lost else _("Lost nobody"),
            16,
            face="semi",
        )
        if self.luck:
            gui.fill(room.cut_top(1, 6))
            _luck(gui, room, self.luck[side.id])


def _luck(gui: Gui, room: Box, fortune: Luck) -> None:
    gui.tip(room, _(LUCK_TIP), focusable=True)
    head = room.cut_top(28, 2)
    verdict = next(words for limit, words in VERDICTS if fortune.percentile < limit)
    gui.text(head.cut_left(112, 4), _(verdict), 17, face="title")
    gauge = head.inset(6, 0).centred(head.w - 12, 4)
    gui.plate(gauge, "line", radius=2)
    gui.fill(gauge.centred(1.5, 14), "quiet")
    gui.plate(Box(gauge.x + gauge.w * fortune.percentile - 6, gauge.centery - 6, 12, 12), GOLD, INK, 1.4, 6)
    rolls = ngettext(
        "Won {won} of {count} roll; {expected} expected",
        "Won {won} of {count} rolls; {expected} expected",
        fortune.checks,
    ).format(count=fortune.checks, won=fortune.won, expected=f"{fortune.expected:.1f}")
    gui.text(room.cut_top(22), rolls, 15)
    damage = ngettext(
        "Rolled {count} damage; {expected} expected",
        "Rolled {count} damage; {expected} expected",
        fortune.damage,
    ).format(count=fortune.damage, expected=f"{fortune.expected_damage:.1f}")
    gui.text(room.cut_top(22), damage, 15)
