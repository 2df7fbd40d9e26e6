import hashlib
import io
import os
import re
import shutil
import struct
import subprocess
import sys
import tomllib

import pygame
import pytest

from tools import build
from tools.build.bundle import HERE, PROJECT, icons
from tools.build.bundle.notices import (
    UnlicensedError,
    crate_notice,
    library_notices,
    licensed_data,
    write_notices,
)


def size_of(picture):
    return pygame.image.load(io.BytesIO(picture), "icon.png").size


def test_the_windows_icon_holds_each_size_where_its_directory_says():
    icon, sizes = icons.ico(), []
    for index in range(struct.unpack_from("<H", icon, 4)[0]):
        width, length, offset = struct.unpack_from("<B7xII", icon, 6 + 16 * index)
        sizes.append(width or 256)
        assert size_of(icon[offset : offset + length]) == (sizes[-1], sizes[-1])
    assert {16, 32, 48, 256} <= set(sizes)


def test_the_mac_icon_is_a_chain_of_pictures():
    icon, offset, sizes = icons.icns(), 8, {}
    assert struct.unpack_from(">4sI", icon) == (b"icns", len(icon))
    while offset < len(icon):
        kind, length = struct.unpack_from(">4sI", icon, offset)
        sizes[kind] = size_of(icon[offset + 8 : offset + length])[0]
        offset += length
    assert sizes == icons.ICNS_SIZES


@pytest.mark.parametrize(
    "file", ["pygame_ce.libs/libopusfile-96d7a9c0.so.0.4.5", "libopusfile-0.dll", "libopusfile.0.dylib"]
)
def test_a_library_is_known_by_its_name_on_each_system(file):
    assert [notice.name for notice in library_notices([file])] == ["opusfile"]


@pytest.mark.parametrize("file", ["libX11.so.6", "libGL.so.1", "libasound.so.2", "libssl-3-x64.dll"])
def test_a_library_with_no_licence_on_record_stops_the_build(file):
    with pytest.raises(UnlicensedError, match=re.escape(file)):
        library_notices([file])


def test_every_licence_named_is_kept_and_every_one_kept_is_named():
    rows = tomllib.loads((HERE / "libraries.toml").read_text(encoding="utf-8")).values()
    assert {text for row in rows for text in row["texts"]} == {path.stem for path in HERE.glob("licences/*")}


def test_the_notices_hold_the_terms_of_what_is_bundled(tmp_path):
    pytest.importorskip("PyInstaller")
    write_notices(tmp_path, ["json", "game.ui", "pygame.font", "font_source_sans_pro"], ["SDL2.dll"])
    texts = "".join(path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.txt")).upper()
    for words in ("PYTHON SOFTWARE FOUNDATION", "GNU LESSER GENERAL", "SIL OPEN FONT", "SAM LANTINGA"):
        assert words in texts
    assert "esper" not in (tmp_path / "README.txt").read_text(encoding="utf-8")


def test_the_crates_inside_a_package_have_their_terms(tmp_path):
    pytest.importorskip("PyInstaller")
    write_notices(tmp_path, ["toml_rs"], [])
    listed = (tmp_path / "README.txt").read_text(encoding="utf-8")
    assert re.search(r"^pyo3 .*: crates/Apache-2.0.txt$", listed, re.MULTILINE)
    assert re.search(
        r"^unicode-ident .*: crates/Apache-2.0.txt, crates/Unicode-3.0.txt$", listed, re.MULTILINE
    )
    assert "Daan Leijen" in (tmp_path / "crates/libmimalloc-sys.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("terms", ["MIT", "GPL-3.0-only", "Apache-2.0 AND BSD-3-Clause"])
def test_a_crate_with_no_text_on_record_stops_the_build(terms):
    with pytest.raises(UnlicensedError, match="newcomer"):
        crate_notice("newcomer", "1.0", terms)


def test_pygames_own_font_is_left_out():
    files = [(name, name, "DATA") for name in ("pygame/freesansbold.ttf", "fonts/SourceSansPro-Bold.ttf")]
    assert licensed_data(files) == files[1:]


def test_the_glibc_needed_is_the_newest_by_number_in_any_binary(tmp_path):
    (tmp_path / "one.so").write_bytes(b"\x7fELF\0GLIBC_2.2.5\0GLIBC_2.9\0")
    (tmp_path / "two.so").write_bytes(b"\x7fELF\0GLIBC_2.17\0GLIBCXX_3.4\0")
    (tmp_path / "text").write_bytes(b"\0GLIBC_2.99")
    assert build.glibc_needed(tmp_path) == "2.17"


def test_an_archive_holds_one_folder_and_matches_its_checksum(tmp_path):
    (folder := tmp_path / "atbay-1.0.0-test").mkdir()
    (folder / "atbay").write_text("the game")
    archive = build.pack(folder, tmp_path / "dist")
    checksum = archive.with_name(f"{archive.name}.sha256").read_text()
    assert checksum == f"{hashlib.sha256(archive.read_bytes()).hexdigest()}  {archive.name}\n"
    shutil.unpack_archive(archive, tmp_path / "unpacked")
    assert (tmp_path / "unpacked" / folder.name / "atbay").read_text() == "the game"


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_the_menu_entry_finds_the_game_wherever_it_is_put(tmp_path):
    (folder := tmp_path / 'Jeux d\'été "100%" $5').mkdir()
    (folder / "atbay.png").write_bytes(b"a picture")
    script, data = shutil.copy(HERE / "add-to-menu.sh", folder), tmp_path / "data"
    environment = os.environ | {"XDG_DATA_HOME": str(data)}
    subprocess.run(["sh", script], env=environment, check=True)
    lines = (data / "applications/atbay.desktop").read_text(encoding="utf-8").splitlines()
    assert rf'''Exec="{tmp_path}/Jeux d'été \\"100%%\\" \\$5/atbay"''' in lines
    assert next(data.rglob("atbay.png")).read_bytes() == b"a picture"
    subprocess.run(["sh", script, "--remove"], env=environment, check=True)
    assert not list(data.rglob("atbay.*"))


def test_every_dependency_is_pinned_and_no_address_is():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
    pins = (PROJECT / "requirements.txt").read_text(encoding="utf-8")
    for group in (project["project"]["dependencies"], *project["dependency-groups"].values()):
        for wanted in group:
            assert re.search(rf"^{re.split('[<>=;]', wanted)[0]}==", pins, re.MULTILINE), wanted
    assert "://" not in pins
