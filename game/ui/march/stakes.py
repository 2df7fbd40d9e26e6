"""The panel over a battle that says what is at stake: heart, pay, the second goal, and who is in danger."""

from typing import NamedTuple

from game.model.state import State
from game.play.march.captain import is_hopeless
from game.play.march.run import March
from game.play.march.spoils import heart_lost
from game.play.session import Session
from game.rules.people.aftermath import keeps_injury, odds_of_the_fallen, percent
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.march.wayside import HEART, LAST_CHANCE, draw_heart
from game.words.stakes import crowns, odds_text, risk_text
from game.words.translation import N_, _

_STANDINGS = {
    "met": ("tick", "good", N_("As things stand, a victory would earn it.")),
    "open": ("coin", "ink", N_("It is paid only with a victory.")),
    "failed": ("cross", "quiet", N_("It can no longer be earned.")),
}
LET_GO = N_("The enemy is beaten. Let them go, and you win now, but take no loot from those who run.")
_SIZE = 14
_OUTMATCHED = 0.5
"""The company's strength against the foes'. Advice must come while there is still someone to take it."""


class _Line(NamedTuple):
    icon: str
    colour: str
    text: str
    tip: str


class StakesPanel:
    WIDTH, TALLEST = 176, 400

    def __init__(self, march: March) -> None:
        self._march = march
        self._seen: State | None = None
        self.lines: tuple[_Line, ...] = ()
        self.beaten = False
        """Whether the enemy may be let go."""
        self.box = Box(0, 0, 0, 0)

    def look(self, session: Session) -> None:
        """Only while the board is still, so that it tells of no blow before that is shown."""
        if session.state is not self._seen:
            self._seen = session.state
            self.beaten = self._march.can_let_go(session.state)
            self.lines = (
                *self._warning(session.state),
                *self._second_goal(session),
                *self._dangers(session),
                *self._outlook(session.state),
            )

    def _outlook(self, state: State) -> list[_Line]:
        """A hint is for one turn, and fights on to the last."""
        if not is_hopeless(self._march, state, _OUTMATCHED):
            return []
        tip = _("Half of you are down, and the enemy is far stronger. A retreat costs less than a rout.")
        return [_Line("warning", "accent", _("It may be time to retreat"), tip)]

    def _warning(self, state: State) -> list[_Line]:
        run, kind = self._march.run, self._march.way.kind
        if self._march.is_last_chance:
            return [_Line("heart", "bad", _(LAST_CHANCE), _(HEART))]
        if run.heart <= heart_lost(kind, "routed") and any(state.fighters[id].down for id in run.party):
            return [_Line("heart", "bad", _("If all fall, the march ends"), _(HEART))]
        return []

    def _second_goal(self, session: Session) -> list[_Line]:
        if not (extra := self._march.extra(session)):
            return []
        goal, (icon, colour, meaning) = extra[0], _STANDINGS[extra[1]]
        pay = self._march.way.extra_pay
        tip = _("Second goal: {pay} more").format(pay=crowns(pay))
        return [_Line(icon, colour, f"{goal}: +{pay}", f"{tip}\n{_(meaning)}")]

    def _dangers(self, session: Session) -> list[_Line]:
        state, company, stakes = session.state, self._march.company, self._march.stakes
        won, lost = (odds_of_the_fallen(company, stakes, state, result) for result in (True, False))
        lines = []
        for person in (person for person in company.people if person.id in state.fighters):
            name, fighter = person.name, state.fighters[person.id]
            if odds := won.get(person.id):
                text = _("{name} is down: {odds}% to die").format(name=name, odds=percent(odds))
                worse = _(
                    "If the field were lost now: {odds}%. Only a friend beside the fallen can carry them off."
                ).format(odds=percent(lost[person.id]))
                lines.append(_Line("skull", "bad", text, f"{text}\n{odds_text(odds)}.\n{worse}"))
            elif stakes.injuries and not fighter.down and keeps_injury(fighter, session.events):
                text = _("{name} will keep an injury").format(name=name)
                cause = _("A wound lasts once half the hit points are gone.")
                risk = risk_text(person, stakes, company.bandages)
                lines.append(_Line("wound", "accent", text, f"{text}\n{cause}\n{risk}".strip()))
        return lines

    def draw(self, gui: Gui, column: Box, withdraw: Press, let_go: Press, refusal: str) -> None:
        heights = [min(38, gui.height(line.text, column.w - 36, _SIZE, terms=False)) for line in self.lines]
        self.box = column.copy().cut_top(70 + 30 * self.beaten + sum(heights) + 3 * len(heights))
        room = gui.panel(self.box, 8)
        head = room.cut_top(22, 4)
        draw_heart(gui, head, self._march, 16, 0)
        gui.tip(head, _("A victory pays {pay}.").format(pay=crowns(self._march.way.pay)))
        gui.icon(head.cut_left(16, 4), "coin", "accent")
        gui.text(head, str(self._march.way.pay), 16, face="bold")
        for line, height in zip(self.lines, heights, strict=True):
            row = room.cut_top(height, 3)
            gui.tip(row, line.tip, True)
            gui.icon(row.cut_left(15, 5).cut_top(19), line.icon, line.colour)
            gui.paragraph(row, line.text, _SIZE, line.colour, terms=False)
        tip = _("Retreat\nLeave the battle with the whole company. You see the cost first.")
        gui.button(room.cut_bottom(26), _("Retreat"), withdraw, size=14, tip=tip, disabled=refusal)
        if self.beaten:
            room.cut_bottom(4)
            label, tip = _("Let them go"), _(LET_GO)
            gui.button(room.cut_bottom(26), label, let_go, primary=True, size=14, tip=tip, disabled=refusal)
