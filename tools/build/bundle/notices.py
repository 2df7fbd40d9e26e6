"""The licences of everything in a bundle, worked out from the files that went into it."""

import json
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
RUST = ("Rust's standard library", "", "(MIT OR Apache-2.0) AND Unicode-3.0")
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|^lgpl\.txt$", re.IGNORECASE)

Bundled = tuple[str, str, str]
"""A file as PyInstaller lists it: its name in the bundle, its source and its kind."""


class UnlicensedError(Exception):
    """Something would be shipped without its terms."""


class Notice(NamedTuple):
    name: str
    terms: str
    texts: dict[str, Path]
    """Each text by the name that it gets in the bundle."""


def licensed_data(files: Iterable[Bundled]) -> list[Bundled]:
    """Without pygame's default font, which is under the GPL, and which the game never draws with."""
    return [entry for entry in files if Path(entry[0]).name != "freesansbold.ttf"]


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
        if _LICENCE_FILE.search(file.name) and file.suffix not in (".py", ".pyc")
    }
    if not texts:
        raise UnlicensedError(f"the package {name} has no licence file")
    return Notice(f"{name} {package.version}", "", texts)


def crate_notice(name: str, version: str, terms: str) -> Notice:
    """Terms that need no copyright line have one text for all crates; others need the crate's own."""
    texts = {}
    for required in terms.split(" AND "):
        choices = (HERE / f"crates/{each}.txt" for each in [*required.strip("()").split(" OR "), name])
        if not (text := next((path for path in choices if path.exists()), None)):
            raise UnlicensedError(f"the crate {name} is under {required}: add its text as crates/{name}.txt")
        texts[f"crates/{text.name}"] = text
    return Notice(f"{name} {version}".strip(), terms, texts)


def crate_notices(package: str) -> list[Notice]:
    """A package written in Rust names its crates in a bill of materials, but does not carry their terms."""
    crates = {
        (crate["name"], crate["version"], crate["licenses"][0]["expression"])
        for file in metadata.files(package) or ()
        if "sboms" in file.parts and file.name.endswith(".cyclonedx.json")
        for crate in json.loads(file.read_binary())["components"]
        if crate.get("scope") != "excluded"
    }
    return [crate_notice(*crate) for crate in [*sorted(crates), RUST]] if crates else []


def package_notices(modules: Iterable[str]) -> list[Notice]:
    owners = metadata.packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    # PyInstaller's loader is in every executable.
    packages = sorted(names - {COMMAND} | {"pyinstaller"}, key=str.lower)
    return [notice for name in packages for notice in (package_notice(name), *crate_notices(name))]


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
