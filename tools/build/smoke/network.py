"""Network play, on this machine only."""

import socket
import time

from tools.build.bundle.desk import PATIENCE, Desk, expect
from tools.build.smoke.player import BATTLE, DRILL, choose_on_the_title, history_of, start_afresh, stored

CODE = "otter"


def host_and_join(desk: Desk) -> None:
    """The download has no `ssl`, which network play must do without."""
    flags = ("--code", CODE, "--no-window")
    host = desk.begin("host", BATTLE, "--bind", "127.0.0.1", "--port", "0", "--ai", "raiders=recruit", *flags)
    assert host.stdout
    first = host.stdout.readline().decode(errors="replace")
    expect(first.startswith("Hosting at 127.0.0.1:"), f"the host did not listen, and said {first!r}")
    desk.command("join", first.split()[2], "--ai", "recruit", *flags, says='"event": "state"')
    hosted = host.communicate(timeout=PATIENCE)[0].decode(errors="replace")
    same = hosted.splitlines()[-1:] == desk.said.splitlines()[-1:]
    expect(host.returncode == 0 and same, "the guest did not end with the host's state")


def _free_address() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"


def play_between_windows(host: Desk, guest: Desk) -> None:
    """The guest finds the game in its list. Then each ends its own turns."""
    for desk in (host, guest):
        start_afresh(desk)
    (host.work / BATTLE).write_bytes(DRILL.read_bytes().replace(b'"master"', b'"human"'))
    address = _free_address()
    with host.set_to(ATBAY_BIND=address, ATBAY_DISCOVERY=address), guest.set_to(ATBAY_DISCOVERY=address):
        host.open("host", BATTLE, "--code", CODE, "--name", "Zoë")
        _join_from_the_list(guest, address)
        _play(host, guest)
        guest.close()
        host.close()


def _join_from_the_list(guest: Desk, address: str) -> None:
    def picked() -> bool:
        # After Back comes the first game, once there is one. Picking it leads on to the code.
        guest.open()
        choose_on_the_title(guest, "Join a game")
        time.sleep(3)
        guest.press("Tab", "Tab", "Return")
        time.sleep(3)
        if not (found := stored(guest, "settings.json")[0].get("last_address") == address):
            guest.close()
        return found

    guest.until("the game to be listed", picked)
    guest.photograph("joining")
    guest.press(*CODE, "Return")
    guest.photograph("lobby")


def _play(host: Desk, guest: Desk) -> None:
    def started() -> bool:
        # The guest's key takes back Ready as well as saying it, so this may take a few tries.
        guest.press("Return")
        time.sleep(1)
        host.press("Return")
        time.sleep(1)
        return bool(stored(host, "saves/auto-*.json"))

    def ended() -> bool:
        guest.press("space")
        return bool(stored(host, "replays/*.json") and stored(guest, "replays/*.json"))

    host.until("the battle to start", started)
    guest.photograph("guest")
    host.until("the battle to end for both", ended, pressing=("space",))
    hosted, joined = (
        [change.events for change in history_of(stored(desk, "replays/*.json")[0])] for desk in (host, guest)
    )
    expect(hosted == joined, "the guest did not see the host's battle")
