"""Engagements: who holds advantage over whom, when they roll for it, and when it ends."""

from game.model.components import Advantage, Engagement
from game.model.events import Disengaged, Engaged, Exposed
from game.model.frames import AfterEngagementRoll, Disengage, Engage, Frames, Outplay, RenewEngagements
from game.model.state import Fighter
from game.rules.bonuses import advantage_at_stake, grappling_each_other, held_over
from game.rules.contests import engagement_check
from game.rules.reach import beside, engagement_lasts
from game.systems.effects import change_stance, tell
from game.systems.system import System, handles, passed
from game.systems.world import World


class EngagementSystem(System):
    @handles(RenewEngagements)
    def renew(self, world: World, frame: RenewEngagements) -> Frames:
        crowd = world.state.crowd
        places = {fighter.profile.id: place for place, fighter in enumerate(crowd.standing)}
        pairs = {
            (place, other) if place < other else (other, place)
            for place, fighter in enumerate(crowd.standing)
            for unit in (
                *[it.profile.id for it in beside(crowd, fighter.position)],
                *[held.over for held in fighter.engagement.held],
            )
            if (other := places.get(unit)) is not None
            and crowd.standing[other].profile.team != fighter.profile.team
        }
        return tuple([Engage(crowd.standing[a].id, crowd.standing[b].id) for a, b in sorted(pairs)])

    @handles(Engage)
    def engage(self, world: World, frame: Engage) -> Frames:
        state = world.state
        fighter, other = state.fighters[frame.unit], state.fighters[frame.other]
        if not state.rules.engagement or fighter.down or grappling_each_other(fighter, other):
            return ()
        return engagement_check(state, fighter, other), AfterEngagementRoll(
            fighter.id, other.id, frame.charge
        )

    @handles(AfterEngagementRoll)
    def settle(self, world: World, frame: AfterEngagementRoll) -> Frames:
        state, won = world.state, passed(world)
        first, second = state.fighters[frame.unit], state.fighters[frame.other]
        winner, loser = (first, second) if won else (second, first)
        self._award(world, winner, loser)
        if frame.charge and not won and winner.id not in loser.stance.exposed_to:
            change_stance(world, loser.id, exposed_to=(*loser.stance.exposed_to, winner.id))
            tell(world, Exposed(loser.id, winner.id))
        return ()

    @handles(Outplay)
    def outplay(self, world: World, frame: Outplay) -> Frames:
        self._award(world, world.fighter(frame.unit), world.fighter(frame.other))
        return ()

    def _award(self, world: World, winner: Fighter, loser: Fighter) -> None:
        state = world.state
        bonus = advantage_at_stake(state, winner, loser)
        if held_over(winner, loser):
            tell(world, Engaged(winner.id, loser.id, bonus, "kept"))
            return
        world.put(winner.id, Engagement((*winner.engagement.held, Advantage(loser.id, state.round.number))))
        taken = held_over(loser, winner) is not None
        if taken:
            self._let_go(world, loser, winner.id)
        tell(world, Engaged(winner.id, loser.id, bonus, "taken" if taken else "gained"))

    @handles(Disengage)
    def disengage(self, world: World, frame: Disengage) -> Frames:
        state = world.state
        for holder in state.fighters.values():
            for held in holder.engagement.held:
                involved = held.over == frame.unit or holder.profile.id == frame.unit
                if involved and not engagement_lasts(state.grid, holder, state.fighters[held.over]):
                    self._let_go(world, world.fighter(holder.id), held.over)
                    tell(world, Disengaged(holder.id, held.over))
        return ()

    def _let_go(self, world: World, holder: Fighter, other: str) -> None:
        world.put(holder.id, Engagement(tuple(held for held in holder.engagement.held if held.over != other)))
