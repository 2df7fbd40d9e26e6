"""All that could happen in a battle, round by round, if every die and every fighter helped.

A fighter is at once everywhere that it could be, nobody is in the way, and a trigger fires as soon as it
could. So what is missing here cannot happen in play, and that is the proof behind a warning.
A rule that moves a fighter or opens the ground must be added here or to `deeds`;
a test plays battles to hold it to that.
"""

from collections import Counter
from collections.abc import Iterator
from typing import assert_never, get_args

from game.model.scenario import Cue, Scenario, Trigger, Unit
from game.model.triggers import (
    Convert,
    Dismiss,
    Equip,
    Fate,
    FixDice,
    Heal,
    Highlight,
    Injure,
    Instruct,
    PutChoice,
    Reinforce,
    Remember,
    Repaint,
    Restrict,
    SetGoals,
    Speak,
    Transport,
    Win,
)
from game.rules.setup.places import span as span_of
from game.rules.story import answers_to
from game.storage.scenario.check.certainties import (
    could_befall,
    ends_battle,
    paints_of,
    shortest_clock,
    sure_rounds,
    winner_by,
)
from game.storage.scenario.check.deeds import Places, PossibleDeeds
from game.storage.scenario.check.reachable import TooHardError
from game.storage.scenario.check.terrain import BestGround

_WITHIN_A_ROUND = tuple(cue for cue in get_args(Cue) if cue != "round")


class _Transformed(Exception):
    """A fighter has changed so much that what is known of it no longer holds."""


