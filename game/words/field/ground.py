"""What each kind of ground does, and what is about to burn."""

from game.model.grid import PROPS, TERRAIN, Ground, Square
from game.model.scenario import Rules
from game.model.state import Fighter, State
from game.rules.fire import FIRE, breath_of, burns_of_breath, burns_on_staying
from game.words.glossary import term
from game.words.terms import capitalised, dice_name, mid_sentence
from game.words.translation import N_, _
from game.words.vocabulary import word_for

_TERMS = {
    "fence": "Fence", "low_wall": "Fence", "hill": "High ground", "door": "Door", "fire": "Fire",
    "water": "Water or drop", "drop": "Water or drop",
}  # fmt: skip
_PLAIN = {
    "open": N_("Open ground."),
    "gap": N_("No one can enter it, but all can see and strike across."),
    "wall": N_("No one can enter it or see through it."),
    None: N_("Scenery: the ground under it stays as it is."),
}


def ground_meaning(name: str, ground: Ground | None, rules: Rules) -> str:
    """For a terrain or a prop."""
    if name in _TERMS or ground == "difficult":
        return term(_TERMS.get(name, "Difficult ground"), rules).meaning
    return _(_PLAIN[ground])


def breath_dice(fighter: Fighter) -> str:
    breath = breath_of(fighter)
    return dice_name(*breath.dice(fighter.profile.size)) if breath else ""


def ground_at(state: State, square: Square) -> tuple[str, str] | None:
    """The name and the meaning of a square, unless it is plain open ground or a plain wall."""
    for fighter in state.standing:
        if square in fighter.stance.breath:
            text = _("Whoever is here when the next turn of {name} begins takes {dice} damage.")
            return _("Breath"), text.format(
                name=mid_sentence(fighter.profile.name), dice=breath_dice(fighter)
            )
    if square not in state.grid:
        return None
    props = (prop.kind for prop in state.grid.props if PROPS[prop.kind] and square in prop.squares)
    name = next(props, TERRAIN[state.grid.rows[square[1]][square[0]]][0])
    ground = state.grid.ground(square)
    if name not in _TERMS and ground in ("open", "wall"):
        return None
    return capitalised(word_for("terrain", name)), ground_meaning(name, ground, state.rules)


def burn_warning(state: State, fighter: Fighter) -> str:
    """What staying where it is would cost it. `fighter` may be an imagined one."""
    if burns_on_staying(state.grid, fighter):
        return _("Ending the turn in the fire burns for {dice}.").format(dice=dice_name(*FIRE))
    there = state.imagine(fighter)
    for other in there.standing:
        if other.stance.breath and any(burn.unit == fighter.id for burn in burns_of_breath(there, other)):
            text = _("That square is in the breath of {name}: {dice} damage.")
            if fighter.at == state.fighters[fighter.id].at:
                text = _("You stand in the breath of {name}: {dice} damage.")
            return text.format(name=mid_sentence(other.profile.name), dice=breath_dice(other))
    return ""
