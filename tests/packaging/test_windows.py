"""What Windows does otherwise. Elsewhere it is imitated, and under Wine it is met for real as well."""

import errno
import io
import sys
import threading
from pathlib import Path

import pytest

from game.cli.common import prepare
from game.play import saves
from game.storage import files
from game.storage.files import FileError, read_bounded, write_whole
from game.storage.installed import installed_packs
from game.storage.packs.contents import read_pack
from game.storage.packs.installing import install, remove
from tests.format.texts import SAMPLES


@pytest.fixture
def hold(monkeypatch):
    """Refuse so many uses of a method of `Path`, before each one that goes through."""
    monkeypatch.setattr(files, "_HELD_FOR", 0.1)

    def hold(method, times):
        real, calls = getattr(Path, method), []

        def refusing(*args, **options):
            calls.append(args)
            if len(calls) % (times + 1):
                raise PermissionError(errno.EACCES, "Access is denied")
            return real(*args, **options)

        monkeypatch.setattr(Path, method, refusing)

    return hold


def test_a_file_is_replaced_and_deleted_though_it_was_open(tmp_path):
    write_whole(path := tmp_path / "save.json", b"old")
    threading.Timer(0.05, path.open("rb").close).start()
    write_whole(path, b"new")
    assert path.read_bytes() == b"new"
    threading.Timer(0.05, path.open("rb").close).start()
    saves.delete(path)
    assert not path.exists()


def test_a_file_that_is_held_for_a_moment_is_waited_for(tmp_path, hold):
    hold("replace", 2)
    write_whole(path := tmp_path / "save.json", b"new")
    hold("open", 2)
    assert read_bounded(path, 9) == b"new"
    hold("unlink", 2)
    saves.delete(path)
    assert not path.exists()


def test_a_file_that_stays_held_is_reported_and_left_whole(tmp_path, hold):
    write_whole(path := tmp_path / "save.json", b"old")
    hold("replace", 10**6)
    with pytest.raises(FileError, match="Access is denied"):
        write_whole(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_pack_whose_files_are_being_scanned_is_installed_updated_and_removed(hold):
    pack = read_pack(SAMPLES / "campaign")
    hold("rename", 1)
    updated = install(pack, install(pack, None))
    assert installed_packs() == [updated]
    remove(updated)
    assert not installed_packs()


def test_piped_orders_are_utf_8_whatever_the_code_page(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("Иван end".encode("utf-8-sig")), "cp1252"))
    prepare()
    assert sys.stdin.readline() == "Иван end"
