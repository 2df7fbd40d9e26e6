"""The developers' commands, and the one table that keeps their released names working."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

MOVED = {
    "tools.bench_ai": "bench/ai.py",
    "tools.bench_board": "bench/board.py",
    "tools.bench_saves": "bench/saves.py",
    "tools.bench_start": "bench/start.py",
    "tools.bench_window": "bench/window.py",
    "tools.window_probes": "bench/window_probes.py",
    "tools.time_limits": "bench/limits.py",
    "tools.ladder": "simulate/ladder.py",
    "tools.balance": "simulate/balance/__init__.py",
    "tools.campaign_balance": "simulate/campaign.py",
    "tools.fairness": "simulate/fairness.py",
    "tools.roster_costs": "simulate/roster_costs.py",
    "tools.skirmishes": "simulate/skirmishes.py",
    "tools.random_battles": "stress/random_battles.py",
    "tools.twin_battles": "stress/twin_battles.py",
    "tools.kill_while_saving": "stress/kill_while_saving.py",
    "tools.mutate": "stress/mutate.py",
    "tools.screen_table": "screens/table.py",
    "tools.screenshots": "screens/shots.py",
    "tools.make_sounds": "art/sounds.py",
    "tools.make_title": "art/title.py",
    "tools.bundle": "build/bundle/__init__.py",
    "tools.smoke": "build/smoke/__init__.py",
}


class _OldNames:
    """Finds the file itself, where `game.moved` forwards its names, so that `python -m` can run it."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return spec_from_file_location(name, Path(__file__).parent / MOVED[name]) if name in MOVED else None


sys.meta_path.append(_OldNames())
