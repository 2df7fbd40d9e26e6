"""Sitting at the battle screen, with its own input events."""

from game.model.grid import parse_square
from game.model.questions import AskOrder
from game.ui.battle.screen import BattleScreen
from tests.ui.driver import Driver


class Table(Driver):
    def __init__(self, session, size=(1280, 720), scale=None, policies=(), **options):
        options.setdefault("autosave", False)
        self.session = session

        def screen(app):
            app.settings.policies = dict(policies)
            app.settings.reduced_motion = True
            self.screen = BattleScreen(app, session, **options)
            return self.screen

        super().__init__(screen, size, scale, blind=True)
        self.screen.board.camera.fit()
        self.settle()

    @property
    def state(self):
        return self.session.state

    @property
    def asked(self):
        return self.state.question and (self.state.question.unit, self.state.question.kind)

    @property
    def orders(self):
        return [event.order for event in self.session.events if hasattr(event, "order")]

    def events(self, kind):
        return [event for event in self.session.events if isinstance(event, kind)]

    def move(self, where, buttons=(0, 0, 0)):
        """And wait for the odds, which are worked out a slice to a frame."""
        position = super().move(where, buttons)
        self.think()
        return position

    def think(self):
        if self.screen.hud.attention.work_ahead():
            while self.screen.hud.attention.work_ahead():
                pass
            self.app.draw()

    def settle(self):
        """Skip to the next thing that a player is asked, or to the end."""
        self.screen.flow.skipping = True
        self.step()
        self.until(lambda: self.screen.flow.waiting or (self.state.ended and not self.screen.board.busy))

    def at(self, where):
        """The pixel of a square's name, a square or a fighter's id."""
        fighter = self.state.fighters.get(where)
        square = fighter.at if fighter else parse_square(where) if isinstance(where, str) else where
        return self.screen.board.camera.rect_of(square).center

    def play(self, *clicks):
        """Click buttons by their labels, which begin with a capital, and squares and fighters."""
        for where in clicks:
            self.click(where if where[0].isupper() else self.at(where))
            if self.screen.board.busy or not isinstance(self.state.question, AskOrder):
                self.settle()
            self.think()

    def lit(self):
        """The orders that can be pressed."""
        foot = self.app.gui.window.h - 70
        return [
            w.label
            for w in self.top.focus.widgets
            if w.press and not w.disabled and w.box.y > foot and w.action
        ]
