"""Choosing a campaign, and how hard it is to be."""

from functools import partial
from pathlib import Path

from game.model.campaign import Campaign, Difficulty
from game.play.campaign import Journey, progress_path, shelved_campaigns
from game.rules.setup.muster import opening_state
from game.storage.campaign.reader import read_campaign
from game.storage.files import FileError
from game.storage.folders import scenario_folder
from game.storage.installed import installed_packs
from game.storage.progress import read_progress
from game.ui.campaign.company import as_written, draw_faces
from game.ui.campaign.opening import set_out
from game.ui.campaign.words import difficulty_text, place_text
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import heading, notice, page
from game.ui.kit.rich import Span
from game.ui.kit.screen import Screen, Shell
from game.ui.navigation import enter
from game.ui.screens.summary import MapPicture
from game.words.translation import _, ngettext


class _Listed:
    """A campaign on the shelf, with the player's journey through it or what is wrong with either."""

    def __init__(self, key: str, path: Path) -> None:
        entry = read_campaign(path)
        self.key, self.campaign = key, entry.campaign
        self.name = entry.campaign.name if entry.campaign else path.parent.name
        self.journey: Journey | None = None
        self.fault = "\n\n".join(
            _("{file}, line {line}: {message}").format(file=Path(f.file).name, line=f.line, message=f.message)
            for f in entry.faults
        )
        if self.campaign:
            self.read_progress(self.campaign)
            self.levels = {
                level: difficulty_text(self.campaign, level) for level in self.campaign.difficulties
            }
            self.setting_out = Journey(key, self.campaign, kept=False).company
            self.field = opening_state(as_written(self.campaign, self.campaign.chapters[0], "normal"))

    def read_progress(self, campaign: Campaign) -> None:
        try:
            progress = read_progress(progress_path(self.key))
            self.journey, self.fault = Journey(self.key, campaign, progress) if progress else None, ""
        except FileError as error:
            self.fault = _(
                "Your progress cannot be used. {cause}. If you begin again, that file is kept."
            ).format(cause=error)

    @property
    def note(self) -> str:
        if not self.campaign:
            return _("Cannot be played: see why")
        count = len(self.campaign.chapters)
        if not self.journey:
            return ngettext("{count} battle", "{count} battles", count).format(count=count)
        return place_text(self.journey)


class ShelfScreen(Screen):
    def __init__(self, app: Shell, wanted: Path | None = None) -> None:
        super().__init__(app)
        self.map = MapPicture()
        self._shelve(wanted)

    def _shelve(self, wanted: Path | None = None) -> None:
        """List them afresh, with `wanted` first."""
        self.listed: list[_Listed] = []
        self.chosen: _Listed | None = None
        self.difficulty: Difficulty = "normal"
        self._packs = installed_packs()
        self._unread = sorted(shelved_campaigns().items(), key=lambda pair: pair[1] != wanted)[::-1]

    def update(self, seconds: float) -> bool:
        if not self._unread:
            return self.map.update(seconds)
        self.listed.append(_Listed(*self._unread.pop()))
        if not self.chosen:
            self.choose(self.listed[0])
        return True

    def choose(self, listed: _Listed) -> None:
        self.chosen = listed
        self.difficulty = listed.journey.progress.difficulty if listed.journey else "normal"

    def shown(self) -> None:
        if installed_packs() != self._packs:
            self._shelve()
        if self.chosen and self.chosen.journey:
            self.choose(self.chosen)

    def _begin(self, listed: _Listed, campaign: Campaign) -> None:
        shown = listed.journey and listed.journey.progress
        listed.read_progress(campaign)
        if listed.journey and len(listed.journey.progress.trail) > 1 and listed.journey.progress != shown:
            self.app.toast(_("Another copy of At Bay has played this campaign since. Nothing was forgotten."))
            return
        listed.journey, listed.fault = Journey(listed.key, campaign), ""
        self._go_on(listed.journey)

    def _go_on(self, journey: Journey) -> None:
        journey.set_difficulty(self.difficulty)
        set_out(self.app, journey)

    def draw(self, gui: Gui) -> None:
        room = page(gui, self, _("Choose a campaign"))
        shelf = gui.panel(room.cut_left(room.w * 0.26, 24))
        where = _("Your own campaigns appear here. Put their folders in\n{folder}").format(
            folder=scenario_folder()
        )
        packs = partial(enter, self.app, "screens.packs:PacksScreen")
        gui.button(shelf.cut_bottom(36, 8), _("Packs"), packs, tip=where)
        for index, box in gui.rows(shelf, "campaigns", len(self.listed), 52, 2):
            each = self.listed[index]
            gui.item(box, each.name, partial(self.choose, each), selected=each is self.chosen, note=each.note)
        room = gui.paper(room, 26)
        if not (listed := self.chosen):
            notice(gui, room, "" if self._unread else where)
        elif listed.campaign:
            self._campaign(gui, room, listed, listed.campaign)
        else:
            gui.text(
                room.cut_top(38, 10), _("{name} cannot be played").format(name=listed.name), 26, face="title"
            )
            gui.prose(room, listed.key, [Span(listed.fault, tip="")])

    def _campaign(self, gui: Gui, room: Box, listed: _Listed, campaign: Campaign) -> None:
        foot, journey = room.cut_bottom(46, 16), listed.journey
        begin = partial(self._begin, listed, campaign)
        label, press = (_("Continue"), partial(self._go_on, journey)) if journey else (_("Begin"), begin)
        gui.button(foot.cut_right(190, 10), label, press, icon="flag", primary=True, default=True, size=19)
        if journey:
            lost = _("The battles that you have won in this campaign, and its promotions, are forgotten.")
            again = partial(self.app.confirm, _("Begin again?"), lost, _("Forget them"), begin)
            gui.button(foot.cut_right(150, 16), _("Begin again"), again)
        gui.text(foot, _("The difficulty can be changed before any battle."), 15, "quiet", "italic")
        for (level, handicap), box in zip(
            campaign.difficulties.items(), room.cut_bottom(96).columns(3, 10), strict=False
        ):
            choose = partial(setattr, self, "difficulty", level)
            ink = gui.face(gui.area(box, handicap.name, choose), level == self.difficulty)
            inside = box.inset(12, 8)
            gui.text(inside.cut_top(28, 2), handicap.name, 21, ink, "title")
            gui.paragraph(inside, listed.levels[level], 15, ink, terms=False)
        heading(gui, room.cut_bottom(37, 14), _("Difficulty"))
        if listed.fault:
            gui.paragraph(room.cut_bottom(60, 6), listed.fault, 15, "bad", "semi", terms=False)
        self.map.draw(gui, room.cut_right(room.w * 0.54, 22), listed.field)
        gui.text(room.cut_top(46, 4), campaign.name, 34, face="title")
        company = journey.company if journey else listed.setting_out
        draw_faces(gui, room.cut_bottom(84, 8), campaign, list(company.values()), 60)
        gui.paragraph(room, campaign.description, 19, face="italic", terms=False)
