"""A step of the road: the two or three ways on, side by side."""

from collections import deque
from functools import partial

from game.model.march.run import RoadWay
from game.play.march.fielding import side_on
from game.play.march.pages import way_option
from game.play.march.spoils import promotions_on
from game.rules.setup.muster import opening_state
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.march import prospects
from game.ui.march.chart import ICONS, KINDS
from game.ui.march.scenes import Glimpse, scene_of
from game.ui.march.trek import Trek
from game.ui.march.wayside import WaysideScreen, key_of
from game.words.translation import N_, _

WIDEST = 470
_CROP = 1.45
_GO = {"market": N_("Go to market"), "camp": N_("Make camp"), "event": N_("Go and see")}


class OffersScreen(WaysideScreen):
    def __init__(self, trek: Trek) -> None:
        super().__init__(trek)
        march, self.ways = trek.march, trek.march.run.ways
        self._options = [way_option(march, way) for way in self.ways]
        self._glimpses = [
            Glimpse(
                scene_of(march, way.kind, way.place)
                if way.kind in _GO
                else opening_state(march.scenario(way=way))
            )
            for way in self.ways
        ]
        self._turns = deque(self._glimpses)
        """One is painted in each frame."""

    def update(self, seconds: float) -> bool:
        self._turns.rotate()
        return any(glimpse.update(seconds) for glimpse in self._turns)

    def draw_body(self, gui: Gui, room: Box) -> None:
        self.pointed, count = None, len(self.ways)
        for number, box in enumerate(room.centred(min(room.w, count * WIDEST), room.h).columns(count, 18)):
            way, first = self.ways[number], len(gui.widgets)
            self._card(gui, gui.paper(box, 16), number, way)
            if (gui.mouse and box.collidepoint(gui.mouse)) or any(w.focused for w in gui.widgets[first:]):
                self.pointed = number

    def _card(self, gui: Gui, room: Box, number: int, way: RoadWay) -> None:
        head, foot = room.cut_top(50, 6), room.cut_bottom(40, 6)
        glimpse, option, fought = self._glimpses[number], self._options[number], way.kind not in _GO
        scenario, promotions = glimpse.state.scenario, promotions_on(way)
        if fought:
            prospects.draw_risk(gui, head, way, promotions)
        gui.icon(head.cut_left(30, 10), ICONS[way.kind], "bad" if way.kind == "set_piece" else "accent")
        battle = way.kind == "battle"
        gui.text(head.cut_top(29), option.text if battle else option.title, 23, face="title")
        gui.text(head, option.title if battle else _(KINDS[way.kind]), 15, "quiet", "italic")
        words = prospects.FOE + 11 + prospects.goals_height(gui, room.w, option.offer) if option.offer else 66
        picture, grid = room.cut_top(room.h - min(words, 150), 6), scenario.grid
        if fought:  # the picture may lose some of its flanks, but neither end, where the fighters stand
            high = min(picture.h, picture.w * grid.height / grid.width)
            picture = picture.centred(min(picture.w, high * _CROP * grid.width / grid.height), high)
        glimpse.draw(gui, picture)
        if offer := option.offer:
            foes = room.cut_top(prospects.FOE, 5)
            prospects.draw_foes(gui, foes, scenario, side_on(self.march.atlas, way))
            gui.text(foes, offer.band * (foes.w > 110), 15, "quiet", "italic")
            prospects.draw_goals(gui, room, offer)
        else:
            gui.paragraph(room.inset(2, 6), option.text, 18, face="serif", terms=False)
        button = foot.cut_right(124, 8) if fought else foot
        label = _(_GO.get(way.kind, N_("Fight")))
        gui.button(
            button, label, partial(self.trek.choose, number), primary=True, action=key_of(number), size=18
        )
        if fought:
            prospects.draw_pay(gui, foot, way, promotions)
