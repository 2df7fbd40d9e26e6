"""An order that an opposed roll settles: what it provokes, any touch attack, the roll, and what follows."""

from game.model.components import Arms
from game.model.events import Manoeuvred, Sundered
from game.model.frames import (
    AfterManoeuvreRoll,
    AfterSunderDamage,
    AfterTouchRoll,
    BeginManoeuvre,
    Frames,
    Needs,
    TryManoeuvre,
)
from game.model.gear import UNARMED
from game.model.questions import Attack
from game.rules.attacks import dealt, touch_check
from game.rules.orders import MANOEUVRES
from game.systems.effects import (
    change_weapon,
    foiled,
    mark_weapon,
    tell,
)
from game.systems.system import System, handles, outcome, passed
from game.systems.world import World


class ManoeuvreSystem(System):
    @handles(BeginManoeuvre)
    def begin(self, world: World, frame: BeginManoeuvre) -> Frames:
        rule, attack = MANOEUVRES[frame.kind], frame.attack
        attacker = world.fighter(attack.attacker)
        provoked = rule.provocation(attacker, attack.target)
        return *provoked, TryManoeuvre(frame.kind, attack, rule.needs(attacker) if provoked else Needs())

    @handles(TryManoeuvre)
    def attempt(self, world: World, frame: TryManoeuvre) -> Frames:
        state, kind, attack = world.state, frame.kind, frame.attack
        attacker = state.fighters[attack.attacker]
        if foiled(world, attacker.id, frame.needs, kind):
            return ()
        if MANOEUVRES[kind].touch:
            return touch_check(state, attacker, state.fighters[attack.target], attack), AfterTouchRoll(
                attack, kind
            )
        return self._contest(world, kind, attack)

    @handles(AfterTouchRoll)
    def touch(self, world: World, frame: AfterTouchRoll) -> Frames:
        if passed(world):
            return self._contest(world, frame.kind, frame.attack)
        return self._settle(world, frame.kind, frame.attack, won=False)

    def _contest(self, world: World, kind: str, attack: Attack) -> Frames:
        attacker, target = world.fighter(attack.attacker), world.fighter(attack.target)
        check = MANOEUVRES[kind].check(world.state, attacker, target, attack.penalty)
        return check, AfterManoeuvreRoll(kind, attack)

    @handles(AfterManoeuvreRoll)
    def settle(self, world: World, frame: AfterManoeuvreRoll) -> Frames:
        return self._settle(world, frame.kind, frame.attack, won=passed(world))

    def _settle(self, world: World, kind: str, attack: Attack, *, won: bool) -> Frames:
        state, rule = world.state, MANOEUVRES[kind]
        tell(world, Manoeuvred(attack.attacker, attack.target, kind, won))
        return (rule.won if won else rule.lost)(
            state, state.fighters[attack.attacker], state.fighters[attack.target]
        )

    @handles(AfterSunderDamage)
    def splinter(self, world: World, frame: AfterSunderDamage) -> Frames:
        unit = frame.target
        weapon = world.fighter(unit).weapon
        damage = max(0, dealt(outcome(world)) - weapon.hardness)
        mark_weapon(world, unit, hp=max(0, weapon.hp - damage))
        arms = world.fighter(unit).arms
        tell(world, Sundered(unit, arms.held, damage))
        return () if arms.held.hp else change_weapon(world, unit, Arms(UNARMED, arms.stowed))
