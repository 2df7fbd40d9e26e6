"""Build the download for this machine, into dist/: uv run --group build python -m tools.build"""

import argparse
import hashlib
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from game import VERSION
from tools.build.bundle import COMMAND, HERE, NAME, PROJECT, icons

LARGEST = 40_000_000
SYSTEM = {"Darwin": "macos"}.get(platform.system(), platform.system().lower())
STARTING = {
    "linux": "Run ./atbay to play. ./add-to-menu.sh puts the game in your desktop's menu.\n"
    "./atbay --help lists the commands for scenario authors.",
    "windows": 'Extract the whole folder, then open "At Bay.exe" to play. The game is not signed:\n'
    'if Windows warns of that, choose "More info", then "Run anyway".\n'
    "In a terminal, .\\atbay.exe --help lists the commands for scenario authors.",
    "macos": "Open At Bay to play. The game is not signed: if macOS refuses it, go to System Settings,\n"
    'Privacy & Security, and choose "Open Anyway".\n'
    'In a terminal, "At Bay.app/Contents/MacOS/atbay" --help lists the commands for scenario authors.',
}


def glibc_needed(folder: Path) -> str:
    """The newest version of glibc that any program or library in the folder asks for."""
    contents = (path.read_bytes() for path in folder.rglob("*") if path.is_file())
    versions = {
        (int(major), int(minor))
        for content in contents
        if content.startswith(b"\x7fELF")
        for major, minor in re.findall(rb"\0GLIBC_(\d+)\.(\d+)", content)
    }
    return "{}.{}".format(*max(versions))


def freeze(scratch: Path, folder: Path) -> None:
    """Put the program and its licences in `folder`."""
    from PyInstaller.__main__ import run

    run([str(HERE / "atbay.spec"), "--log-level=WARN", f"--workpath={scratch}", f"--distpath={scratch}/out"])
    if SYSTEM == "macos":
        folder.mkdir()
        shutil.move(scratch / "out" / f"{NAME}.app", folder)
    else:
        shutil.move(scratch / "out" / COMMAND, folder)
    if SYSTEM == "linux":
        # Python's own debugging symbols can be a fifth of the download. The wheels' libraries are left alone:
        # they have been patched, and stripping can break them.
        pythons = [*folder.glob("_internal/libpython*"), *folder.glob("_internal/python3*/lib-dynload/*")]
        subprocess.run(["strip", "--strip-debug", *pythons], check=True)
    shutil.move(scratch / "atbay" / "licences", folder)


def furnish(folder: Path) -> None:
    """Add what a player finds beside the program."""
    shutil.copyfile(PROJECT / "LICENSE", folder / "LICENSE.txt")
    shutil.copytree(PROJECT / "docs", folder / "docs")
    notes = [f"{NAME} {VERSION}", STARTING[SYSTEM], "The manual is in docs/."]
    if SYSTEM == "linux":
        (folder / "atbay.png").write_bytes(icons.png(256))
        shutil.copyfile(HERE / "add-to-menu.sh", folder / "add-to-menu.sh")
        (folder / "add-to-menu.sh").chmod(0o755)
        notes.append(f"This build needs glibc {glibc_needed(folder)} or newer.")
        print(notes[-1])
    (folder / "README.txt").write_text("\n\n".join(notes) + "\n", encoding="utf-8")


def pack(folder: Path, out: Path) -> Path:
    """The folder's archive, with a checksum beside it that `sha256sum --check` reads."""
    kind = "zip" if SYSTEM == "windows" else "gztar"
    archive = Path(shutil.make_archive(str(out / folder.name), kind, folder.parent, folder.name))
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    Path(f"{archive}.sha256").write_bytes(f"{checksum}  {archive.name}\n".encode())
    return archive


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=PROJECT / "dist", help="where the archive goes")
    out = parser.parse_args().out.resolve()
    processor = {"win-amd64": "x86_64"}.get(sysconfig.get_platform(), platform.machine().lower())
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, f"{COMMAND}-{VERSION}-{SYSTEM}-{processor}")
        freeze(Path(scratch), folder)
        furnish(folder)
        archive = pack(folder, out)
    size = archive.stat().st_size
    print(f"{archive}: {size / 1e6:.1f} MB")
    if size > LARGEST:
        sys.exit(f"That is over the limit of {LARGEST / 1e6:g} MB.")
