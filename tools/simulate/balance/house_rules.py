"""Whether wards, called shots and the added orders decide battles."""

from collections.abc import Sequence
from itertools import product
from random import Random

from game.model.questions import ANSWERS
from tools.simulate.balance.fields import CLOSE_FIGHTERS, Table, breach, cost, on_land, roll_band, street
from tools.simulate.balance.figures import gain, pooled, table
from tools.simulate.balance.run import Maker, Run

BATTLES = 1000
SCREENING, FINALISTS = 20, 1
ORDER_BATTLES = 200
POINTS = 120


def _guards_in_a_street(random: Random) -> Table:
    ours = ["town_guard"] * 4 + ["archer"]
    return street(random, ours, roll_band(random, cost(ours), CLOSE_FIGHTERS))


def _guards_in_a_breach(random: Random) -> Table:
    ours = ["town_guard"] * 3
    return breach(random, ours, roll_band(random, cost(ours), CLOSE_FIGHTERS, most=4))


def wards(run: Run) -> str:
    rows: list[Sequence[object]] = [
        ("Town guards", "Battles each", "Warding off", "On", "Gain", "Wards that hold")
    ]
    for name, make in (("To the death", _guards_in_a_street), ("For ground", _guards_in_a_breach)):
        off, on = (run.score(name, make, BATTLES, {"warding": warding}) for warding in (False, True))
        rows.append(
            (name, on.battles, f"{off.rate:.0%}", f"{on.rate:.0%}", gain(on, off), f"{on.each('held'):.1f}")
        )
    return table(*rows)


def _mirrored(random: Random) -> Table:
    band = roll_band(random, POINTS)
    return on_land(random, band, band)


def called_shots(run: Run) -> str:
    """Every habit is screened. Those that did best are then played at length, on other maps."""
    aims, openings = ANSWERS["aim"], ANSWERS["open"]
    screened = {
        habit: run.score(f"screen {habit}", _mirrored, SCREENING, habit=habit)
        for habit in product(aims, openings)
    }
    by_aim = {aim: pooled(screened[aim, opening] for opening in openings) for aim in aims}
    by_opening = {opening: pooled(screened[aim, opening] for aim in aims) for opening in openings}
    # One cell is mostly noise, so a habit is judged by its row and its column.
    best = sorted(screened, key=lambda habit: by_aim[habit[0]].rate + by_opening[habit[1]].rate)[:FINALISTS]
    finals = {habit: run.score("final", _mirrored, BATTLES, habit=habit) for habit in best}
    deeds = pooled([*screened.values(), *finals.values()]).deeds

    def shares(question: str, parts: Sequence[str]) -> str:
        whole = sum(deeds[f"{question} {part}"] for part in parts)
        return table(parts, [f"{deeds[f'{question} {part}'] / whole:.0%}" for part in parts])

    grid = table(
        ("Aim \\ opening", *openings, "All"),
        *(
            (aim, *(f"{screened[aim, opening].rate:.0%}" for opening in openings), by_aim[aim])
            for aim in aims
        ),
        ("All", *by_opening.values(), pooled(screened.values())),
    )
    final = table(
        ("Their aim", "Their opening", "Battles", "The veteran wins"),
        *((*habit, score.battles, score) for habit, score in finals.items()),
    )
    chosen = (
        f"Where it aims:\n\n{shares('aim', aims[1:])}\n\nWhat it leaves open:\n\n{shares('open', openings)}"
    )
    return f"{grid}\n\n{final}\n\n{chosen}"


def _against_any(*ours: str) -> Maker:
    return lambda random: on_land(random, ours, roll_band(random, cost(ours), most=10))


_BUILT_FOR = {
    "shove": ("shield_bearer", "shield_bearer", "town_guard", "town_guard"),
    "hook": ("billman", "billman", "man_at_arms", "man_at_arms"),
    "feint": ("cutthroat", "cutthroat", "cutthroat", "duellist"),
    "breathe": ("dragon",),
}


def orders(run: Run) -> str:
    rows: list[Sequence[object]] = [
        ("Order", "Warband", "Battles each", "Without", "With", "Gain", "Given a battle")
    ]
    for kind, band in _BUILT_FOR.items():
        off, on = (run.score(kind, _against_any(*band), ORDER_BATTLES, forgone=it) for it in (kind, ""))
        names = ", ".join(f"{band.count(each)} `{each}`" for each in dict.fromkeys(band))
        rows.append(
            (
                kind,
                names,
                on.battles,
                f"{off.rate:.0%}",
                f"{on.rate:.0%}",
                gain(on, off),
                f"{on.each(kind):.1f}",
            )
        )
    return table(*rows)
