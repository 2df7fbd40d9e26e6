"""The company as the campaign's screens show it: a row of faces, a roll to choose from, a member's sheet."""

from collections.abc import Collection, Sequence

from game.model.campaign import Campaign, Chapter, Difficulty, Member
from game.model.scenario import Colour, Scenario, Unit
from game.model.state import Fighter
from game.play.campaign import Journey, trail
from game.rules.people.growth import member_of
from game.rules.setup.muster import muster, opening_state
from game.rules.setup.places import without
from game.ui.art.belongings import drained
from game.ui.art.paint import INK, PAPER
from game.ui.art.portraits import portrait
from game.ui.company.people import draw_figures
from game.ui.kit.focus import Press, Widget
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.rich import Span
from game.words.company import figures, gear_text
from game.words.translation import _, stock

ROW = 62
SHEET = 204


def colour_of(campaign: Campaign) -> Colour:
    first = campaign.chapters[0]
    return first.scenarios["normal"].side(first.side).colour


def as_written(campaign: Campaign, chapter: Chapter, difficulty: Difficulty) -> Scenario:
    """For a picture of a battle that is not the next: without the stand-ins who are nobody in particular."""
    return without(chapter.scenarios[difficulty], set(chapter.places) - campaign.company.keys())


def fighter_of(journey: Journey, id: str, member: Member | None = None) -> Fighter:
    """A member with the weapons chosen for it; `member` stands in for it as it might become."""
    member = member or journey.company[id]
    choices = {weapon.id: weapon for weapon in reversed(member.choices)}
    return muster(Unit(member.profile, (0, 0), tuple(choices[each] for each in journey.carried(id))))


def everyone_known(journey: Journey) -> dict[str, Member]:
    """The company, and then its dead."""
    campaign, progress = journey.campaign, journey.progress
    told = {id: campaign.company[id] for id in trail.dead(progress.trail) if id in campaign.company}
    graves = progress.company.dead if progress.company else ()
    return journey.company | told | {grave.person.id: member_of(grave.person) for grave in graves}


def draw_face(gui: Gui, box: Box, campaign: Campaign, member: Member, dead: bool = False) -> None:
    face = portrait(member.profile, colour_of(campaign), gui.px(min(box.size)), campaign.portraits)
    gui.image(box, drained(face) if dead else face)


def draw_faces(
    gui: Gui,
    row: Box,
    campaign: Campaign,
    members: Sequence[Member],
    size: float,
    fell: Collection[str] = (),
    dead: Collection[str] = (),
) -> None:
    """Centred, with their names: as many as fit."""
    shown = members[: max(1, int(row.w // 64))]
    pitch = min(size + 20, row.w / max(1, len(shown)))
    row, size = row.centred(pitch * len(shown), row.h), min(size, pitch - 6)
    for member in shown:
        cell, down, gone = row.cut_left(pitch), member.profile.id in fell, member.profile.id in dead
        fate = _("Dead.") if gone else _("Fell, and will recover.") if down else stock(member.description)
        gui.tip(cell, f"{member.profile.name}\n{fate}")
        face = cell.cut_top(size, 2).centred(size, size)
        draw_face(gui, face, campaign, member, gone)
        if gone:
            badge = Box(face.right - size * 0.34, face.bottom - size * 0.34, size * 0.38, size * 0.38)
            gui.plate(badge, INK, PAPER, 1.2, badge.w / 2)
            gui.icon(badge.inset(size * 0.07), "grave", PAPER)
        elif down:
            gui.plate(face, "#3a2f2890", radius=3)
            gui.icon(face.centred(size * 0.45, size * 0.45), "wound", PAPER)
        gui.text(cell.cut_top(20).inset(2, 0), member.profile.name, 15, face="semi", align="centre")


def draw_row(
    gui: Gui, box: Box, campaign: Campaign, member: Member, note: str, press: Press, selected: bool
) -> Widget:
    widget = gui.area(box, member.profile.name, press)
    ink, room = gui.face(widget, selected), box.inset(5)
    draw_face(gui, room.cut_left(room.h, 10), campaign, member)
    gui.text(room.cut_top(room.h * 0.56), member.profile.name, 20, ink, "title")
    gui.text(room, note, 14, "#4a3a24" if selected else "quiet")
    return widget


def draw_sheet(gui: Gui, room: Box, journey: Journey, id: str, becoming: Member | None = None) -> None:
    """Who a member is, and its figures. Those that `becoming` would change are shown changed."""
    campaign, member = journey.campaign, journey.company[id]
    now, then = fighter_of(journey, id), fighter_of(journey, id, becoming)
    state = opening_state(journey.chapter.scenarios["normal"])
    draw_figures(gui, room.cut_bottom(62, 12), figures(state, now), figures(state, then))
    draw_face(gui, room.cut_left(room.h, 18), campaign, member)
    head = room.cut_top(38, 2)
    name = gui.text(head.copy().cut_left(head.w * 0.6), member.profile.name, 32, face="title")
    head.cut_left(name.w + 14)
    gui.text(head.move(0, 5), stock(then.profile.title), 18, "quiet", "italic")
    taken = [
        campaign.promotions[p].name
        for p in journey.progress.promotions.get(id, ())
        if p in campaign.promotions
    ]
    earned = _("Promotions: {names}").format(names=", ".join(taken))
    facts = [Span(gear_text(then)), Span(f"\n{earned}" * bool(taken), "accent", tip="")]
    gui.paragraph(room.cut_bottom(42), facts, 15)
    gui.paragraph(room, stock(member.description), 17, face="serif", terms=False)
