"""Why a message or a guest is refused. The code is sent, and each end words it in its own language."""

from game.words.refusals import REFUSALS
from game.words.translation import N_, _

_REASONS = {
    "version": N_("The host has another version of At Bay. You both need the same one."),
    "wrong_code": N_("That is not the code of this game."),
    "guessing": N_("Too many wrong codes have been tried. Wait a minute, and try again."),
    "full": N_("This game has no room for anyone else."),
    "silent": N_("The connection said nothing, and was closed."),
    "malformed": N_("The host could not read that message."),
    "oversized": N_("A message was too large, and the connection was closed."),
    "too_fast": N_("Too many messages came too fast, and the connection was closed."),
    "replaced": N_("You have joined again on another connection."),
    "expelled": N_("The host has removed you from the game."),
    "closed": N_("The host has closed the game."),
    "no_such_side": N_("This battle has no such side."),
    "seat_taken": N_("That seat is taken."),
    "no_seat": N_("You have no seat in this battle."),
    "host_only": N_("Only the host may do that."),
    "not_now": N_("That cannot be done now."),
    "not_yours": N_("That fighter is not yours."),
    "out_of_turn": N_("That fighter is not being asked."),
    "too_late": N_("That question has already been answered."),
    "no_such_fighter": N_("That warband has a fighter who is not in the roster."),
    "over_budget": N_("That warband costs too much."),
    "no_room": N_("The map has no room for that warband."),
    "bad_places": N_("Your fighters cannot stand there."),
    "off_the_map": N_("That square is not on the map."),
}


class Denial(Exception):
    """Nothing has changed. If it is `final`, the connection is closed."""

    def __init__(self, code: str, final: bool = False) -> None:
        super().__init__(code)
        self.code, self.final = code, final


def denial_text(code: str) -> str:
    """Empty for a code that this version does not know."""
    return _(_REASONS[code]) if code in _REASONS else REFUSALS.get(code, "")
