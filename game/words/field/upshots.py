"""What a plan would bring about besides its chances, and what its end would cost."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.engine.upshots import Fate, arrived, breathing, forcing, winnings
from game.model.frames import Outplay
from game.model.grid import square_name
from game.model.orders import Order, Strike
from game.model.state import Fighter, State
from game.rules.bonuses import advantage_at_stake
from game.rules.fire import burns_of_breath
from game.rules.orders.attacking import attack_on
from game.rules.reach import striking_with
from game.words.field.bodies import choking_text
from game.words.field.ground import breath_dice, burn_warning
from game.words.phrases import Phrases, quoting
from game.words.terms import listed, mid_sentence, noun, signed
from game.words.translation import N_, _

FATE_LABELS = Phrases[Fate](
    {
        "clear": N_("Ends up here"),
        "blocked": N_("No room"),
        "fire": N_("Into the fire"),
        "brink": N_("Over the edge"),
    }
)
_FATES: dict[Fate, str] = {
    "clear": N_("If you win, it is moved to {square}."),
    "blocked": N_("If you win, it has no room at {square}, and stays where it is."),
    "fire": N_("If you win, it goes into the fire at {square}."),
    "brink": N_("If you win, it goes over the edge at {square}, and is out of the battle."),
}
_FLOORED: dict[Fate, str] = _FATES | {
    "clear": N_("If you win, it falls prone at {square}."),
    "blocked": N_("If you win, it has no room, and falls prone."),
    "fire": N_("If you win, it falls prone in the fire at {square}."),
}


def warning(state: State, orders: Sequence[Order]) -> str:
    fighter = arrived(state, orders)
    if fighter.stance.breath and fighter.at != state.actor.at:
        return _("Moving spoils the breath that you have drawn.")
    return burn_warning(state, fighter)


def upshot(state: State, orders: Sequence[Order], floors: bool = False) -> str:
    """`floors` is whether the forecast has the foe fall."""
    order, fighter = orders[-1], arrived(state, orders)
    if not isinstance(order, Strike):
        return ""
    foe = state.fighters[order.target]
    if forced := forcing(state, fighter, order):
        text = _((_FLOORED if floors else _FATES)[forced.fate])
        return text.format(square=square_name(forced.to) if forced.to in state.grid else _("the map's edge"))
    if order.kind == "feint":
        return _feint(state, fighter, foe, order)
    if squares := breathing(state, fighter, order):
        return _breath(state, replace(fighter, stance=replace(fighter.stance, breath=squares)))
    if order.kind == "attack" and (weapon := attack_on(state, fighter, foe).weapon):
        return _("With the {weapon}.").format(weapon=noun(striking_with(fighter, weapon).weapon.name))
    return choking_text(foe) if order.kind in ("attack", "charge") and state.rules.called_shots else ""


def _feint(state: State, fighter: Fighter, foe: Fighter, order: Strike) -> str:
    if not any(isinstance(frame, Outplay) for frame in winnings(state, fighter, order)):
        won = _("Win, and its ward is spent.")
    elif foe.ward:
        won = _("Win, and you take its {bonus} advantage, and its ward is spent.")
    else:
        won = _("Win, and you take its {bonus} advantage.")
    lost = quoting(_("Lose, and you are {overreach_ac} AC until your next turn."))
    return f"{won.format(bonus=signed(advantage_at_stake(state, fighter, foe)))} {lost}"


def _breath(state: State, fighter: Fighter) -> str:
    caught = [
        mid_sentence(state.fighters[burn.unit].profile.name)
        for burn in burns_of_breath(state.imagine(fighter), fighter)
    ]
    text = _("The marked squares burn for {dice} as your next turn begins. In them now: {names}.")
    return text.format(dice=breath_dice(fighter), names=listed(caught) or _("nobody"))
