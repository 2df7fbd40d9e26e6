"""The one table of modules that have moved since a release, and the import hook that forwards them."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED: dict[str, tuple[str, ...]] = {
    # The computer
    # Scenario files
    # The window
}
"""For each old path, the modules that now hold its names."""

RENAMED: dict[str, dict[str, str]] = {}
"""For an old path, each name that has changed, and where it is now, as `module:name`."""


class _Forwarder:
    """Last among the finders, so it sees only paths that have no file."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        names = vars(module)
        for home in reversed(MOVED[module.__name__]):
            names.update((k, v) for k, v in vars(import_module(home)).items() if not k.startswith("_"))
        names.update((old, renamed(module.__name__, old)) for old in RENAMED.get(module.__name__, ()))


def renamed(module: str, name: str) -> object:
    """A module still in place forwards old names with `__getattr__ = partial(renamed, __name__)`."""
    if name not in RENAMED.get(module, ()):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    home, new = RENAMED[module][name].split(":")
    return getattr(import_module(home), new)


def forward_old_paths() -> None:
    sys.meta_path.append(_Forwarder())
