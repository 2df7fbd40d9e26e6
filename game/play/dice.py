"""The one source of a battle's dice."""

from hashlib import blake2b

from game.engine.even import even_face
from game.model.checks import Check, Faces, Roll
from game.model.record import DiceState, Queued
from game.model.scenario import FixedDice

_64_BITS = 2**64 - 1


class Dice:
    """Each die depends only on the seed and on how many came before it, so two numbers save them all."""

    def __init__(self, state: DiceState) -> None:
        self.seed, self.cast, self.even, self.queued = state.seed, state.cast, state.even, state.queued
        self.key, self._stream = state.key, _mix(self.seed)

    @property
    def state(self) -> DiceState:
        return DiceState(self.seed, self.cast, self.even, self.queued, self.key)

    def queue(self, fixed: FixedDice, *, first: bool = False) -> None:
        faces = tuple(Queued(fixed.unit, fixed.kind, face) for face in fixed.faces)
        self.queued = faces + self.queued if first else self.queued + faces

    def faces(self, check: Check) -> Faces:
        faces: Faces = ()
        for roll in check.rolls:
            faces += ((self._die(roll),) if roll.count == 1 else tuple(map(self._die, [roll] * roll.count)),)
        return faces

    def _die(self, roll: Roll) -> int:
        for place, queued in enumerate(self.queued):
            if queued.unit == roll.unit and queued.kind == roll.kind:
                self.queued = self.queued[:place] + self.queued[place + 1 :]
                return self.fixed_face(queued, roll)
        if self.even:
            return even_face(roll.sides)
        self.cast += 1
        if self.key:
            return int.from_bytes(blake2b(b"%d" % self.cast, key=self.key).digest()) % roll.sides + 1
        return _mix(self._stream + self.cast * 0x9E3779B97F4A7C15) % roll.sides + 1

    def fixed_face(self, queued: Queued, roll: Roll) -> int:
        # A lesson's dice outlive a change of weapon, so a face may be too high for the die.
        return min(queued.face, roll.sides)


def _mix(n: int) -> int:
    """The SplitMix64 finaliser. Saves depend on it, so it must never change."""
    n &= _64_BITS
    n = (n ^ n >> 30) * 0xBF58476D1CE4E5B9 & _64_BITS
    n = (n ^ n >> 27) * 0x94D049BB133111EB & _64_BITS
    return n ^ n >> 31
