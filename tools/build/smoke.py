"""Play a download from outside, as a player would: python -m tools.build.smoke dist/atbay-*.tar.gz

It takes the Linux archive, the Windows one (under Wine: see tools/wine.sh), a wheel or a git URL.
It runs on Linux, and needs Xvfb and xdotool.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from game import SCENARIOS, VERSION
from game.ai.worker import FLAG
from game.model.record import Change
from game.storage.languages.catalogues import LANGUAGES
from game.storage.languages.po import read_po_file
from game.storage.packing import unpacked
from game.storage.saves import SIZE_LIMIT
from tools.build.bundle import HERE
from tools.build.bundle.desk import PATIENCE, Desk, SmokeError, bare_screen, expect

BATTLE = "épée drill.toml"
# Every question is answered by a standing order, so ending turns is all that the battle takes.
SETTINGS = {
    "language": "en",
    "version": 1,
    "lessons_offered": True,
    "animation_speed": 4,
    "policies": {"opportunity": "never", "ward": "never", "blow": "never"},
}
Shot = Callable[[str], None]


def stored(desk: Desk, pattern: str) -> list[dict[str, Any]]:
    saves = []
    for path in desk.home.glob(pattern):
        with suppress(FileNotFoundError):
            saves.append(json.loads(path.read_bytes()))
    return saves


def history_of(save: dict[str, Any]) -> tuple[Change, ...]:
    return unpacked(map(b64decode, save["history"]), SIZE_LIMIT)


def use_the_commands(desk: Desk) -> None:
    desk.command("--version", says=f"At Bay {VERSION}")
    desk.command("--help", says="simulate")
    desk.command("schema", says='"properties"')
    desk.command("new", desk.spelt(desk.folder / "mine.toml"), status=2, says="cannot be written")
    desk.command("new", "château", says="château.toml")
    desk.command("check", "château.toml", BATTLE, says=f"{BATTLE}: sound")
    starter = desk.work / "château.toml"
    starter.write_bytes(starter.read_bytes().replace(b'"glaive"', b'"glave"'))
    desk.command("check", starter.name, status=2, says="did you mean `glaive`?")
    desk.command("simulate", BATTLE, "--battles", "4", "--ai", "raiders=recruit", says="4 battles")


def find_what_is_shipped(desk: Desk) -> None:
    (shipped,) = desk.folder.parent.rglob("scenarios")
    desk.command("check", desk.spelt(shipped))
    wanted, sound = len(list(SCENARIOS.rglob("*.toml"))), desk.said.count(": sound")
    expect(sound == wanted, f"{sound} of the {wanted} scenario files are there and sound")
    desk.command("render", min(SCENARIOS.glob("battles/*.toml")).stem, "map.png")
    expect((desk.work / "map.png").read_bytes().startswith(b"\x89PNG"), "no picture was drawn")


def begin_and_save(desk: Desk, shot: Shot) -> dict[str, Any]:
    def asked() -> bool:
        return any(save["state"]["turn"]["unit"] == "player" for save in stored(desk, "saves/auto-*.json"))

    desk.open("play", BATTLE, "--seed", "1")
    desk.until("the master to play its turn", asked)
    desk.until("a worker", lambda: any(FLAG in line for line in desk.processes().values()))
    shot("battle")
    # The pause menu, its second button, and the name that it suggests.
    desk.press("Escape", "Tab", "Tab", "Return", "Return")
    (save,) = desk.until("a save by name", lambda: stored(desk, "saves/save-*.json"))
    expect(save["seats"]["raiders"] == "master", "the foe is not the master")
    desk.press("F1")
    shot("rules")
    desk.close()
    return save


def load_and_finish(desk: Desk, shot: Shot, save: dict[str, Any]) -> None:
    # Continue takes up the newest save, which is then the named one.
    for autosave in desk.home.glob("saves/auto-*.json"):
        autosave.unlink()
    desk.open()
    shot("title")
    desk.until("the save to load", lambda: stored(desk, "saves/auto-*.json"), pressing=("Return",))
    (replay,) = desk.until("the battle's end", lambda: stored(desk, "replays/*.json"), pressing=("space",))
    before, history = history_of(save), history_of(replay)
    expect(history[: len(before)] == before, "the battle did not go on from the save")
    expect(replay["label"]["round"] == 4, "the battle did not last its four rounds")
    shot("result")
    desk.close()


def install_and_play_a_pack(desk: Desk, shot: Shot) -> None:
    """A battle from a Tiled map, with pictures of its own, played from nothing but what was installed."""
    desk.command("tileset", "vallée")
    desk.command("import", "vallée/example.tmx", "vallée/gué.toml", says="gué.toml")
    battle = desk.work / "vallée" / "gué.toml"
    own_art = b'map_picture = "atbay-terrain.png"\n%s\nfigure = "atbay-fighters.png"\n'
    battle.write_bytes(own_art % battle.read_bytes())
    desk.command("pack", "vallée", "vallée.zip", says="1 battle")
    shutil.rmtree(battle.parent)
    desk.command("install", "vallée.zip", says="Installed example")
    for earlier in desk.home.glob("saves/*.json"):
        earlier.unlink()
    desk.open("play", "gué")
    save, *_ = desk.until("the pack's battle to begin", lambda: stored(desk, "saves/auto-*.json"))
    expect(len(save["scenario"]["portraits"]) == 2, "the pack's pictures are not in its save")
    shot("pack")
    desk.close()
    desk.command("uninstall", "example", says="Removed")


def host_and_join(desk: Desk) -> None:
    """On this machine only. The download has no `ssl`, which network play must do without."""
    flags = ("--code", "otter", "--no-window")
    host = desk.begin("host", BATTLE, "--bind", "127.0.0.1", "--port", "0", "--ai", "raiders=recruit", *flags)
    assert host.stdout
    first = host.stdout.readline().decode(errors="replace")
    expect(first.startswith("Hosting at 127.0.0.1:"), f"the host did not listen, and said {first!r}")
    desk.command("join", first.split()[2], "--ai", "recruit", *flags, says='"event": "state"')
    hosted = host.communicate(timeout=PATIENCE)[0].decode(errors="replace")
    same = hosted.splitlines()[-1:] == desk.said.splitlines()[-1:]
    expect(host.returncode == 0 and same, "the guest did not end with the host's state")


def speak_each_language(desk: Desk) -> None:
    """The download has Babel without its data on locales, and must compile its own catalogues."""
    (desk.work / "nothing.txt").touch()
    for path in LANGUAGES.glob("*/rules.po"):
        (desk.home / "settings.json").write_text(json.dumps(SETTINGS | {"language": path.parent.name}))
        words = max(str(read_po_file(path)["{unit} to act."].string).split("{unit}"), key=len)
        desk.command("referee", BATTLE, "nothing.txt", says=words)
    desk.command("translate", BATTLE, "es", says="to translate")


def smoke(desk: Desk, shots: Path | None) -> None:
    def shot(name: str) -> None:
        if shots:
            shots.mkdir(parents=True, exist_ok=True)
            time.sleep(5)  # for the art to bake; nothing that is checked depends on it
            desk.photograph(shots / f"{name}.png")

    shutil.copyfile(HERE / "smoke.toml", desk.work / BATTLE)
    (desk.home / "settings.json").write_text(json.dumps(SETTINGS))
    use_the_commands(desk)
    print("The authors' commands work, and cannot write to the game's folder.", flush=True)
    find_what_is_shipped(desk)
    print("Every scenario is there, and one was drawn.", flush=True)
    save = begin_and_save(desk, shot)
    print("The master played in a worker, the battle was saved, and no process was left.", flush=True)
    load_and_finish(desk, shot, save)
    print("The save was loaded from the title, and the battle fought to its end.", flush=True)
    install_and_play_a_pack(desk, shot)
    print("A Tiled map was imported, packed, installed and played.", flush=True)
    host_and_join(desk)
    print("A battle was hosted and joined, and both ended alike.", flush=True)
    speak_each_language(desk)
    print("The referee spoke each language.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="an archive, a wheel or a git+ URL")
    parser.add_argument("--shots", type=Path, help="a folder for screenshots (needs ImageMagick)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="atbay-smoke-") as root, bare_screen() as display:
        desk = Desk(options.source, Path(root), display)
        try:
            smoke(desk, options.shots)
        except (SmokeError, subprocess.TimeoutExpired) as error:
            if options.shots:
                options.shots.mkdir(parents=True, exist_ok=True)
                desk.photograph(options.shots / "failure.png")
            sys.exit(f"{desk.said[-4000:]}\nFailed: {error}")
        finally:
            desk.clear()


if __name__ == "__main__":
    main()
