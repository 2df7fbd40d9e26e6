"""Grapple, escape and release."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.model.checks import Contest, Modifiers
from game.model.frames import (
    BeginManoeuvre,
    Frames,
    LetGo,
    Needs,
    Seize,
)
from game.model.orders import Act, Order
from game.model.questions import Attack
from game.model.state import Fighter, State
from game.rules.bonuses import nonzero
from game.rules.contests import body_bonus
from game.rules.orders.rule import Manoeuvre, OrderRule, contact_refusal


class GrappleRule(Manoeuvre):
    kind = "grapple"
    provokes = "target"
    touch = True
    bodily = True

    def target_refusal(self, state: State, fighter: Fighter, target: Fighter) -> str | None:
        return contact_refusal(state, fighter, target)

    def needs(self, fighter: Fighter) -> Needs:
        return Needs(hp=fighter.health.hp)

    def bonuses(self, state: State, fighter: Fighter, target: Fighter) -> tuple[Modifiers, Modifiers]:
        inside = nonzero(("long_weapon", 3 * (state.rules.engagement and target.length.length >= 4)))
        return body_bonus(fighter) + inside, body_bonus(target)

    def won(self, state: State, fighter: Fighter, target: Fighter) -> Frames:
        return (Seize(fighter.id, target.id),)


class EscapeRule(Manoeuvre):
    """Its target goes without saying."""

    kind = "escape"
    shape = Act
    cost = "standard"
    bodily = True
    in_grapple = True

    def candidates(self, state: State, fighter: Fighter) -> Iterable[Order]:
        return (Act(self.kind),)

    def refusal(self, state: State, fighter: Fighter, order: Act) -> str | None:
        return None if fighter.grapple else "not_grappling"

    def start(self, state: State, fighter: Fighter, order: Act) -> Frames:
        assert fighter.grapple
        return (BeginManoeuvre(self.kind, Attack(fighter.id, fighter.grapple.other)),)

    def bonuses(self, state: State, fighter: Fighter, target: Fighter) -> tuple[Modifiers, Modifiers]:
        return body_bonus(fighter), body_bonus(target)

    def check(self, state: State, fighter: Fighter, target: Fighter, penalty: int = 0) -> Contest:
        """It is logged, and its dice are fixed, as a grapple roll."""
        check = super().check(state, fighter, target)
        return Contest(replace(check.first, kind="grapple"), replace(check.second, kind="grapple"))

    def won(self, state: State, fighter: Fighter, target: Fighter) -> Frames:
        return (LetGo(fighter.id),)


class ReleaseRule(OrderRule):
    kind = "release"
    cost = "none"
    in_grapple = True

    def refusal(self, state: State, fighter: Fighter, order: Act) -> str | None:
        if not fighter.grapple:
            return "not_grappling"
        return None if fighter.grapple.began else "not_holder"

    def effect(self, state: State, fighter: Fighter, order: Act) -> Frames:
        return (LetGo(fighter.id),)