class Possibilities(PossibleDeeds):
    """The rounds, and the triggers that they could fire."""

    def __init__(self, scenario: Scenario, timed: bool) -> None:
        super().__init__(scenario, timed)
        self.clock = shortest_clock(scenario)
        self.last = self.clock.rounds if self.clock else scenario.rules.round_limit
        """The last round in which an order could be given."""
        self.sure = sure_rounds(scenario)
        self.fires: dict[int, int] = {}
        """The first round in which each trigger could fire, by its number."""
        self.stalled = False
        """Whether more rounds would add nothing."""
        self.gave_up = False
        self._ground = BestGround(scenario, self.access)
        self._repaints = bool(paints_of(*scenario.triggers))
        self._named = {trigger.id: trigger for trigger in scenario.triggers}
        self._earlier: set[str | None] = {None}
        self._crowded: set[str] = set()
        self._carried: set[str] = set()
        """Those whom a trigger could have moved."""
        self._history = {0: dict(self._starts)}
        self._play()

    @classmethod
    def both(cls, scenario: Scenario) -> list["Possibilities"]:
        """The untimed, then the timed if it could be worked out."""
        untimed = cls(scenario, timed=False)
        if untimed.gave_up or (timed := cls(scenario, timed=True)).gave_up:
            return [untimed]
        return [untimed, timed]

    def places(self, round: int) -> Places:
        """By the end of `round`."""
        return self._history[max(at for at in self._history if at <= max(0, round))]

    def _play(self) -> None:
        due = {trigger.round for trigger in self.scenario.triggers} | set(self.sure.values())
        changed, only_blows_count = True, not (self.scenario.goals or self.scenario.triggers)
        for round in range(1, self.last + 1):
            if not changed and round not in due:
                continue
            before = self._now, len(self.fires)
            try:
                if not self._begin(round):
                    self.last = round - 1
                    return
                self._act(round)
            except (TooHardError, _Transformed) as stop:
                self.gave_up = isinstance(stop, TooHardError)
                self._allow_all(round)
                return
            self._history[round], self._starts = self._now, dict(self._now)
            changed = before != (self._now, len(self.fires))
            if only_blows_count and len(self.falls) == len(self.units):
                self._allow_all(round + 1)
                return
        self.stalled = not changed

    def _allow_all(self, round: int) -> None:
        """From this round on, anything is taken to be possible."""
        access = self.access
        self._history[round] = {id: access.room(access.board, span_of(it)) for id, it in self.units.items()}
        self.falls = dict.fromkeys(self.units, round) | self.falls
        for number, trigger in enumerate(self.scenario.triggers):
            if round <= (first := trigger.round or round) <= self.last:
                self.fires.setdefault(number, first)

    def _begin(self, round: int) -> bool:
        """Fire what comes before the round's first order. False if that is sure to end the battle."""
        # The round's engagement checks are heard together with its first turn, and so is a breath let go.
        for cues in (("round",), ("turn", "engagement", *["fall"] * bool(self._scorched))):
            self._stand(dict(self._starts))
            self._burn(self._scorched, round)
            for number in list(self._ready(round, cues)):
                self._fire(number, round)
                if winner_by(self.scenario.triggers[number]) and number in self.sure:
                    return False
        return True

    def _act(self, round: int) -> None:
        """Move everyone, and again with the help of whatever that could set off."""
        while True:
            self._stand({id: self._moved(id, places) for id, places in self._starts.items()})
            struck = len(self.falls)
            self._strike(round)
            self._breathe()
            self._burn(self._scorched | self.access.ground.burning, round)
            ready = list(self._ready(round, _WITHIN_A_ROUND))
            for number in ready:
                self._fire(number, round)
            pushed_or_armed = (self._shoving or self._thrown) and len(self.falls) > struck
            if not self._reinforce_again(round) and not ready and not pushed_or_armed:
                return

    def _ready(self, round: int, cues: tuple[str, ...]) -> Iterator[int]:
        for number, trigger in enumerate(self.scenario.triggers):
            if (
                number not in self.fires
                and trigger.on in cues
                and trigger.round in (None, round)
                and trigger.after in self._earlier
                and (trigger.on == "round" or any(self._cues(trigger, id) for id in self._actors(trigger)))
            ):
                yield number

    def _actors(self, trigger: Trigger) -> list[str]:
        """Those who fit its filters, and need not have fallen for it to be waiting."""
        fallen, link = set(), trigger
        while link.after:
            link = self._named[link.after]
            fallen.add(link.unit if link.on == "fall" else None)
        ids = self._now.keys() & {trigger.unit} if trigger.unit else self._now
        self.access.spend(1 + len(ids) // 10)
        return [
            id
            for id in ids
            if id not in fallen
            and trigger.side in (None, self.units[id].profile.side)
            and (self.within(trigger.zone, id, self._now) or self._counts_from_beside(trigger, id))
        ]

    def _counts_from_beside(self, trigger: Trigger, id: str) -> bool:
        """It could use what is in the zone, or plunge into it."""
        counts = trigger.on == "use" or self._could_be_pushed(id)
        return counts and bool(self.access.near(self._bodies[id], 1) & self.zone(trigger.zone))

    def _cues(self, trigger: Trigger, id: str) -> bool:
        rules, unit = self.scenario.rules, self.units[id]
        match trigger.on:
            case "enter":
                return self.within(trigger.zone, id, self._now) != self._now[id] and (
                    self._could_move(unit) or self._could_be_pushed(id) or id in self._carried
                )
            case "door":
                doors = self._ground.doors & (self.zone(trigger.zone) if trigger.zone else self.access.board)
                return self._could_move(unit) and bool(doors & self._bodies[id])
            case "use":
                return self._could_order(unit, "use")
            case "choice":
                return any(self.scenario.triggers[number].on == "picked" for number in self.fires)
            case "fall" | "hurt":
                return id in self.falls
            case "wound":
                return rules.called_shots and id in self.falls
            case "engagement":
                return rules.engagement and (id in self.falls or self._has_foe_near(id))
            case "ward_held" | "ward_passed":
                ready = self.scenario.side(unit.profile.side).wards_ready and self._could_ward(id)
                return (ready or self._could_order(unit, "ward")) and self._has_foe_near(id)
            case "order" if trigger.order:
                return self._could_order(unit, trigger.order)
        return True

    def _fire(self, number: int, round: int) -> None:
        trigger = self.scenario.triggers[number]
        self.fires[number] = round
        if not ends_battle(self.scenario, trigger):
            self._earlier.add(trigger.id)
        for effect in trigger.effects:
            match effect:
                case Repaint(paints):
                    for paint in paints:
                        if sure := self.sure.get(number) == round:
                            self._ground.paint(paint, self._stood_on())
                        if trigger.repeat or not sure:
                            self._ground.may_paint(paint)
                case Reinforce(units):
                    self._reinforce(units)
                case Restrict(limits):
                    self._limits += limits
                case PutChoice():
                    for answer in answers_to(self.scenario, number).values():
                        self._fire(answer, round)
                case Injure() | Heal() | Transport() | Dismiss() | Convert() | Equip() | Instruct():
                    self._befall(trigger, effect, round)
                case Speak() | SetGoals() | FixDice() | Highlight() | Win() | Remember():
                    pass
                case _:
                    assert_never(effect)

    def _befall(self, trigger: Trigger, fate: Fate, round: int) -> None:
        access = self.access
        access.spend(1 + (len(self.units) + len(self.scenario.triggers)) // 10)
        ids = could_befall(self.scenario, trigger, fate.whom)
        match fate:
            case Injure() | Dismiss():
                self.falls = dict.fromkeys(ids, round) | self.falls
            case Transport(_, zone):
                self._carried.update(ids)
                for id in ids:
                    # If its square is taken, it lands on any ground that is joined to it.
                    span, first = span_of(self.units[id]), access.bits(self.scenario.zones[zone][:1])
                    known = first & access.room(self._ground.surely_walkable, span) and not self._repaints
                    room = access.room(access.ground.walkable if known else access.board, span)
                    landing = access.flood(self.zone(zone) & room, span) if known else room
                    self._starts[id] = self._starts.get(id, 0) | landing
            case Convert() | Heal(revives=True):
                raise _Transformed
            case Equip() if fate.weapons or fate.traits:
                raise _Transformed
            case Equip() | Heal() | Instruct():
                pass
            case _:
                assert_never(fate)

    def _stood_on(self) -> int:
        squares = 0
        for id, places in self._starts.items():
            squares |= self.access.covered(places, span_of(self.units[id]))
        return squares

    def _reinforce_again(self, round: int) -> bool:
        """A trigger may fire later than it first could, and its fighters may have to wait for room."""
        before = dict(self._starts)
        for number in self.fires:
            trigger = self.scenario.triggers[number]
            late = number not in self.sure and trigger.round in (None, round)
            self._reinforce(tuple(it for it in trigger.arrivals if late or it.profile.id in self._crowded))
        return before != self._starts

    def _reinforce(self, units: tuple[Unit, ...]) -> None:
        for unit in units:
            id = unit.profile.id
            self._starts[id] = self._starts.get(id, 0) | self._arrival(unit)

    def _arrival(self, unit: Unit) -> int:
        """Its own square, or as far off as those who could be standing there could crowd it."""
        access, span = self.access, span_of(unit)
        at, room = access.bits([unit.at]), access.room(access.ground.walkable, span)
        if not at & access.room(self._ground.surely_walkable, span):
            self._crowded.add(unit.profile.id)
            return room
        access.spend(1 + len(self._starts) // 4)
        others = Counter(
            (self._now.get(id, 0) | places, span_of(self.units[id]))
            for id, places in self._starts.items()
            if id != unit.profile.id
        )
        blocked = [(access.touching(access.covered(*key), span), key[1], n) for key, n in others.items()]
        if not any(places & at for places, _, _ in blocked):
            return at
        self._crowded.add(unit.profile.id)
        joined = access.flood(at, span)
        crowd = sum(n * (other + span - 1) for places, other, n in blocked if places & joined)
        near = joined & access.near(at, 2 * crowd)
        return joined if access.covered(near, span) & self._ground.doors else near
