"""A battle against the master, which is saved, left, loaded and finished."""

from tools.build.bundle.desk import Desk, expect
from tools.build.smoke.player import BATTLE, Stored, finish_the_drill, history_of, stored


def save_and_load(desk: Desk) -> None:
    _load_and_finish(desk, _begin_and_save(desk))


def _begin_and_save(desk: Desk) -> Stored:
    def asked() -> bool:
        return any(save["state"]["turn"]["unit"] == "player" for save in stored(desk, "saves/auto-*.json"))

    desk.open("play", BATTLE, "--seed", "1")
    desk.until("the master to play its turn", asked)
    workers = desk.until("a worker", desk.workers)
    desk.photograph("battle")
    # The pause menu, its second button, and the name that it suggests.
    desk.press("Escape", "Tab", "Tab", "Return", "Return")
    (save,) = desk.until("a save by name", lambda: stored(desk, "saves/save-*.json"))
    expect(save["seats"]["raiders"] == "master", "the foe is not the master")
    desk.press("F1")
    desk.photograph("rules")
    # The game plays on without a worker that keeps dying, so its moves alone would prove nothing.
    expect(workers <= desk.workers(), "the worker did not stay alive")
    desk.close()
    return save


def _load_and_finish(desk: Desk, save: Stored) -> None:
    # Continue takes up the newest save, which is then the named one.
    for autosave in desk.home.glob("saves/auto-*.json"):
        autosave.unlink()
    desk.open()
    desk.photograph("title")
    desk.until("the save to load", lambda: stored(desk, "saves/auto-*.json"), pressing=("Return",))
    before, history = history_of(save), history_of(finish_the_drill(desk))
    expect(history[: len(before)] == before, "the battle did not go on from the save")
    desk.photograph("result")
    desk.close()
