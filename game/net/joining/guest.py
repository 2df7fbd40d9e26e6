"""A guest: all that it knows of the game, kept up to date by `pump` on the thread that shows it."""

import secrets
import time
from collections import deque
from queue import Empty
from typing import assert_never

import msgspec

from game.model.scenario import Scenario
from game.model.state import State
from game.net import protocol as says
from game.net.joining.following import Following, field_of
from game.net.joining.line import Cut, GuestLine
from game.net.joining.mirror import Mirror
from game.net.refusals import denial_text
from game.play.answers import as_notes
from game.play.seats import Seat, as_seat
from game.storage.saves import SIZE_LIMIT
from game.storage.vetting import Unsound
from game.words.translation import _

_TIDINGS = msgspec.json.Decoder(says.Tidings)
_SLICE = 0.01
_KEPT = 200

News = says.Chatted | says.Pointed | says.Denied


class Guest:
    def __init__(
        self, line: GuestLine, code: str, name: str = "", side: str | None = None, watch: bool = False
    ) -> None:
        self.line = line
        self.room: says.Room | None = None
        self.setting: says.Setting | None = None
        self.field: State | None = None
        """The setting's fighters, as they stand."""
        self.mirror: Mirror | None = None
        """The latest battle. It is another one after a rematch, or if the host went back to a save."""
        self.news: deque[News] = deque(maxlen=_KEPT)
        """For whoever shows the game to take. All its text is tidy, and a refusal's is in this language."""
        self.connected = False
        self.parted = ""
        """Why it is no longer in the game, once that is so."""
        self._hello = says.Hello(
            says.DIALECT, code, says.tidy(name)[: says.NAME_LIMIT], side, watch, secrets.token_hex(16)
        )
        self._following: Following | None = None
        self._battle, self._size = "", 0
        self._in_step = False
        """Whether the mirror is of the battle that the host is now playing."""
        self._due: float | None = None
        self._standing: says.Standing | None = None
        line.open(self.hello)

    def hello(self) -> bytes:
        """What it says on each new connection: by then, it asks for the seat that it had."""
        return msgspec.json.encode(self._hello)

    @property
    def chair(self) -> says.Chair | None:
        room = self.room
        return next((it for it in room.chairs if it.here and it.name == room.you), None) if room else None

    @property
    def scenario(self) -> Scenario:
        """Once it has been let in."""
        assert self.setting
        return self.setting.scenario

    @property
    def hosting(self) -> bool:
        return self.room is not None and self.room.host == self.room.you

    @property
    def awaited(self) -> says.Chair | None:
        """Whom the host is waiting for, though the screen may not have got that far."""
        state = self._following.state if self._following and self._in_step else None
        if not (self.room and state and (question := state.question)):
            return None
        side = state.fighters[question.unit].profile.side
        return next((chair for chair in self.room.chairs if chair.side == side), None)

    @property
    def saw_the_end(self) -> bool:
        return bool(self._following and self._following.state.ended)

    @property
    def seconds_left(self) -> float | None:
        return max(0, self._due - time.monotonic()) if self._due and self._in_step else None

    def send(self, request: says.Request) -> None:
        self.line.send(msgspec.json.encode(request))

    def stand(self, standing: says.Standing) -> None:
        """Tell the host the player's standing choices, if it does not have them."""
        if self._in_step and self.chair and standing != self._standing:
            self._standing = standing
            self.send(standing)

    def close(self) -> None:
        self.line.close()

    def pump(self, patience: float = 0) -> bool:
        """Take in what has come, waiting so long for the first of it. Says whether anything had."""
        self.line.check()
        until: float | None = None
        while not self.parted and (until is None or time.perf_counter() < until):
            try:
                data = self.line.inbox.get(timeout=0 if until else patience)
            except Empty:
                break
            until = until or time.perf_counter() + _SLICE
            if isinstance(data, Cut):
                self._part(data.cause)
                continue
            try:
                self._take(_TIDINGS.decode(data), len(data))
            except Exception as error:
                # As with a save, pending work can be wrong in more ways than can be listed.
                cause = says.tidy(str(error))[:200] or type(error).__name__
                self._part(_("The host sent something that cannot be played: {cause}").format(cause=cause))
                self.line.close()
        return until is not None

    def _part(self, cause: str) -> None:
        self.connected, self.parted, self._in_step = False, cause, False
        if self.mirror:
            self.mirror.may_answer = False

    def _take(self, message: says.Tidings, size: int) -> None:
        match message:
            case says.Setting():
                self.field, self.setting = field_of(message), message
            case says.Room():
                self._enter(message)
            case says.Joined():
                self._size = size
                self._join(message)
            case says.Played(changes):
                self._size += size
                if self._size > SIZE_LIMIT:
                    raise Unsound(_("its history is too long"))
                if self._in_step and self.mirror and self._following:
                    self.mirror.coming += self._following.add(changes)
                    self.mirror.may_answer |= bool(changes)
                    self._caught_up(message.seconds)
            case says.Chatted(name, text):
                self.news.append(says.Chatted(says.tidy(name), says.tidy(text)))
            case says.Pointed(name, at):
                if self.field and at in self.field.grid:
                    self.news.append(says.Pointed(says.tidy(name), at))
            case says.Denied(code, text, final):
                text = denial_text(code) or says.tidy(text) or denial_text("closed")
                if final:
                    self._part(text)
                    return
                self.news.append(says.Denied(says.tidy(code), text))
                if self.mirror and code != "too_late":
                    self.mirror.may_answer = self._in_step
            case _:
                assert_never(message)

    def _caught_up(self, seconds: int) -> None:
        self._due = time.monotonic() + seconds if seconds else None
        if self.saw_the_end:
            self.send(says.SawTheEnd())

    def _enter(self, room: says.Room) -> None:
        names = [room.you, room.host, *room.watchers, *(chair.name for chair in room.chairs)]
        sides = [side.id for side in self.setting.scenario.sides] if self.setting else None
        if [chair.side for chair in room.chairs] != sides or any(name != says.tidy(name) for name in names):
            raise Unsound(_("its seats are not those of its sides"))
        self.room, self.connected = room, True
        self._in_step &= room.phase in ("battle", "over")
        side = self.chair.side if self.chair else None
        self._hello = msgspec.structs.replace(self._hello, code=room.code, side=side, watch=side is None)
        self._seat_everyone()

    def _join(self, joined: says.Joined) -> None:
        if not self.setting or not self.room or joined.scenario.sides != self.setting.scenario.sides:
            raise Unsound(_("its seats are not those of its sides"))
        old, mirror = self._following, self.mirror
        new = self._following = Following(joined.scenario, joined.history, old.dice if old else None)
        same = old and mirror and (self._battle, mirror.scenario) == (joined.battle, joined.scenario)
        if old and mirror and same and new.history[: len(old.history)] == old.history:
            mirror.coming += new.history[len(old.history) :]
        else:
            mirror = self.mirror = Mirror(joined.scenario, new.history, self.send)
        mirror.notes = as_notes(joined.openings) | mirror.notes
        self._battle, self._in_step, self._standing, mirror.may_answer = joined.battle, True, None, True
        self._caught_up(joined.seconds)
        self._seat_everyone()

    def _seat_everyone(self) -> None:
        if self._in_step and self.mirror and self.room:
            for chair in self.room.chairs:
                other = as_seat(chair.level) if chair.level else Seat()
                self.mirror.seat(chair.side, "human" if chair is self.chair else other)
