import os

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a user folder of its own."""
    monkeypatch.setenv("ATBAY_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
