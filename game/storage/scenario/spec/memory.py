"""The keys by which any file sets and tests what is remembered."""

from typing import Annotated

from msgspec import Meta

from game.model.story.memory import MOST

_Phrases = Annotated[list[Annotated[str, Meta(max_length=300)]], Meta(max_length=50)]
Conditions = Annotated[
    _Phrases, Meta(description='All must hold: "spared", "not burnt", "gold >= 3", "tom is alive".')
]
"""For a field `when: Conditions = field(default_factory=list, name="if")`."""
Changes = (
    Annotated[_Phrases, Meta(description='Flags by name: "spared".')]
    | Annotated[dict[str, bool | Annotated[int, Meta(ge=-MOST, le=MOST)]], Meta(max_length=50)]
)
"""For `set`, `add` and `flags`: phrases, or a table of numbers."""
