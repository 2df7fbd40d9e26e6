"""What a wound to each part does to a fighter, found by dealing it in a scratch battle."""

from functools import lru_cache
from typing import Literal, NamedTuple, cast

from msgspec.structs import replace

from game.ai.evaluation.odds import open_ground
from game.ai.space.stand_ins import stand_in
from game.engine.battle import Battle
from game.model.checks import FAIL
from game.model.components import Health, Stance, Ward
from game.model.frames import Harm
from game.model.questions import AskOrder, Part
from game.model.scenario import Rules
from game.model.state import Agenda, Fighter, Round, Turn
from game.rules.attacks import options

Setback = Literal["dazed", "winded", "prone", "disarmed", "numb"]


class Wound(NamedTuple):
    setbacks: tuple[Setback, ...]
    sufferer: Fighter
    """A stand-in who had a ward ready, once wounded."""


def setbacks(before: Fighter, after: Fighter) -> tuple[Setback, ...]:
    """What has befallen a fighter, besides the loss of hit points."""
    was, now = before.stance, after.stance
    disarmed = after.weapon.bare and not before.weapon.bare
    found: dict[Setback, bool] = {
        "dazed": now.dazed and not was.dazed,
        "winded": after.health.torso > before.health.torso,
        "prone": now.prone and not was.prone,
        "disarmed": disarmed,
        "numb": now.numb_until > was.numb_until and not disarmed,
    }
    return tuple([setback for setback, befell in found.items() if befell])


@lru_cache(maxsize=1 << 8)
def wounds_of(rules: Rules, fighter: Fighter) -> dict[Part, Wound]:
    """For each part that it has, as if it had no wound yet."""
    return _wounds(
        rules, stand_in(replace(fighter, stance=Stance(), health=Health(fighter.profile.max_hp)), "target")
    )


@lru_cache(maxsize=1 << 10)
def _wounds(rules: Rules, target: Fighter) -> dict[Part, Wound]:
    attacker, whole = stand_in(target, "attacker"), replace(target, health=Health(2), ward=Ward())
    field = replace(open_ground(rules), round=Round(1, (attacker.id, target.id)), turn=Turn(attacker.id))
    field = replace(field.imagine(attacker, whole), agenda=Agenda((AskOrder(attacker.id),)))
    battle, found = Battle(field), {}
    for part in cast(tuple[Part, ...], options("aim", target)[1:]):
        battle.restore(
            replace(field, agenda=Agenda((Harm(target.id, attacker.id, 1, part), *field.agenda.frames)))
        )
        while battle.state.check:
            battle.settle(FAIL)
        sufferer = battle.state.fighters[target.id]
        found[part] = Wound(setbacks(whole, sufferer), sufferer)
    return found
