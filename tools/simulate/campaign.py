"""Simulate a campaign's battles with `veteran` in the player's seat, and print a table of its wins.

    python -m tools.simulate.campaign [--battles 100] [--seed 1] [--only bridge,gate] [--columns normal]

The company is the usual party with its usual weapons and squares, come by the shortest way with no losses.
Each promotion goes to whoever in the next party has had fewest, and is the first that the campaign lists for
them. The column `no ward` is normal difficulty with warding switched off.
"""

import argparse
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from game import SCENARIOS
from game.model.campaign import DIFFICULTIES, Campaign, Difficulty
from game.model.scenario import Scenario
from game.play.campaign import Journey
from game.play.campaign.trial import journey_at
from game.play.campaign.trial import promote_evenly as promote_evenly
from game.play.simulate import computer_seats, simulate
from game.storage.campaign import load_campaign
from game.storage.files import FileError
from game.storage.progress import Victory

COLUMNS: dict[str, Difficulty] = {level: level for level in DIFFICULTIES} | {"no ward": "normal"}


def journey_to(campaign: Campaign, battle: int, difficulty: Difficulty, key: str = "") -> Journey:
    """That of a player who has won the battles on the way to this one."""
    chapters = campaign.chapters
    journey = journey_at(campaign, chapters[min(battle, len(chapters) - 1)].id, difficulty, key=key)
    if battle >= len(chapters):
        won = journey.progress.won | {chapters[-1].id: Victory(difficulty, 0)}
        journey.progress = replace(journey.progress, won=won)
    return journey


def fielded(campaign: Campaign, battle: int, column: str) -> Scenario:
    journey = journey_to(campaign, battle, COLUMNS[column])
    scenario = journey.scenario(journey.usual_party())
    return (
        replace(scenario, rules=replace(scenario.rules, warding=False)) if column == "no ward" else scenario
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("campaign", nargs="?", type=Path, default=SCENARIOS / "campaign" / "campaign.toml")
    parser.add_argument("--battles", type=int, default=100, help="for each cell")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", help="ids of battles, with commas between")
    parser.add_argument("--columns", default=",".join(COLUMNS))
    options = parser.parse_args()
    try:
        campaign, columns = load_campaign(options.campaign), options.columns.split(",")
    except FileError as error:
        parser.exit(2, f"{error}\n")
    if not set(columns) <= set(COLUMNS) or options.battles < 1:
        parser.error(f"it takes at least one battle, and columns from: {', '.join(COLUMNS)}")

    print("| Battle |", " | ".join(map(str.capitalize, columns)), "| Median rounds |")
    print("|---" * (len(columns) + 2) + "|")
    for number, chapter in enumerate(campaign.chapters):
        if options.only and chapter.id not in options.only.split(","):
            continue
        wins, rounds = [], []
        for column in columns:
            scenario = fielded(campaign, number, column)
            seats = computer_seats(scenario, {chapter.side: "veteran"})
            tally = simulate(scenario, seats, options.battles, options.seed)
            wins.append(f"{tally.team_wins(chapter.side) / tally.battles:.0%}")
            rounds.append(f"{median(tally.rounds):g}")
        print(f"| {number + 1}. {chapter.name} |", " | ".join(wins), "|", ", ".join(rounds), "|", flush=True)


if __name__ == "__main__":
    main()
