"""Events gathered into deeds, each told in one line: a blow with its dice, its damage and its wound."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, field

from game.model import events as e
from game.model.checks import Contest
from game.model.orders import Strike, Walk
from game.model.scenario import Scenario
from game.words.field.bodies import part_name
from game.words.log.events import Log
from game.words.log.pieces import LogLine, Piece, phrase
from game.words.terms import signed
from game.words.translation import N_, _, ngettext

_STRUCK = (e.Attacked, e.Burned, e.Plunged, e.Manoeuvred, e.Stricken)
_UPSHOTS = (e.Hurt, e.Wounded, e.Fell, e.Dropped, e.Threw, e.Floored, e.Forced, e.Sundered, e.Foiled)
_FATES = (e.Healed, e.Transported, e.Departed, e.Converted, e.Equipped)
_NEWS = (
    *_STRUCK, *_FATES, e.WardHeld, e.WardPassed, e.Exposed, e.Breathed, e.BreathSpoiled, e.Arrived, e.GoalSet
)  # fmt: skip
_BLOWS = {
    "miss": N_("{unit} misses {target}"),
    "hit": N_("{unit} hits {target} for {damage}"),
    "critical": N_("{unit} hits {target} for {damage}, critical"),
    "automatic": N_("{unit} hits {target} for {damage}, critical"),
}


class Deed(Struct, eq=False):
    head: e.Event
    """The event that its line is about."""
    events: list[e.Event] = field(default_factory=list)
    """All that led to it and came of it, in order."""

    @property
    def is_news(self) -> bool:
        """Whether someone who had looked away must be told."""
        match self.head:
            case e.Engaged(_, _, bonus, change):
                return bool(bonus) and change != "kept"
            case e.Ordered(_, Strike(kind)) | e.Acted(_, kind):
                return kind in ("breathe", "ward")
            case _:
                return isinstance(self.head, (*_NEWS, *_UPSHOTS))


def _strikes(event: e.Event) -> bool:
    return isinstance(event, _STRUCK) or (isinstance(event, e.WardPassed) and event.took_blow)


def _leads_up(event: e.Event) -> bool:
    declined = isinstance(event, e.Answered) and event.answer == "no" and event.question != "blow"
    return isinstance(event, e.Rolled | e.Answered) and not declined


def _is_kept(event: e.Event) -> bool:
    return isinstance(event, e.Engaged) and event.change == "kept"


def _pair(deed: Deed) -> frozenset[str]:
    """The two whose engagement it turned, if that is all it tells."""
    head = deed.head
    return frozenset((head.unit, head.other) if isinstance(head, e.Engaged) and not _is_kept(head) else ())


def _is_aftermath(event: e.Event) -> bool:
    if isinstance(event, e.Rolled) and not isinstance(event.check, Contest):
        return event.check.rolls[0].kind in ("damage", "fire", "will", "harm")
    return isinstance(event, _UPSHOTS)


class Chronicle:
    """Keeps up with a list of events that grows, or is replaced. Words are found only when asked for."""

    def __init__(self, scenario: Scenario) -> None:
        self.log = Log(scenario)
        self._profiles = {unit.profile.id: unit.profile for unit in scenario.everyone}
        self._begin(())

    def _begin(self, events: Sequence[e.Event]) -> None:
        self._events, self._read = events, 0
        for unit, profile in self._profiles.items():
            self.log.show_side(unit, profile.side)
        self._pending: list[e.Event] = []
        self._open: Deed | None = None
        self._kept: Deed | None = None
        """The engagements that a new round has left as they were share one line."""
        self.deeds: list[Deed] = []
        self.turns: list[tuple[str, int]] = []
        """Whose turn began, and after how many deeds."""
        self.changes = 0

    def follow(self, events: Sequence[e.Event]) -> None:
        if events is not self._events or len(events) < self._read:
            self._begin(events)
        for event in events[self._read :]:
            self._hear(event)
        self._read = len(events)

    def _hear(self, event: e.Event) -> None:
        last = self._open
        if isinstance(event, e.Converted):
            self.log.show_side(event.unit, event.side)
        if isinstance(event, e.TurnBegan | e.Ordered | e.Stepped | e.RoundBegan):
            self._kept = None
        if isinstance(event, e.TurnBegan):
            self.turns.append((event.unit, len(self.deeds)))
            self._open = None
        elif isinstance(event, e.Ordered) and event.order.kind == "attack":
            self._open = None
        elif last and _strikes(last.head) and not self._pending and self._came_of(last, event):
            last.events.append(event)
            self.changes += not isinstance(event, e.Rolled)
        elif _leads_up(event):
            self._pending.append(event)
        elif self._kept and _is_kept(event):
            self._kept.events += [*self._pending, event]
            self._pending, self._open = [], None
            self.changes += 1
        elif self.log.entry(event):
            before = self.deeds.pop().events if last and self._goes_on(last.head, event) else []
            self._open = Deed(event, [*before, *self._pending, event])
            self._pending = []
            self.deeds.append(self._open)
            if not isinstance(event, e.Engaged) or _is_kept(event):
                self._kept = self._open if _is_kept(event) else None
            self.changes += 1

    def _came_of(self, deed: Deed, event: e.Event) -> bool:
        threw = isinstance(event, e.Armed) and any(isinstance(each, e.Threw) for each in deed.events)
        return _is_aftermath(event) or threw

    def _goes_on(self, head: e.Event, event: e.Event) -> bool:
        """Whether `event` takes over the line: a blow that of its engagement, a second move the first's."""
        match head, event:
            case e.Engaged(unit, other), e.Attacked(attack):
                return {unit, other} == {attack.attacker, attack.target}
            case e.Ordered(unit, Walk("move")), e.Ordered(mover, Walk("move")):
                return unit == mover
            case _:
                return False

    def dice(self, deed: Deed) -> list[LogLine]:
        """What a deed opens into. It is empty if the line says all."""
        lines = [line for event in deed.events if (line := self.log.entry(event))]
        return lines if len(lines) > 1 else []

    def line(self, deed: Deed) -> tuple[Piece, ...]:
        told = self._headline(deed)
        if isinstance(deed.head, e.Attacked) and deed.head.attack.provoked_by:
            told = phrase(_("Opportunity: {told}"), told=list(told))
        for clause in self._clauses(deed):
            told = phrase(_("{told}, {upshot}"), told=list(told), upshot=list(clause))
        return told

    def _headline(self, deed: Deed) -> tuple[Piece, ...]:
        say, hurt = self.log.say, next((each for each in deed.events if isinstance(each, e.Hurt)), None)
        match deed.head:
            case e.Attacked(attack, _weapon, result) if hurt or result == "miss":
                return say(
                    _(_BLOWS[result]), attack.attacker, attack.target, damage=hurt.damage if hurt else 0
                )
            case e.Attacked(attack):
                return say(_("{unit} hits {target}"), attack.attacker, attack.target)
            case e.WardPassed(unit, mover) if hurt:
                return say(
                    _("{unit} takes the blow from {target} for {damage}"), mover, unit, damage=hurt.damage
                )
            case e.Burned(unit) if hurt:
                return say(_("{unit} burns for {damage}"), unit, damage=hurt.damage)
            case e.Stricken(unit) if hurt:
                return say(_("{unit} is harmed for {damage}"), unit, damage=hurt.damage)
            case e.Engaged() if (count := sum(map(_is_kept, deed.events))) > 1:
                sentence = ngettext(
                    "{count} engagement stays as it was", "{count} engagements stay as they were", count
                )
                return phrase(sentence, count=count)
            case e.Engaged(unit, other, bonus) if bonus:
                return say(_("{unit} has {bonus} advantage over {target}"), unit, other, bonus=signed(bonus))
            case e.Engaged(unit, other):
                return say(_("{unit} engages {target}, at equal length"), unit, other)
            case head:
                entry = self.log.entry(head)
                return entry.pieces if entry else ()

    def _clauses(self, deed: Deed) -> Iterator[tuple[Piece, ...]]:
        if any(isinstance(each, e.Fell) for each in deed.events if each is not deed.head):
            yield (_("down"),)
            return
        for event in deed.events:
            match event:
                case _ if event is deed.head:
                    pass
                case e.Engaged(unit, _other, bonus, change) if bonus and change != "kept":
                    yield self.log.say(_("{unit} gains {bonus}"), unit, bonus=signed(bonus))
                case e.Wounded(unit, part):
                    yield phrase(_("{part} wound"), part=part_name(self._profiles[unit], part))
                case e.Floored():
                    yield (_("knocked prone"),)
                case e.Sundered(_unit, weapon) if not weapon.hp:
                    yield (_("destroyed"),)
                case e.Foiled():
                    yield (_("stopped"),)
                case _:
                    pass  # the rest are in its dice

    def since_turn_of(self, units: frozenset[str]) -> list[Deed]:
        """All from the last finished turn of any of `units`, that turn left out, to the present one.

        An engagement that turned twice is told once, as it stands.
        """
        turns = self.turns
        ours = bool(turns) and turns[-1][0] in units
        last = next((n for n in range(len(turns) - 1 - ours, -1, -1) if turns[n][0] in units), None)
        start = 0
        if last is not None:
            # A round that begins after that turn is no part of it, and may turn its engagements.
            theirs = range(turns[last][1], turns[last + 1][1])
            start = next((n for n in theirs if isinstance(self.deeds[n].head, e.RoundBegan)), theirs.stop)
        news = [deed for deed in self.deeds[start:] if not isinstance(deed.head, e.RoundBegan | e.Said)]
        standing = {_pair(deed): deed for deed in news}
        return [deed for deed in news if not _pair(deed) or standing[_pair(deed)] is deed]
