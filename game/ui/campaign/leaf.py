"""One leaf of a campaign's story: a title, a picture or faces, the text, and room for what comes next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from pygame import Surface

from game.model.campaign import Campaign, Member
from game.storage.scenario.read.pictures import STORY_PICTURE
from game.ui.art.paint import INK
from game.ui.art.pictures import decoded, fitted
from game.ui.campaign.company import draw_faces
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.pane import BAR
from game.ui.kit.rich import Span
from game.ui.kit.scene import backdrop

WIDE, NARROW = 772, 620
FACES, PICTURE_WIDE, PICTURE_HIGH = 102, 490, 420


@lru_cache(maxsize=2)
def _whole(image: bytes) -> Surface | None:
    return decoded(image, STORY_PICTURE.pixels)


@lru_cache(maxsize=2)
def _sized(whole: Surface, room: tuple[int, int]) -> Surface:
    return fitted(whole, room)


def picture_of(campaign: Campaign, name: str) -> Surface | None:
    return _whole(campaign.pictures[name]) if name in campaign.pictures else None


def draw_picture(gui: Gui, box: Box, whole: Surface) -> None:
    picture = _sized(whole, gui.real(box.inset(2)).size)
    gui.plate(box.centred(picture.width / gui.scale + 4, picture.height / gui.scale + 4), INK, radius=2)
    gui.image(box, picture)


@dataclass
class Leaf:
    campaign: Campaign
    over: str
    title: str
    text: str
    note: str = ""
    picture: str = ""
    faces: Sequence[Member] = ()
    fell: Collection[str] = ()
    dead: Collection[str] = ()
    has_choices: bool = False
    corner: Box = field(default_factory=Box)
    """Where it was last drawn with room for a small button."""

    @property
    def _beside(self) -> bool:
        """Whether its picture goes beside the text, for want of room above."""
        return bool(self.picture) and (
            self.has_choices or bool(self.faces and self.dead) or len(self.text) > 350
        )

    @property
    def width(self) -> float:
        """Of its text."""
        return NARROW if self._beside else WIDE

    def draw(self, gui: Gui, foot: float = 46) -> Box:
        """Returns the room at its foot, which is that high."""
        backdrop(gui)
        story, picture = [Span(self.text, tip="")], picture_of(self.campaign, self.picture)
        note = min(66, gui.height(self.note, self.width, 16, "semi", False)) + 8 if self.note else 0
        faces = FACES if self.faces and (not picture or self._beside) else 0
        aside = PICTURE_WIDE + 28 if picture and self._beside else 0
        fixed = 170 + note + foot + (0 if aside else faces)
        spare = gui.window.h - 32 - fixed
        text = min(spare, gui.height(story, self.width - BAR, 20, "serif") + 2)
        shape = picture.height / picture.width if picture else 0
        above = 0 if aside else max(0, min(PICTURE_HIGH, WIDE * shape, spare - text))
        beside = min(PICTURE_HIGH, PICTURE_WIDE * shape) if aside else 0
        high = max(fixed + above + text, beside + faces + 130 * bool(aside))
        room = gui.paper(gui.window.centred(self.width + aside + 88, high), 28).inset(16, 0)
        side = room.cut_left(PICTURE_WIDE, 28).centred(PICTURE_WIDE, beside + faces + 16) if aside else room
        self.corner = Box(room.x - aside, room.y - 6, 92, 30)
        gui.text(room.cut_top(22).inset(100, 0), self.over, 17, "quiet", "italic", "centre")
        gui.text(room.cut_top(46, 8), self.title, 38, face="title", align="centre")
        if picture and (aside or above > 40):
            draw_picture(gui, side.cut_top(beside or above - 8, 16 if aside else 8), picture)
        if faces:
            draw_faces(gui, side.cut_top(96, 6), self.campaign, self.faces, 72, self.fell, self.dead)
        _rule(gui, room.cut_top(14, 10))
        below = room.cut_bottom(foot, 14)
        if note:
            gui.paragraph(room.cut_bottom(note - 8, 8), self.note, 16, "accent", "semi", "centre", False)
        gui.prose(room, "story", story, 20, "serif")
        return below


def _rule(gui: Gui, box: Box) -> None:
    for x in (box.x, box.centerx + 16):
        gui.fill(Box(x, box.centery, box.w / 2 - 16, 1))
    gui.icon(box.centred(14, 14), "diamond", "quiet")
