"""A campaign's battles and pages, drawn with the links between them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.storage.campaign.editing import CampaignDraft
from game.storage.campaign.members import battle_id
from game.storage.scenario.faults import Place
from game.storage.scenario.names import match
from game.storage.scenario.spec.campaign import LinkSpec
from game.ui.art.paint import CREAM, GOLD, NIGHT
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.text import ellipsis
from game.words.translation import _

_WIDTH, _HEIGHT, _PITCH = 210, 46, 104
_DEFEAT = "#e08a6a"


class DrawnLink(NamedTuple):
    start: Place
    end: Place
    words: str
    lost: bool = False


def stops_of(draft: CampaignDraft) -> dict[Place, str]:
    """Each one's id, by its place in the file."""
    battles: dict[Place, str] = {("battles", at): battle_id(it) for at, it in enumerate(draft.spec.battles)}
    return battles | {("pages", at): page.id or "" for at, page in enumerate(draft.spec.pages)}


def links_of(draft: CampaignDraft) -> list[DrawnLink]:
    """From the file as it stands, so that they are drawn while it still has faults."""
    spec, places, links = draft.spec, {id: place for place, id in stops_of(draft).items()}, []

    def add(start: Place, ways: list[str | LinkSpec], words: str = "", lost: bool = False) -> None:
        for way in ways:
            to, when = (way, []) if isinstance(way, str) else (way.to or "", way.when)
            test = _("if {condition}").format(condition=", ".join(when)) if when else ""
            if id := match(to, places):
                links.append(DrawnLink(start, places[id], " · ".join(filter(None, (words, test))), lost))

    for at, battle in enumerate(spec.battles):
        add(("battles", at), battle.next or [battle_id(each) for each in spec.battles[at + 1 : at + 2]])
        add(("battles", at), battle.defeat, _("defeat"), True)
    for at, page in enumerate(spec.pages):
        for choice in page.choices:
            add(("pages", at), choice.next or page.next, " ".join(choice.text.split()))
        add(("pages", at), [] if page.choices else page.next)
    return links


def ranks_of(places: list[Place], links: list[DrawnLink]) -> list[list[Place]]:
    """Rows from the first of `places` down. Each stop is below all that lead to it, unless they lead back."""
    order: list[Place] = []
    seen: set[Place] = set()

    def visit(place: Place) -> None:
        if place not in seen:
            seen.add(place)
            for link in reversed([link for link in links if link.start == place]):
                visit(link.end)
            order.append(place)

    rows: dict[Place, int] = {}
    for first in places:
        order.clear()
        visit(first)
        for place in reversed(order):
            rows[place] = max(
                (rows[it.start] + 1 for it in links if it.end == place and it.start in rows), default=0
            )
    return [
        [place for place in rows if rows[place] == row] for row in range(max(rows.values(), default=-1) + 1)
    ]


def draw_links(
    gui: Gui,
    room: Box,
    draft: CampaignDraft,
    chosen: Place,
    choose: Callable[[Place], object],
    enter: Callable[[Place], object],
) -> None:
    stops, links, titles = stops_of(draft), links_of(draft), draft.stops
    places = sorted(stops, key=lambda place: not match(stops[place], [draft.spec.start or "#"]))
    ranks = ranks_of(places, links)
    pitch = max(84, min(_PITCH, (room.h - _HEIGHT - 16) / max(1, len(ranks) - 1)))
    with gui.scroll(room, "links", (len(ranks) - 1) * pitch + _HEIGHT + 14) as content:
        boxes = {}
        for number, rank in enumerate(ranks):
            wide = min(content.w - 120, len(rank) * (_WIDTH + 70))
            row = Box(content.centerx - wide / 2, content.y + 7 + number * pitch, wide, _HEIGHT)
            for place, cell in zip(rank, row.columns(len(rank), 6), strict=True):
                boxes[place] = cell.centred(min(_WIDTH, cell.w), _HEIGHT)
        curves = [(link, _curve(link, links, boxes, pitch)) for link in links]
        for link, points in curves:
            _draw_arrow(
                gui, points, _DEFEAT if link.lost else GOLD if chosen in link[:2] else "#a8946f", link.lost
            )
        taken = list(boxes.values())
        for link, points in curves:
            _draw_words(gui, link, points, content, taken)
        for place, box in boxes.items():
            title = titles.get(stops[place], stops[place])
            widget = gui.area(box, title, partial(choose, place), key=f"stop{place}")
            widget.double = partial(enter, place)
            ink, inner = gui.face(widget, place == chosen, place[0] == "battles"), box.inset(8, 3)
            gui.text(inner.cut_bottom(17), _kind(draft, place, place == places[0]), 13, ink, align="centre")
            gui.text(inner, title, 17, ink, "semi", "centre")
            if faults := draft.faults_at(place):
                mild = all(fault.warning for fault in faults)
                gui.plate(corner := Box(box.right - 14, box.y - 7, 22, 22), NIGHT, GOLD, radius=11)
                gui.icon(corner.inset(4), "warning" if mild else "cross", GOLD if mild else _DEFEAT)


