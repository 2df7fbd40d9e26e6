"""Reading goals."""

from game.model.scenario import Goal, GoalKind
from game.storage.scenario.faults import Findings, Place
from game.storage.scenario.read.board import Board
from game.storage.scenario.read.fighters import Cast
from game.storage.scenario.read.prose import one_line
from game.storage.scenario.spec import GoalSpec, PartSpec, given

NEEDS: dict[GoalKind, tuple[str, ...]] = {
    "reach": ("zone",),
    "slay": ("unit",),
    "survive": ("rounds",),
    "hold": ("zone", "rounds"),
    "escort": ("unit", "zone"),
    "all": ("parts",),
}
MAY_HAVE = {"reach": ("unit", "count")}
_EXAMPLES = {
    "zone": '"a1:b3"',
    "unit": "a fighter's id",
    "rounds": "6",
    "count": "2",
    "parts": '[{ kind = "slay", unit = "ogre" }, { kind = "reach", zone = "gate" }]',
}


def read_goal(spec: GoalSpec, place: Place, board: Board, cast: Cast, findings: Findings) -> Goal | None:
    if spec.side is None:
        findings.fault((*place, "side"), "this goal has no `side`", "add the side that wins by it")
    side = None if spec.side is None else cast.side(spec.side, (*place, "side"))
    return _goal(spec, side, place, board, cast, findings)


def _goal(
    spec: PartSpec, side: str | None, place: Place, board: Board, cast: Cast, findings: Findings
) -> Goal | None:
    kind, keys = spec.kind, given(spec)
    zone = None if spec.zone is None else board.zone(spec.zone, (*place, "zone"))
    unit = None if spec.unit is None else cast.fighter(spec.unit, (*place, "unit"))
    if kind is None:
        findings.fault((*place, "kind"), "this goal has no `kind`", f"choose from {', '.join(NEEDS)}")
        return None
    if kind == "all" and not isinstance(spec, GoalSpec):
        findings.fault((*place, "kind"), "a part cannot be `all`", "list its parts beside the others")
        return None
    for key, example in _EXAMPLES.items():
        if key in NEEDS[kind] and keys.get(key) in (None, []):
            findings.fault((*place, key), f"the goal `{kind}` needs `{key}`", f"add {key} = {example}")
        elif key in keys and key not in NEEDS[kind] + MAY_HAVE.get(kind, ()):
            findings.fault(
                (*place, key), f"the goal `{kind}` takes no `{key}`", "remove it, or change the kind"
            )
    if unit and (spec.count or 1) > 1:
        findings.fault((*place, "count"), "a goal cannot have both `unit` and `count`", "keep one")
    read = [
        _goal(part, side, (*place, "parts", index), board, cast, findings)
        for index, part in enumerate(keys.get("parts", []))
    ]
    parts = tuple(part for part in read if part)
    made = {"zone": zone, "unit": unit, "rounds": spec.rounds, "parts": parts}
    if side is None or len(parts) < len(read) or not all(made[key] for key in NEEDS[kind]):
        return None
    return Goal(side, kind, zone, unit, spec.rounds or 0, spec.count or 1, parts, one_line(spec.text))
