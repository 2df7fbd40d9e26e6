"""One person, as every screen of a company shows it: a face, a row of the roll, and the parts of a sheet."""

from collections.abc import Sequence
from functools import lru_cache

from game.model.grid import Grid
from game.model.people.company import Person
from game.model.scenario import Scenario, Unit
from game.model.state import Fighter
from game.rules.people.aftermath import death_odds, percent
from game.rules.people.growth import member_of
from game.rules.setup.muster import muster, opening_state
from game.rules.traits import traits_of
from game.ui.art.belongings import HURT, MAIMED, drained, injured_body
from game.ui.art.bodies import body_of
from game.ui.art.paint import CREAM, GOLD, INK
from game.ui.art.portraits import portrait
from game.ui.company.books import Books
from game.ui.kit.focus import Press, Widget
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.rich import Span
from game.words import stakes as words
from game.words.company import Statistic, figures
from game.words.fighters import trait_text
from game.words.terms import noun
from game.words.translation import _, ngettext, stock

ROW = 60
WASH, GILT = "#fbf3dc70", "#8a6520"
NOWHERE = opening_state(Scenario("", Grid((".",)), (), ()))
"""A person's own figures depend on no field."""


@lru_cache(maxsize=256)
def fighter_of(person: Person) -> Fighter:
    member = member_of(person)
    return muster(Unit(member.profile, (0, 0), member.weapons))


def figures_of(person: Person) -> list[Statistic]:
    return figures(NOWHERE, fighter_of(person))


def changed_figures(was: Person, will_be: Person) -> list[str]:
    both = zip(figures_of(was), figures_of(will_be), strict=True)
    return [f"{new.name} {old.value} › {new.value}" for old, new in both if old[:2] != new[:2]]


def draw_face(gui: Gui, box: Box, books: Books, person: Person, dead: bool = False) -> None:
    face = portrait(fighter_of(person).profile, books.colour, gui.px(min(box.size)), books.portraits)
    gui.image(box, drained(face) if dead else face)


def draw_badged_face(gui: Gui, box: Box, books: Books, person: Person) -> None:
    """With a drop of blood for each injury."""
    draw_face(gui, box, books, person)
    size = max(16, box.h * 0.26)
    for number, injury in enumerate(person.injuries[:3]):
        badge = Box(box.right - size + 3, box.bottom - size * (number + 1) + 2, size, size)
        gui.plate(badge, HURT if injury.battles else MAIMED, INK, 1.2, size / 2)
        gui.icon(badge.inset(size * 0.18), "wound", CREAM)


def calling(person: Person) -> str:
    """Its title, and the weapon in its hand."""
    fighter = fighter_of(person)
    return " · ".join(filter(None, [stock(fighter.profile.title), noun(fighter.weapon.name)]))


def summary(person: Person) -> str:
    """For a tip: its name, then its figures, quirk and injuries."""
    marks = [mark for mark in (person.quirk, *(hurt.mark for hurt in person.injuries)) if mark]
    numbers = " · ".join(f"{each.name} {each.value}" for each in figures_of(person)[:4])
    told = (f"{words.mark_name(mark)}. {words.mark_text(mark)}" for mark in marks)
    names = ", ".join(stock(promotion.name) for promotion in person.promotions)
    earned = [_("Promotions: {names}").format(names=names)] * bool(names)
    worn = [damaged_text] if (damaged_text := words.damaged_text(person.gear)) else []
    return "\n".join([person.name, calling(person), numbers, *told, *earned, *worn])


def draw_row(gui: Gui, box: Box, books: Books, person: Person, press: Press, selected: bool) -> Widget:
    widget = gui.area(box, person.name, press, tip="" if selected else summary(person))
    ink, room = gui.face(widget, selected), box.inset(5)
    draw_badged_face(gui, room.cut_left(room.h, 10), books, person)
    head = room.cut_top(room.h * 0.56)
    for _promotion in person.promotions[:5]:
        gui.icon(head.cut_right(12, 1), "star", ink if selected else GOLD)
    gui.text(head, person.name, 20, ink, "title")
    if any(item.damaged for item in person.gear):
        gui.icon(room.cut_right(16, 2), "warning", INK if selected else "bad")
    gui.text(room, calling(person), 14, "#4a3a24" if selected else "quiet")
    return widget


def draw_purse(gui: Gui, row: Box, books: Books) -> None:
    """Cut the crowns and the bandages off the right of a row."""
    company, stakes = books.company, books.stakes
    if stakes.death and (stakes.shop or company.bandages):
        count = ngettext("{count} bandage", "{count} bandages", company.bandages).format(
            count=company.bandages
        )
        draw_count(gui, row, "bandage", str(company.bandages), f"{count}\n{bandage_text(books)}")
    if stakes.purse:
        draw_count(gui, row, "coin", str(company.purse), words.crowns(company.purse))


