"""Burns, and letting a drawn breath go."""

from game.model.checks import Amount, Roll
from game.model.events import Breathed, Burned
from game.model.frames import AfterBurnRoll, Burn, Exhale, Frames, Harm
from game.rules.fire import burns_of_breath
from game.systems.effects import change_stance, change_turn, sear, tell
from game.systems.system import System, handles, outcome
from game.systems.world import World


class FireSystem(System):
    @handles(Exhale)
    def exhale(self, world: World, frame: Exhale) -> Frames:
        state = world.state
        fighter = state.fighters[frame.unit]
        change_stance(world, fighter.id, breath=())
        change_turn(world, exhaled=True)
        tell(world, Breathed(fighter.id, fighter.stance.breath))
        return burns_of_breath(state, fighter)

    @handles(Burn)
    def burn(self, world: World, frame: Burn) -> Frames:
        if world.fighter(frame.unit).down:
            return ()
        tell(world, Burned(frame.unit))
        sear(world, frame.unit, "fire")
        roll = Roll(frame.unit, "fire", (), frame.count, frame.sides)
        return Amount(roll), AfterBurnRoll(frame.unit, frame.by)

    @handles(AfterBurnRoll)
    def scorch(self, world: World, frame: AfterBurnRoll) -> Frames:
        return (Harm(frame.unit, frame.by, outcome(world)),)
