"""A JSON Schema of the format, for completion in text editors."""

from collections.abc import Iterable
from typing import Any

import msgspec

from game.model.grid import PROPS
from game.model.looks import LOOKS, WEAPON_LOOKS
from game.rules.orders import ORDERS
from game.storage.scenario.read.arms.armoury import stock
from game.storage.scenario.spec import FORMAT, ScenarioSpec
from game.storage.scenario.spec.campaign import CampaignSpec


def json_schema(campaign: bool = False) -> dict[str, Any]:
    """It describes the plain spellings; `atbay check` forgives more, and checks more."""
    root = (CampaignSpec if campaign else ScenarioSpec).__name__
    definitions = msgspec.json.schema(CampaignSpec if campaign else ScenarioSpec)["$defs"]
    armoury = stock(FORMAT)
    offered: dict[str, Iterable[str]] = {
        "type": armoury.types,
        "weapons": armoury.weapons,
        "choices": armoury.weapons,
        "base": armoury.weapons,
        "armour": armoury.armour,
        "look": LOOKS,
        "body": armoury.bodies,
        "order": ORDERS,
        "orders": ORDERS,
        "feats": armoury.traits,
        "traits": armoury.traits,
        "WeaponSpec.look": WEAPON_LOOKS,
        "PropSpec.kind": PROPS,
    }
    for name, definition in definitions.items():
        definition["title"] = name.removesuffix("Spec")
        for key, value in definition["properties"].items():
            words = list(offered.get(f"{name}.{key}") or offered.get(key) or ())
            definition["properties"][key] = _as_written(value, words)
    top = definitions.pop(root)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **top, "$defs": definitions}


def _as_written(schema: dict[str, Any], words: list[str]) -> dict[str, Any]:
    """TOML has no null, one value may stand for a list, and stock ids are offered without being required."""
    schema = {key: value for key, value in schema.items() if value is not None}
    if "anyOf" in schema:
        options = [
            _as_written(option, words) for option in schema.pop("anyOf") if option.get("type") != "null"
        ]
        return schema | (options[0] if len(options) == 1 else {"anyOf": options})
    about = {key: schema.pop(key) for key in ("description", "default") if key in schema}
    if schema.get("type") == "array":
        item = _as_written(schema["items"], words)
        return about | {"anyOf": [schema | {"items": item}, item]}
    if isinstance(schema.get("additionalProperties"), dict):
        schema["additionalProperties"] = _as_written(schema["additionalProperties"], [])
    if words and schema.get("type") == "string":
        return about | {"anyOf": [{"enum": words}, schema]}
    return about | schema
