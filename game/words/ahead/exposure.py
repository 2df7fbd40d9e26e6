"""Who can come at a fighter, and whom a ward would hold, in words."""

from collections.abc import Sequence

from game.engine.exposure import Comer
from game.words.fighters import named
from game.words.terms import capitalised, listed, percent
from game.words.translation import _, ngettext

MOST_NAMED = 3


def _listed(names: list[str]) -> str:
    if len(names) > MOST_NAMED:
        more = len(names) - MOST_NAMED + 1
        names = [*names[: MOST_NAMED - 1], ngettext("{count} more", "{count} more", more).format(count=more)]
    return listed(names)


def _with_odds(comers: Sequence[Comer]) -> str:
    return _listed([f"{named(comer.way.fighter)} ({percent(comer.held)})" for comer in comers])


def comer_chip(comer: Comer, crowded: bool = False) -> str:
    """In a crowd, a foe who simply walks up has no words, which would bury the fight."""
    if comer.warders:
        return _("Ward holds {chance}").format(chance=percent(comer.held))
    if comer.way.kind == "breath":
        return _("Burns you")
    if comer.way.fighter.weapon.range:
        return _("Can shoot you")
    if comer.way.kind == "charge":
        return _("Can charge you")
    return "" if crowded else _("Can reach you")


def hold_chip(comer: Comer, later: bool = False) -> str:
    return (_("May come: hold {chance}") if later else _("Hold {chance}")).format(chance=percent(comer.held))


def comers_text(comers: Sequence[Comer], here: bool) -> str:
    if not comers:
        return (
            _("No enemy can reach you here before your next turn.")
            if here
            else _("No enemy can reach you there before your next turn.")
        )
    text = _("{foes} can reach you here.") if here else _("{foes} can reach you there.")
    text = capitalised(text.format(foes=_listed([named(comer.way.fighter) for comer in comers])))
    if met := [comer for comer in comers if comer.warders]:
        return _("{reach} A ward may hold {foes}.").format(reach=text, foes=_with_odds(met))
    return text


def ward_text(crossers: Sequence[Comer], comers: Sequence[Comer]) -> str:
    """For a ward that is planned: whom it may hold, and who can strike without crossing it."""
    text = (
        _("It may hold one of: {foes}.").format(foes=_with_odds(crossers))
        if crossers[1:]
        else _("It may hold {foes}.").format(foes=_with_odds(crossers))
        if crossers
        else _("No enemy can come to its line before your next turn.")
    )
    if free := [named(comer.way.fighter) for comer in comers if not comer.warders]:
        return _("{holds} It cannot keep {foes} from striking you.").format(holds=text, foes=_listed(free))
    return text


def kept_for(crossers: Sequence[Comer]) -> str:
    if not crossers:
        return _("Nobody else can come")
    return _("Keep it for {foes}").format(foes=_with_odds(crossers))
