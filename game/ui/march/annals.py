"""Past marches, each with its chronicle."""

from collections.abc import Sequence
from functools import partial

from game.model.march.atlas import Atlas
from game.storage.march.record import Finished
from game.ui.kit.gui import Gui
from game.ui.kit.parts import page
from game.ui.kit.screen import Screen, Shell
from game.ui.march.chronicle import copy, spans_of
from game.words.translation import _, ngettext, stock


class AnnalsScreen(Screen):
    def __init__(self, app: Shell, atlas: Atlas, finished: Sequence[Finished]) -> None:
        super().__init__(app)
        self._atlas, self._finished, self.chosen = atlas, finished, finished[0]

    def draw(self, gui: Gui) -> None:
        room = page(gui, self, _("Past marches"))
        roll = gui.panel(room.cut_left(380, 24))
        for index, box in gui.rows(roll, "marches", len(self._finished), 54):
            march = self._finished[index]
            start = self._atlas.starts.get(march.start)
            facts = [
                _("Won") if march.won else _("Lost"),
                ngettext("{count} battle", "{count} battles", march.battles).format(count=march.battles),
                ngettext("{count} death", "{count} deaths", march.deaths).format(count=march.deaths),
            ]
            name, choose = (
                stock(start.name) if start else march.start,
                partial(setattr, self, "chosen", march),
            )
            gui.item(box, name, choose, selected=march is self.chosen, note=" · ".join(facts))
        room, text = gui.paper(room, 26), self.chosen.chronicle
        gui.button(room.cut_bottom(38, 8).cut_right(140), _("Copy"), partial(copy, self.app, text))
        gui.prose(room, f"chronicle {self.chosen.token}", spans_of(text), 18, "serif")
