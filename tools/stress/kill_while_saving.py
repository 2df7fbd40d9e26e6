"""Kill a process that does nothing but save a battle, again and again, and open what it leaves.

Run: uv run python -m tools.stress.kill_while_saving [KILLS]
"""

import multiprocessing
import os
import sys
import tempfile
import time
from multiprocessing.synchronize import Event
from random import Random

from game.play.autosave import Autosaver
from game.play.saves import latest, load, save_named, saves_folder
from game.play.session import Session
from tools.stress.random_battles import legal_answer, random_scenario


def save_for_ever(seed: int, saving: Event) -> None:
    """Named saves on this thread and autosaves on another, as the game makes them."""
    rng, saver = Random(seed), Autosaver()
    session = Session(random_scenario(seed, rounds=1000), seed=seed)
    picture = rng.randbytes(500_000)  # so that most of the time goes on writing
    while (parent := multiprocessing.parent_process()) and parent.is_alive():
        save_named(session, "mine", picture)
        saver.note(session, lambda: picture)
        saving.set()
        if not session.state.ended:
            session.answer(legal_answer(rng, session.state))


def main() -> None:
    kills, rng, mid_write = int(sys.argv[1]) if len(sys.argv) > 1 else 200, Random(0), 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ATBAY_HOME"] = folder
        for seed in range(kills):
            saving = multiprocessing.Event()
            game = multiprocessing.Process(target=save_for_ever, args=(seed, saving))
            game.start()
            assert saving.wait(60), "the game never saved"
            time.sleep(rng.uniform(0, 0.15))
            game.kill()
            game.join()
            drafts = list(saves_folder().glob(".*.part"))
            mid_write += bool(drafts)
            for draft in drafts:
                draft.unlink()
            assert latest(), "there is nothing to continue"
            for path in saves_folder().glob("*.json"):
                load(path)
    print(f"{kills} kills, {mid_write} in the middle of a write: every save opened whole every time.")


if __name__ == "__main__":
    main()
