"""A plan written out as a scenario, and kept in the player's folder."""

from itertools import count
from pathlib import Path
from random import Random

from msgspec.structs import asdict

from game.model.gear import SIZES
from game.model.grid import Square, parse_square, space, square_name
from game.model.scenario import Colour, Scenario
from game.play.skirmish.contests import TERMS, aims, extra_id
from game.play.skirmish.land import Land, make_land
from game.play.skirmish.plan import HEIGHTS, WIDTHS, SkirmishError, SkirmishPlan, Terrain
from game.play.skirmish.ranks import Recruit, draw_up, mustering_ground
from game.play.skirmish.warbands import is_second_rank, roster, shoots
from game.storage.files import write_whole
from game.storage.folders import scenario_folder
from game.storage.scenario import name_squares, parse_scenario, to_toml, usual_rules
from game.storage.scenario.read.source import Table
from game.storage.scenario.spec import FORMAT
from game.words.translation import N_, _, pgettext
from game.words.vocabulary import labels_for

COLOURS: tuple[Colour, ...] = ("blue", "orange", "green", "purple")
NAMES = (N_("The Herons"), N_("The Foxes"), N_("The Adders"), N_("The Ravens"))
ZONES = ("middle", *(f"{colour}_{place}" for colour in COLOURS for place in ("camp", "hoard")))
"""Every zone that a goal may name, for the catalogue."""
# Translators: a place is named with one word from this list and one from its terrain's, of any length.
_FIRST = N_(
    "Alder Barley Black Crow Elder Fallow Gallows Hart Nettle Otter Rook Sedge Tanner's Thorn Widow's Yew"
)
_LAST: dict[Terrain, str] = {
    "field": N_("Field Heath Acre Down Common"),
    "river": N_("Bridge Water Crossing Reach"),
    "village": N_("Green End Market Cross"),
    "ruin": N_("Abbey Keep Priory Hall"),
}


def land_of(plan: SkirmishPlan) -> Land:
    if plan.width not in WIDTHS or plan.height not in HEIGHTS:
        raise SkirmishError(
            _("A map is from {least_width}×{least_height} to {most_width}×{most_height} squares.").format(
                least_width=WIDTHS[0], least_height=HEIGHTS[0], most_width=WIDTHS[-1], most_height=HEIGHTS[-1]
            )
        )
    if len(plan.teams) < 2:
        raise SkirmishError(_("Everyone is on the same team. Put a side on another."))
    return make_land(plan.terrain, plan.width, plan.height, len(plan.teams), plan.seed)


def place_name(plan: SkirmishPlan) -> str:
    random = Random(f"{plan.terrain} {plan.seed}")
    first, last = (random.choice(_(words).split()) for words in (_FIRST, _LAST[plan.terrain]))
    return pgettext("place name", "{first} {last}").format(first=first, last=last)


def _recruit(kind: str) -> Recruit:
    forward = -0.8 if shoots(kind) else 0.1 if is_second_rank(kind) else 1.1
    return Recruit(SIZES[roster()[kind].profile.size].span, forward)


def _units(plan: SkirmishPlan, land: Land, team: int) -> list[Table]:
    sides, camp = plan.teams[team], land.camps[team]
    units: list[Table] = []
    for side in sides:
        if not plan.bands[side].fighters:
            raise SkirmishError(
                _("{side} have no fighters. Buy or roll a warband.").format(side=_(NAMES[side]))
            )
        units += [{"type": kind, "side": COLOURS[side]} for kind in plan.bands[side].fighters]
    recruits = [_recruit(unit["type"]) for unit in units]
    extra, colour = TERMS[plan.contest].extra, COLOURS[sides[0]]
    for unit, at in zip(units, draw_up(land, team, recruits, [camp] if extra else []), strict=True):
        unit["at"] = square_name(at)
    if extra:
        extra = extra | {"title": _(extra["title"])}
        name = _("{colour} {title}").format(colour=labels_for("colour")[colour], title=extra["title"])
        units.append({"id": extra_id(plan.contest, colour), "name": name, **extra, "side": colour})
        units[-1]["at"] = square_name(camp)
        if plan.contest == "raid":
            units[-1]["behaviour"] = {"hold": f"{colour}_hoard"}
    return units


def _deploy_zone(land: Land, units: list[Table]) -> set[Square]:
    """A captain, keeper or envoy, who has an id, stays where the contest needs it."""
    bought, given = set[Square](), set[Square]()
    for unit in units:
        at = parse_square(unit["at"])
        assert at
        (given if "id" in unit else bought).update(space(at, _recruit(unit["type"]).span))
    return mustering_ground(land, bought) - given


def tables(plan: SkirmishPlan) -> Table:
    """Raises `SkirmishError`. Budgets are not enforced here, so that uneven fights can be simulated."""
    land, teams = land_of(plan), plan.teams
    leaders = [COLOURS[team[0]] for team in teams]
    props = [{"kind": prop.kind, "at": name_squares(prop.squares)[0]} for prop in land.grid.props]
    if plan.contest == "raid":
        props += [{"kind": "hoard", "at": square_name(camp)} for camp in land.camps]
    sides, zones, units, goals = dict[str, Table](), dict[str, list[str]](), list[Table](), list[Table]()
    for number, team in enumerate(teams):
        goal, named = aims(plan.contest, land, leaders, number)
        zones |= {zone: name_squares(squares) for zone, squares in named.items()}
        units += (drawn_up := _units(plan, land, number))
        deploy = f"{leaders[number]}_ranks"
        zones[deploy] = name_squares(_deploy_zone(land, drawn_up))
        for side in team:
            colour = COLOURS[side]
            sides[colour] = {"name": _(NAMES[side]), "colour": colour, "seat": plan.bands[side].seat}
            sides[colour]["deploy"] = deploy
            if side != team[0]:
                sides[colour]["team"] = leaders[number]
            # Allies share a goal, but only a side's own fighters can reach a zone for it.
            if goal and (side == team[0] or plan.contest == "raid"):
                goals.append({"side": colour, **goal})
    rules = asdict(plan.rules) | {"round_limit": max(plan.rules.round_limit, plan.width, plan.height)}
    usual = asdict(usual_rules(FORMAT))
    return {
        "format": FORMAT,
        "name": place_name(plan),
        "description": _(TERMS[plan.contest].meaning),
        "map": "\n".join(land.grid.rows),
        "props": props,
        "zones": zones,
        "rules": {
            rule: list(value) if isinstance(value, tuple) else value
            for rule, value in rules.items()
            if value != usual[rule]
        },
        "sides": {colour: sides[colour] for colour in COLOURS if colour in sides},
        "units": sorted(units, key=lambda unit: COLOURS.index(unit["side"])),
        "goals": goals,
    }


def make_scenario(plan: SkirmishPlan) -> Scenario:
    return parse_scenario(to_toml(tables(plan)))


def save_scenario(plan: SkirmishPlan) -> Path:
    """Write it to the player's scenario folder, under a name that is not yet taken. Raises `FileError`."""
    stem = place_name(plan).lower().replace("'", "").replace(" ", "_")
    paths = (scenario_folder() / f"{stem}{f'_{number}' * (number > 1)}.toml" for number in count(1))
    path = next(path for path in paths if not path.exists())
    write_whole(path, to_toml(tables(plan)).encode())
    return path
