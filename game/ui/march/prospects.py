"""What a battle on the road holds: its foes, its goals, its risk and its pay."""

from collections import Counter

from game.model.march.run import Risk, RoadWay
from game.model.scenario import Scenario, Unit
from game.play.march.pages import RISK_WORDS, Offer
from game.rules.setup.muster import muster
from game.ui.art.paint import CREAM, INK
from game.ui.art.portraits import portrait
from game.ui.company.people import GILT, NOWHERE
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.rich import Span
from game.words import stakes
from game.words.company import figures
from game.words.fighters import blow_text, reach_text, speed_text, trait_lines
from game.words.terms import capitalised, noun
from game.words.translation import _, ngettext, stock

FOE = 42
_RISKS: dict[Risk, str] = {"low": "good", "fair": GILT, "high": "bad"}


def draw_foes(gui: Gui, row: Box, scenario: Scenario, side: str) -> None:
    """One face for each kind, the greatest first, with their number. Those who come late count too."""
    team = scenario.side(side).team
    foes = sorted((u for u in scenario.everyone if u.profile.team != team), key=lambda u: -u.profile.cost)
    counts, kinds = Counter(map(_kind, foes)), {_kind(unit): unit for unit in foes}
    size = min(row.h, row.w / max(1, len(kinds)) - 6)
    for kind, unit in kinds.items():
        box, colour = row.cut_left(size, 6).centred(size, size), scenario.side(unit.profile.side).colour
        gui.image(box, portrait(unit.profile, colour, gui.px(size), scenario.portraits))
        gui.tip(box, _foe_text(unit, counts[kind]), True)
        if counts[kind] > 1:
            badge = Box(box.right - 17, box.bottom - 16, 21, 18)
            gui.plate(badge, INK, CREAM, 1, 8)
            gui.text(badge, str(counts[kind]), 14, CREAM, "bold", "centre")


def _kind(unit: Unit) -> tuple[str, int]:
    return unit.profile.title or unit.profile.name, unit.profile.max_hp


def _foe_text(unit: Unit, count: int) -> str:
    name, hp = _kind(unit)
    weapons = ", ".join(dict.fromkeys(noun(weapon.name) for weapon in unit.weapons))
    health = ngettext("{count} hit point", "{count} hit points", hp).format(count=hp)
    fighter = muster(unit)
    armour = _("{amount} AC").format(amount=figures(NOWHERE, fighter)[1].value)
    lines = (
        stock(name) + f" ×{count}" * (count > 1),
        f"{health} · {armour} · {speed_text(fighter)}",
        f"{capitalised(weapons)} · {blow_text(fighter)} · {reach_text(fighter)}".strip(" ·"),
    )
    return "\n".join([*lines, *trait_lines(unit.profile)])


def draw_risk(gui: Gui, row: Box, way: RoadWay, promotions: int) -> None:
    """Cut from the right of a row."""
    name, colour = RISK_WORDS[way.risk], _RISKS[way.risk]
    box = row.cut_right(max(66, gui.measure(_(name), 14, "bold")), 8)
    earns = ngettext("A victory earns {count} promotion.", "A victory earns {count} promotions.", promotions)
    gui.tip(box, f"{_(name)}\n{earns.format(count=promotions)}", True)
    gui.text(box.cut_bottom(18), _(name), 14, colour, "bold", "centre")
    for number, skull in enumerate(box.centred(62, 20).columns(3, 1)):
        gui.icon(skull, "skull", colour if number <= list(_RISKS).index(way.risk) else "#cfbf98")


def draw_pay(gui: Gui, row: Box, way: RoadWay, promotions: int) -> None:
    """The crowns, the promotions and any rare piece, from the left."""
    prize = way.prize
    rewards = [("coin", str(way.pay), stakes.crowns(way.pay))]
    earned = ngettext("{count} promotion", "{count} promotions", promotions).format(count=promotions)
    rewards += [("star", str(promotions), earned)]
    rewards += [("diamond", stakes.item_name(prize), stakes.item_text(prize))] if prize else []
    for icon, value, tip in rewards:
        size = 15 if icon == "diamond" else 21
        box = row.cut_left(min(row.w, gui.measure(value, size, "title") + 27), 10)
        gui.tip(box, tip, icon == "diamond")
        gui.icon(box.cut_left(20, 5), icon, GILT)
        gui.text(box, value, size, face="title")


def goals_height(gui: Gui, width: float, offer: Offer) -> float:
    return sum(
        gui.height(text, width - 22, 15, "semi", False) + 2 for text in (offer.goal, offer.extra) if text
    )


def draw_goals(gui: Gui, room: Box, offer: Offer, size: float = 15) -> None:
    lines = [
        ("flag", [Span(offer.goal, "accent", "semi")]),
        *[("coin", [Span(offer.extra)])] * bool(offer.extra),
    ]
    for number, (icon, words) in enumerate(lines):
        spare = room.h - 22 * (len(lines) - 1 - number)
        row = room.cut_top(min(spare, gui.height(words, room.w - 22, size, terms=False)), 2)
        gui.icon(row.cut_left(16, 6).cut_top(size * 1.35), icon, GILT if number else "accent")
        gui.paragraph(row, words, size, terms=False)
