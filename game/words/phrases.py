"""Marked text, translated and filled with the rules' numbers at the moment that it is shown."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

from game.model import numbers
from game.model.scenario import Rules
from game.words.translation import _

Key = TypeVar("Key")
STANDARD = Rules()


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


FIXED: dict[str, int | str] = {
    name.lower(): signed(value)
    if name != "BASE_AC" and name.endswith(("_AC", "_BONUS", "_PENALTY"))
    else value
    for name, value in vars(numbers).items()
    if name.isupper()
} | {
    "bare_damage": signed(numbers.BARE_DAMAGE),
    "second_attack": 1 + numbers.BAB_PER_ATTACK,
    "third_attack": 1 + 2 * numbers.BAB_PER_ATTACK,
    "fourth_attack": 1 + 3 * numbers.BAB_PER_ATTACK,
    "difficult_feet": numbers.DIFFICULT_TIMES * numbers.SQUARE_FEET,
    "difficult_diagonal_feet": numbers.DIFFICULT_TIMES * 3 // 2 * numbers.SQUARE_FEET,
}


@lru_cache(maxsize=8)
def _quoted(rules: Rules) -> dict[str, object]:
    return (
        {name: getattr(rules, name) for name in rules.__struct_fields__}
        | FIXED
        | {
            "advantage_per_length": signed(rules.advantage_per_length),
            "guarded_penalty": signed(-rules.guarded_penalty),
            "head_damage": signed(rules.head_damage),
            "guard_torso": signed(rules.guard_torso),
            "guard_arms": signed(rules.guard_arms),
            "guard_legs": signed(rules.guard_legs),
            "guard_head": signed(rules.guard_head),
        }
    )


def quoting(text: str, rules: Rules | None = None) -> str:
    """Translated text with its numbers filled in. One that a scenario can change needs `rules`."""
    return text.format_map(_quoted(rules) if rules else FIXED)


class Phrases(Mapping[Key, str]):
    """A table of `N_` texts, which may quote the fixed numbers. Each is translated as it is looked up."""

    def __init__(self, texts: dict[Key, str]) -> None:
        self._texts = texts

    def __getitem__(self, key: Key) -> str:
        return quoting(_(self._texts[key]))

    def __iter__(self) -> Iterator[Key]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)
