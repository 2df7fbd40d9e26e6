import re
import subprocess
import sys
from importlib import import_module

import pytest

from tools import MOVED
from tools.build.bundle import PROJECT


@pytest.mark.parametrize("name", MOVED)
def test_a_tool_is_found_by_its_released_name(name):
    assert import_module(name).__file__ == str(PROJECT / "tools" / MOVED[name])


RELEASED_FLAGS = {
    "bench_start": "",
    "bench_window": "--window",
    "build": "--out",
    "campaign_balance": "--battles --seed --only --columns",
    "fairness": "--battles --seed --sides",
    "ladder": "--only --battles --seed --tuning --workers",
    "roster_costs": "--battles --seed --level --write",
    "screenshots": "--awkward --size",
    "smoke": "--shots",
}


@pytest.mark.parametrize("name", RELEASED_FLAGS)
def test_a_released_command_runs_and_has_its_flags(name):
    command = [sys.executable, "-m", f"tools.{name}", "--help"]
    offered = re.findall(r"--[\w-]+", subprocess.check_output(command, cwd=PROJECT, text=True))
    assert set(RELEASED_FLAGS[name].split()) <= set(offered)
