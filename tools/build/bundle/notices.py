"""The licences of everything in a bundle, worked out from the files that went into it."""

import platform
import re
import shutil
import sys
import sysconfig
import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from tools.build.bundle import COMMAND, HERE

PREFACE = """\
At Bay is under the MIT licence (LICENSE.txt). It comes with the work of others, listed below with the
files in this folder that give their terms.

pygame-ce and the other libraries under the LGPL are unmodified. Their shared libraries are separate files,
which you may replace; or build At Bay again from its source with other versions. Their source is at
https://github.com/pygame-community/pygame-ce, where buildconfig/ names that of each library.
This software is based in part on the work of the Independent JPEG Group and of the FreeType Team.

"""
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|^lgpl\.txt$", re.IGNORECASE)


class UnlicensedError(Exception):
    """Something would be shipped without its terms."""


class Notice(NamedTuple):
    name: str
    terms: str
    texts: dict[str, Path]
    """Each text by the name that it gets in the bundle."""


def library_notices(files: Iterable[str]) -> list[Notice]:
    rows = tomllib.loads((HERE / "libraries.toml").read_text(encoding="utf-8"))
    found: set[str] = set()
    for file in files:
        stem = Path(file).name.lower().removeprefix("lib")
        if not (names := {name for name, row in rows.items() if re.match(row["files"], stem)}):
            raise UnlicensedError(f"{file} is not in libraries.toml: add its licence, or leave it out")
        found |= names
    return [
        Notice(name, row["terms"], {f"{text}.txt": HERE / f"licences/{text}.txt" for text in row["texts"]})
        for name, row in rows.items()
        if name in found
    ]


def package_notice(name: str) -> Notice:
    package = metadata.distribution(name)
    texts = {
        f"{name}/{file.name}": Path(file.locate())
        for file in package.files or ()
        # A bill of materials names the Rust crates in a package, each with its licence.
        if (_LICENCE_FILE.search(file.name) and file.suffix not in (".py", ".pyc")) or "sboms" in file.parts
    }
    if not texts:
        raise UnlicensedError(f"the package {name} has no licence file")
    return Notice(f"{name} {package.version}", "", texts)


def package_notices(modules: Iterable[str]) -> list[Notice]:
    owners = metadata.packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    # PyInstaller's loader is in every executable.
    return [package_notice(name) for name in sorted(names - {COMMAND} | {"pyinstaller"}, key=str.lower)]


def python_notice() -> Notice:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for text in Path(folder).glob("LICENSE*.txt"):
            return Notice(f"Python {platform.python_version()}", "PSF-2.0", {"Python.txt": text})
    raise UnlicensedError(f"the Python in {sys.base_prefix} has no LICENSE.txt")


def write_notices(folder: Path, modules: Iterable[str], libraries: Iterable[str]) -> None:
    lines = []
    for name, terms, texts in [python_notice(), *package_notices(modules), *library_notices(libraries)]:
        lines.append(f"{name}{f' ({terms})' if terms else ''}: {', '.join(texts)}\n")
        for target, text in texts.items():
            (folder / target).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, folder / target)
    (folder / "README.txt").write_text(PREFACE + "".join(lines), encoding="utf-8")
