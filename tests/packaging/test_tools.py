import subprocess
import sys
from importlib import import_module

import pytest

from tools import MOVED
from tools.build.bundle import PROJECT


@pytest.mark.parametrize("name", MOVED)
def test_a_tool_is_found_by_its_released_name(name):
    assert import_module(name).__file__ == str(PROJECT / "tools" / MOVED[name])


@pytest.mark.parametrize(
    ("name", "option"), [("build", "--out"), ("smoke", "--shots"), ("ladder", "--tuning")]
)
def test_a_released_command_runs(name, option):
    command = [sys.executable, "-m", f"tools.{name}", "--help"]
    assert option in subprocess.check_output(command, cwd=PROJECT, text=True)
