"""Chat, and pings on the map, which outlast the lobby and each battle."""

from collections import deque
from typing import NamedTuple

from game.model.grid import Square, square_name
from game.net.joining.guest import Guest
from game.net.protocol import CHAT_LIMIT, Chat, Chatted, Pointed, Room
from game.ui.kit.focus import Press, Widget
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.pane import BAR
from game.ui.kit.rich import Span
from game.ui.kit.screen import Shell
from game.words.translation import _

FRESH, PING = 14.0, 3.0
"""Seconds for which a line stays over the board, and a ping on it."""


class Remark(NamedTuple):
    name: str
    """Empty for the game's own."""
    text: str
    when: float

    @property
    def spans(self) -> list[Span]:
        if not self.name:
            return [Span(self.text, "quiet", "italic", "")]
        return [Span(f"{self.name}: ", "accent", "bold", ""), Span(self.text, tip="")]


def _present(room: Room) -> list[str]:
    return [*(chair.name for chair in room.chairs if chair.here), *room.watchers]


class Talk:
    def __init__(self, app: Shell, guest: Guest) -> None:
        self._app, self._guest = app, guest
        self.remarks: deque[Remark] = deque(maxlen=60)
        self.pings: dict[str, tuple[Square, float]] = {}
        """Each person's last, and when."""
        self.now = 0.0
        self.draft = ""
        self._room: Room | None = None

    @property
    def fresh(self) -> list[Remark]:
        return [remark for remark in self.remarks if self.now - remark.when < FRESH][-3:]

    def listen(self, seconds: float) -> None:
        self.now += seconds
        self.pings = {name: ping for name, ping in self.pings.items() if self.now - ping[1] < PING}
        room, before = self._guest.room, self._room
        if room and before and room is not before:
            now, then = _present(room), _present(before)
            for name in (name for name in now if name not in then):
                self._note(_("{name} has joined.").format(name=name))
            for name in (name for name in then if name not in now):
                self._note(_("{name} has left.").format(name=name))
            if (before.phase, room.phase) == ("over", "lobby"):
                self._app.toast(_("The lobby is open for a rematch."))
        self._room = room
        while self._guest.news:
            news = self._guest.news.popleft()
            if isinstance(news, Chatted):
                self.remarks.append(Remark(news.name, news.text, self.now))
                self._app.sounds.play("click")
            elif isinstance(news, Pointed):
                self.pings[news.name] = news.at, self.now
                self._note(
                    _("{name} points at {square}.").format(name=news.name, square=square_name(news.at))
                )
                self._app.sounds.play("question")
            else:
                self._app.toast(news.text)

    def _note(self, text: str) -> None:
        self.remarks.append(Remark("", text, self.now))

    def draw(self, gui: Gui, room: Box, sent: Press = bool) -> Widget:
        """All that was said, over a line to type in, which it returns."""

        def send() -> None:
            if self.draft.strip():
                self._guest.send(Chat(self.draft))
                self.draft = ""
                sent()

        def key(pressed: str) -> bool:
            if pressed == "return":
                send()
            return pressed == "return" or bool(editing and editing(pressed))

        row = room.cut_bottom(36, 8)
        heights = [gui.height(remark.spans, room.w - BAR, 16, terms=False) for remark in self.remarks]
        with gui.scroll(room, "chat", sum(heights) + 3 * len(heights), follow=True) as inside:
            for remark, height in zip(self.remarks, heights, strict=True):
                gui.paragraph(inside.cut_top(height, 3), remark.spans, 16, terms=False)
        button = row.cut_right(76, 6)
        field = gui.field(
            row, _("Chat"), self.draft, self._retype, limit=CHAT_LIMIT, hint=_("Say something to everyone")
        )
        editing, field.key = field.key, key
        gui.button(button, _("Send"), send, size=16)
        return field

    def _retype(self, draft: str) -> None:
        self.draft = draft
