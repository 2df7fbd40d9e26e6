"""What the body on a card offers: a choice of opening on one's own, and of aim on a foe's."""

from functools import partial

from game.engine.plans import Plan
from game.model.state import Fighter, State
from game.rules.attacks import options
from game.ui.battle.command import Commander
from game.ui.battle.panels.card import Diagram
from game.words.field.bodies import guard_of_opening
from game.words.forecasts import assumed, part_struck
from game.words.glossary import term
from game.words.terms import percent
from game.words.translation import N_, _

_WHEN_ATTACKED = {
    "standing": N_("This one is declared when it is next attacked. Settings can have you asked instead."),
    "best": N_("Settings has the best one picked for you, so this choice is not used."),
}
_ASKED = N_("You are asked at each attack, and this one is the suggested answer.")


def _keyed(command: Commander, heading: str, meaning: str, action: str) -> str:
    return "\n".join([heading, meaning, _("Key: {key}").format(key=command.app.keys.name(action))])


def opening_diagram(command: Commander, state: State, fighter: Fighter) -> Diagram | None:
    if not state.rules.called_shots or not command.session.seat_of(fighter.profile.side).at_screen:
        return None
    part, parts = command.answers.opening(state, fighter.id), dict.fromkeys(options("open", fighter), "")
    guards = {each: guard for each in parts if (guard := guard_of_opening(state.rules, each))}
    policy = command.app.settings.policy("open")
    meaning = term("Opening", state.rules).meaning
    tip = _keyed(
        command, _("Default opening"), f"{meaning}\n{_(_WHEN_ATTACKED.get(policy, _ASKED))}", "next_opening"
    )
    return Diagram(
        _("Opening: automatic") if policy == "best" else _("Leaves open"),
        tip,
        parts,
        part,
        part,
        partial(command.set_opening, fighter.id),
        _("Open the {part}"),
        guards,
    )


def aim_diagram(command: Commander, plan: Plan | None, foe: Fighter) -> Diagram | None:
    intent = command.intent
    if not intent or not intent.state.rules.called_shots or foe.id not in (each.id for each in intent.foes):
        return None
    aim = term("Aim", intent.state.rules)
    tip, verb = _keyed(command, aim.name, aim.meaning, "next_aim"), _("Aim at the {part}")
    if not plan or intent.attacked(plan.orders) != foe:
        blank = dict.fromkeys(options("aim", foe)[1:], "")
        return Diagram(_("If wounded"), tip, blank, None, intent.aim, command.set_aim, verb, wounds=True)
    forecast, parts = intent.forecast(plan.orders), {}
    for part in options("aim", foe)[1:]:
        links = aimed.links if (aimed := intent.forecast(plan.orders, part)) else ()
        parts[part] = next((percent(link.chance) for link in links if link.kind == "hit"), "…")
    struck = part_struck(forecast, intent.state.turn.unit, foe.id) if forecast else intent.aim
    opening = assumed(forecast, foe.id, "open") if forecast else None
    return Diagram(_("Aim: chance to hit"), tip, parts, opening, struck, command.set_aim, verb, wounds=True)
