"""Called shots: the target's opening, the attacker's aim, and the four wounds."""

from typing import assert_never, cast

from msgspec.structs import replace

from game.model.components import Health
from game.model.events import Wounded
from game.model.frames import (
    AfterAim,
    AfterOpening,
    AfterWillRoll,
    CallShot,
    Frames,
    ResistWound,
    RollAttack,
)
from game.model.questions import AskAim, AskOpen, Opening
from game.rules.attacks import open_part, options, will_check
from game.rules.bodies import guard_for
from game.systems.effects import change_stance, change_turn, drop_weapon, floor, foiled, tell
from game.systems.system import System, answer, handles, passed
from game.systems.world import World


class CalledShotSystem(System):
    @handles(CallShot)
    def call(self, world: World, frame: CallShot) -> Frames:
        attack, target = frame.attack, world.fighter(frame.attack.target)
        if foiled(world, attack.attacker, frame.needs, "attack"):
            return ()
        if not world.scenario.rules.called_shots:
            return (RollAttack(attack),)
        return AskOpen(attack.target, attack, options("open", target)), AfterOpening(attack)

    @handles(AfterOpening)
    def declare(self, world: World, frame: AfterOpening) -> Frames:
        attack = replace(frame.attack, opening=answer(world))
        guard = guard_for(world.scenario.rules, cast(Opening, attack.opening))
        if guard != world.fighter(attack.target).stance.guard:
            change_stance(world, attack.target, guard=guard)
        return AskAim(attack.attacker, attack, options("aim", world.fighter(attack.target))), AfterAim(attack)

    @handles(AfterAim)
    def aim(self, world: World, frame: AfterAim) -> Frames:
        attack, aim = frame.attack, answer(world)
        return (
            RollAttack(
                replace(attack, aim=open_part(cast(Opening, attack.opening)) if aim == "open" else aim)
            ),
        )

    @handles(ResistWound)
    def resist(self, world: World, frame: ResistWound) -> Frames:
        check = will_check(world.fighter(frame.unit), frame.by, frame.damage)
        return check, AfterWillRoll(frame.unit, frame.part)

    @handles(AfterWillRoll)
    def wound(self, world: World, frame: AfterWillRoll) -> Frames:
        if passed(world):
            return ()
        state, unit = world.state, frame.unit
        victim = state.fighters[unit]
        tell(world, Wounded(unit, frame.part))
        match frame.part:
            case "legs":
                floor(world, unit)
            case "torso":
                world.put(unit, Health(victim.health.hp, victim.health.torso + 1))
            case "head" if state.turn.unit == unit and state.turn.move:
                change_turn(world, move=False)
            case "head":
                change_stance(world, unit, dazed=True)
            case "main_arm":
                return drop_weapon(world, unit)
            case "off_arm":
                if victim.profile.shield:
                    change_stance(world, unit, numb_until=state.round.number + 1)
                if victim.weapon.grip == "two":
                    return drop_weapon(world, unit)
            case _:
                assert_never(frame.part)
        return ()
