"""Battles that are played in order and ticked off: the lessons, and the puzzles."""

from collections.abc import Mapping

from game.play.lessons import passed_lessons, record_passed
from game.play.session import Session
from game.storage.files import FileError
from game.ui.battle.screen import BattleScreen
from game.ui.kit.focus import Press
from game.ui.kit.screen import Shell
from game.words.translation import _


class Course:
    def __init__(self, app: Shell, shelf: str) -> None:
        self._app, self._shelf = app, shelf
        try:
            self.passed = passed_lessons(shelf)
        except FileError as error:
            self.passed = set()
            app.toast(str(error))

    def play(
        self, name: str, session: Session, back: str, onward: Mapping[str, Press], note: str = ""
    ) -> None:
        """`back` is the label of the way out. A win also has `onward` and `note`, and a loss another try."""
        app = self._app

        def battle() -> BattleScreen:
            return next(screen for screen in reversed(app.screens) if isinstance(screen, BattleScreen))

        def won() -> bool:
            played = battle().session
            return any(map(played.state.has_won, played.people))

        def ways_on() -> tuple[Mapping[str, Press], str]:
            return {back: app.pop, **(onward if won() else {_("Try again"): battle().restart})}, note * won()

        def mark() -> None:
            if won():
                self._pass(name)

        app.push(BattleScreen(app, session, autosave=False, buttons=ways_on, on_end=mark))

    def _pass(self, name: str) -> None:
        self.passed.add(name)
        try:
            if set_aside := record_passed(self.passed, self._shelf):
                self._app.toast(set_aside)
        except FileError as error:
            self._app.toast(_("Your progress was not saved. {cause}").format(cause=error))
