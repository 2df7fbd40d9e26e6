"""What programs may rely on, as a listing, and where the code of today breaks with one.

At a release, run `python -m tools.build.interface > tests/samples/interface-VERSION.jsonl`.
The check imports each name as a program would, so it follows `game/moved.py`, and needs no history.
"""

import ast
import dis
import inspect
import json
import pkgutil
from collections.abc import Iterable, Iterator
from importlib import import_module
from types import ModuleType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import typer.main

import game
from game.cli.app import app

PROMISED = (
    "game.api",
    "game.model",
    "game.engine",
    "game.play",
    "game.ai.levels",
    "game.rules.legality",
    "game.storage.campaign",
    "game.storage.progress",
    "game.storage.settings",
)
"""Every public name in and under these is listed, as is any package's `__all__`. The rest must import."""

Shape = dict[str, Any]
_ANY_NUMBER = ("VAR_POSITIONAL", "VAR_KEYWORD")


def _arguments(function: Any) -> list[list[str]]:
    """Each one's name and kind, and its default if it has one."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # it is built by a class written in C, as a plain exception is
        return []
    return [
        [each.name, each.kind.name, *([] if each.default is each.empty else [_plain(each.default)])]
        for each in parameters
    ]


def _plain(value: object) -> str:
    return repr(value) if isinstance(value, str | int | float | None) or value == () else "..."


def _choices(alias: Any) -> list[str]:
    if get_origin(alias) is Literal:
        return list(map(str, get_args(alias)))
    if get_origin(alias) in (Union, UnionType):
        return [choice for part in get_args(alias) for choice in _choices(part)]
    return []


def _members(kind: type) -> set[str]:
    """Its public methods and fields, with those that `__init__` sets."""
    names = set[str]()
    for base in kind.__mro__:
        if base.__module__.startswith("game."):
            names.update(vars(base), inspect.get_annotations(base))
            if inspect.isfunction(start := vars(base).get("__init__")):
                names.update(
                    each.argval for each in dis.get_instructions(start) if each.opname == "STORE_ATTR"
                )
    return {name for name in names if not name.startswith("_")}


def shape(thing: Any) -> Shape:
    if get_origin(thing):
        return {"choices": _choices(thing)}
    if inspect.isclass(thing):
        return {
            "arguments": _arguments(thing),
            "unpacks": len(getattr(thing, "_fields", ())),
            "members": {name: _call(getattr(thing, name, None)) for name in sorted(_members(thing))},
        }
    return _call(thing)


def _call(thing: Any) -> Shape:
    return {"arguments": _arguments(thing)} if callable(thing) and inspect.isroutine(thing) else {}


def _defined(module: ModuleType) -> Iterator[str]:
    for node in ast.parse(inspect.getsource(module)).body:
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.AnnAssign(target=ast.Name(name)):
                yield name
            case ast.Assign(targets):
                yield from (each.id for each in ast.walk(targets[0]) if isinstance(each, ast.Name))


def commands() -> dict[str, Shape]:
    root: Any = typer.main.get_command(app)
    found = {}
    for name, command in {"": root, **root.commands}.items():
        arguments, flags = [], Shape()
        for each in command.params:
            default = [] if each.required else [_plain(each.default)]
            if each.param_type_name == "argument":
                arguments.append([each.name, "POSITIONAL_ONLY", *default])
            else:
                flags |= {flag: {"flag": [each.is_flag, *default]} for flag in each.opts}
        found[f"atbay {name}".strip()] = {"arguments": arguments, "members": flags}
    return found


def listing() -> Iterator[tuple[str, Shape]]:
    for found in pkgutil.walk_packages(game.__path__, "game."):
        yield found.name, {}
        if not found.name.startswith("game.ui"):
            module = import_module(found.name)
            promised = f"{found.name}.".startswith(tuple(f"{package}." for package in PROMISED))
            for name in getattr(module, "__all__", _defined(module) if promised else ()):
                if not name.startswith("_"):
                    yield f"{found.name}:{name}", shape(getattr(module, name))
    yield from commands().items()


def _argument_breaks(old: list[list[str]], new: list[list[str]]) -> Iterator[str]:
    unmatched = {each[0]: each for each in new}
    for place, (name, kind, *default) in enumerate(old):
        now = unmatched.get(name) if kind == "KEYWORD_ONLY" else next(iter(new[place:]), None)
        if kind in _ANY_NUMBER:
            if not any(each[1] == kind for each in new):
                yield f"no longer takes any number of `{name}`"
        elif now is None or (kind != "POSITIONAL_ONLY" and now[0] != name):
            yield f"`{name}` is gone or has moved"
        elif now[1] not in (kind, "POSITIONAL_OR_KEYWORD"):
            yield f"`{name}` is now {now[1]}"
        elif default and default != now[2:]:
            yield f"`{name}` has lost its default of {default[0]}"
        unmatched.pop(now[0] if now else name, None)
    for name, kind, *default in unmatched.values():
        if not default and kind not in _ANY_NUMBER:
            yield f"`{name}` is now required"


def differences(name: str, old: Shape, new: Shape | None) -> Iterator[str]:
    """Whatever would stop a use of `old` from working on `new`. Additions are no break."""
    if new is None:
        yield f"{name} is gone"
        return
    if "arguments" in old:
        for fault in _argument_breaks(old["arguments"], new.get("arguments", [])):
            yield f"{name}: {fault}"
    for choice in old.get("choices", ()):
        if choice not in new.get("choices", ()):
            yield f"{name}: `{choice}` is no longer a choice"
    for key, fault in (("unpacks", "it unpacks to another length"), ("flag", "its value or default differs")):
        if old.get(key) and old[key] != new.get(key):
            yield f"{name}: {fault}"
    for member, was in old.get("members", {}).items():
        yield from differences(f"{name} {member}", was, new.get("members", {}).get(member))


def breaks(released: Iterable[tuple[str, Shape]]) -> Iterator[str]:
    today = commands()
    for name, old in released:
        if name.startswith("game."):
            path, _, attribute = name.partition(":")
            try:
                module = import_module(path)
                today[name] = shape(getattr(module, attribute)) if attribute else {}
            except (ImportError, AttributeError) as error:
                yield f"{name} is gone: {error}"
                continue
        yield from differences(name, old, today.get(name))


if __name__ == "__main__":
    for entry in listing():
        print(json.dumps(entry, separators=(",", ":")))
