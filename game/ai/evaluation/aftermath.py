"""What it is worth that one position has become another, whatever order brought it about."""

from msgspec.structs import replace

from game.ai.evaluation.hazards import breath_worth
from game.ai.evaluation.odds import duel, next_blow
from game.ai.evaluation.races import run
from game.ai.evaluation.threats import passing
from game.ai.evaluation.weights import AFTERMATH, SETBACK, VICTORY
from game.ai.evaluation.worth import Stakes
from game.ai.evaluation.wounds import setbacks
from game.ai.space.bitboard import bitboard, cost_in
from game.model.state import Fighter, State
from game.rules.distance import distance
from game.rules.reach import can_strike, has_opportunity, is_threat

_AT_HAND = 20
"""Only fighters within so many feet of each other press on each other."""


def harm_done(stakes: Stakes, team: str, before: State, after: State) -> float:
    """The hit points and setbacks that foes have suffered, less those that friends have."""
    found = 0.0
    for was, now in _changes(before, after):
        worth, hp = stakes[was.id], was.health.hp
        cost = worth.of_damage(hp, hp - now.health.hp)
        if not now.down:
            cost += worth.of_setbacks(setbacks(was, now)) - worth.of_setbacks(setbacks(now, was))
        found += -cost if was.profile.team == team else cost
    return found


def _changes(before: State, after: State) -> list[tuple[Fighter, Fighter]]:
    now = after.fighters
    return [(was, it) for was in before.standing if (it := now[was.profile.id]) is not was and it != was]


class Aftermath:
    """Changes from `before`, as its actor sees them. `caution` is what it makes of the foes' next blows."""

    def __init__(self, stakes: Stakes, before: State, caution: float) -> None:
        self._stakes, self._before, self._caution = stakes, before, caution
        self._team = before.actor.profile.team

    def worth(self, after: State) -> float:
        before, changes = self._before, _changes(self._before, after)
        if not changes:
            return 0.0
        found = harm_done(self._stakes, self._team, before, after)
        living = [(was, now) for was, now in changes if not now.down]
        # A fall that ends the battle is counted already, as it is for a blow.
        if after.ended and after.ended.winner and len(living) == len(changes):
            return found + (VICTORY if after.has_won(before.actor.profile.side) else -VICTORY)
        found += sum([self._footing(was, now, after) for was, now in living])
        if any(was.position != now.position for was, now in living):
            moved = before.imagine(*(now for _, now in living))
            found += self._grounds(moved) - self._grounds(before)
        return found

    def _sign(self, fighter: Fighter) -> int:
        return 1 if fighter.profile.team == self._team else -1

    def _footing(self, was: Fighter, now: Fighter, after: State) -> float:
        """What has changed for one fighter, besides its harm: its run, its ward, and who presses on whom."""
        stakes, gain = self._stakes, 0.0
        if runner := stakes.raiders.get(was.id) or stakes.runners.get(was.id):
            lost = cost_in(runner.way, bitboard(after.grid, now.position.span).bit(now.at)) - runner.gap
            gain -= runner.stake * max(-1.0, min(1.0, lost / run(was)))
        if now.stance.breath != was.stance.breath:
            gain += breath_worth(after, stakes, now) - breath_worth(self._before, stakes, was)
        if was.ward and not now.ward and (held := stakes.runners if self._sign(was) < 0 else stakes.raiders):
            gain -= SETBACK.ward_lost * max(runner.stake for runner in held.values())
        if not setbacks(was, now):
            # Otherwise the setback's worth stands for this.
            now = replace(now, health=was.health)
            return (
                self._sign(was) * gain
                + self._pressure(after, now, was)
                - self._pressure(self._before, was, was)
            )
        return self._sign(was) * gain

    def _pressure(self, state: State, fighter: Fighter, was: Fighter) -> float:
        """The next blows that it could strike and suffer, among those who were near it."""
        strikes, blows = 0.0, []
        for near in self._before.foes(was):
            if distance(near.position, was.position) <= _AT_HAND:
                # Each other fighter is taken as it was, since its own change is counted apart.
                strikes = max(strikes, self._next_blow(state, fighter, near))
                blows.append(self._next_blow(state, near, fighter))
        suffers = sum([blow * AFTERMATH.next_foe**n for n, blow in enumerate(sorted(blows, reverse=True))])
        ours, theirs = (strikes, suffers) if self._sign(was) > 0 else (suffers, strikes)
        return AFTERMATH.next_blow * ours - self._caution * theirs

    def _next_blow(self, state: State, attacker: Fighter, target: Fighter) -> float:
        if attacker.grapple or not attacker.reach.outer:
            return 0.0
        worth = self._stakes[target.id].of(next_blow(state.rules, attacker, target))
        if can_strike(state.grid, attacker, target.position):
            return worth
        gap = distance(attacker.position, target.position) - attacker.reach.outer
        worth *= AFTERMATH.after_step if gap <= 5 else AFTERMATH.after_walk
        if gap > 0 and target.reach.outer > attacker.reach.outer and is_threat(target):
            if target.ward:
                worth *= passing(attacker, target, gap // 5)
            if gap > 5 and has_opportunity(target):
                worth -= self._stakes[attacker.id].of(duel(state.rules, target, attacker).plain)
        return max(0.0, worth)

    def _grounds(self, state: State) -> float:
        return sum([self._stakes.of_ground(state, ground) for ground in self._stakes.objectives.grounds])
