"""Whole marches at the first rank: who wins them, who dies in them, and whether one plan beats the rest.

python -m tools.simulate.march --seed 2027 --runs 40 [--only gate_guard all_bows recruit] [--log FILE]
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from math import sqrt
from pathlib import Path
from statistics import mean, median, stdev
from typing import Any

from msgspec.structs import replace

from game.model.campaign import Member
from game.model.march.atlas import Atlas, EventChoice, Start
from game.play.march.captain import played
from game.play.march.run import March
from game.play.simulate import interval
from game.storage.march.atlas import stock_atlas
from game.storage.scenario import stock
from game.storage.scenario.spec import FORMAT
from game.workers import Workers
from tools.simulate.journal import results

Row = dict[str, Any]
PLANS = {
    "all_bows": ("crossbowman", "archer", "crossbowman", "archer", "crossbowman"),
    "all_spears": ("town_guard", "pikeman", "town_guard", "levy", "pikeman"),
    "all_plate": ("man_at_arms", "man_at_arms", "man_at_arms"),
}
"""Each is worth about as much as a starting company, and hires nothing but its own kinds."""
WEAKER = "recruit"
"""The arm in which that level leads each starting company in turn."""
_WEAKER_TIMES = 4
"""Its marches are short, and a rate near nothing needs more of them."""


@cache
def atlas_for(arm: str) -> Atlas:
    atlas, armoury = stock_atlas(), stock(FORMAT)
    if arm not in PLANS:
        return atlas
    worn = {"armour": armoury.armour["full_plate"]} if arm == "all_plate" else {}
    kinds = (armoury.types[id] for id in PLANS[arm])
    people = tuple(Member(replace(kind.profile, **worn), kind.weapons, kind.weapons) for kind in kinds)

    def converted(choice: EventChoice) -> EventChoice:
        outcomes = (choice.outcome, choice.otherwise)
        good, bad = (replace(each, recruit=each.recruit and people[0]) for each in outcomes)
        return replace(choice, outcome=good, otherwise=bad)

    return replace(
        atlas,
        starts={arm: Start(arm, arm, "", people, purse=50, bandages=1)},
        lore=replace(atlas.lore, recruits={str(at): member for at, member in enumerate(people)}),
        events={id: replace(e, choices=tuple(map(converted, e.choices))) for id, e in atlas.events.items()},
    )


def march(job: tuple[str, int]) -> Row:
    arm, seed = job
    atlas, battles, purses = atlas_for(arm), list[Row](), list[int]()
    start = list(atlas.starts)[seed % len(atlas.starts)] if arm == WEAKER else arm

    def watch(before: March, after: March) -> None:
        if before.stage == "market":
            purses.append(after.company.purse)
        if before.stage == "battle" and (spoils := after.run.aftermath):
            way, entry = before.way, after.run.chronicle[-1]
            facts = {
                "region": before.region.id,
                "kind": way.battle or way.id,
                "foes": way.id,
                "risk": way.risk,
            }
            falls = sum(fate.fell for fate in spoils.fates)
            battles.append(facts | {"result": entry.result, "rounds": entry.rounds, "falls": falls})

    run = played(March.begin(atlas, start, seed), "recruit" if arm == WEAKER else "veteran", watch).run
    facts = {"won": run.won, "deaths": len(run.company.dead), "battles": battles, "purses": purses}
    return {"arm": arm, "seed": seed} | facts


def _rate(wins: int, count: int) -> str:
    low, high = interval(wins, count)
    return f"{wins / count:.0%} ({low:.0%} to {high:.0%})"


def _line(name: str, rows: list[Row], usual: float | None = None) -> None:
    wins, deaths = sum(row["won"] for row in rows), [row["deaths"] for row in rows]
    margin = 1.96 * stdev(deaths) / sqrt(len(rows)) if len(rows) > 1 else 0
    lead = "" if usual is None else f"{100 * (wins / len(rows) - usual):+.0f}"
    print(f"| {name} | {len(rows)} | {_rate(wins, len(rows))} | {lead} | {mean(deaths):.1f} ± {margin:.1f} |")


def _grouped(rows: Iterable[Row], key: Callable[[Row], str]) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return dict(sorted(groups.items()))


def report(rows: list[Row], detail: bool) -> None:
    usual = [row for row in rows if row["arm"] in stock_atlas().starts]
    print("| | Marches | Won (95% interval) | Points above the mean | Deaths |\n|---|---|---|---|---|")
    if usual:
        _line("veteran", usual)
    for arm, own in _grouped(rows, lambda row: row["arm"]).items():
        _line(arm, own, mean(row["won"] for row in usual) if usual and arm != WEAKER else None)
    if not (battles := [battle for row in usual for battle in row["battles"]]):
        return
    rounds, whole = [battle["rounds"] for battle in battles], [len(r["battles"]) for r in usual if r["won"]]
    print(
        f"\n{len(battles)} battles: median {median(rounds):g} rounds, and"
        f" {mean(3 <= count <= 6 for count in rounds):.0%} of 3 to 6."
        f" {mean(whole or [0]):.1f} in a march that is won."
        f" Median purse after a market: {median([p for row in usual for p in row['purses']] or [0]):g}."
    )
    for key in ("region", "risk", "kind", "foes") if detail else ():
        print()
        for name, own in _grouped(battles, lambda battle: battle[key]).items():  # noqa: B023
            won = _rate(sum(battle["result"] == "won" for battle in own), len(own))
            figures = (mean(battle[figure] for battle in own) for figure in ("rounds", "falls"))
            print("{:17} {:4} won {:20} {:.1f} rounds {:.1f} falls".format(name, len(own), won, *figures))


def main() -> None:
    arms = [*stock_atlas().starts, *PLANS, WEAKER]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2027, help="of the first march; no two arms share one")
    parser.add_argument("--runs", type=int, default=40, help="for each company and each plan")
    parser.add_argument("--only", nargs="+", choices=arms, default=arms)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--log", type=Path, help="keeps each march, so that a stopped run can go on")
    parser.add_argument("--detail", action="store_true", help="also by region, risk, battle and foes")
    given = parser.parse_args()
    wanted = [
        (arm, given.seed + 1000 * arms.index(arm) + n * times + again)
        for n in range(given.runs)
        for arm in given.only
        for times in [_WEAKER_TIMES if arm == WEAKER else 1]
        for again in range(times)
    ]
    with Workers(given.workers) as crew:
        report(results(crew, march, Row, wanted, given.log), given.detail)


if __name__ == "__main__":
    main()
