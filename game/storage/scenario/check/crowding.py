"""Whether so many fighters could all be in a zone at once."""

from collections import Counter
from collections.abc import Iterable

from game.storage.scenario.check.reachable import Access, TooHardError, each_bit


def could_crowd(access: Access, zone: int, fighters: Iterable[tuple[int, int]], count: int) -> bool:
    """A fighter is its places and span, and a foot in the zone is enough. True if too hard to tell."""
    kinds = Counter((places & access.touching(zone, span), span) for places, span in fighters)
    usable = 0
    for places, span in kinds:
        usable |= access.covered(places, span)
    # Each try settles the first square left: someone stands on it, or no one does.
    tries = [(zone & usable, 0, tuple(kinds.values()), count)]
    seen: set[object] = set()
    while tries:
        attempt = left, taken, spare, wanted = tries.pop()
        if not wanted:
            return True
        if left.bit_count() < wanted or attempt in seen:
            continue
        try:
            access.spend(len(kinds))
        except TooHardError:
            return True
        seen.add(attempt)
        first = left & -left
        tries.append((left ^ first, taken, spare, wanted))
        for kind, (places, span) in enumerate(kinds):
            for place in each_bit(places & access.touching(first, span) if spare[kind] else 0):
                if not (body := access.covered(place, span)) & taken:
                    rest = (*spare[:kind], spare[kind] - 1, *spare[kind + 1 :])
                    tries.append((left & ~body, taken | body, rest, wanted - 1))
    return False
