"""How a veteran or a master answers in the middle of someone's order."""

from functools import cache
from itertools import pairwise
from typing import cast

from game.ai.evaluation.aims import Aims
from game.ai.evaluation.objectives import rounds_to_go, wins_for
from game.ai.evaluation.odds import duel
from game.ai.evaluation.races import race_heatmap
from game.ai.evaluation.threats import bearable_blow
from game.ai.evaluation.weights import GOAL, Weights
from game.ai.evaluation.worth import Stakes
from game.ai.search.approaches import before_next_turn, runs_the_gauntlet
from game.ai.space.bitboard import bitboard
from game.ai.space.heatmap import worth_at
from game.model.checks import chance
from game.model.components import Position
from game.model.frames import AfterChoice
from game.model.questions import AskAim, AskBlow, AskChoice, AskOpen, AskWard, Opening, Reaction
from game.model.state import Fighter, State
from game.rules.attacks import open_part
from game.rules.contests import ward_check
from game.rules.distance import adjacent, distance
from game.rules.goals import in_zone
from game.rules.reach import can_strike, has_opportunity, in_reach, wards_step
from game.rules.story import answers_to
from game.rules.traits import knacks


def reaction(state: State, question: Reaction, weights: Weights) -> str:
    if question.kind == "opportunity":
        return "yes"
    if isinstance(question, AskChoice):
        return _choice(state, question)
    stakes = Stakes(state, state.fighters[question.unit].profile.team, weights)
    match question:
        case AskWard():
            return "yes" if _should_ward(state, stakes, question) else "no"
        case AskBlow():
            return "yes" if _should_take_blow(state, stakes, question) else "no"
        case AskOpen():
            return Aims(state, stakes, question.attack).opening(cast(tuple[Opening, ...], question.options))
    assert isinstance(question, AskAim) and question.attack.opening
    part = Aims(state, stakes, question.attack).aim(question.attack.opening)
    return "open" if part == open_part(question.attack.opening) else part


def _choice(state: State, question: AskChoice) -> str:
    """The first, unless another wins the battle or the first gives it away."""
    asking, team = state.agenda.frames[1], state.fighters[question.unit].profile.team
    assert isinstance(asking, AfterChoice)
    numbers = answers_to(state.scenario, asking.cued.number)
    winners = {word: wins_for(state, state.scenario.triggers[numbers[word]]) for word in question.options}
    return min(question.options, key=lambda word: (winners[word] != team, winners[word] is not None))


def _should_ward(state: State, stakes: Stakes, question: AskWard) -> bool:
    """Yes, unless a far more dangerous foe will come before the ward can be readied again."""
    warder, mover = state.fighters[question.unit], state.fighters[question.move.unit]
    arrived = mover.placed(question.move.squares[-1])
    if mover.id in stakes.raiders and any(
        in_zone(state, arrived, goal.zone) for goal in stakes.objectives.raids
    ):
        return True

    if knacks(mover.profile).fouls_wards and adjacent(arrived.position, warder.position):
        return True  # the ward would be lost anyway

    def danger(foe: Fighter) -> float:
        return stakes.stake(foe.id) + stakes[warder.id].of(duel(state.rules, foe, warder).charging)

    return not any(
        foe.profile.team != warder.profile.team
        and not (foe.grapple or foe.stance.prone)
        and (foe.id in stakes.raiders or 0 < foe.reach.outer < warder.reach.outer)
        and 5 < distance(foe.position, warder.position) <= 2 * foe.profile.speed + 5
        and danger(foe) > 2 * danger(mover)
        for foe in before_next_turn(state, warder.id)
    )


def _should_take_blow(state: State, stakes: Stakes, question: AskBlow) -> bool:
    mover, warder, move = state.fighters[question.unit], state.fighters[question.warder], question.move
    if question.damage >= mover.health.hp:
        return False
    board, worth = bitboard(state.grid, mover.position.span), stakes[mover.id]
    race = race_heatmap(state, stakes.objectives, mover.placed(move.squares[0]), stakes.haste(mover))
    gain = worth_at(race, board.bit(move.squares[-1])) - worth_at(race, board.bit(mover.at))
    arrived = mover.placed(move.squares[-1])
    for ground in stakes.objectives.grounds:
        zone = ground.goal.zone
        if in_zone(state, arrived, zone) and not any(
            in_zone(state, f, zone) for f in (mover, *state.allies(mover))
        ):
            gain += GOAL.ground_won / rounds_to_go(ground) ** 2
    if move.target:
        gain += stakes[move.target].of(duel(state.rules, mover, state.fighters[move.target]).charging)
    elif state.turn.standard:
        blows = duel(state.rules, mover, warder)
        gain += max(
            worth.turn, stakes[warder.id].of(blows.plain) * can_strike(state.grid, arrived, warder.position)
        )
    cost = worth.of_damage(mover.health.hp, question.damage) * stakes.nerve(mover)
    ahead = [mover.placed(at).position for at in move.squares[move.walked : -1]]
    foes = [
        foe
        for foe in state.foes(mover)
        if has_opportunity(foe)
        and foe.id not in state.turn.offered
        and any(in_reach(foe.reach, foe.position, position) for position in ahead)
    ]
    whole, hurt = (runs_the_gauntlet(state, stakes, foes, mover, damage) for damage in (0, question.damage))
    cost += (whole - hurt) * worth.of_damage(mover.health.hp - question.damage, mover.health.hp)
    hp, later = mover.health.hp, _wards_ahead(state, question)

    @cache
    def onward(hp: int, passed: int) -> float:
        """The rest of the way, meeting each ward still to come as best it can."""
        if passed == len(later):
            return gain
        passes, damage = later[passed]
        rolling = passes * onward(hp, passed + 1)
        if not 0 < damage < hp:
            return rolling
        return max(
            rolling, onward(hp - damage, passed + 1) - worth.of_damage(hp, damage) * stakes.nerve(mover)
        )

    taking = hurt * onward(hp - question.damage, 0) - cost
    return taking > chance(ward_check(mover, warder, move)) * whole * onward(hp, 0)


def _wards_ahead(state: State, question: AskBlow) -> list[tuple[float, int]]:
    """For each other ward on the path: the chance of passing it, and its blow if that may be taken."""
    mover, move, found = state.fighters[question.unit], question.move, []
    path, span = move.squares[move.walked :], mover.position.span
    for foe in state.foes(mover):
        if foe.ward and foe.id not in move.asked:
            for place, (start, to) in enumerate(pairwise(path)):
                if wards_step(state.grid, foe, Position(start, span), Position(to, span)):
                    blow = bearable_blow(state, mover, foe, path[place:])
                    found.append((place, chance(ward_check(mover, foe, move)), blow))
                    break
    return [(passes, blow) for _, passes, blow in sorted(found, key=lambda ward: ward[0])]
