import os

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["ATBAY_LANGUAGE"] = "en"
# No test, not even one that clicks at random, may reach beyond this machine or take a fixed port.
os.environ["ATBAY_BIND"] = os.environ["ATBAY_DISCOVERY"] = "127.0.0.1:0"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a user folder of its own."""
    monkeypatch.setenv("ATBAY_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
