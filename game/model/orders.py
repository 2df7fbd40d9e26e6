"""What the fighter whose turn it is may be told to do. Orders of one shape share a class.

`game.rules.orders` describes every kind. The `...Kind` names here list those that every scenario has.
"""

from typing import Literal, get_args

from msgspec import Struct

from game.model.grid import Square

WalkKind = Literal["move", "step", "withdraw"]
StrikeKind = Literal["attack", "charge", "grapple", "disarm", "sunder"]
SwapKind = Literal["draw", "pickup"]
ActKind = Literal["ward", "defend", "stand", "reload", "recover", "escape", "release", "end"]


class Walk(Struct, frozen=True, tag="Walk"):
    kind: WalkKind
    path: tuple[Square, ...]
    """Every square entered, without the one it starts on."""


class Strike(Struct, frozen=True, tag="Strike"):
    kind: str
    target: str


class Swap(Struct, frozen=True, tag="Swap"):
    kind: SwapKind
    weapon: str


class Delay(Struct, frozen=True, tag="Delay"):
    after: str
    kind: Literal["delay"] = "delay"


class Act(Struct, frozen=True, tag="Act"):
    kind: str


Order = Walk | Strike | Swap | Delay | Act
Cost = Literal["none", "move", "standard", "attack", "full"]
END = Act("end")
ORDER_KINDS: tuple[str, ...] = (
    *get_args(WalkKind),
    *get_args(StrikeKind),
    *get_args(SwapKind),
    "delay",
    *get_args(ActKind),
)
