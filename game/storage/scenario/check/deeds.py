"""Where each fighter could be at one moment, and what it could do from there, if every die helped."""

from collections import defaultdict
from functools import cache, reduce
from operator import or_

from game.model.gear import Weapon
from game.model.numbers import SQUARE_FEET
from game.model.orders import Walk
from game.model.scenario import Limit, Scenario, Unit
from game.model.state import Fighter
from game.rules.actions import attacks_a_turn
from game.rules.fire import breath_of
from game.rules.orders import ADDED_KINDS, MANOEUVRES, ORDERS
from game.rules.reach import has_ward_reach
from game.rules.setup.deployment import deploy_zone
from game.rules.setup.muster import muster
from game.rules.setup.places import fighters_named
from game.rules.setup.places import span as span_of
from game.rules.traits import is_immune, knacks
from game.storage.scenario.check.reachable import Access
from game.storage.scenario.check.striking import armed, could_strike, farthest, farthest_of_all

Places = dict[str, int]
"""For each fighter who could be on the field, everywhere that it could be."""

_MOVING = tuple(kind for kind, rule in ORDERS.items() if rule.moves or rule.shape is Walk)
_CROWD = 24
"""In a battle of more, those of a side and speed are walked as one body, which only flatters them."""


class PossibleDeeds:
    """If not `timed`, a fighter goes any distance in a turn."""

    def __init__(self, scenario: Scenario, timed: bool) -> None:
        self.scenario, self._timed = scenario, timed
        self.access = access = Access(scenario.grid)
        self.units = {unit.profile.id: unit for unit in scenario.everyone}
        self.zone = cache(lambda id: access.bits(scenario.zones[id]))
        self.falls: dict[str, int] = {}
        """The first round in which each fighter could be struck or burned, and so could fall."""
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
        self._stand(dict(self._starts))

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
                body, far = self._bodies[id], breath.cone // SQUARE_FEET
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
