"""What a kill in the middle of a write leaves behind."""

import os

from game.storage.files import write_whole


def test_a_write_clears_old_drafts_and_leaves_new_ones_and_strangers_files(tmp_path):
    old, new, theirs = (tmp_path / name for name in (f".{'a' * 16}.part", f".{'b' * 16}.part", ".film.part"))
    for path in (old, new, theirs):
        path.write_bytes(b"half")
    for path in (old, theirs):
        os.utime(path, (0, 0))
    write_whole(tmp_path / "march.json", b"{}")
    assert [path.exists() for path in (old, new, theirs)] == [False, True, True]
