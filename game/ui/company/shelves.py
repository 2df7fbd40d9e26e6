"""Rows of tiles: what a person carries, the baggage, and a shop's wares."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Surface

from game.model.people.company import Deal, Item, Person
from game.rules.people.gear import equipped
from game.ui.art.belongings import item_picture
from game.ui.art.paint import INK
from game.ui.company.books import Books
from game.ui.company.people import GILT, WASH, changed_figures
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.pane import BAR
from game.words import stakes as words
from game.words.translation import _

WIDTH, HEIGHT, BUTTONS, GAP, LABEL = 104, 68, 26, 6, 86


class Tile(NamedTuple):
    name: str
    picture: Callable[[tuple[int, int]], Surface]
    figure: str
    tip: str
    deal: Deal | None = None
    """What pressing it does."""
    buttons: tuple[tuple[str, Deal], ...] = ()
    item: Item | None = None
    lit: bool = False
    copies: int = 1


class Shelf(NamedTuple):
    name: str
    tiles: Sequence[Tile | None]
    """None is the gap where one has been sold."""
    empty: str = ""


def item_tile(
    books: Books, item: Item, deal: Deal | None, *buttons: tuple[str, Deal], hint: str = ""
) -> Tile:
    picture = partial(item_picture, item, colour=books.colour)
    tip = "\n".join(filter(None, [words.item_text(item), hint]))
    return Tile(words.item_name(item), picture, words.item_figure(item), tip, deal, buttons, item)


def priced(books: Books, label: str, deal: Deal) -> tuple[str, Deal]:
    return (f"{label} {abs(books.price(deal))}" if books.stakes.purse else label), deal


def carried(books: Books, person: Person) -> Shelf:
    tiles = []
    for at, item in enumerate(person.gear):
        spare = bool(item.weapon and at)
        buttons = (
            *_mending(books, item, Deal("mend", at, person.id)),
            (_("Put away"), Deal("stow", at, person.id)),
        )
        hint = _("Press to take it in hand.") if spare else _("In hand.") if item.weapon else ""
        tile = item_tile(books, item, Deal("wield", at, person.id) if spare else None, *buttons, hint=hint)
        tiles.append(tile._replace(lit=bool(item.weapon and not at)))
    return Shelf(_("Carried"), tiles, _("Nothing at all."))


def baggage(books: Books, person: Person) -> Shelf:
    tiles, selling = [], books.market is not None and books.stakes.shop and books.stakes.purse
    items = books.company.baggage
    for at, item in enumerate(items):
        if item in items[at + 1 :]:  # pieces that are alike share a tile
            continue
        give = Deal("equip", at, person.id)
        last = priced(books, _("Sell"), Deal("sell", at)) if selling else (_("Give"), give)
        hint = _("Press to give it to {name}.").format(name=person.name)
        tile = item_tile(books, item, give, *_mending(books, item, Deal("mend", at)), last, hint=hint)
        tiles.append(tile._replace(copies=items.count(item)))
    # The newest first, so that what has just been bought or taken is in view.
    return Shelf(_("Baggage"), tiles[::-1], _("The baggage is empty."))


def _mending(books: Books, item: Item, deal: Deal) -> tuple[tuple[str, Deal], ...]:
    shop = books.market is not None and books.stakes.shop
    return (priced(books, _("Repair"), deal),) if item.damaged and shop else ()


def draw_shelves(
    gui: Gui, room: Box, books: Books, person: Person, shelves: Sequence[Shelf], act: Callable[[Deal], object]
) -> None:
    """They wrap, and scroll together. Gear that `person` might take up says what it would change."""
    across, pitch = max(1, int((room.w - BAR - LABEL + GAP) // (WIDTH + GAP))), HEIGHT + BUTTONS + 2 + GAP
    heights = [max(1, -(-len(shelf.tiles) // across)) * pitch for shelf in shelves]
    with gui.scroll(room, "shelves", sum(heights) - GAP) as content:
        for shelf, height in zip(shelves, heights, strict=True):
            row = content.cut_top(height)
            label = row.cut_left(LABEL).cut_top(HEIGHT).inset(0, 8)
            gui.paragraph(
                Box(label.x, label.y, LABEL - 6, label.h), shelf.name, 18, face="title", terms=False
            )
            if not shelf.tiles:
                gui.text(row.copy().cut_top(42), shelf.empty, 16, "quiet", "italic")
            for number, tile in enumerate(shelf.tiles):
                down, along = divmod(number, across)
                box = Box(row.x + along * (WIDTH + GAP), row.y + down * pitch, WIDTH, pitch - GAP)
                if tile:
                    _tile(gui, box, books, person, tile, f"{shelf.name} {number}", act)
                else:
                    draw_gap(gui, box, _("Sold"))


def draw_gap(gui: Gui, box: Box, why: str) -> None:
    gui.plate(box, None, "line")
    gui.text(box.inset(4), why, 16, "quiet", "italic", "centre")


def _tile(
    gui: Gui, box: Box, books: Books, person: Person, tile: Tile, key: str, act: Callable[[Deal], object]
) -> None:
    foot, deal, item = box.cut_bottom(BUTTONS, 2), tile.deal, tile.item
    press, refused = (partial(act, deal), books.refusal(deal)) if deal else (None, "")
    widget = gui.area(box, tile.name, press, tip=tile.tip, disabled=refused, key=key)
    if item and (widget.hover or widget.focused) and not any(item is held for held in person.gear):
        widget.tip += _changes(person, item)
    if deal or tile.lit:
        gui.face(widget, tile.lit)
    else:
        gui.plate(box, WASH, "line")
    rare, damaged = bool(item and item.gift), bool(item and item.damaged)
    if rare:
        gui.plate(box, None, GILT, 2.4)
        gui.icon(Box(box.x + 4, box.y + 4, 14, 14), "star", GILT)
    inside = box.inset(5, 3)
    name = inside.cut_bottom(gui.label_height(tile.name, inside.w, 20))
    picture = inside.copy().cut_bottom(inside.h - 12) if item and item.weapon else inside.inset(2).move(-7, 0)
    gui.image(picture, tile.picture(gui.real(picture).size))
    gui.text(name, tile.name, 15, INK, "semi", "centre")
    corner = inside.cut_top(15)
    gui.text(corner, tile.figure, 13, "bad" if damaged else "quiet", "bold", "right")
    if tile.copies > 1:
        gui.text(Box(box.x + 5 + 16 * (rare + damaged), corner.y, 30, 15), f"×{tile.copies}", 14, INK, "bold")
    if damaged:
        gui.icon(Box(box.x + 4 + 16 * rare, box.y + 4, 15, 15), "warning", "bad")
    shares = [gui.measure(label, 14, "semi") + 10 for label, _deal in tile.buttons]
    for (label, each), place in zip(tile.buttons, foot.columns(shares or 1, 2), strict=False):
        button = gui.area(place, f"{label}: {tile.name}", partial(act, each), key=f"{key} {each.kind}")
        button.disabled = books.refusal(each)
        ink = gui.face(button, primary=each.kind in ("buy", "bandage", "heal", "mend"))
        gui.text(place.inset(2, 0), label, 14, ink, "semi", "centre")


def _changes(person: Person, item: Item) -> str:
    changes = changed_figures(person, equipped(person, item)[0])
    return f"\n{person.name}: {', '.join(changes)}" * bool(changes)
