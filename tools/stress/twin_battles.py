"""Play random battles twice, one twin saved and reloaded at every question, and compare them throughout.

Run: uv run python -m tools.stress.twin_battles [BATTLES]
"""

import sys
import tempfile
from pathlib import Path
from random import Random

from game.play.saves import load, save_to
from game.play.session import Session
from tools.stress.random_battles import legal_answer, random_scenario


def play_twins(seed: int, path: Path, rounds: int = 4) -> int:
    """How many questions the twins answered alike. Raises AssertionError if they part."""
    scenario, rng = random_scenario(seed, rounds=rounds, format=1 + seed % 2), Random(seed)
    straight, reloaded = Session(scenario, seed=seed), Session(scenario, seed=seed)
    while True:
        reloaded = load(save_to(reloaded, path))
        assert reloaded.state == straight.state, f"battle {seed} loaded differently"
        if straight.state.ended:
            assert reloaded.history == straight.history, f"battle {seed} has another history"
            return len(straight.history) - 1
        answer = legal_answer(rng, straight.state)
        assert reloaded.answer(answer) == straight.answer(answer), f"battle {seed} went on differently"


def main() -> None:
    battles = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    with tempfile.TemporaryDirectory() as folder:
        questions = sum(play_twins(seed, Path(folder, "twin.json")) for seed in range(battles))
    print(f"{battles} pairs of battles stayed identical through {questions} saves and loads.")


if __name__ == "__main__":
    main()
