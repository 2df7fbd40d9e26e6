"""Reading an author's own traits."""

from collections.abc import Collection
from typing import Any, get_args

from game.model.orders import Walk
from game.model.traits import HARMS, Figure, Trait, trait_from
from game.rules.orders import MANOEUVRES, ORDERS, StrikeRule
from game.storage.scenario.faults import Findings, Place
from game.storage.scenario.names import as_name
from game.storage.scenario.read.prose import one_line
from game.storage.scenario.spec import BonusSpec, TraitSpec, given

PRICED = [kind for kind, rule in ORDERS.items() if rule.shape is not Walk and rule.cost != "none"]
"""The orders whose cost a trait may change."""
IMMUNITIES = [
    *(
        kind
        for kind, rule in ORDERS.items()
        if isinstance(rule, StrikeRule) and kind not in ("escape", "attack")
    ),
    *HARMS,
]
_UNCONDITIONAL = ("initiative", "opportunities")


def read_trait(
    id: str, spec: TraitSpec, place: Place, findings: Findings, weapons: Collection[str] = ()
) -> Trait:
    def chosen(key: str, names: list[str], known: list[str]) -> list[str]:
        found = (findings.choose((*place, key, at), "order", name, known) for at, name in enumerate(names))
        return [name for name in found if name]

    bonuses = (_bonus(bonus, (*place, "bonuses", at), findings) for at, bonus in enumerate(spec.bonuses))
    costs = {
        findings.choose((*place, "costs", kind), "order", kind, PRICED): cost
        for kind, cost in spec.costs.items()
    }
    stoppers = [
        findings.choose((*place, "stopped_by", at), "weapon", name, ["fire", *weapons])
        for at, name in enumerate(spec.stopped_by)
    ]
    if stoppers and not spec.regenerates:
        findings.fault((*place, "stopped_by"), "there is no regeneration to stop", "add regenerates = 5")
    table = {
        "regenerates": spec.regenerates,
        "stopped_by": [name for name in stoppers if name],
        "name": one_line(spec.name) or as_name(id),
        "description": one_line(spec.description),
        "bonuses": [bonus for bonus in bonuses if bonus],
        "costs": {kind: cost for kind, cost in costs.items() if kind},
        "fouls_wards": spec.fouls_wards,
        "unprovoking": chosen("unprovoking", spec.unprovoking, list(ORDERS)),
        "immune": chosen("immune", spec.immune, IMMUNITIES),
    }
    return trait_from(id, table)


def _bonus(spec: BonusSpec, place: Place, findings: Findings) -> dict[str, Any] | None:
    if spec.on is None:
        findings.fault((*place, "on"), "this bonus has no `on`", 'add on = "attack"')
        return None
    on = findings.choose((*place, "on"), "figure", spec.on, [*get_args(Figure), *MANOEUVRES])
    if not spec.add and not spec.ability:
        findings.fault((*place, "add"), "this bonus adds nothing", "give it add = 2")
    if spec.when and on in _UNCONDITIONAL:
        findings.fault((*place, "when"), f"a bonus on `{on}` takes no `when`", "remove it")
    return given(spec) | {"on": on, "label": one_line(spec.label)} if on else None
