"""Packs, played from nothing but what was installed."""

import shutil

from tools.build.bundle.desk import Desk, expect
from tools.build.smoke.player import DRILL, choose_on_the_title, finish_the_drill, stored


def import_pack_and_install(desk: Desk) -> None:
    """A battle from a Tiled map, with pictures of its own."""
    desk.command("tileset", "vallée")
    desk.command("import", "vallée/example.tmx", "vallée/gué.toml", says="gué.toml")
    battle = desk.work / "vallée" / "gué.toml"
    own_art = b'map_picture = "atbay-terrain.png"\n%s\nfigure = "atbay-fighters.png"\n'
    battle.write_bytes(own_art % battle.read_bytes())
    desk.command("pack", "vallée", "vallée.zip", says="1 battle")
    shutil.rmtree(battle.parent)
    desk.command("install", "vallée.zip", says="Installed example")
    desk.open("play", "gué")
    save, *_ = desk.until("the pack's battle to begin", lambda: stored(desk, "saves/auto-*.json"))
    expect(len(save["scenario"]["portraits"]) == 2, "the pack's pictures are not in its save")
    desk.photograph("pack")
    desk.close()
    desk.command("uninstall", "example", says="Removed")


def play_a_pack_from_the_menu(desk: Desk) -> None:
    """It is updated while the game is open, and its names are outside any one Windows code page."""
    (folder := desk.work / "учения").mkdir()
    (folder / "atbay-pack.toml").write_text('id = "drill"\nauthor = "Zoë"\n', encoding="utf-8")

    def install(name: str, says: str) -> None:
        battle = DRILL.read_text(encoding="utf-8").replace("Épée drill", name).replace("master", "recruit")
        (folder / "шпага é.toml").write_text(battle, encoding="utf-8")
        desk.command("pack", folder.name, "учения.zip", says="1 battle")
        desk.command("install", "учения.zip", says=says)

    install("Учения", "Installed")
    desk.open()
    install("Новые учения", "Updated")
    shutil.rmtree(folder)
    choose_on_the_title(desk, "Battles")
    # Past Back and two shelves to the player's own, then backwards round to Play.
    desk.press(*["Tab"] * 4, "Return")
    desk.photograph("own battles")
    desk.press(*["shift+Tab"] * 6, "Return")
    expect(finish_the_drill(desk)["label"]["scenario"] == "Новые учения", "the update was not played")
    desk.close()
    desk.command("uninstall", "drill", says="Removed")
