"""The road so far: the battles won, the story of each, and the one that comes next."""

import math
from functools import lru_cache, partial

from pygame import Surface

from game.model.campaign import Difficulty
from game.play import saves
from game.play.campaign import Journey
from game.rules.setup.muster import opening_state
from game.storage.saves import Save
from game.ui.art import paint
from game.ui.art.paint import CREAM, GOLD, INK
from game.ui.campaign.battle import campaign_battle, keep
from game.ui.campaign.muster import MusterScreen
from game.ui.campaign.promotion import PromotionScreen
from game.ui.campaign.story import StoryScreen
from game.ui.kit.focus import Press
from game.ui.kit.gui import BLUE, Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import page
from game.ui.kit.rich import Span
from game.ui.kit.screen import Screen, Shell
from game.ui.screens.summary import MapPicture
from game.words.goals import aims
from game.words.translation import _

STONES = 10
"""How many milestones are in view at once."""
TRACK = 64


def _bend(along: float) -> float:
    """How far down the track the road is, so many milestones along."""
    return TRACK / 2 + 9 * math.sin(along * 1.9 + 2)


@lru_cache(maxsize=2)
def _track(size: tuple[int, int], width: float, stones: int, walked: int) -> Surface:
    pitch = width / stones
    points = [((step / 12 + 0.5) * pitch, _bend(step / 12)) for step in range(12 * (stones - 1) + 1)]
    behind = points[: 12 * walked + 1]
    body = paint.line(points, "#15110f", 14) + paint.line(points, "#54463a", 9)
    return paint.render(body + paint.line(behind, "#d9b97c", 9), size, (0, 0, width, TRACK))


class RoadScreen(Screen):
    def __init__(self, app: Shell, journey: Journey) -> None:
        super().__init__(app)
        self.journey = journey
        self.map = MapPicture()
        self._in_hand = journey.battle_in_hand()
        self.choose(min(journey.battle, len(journey.campaign.chapters) - 1))

    def choose(self, battle: int) -> None:
        journey, self.chosen = self.journey, battle
        written = journey.campaign.chapters[battle].scenarios[journey.progress.difficulty]
        self.field = opening_state(
            journey.scenario(journey.usual_party()) if battle == journey.battle else written
        )

    def update(self, seconds: float) -> bool:
        return self.map.update(seconds)

    def _set_difficulty(self, difficulty: Difficulty) -> None:
        self.journey.set_difficulty(difficulty)
        keep(self.app, self.journey)
        self.choose(self.chosen)

    def _resume(self, save: Save) -> None:
        app = self.app
        app.home(lambda: app.push(campaign_battle(app, self.journey, saves.resume(save))))

    def draw(self, gui: Gui) -> None:
        journey = self.journey
        room = page(gui, self, journey.campaign.name)
        self._milestones(gui, gui.panel(room.cut_top(TRACK + 52, 16), 6))
        story, field = gui.paper(room, 26).columns([10, 11], 30)
        chapter, won = journey.campaign.chapters[self.chosen], self.chosen < journey.battle
        gui.text(
            story.cut_top(20),
            _("Battle {number} of {count}").format(
                number=self.chosen + 1, count=len(journey.campaign.chapters)
            ),
            16,
            "quiet",
            "italic",
        )
        gui.text(story.cut_top(42, 4), chapter.name, 32, face="title")
        gui.fill(story.cut_top(1, 12))
        if won:
            victory = journey.progress.won[chapter.id]
            told = (
                _("Won in round {round}, at attempt {attempt}. Difficulty: {level}.")
                if victory.defeats
                else _("Won in round {round}. Difficulty: {level}.")
            )
            level = journey.campaign.difficulties[victory.difficulty].name
            icon, line = (
                "check",
                told.format(round=victory.rounds, attempt=victory.defeats + 1, level=level),
            )
        else:
            icon, line = "flag", aims(self.field.scenario, self.field.scenario.side(chapter.side))
        foot = story.cut_bottom(min(66, gui.height(line, story.w - 30, 17, "semi", False)), 10)
        gui.icon(foot.cut_left(22, 8).cut_top(22), icon, "accent")
        gui.paragraph(foot, line, 17, "accent", "semi", terms=False)
        told = "\n\n".join(
            filter(None, [chapter.before or self.field.scenario.description, chapter.after * won])
        )
        gui.prose(story, f"story {self.chosen}", [Span(told, tip="")], 19, "serif")
        self._buttons(gui, field.cut_bottom(46, 14))
        self.map.draw(gui, field, self.field)

    def _buttons(self, gui: Gui, row: Box) -> None:
        app, journey = self.app, self.journey
        buttons: dict[str, Press] = {}
        if journey.finished:
            buttons[_("Epilogue")] = lambda: app.push(StoryScreen(app, journey, journey.battle - 1))
        elif self.chosen != journey.battle:
            buttons[_("Next battle")] = partial(self.choose, journey.battle)
        elif journey.promotions_owed:
            buttons[_("Promotion")] = lambda: app.push(PromotionScreen(app, journey))
        else:
            if self._in_hand:
                buttons[_("Resume round {round}").format(round=self._in_hand.label.round)] = partial(
                    self._resume, self._in_hand
                )
            buttons[_("Start afresh") if buttons else _("Muster")] = lambda: app.push(
                MusterScreen(app, journey)
            )
        for number, (label, press) in enumerate(buttons.items()):
            first = number == 0
            box = row.cut_right(200 if first else 140, 10)
            gui.button(box, label, press, primary=first, default=first, size=19 if first else 17)
        if self.chosen == journey.battle:
            levels, now = journey.campaign.difficulties, journey.progress.difficulty
            names, tip = (
                {id: each.name for id, each in levels.items()},
                "\n".join([_("Difficulty"), levels[now].description]),
            )
            gui.choice(row.cut_left(170).inset(0, 5), _("Difficulty"), names, now, self._set_difficulty, tip)

    def _milestones(self, gui: Gui, room: Box) -> None:
        chapters, reached = self.journey.campaign.chapters, self.journey.battle
        first = max(0, min(len(chapters) - STONES, self.chosen - STONES // 2))
        shown = range(first, min(len(chapters), first + STONES))
        track = room.copy().cut_top(TRACK)
        gui.image(track, _track(gui.real(track).size, track.w, len(shown), reached - first))
        for number, cell in zip(shown, room.columns(len(shown), 0), strict=True):
            known, name = number <= reached, chapters[number].name
            stone = Box(0, 0, 36, 36)
            stone.center = (cell.centerx, cell.y + _bend(number - first))
            hot = known and gui.area(cell, name, partial(self.choose, number)).hot
            if number == self.chosen or hot:
                gui.plate(stone.inflate(10, 10), None, GOLD if number == self.chosen else "quiet", 2, 23)
            fill, edge, ink = (
                (BLUE.dark, BLUE.light, CREAM)
                if number < reached
                else (GOLD, INK, INK)
                if known
                else ("#282220", "line", "quiet")
            )
            gui.plate(stone, fill, edge, 2, 18)
            if number < reached:
                gui.icon(stone.inset(9), "tick", ink)
            else:
                gui.text(stone, str(number + 1), 18, ink, "title", "centre")
            if known:
                label = cell.cut_bottom(cell.h - TRACK).inset(3, 0)
                gui.paragraph(
                    label, name, 14, "accent" if number == self.chosen else "ink", "semi", "centre", False
                )
