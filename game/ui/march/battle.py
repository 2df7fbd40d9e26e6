"""A battle of the March. Each beat is kept, nothing can be loaded, and what is at stake stays in view."""

from functools import partial
from pathlib import Path
from statistics import median_low

from game.model.grid import Square
from game.model.state import State
from game.ui.battle.layout import GAP, Layout, lay_out
from game.ui.battle.screen import BattleScreen
from game.ui.board import Zone, goal_zones
from game.ui.kit.gui import Gui
from game.ui.march.stakes import LET_GO, StakesPanel
from game.ui.march.trek import Trek
from game.ui.march.withdrawal import WithdrawalScreen
from game.ui.screens.pause import PauseScreen
from game.words.goals import ending_text
from game.words.stakes import crowns
from game.words.translation import _


def _middle(squares: frozenset[Square]) -> Square:
    return median_low(x for x, _y in squares), median_low(y for _x, y in squares)


class MarchBattle(BattleScreen):
    def __init__(self, trek: Trek) -> None:
        self.trek = trek
        super().__init__(trek.app, trek.keeper.session(trek.march), autosave=False)
        self._stakes, self._noted = StakesPanel(trek.march), self.session.state
        self._zoom, self._in_view = 0, self.session.state

    def update(self, seconds: float) -> bool:
        changed = super().update(seconds)
        # An undo is no beat, and must be kept as well.
        if self.session.state is not self._noted:
            self._note_beat()
        if fault := self.trek.keeper.fault():
            self.app.toast(fault)
        return changed

    def _note_beat(self) -> None:
        self._noted = self.session.state
        self.trek.keeper.note(self.session)

    def _stays_on_the_field(self) -> bool:
        """There is no way back to it, and the loser will want to see what went wrong."""
        return super()._stays_on_the_field() or not self.session.state.has_won(self.trek.march.side)

    def _show_result(self) -> None:
        if ended := self.session.state.ended:
            self.trek.ending = ending_text(self.session.scenario, ended)
        self.trek.go(self.trek.march.settle(self.session))

    def _why_not_withdraw(self, state: State) -> str:
        may = self.trek.march.can_withdraw(state) and not self.board.busy
        return "" if may else _("The company can retreat on any turn of its own.")

    def _ask_to_withdraw(self) -> None:
        if refusal := self._why_not_withdraw(self.session.state):
            self.app.toast(refusal)
        else:
            self.app.push(WithdrawalScreen(self.trek, self.session))

    def _ask_to_let_go(self) -> None:
        march, session = self.trek.march, self.session
        if not march.can_let_go(session.state):
            return
        told, extra = _(LET_GO), march.extra(session)
        if extra and extra[1] == "open":
            told += " " + _("You also give up the second goal: {pay}.").format(
                pay=crowns(march.way.extra_pay)
            )
        self.app.confirm(
            _("Let them go?"), told, _("Let them go"), lambda: self.trek.go(march.let_go(session))
        )

    def pause(self) -> None:
        def withdraw() -> None:
            self.app.pop()
            self._ask_to_withdraw()

        self.app.push(PauseScreen(self.app, self.session, instead_of_saves={_("Retreat"): withdraw}))

    def close(self) -> None:
        try:
            self.trek.keeper.wait()
        finally:
            super().close()

    def rescue(self) -> Path | None:
        """It is on the disk already, and a save among the others could be played twice."""
        return None

    def _frame(self, gui: Gui, layout: Layout) -> None:
        """These fields are small, so the view backs away to keep everyone in it, until the player zooms."""
        first = not self._framed
        super()._frame(gui, layout)
        camera, state = self.board.camera, self.board.state
        if not first and (camera.square != self._zoom or not self.command.intent or state is self._in_view):
            return
        self._in_view = state
        fighters = [square for fighter in state.standing for square in fighter.squares]
        rows = [y for _x, y in fighters]
        if first:
            ground = (_middle(zone.squares) for zone in goal_zones(state))
            widest = gui.px(gui.window.w - 2 * (StakesPanel.WIDTH + GAP))
            camera.frame([*fighters, *ground, *state.story.highlight], widest)
        elif (max(rows) - min(rows) + 1) * camera.square > camera.clear.height:
            camera.frame(fighters, camera.square * state.grid.width)
        self._zoom = camera.square

    def draw(self, gui: Gui) -> None:
        sought = self.board.state.story.highlight if self.trek.march.way.extra == "chest" else ()
        self.hud.zones = (Zone(frozenset(sought), _("Strongbox")),) if sought else ()
        super().draw(gui)
        if self.hud.long_log or self.hud.log.opened:
            return
        tools = lay_out(gui.window).tools
        column = tools.move(0, tools.h + 38).cut_right(StakesPanel.WIDTH)
        column.h = StakesPanel.TALLEST
        if not self.board.busy:
            self._stakes.look(self.session)
        refusal = self._why_not_withdraw(self.session.state)
        paint = partial(self._stakes.draw, gui, column, self._ask_to_withdraw, self._ask_to_let_go, refusal)
        shows = self._stakes.lines, self._stakes.beaten, refusal
        self.hud.stills.draw(gui, "stakes", column, shows, paint)
        self.board.camera.panels.append(gui.real(self._stakes.box))
