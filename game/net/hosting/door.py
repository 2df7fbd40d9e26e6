"""Who is let in, and how often anyone may speak."""

import hmac

from game.net.addresses import plain_code
from game.net.refusals import Denial

GUESSES, GUESS_SECONDS = 5, 12.0
"""From one address: so many at once, and then one in so many seconds."""
ALL_GUESSES, ALL_GUESS_SECONDS = 30, 2.0


class Allowance:
    """So many at once, and one more every so many seconds."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds, self._whole_at = most, seconds, float("-inf")

    def whole(self, now: float) -> bool:
        return self._whole_at <= now

    def spent(self, now: float) -> bool:
        return self._whole_at - now > (self._most - 1) * self._seconds + 1e-6

    def spend(self, now: float) -> None:
        self._whole_at = max(now, self._whole_at) + self._seconds


class Doorkeeper:
    def __init__(self, code: str) -> None:
        self.code = code
        self._everyone = Allowance(ALL_GUESSES, ALL_GUESS_SECONDS)
        self._by_address: dict[str, Allowance] = {}

    def check(self, code: str, address: str, known: bool, now: float) -> None:
        """Past the limit even the right code is refused, unless it comes from a `known` guest."""
        self._by_address = {at: left for at, left in self._by_address.items() if not left.whole(now)}
        own = self._by_address.get(address) or Allowance(GUESSES, GUESS_SECONDS)
        if not known and (own.spent(now) or self._everyone.spent(now)):
            raise Denial("guessing", final=True)
        if not hmac.compare_digest(plain_code(code), plain_code(self.code)):
            self._by_address[address] = own
            own.spend(now)
            self._everyone.spend(now)
            raise Denial("wrong_code", final=True)
