"""The packs that are installed: playing what is in them, adding another, and removing one."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os.path import expanduser
from pathlib import Path

from game.storage.files import FileError
from game.storage.installed import Installed, installed_packs
from game.storage.packs import installing
from game.storage.packs.contents import Pack, read_pack
from game.ui.kit.dialogs import SHEET_EXTRA, Dialog, sheet
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import heading, notice, page
from game.ui.kit.screen import Screen, Shell
from game.ui.navigation import enter
from game.words.packs import byline, contents
from game.words.translation import _


class InstallScreen(Screen):
    """Checks a pack while the window goes on, then installs it. It replaces nothing without asking."""

    overlay = True

    def __init__(self, app: Shell, path: Path) -> None:
        super().__init__(app)
        self.path = path
        reader = ThreadPoolExecutor(1, "pack")
        self.reading = reader.submit(read_pack, path)
        reader.shutdown(wait=False)

    def update(self, seconds: float) -> bool:
        if not self.reading.done():
            return False
        self.app.pop()
        try:
            self._offer(self.reading.result())
        except FileError as error:
            self.app.tell(_("That pack cannot be installed"), str(error))
        return True

    def _offer(self, pack: Pack) -> None:
        add = partial(self._install, pack, None)
        if old := installing.earlier_version(pack.receipt):
            title = _("Update this pack?")
            message = _("This is another version of {name}. If you update, your progress is kept.")
            answers = {_("Keep both"): add, _("Update"): partial(self._install, pack, old)}
        elif old := installing.namesake(pack.receipt):
            title = _("Two packs with one name")
            message = _("You already have a pack called {name}, but this one seems to be different.")
            answers = {_("Replace it"): partial(self._install, pack, old), _("Keep both"): add}
        else:
            add()
            return
        self.app.push(
            Dialog(self.app, title, message.format(name=old.receipt.name), {_("Cancel"): None, **answers})
        )

    def _install(self, pack: Pack, replacing: Installed | None) -> None:
        try:
            done = installing.install(pack, replacing)
        except FileError as error:
            self.app.tell(_("That pack cannot be installed"), str(error))
            return
        message = _("{name} is updated.") if replacing else _("{name} is installed.")
        self.app.toast(message.format(name=done.receipt.name))
        show = self.app.replace if isinstance(self.app.top, PacksScreen) else self.app.push
        show(PacksScreen(self.app, done.id))

    def draw(self, gui: Gui) -> None:
        room = sheet(gui, _("Checking the pack…"), 520, 92 + SHEET_EXTRA)
        gui.text(room.cut_top(28), self.path.name, 17, "quiet")
        gui.button(room.cut_bottom(42).cut_right(130), _("Cancel"), self.back)


class PacksScreen(Screen):
    def __init__(self, app: Shell, id: str = "") -> None:
        super().__init__(app)
        self.typed = ""
        self._list(id)

    def _list(self, id: str = "") -> None:
        self.packs = installed_packs()
        self.chosen = next((pack for pack in self.packs if pack.id == id), next(iter(self.packs), None))

    def _install(self) -> None:
        # "Copy as path" on Windows puts quotes round it.
        self.app.push(InstallScreen(self.app, Path(expanduser(self.typed.strip().strip("\"'")))))  # noqa: PTH111

    def _remove(self, pack: Installed) -> None:
        try:
            installing.remove(pack)
        except FileError as error:
            self.app.tell(_("That pack cannot be removed"), str(error))
        self._list()

    def _play(self, pack: Installed, file: str) -> None:
        if file in pack.receipt.campaigns:
            self.app.home(partial(enter, self.app, "campaign.shelf:ShelfScreen", pack.folder / file))
        else:
            enter(self.app, "screens.launch:open_file", pack.folder / file)

    def draw(self, gui: Gui) -> None:
        room = page(gui, self, _("Packs"))
        shelf = gui.panel(room.cut_left(room.w * 0.31, 24))
        adding = shelf.cut_bottom(76, 10)
        for index, box in gui.rows(shelf, "packs", len(self.packs), 52, 2):
            pack, receipt = self.packs[index], self.packs[index].receipt
            note = contents(receipt.campaigns, receipt.battles, receipt.extras)
            choose = partial(setattr, self, "chosen", pack)
            gui.item(box, receipt.name, choose, selected=pack is self.chosen, note=note).browse = choose
        hint = _("Where the zip or folder is")
        gui.field(
            adding.cut_top(34, 6), hint, self.typed, partial(setattr, self, "typed"), limit=1000, hint=hint
        )
        empty = "" if self.typed.strip() else _("Type where the pack is, or drop it on this window.")
        gui.button(adding, _("Install"), self._install, icon="plus", disabled=empty, default=not empty)
        room = gui.paper(room, 26)
        if self.chosen:
            self._pack(gui, room, self.chosen)
        else:
            words = _(
                "A pack holds someone's battles or campaigns. Drop its zip file or folder on this window."
            )
            notice(gui, room, words)

    def _pack(self, gui: Gui, room: Box, pack: Installed) -> None:
        receipt = pack.receipt
        gui.text(room.cut_top(38, 2), receipt.name, 30, face="title")
        if by := byline(receipt.author, receipt.edition):
            gui.text(room.cut_top(24, 4), by, 16, "quiet")
        if receipt.description:
            high = min(120, gui.height(receipt.description, room.w, 17, "italic", terms=False))
            gui.paragraph(room.cut_top(high, 4), receipt.description, 17, face="italic", terms=False)
        room.cut_top(10)
        foot = room.cut_bottom(40, 10)
        heading(gui, room, _("In this pack"))
        titles = list((receipt.campaigns | receipt.battles).items())
        for index, box in gui.rows(room, pack.id, len(titles) + len(receipt.extras), 52, 4):
            if index >= len(titles):
                gui.text(box, receipt.extras[index - len(titles)], 16, "quiet")
                continue
            file, name = titles[index]
            first = index == 0 and not self.typed.strip()
            play = partial(self._play, pack, file)
            gui.button(box.cut_right(130, 12).inset(0, 6), _("Play"), play, primary=first, default=first)
            gui.text(box.cut_top(30), name, 20, face="title")
            gui.text(box, _("Campaign") if file in receipt.campaigns else _("Battle"), 14, "quiet")
        lost = _("The files of {name} are deleted. Your progress and saves are kept.").format(
            name=receipt.name
        )
        ask = partial(
            self.app.confirm, _("Remove this pack?"), lost, _("Remove"), partial(self._remove, pack)
        )
        gui.button(foot.cut_right(130, 12), _("Remove"), ask)
        gui.text(foot, _("To update it, drop the new version on this window."), 15, "quiet", "italic")
