"""What is said of every order: its cost, its targets, when it is refused, and the frames that it starts."""

from collections.abc import Iterable
from typing import Any, ClassVar

from game.model.checks import Contest, Modifiers, Roll
from game.model.frames import BeginManoeuvre, Frames, Needs, Perform, Provoke
from game.model.gear import SIZES
from game.model.orders import ORDER_KINDS, Act, Cost, Order, Strike
from game.model.questions import Attack
from game.model.scenario import Rules
from game.model.state import Fighter, State
from game.rules.actions import attack_penalty
from game.rules.distance import adjacent, distance
from game.rules.provoking import Whom, provocation
from game.rules.reach import in_reach
from game.rules.sight import barred
from game.rules.traits import knacks, with_traits

DESCRIBED: dict[str, "OrderRule"] = {}


class OrderRule:
    """A subclass that names a `kind` is an order. As it stands here, it has no target and is over at once.

    A refusal is a reason that `game.words` puts into English, or None.
    """

    kind: ClassVar[str]
    shape: ClassVar[type[Order]] = Act
    cost: ClassVar[Cost]
    provokes: ClassVar[Whom] = "nobody"
    in_grapple: ClassVar[bool] = False
    """Whether a grappler may be given it."""
    moves: ClassVar[bool] = False
    """Whether it is the turn's movement."""
    last: ClassVar[bool] = False
    """Whether it gives the turn up."""
    by_story: ClassVar[bool] = False
    """Whether it is put in play by a trigger that waits for it, and not by the house rules."""

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            DESCRIBED[cls.kind] = cls()

    def __init__(self) -> None:
        self._always = self.kind in ORDER_KINDS

    def in_play(self, rules: Rules) -> bool:
        return self._always or self.kind in rules.orders

    def suits(self, fighter: Fighter) -> bool:
        """Whether this fighter has what it takes ever to be offered it."""
        return True

    def is_forte(self, fighter: Fighter) -> bool:
        """Whether a trait makes the fighter better at it."""
        own = knacks(fighter.profile)
        bonuses = (bonus for _, bonus in own.bonuses.get(self.kind, ()))
        return self.kind in own.costs or any(b.add > 0 and "resisting" not in b.when for b in bonuses)

    def cost_for(self, fighter: Fighter) -> Cost:
        return knacks(fighter.profile).costs.get(self.kind, self.cost) if fighter.profile.feats else self.cost

    def cost_of(self, state: State, fighter: Fighter, order: Any) -> Cost:
        return self.cost_for(fighter)

    def candidates(self, state: State, fighter: Fighter) -> Iterable[Order]:
        """Every order of this kind that might be legal."""
        return (Act(self.kind),)

    def turn_refusal(self, state: State, fighter: Fighter) -> str | None:
        """Why none may be given at this point of the turn, whatever its target."""
        return None

    def refusal(self, state: State, fighter: Fighter, order: Any) -> str | None:
        """Why this one may not be, though the turn could pay for it."""
        return None

    def needs(self, fighter: Fighter) -> Needs:
        """What must still be true after the attacks that it provokes."""
        return Needs()

    def provocation(self, fighter: Fighter, target: str = "") -> tuple[Provoke, ...]:
        return provocation(fighter, self.kind, self.provokes, target, self.needs(fighter))

    def start(self, state: State, fighter: Fighter, order: Any) -> Frames:
        """`state` is from before it was paid for."""
        return *self.provocation(fighter), Perform(order, self.needs(fighter))

    def effect(self, state: State, fighter: Fighter, order: Any) -> Frames:
        """What `Perform` does."""
        raise NotImplementedError(self.kind)


class StrikeRule(OrderRule):
    """An order against a foe."""

    shape: ClassVar[type[Order]] = Strike
    cost: ClassVar[Cost] = "attack"

    def candidates(self, state: State, fighter: Fighter) -> Iterable[Order]:
        return [Strike(self.kind, foe.id) for foe in state.foes(fighter)]

    def refusal(self, state: State, fighter: Fighter, order: Any) -> str | None:
        target = state.fighters.get(order.target)
        if target is None or target.profile.team == fighter.profile.team:
            return "not_a_foe"
        if target.health.hp <= 0:
            return "target_down"
        if target.profile.feats and self.kind in knacks(target.profile).immune:
            return "immune"
        if fighter.grapple:
            weapon = fighter.arms.held
            if fighter.grapple.other != target.id:
                return "grapple_other"
            if weapon.grip not in ("light", "natural") or weapon.range:
                return "grapple_weapon"
        return self.target_refusal(state, fighter, target)

    def target_refusal(self, state: State, fighter: Fighter, target: Fighter) -> str | None:
        """`fighter` may be an imagined one."""
        raise NotImplementedError(self.kind)


class Manoeuvre(StrikeRule):
    """An order that an opposed roll settles. Ties go to the target."""

    touch: ClassVar[bool] = False
    """Whether a touch attack must land first."""
    bodily: ClassVar[bool] = False
    """Whether it is made with the body, and not the weapon."""

    def start(self, state: State, fighter: Fighter, order: Any) -> Frames:
        penalty = attack_penalty(state.turn) if self.cost_for(fighter) == "attack" else 0
        return (BeginManoeuvre(self.kind, Attack(fighter.id, order.target, penalty)),)

    def bonuses(self, state: State, fighter: Fighter, target: Fighter) -> tuple[Modifiers, Modifiers]:
        """The fighter's and the target's, before traits and the penalty for a further attack."""
        raise NotImplementedError(self.kind)

    def check(self, state: State, fighter: Fighter, target: Fighter, penalty: int = 0) -> Contest:
        mine, theirs = self.bonuses(state, fighter, target)
        mine = with_traits(mine, self.kind, fighter, target, ("acting",))
        if penalty and not self.touch:
            mine += (("further", penalty),)
        theirs = with_traits(theirs, self.kind, target, fighter, ("resisting",))
        return Contest(Roll(fighter.id, self.kind, mine), Roll(target.id, self.kind, theirs))

    def won(self, state: State, fighter: Fighter, target: Fighter) -> Frames:
        raise NotImplementedError(self.kind)

    def lost(self, state: State, fighter: Fighter, target: Fighter) -> Frames:
        return ()


def sight_refusal(state: State, fighter: Fighter, target: Fighter) -> str | None:
    return "no_sight" if barred(state.grid, fighter.position, target.position) else None


def reach_refusal(state: State, fighter: Fighter, target: Fighter) -> str | None:
    """For an order made with the melee weapon in hand."""
    if in_reach(fighter.reach, fighter.position, target.position):
        return sight_refusal(state, fighter, target)
    return (
        "too_close" if distance(fighter.position, target.position) <= fighter.reach.inner else "out_of_reach"
    )


def bulk_refusal(fighter: Fighter, target: Fighter) -> str | None:
    """For an order that takes hold of the foe, or moves it."""
    if target.grapple:
        return "target_grappling"
    return "too_big" if SIZES[target.profile.size].step > SIZES[fighter.profile.size].step + 1 else None


def contact_refusal(state: State, fighter: Fighter, target: Fighter) -> str | None:
    """For an order made with the body."""
    if reason := bulk_refusal(fighter, target):
        return reason
    return (
        sight_refusal(state, fighter, target)
        if adjacent(fighter.position, target.position)
        else "not_adjacent"
    )
