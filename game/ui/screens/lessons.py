"""The list of lessons, and the way from each to the next."""

from functools import partial

from game.play.lessons import lesson_files
from game.play.session import Session
from game.rules.setup.muster import opening_state
from game.storage.scenario import load_scenario
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.parts import page
from game.ui.kit.screen import Screen, Shell
from game.ui.navigation import enter
from game.ui.screens.course import Course
from game.ui.screens.summary import MapPicture
from game.words.translation import _

NEEDED = 7
"""The lessons that teach the game. The rest go further."""


class LessonsScreen(Screen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.names = [path.stem for path in lesson_files()]
        self.fields = [opening_state(load_scenario(path)) for path in lesson_files()]
        self.map = MapPicture()
        self._course = Course(app, "lessons")
        self.passed = self._course.passed
        self.chosen = next((n for n, name in enumerate(self.names) if name not in self.passed), 0)

    def update(self, seconds: float) -> bool:
        return self.map.update(seconds)

    def begin(self, number: int) -> None:
        self.chosen = number
        campaign = partial(self.app.home, partial(enter, self.app, "campaign.shelf:ShelfScreen"))
        count = NEEDED if number < NEEDED else len(self.names)
        onward: dict[str, Press] = {_("Next lesson"): self._next} if number + 1 < len(self.names) else {}
        if number + 1 == count:
            onward[_("To the campaign")] = campaign
        note = _("Lesson {number} of {count}").format(number=number + 1, count=count)
        session = Session(self.fields[number].scenario)
        self._course.play(self.names[number], session, _("All lessons"), onward, note)

    def _next(self) -> None:
        self.app.pop()
        self.begin(self.chosen + 1)

    def draw(self, gui: Gui) -> None:
        room = page(gui, self, _("Lessons"))
        shelf = gui.panel(room.cut_left(room.w * 0.31, 24))
        for number, box in gui.rows(shelf, "lessons", len(self.names), 52, 2):
            row = gui.item(
                box,
                f"{number + 1}. {self.fields[number].scenario.name}",
                partial(setattr, self, "chosen", number),
                selected=number == self.chosen,
                note=_("Passed") if self.names[number] in self.passed else _("Not yet passed"),
            )
            row.double = partial(self.begin, number)
            if row.focused and number == self.chosen:
                row.press = row.double
        room, field = gui.paper(room, 26), self.fields[self.chosen]
        gui.text(room.cut_top(38, 2), field.scenario.name, 30, face="title")
        gui.text(room.cut_top(26, 10), field.scenario.description, 17, "quiet", "italic")
        foot, begin = room.cut_bottom(44, 12), partial(self.begin, self.chosen)
        gui.button(
            foot.cut_right(190, 16), _("Begin"), begin, icon="play", primary=True, default=True, size=19
        )
        gui.text(
            foot,
            _("A lesson's dice are fixed. The chances it shows are those of a real battle."),
            14,
            "quiet",
        )
        self.map.draw(gui, room, field)


def first_lesson(app: Shell) -> None:
    """Straight into the first lesson, with the list behind it."""
    lessons = LessonsScreen(app)
    app.push(lessons)
    lessons.begin(0)
