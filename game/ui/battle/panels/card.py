"""A fighter's card: who it is, what it holds, and the body diagram for its opening or for the aim at it."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from game.model.checks import total
from game.model.state import Fighter, State
from game.rules.bonuses import armour_class
from game.ui.art import icons
from game.ui.art.bodies import bare_of, body_of
from game.ui.art.paint import CREAM, GOLD, INK
from game.ui.battle.panels.sides import draw_health, draw_portrait, livery_of
from game.ui.board.overlays import colour_of
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words import fighters as words
from game.words.ahead.prospects import engagement_figure, engagement_tip, stake_text, wound_gist
from game.words.field.bodies import GuardWords, bare_text, part_name, part_notes
from game.words.glossary import term
from game.words.phrases import Phrases
from game.words.terms import capitalised, uncapitalised
from game.words.translation import N_, _, stock

_ORDER = ("head", "arms", "main_arm", "off_arm", "torso", "legs")
_SHORT = Phrases({"main_arm": N_("Weapon"), "off_arm": N_("Off arm")})


def head_to_foot(parts: Collection[str]) -> list[str]:
    """As a card lists them, and so as the keys go through them."""
    return [part for part in _ORDER if part in parts]


class Diagram(NamedTuple):
    """A choice of one part of the body."""

    heading: str
    tip: str
    parts: Mapping[str, str]
    """Each part, with its odds if it has any."""
    open: str | None
    chosen: str | None
    choose: Callable[[str], object]
    verb: str
    """What choosing does, with `{part}`."""
    guards: Mapping[str, GuardWords] | None = None
    """What leaving each part open gives."""
    wounds: bool = False
    """Whether to say, under each part, what a wound there would do."""


def draw_card(
    gui: Gui,
    box: Box,
    state: State,
    fighter: Fighter,
    diagram: Diagram | None = None,
    rival: Fighter | None = None,
) -> None:
    """Its engagement is shown against `rival`, if there is one."""
    room = gui.paper(box, 10)
    if diagram:
        _draw_diagram(gui, room.cut_right(min(168, room.w * 0.46), 5), fighter, diagram)
        gui.fill(room.cut_right(1, 5))
    elif fighter.profile.body:
        _draw_body(gui, room.cut_right(62, 5), fighter)
    rows = room.rows([46, 20, 20, 20, 17, *[17] * state.rules.engagement, 18], room.h * 0.008)
    _draw_name(gui, rows[0], state, fighter)
    _draw_health(gui, rows[1], state, fighter)
    _draw_weapon(gui, rows[2], rows[3], state, fighter)
    _draw_distances(gui, rows[4], state, fighter)
    if state.rules.engagement:
        _draw_engagement(gui, rows[5], state, fighter, rival)
    _draw_conditions(gui, rows[-1], state, fighter)


def _draw_distances(gui: Gui, row: Box, state: State, fighter: Fighter) -> None:
    reach, speed = capitalised(words.reach_text(fighter)), words.speed_text(fighter)
    if gui.measure(facts := f"{reach} · {speed}", 12) > row.w:  # an icon then stands for the word
        facts, feet = reach, _("{speed} ft").format(speed=fighter.profile.speed)
        gui.tip(pace := row.cut_right(gui.measure(feet, 12) + 16, 3), capitalised(speed))
        gui.icon(pace.cut_left(14, 2), "move", "quiet")
        gui.text(pace, feet, 12, "quiet")
    gui.tip(gui.text(row, facts, 14, "quiet"), term("Reach", state.rules).tip)


def _draw_engagement(gui: Gui, row: Box, state: State, fighter: Fighter, rival: Fighter | None) -> None:
    gui.tip(row, engagement_tip(state, fighter, rival), focusable=True)
    bonus = engagement_figure(state, fighter, rival)
    if rival:
        line = _("Engage {bonus} · {stake}").format(bonus=bonus, stake=stake_text(state, fighter, rival))
    else:
        line = _("Engagement {bonus}").format(bonus=bonus)
    gui.text(row, line, 14, "quiet")


def _draw_name(gui: Gui, row: Box, state: State, fighter: Fighter) -> None:
    profile = fighter.profile
    gui.tip(row, words.profile_tip(state, fighter), focusable=True)
    draw_portrait(gui, row.cut_left(row.h, 7), state, fighter)
    if gui.measure(profile.name, 15, "title") > row.w and " " in profile.name:
        gui.paragraph(row.centred(row.w, 40), profile.name, 15, face="title", terms=False)
        return
    size = 21 if gui.measure(profile.name, 18, "title") < row.w else 17
    gui.text(row.cut_top(row.h * 0.58), profile.name, size, face="title")
    title, side = stock(profile.title), state.scenario.side(profile.side).name
    gui.text(row, side if title in ("", profile.name) else title, 14, "quiet", "italic")


def _draw_health(gui: Gui, row: Box, state: State, fighter: Fighter) -> None:
    shield = row.cut_right(28, 4).inflate(0, 8)
    gui.icon(shield, "shield", INK)
    gui.text(shield.move(0, -1), str(total(armour_class(state, fighter))), 13, CREAM, "bold", "centre")
    gui.tip(shield, words.armour_tip(state, fighter), focusable=True)
    bar = row.centred(row.w, 17)
    draw_health(gui, bar, fighter, livery_of(state, fighter).dark, "#7d6b52")
    gui.text(bar.inset(6, 0), f"{max(0, fighter.health.hp)} / {fighter.profile.max_hp}", 14, CREAM, "bold")
    gui.tip(bar, term("Hit points", state.rules).tip)


def _draw_weapon(gui: Gui, first: Box, second: Box, state: State, fighter: Fighter) -> None:
    weapon, blow = fighter.weapon, words.blow_text(fighter)
    gui.tip(first.union(second), words.weapon_tip(fighter), focusable=True)
    pips, name, wide = second.cut_right(70, 4), words.weapon_name(fighter), gui.measure(blow, 14, "semi")
    # A long name keeps its row, and the figures take the picture's place.
    long = gui.measure(name, 13, "title") + wide + 6 > first.w
    gui.text(second if long else first.cut_right(wide, 4), blow, 14, face="semi")
    gui.text(first, name, 16, face="title")
    length = _("Weapon length {length}").format(length=weapon.length)
    gui.tip(pips, f"{length}\n{term('Weapon length', state.rules).meaning}")
    for number, place in enumerate(pips.columns(5, 3), 1):
        pip = Box(place.x, place.centery + 7 - (4 + 2 * number), place.w, 4 + 2 * number)
        gui.plate(pip, INK if number <= weapon.length else None, "quiet", 1, 1)
    if not long:
        picture = second.cut_left(min(second.w, 96))
        gui.image(picture, icons.weapon_picture(weapon, gui.real(picture).size, colour_of(state, fighter)))


def _draw_conditions(gui: Gui, row: Box, state: State, fighter: Fighter) -> None:
    names = ["ward"] * bool(fighter.ward) + ["engage"] * bool(words.engagements(state, fighter))
    names += icons.conditions(state, fighter)
    tips = [words.condition_tip(state, fighter, name) for name in names]
    good = {"ward", "engage", "defend"}
    for name, tip in words.features(state, fighter):
        names, tips, good = [*names, name], [*tips, tip], good | {name}
    labels = [tip.partition("\n")[0] for tip in tips]
    pitch = min(22, row.w / max(1, len(names)))
    # As many are spelt out, from the first, as leave room for the icons of the rest.
    extra = accumulate(gui.measure(label, 13, "semi") + 26 - pitch for label in labels)
    spare = row.w - pitch * len(names)
    for name, label, tip, more in zip(names, labels, tips, extra, strict=True):
        spelt = more <= spare
        chip = row.cut_left(gui.measure(label, 13, "semi") + 26 if spelt else pitch)
        gui.tip(chip, tip, focusable=True)
        colour = "accent" if name in good else "bad"
        gui.icon(chip.cut_left(17, 3), name, colour)
        if spelt:
            gui.text(chip, label, 13, colour, "semi")


def _draw_body(gui: Gui, room: Box, fighter: Fighter) -> None:
    """Only to look at: where it is bare."""
    profile = fighter.profile
    body = room.centred(room.w, room.w * icons.BODY[1] / icons.BODY[0])
    picture = icons.body_diagram(
        None, gui.px(body.h), None, profile.has_arms, body_of(profile), bare_of(profile)
    )
    gui.image(body, picture)
    bare = bare_text(profile) or _("No part is bare.")
    gui.tip(body, f"{bare}\n{term('Bare part').meaning}", focusable=True)


def _draw_diagram(gui: Gui, room: Box, fighter: Fighter, diagram: Diagram) -> None:
    heading = room.cut_top(18, 2)
    gui.tip(gui.text(heading, diagram.heading, 14, "quiet", "italic"), diagram.tip)
    with_odds = any(diagram.parts.values())
    profile, guards = fighter.profile, diagram.guards or {}
    footer = room.cut_bottom(31, 1) if guards else None
    wide: float = 82 if with_odds or guards else 58
    if diagram.wounds:
        gists = (gui.measure(wound_gist(fighter, name), 12, "italic") + 8 for name in diagram.parts)
        wide = min(max(86, *gists), room.w - 36)
    labels = room.cut_right(wide, 1)
    high = min(room.h, room.w * icons.BODY[1] / icons.BODY[0])
    body = room.centred(high * icons.BODY[0] / icons.BODY[1], high)
    kind = body_of(fighter.profile)
    pointed = gui.mouse and icons.body_part_at(
        (gui.mouse[0] - body.x, gui.mouse[1] - body.y), round(high), kind
    )
    part = "main_arm" if pointed == "arms" and "main_arm" in diagram.parts else pointed
    if part and part in diagram.parts:
        gui.area(body, _("Body"), partial(diagram.choose, part), focusable=False)
    parts = head_to_foot(diagram.parts)
    lit: str | None = pointed
    told = pointed or diagram.chosen
    for name, place in zip(parts, labels.rows(len(parts), 0 if diagram.wounds else 2), strict=True):
        place = place.centred(place.w, min(place.h, 30 if diagram.wounds else 26))
        label = diagram.verb.format(part=part_name(profile, name))
        wound = _("A wound there: {effect}.").format(effect=words.wound_effect(profile, name))
        guard = guards.get(name)
        tip = "\n".join([label, *([guard.line] if guard else []), wound, *part_notes(fighter, name)])
        widget = gui.area(place, label, partial(diagram.choose, name), tip=tip)
        if name == diagram.chosen or widget.hot:
            gui.plate(
                place, GOLD if name == diagram.chosen else "well", INK if name == diagram.chosen else "line"
            )
        if widget.hot:
            lit = told = "arms" if name.endswith("arm") else name
        line, colour = place.inset(4, 0), "ink" if name == diagram.chosen or widget.hot else "quiet"
        if diagram.wounds:
            gui.text(
                line.cut_bottom(line.h * 0.48).move(0, -1), wound_gist(fighter, name), 12, colour, "italic"
            )
        if odds := diagram.parts[name]:
            gui.text(line.cut_right(gui.measure(odds, 13, "bold"), 2), odds, 13, face="bold")
        elif guard:
            gui.icon(line.cut_right(19, 1), guard.icon, colour)
        short = _SHORT.get(name) or capitalised(part_name(profile, name))
        gui.text(
            line,
            short,
            13 if with_odds or diagram.wounds else 15,
            "ink" if diagram.wounds else colour,
            "semi",
        )
    gui.image(
        body, icons.body_diagram(diagram.open, gui.px(high), lit, profile.has_arms, kind, bare_of(profile))
    )
    if footer and (guard := guards.get(told or "")):
        held = fighter.stance.guard and fighter.stance.guard.opening == told
        when = _("Now: {guard}") if held else _("If attacked: {guard}")
        if gui.measure(title := when.format(guard=uncapitalised(guard.name)), 11, "italic") > footer.w:
            title = guard.name
        gui.text(footer.cut_top(15), title, 13, "quiet", "italic", "centre")
        gui.text(footer, guard.gives, 14, "accent", "semi", "centre")
