"""Fixed dice and limits on orders, which files write as short phrases in the words of a script."""

import re

from game.model.orders import Strike, Swap, Walk
from game.model.scenario import FixedDice, Limit, Permit
from game.rules.orders import ORDERS, ROLL_KINDS, kinds_shaped
from game.storage.scenario.faults import Findings, Place, shorten
from game.storage.scenario.names import match
from game.storage.scenario.read.arms.armoury import MAX_FACES, Armoury
from game.storage.scenario.read.board import Board
from game.storage.scenario.read.fighters import Cast


def read_dice(phrases: list[str], place: Place, cast: Cast, findings: Findings) -> tuple[FixedDice, ...]:
    fixed = []
    for index, phrase in enumerate(phrases):
        here, words = (*place, index), phrase.replace(",", " ").split()
        if len(words) < 3 or not all(re.fullmatch("[0-9]{1,9}", face) for face in words[2:]):
            hint = 'write a fighter, a kind of roll and its faces: "marcus ward 4 17"'
            findings.fault(here, f"`{shorten(phrase)}` is not fixed dice", hint)
            continue
        unit = cast.fighter(words[0], here)
        kind = findings.choose(here, "kind of roll", words[1], ROLL_KINDS)
        faces, top = (
            tuple(map(int, words[2:])),
            MAX_FACES if kind in ("damage", "fire", "harm", "heal") else 20,
        )
        if not all(1 <= face <= top for face in faces):
            findings.fault(here, f"`{shorten(phrase)}` has a face that is not on the die", f"use 1 to {top}")
        elif unit and kind:
            fixed.append(FixedDice(unit, kind, faces))
    return tuple(fixed)


class LimitReader:
    def __init__(self, board: Board, cast: Cast, armoury: Armoury, findings: Findings) -> None:
        self._board, self._cast, self._armoury, self._findings = board, cast, armoury, findings

    @property
    def armoury(self) -> Armoury:
        return self._armoury

    def read(self, allow: list[str] | dict[str, list[str]] | None, place: Place) -> tuple[Limit, ...]:
        """A table limits the sides it names; in a list, an order binds its fighter's side or the player."""
        sides = self._cast.sides
        if allow is None or not sides:
            return ()
        if not allow:
            return tuple(Limit(side) for side in sides)
        player = self._cast.player
        permits: dict[str, list[Permit]] = {}
        if isinstance(allow, list):
            for index, phrase in enumerate(allow):
                if permit := self._permit(phrase, (*place, index)):
                    unit = self._cast.unit(permit.unit)
                    permits.setdefault(unit.profile.side if unit else player, []).append(permit)
        else:
            for key, phrases in allow.items():
                read = [self._permit(phrase, (*place, key, index)) for index, phrase in enumerate(phrases)]
                if side := self._cast.side(key, (*place, key)):
                    permits[side] = [permit for permit in read if permit]
        return tuple(Limit(side, tuple(allowed)) for side, allowed in permits.items())

    def _permit(self, phrase: str, place: Place) -> Permit | None:
        words, findings = phrase.split(), self._findings
        unit = target = None
        # In "attack hook" the second word is a fighter's name, though an order has it too.
        if len(words) > 1 and (
            match(words[0], self._cast.ids.values())
            or (match(words[1], ORDERS) and not match(words[0], ORDERS))
        ):
            unit = self._cast.fighter(words.pop(0), place)
        order = findings.choose(place, "order", words[0] if words else "", ORDERS)
        rest = " ".join(words[1:])
        if order is None:
            return None
        if rest and order in kinds_shaped(Walk):
            return Permit(
                order, unit, squares=self._board.squares([",".join(words[1:]).replace(",,", ",")], place)
            )
        if rest and order in (*kinds_shaped(Strike), "delay"):
            target = self._cast.fighter(rest, place)
        elif rest and order in kinds_shaped(Swap):
            target = findings.choose(place, "weapon", rest, self._armoury.weapons)
        elif rest:
            findings.fault(place, f"nothing can follow `{order}`", f"remove `{shorten(rest)}`")
        return Permit(order, unit, target)
