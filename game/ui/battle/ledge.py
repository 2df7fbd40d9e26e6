"""The ledge under the board, with the recap and the orders on offer, and the notes that float above it."""

from functools import partial

from game.model.events import Engaged
from game.model.state import State
from game.ui.art.paint import BROWN, NIGHT
from game.ui.battle.command import Commander
from game.ui.battle.layout import GAP, Layout
from game.ui.battle.panels.bar import Bar
from game.ui.battle.panels.log import PITCH, TAIL, LogPanel
from game.ui.battle.panels.recap import draw_recap
from game.ui.battle.stills import Stills
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import caption
from game.words.field.ground import ground_at
from game.words.log.deeds import Deed


def _still_true(state: State, deed: Deed) -> bool:
    """A runner wins and loses engagements with all that it passes, and they end a square later."""
    if not isinstance(head := deed.head, Engaged):
        return True
    holder = state.fighters.get(head.unit)
    return holder is not None and any(held.over == head.other for held in holder.engagement.held)


class Ledge:
    def __init__(self, command: Commander, bar: Bar, log: LogPanel, stills: Stills) -> None:
        self.command, self.bar, self.log, self.stills = command, bar, log, stills
        self._recap: tuple[object, list[Deed]] = None, []

    def draw_asides(self, gui: Gui, layout: Layout, state: State, card_shown: bool) -> None:
        """Above the log's place: its end, if a card has taken that place, and the ground pointed at."""
        command, column = self.command, layout.long_log.copy()
        if card_shown:
            camera, right = command.board.camera, column.copy().cut_bottom(TAIL * PITCH + 12)
            bodies = [camera.rect_of(fighter.at, fighter.position.span) for fighter in state.standing]
            places = [right.move_to(left=left) for left in (right.left, layout.card.left, layout.sheet.left)]
            tail = min(places, key=lambda place: len(gui.real(place).collidelistall(bodies)))
            column.cut_bottom(tail.h + 4 if tail == right else 0)
            camera.panels.append(gui.real(tail))
            latest = self.log.latest(command.events)
            self.stills.draw(gui, "tail", tail, latest, partial(self.log.draw_tail, gui, tail))
        if (square := command.pointing.cursor or command.pointing.hover) and (
            ground := ground_at(state, square)
        ):
            caption(gui, column, *ground)

    def news(self, side: str) -> list[Deed]:
        """What has happened since the last turn of the side at the screen."""
        state = self.command.board.shown
        key = (self.log.latest(self.command.events), side, len(self.log.chronicle.turns))
        if key != self._recap[0]:
            ours = frozenset(f.id for f in state.fighters.values() if f.profile.side == side)
            news = self.log.chronicle.since_turn_of(ours)
            self._recap = key, [deed for deed in news if _still_true(state, deed)]
        return self._recap[1]

    def draw(self, gui: Gui, layout: Layout, side: str) -> None:
        intent, row = self.command.intent, layout.ledge.inset(GAP, 0).move(0, 2).inset(0, 1)
        gui.fill(gui.ground(layout.ledge.union(layout.foot.copy().cut_top(3))), NIGHT)
        gui.fill(layout.ledge.copy().cut_top(1), BROWN)
        self.bar.draw_offered(gui, row, intent)
        self.bar.draw_tray(gui, Box(layout.sheet.x, 0, layout.sheet.w, layout.ledge.top - 4), intent)
        news = self.news(side) if intent or self.command.prompt else None
        if news and len(self.log.chronicle.turns) > 1:
            recap = partial(draw_recap, gui, row, self.log, news)
            self.stills.draw(gui, "recap", row, self._recap[0], recap, solid=True)
