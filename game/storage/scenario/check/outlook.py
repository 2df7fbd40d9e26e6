"""All that could happen in a battle, round by round, if every die and every fighter helped.

A fighter is at once everywhere that it could be, nobody is in the way, and a trigger fires as soon as it
could. So what is missing here cannot happen in play, and that is the proof behind a warning.
A rule that moves a fighter or opens the ground must be added here; a test plays battles to hold it to that.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, reduce
from operator import or_
from typing import assert_never, get_args

from game.model.gear import Weapon
from game.model.orders import Walk
from game.model.scenario import Cue, Limit, Scenario, Trigger, Unit
from game.model.state import Fighter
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
from game.rules.actions import attacks_a_turn
from game.rules.fire import breath_of
from game.rules.orders import ADDED_KINDS, MANOEUVRES, ORDERS
from game.rules.reach import has_ward_reach
from game.rules.setup.deployment import deploy_zone
from game.rules.setup.muster import muster
from game.rules.setup.places import fighters_named
from game.rules.story import answers_to
from game.rules.traits import is_immune, knacks
from game.storage.scenario.check.certainties import (
    could_befall,
    ends_battle,
    paints_of,
    shortest_clock,
    sure_rounds,
    winner_by,
)
from game.storage.scenario.check.reachable import Access, TooHardError
from game.storage.scenario.check.striking import armed, could_strike, farthest, farthest_of_all, span_of
from game.storage.scenario.check.terrain import BestGround

Places = dict[str, int]
"""For each fighter who could be on the field, everywhere that it could be."""

_MOVING = tuple(kind for kind, rule in ORDERS.items() if rule.moves or rule.shape is Walk)
_WITHIN_A_ROUND = tuple(cue for cue in get_args(Cue) if cue != "round")
_CROWD = 24
"""In a battle of more, those of a side and speed are walked as one body, which only flatters them."""


class _Transformed(Exception):
    """A fighter has changed so much that what is known of it no longer holds."""


class Possibilities:
    """If not `timed`, a fighter goes any distance in a turn."""

    def __init__(self, scenario: Scenario, timed: bool) -> None:
        self.scenario, self._timed = scenario, timed
        self.access = access = Access(scenario.grid)
        self.units = {unit.profile.id: unit for unit in scenario.everyone}
        self.zone = cache(lambda id: access.bits(scenario.zones[id]))
        self.clock = shortest_clock(scenario)
        self.last = self.clock.rounds if self.clock else scenario.rules.round_limit
        """The last round in which an order could be given."""
        self.sure = sure_rounds(scenario)
        self.fires: dict[int, int] = {}
        """The first round in which each trigger could fire, by its number."""
        self.falls: dict[str, int] = {}
        """The first round in which each fighter could be struck or burned, and so could fall."""
        self.stalled = False
        """Whether more rounds would add nothing."""
        self.gave_up = False
        self._ground = BestGround(scenario, access)
        self._repaints = bool(paints_of(*scenario.triggers))
        self._named = {trigger.id: trigger for trigger in scenario.triggers}
        self._earlier: set[str | None] = {None}
        self._crowded: set[str] = set()
        self._carried: set[str] = set()
        """Those whom a trigger could have moved."""
        self._limits = list(scenario.limits)
        self._armed = cache(lambda id, weapons: tuple(armed(self.units[id], weapons)))
        self._shoving = any(
            kind in MANOEUVRES and ORDERS[kind].in_play(scenario.rules) for kind in ADDED_KINDS
        )
        self._pushes = cache(self._count_pushes)
        self._mustered = cache(lambda id: muster(self.units[id]))
        carried = {id: unit.weapons for id, unit in self.units.items()}
        self._thrown = tuple(dict.fromkeys(it for each in carried.values() for it in each if it.thrown))
        self._breathers = [id for id, each in carried.items() if any(it.cone for it in each)]
        self._farthest = farthest_of_all(self.units.values())
        self._scorched = 0
        """Wherever a breath could have been aimed."""
        self._starts = self._deployed()
        """Where each could be before its turn of this round."""
        self._history = {0: dict(self._starts)}
        self._stand(dict(self._starts))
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

    def within(self, zone: str | None, id: str, places: Places) -> int:
        """Those of a fighter's places that are in `zone`."""
        if zone is None:
            return places.get(id, 0)
        return places.get(id, 0) & self.access.touching(self.zone(zone), span_of(self.units[id]))

    def _deployed(self) -> Places:
        access, scenario, places = self.access, self.scenario, {}
        zones = {
            side.id: access.bits(deploy_zone(scenario, side.id)) & access.ground.walkable
            for side in scenario.sides
        }
        for unit in scenario.units:
            start, room = access.bits([unit.at]), access.room(zones[unit.profile.side], span_of(unit))
            places[unit.profile.id] = room if start & room else start
        if self._timed and len(places) > _CROWD:
            named, bodies = fighters_named((scenario.goals, scenario.triggers)), defaultdict[object, int](int)
            keys = {
                id: id if id in named else (unit.profile.side, span_of(unit), unit.profile.speed)
                for id in places
                for unit in [self.units[id]]
            }
            for id, key in keys.items():
                bodies[key] |= places[id]
            return {id: bodies[key] for id, key in keys.items()}
        return places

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

    def _stand(self, places: Places) -> None:
        self.access.spend(1 + len(places) // 2)
        self._now = places
        self._bodies = {id: self.access.covered(at, span_of(self.units[id])) for id, at in places.items()}
        self._lying = cache(self._find_lying)

    def _moved(self, id: str, places: int) -> int:
        unit = self.units[id]
        walks, access, span = self._could_move(unit), self.access, span_of(unit)
        pushes = self._pushes(unit.profile.team) if self._could_be_pushed(id) else 0
        if not self._timed or not knacks(unit.profile).costs.keys().isdisjoint(_MOVING):
            return access.flood(places, span) if walks or pushes else places

        def pushed(places: int) -> int:
            return access.near(places, pushes) & access.flood(places, span) if pushes else places

        return pushed(access.walk(pushed(places), span, unit.profile.speed) if walks else places)

    def _could_be_pushed(self, id: str) -> bool:
        return self._shoving and id in self.falls

    def _count_pushes(self, team: str) -> int:
        """The most squares that a team's foes could force one of it in a round."""

        def most(id: str) -> int:
            unit = self.units[id]
            as_attacks = map(attacks_a_turn, (self._mustered(id), *self._armed(id, unit.weapons)))
            return max(2 if knacks(unit.profile).costs else 1, *as_attacks)

        return sum(most(id) for id, unit in self.units.items() if unit.profile.team != team)

    def _could_move(self, unit: Unit) -> bool:
        return bool(unit.profile.speed) and self._allowed(unit, _MOVING)

    def _allowed(self, unit: Unit, orders: tuple[str, ...]) -> bool:
        def allows(limit: Limit) -> bool:
            permits = limit.permits
            return not permits or any(
                p.order in orders and p.unit in (None, unit.profile.id) for p in permits
            )

        side = unit.profile.side
        limited = any(limit.side == side for limit in self.scenario.limits)
        return not limited or "end" in orders or any(allows(it) for it in self._limits if it.side == side)

    def _hands(self, id: str) -> tuple[Fighter, ...]:
        """The fighter with each weapon that it carries or could pick up."""
        return self._armed(id, self.units[id].weapons + self._lying(self._bodies[id]))

    def _find_lying(self, squares: int) -> tuple[Weapon, ...]:
        """The weapons that could be dropped beside `squares`, or be handed on or thrown to there."""
        weapons: dict[Weapon, None] = {}
        others = dict(self._bodies)
        while beside := [id for near in [self.access.near(squares, 1)] for id in others if others[id] & near]:
            self.access.spend(1 + len(others) // 20)
            for id in beside:
                squares |= others.pop(id)
                weapons.update((weapon, None) for weapon in self.units[id].weapons if weapon.droppable)
                weapons.update(dict.fromkeys(self._thrown if id in self.falls else ()))
        return tuple(weapons)

    def _strike(self, round: int) -> None:
        targets = defaultdict(list)
        for id, places in self._now.items():
            if id not in self.falls:
                targets[self.units[id].profile.team, places, span_of(self.units[id])].append(id)
        if not targets:
            return
        alike = {
            (unit.profile.team, places, unit.profile.size, unit.profile.natural_reach, unit.weapons): id
            for id, places in self._now.items()
            for unit in [self.units[id]]
        }

        @cache
        def in_danger(team: str) -> int:
            """A first sifting, which spares trying each pair of two hosts that are far apart."""
            foes = (self._bodies[id] for id in alike.values() if self.units[id].profile.team != team)
            return self.access.near(reduce(or_, foes, 0), self._farthest)

        @cache
        def in_reach_of(id: str) -> int:
            return self.access.near(self._bodies[id], max(map(farthest, self._hands(id))))

        for (team, places, span), ids in targets.items():
            if not (there := self.access.covered(places, span)) & in_danger(team):
                continue
            foes = [id for id in alike.values() if self.units[id].profile.team != team]
            if any(there & in_reach_of(foe) and self._could_strike(foe, places, span) for foe in foes):
                self.falls.update(dict.fromkeys(ids, round))

    def _breathe(self) -> None:
        """A breath needs a foe to aim at, and then spares no one."""
        access = self.access
        for id in self._breathers:
            breath = breath_of(self._mustered(id))
            if breath and id in self._now and self._could_order(self.units[id], "breathe"):
                body, far = self._bodies[id], breath.cone // 5
                within = access.near(body, far) & access.around(body, far + 2)
                if self._has_foe_in(id, within):
                    self._scorched |= within

    def _burn(self, squares: int, round: int) -> None:
        for id, body in self._bodies.items() if squares else ():
            if body & squares and not is_immune(self._mustered(id), "fire"):
                self.falls.setdefault(id, round)

    def _could_strike(self, id: str, targets: int, span: int) -> bool:
        self.access.spend()
        return any(could_strike(self.access, hand, self._now[id], targets, span) for hand in self._hands(id))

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

    def _could_order(self, unit: Unit, order: str) -> bool:
        if not (ORDERS[order].in_play(self.scenario.rules) and self._allowed(unit, (order,))):
            return False
        if order == "ward":
            return self._could_ward(unit.profile.id)
        if order == "reload":
            return any(hand.weapon.reloads for hand in self._hands(unit.profile.id))
        if order in ADDED_KINDS:
            hands = (self._mustered(unit.profile.id), *self._hands(unit.profile.id))
            return any(map(ORDERS[order].suits, hands))
        return order not in _MOVING or unit.profile.speed > 0

    def _could_ward(self, id: str) -> bool:
        return self.scenario.rules.warding and any(map(has_ward_reach, self._hands(id)))

    def _has_foe_near(self, id: str) -> bool:
        """Within a step of its reach."""
        far = max(farthest(hand) for hand in self._hands(id) if not hand.weapon.range)
        return self._has_foe_in(id, self.access.near(self._bodies[id], far + 1))

    def _has_foe_in(self, id: str, squares: int) -> bool:
        team, units = self.units[id].profile.team, self.units
        return any(body & squares for foe, body in self._bodies.items() if units[foe].profile.team != team)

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
