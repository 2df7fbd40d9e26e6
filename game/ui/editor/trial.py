"""A hundred battles of the computer against itself, with the win rates filling in as they finish."""

from math import ceil
from statistics import median

from game.model.components import Level
from game.model.scenario import Scenario
from game.play.simulate import Simulation, computer_seats, interval
from game.ui.art.icons import badge
from game.ui.art.paint import SIDE_COLOURS
from game.ui.kit.dialogs import SHEET_EXTRA, sheet
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.screen import Screen, Shell
from game.words.translation import _, ngettext
from game.words.vocabulary import word_for
from game.workers import WorkersLost

BATTLES = 100
_PAUSE = 0.25
"""Seconds before the workers are started, so that the sheet is up first."""


class TrialScreen(Screen):
    overlay = True

    def __init__(self, app: Shell, scenario: Scenario) -> None:
        super().__init__(app)
        self.scenario = scenario
        self.seats: dict[str, Level] = computer_seats(scenario)
        self.simulation: Simulation | None = None
        self._shown_for, self._lost = 0.0, False

    def update(self, seconds: float) -> bool:
        if self.simulation is None:
            self._shown_for += seconds
            if self._shown_for > _PAUSE:
                self.simulation = Simulation(self.scenario, self.seats, BATTLES)
            return False
        try:
            news = self.simulation.poll()
        except WorkersLost:
            self.simulation.close()
            self._lost = news = True
        if news and self.simulation.done:
            self.simulation.close()
        return news

    def close(self) -> None:
        if self.simulation:
            self.simulation.close()

    def draw(self, gui: Gui) -> None:
        tally = self.simulation.tally if self.simulation else None
        played, sides = tally.battles if tally else 0, self.scenario.sides
        title = (
            ngettext("{count} battle", "{count} battles", BATTLES).format(count=BATTLES)
            if played == BATTLES
            else _("Battle {number} of {count}…").format(number=played + 1, count=BATTLES)
        )
        title = _("Stopped: the workers keep dying") if self._lost else title
        room = sheet(gui, title, 720, 54 * len(sides) + 140 + SHEET_EXTRA)
        for side in sides:
            row, wins = room.cut_top(46, 8), tally.team_wins(side.id) if tally else 0
            gui.image(row.cut_left(26, 8), badge(side.colour, gui.px(24)))
            name, seat = row.cut_left(190, 10).rows((3, 2), 0)
            gui.text(name, side.name, 18, face="semi")
            gui.text(
                seat, _("played by {level}").format(level=word_for("level", self.seats[side.id])), 14, "quiet"
            )
            rate, spread = row.cut_right(90, 10).rows((3, 2), 0)
            bar = row.centred(row.w, 20)
            gui.plate(bar, "well", "line")
            if played:
                low, high = interval(wins, played)
                gui.plate(Box(bar.x, bar.y, bar.w * wins / played, bar.h), SIDE_COLOURS[side.colour].main)
                gui.text(rate, f"{wins / played:.0%}", 22, face="bold", align="right")
                gui.text(
                    spread,
                    _("{low} to {high}").format(low=f"{low:.0%}", high=f"{high:.0%}"),
                    14,
                    "quiet",
                    align="right",
                )
        if tally and played:
            rounds = median(tally.rounds)
            length = ngettext(
                "Draws: {draws}. Median length: {count} round.",
                "Draws: {draws}. Median length: {count} rounds.",
                ceil(rounds),
            ).format(draws=tally.draws, count=f"{rounds:g}")
            gui.text(room.cut_top(26, 2), length, 17)
        note = _(
            "The small figures are 95% intervals. Veteran takes a player's seat, and allies share their wins."
        )
        foot = room.cut_bottom(40, 8)
        gui.paragraph(room.cut_bottom(42), note, 15, "quiet", terms=False)
        label = _("Done") if played == BATTLES else _("Stop")
        gui.button(foot.cut_right(140), label, self.back, primary=True, default=True, key="close")
