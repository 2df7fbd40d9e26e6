"""Simulate a campaign's battles, and print how often the player's side wins each, with 95% intervals.

    python -m tools.simulate.campaign [--battles 100] [--seed 1] [--only bridge,gate] [--log FILE]

The company is the usual party with its usual weapons and squares, come by the shortest way with no injuries.
Each promotion goes to whoever in the next party has had fewest, and is the first that the campaign lists for
them. `never moving` and the three levels say who plays it, on normal. In the others `veteran` does,
and `no ward` is normal with warding switched off. The wards that hold are both sides', in the last column.
"""

import argparse
from functools import cache, partial
from itertools import chain
from pathlib import Path
from statistics import mean, median

from msgspec.structs import replace

from game import SCENARIOS
from game.model.campaign import DIFFICULTIES, Campaign, Chapter, Difficulty
from game.model.components import Level
from game.model.events import WardHeld
from game.model.orders import END, Act, Order, Strike, Swap
from game.model.questions import AskOrder, Attack
from game.model.scenario import Scenario
from game.model.state import State
from game.play.campaign import Journey
from game.play.campaign.trial import journey_at
from game.play.campaign.trial import promote_evenly as promote_evenly
from game.play.seats import Computer, Seat
from game.play.session import Session
from game.play.simulate import battle_seed, computer_seats, interval
from game.rules.attacks import expected_damage
from game.rules.distance import distance
from game.rules.legality import refusal, within_grasp
from game.storage.campaign import load_campaign
from game.storage.files import FileError
from game.storage.progress import Victory
from game.workers import Workers
from tools.simulate.journal import results

USUAL = ("never moving", "recruit", "veteran")
COLUMNS: dict[str, Difficulty] = {
    **{level: level for level in DIFFICULTIES},
    **dict.fromkeys(("no ward", *USUAL, "master"), "normal"),
}


class Statue(Seat):
    """Never leaves its square. It strikes whom it can, draws a sidearm when pressed, and wards."""

    name = "veteran"
    """Whose reactions it has."""

    def answer(self, state: State) -> Order | None:
        if not isinstance(state.question, AskOrder):
            return None
        fighter = state.actor
        foes = list(state.foes(fighter))
        near = [foe for foe in foes if not refusal(state, Strike("attack", foe.id))]
        near.sort(key=lambda foe: -expected_damage(state, fighter, foe, Attack(fighter.id, foe.id)))
        pressed = any(distance(fighter.position, foe.position) == 5 for foe in foes)
        bare, long = fighter.weapon.bare, bool(fighter.weapon.reach or fighter.weapon.range)
        better = [
            it for it in fighter.arms.stowed if bool(it.reach or it.range) != pressed and long == pressed
        ]
        wishes: list[Order] = [
            Act("stand"),
            Act("reload"),
            *(Swap("pickup", it.weapon.id) for it in within_grasp(state, fighter) if bare),
            *(Strike("attack", foe.id) for foe in near if not bare),
            *(Swap("draw", it.id) for it in (fighter.arms.stowed if bare else better) if state.turn.standard),
            Act("ward"),
            Act("defend"),
        ]
        return next((order for order in wishes if not refusal(state, order)), END)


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


def seated(scenario: Scenario, side: str, column: str, seed: int) -> Session:
    levels: dict[str, Level] = {"recruit": "recruit", "master": "master"}
    player = Statue() if column == "never moving" else Computer(levels.get(column, "veteran"))
    return Session(scenario, {**computer_seats(scenario), side: player}, seed, keep_history=False)


_loaded = cache(load_campaign)


@cache
def _fielded(path: Path, battle: int, column: str) -> Scenario:
    return fielded(_loaded(path), battle, column)


def _play(path: Path, job: tuple[int, str, int]) -> tuple[bool, int]:
    """Whether the player's side won, and how many wards held."""
    battle, column, seed = job
    side = _loaded(path).chapters[battle].side
    session = seated(_fielded(path, battle, column), side, column, seed)
    beats = chain([session.opening], iter(session.poll, None))
    held = sum(isinstance(event, WardHeld) for beat in beats for event in beat.events)
    return session.state.has_won(side), held


def _share(wins: int, battles: int) -> str:
    low, high = interval(wins, battles)
    return f"{wins / battles:.0%} ({low * 100:.0f}-{high * 100:.0f})"


def _place(campaign: Campaign, chapter: Chapter) -> int:
    """Battles on two ways from one choice share it."""
    return len(journey_at(campaign, chapter.id).progress.won) + 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("campaign", nargs="?", type=Path, default=SCENARIOS / "campaign" / "campaign.toml")
    parser.add_argument("--battles", type=int, default=100, help="for each cell")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", help="ids of battles, with commas between")
    parser.add_argument("--columns", default=",".join(USUAL), help=f"any of: {', '.join(COLUMNS)}")
    parser.add_argument("--workers", type=int, help="by default, one to a core")
    parser.add_argument("--log", type=Path, help="keeps each result, so that a stopped run can go on")
    options = parser.parse_args()
    try:
        campaign, columns = load_campaign(options.campaign), options.columns.split(",")
    except FileError as error:
        parser.exit(2, f"{error}\n")
    if not set(columns) <= set(COLUMNS) or options.battles < 1:
        parser.error(f"it takes at least one battle, and columns from: {', '.join(COLUMNS)}")
    ids = [chapter.id for chapter in campaign.chapters]
    only = options.only.split(",") if options.only else ids
    if not set(only) <= set(ids):
        parser.error(f"its battles are: {', '.join(ids)}")

    rows = sorted({(_place(campaign, campaign.chapters[at]), at) for at in map(ids.index, only)})
    seeds = [battle_seed(options.seed, number) for number in range(options.battles)]
    # Seed by seed, so that a stopped run has as much of every cell.
    jobs = [(battle, column, seed) for seed in seeds for _, battle in rows for column in columns]
    with Workers(options.workers) as workers:
        played = results(workers, partial(_play, options.campaign), tuple[bool, int], jobs, options.log)
    of, wards = dict(zip(jobs, played, strict=True)), []
    print("| Battle |", " | ".join(map(str.capitalize, columns)), "| Wards that hold |")
    print("|---" * (len(columns) + 2) + "|")
    for place, battle in rows:
        wins = [_share(sum(of[battle, column, seed][0] for seed in seeds), len(seeds)) for column in columns]
        wards.append(mean(of[battle, columns[-1], seed][1] for seed in seeds))
        print(f"| {place}. {campaign.chapters[battle].name} |", " | ".join(wins), f"| {wards[-1]:.1f} |")
    print(f"\n{len(seeds)} battles a cell. In the median battle, {median(wards):.1f} wards hold.")


if __name__ == "__main__":
    main()
