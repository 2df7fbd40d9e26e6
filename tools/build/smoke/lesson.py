"""The first lesson, as a new player is offered it."""

from tools.build.bundle.desk import Desk
from tools.build.smoke.player import start_afresh, stored

# Walk three squares east, end the turn, attack the foe. The lesson refuses each until it is due.
_ORDERS = ("c", "Right", "Right", "Right", "Return", "space", "n", "Return")


def pass_a_lesson(desk: Desk) -> None:
    def passed() -> bool:
        return any("1_move_and_strike" in record["lessons"] for record in stored(desk, "lessons.json"))

    start_afresh(desk, lessons_offered=False)
    desk.open()
    desk.until("the offer", lambda: stored(desk, "settings.json")[0]["lessons_offered"])
    desk.press("shift+Tab", "Return")
    desk.photograph("lesson")
    desk.until("the lesson to be passed", passed, pressing=_ORDERS)
    desk.photograph("lesson passed")
    desk.close()
