"""The PyInstaller recipe: a folder, which starts three times as fast as a single file."""

import re
import sys
from pathlib import Path
from typing import Any

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from game import ASSETS, RULES_PAGE, SCENARIOS, VERSION
from game.ui.kit.text import FONTS
from tools.build.bundle import COMMAND, HERE, NAME, PROJECT, icons
from tools.build.bundle.notices import licensed_data, write_notices

UNUSED = [
    # Optional imports of the libraries, which would bring along whatever is installed beside them.
    "numpy", "PIL", "setuptools", "pkg_resources", "mypy", "hypothesis", "pytest", "tkinter", "unittest",
    "pydoc", "pygame.midi", "pygame.pypm",
    # The extra for training bots.
    "pettingzoo", "gymnasium", "game.api.environment", "game.api.planes",
    # Network play uses only the server and the bare protocol.
    "websockets.legacy", "websockets.sync", "websockets.trio", "websockets.cli", "websockets.__main__",
    "websockets.auth", "websockets.asyncio.client", "websockets.asyncio.router",
    # Each of these needs a native library. Network play is not encrypted; hashlib has its own digests.
    "ssl", "_ssl", "_hashlib", "bz2", "_bz2", "lzma", "_lzma", "_zstd", "sqlite3", "_sqlite3", "readline",
    "curses", "_curses", "_uuid",
]  # fmt: skip
THE_SYSTEMS = re.compile(r"lib(z|gcc_s|stdc\+\+)\.so|api-ms-win-|ucrtbase\.dll", re.IGNORECASE)
"""Every system has these. An older copy in the bundle would break the drivers that load after it."""
HIGHLIGHTERS = re.compile(r"pygments\.(lexers|styles|formatters)\.[a-z]")
"""rich brings one for every programming language, and the game shows no code."""


def freeze(work: Path) -> None:
    """Leaves the licences in `work`, for `tools.build` to put beside the program."""
    folders = [(str(path), path.name) for path in (ASSETS, SCENARIOS)]
    faces = [f"**/{name}.ttf" for _folder, name in FONTS.values()]
    fonts = [
        file
        for package in ("font_source_sans_pro", "font_source_serif_pro")
        for file in collect_data_files(package, includes=faces)
    ]
    found = Analysis(
        [str(HERE / "launcher.py")],
        pathex=[str(PROJECT)],
        datas=[*folders, (str(RULES_PAGE), RULES_PAGE.parent.name), *fonts],
        # Screens are imported by name.
        hiddenimports=collect_submodules("game"),
        excludes=UNUSED,
    )
    binaries = [entry for entry in found.binaries if not THE_SYSTEMS.match(Path(entry[0]).name)]
    write_notices(
        work / "licences",
        modules=[name for name, _, _ in found.pure],
        libraries=[name for name, _, kind in binaries if kind == "BINARY"],
    )
    code = PYZ([entry for entry in found.pure if not HIGHLIGHTERS.match(entry[0])])

    def program(name: str, **options: object) -> Any:
        return EXE(code, found.scripts, exclude_binaries=True, name=name, **options)

    if sys.platform == "win32":
        (icon := work / "icon.ico").write_bytes(icons.ico())
        programs = [
            program(name, console=name == COMMAND, icon=str(icon), version=_version_resource(name))
            for name in (NAME, COMMAND)
        ]
    else:
        programs = [program(COMMAND, console=sys.platform != "darwin")]
    # Babel only reads .po files here, which takes none of its 30 MB of data about locales.
    datas = [entry for entry in found.datas if "locale-data" not in Path(entry[0]).parts]
    folder = COLLECT(*programs, binaries, licensed_data(datas), name=COMMAND)
    if sys.platform == "darwin":
        (icon := work / "icon.icns").write_bytes(icons.icns())
        BUNDLE(
            folder,
            name=f"{NAME}.app",
            icon=str(icon),
            bundle_identifier="atbay.game",
            version=VERSION,
            info_plist={"LSApplicationCategoryType": "public.app-category.strategy-games"},
        )


def _version_resource(name: str) -> Any:
    """What Windows shows under a file's Properties."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    facts = {
        "ProductName": NAME,
        "FileDescription": NAME,
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "OriginalFilename": f"{name}.exe",
    }
    british_unicode = [0x0809, 0x04B0]
    table = info.StringTable("080904B0", [info.StringStruct(*fact) for fact in facts.items()])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", british_unicode)])],
    )
