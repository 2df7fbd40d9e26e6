"""A hosted game, from its lobby to its rematch. `server` brings it messages and the time."""

import secrets
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Literal, assert_never

import msgspec

from game.model.components import Level, Player
from game.model.record import Change
from game.model.state import State
from game.net import protocol as says
from game.net.addresses import new_code
from game.net.discovery import TITLE_LIMIT, Advert
from game.net.hosting.bout import STAND_IN, Bout
from game.net.hosting.door import Doorkeeper
from game.net.hosting.herald import Herald, tell, tell_if_new
from game.net.hosting.keeping import NOTE, Hosted, hosted_in
from game.net.hosting.lineup import Lineup, Venture
from game.net.hosting.seating import Seats, SideSeat, Visitor, unique_name
from game.net.hosting.secrecy import hosted_dice
from game.net.refusals import Denial, denial_text
from game.play.answers import as_notes, noted_openings
from game.play.autosave import Autosaver
from game.play.dice import Dice
from game.play.session import Session, first_dice
from game.storage.saves import Save

_REQUESTS = msgspec.json.Decoder(says.Request)
_UNREADABLE = (msgspec.MsgspecError, ValueError, RecursionError)


class Host:
    def __init__(
        self,
        start: Venture,
        levels: Mapping[str, Level | None],
        code: str | None = None,
        *,
        seed: int | None = None,
        clock: int | None = None,
        wait: float | None = None,
        autosave: bool = True,
    ) -> None:
        """A side with no level waits for a person: for one who has dropped, only `wait` seconds."""
        self._save = start if isinstance(start, Save) else None
        self.earlier = earlier = hosted_in(self._save.notes) if self._save else None
        self.lineup = Lineup(start.scenario if isinstance(start, Save) else start)
        names = earlier.names if earlier else {}
        self.seats = Seats(
            SideSeat(side.id, levels.get(side.id), says.tidy(names.get(side.id, "")))
            for side in self.lineup.written.sides
        )
        self.door = Doorkeeper(code or (earlier.code if earlier else new_code()))
        self.clock = (earlier.clock if earlier else 0) if clock is None else clock
        self.port = 0
        self.owed_the_ending = {seat.name for seat in self.seats.all if seat.name}
        """Who has followed this battle, and has not said that they know how it ended."""
        self.visitors: list[Visitor] = []
        """Those who have been let in."""
        self.bout: Bout | None = None
        self.on_changes: Callable[[Sequence[Change], State], object] = lambda changes, state: None
        self.saver: Autosaver | None = None
        self._seed, self._wait, self._autosave = seed, wait, autosave
        self._tickets = deque[str](maxlen=4 * says.MOST_PEOPLE)
        self._herald: Herald | None = None
        self._settings: dict[str | None, says.Setting] = {}

    @property
    def phase(self) -> Literal["lobby", "resuming", "battle", "over"]:
        if self.bout:
            return "over" if self.bout.session.state.ended else "battle"
        return "resuming" if self._save else "lobby"

    @property
    def _owner(self) -> Visitor | None:
        return next((visitor for visitor in self.visitors if visitor.owner), None)

    def advert(self) -> Advert:
        name, free = self.lineup.written.name[:TITLE_LIMIT], sum(seat.free for seat in self.seats.all)
        return Advert("atbay", says.DIALECT, self.port, name, self._owner.name if self._owner else "", free)

    # Hearing

    def hear(self, visitor: Visitor, data: bytes | str, now: float) -> None:
        """Call `tick` afterwards."""
        admitted = visitor in self.visitors
        if visitor.sent_away:
            return
        try:
            if not admitted:
                self._admit(visitor, data, now)
            elif visitor.allowance.spent(now) and not visitor.owner:
                raise Denial("too_fast", final=True)
            else:
                request = _request_in(data)
                self._grant(visitor, request)
                if isinstance(request, says.Reply):
                    return
        except Denial as denial:
            self.deny(visitor, denial.code, denial.final or not admitted, now)
        visitor.allowance.spend(now)

    def deny(self, visitor: Visitor, code: str, final: bool, now: float) -> None:
        tell([visitor], says.Denied(code, denial_text(code), final))
        if final:
            visitor.sent_away = True
            self.leave(visitor, now)
            visitor.wire.close()

    def leave(self, visitor: Visitor, now: float) -> None:
        with suppress(ValueError):
            self.visitors.remove(visitor)
        if self.phase == "lobby":
            self.seats.take(visitor, None)
        elif seat := self.seats.of(visitor):
            seat.holder, seat.left_at = None, now

    def _admit(self, visitor: Visitor, data: bytes | str, now: float) -> None:
        try:
            if msgspec.json.decode(data, type=says.Greeting).version != says.DIALECT:
                raise Denial("version")
            hello = msgspec.json.decode(data, type=says.Hello)
        except _UNREADABLE:
            raise Denial("malformed") from None
        known = bool(hello.ticket) and hello.ticket in self._tickets
        self.door.check(hello.code, visitor.wire.address, known or visitor.owner, now)
        for old in [each for each in self.visitors if known and each.ticket == hello.ticket]:
            self.deny(old, "replaced", True, now)
        name = unique_name(hello.name, self.visitors)
        seat = self.seats.wanted(hello, name)
        if not seat and sum(not self.seats.of(each) for each in self.visitors) >= says.MOST_PEOPLE - 4:
            raise Denial("full")
        visitor.name, visitor.ticket = name, hello.ticket
        self.visitors.append(visitor)
        if not known:
            self._tickets.append(hello.ticket)
        self._seat(visitor, seat)

    def _seat(self, visitor: Visitor, seat: SideSeat | None) -> None:
        if seat and self.bout and seat.name != visitor.name:
            self.bout.forget(seat.side)
        self.seats.take(visitor, seat)
        visitor.ready = self.phase == "resuming" and not visitor.owner
        visitor.told.pop(says.Joined, None)

    def _grant(self, visitor: Visitor, request: says.Request) -> None:
        seat, phase, grid = self.seats.of(visitor), self.phase, self.lineup.written.grid
        match request:
            case says.Hello():
                raise Denial("malformed")
            case says.Chat(text):
                if text := says.tidy(text):
                    tell(self.visitors, says.Chatted(visitor.name, text))
            case says.Point(at):
                _need(at in grid, "off_the_map")
                tell(self.visitors, says.Pointed(visitor.name, at))
            case says.Sit(side):
                _need(not (self.bout and seat), "not_now")
                self._seat(visitor, self.seats.free_one(side) if side else None)
            case says.SawTheEnd():
                self.owed_the_ending.discard(visitor.name)
            case says.Ready(ready):
                visitor.ready = ready
            case says.Assign() | says.SetClock() | says.Expel():
                _need(visitor.owner, "host_only")
                self._govern(request)
            case says.Rematch():
                _need(seat or visitor.owner, "no_seat")
                _need(phase in ("over", "lobby"), "not_now")
                if phase == "over":
                    self._back_to_lobby()
            case _ if seat is None:
                raise Denial("no_seat")
            case says.Enlist() | says.Deploy():
                assert seat
                _need(phase == "lobby", "not_now")
                self._prepare(seat, request)
            case says.Standing() | says.Reply():
                assert seat
                if not self.bout:
                    raise Denial("not_now")
                if isinstance(request, says.Reply):
                    self.bout.reply(seat.side, request)
                else:
                    self.bout.stand(seat.side, request)
            case _:
                assert_never(request)

    def _prepare(self, seat: SideSeat, request: says.Enlist | says.Deploy) -> None:
        if isinstance(request, says.Deploy):
            self.lineup.deploy(seat.side, request.squares)
        else:
            self.lineup.enlist(seat.side, request.fighters)
        self._settings.clear()

    def _govern(self, request: says.Assign | says.SetClock | says.Expel) -> None:
        if isinstance(request, says.SetClock):
            self.clock = request.seconds
            if self.bout:
                self.bout.restart_clock()
        elif isinstance(request, says.Expel):
            for visitor in [each for each in self.visitors if each.name == request.name and not each.owner]:
                self.door.code = new_code()
                self.deny(visitor, "expelled", True, 0)
        elif (seat := self.seats.named(request.side)).holder:
            raise Denial("seat_taken")
        elif self.bout or (self._save and seat.name):
            _need(not seat.level, "not_now")
            seat.stand_in, seat.left_at = request.level, None
        else:
            seat.level = request.level

    # Playing

    def tick(self, now: float) -> None:
        """Play on as far as can be done, and tell everyone what is new."""
        for seat in self.seats.all if self._wait is not None else ():
            if seat.free and seat.name:
                seat.left_at = now if seat.left_at is None else seat.left_at
                seat.stand_in = STAND_IN if now - seat.left_at >= (self._wait or 0) else seat.stand_in
        if not self.bout and self._all_ready():
            self._begin()
        elif not self.bout and self._owner:
            self._owner.ready = False  # its Start came just as someone stopped being ready
        if self.bout and self._herald:
            self.bout.play_on({seat.side: seat.chair.level for seat in self.seats.all}, self.clock, now)
            self._keep(self.bout.session, self._herald.untold)
            self._herald.publish(self.visitors, now)
        for visitor in self.visitors:
            self._update(visitor, now)

    def _all_ready(self) -> bool:
        if self._save and self._save.label.result:
            return True  # only its ending is left to tell
        seated = all(chair.level or chair.ready for chair in (seat.chair for seat in self.seats.all))
        return seated and (not self._owner or self._owner.ready)

    def _begin(self) -> None:
        save, scenario = self._save, self.lineup.scenario
        seats: dict[str, Player] = {seat.side: seat.level or "human" for seat in self.seats.all}
        dice = hosted_dice(save.state.dice if save else first_dice(scenario), self._seed)
        session = Session(
            scenario,
            seats,
            dice=Dice(save.state.dice if save else dice),
            history=save.history if save else (),
        )
        # A campaign's notes are left behind: a battle with guests in it is no part of that campaign.
        notes = save.notes if save else {}
        session.notes = as_notes(noted_openings(notes))
        session.notes["battle"] = notes.get("battle", "")[:32] if self.earlier else secrets.token_hex(4)
        self.bout = Bout(session)
        self._herald = Herald(self.bout)
        self.saver = Autosaver() if self._autosave and not session.state.ended else None
        if save:
            if self.saver and self.earlier:
                # With its old dice, by which it is known: it then goes on in the same files, and clears them.
                session.notes[NOTE] = notes[NOTE]
                self.saver.note(session)
                self.saver.wait()
            session.dice = Dice(dice)

    def _keep(self, session: Session, changes: Sequence[Change]) -> None:
        own = self._owner and self.seats.of(self._owner)
        names = {seat.side: seat.name for seat in self.seats.all}
        hosted = Hosted(self.door.code, self.port, names, own.side if own else None, self.clock)
        session.notes[NOTE] = msgspec.json.encode(hosted).decode()
        if changes:
            if self.saver:
                # On disk before anyone is told, so that no kill takes back what a guest has seen.
                self.saver.note(session, always=True)
                self.saver.wait()
            self.on_changes(changes, session.state)

    def _update(self, visitor: Visitor, now: float) -> None:
        seat = self.seats.of(visitor)
        side = seat.side if seat else None
        if side not in self._settings:
            self._settings[side] = self.lineup.seen_by(side, self._save)
        watchers = tuple(each.name for each in self.visitors if not self.seats.of(each))
        chairs, owner = tuple(each.chair for each in self.seats.all), self._owner.name if self._owner else ""
        room = says.Room(self.phase, chairs, watchers, visitor.name, self.door.code, owner, self.clock)
        tell_if_new(visitor, self._settings[side])
        tell_if_new(visitor, room)
        if self._herald and self._herald.welcome(visitor, side, now):
            self.owed_the_ending.add(visitor.name)

    # Ending

    def _back_to_lobby(self) -> None:
        self._put_away()
        self._save = self.earlier = None
        self._settings.clear()
        for visitor in self.visitors:
            visitor.ready = False
        for seat in self.seats.all:
            seat.name, seat.stand_in, seat.left_at = seat.name if seat.holder else "", None, None

    def _put_away(self) -> None:
        bout, saver, self.bout, self.saver = self.bout, self.saver, None, None
        self._herald = None
        try:
            if saver:
                saver.close()
        finally:
            if bout:
                bout.session.close()

    def close(self) -> None:
        for visitor in list(self.visitors):
            self.deny(visitor, "closed", True, 0)
        self._put_away()


def _request_in(data: bytes | str) -> says.Request:
    try:
        request: says.Request = _REQUESTS.decode(data)
    except _UNREADABLE:
        raise Denial("malformed") from None
    return request


def _need(condition: object, code: str) -> None:
    if not condition:
        raise Denial(code)
