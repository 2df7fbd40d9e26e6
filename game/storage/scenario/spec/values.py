"""The limits, and the kinds of value, that every file shares. None stands for a key left out."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from game.model.campaign import Difficulty
from game.model.gear import Opening
from game.model.grid import TERRAIN

FORMAT = 2
MAX_SPAN = 128
MAX_FIGHTERS = 200
MAX_SIDES = 4
MAX_TRIGGERS = 200
MAX_CHAIN = 50
MAX_HP = 10_000
MAX_KEY = 40
SYMBOLS = {name: symbol for symbol, (name, _) in TERRAIN.items()}
LEGEND = "  ".join(f"{symbol} {name}" for symbol, (name, _) in TERRAIN.items())

Id = Annotated[str, Meta(max_length=MAX_KEY)]
Name = Annotated[str, Meta(max_length=80)]
Sentence = Annotated[str, Meta(max_length=600)]
Story = Annotated[str, Meta(max_length=6000)]
Version = Annotated[int, Meta(ge=1, le=999, description="The version of this format: 1 or 2.")]
Round = Annotated[int, Meta(ge=1, le=1000)]
Bonus = Annotated[int, Meta(ge=-50, le=50)]
Ability = Literal["strength", "dexterity"]
Feet = Annotated[int, Meta(ge=5, le=60, multiple_of=5)]
Openings = Annotated[list[Opening], Meta(max_length=4)]
Score = Annotated[int, Meta(ge=1, le=60)]
Points = Annotated[int, Meta(ge=0, le=100_000)]
HitPoints = Annotated[int, Meta(ge=1, le=MAX_HP)]
Small = Annotated[int, Meta(ge=0, le=50)]
Squares = Annotated[
    list[Sentence], Meta(max_length=2000, description='Squares ("b3"), ranges ("a1:c4") or zones.')
]
Ids = Annotated[list[Id], Meta(max_length=30)]
Difficulties = Annotated[
    list[Difficulty],
    Meta(max_length=3, description="Only at these difficulties. Alone, a scenario is normal."),
]
Dice = Annotated[list[Sentence], Meta(max_length=200, description='Fixed dice: "marcus ward 4 17".')]
Orders = Annotated[
    list[Sentence],
    Meta(max_length=50, description='The only orders allowed: "move c3", "attack dragon", "end".'),
]
Allow = Orders | Annotated[dict[str, Orders], Meta(max_length=MAX_SIDES)]


class Spec(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


def given(spec: Struct) -> dict[str, Any]:
    """The fields of `spec` that its file sets."""
    return {name: value for name in spec.__struct_fields__ if (value := getattr(spec, name)) is not None}
