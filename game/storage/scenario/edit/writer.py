"""Writing plain tables as the TOML a person would write."""

import re
from typing import Any

from game.storage.scenario.read.source import Table

WIDTH = 100
_SECTIONS = ("units", "goals", "triggers", "company", "battles", "pages")


def to_toml(tables: Table) -> str:
    """A file's text: plain keys first, then a [table] or [[table]] for each thing with keys of its own."""
    head, body = [], []
    for key, value in tables.items():
        if isinstance(value, dict) and value and all(isinstance(item, dict) for item in value.values()):
            body += [section(f"[{toml_key(key)}.{toml_key(name)}]", item) for name, item in value.items()]
        elif isinstance(value, dict) and value:
            body.append(section(f"[{toml_key(key)}]", value))
        elif key in _SECTIONS:
            body += [section(f"[[{key}]]", item) for item in value]
        elif key == "map" and isinstance(value, str):
            head.append(pair(key, value.rstrip("\n") + "\n"))
        elif value not in (None, {}):
            head.append(pair(key, value))
    return "\n".join(["".join(head), *body])


def section(header: str, table: Table) -> str:
    return f"{header}\n" + "".join(pair(key, value) for key, value in table.items() if value is not None)


def pair(key: str, value: Any) -> str:
    return f"{toml_key(key)} = {toml_value(value, spread=True)}\n"


def toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else toml_value(key)


def toml_value(value: Any, spread: bool = False) -> str:
    """One value; if `spread`, a long list or a text of several lines may take several."""
    if isinstance(value, dict):
        pairs = (f"{toml_key(key)} = {toml_value(item)}" for key, item in value.items() if item is not None)
        return f"{{ {inside} }}" if (inside := ", ".join(pairs)) else "{}"
    if isinstance(value, list | tuple):
        items = [toml_value(item) for item in value]
        if spread and len(", ".join(items)) > WIDTH - 15:
            return "[\n" + "".join(f"  {item},\n" for item in items) + "]"
        return f"[{', '.join(items)}]"
    if spread and isinstance(value, str) and "\n" in value and _fits_plainly(value):
        return f"'''\n{value}'''"
    import json  # reading a scenario needs none

    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _fits_plainly(text: str) -> bool:
    """Whether it can stand between triple quotes with nothing escaped."""
    return "'''" not in text and not text.endswith("'") and text.replace("\n", "").isprintable()
