"""What a skirmish is fought for. Every team has the same goal, but in a siege."""

from collections.abc import Sequence
from math import ceil, dist
from typing import NamedTuple, assert_never

from game.model.grid import Square
from game.play.skirmish.land import Land
from game.play.skirmish.plan import Contest
from game.play.skirmish.plot import disc
from game.storage.scenario.read.source import Table
from game.words.translation import N_, _
from game.words.vocabulary import word_for


class Terms(NamedTuple):
    name: str
    meaning: str
    extra: Table | None = None
    """A fighter whom each team is given free. It starts in the midst of the camp."""


_CAPTAIN: Table = {"type": "sergeant", "title": N_("Captain"), "temper": "cautious"}
TERMS: dict[Contest, Terms] = {
    "hold": Terms(
        N_("Hold the middle"), N_("Keep the ground in the middle clear of enemies, round after round.")
    ),
    "rout": Terms(N_("Last one standing"), N_("A fight to the finish, with no other way to win.")),
    "slay": Terms(
        N_("Kill the captain"),
        N_("Each team is given a captain. Bring down your rival's, and guard your own."),
        _CAPTAIN,
    ),
    "raid": Terms(
        N_("Raid the hoard"),
        N_("Each team's hoard has a keeper standing on it. Step on your rival's to win."),
        {"type": "town_guard", "title": N_("Keeper")},
    ),
    "escort": Terms(
        N_("Escort"),
        N_("Each team is given a slow envoy, who must reach the rival camp alive."),
        {"type": "man_at_arms", "title": N_("Envoy"), "look": "cap", "speed": 10, "temper": "cautious"},
    ),
    "siege": Terms(
        N_("Siege"), N_("The first side has fewer points, and need only keep its camp until time runs out.")
    ),
    "conquest": Terms(
        N_("Conquest"), N_("Bring down your rival's captain and hold the middle, in either order."), _CAPTAIN
    ),
}
_MARCH = 8
"""Squares that a fighter in armour covers in a round."""
_SIEGE_ROUNDS = 4
"""How long a siege lasts once the attackers have had time to arrive."""


def extra_id(contest: Contest, team: str) -> str:
    return f"{team}_{(TERMS[contest].extra or {}).get('title', '').lower()}"


def aims(
    contest: Contest, land: Land, teams: Sequence[str], own: int
) -> tuple[Table | None, dict[str, list[Square]]]:
    """A team's goal, and the zones that it names. Its rival is the team opposite, or else the next."""
    rival = (own + len(teams) // 2) % len(teams)
    marches = ceil(dist(land.camps[own], land.middle) / _MARCH)
    camp, hoard = f"{teams[rival]}_camp", f"{teams[rival]}_hoard"
    ground = {camp: [square for square in disc(land.camps[rival], 1.5) if square in land.grid.walkable]}
    hold: Table = {"kind": "hold", "zone": "middle", "rounds": max(3, marches + 1)}
    slay: Table = {"kind": "slay", "unit": extra_id(contest, teams[rival])}
    ours, theirs = (word_for("colour", teams[each]) for each in (own, rival))
    slay["text"] = _("Bring down the {colour} captain").format(colour=theirs)
    match contest:
        case "rout":
            return None, {}
        case "hold":
            return hold, {"middle": land.prize}
        case "slay":
            return slay, {}
        case "conquest":
            return {"kind": "all", "parts": [slay, hold | {"rounds": 1}]}, {"middle": land.prize}
        case "raid":
            return {"kind": "reach", "zone": hoard}, {hoard: [land.camps[rival]]}
        case "escort":
            # A fallen escort ends the battle, which among three or four would hand it to a bystander.
            kind = "escort" if len(teams) == 2 else "reach"
            text = _("Bring the {colour} envoy alive to the {rival_colour} camp").format(
                colour=ours, rival_colour=theirs
            )
            return {"kind": kind, "unit": extra_id(contest, teams[own]), "zone": camp, "text": text}, ground
        case "siege" if own == 0:
            arrival = round(dist(*land.camps) / _MARCH)
            return {"kind": "survive", "rounds": arrival + _SIEGE_ROUNDS}, {}
        case "siege":
            return {"kind": "hold", "zone": camp, "rounds": 1}, ground
        case _:
            assert_never(contest)
