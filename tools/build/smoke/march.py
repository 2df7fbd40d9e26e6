"""A march, whose game is killed in the middle of a battle."""

from game.model.events import Ordered
from game.model.record import Change
from tools.build.bundle.desk import Desk, expect
from tools.build.smoke.player import choose_on_the_title, history_of, stored


def _battle(desk: Desk) -> tuple[Change, ...]:
    return next(map(history_of, stored(desk, "march/battle.json")), ())


def _end_turns(desk: Desk, orders: int) -> None:
    """Until the battle has had so many more, from anyone."""

    def given() -> int:
        return sum(isinstance(event, Ordered) for change in _battle(desk) for event in change.events)

    wanted = given() + orders
    desk.until(f"{orders} orders in the march's battle", lambda: given() >= wanted, pressing=("space",))


def kill_and_resume_a_march(desk: Desk) -> None:
    desk.open()
    choose_on_the_title(desk, "The March")
    desk.until("the march to begin", lambda: stored(desk, "march/march.json"), pressing=("Return",))
    desk.photograph("march")
    desk.until("its first battle", lambda: _battle(desk), pressing=("1", "Return"))
    _end_turns(desk, 6)
    desk.kill()
    kept, before = stored(desk, "march/march.json"), _battle(desk)
    desk.open()
    desk.press("Return")
    desk.photograph("march resumed")
    _end_turns(desk, 3)
    expect(stored(desk, "march/march.json") == kept, "Continue did not take up the same march")
    expect(_battle(desk)[: len(before)] == before, "the march's battle did not go on from where it was")
    desk.close()