def draw_count(gui: Gui, row: Box, icon: str, value: str, tip: str, colour: str = "accent") -> None:
    box = row.cut_right(gui.measure(value, 22, "title") + 31, 18)
    gui.tip(box, tip, True)
    gui.icon(box.cut_left(23, 6), icon, colour)
    gui.text(box, value, 22, face="title")


def bandage_text(books: Books) -> str:
    return _(
        "One is used on each who falls and is carried off. It takes {share}% off the chance of death."
    ).format(share=books.stakes.bandage_odds)


def draw_figures(gui: Gui, row: Box, was: Sequence[Statistic], will_be: Sequence[Statistic]) -> None:
    """Those that would change are shown changed."""
    for tile, before, after in zip(row.columns(len(was), 6), was, will_be, strict=True):
        changed = after.value != before.value
        gui.plate(tile, "#f6e3a8" if changed else WASH, GILT if changed else "line")
        gui.tip(tile, f"{after.name}\n{after.meaning}", True)
        inside = tile.inset(4)
        gui.text(inside.cut_bottom(20), after.name, 14, "quiet", align="centre")
        value = f"{before.value} › {after.value}" if changed else after.value
        gui.text(inside, value, 18 if changed else 25, "accent" if changed else "ink", "title", "centre")


def draw_head(gui: Gui, room: Box, books: Books, person: Person, dead: bool = False) -> None:
    """Its face, name, quirk and deeds."""
    draw_face(gui, room.cut_left(room.h, 18), books, person, dead)
    head = room.cut_top(38)
    name = gui.text(head.copy().cut_left(head.w * 0.6), person.name, 32, face="title")
    head.cut_left(name.w + 14)
    gui.text(head.move(0, 5), stock(fighter_of(person).profile.title), 18, "quiet", "italic")
    deeds = room.cut_bottom(22)
    gui.icon(deeds.cut_left(16, 6), "flag", "quiet")
    gui.text(deeds, words.deeds_text(person.deeds), 15, "quiet", "semi")
    if quirk := person.quirk:
        told = [Span(f"{words.mark_name(quirk)}. ", "accent", "bold", ""), Span(words.mark_text(quirk))]
        gui.paragraph(room, told, 16)
    else:
        gui.paragraph(room, stock(person.description), 16, face="serif", terms=False)


def draw_body(gui: Gui, box: Box, person: Person) -> None:
    hurt, maimed = (
        {each.part for each in person.injuries if bool(each.battles) == heals} for heals in (1, 0)
    )
    gui.image(box, injured_body(body_of(person.profile), max(1, gui.px(box.h)), hurt, maimed))


def draw_health(gui: Gui, room: Box, books: Books, person: Person) -> None:
    """The body, each injury in a sentence, and the odds of death."""
    draw_body(gui, room.cut_left(room.h * 0.63, 10), person)
    if person.id not in books.spared and (odds := death_odds(person, books.stakes)):
        line = room.cut_bottom(22, 2)
        left = _("If the field is lost and no friend stands beside the fallen, it is {odds}%.")
        worst = percent(death_odds(person, books.stakes, left=True))
        gui.tip(line, "\n".join([_("Chance of death"), words.odds_text(odds), left.format(odds=worst)]), True)
        gui.icon(line.cut_left(17, 6), "skull", "bad")
        gui.text(line, words.risk_text(person, books.stakes, books.company.bandages), 15, "bad", "semi")
    told = [
        span
        for hurt in person.injuries
        for span in (
            Span(words.mark_name(hurt.mark), "bad", "bold", ""),
            Span(f" ({words.injury_time(hurt)}). ", "quiet", tip=""),
            Span(words.mark_text(hurt.mark) + "\n"),
        )
    ]
    gui.prose(room, f"injuries of {person.id}", told or [Span(_("No injuries."), "quiet", "italic")], 15)


def draw_skills(gui: Gui, room: Box, person: Person) -> None:
    """Its type's traits, and then its promotions."""
    skills = [(stock(trait.name), trait_text(trait), "ink") for trait in traits_of(person.profile)]
    skills += [(stock(each.name), words.promotion_text(each), "accent") for each in person.promotions]
    told = [
        span
        for name, meaning, colour in skills
        for span in (Span(f"{name}. ", colour, "bold", ""), Span(meaning + "\n", tip=""))
    ]
    gui.prose(
        room,
        f"skills of {person.id}",
        told or [Span(_("No traits or promotions yet."), "quiet", "italic")],
        15,
    )
