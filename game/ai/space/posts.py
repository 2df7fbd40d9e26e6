"""Zones, and the squares to which a standing behaviour ties a fighter."""

from game.ai.space.bitboard import BitBoard, Squares
from game.model.components import Reach
from game.model.state import Fighter, State
from game.rules.distance import distance

_AT_HEEL = Reach(0, 10)


def zone_squares(state: State, board: BitBoard, zone: str | None) -> Squares:
    return board.touching(state.scenario.zones.get(zone or "", ()))


def post_of(state: State, board: BitBoard, fighter: Fighter) -> Squares:
    """Where its behaviour lets it end a move: everywhere, if it has none."""
    behaviour = fighter.profile.behaviour
    if state.round.number < behaviour.wait_until and not _set_upon(state, fighter):
        return board.bit(fighter.at)
    if behaviour.hold:
        return zone_squares(state, board, behaviour.hold) or board.room
    if (charge := state.fighters.get(behaviour.guard or "")) and not charge.down:
        return board.striking(charge, _AT_HEEL) or board.room
    return board.room


def _set_upon(state: State, fighter: Fighter) -> bool:
    return any(
        distance(foe.position, fighter.position) <= max(5, foe.reach.outer, fighter.reach.outer)
        for foe in state.foes(fighter)
    )
