"""What has happened since a player last acted: a strip of it, and a mark on each fighter that it touched."""

from collections import Counter
from collections.abc import Sequence

from game.model import events as e
from game.model.state import State
from game.ui.art.paint import DIM, GOLD
from game.ui.battle.panels.log import LogPanel
from game.ui.board import Note
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.rich import Span
from game.words.log.deeds import Deed
from game.words.translation import _, ngettext

SIZE = 14
_BETWEEN = Span("\u00a0\u00a0•\u00a0\u00a0", DIM)
_MORE = 84
_MOST_TOLD = 24
_GRAVITY: dict[type, int] = {e.Fell: 5, e.Wounded: 4, e.WardHeld: 3, e.WardPassed: 2, e.Hurt: 2, e.Arrived: 2}


def _gravity(deed: Deed) -> int:
    return deed.is_news + max(_GRAVITY.get(type(event), 0) for event in deed.events)


def draw_recap(gui: Gui, box: Box, log: LogPanel, news: Sequence[Deed]) -> None:
    """In order, on one line. If they do not all fit, the least grave give way, and the tip has them."""
    room, heading = box.copy(), _("Since your last turn")
    gui.text(room.cut_left(gui.measure(heading, SIZE, "bold"), 12), heading, SIZE, GOLD, "bold")
    gravest = sorted(news, key=_gravity)[: -_MOST_TOLD - 1 : -1]
    told = {deed: log.brief(deed) for deed in news if deed in gravest}

    def strip(deeds: Sequence[Deed]) -> list[Span]:
        spans = [span for deed in told if deed in deeds for span in (_BETWEEN, *told[deed])]
        return [span._replace(tip="") for span in spans[1:]]

    def width(deed: Deed) -> float:
        return sum(gui.measure(s.text, SIZE, s.face or "sans") + 1 for s in (_BETWEEN, *told[deed]))

    shown, left = list[Deed](), room.w - _MORE * (sum(map(width, told)) > room.w)
    for deed in gravest:
        if width(deed) <= left or not shown:
            left -= width(deed)
            shown.append(deed)
    gui.tip(box, "\n".join([heading, *("".join(span.text for span in each) for each in told.values())]), True)
    if more := len(news) - len(shown):
        words = ngettext("and {count} more", "and {count} more", more).format(count=more)
        gui.text(room.cut_right(_MORE), words, SIZE, "quiet", "italic", "right")
    gui.paragraph(room.centred(room.w, 19), strip(shown), SIZE)


def moments(state: State, news: Sequence[Deed]) -> tuple[Note, ...]:
    """For each fighter, the damage that it took and the worst that befell it."""
    damage, worst = Counter[str](), dict[str, tuple[int, str, str]]()
    for event in (event for deed in news for event in deed.events):
        match event:
            case e.Hurt(unit, _by, points):
                damage[unit] += points
                befell = (0, "", "")
            case e.WardHeld(_warder, unit):
                befell = (1, _("Held"), "ward")
            case e.Wounded(unit):
                befell = (2, "", "wound")
            case e.Fell(unit):
                befell = (3, state.fighters[unit].profile.name if unit in state.fighters else "", "skull")
            case _:
                continue
        worst[unit] = max(befell, worst.get(unit, befell))
    return tuple(
        Note(unit, words if icon == "skull" or not damage[unit] else f"{words} −{damage[unit]}".strip(), icon)
        for unit, (_rank, words, icon) in worst.items()
    )
