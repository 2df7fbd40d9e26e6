"""How the dice fell for one team."""

from game.ai.evaluation.odds import duel, expect, hit_odds, vigour
from game.ai.evaluation.worth import Stakes
from game.ai.evaluation.wounds import wounds_of
from game.ai.judgement.decision import Signs
from game.model.checks import FAIL, Amount, Check, Contest, chance
from game.model.frames import AfterAttackRoll, AfterDamageRoll, AfterWillRoll
from game.model.state import Fighter, State
from game.rules.attacks import dealt
from game.rules.goals import in_zone


class Luck:
    """What each roll gave it, beyond what was to be expected. It averages 0."""

    def __init__(self, team: str) -> None:
        self._team = team

    def note(self, luck: Signs, state: State, check: Check, outcome: int) -> None:
        frame, roll = state.agenda.frames[1], check.rolls[0]
        if isinstance(frame, AfterAttackRoll) and not isinstance(check, Amount):
            attack = frame.attack
            target = state.fighters[attack.target]
            blow = expect(hit_odds(state, state.fighters[attack.attacker], target, attack), target)
            self._harm(luck, state, target, -blow.harm, -blow.kill, (outcome != FAIL) - chance(check))
        elif isinstance(frame, AfterDamageRoll) and isinstance(check, Amount):
            target = state.fighters[frame.attack.target]
            hp = target.health.hp
            for rolled, share in [(outcome, 1.0), *((r, -s) for r, s in check.odds() if frame.automatic)]:
                left = hp - dealt(rolled)
                self._harm(luck, state, target, share * (vigour(hp) - vigour(left)), share * (left <= 0), 0)
        elif isinstance(frame, AfterWillRoll) and not isinstance(check, Amount):
            target = state.fighters[frame.unit]
            worth = Stakes(state, self._team)[target.id]
            surprise = self._sign(target) * ((outcome != FAIL) - chance(check))
            for setback in wounds_of(state.rules, target)[frame.part].setbacks:
                luck[setback] += surprise * worth.setbacks[setback]
        elif isinstance(check, Contest) and roll.kind != "initiative":
            first, second = (state.fighters[each.unit] for each in check.rolls)
            surprise = self._sign(first) * ((outcome != FAIL) - chance(check))
            if roll.kind not in ("engagement", "feint"):
                luck[f"roll_{roll.kind}"] += surprise
                return
            stakes = Stakes(state, self._team)
            for one, other in ((first, second), (second, first)):
                blows, worth = duel(state.rules, one, other), stakes[other.id]
                now = one.id == state.turn.unit and state.turn.standard
                edge = worth.of(blows.with_advantage) - worth.of(blows.plain)
                luck["edge_now" if now else "edge_later"] += surprise * edge
                luck["meets_now" if now else "meets_later"] += surprise * bool(one.arms.stowed)

    def _sign(self, fighter: Fighter) -> int:
        return 1 if fighter.profile.team == self._team else -1

    def _harm(self, luck: Signs, state: State, target: Fighter, harm: float, kill: float, hit: float) -> None:
        stakes, sign = Stakes(state, target.profile.team), -self._sign(target)
        worth = stakes[target.id]
        if target.id in stakes.objectives.charges:
            luck["prize_harm"] += sign * harm
            luck["prize_kill"] += sign * kill
        else:
            luck["harm"] += sign * harm * worth.per_vigour
            luck["harm_hp"] += sign * harm * vigour(target.health.hp)
            luck["harm_runner"] += sign * harm * worth.prize
            luck["kill"] += sign * kill * worth.turn
            luck["kill_runner"] += sign * kill * worth.prize
            luck["kill_ground"] += (
                sign
                * kill
                * any(in_zone(state, target, ground.goal.zone) for ground in stakes.objectives.grounds)
            )
        luck["hit"] += sign * hit * worth.wound
