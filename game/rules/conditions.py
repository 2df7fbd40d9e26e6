"""The conditions that a fighter is in, by name."""

from game.model.state import Fighter, State
from game.rules.bonuses import is_numb


def conditions(state: State, fighter: Fighter) -> list[str]:
    if fighter.down:
        return ["down"]
    stance = fighter.stance
    found = {
        "prone": stance.prone,
        "warding": fighter.ward is not None,
        "held": state.turn.unit == fighter.id and bool(state.turn.held_by),
        "dazed": stance.dazed,
        "numb": is_numb(state, fighter),
        "grappling": fighter.grapple is not None,
        "defending": stance.defending,
        "charging": stance.charging,
        "overreached": stance.overreached,
        "breathing": bool(stance.breath),
        "unloaded": not fighter.weapon.loaded,
    }
    return [name for name, holds in found.items() if holds]
