"""The commands that open no window."""

from game import SCENARIOS, VERSION
from tools.build.bundle.desk import Desk, expect
from tools.build.smoke.player import BATTLE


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


def simulate_a_march(desk: Desk) -> None:
    desk.command("march", "--runs", "1", "--ai", "random", "--workers", "1", says=" of 1 ")
