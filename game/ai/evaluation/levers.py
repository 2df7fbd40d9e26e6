"""Levers: zones whose triggers win the battle, or open a way that the team has no other means of taking."""

from functools import lru_cache

from game.ai.evaluation.objectives import Objectives, objectives_of, wins_for
from game.ai.space.bitboard import BESIDE, Squares, bitboard, union
from game.ai.space.mobility import FAR, Mobility
from game.ai.space.posts import zone_squares
from game.model.grid import Grid
from game.model.orders import Act
from game.model.scenario import Paint, Trigger
from game.model.state import Fighter, State
from game.model.triggers import Remember, Repaint
from game.rules.goals import runners
from game.rules.legality import refusal
from game.rules.story import is_at_hand, usable

_BY_STANDING = {
    ("enter", None),
    ("door", None),
    ("use", None),
    ("turn", None),
    *(("order", kind) for kind in (None, "move", "end")),
}


def lever_squares(mobility: Mobility, objectives: Objectives) -> Squares:
    """Where the fighter should go to pull one; nowhere if none is needed."""
    state = mobility.state
    if not (state.scenario.triggers and any(trigger.zone for trigger in state.scenario.triggers)):
        return 0
    squares = union(_pulled_from(mobility, trigger) for trigger in _wanted(mobility, objectives))
    return squares and squares & _region(state.grid, mobility.fighter)


def should_use(state: State) -> bool:
    """Whether the fighter whose turn it is has a lever at hand that its team needs."""
    if "use" not in state.scenario.rules.orders or refusal(state, Act("use")):
        return False
    wanted = _wanted(Mobility(state), objectives_of(state, state.actor.profile.team))
    return any(trigger in wanted for trigger in usable(state, state.actor))


def _wanted(mobility: Mobility, objectives: Objectives) -> list[Trigger]:
    state, team = mobility.state, mobility.fighter.profile.team
    unfired = [each for n, each in enumerate(state.scenario.triggers) if n not in state.story.fired]
    wanted = [trigger for trigger in unfired if wins_for(state, trigger) == team]
    opening = [trigger for trigger in unfired if _openings(state.grid, trigger)]
    if opening:
        paints = tuple(paint for trigger in opening for paint in _openings(state.grid, trigger))
        if _is_shut_out(mobility, objectives, _painted(state.grid, paints)):
            wanted += opening
    for trigger in wanted:
        wanted += [first for first in unfired if first.id == trigger.after and first not in wanted]
        wanted += [first for first in unfired if _leads_to(state, first, trigger) and first not in wanted]
    return wanted


def _leads_to(state: State, first: Trigger, trigger: Trigger) -> bool:
    """Whether `first` changes a flag that `trigger` is waiting on, or asks the question that it answers."""
    if trigger.offered_by is not None:
        return first is state.scenario.triggers[trigger.offered_by]
    flags = {it.flag for effect in first.then if type(effect) is Remember for it in effect.changes}
    return not flags.isdisjoint(trigger.when.flags) and not trigger.when.holds(state.memory)


def _openings(grid: Grid, trigger: Trigger) -> list[Paint]:
    paints = [paint for effect in trigger.effects if type(effect) is Repaint for paint in effect.paints]
    return [paint for paint in paints if _opens(grid, paint)]


@lru_cache(maxsize=64)
def _opens(grid: Grid, paint: Paint) -> bool:
    return not grid.painted(paint.squares, paint.terrain).walkable <= grid.walkable


@lru_cache(maxsize=4)
def _painted(grid: Grid, paints: tuple[Paint, ...]) -> Grid:
    for paint in paints:
        grid = grid.painted(paint.squares, paint.terrain)
    return grid


def _region(grid: Grid, fighter: Fighter) -> Squares:
    board = bitboard(grid, fighter.position.span)
    return union(board.flood(board.bit(fighter.at), FAR))


def _is_shut_out(mobility: Mobility, objectives: Objectives, opened: Grid) -> bool:
    """Whether the team's runners, or this fighter, could get where they must only on the `opened` map."""
    state, fighter = mobility.state, mobility.fighter

    def gets(grid: Grid, who: Fighter, zone: str | None) -> bool:
        board = bitboard(grid, who.position.span)
        if zone:
            return bool(_region(grid, who) & board.touching(state.scenario.zones[zone]))
        foes = [foe for foe in mobility.foes if foe.id in objectives.quarry] or mobility.foes
        return bool(_region(grid, who) & union(board.striking(foe, BESIDE) for foe in foes))

    trips = [
        (runner, goal.zone) for goal in objectives.races for runner in runners(state, goal)[: goal.count]
    ]
    trips += [(fighter, ground.goal.zone) for ground in objectives.grounds]
    # A side that wins by waiting leaves the gate shut.
    if not (
        objectives.outlasting or objectives.raids or (fighter.weapon.range and mobility.has_shot(fighter))
    ):
        trips.append((fighter, None))
    return any(not gets(state.grid, who, zone) and gets(opened, who, zone) for who, zone in trips)


def _pulled_from(mobility: Mobility, trigger: Trigger) -> Squares:
    state, profile, board = mobility.state, mobility.fighter.profile, mobility.bitboard
    fired = {None, *(state.scenario.triggers[number].id for number in state.story.fired)}
    if not (
        (trigger.on, trigger.order) in _BY_STANDING
        and trigger.after in fired
        and trigger.when.holds(state.memory)
        and trigger.unit in (None, profile.id)
        and trigger.side in (None, profile.side)
        and trigger.round in (None, state.round.number)
    ):
        return 0
    zone = zone_squares(state, board, trigger.zone)
    if trigger.on == "use":
        levers = state.scenario.zones.get(trigger.zone or "", ())[:8]
        around = {(x + dx, y + dy) for x, y in levers for dx in range(-3, 2) for dy in range(-3, 2)}
        beside = (
            at
            for at in around
            if at in state.grid and is_at_hand(state, mobility.fighter.placed(at), trigger.zone)
        )
        zone = union(map(board.bit, beside))
    if trigger.on == "enter" and zone & mobility.here:
        # It must go out to come in.
        return board.room & ~zone & mobility.free
    return zone & (mobility.free | mobility.here)
