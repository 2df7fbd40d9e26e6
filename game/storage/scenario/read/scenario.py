"""From a scenario's text to the Scenario that the engine takes."""

from functools import cache
from pathlib import Path

from msgspec import Struct, convert
from msgspec.structs import replace

from game import ASSETS
from game.model.campaign import Difficulty
from game.model.scenario import Rules, Scenario
from game.rules.orders import ADDED_KINDS, ORDERS, STORY_KINDS
from game.storage.languages.own import in_players_language
from game.storage.scenario.faults import Findings, ScenarioError
from game.storage.scenario.names import as_name, match, plain_name
from game.storage.scenario.read.arms.armoury import Armoury, stock
from game.storage.scenario.read.board import Board
from game.storage.scenario.read.fighters import Cast
from game.storage.scenario.read.home import Home, home_of
from game.storage.scenario.read.pictures import Pictures
from game.storage.scenario.read.prose import one_line, paragraphs
from game.storage.scenario.read.source import Source, Table, read_text
from game.storage.scenario.read.story.lessons import LimitReader, read_dice
from game.storage.scenario.read.story.triggers import Storyline
from game.storage.scenario.read.tables import shaped
from game.storage.scenario.spec import FORMAT, RulesSpec, ScenarioSpec, given


class Reading(Struct, frozen=True):
    """As much of a scenario as could be read. It can be played only if its findings are sound."""

    spec: ScenarioSpec
    scenario: Scenario
    board: Board
    cast: Cast
    plot: Storyline
    armoury: Armoury
    home: Home | None = None
    """The campaign that its file lies in."""


def load_scenario(path: Path) -> Scenario:
    """The scenario in a file, in the player's language. Raises ScenarioError with all its faults."""
    return in_players_language(load_as_written(path), path)


def load_as_written(path: Path) -> Scenario:
    return parse_scenario(read_text(path), name=str(path), folder=path.parent)


def parse_scenario(text: str, name: str = "scenario", folder: Path | None = None) -> Scenario:
    """The scenario in `text`, which faults call `name`. Its pictures come from `folder`."""
    source, findings = Source(text, name), Findings()
    spec = scenario_spec(source, findings)
    scenario = read(spec, source, folder, findings).scenario
    if not findings.sound:
        raise ScenarioError(source.faults(findings.found))
    return scenario


def is_campaign(tables: Table) -> bool:
    return match("battles", tables) is not None and match("map", tables) is None


def versioned_tables(source: Source) -> Table:
    """A file's tables, unless it is of a newer format, whose keys would all be faults."""
    tables, findings = source.tables(), Findings()
    version = tables.get(match("format", tables) or "")
    if isinstance(version, int) and version > FORMAT:
        cause = f"this file is in format {version}, and this game reads formats 1 to {FORMAT}"
        findings.fault(("format",), cause, "get a newer At Bay")
        raise ScenarioError(source.faults(findings.found))
    return tables


def scenario_spec(source: Source, findings: Findings) -> ScenarioSpec:
    tables = versioned_tables(source)
    if is_campaign(tables):
        findings.fault(("battles",), "this is a campaign, not a scenario", "name one of its battles")
        raise ScenarioError(source.faults(findings.found))
    return shaped(ScenarioSpec, tables, findings)


@cache
def usual_rules(format: int = 1) -> Rules:
    """A format's defaults. Every order that has been added since format 1 is in play in the later ones."""
    if format < 2:
        return Rules()
    tables = Source(read_text(ASSETS / f"format_{min(format, FORMAT)}/rules.toml"), "rules").tables()
    return convert(tables | {"orders": ADDED_KINDS}, Rules)


def _rules(usual: Rules, spec: RulesSpec, findings: Findings) -> Rules:
    changes = given(spec)
    if spec.orders is not None:
        kinds = (
            findings.choose(("rules", "orders", at), "order", k, ORDERS) for at, k in enumerate(spec.orders)
        )
        changes["orders"] = tuple(sorted(set(kinds).intersection(ADDED_KINDS)))
    return replace(usual, **changes)


def with_story_orders(scenario: Scenario) -> Scenario:
    """With the orders that its triggers wait for in play."""
    awaited = (kind for kind in STORY_KINDS if any(each.on == kind for each in scenario.triggers))
    orders = tuple(dict.fromkeys((*scenario.rules.orders, *awaited)))
    return replace(scenario, rules=replace(scenario.rules, orders=orders))


def read(
    spec: ScenarioSpec,
    source: Source,
    folder: Path | None,
    findings: Findings,
    difficulty: Difficulty = "normal",
    home: Home | None = None,
) -> Reading:
    """Its campaign is `home`, or else is looked for from `folder`."""
    home = home or (home_of(folder / Path(source.name).name) if folder else None)
    armoury = (home.lent_to(spec) if home else stock(spec.format or 1)).extended(spec, findings)
    board = Board(spec, findings)
    cast = Cast(spec, difficulty, armoury, board, findings)
    limits = LimitReader(board, cast, armoury, findings)
    for member in home.spec.company if home else ():
        if member.name and (id := match(member.id or member.name, cast.ids.values())):
            cast.names.append((member.name, id))
    plot = Storyline(difficulty, board, cast, limits, findings, by_name=(spec.format or 1) > 1)
    pictures = Pictures(folder, findings)
    for key, kind in spec.types.items():
        pictures.load_fighter(kind, ("types", key))
    for place, unit in cast.specs.items():
        pictures.load_fighter(unit, place)
    for key, side in spec.sides.items():
        plot.ledger.text(side.ending, ("sides", key, "ending"))
    scenario = Scenario(
        name=one_line(spec.name) or as_name(Path(plain_name(source.name)).stem),
        grid=board.grid,
        sides=tuple(cast.sides.values()),
        units=tuple(unit for place, unit in cast.units.items() if place[0] == "units"),
        rules=_rules(usual_rules(spec.format or 1), spec.rules or RulesSpec(), findings),
        goals=plot.read_goals(spec.goals, ("goals",)),
        triggers=plot.read_triggers(spec.triggers),
        weapons=tuple(armoury.weapons),
        description=one_line(spec.description),
        map_picture=pictures.load_map(spec.map_picture, board.grid),
        briefing=plot.ledger.text(paragraphs(spec.briefing), ("briefing",)),
        draw_ending=plot.ledger.text(paragraphs(spec.draw_ending), ("draw_ending",)),
        portraits=(home.pictures_of(cast.units.values()) if home else {}) | pictures.images,
        dice=read_dice(spec.dice, ("dice",), cast, findings),
        even=spec.even,
        seed=spec.seed,
        highlight=board.squares(spec.highlight, ("highlight",)),
        limits=limits.read(spec.allow, ("allow",)),
        zones=board.zones,
        format=spec.format or 1,
        flags=plot.ledger.starting(spec.flags, ("flags",)),
    )
    if home and home.battle is None and not home.sound and not findings.sound:
        cause = f"`{home.path.name}` has faults of its own, so its types and gear may be unknown here"
        findings.warn((), cause, "check it first")
    return Reading(spec, with_story_orders(scenario), board, cast, plot, armoury, home)
