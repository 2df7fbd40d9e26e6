"""Reading what a trigger does to fighters."""

from collections.abc import Iterator

from game.model.gear import SHIELDS
from game.model.triggers import (
    Convert,
    Dismiss,
    Equip,
    Fate,
    Heal,
    Injure,
    Instruct,
    Quantity,
    Transport,
    Whom,
)
from game.storage.scenario.faults import Findings, Place
from game.storage.scenario.names import match
from game.storage.scenario.read.arms.armoury import Armoury
from game.storage.scenario.read.arms.gear import read_quantity
from game.storage.scenario.read.board import Board
from game.storage.scenario.read.fighters import Cast
from game.storage.scenario.spec import MAX_HP, EffectsSpec, GiftSpec, HarmSpec, HealSpec, SendSpec, WhomSpec


class FateReader:
    def __init__(self, board: Board, cast: Cast, armoury: Armoury, findings: Findings) -> None:
        self._board, self._cast, self._armoury, self._findings = board, cast, armoury, findings
        self._has_own = True

    def read(self, spec: EffectsSpec, place: Place, has_own: bool) -> tuple[Fate, ...]:
        """In the order in which they happen. `has_own` is whether the trigger has a fighter of its own."""
        self._has_own = has_own
        return tuple(fate for fate in self._fates(spec, place) if fate.whom.unit not in self._cast.absent)

    def _fates(self, spec: EffectsSpec, place: Place) -> Iterator[Fate]:
        for at, gift in enumerate(spec.give):
            here = (*place, "give", at)
            yield self._gift(self._named_gift(gift, here) if isinstance(gift, str) else gift, here)
        for at, orders in enumerate(spec.behaviour):
            here = (*place, "behaviour", at)
            yield Instruct(self._whom(orders, here), self._cast.behaviour(orders, here), orders.temper)
        for at, heal in enumerate(spec.heal):
            here, heal = (*place, "heal", at), heal if isinstance(heal, HealSpec) else HealSpec(hp=heal)
            whole = heal.hp is None or match(str(heal.hp), ("all", "full"))
            amount = Quantity(MAX_HP) if whole else read_quantity(str(heal.hp), (*here, "hp"), self._findings)
            yield Heal(self._whom(heal, here), amount, heal.revive)
        for at, harm in enumerate(spec.harm):
            here, harm = (*place, "harm", at), harm if isinstance(harm, HarmSpec) else HarmSpec(damage=harm)
            if self._has(harm.damage, (*here, "damage"), '"2d6"'):
                amount = read_quantity(str(harm.damage), (*here, "damage"), self._findings)
                yield Injure(self._whom(harm, here), amount)
        for key, sends in (("move", spec.move), ("change_side", spec.change_side)):
            for at, send in enumerate(sends):
                here, send = (*place, key, at), SendSpec(to=send) if isinstance(send, str) else send
                whom, to = self._whom(send, here), send.to or ""
                if not self._has(send.to, (*here, "to"), '"c3"' if key == "move" else '"heroes"'):
                    continue
                if key == "move":
                    yield Transport(whom, self._board.zone(to, (*here, "to")) or "")
                else:
                    yield Convert(whom, self._cast.side(to, (*here, "to")) or "")
        leavers = [WhomSpec()] * spec.remove if isinstance(spec.remove, bool) else spec.remove
        for at, who in enumerate(leavers):
            yield Dismiss(
                self._whom(WhomSpec(unit=who) if isinstance(who, str) else who, (*place, "remove", at))
            )

    def _has(self, value: object, place: Place, example: str) -> bool:
        if value is None:
            self._findings.fault(
                place, f"this `{place[-3]}` has no `{place[-1]}`", f"add {place[-1]} = {example}"
            )
        return value is not None

    def _whom(self, spec: WhomSpec, place: Place) -> Whom:
        cast = self._cast
        if not self._has_own and (spec.unit, spec.side, spec.zone) == (None, None, None):
            cause = f"a trigger on `round` has no fighter of its own, so this `{place[-2]}` is for no one"
            self._findings.fault(
                place, cause, f'name a `unit`, `side` or `zone`: {place[-2]} = {{ unit = "..." }}'
            )
        return Whom(
            None
            if spec.unit is None
            else match(spec.unit, cast.absent) or cast.fighter(spec.unit, (*place, "unit")),
            None if spec.side is None else cast.side(spec.side, (*place, "side")),
            None if spec.zone is None else self._board.zone(spec.zone, (*place, "zone")),
        )

    def _named_gift(self, name: str, place: Place) -> GiftSpec:
        armoury, shields = self._armoury, {f"{kind}_shield": kind for kind in SHIELDS}
        known = [*armoury.weapons, *armoury.armour, *armoury.traits, *shields]
        id = self._findings.choose(place, "weapon, armour or trait", name, known)
        if id is None or id in armoury.weapons:
            return GiftSpec(weapons=[id or "unarmed"])
        if id in armoury.traits:
            return GiftSpec(traits=[id])
        return GiftSpec(armour=id) if id in armoury.armour else GiftSpec(shield=shields[id])  # type: ignore[arg-type]

    def _gift(self, spec: GiftSpec, place: Place) -> Equip:
        armoury, findings = self._armoury, self._findings
        if not (spec.weapons or spec.armour or spec.shield or spec.traits):
            findings.fault(
                place, "this `give` gives nothing", "add `weapons`, `armour`, `shield` or `traits`"
            )
        weapons = armoury.arms(spec.weapons, (*place, "weapons"), findings)
        return Equip(
            self._whom(spec, place),
            tuple(weapon for weapon in weapons if not weapon.bare),
            armoury.suit(spec.armour, (*place, "armour"), findings) if spec.armour else None,
            spec.shield,
            tuple(armoury.traits[id] for id in armoury.trait_ids(spec.traits, (*place, "traits"), findings)),
        )