def _kind(draft: CampaignDraft, place: Place, first: bool) -> str:
    kind = (
        _("A battle")
        if place[0] == "battles"
        else _("An ending")
        if draft.spec.pages[int(place[1])].ending
        else _("A page")
    )
    return _("{kind}: the start").format(kind=kind) if first else kind


def _curve(link: DrawnLink, links: list[DrawnLink], boxes: dict[Place, Box], pitch: float) -> list[Vector2]:
    """One that passes a row, or leads back, goes round by the side."""
    a, b = boxes[link.start], boxes[link.end]
    twins = [it for it in links if it[:2] == link[:2]]
    twin = next(at for at, it in enumerate(twins) if it is link)
    between = [box for box in boxes.values() if a.y < box.y < b.y and box.clipline(a.midbottom, b.midtop)]
    if b.y > a.y and not between:
        apart = Vector2((twin - (len(twins) - 1) / 2) * min(170, a.w * 0.8 / max(1, len(twins) - 1)), 0)
        lean = Vector2(max(-a.w / 4, min(a.w / 4, (b.centerx - a.centerx) / 4)), 0) * (len(twins) == 1)
        start, end, pull = (
            a.midbottom + apart + lean,
            b.midtop + apart - lean,
            Vector2(0, (b.top - a.bottom) / 2),
        )
        ends = start, start + pull, end - pull, end
    else:
        side = 1 if b.y > a.y and a.centerx + b.centerx >= 2 * between[0].centerx else -1
        start, end = (Vector2(box.midright if side > 0 else box.midleft) for box in (a, b))
        pull = Vector2(side * (60 + 30 * twin + min(90, 14 * abs(b.y - a.y) / pitch)), 0)
        drop = Vector2(0, 8)
        ends = start + drop, start + pull + 2 * drop, end + pull - 2 * drop, end - drop
        if b.y > a.y:  # in from above, so that it passes behind no neighbour
            end = Vector2(b.centerx + side * (b.w / 2 - 12), b.top)
            ends = ends[0], ends[1] + pull / 2, end + pull - Vector2(0, pitch * 0.6), end
    shares = [step / 40 for step in range(41)]
    return [
        (1 - t) ** 3 * ends[0] + 3 * t * (1 - t) * ((1 - t) * ends[1] + t * ends[2]) + t**3 * ends[3]
        for t in shares
    ]


def _draw_arrow(gui: Gui, points: list[Vector2], colour: str, dashed: bool) -> None:
    real = [round(point * gui.scale, 2) for point in points]  # or a straight line would waver
    for step in range(len(real) - 2):
        if not dashed or step % 4 < 2:
            pygame.draw.line(gui.surface, colour, real[step], real[step + 1], gui.px(2))
    if back := real[-4] - real[-1]:
        back.scale_to_length(gui.px(11))
        pygame.draw.polygon(
            gui.surface, colour, [real[-1], real[-1] + back.rotate(26), real[-1] + back.rotate(-26)]
        )


def _draw_words(gui: Gui, link: DrawnLink, points: list[Vector2], within: Box, taken: list[Box]) -> None:
    """On its line or beside it, wherever they cover nothing. In a thicket they are left out."""
    shown = ellipsis(link.words, gui.px(13), gui.px(150))
    wide = gui.measure(shown, 13) + 12
    spots = (
        points[step] + Vector2(side * wide / 2, 0) for side in (0, -1, 1) for step in (20, 14, 26, 8, 32)
    )
    boxes = (Box(spot.x, spot.y, 0, 0).centred(wide, 19).clamp(within) for spot in spots)
    if shown and (box := next((box for box in boxes if box.collidelist(taken) < 0), None)):
        taken.append(box)
        gui.plate(box, NIGHT, _DEFEAT if link.lost else "#6b563e", 1)
        gui.tip(box, link.words)
        gui.text(box, shown, 13, _DEFEAT if link.lost else CREAM, align="centre")
