import sys
from itertools import combinations, product
from pathlib import Path
from statistics import mean
from string import Template
from typing import get_args

from tools.simulate.balance.figures import SEED, Gain, Score, gain, scores
from tools.simulate.balance.plots import claims_plot, weapons_plot
from tools.simulate.balance.trials import TRIALS, WEAPONS, Stakes, Trial, duel, trial_scenario

DUELS = 200
LARGE = 0.15
STAKES = get_args(Stakes)
HOLDS = "**holds**"
WHERE = dict(zip(STAKES, ("to the death", "for ground", "for ground with no blow"), strict=True))


def verdict(trial: Trial, found: Gain) -> str:
    """By the criteria that the page states."""
    if trial.claim == 4:
        return "fails" if found.low > 0 else HOLDS
    if found.low <= 0:
        return "reversed" if found.high < 0 else "not shown"
    if trial.claim == 1:
        return "understated" if found.size >= LARGE else HOLDS
    return HOLDS if found.size >= LARGE else "overstated"


def in_short(verdicts: dict[str, set[str]]) -> str:
    """Of one claim, from its trials' verdicts at each of the stakes."""
    held = [WHERE[stakes] for stakes in STAKES if verdicts[stakes] == {HOLDS}]
    if len(held) == len(STAKES):
        return "**Holds.**"
    if held:
        return f"**Holds only {' and '.join(held)}.**"
    if understated := [WHERE[stakes] for stakes in STAKES if "understated" in verdicts[stakes]]:
        return f"**The gain is more than slight {' and '.join(understated)}, and not shown otherwise.**"
    return "**Not borne out.**"


def _points(share: float) -> str:
    return f"{round(share * 100):+d}".replace("-", "−")


def _table(*rows: list[str]) -> str:
    head, *body = ("| " + " | ".join(row) + " |" for row in rows)
    return "\n".join([head, "|---" * len(rows[0]) + "|", *body])


def _claims(played: dict[tuple[int, str, bool], Score]) -> dict[str, str]:
    verdicts, figures = [], []
    by_claim = {trial.claim: {stakes: set[str]() for stakes in STAKES} for trial in TRIALS}
    for number, trial in enumerate(TRIALS):
        row = [str(trial.claim), trial.name]
        for stakes in STAKES:
            on, off = played[number, stakes, True], played[number, stakes, False]
            found = gain(on, off)
            judged = verdict(trial, found)
            row.append(f"{judged} ({_points(found.size)})")
            by_claim[trial.claim][stakes].add(judged)
            spread = f"{_points(found.size)} ({_points(found.low)} to {_points(found.high)})"
            rates = [f"{score.rate:.0%}" for score in (off, on)]
            figures.append([trial.name, stakes, str(on.battles), *rates, spread, f"{on.wards:.1f}"])
        verdicts.append(row)
    return {
        **{f"claim{claim}": in_short(found) for claim, found in by_claim.items()},
        "verdicts": _table(
            ["Claim", "Trial", "To the death", "For ground", "For ground, no blow"], *verdicts
        ),
        "figures": _table(
            ["Trial", "Stakes", "Battles each", "Off", "On", "Gain", "Wards a battle"], *figures
        ),
    }


def main(docs: Path, scale: float) -> None:
    cells = list(product(range(len(TRIALS)), STAKES, (True, False)))
    pairs = list(product(combinations(WEAPONS, 2), (True, False)))
    jobs = [(trial_scenario(TRIALS[n], stakes, on), TRIALS[n].battles) for n, stakes, on in cells]
    jobs += [(duel(ours, theirs, on), DUELS) for (ours, theirs), on in pairs]
    results = scores([(scenario, max(1, round(battles * scale))) for scenario, battles in jobs])

    played, rates = dict(zip(cells, results, strict=False)), dict[tuple[str, str, bool], float]()
    for ((ours, theirs), on), score in zip(pairs, results[len(cells) :], strict=True):
        rates[ours, theirs, on], rates[theirs, ours, on] = score.rate, 1 - score.rate
    names = {weapon: weapon.replace("_", " ") for weapon in WEAPONS}
    on_means, off_means = (
        {
            names[ours]: mean(rates[ours, theirs, on] for theirs in WEAPONS if theirs != ours)
            for ours in WEAPONS
        }
        for on in (True, False)
    )
    duels = [
        [names[ours]]
        + [f"{rates[ours, theirs, True]:.0%}" if theirs != ours else "" for theirs in WEAPONS]
        + [f"**{on_means[names[ours]]:.0%}**", f"{off_means[names[ours]]:.0%}"]
        for ours in WEAPONS
    ]
    page = Template(Path(__file__).with_name("page.md").read_text(encoding="utf-8")).substitute(
        _claims(played),
        weapons=_table(["", *names.values(), "Mean", "Mean, engagement off"], *duels),
        duels=results[-1].battles,
        seed=SEED,
        large=round(LARGE * 100),
    )
    rows = [
        (
            f"{trial.claim}. {trial.name}",
            [(played[n, stakes, True], played[n, stakes, False]) for stakes in STAKES],
        )
        for n, trial in enumerate(TRIALS)
    ]
    (docs / "pictures").mkdir(parents=True, exist_ok=True)
    (docs / "balance.md").write_text(page, encoding="utf-8")
    (docs / "pictures" / "claims.svg").write_text(claims_plot(rows), encoding="utf-8")
    (docs / "pictures" / "weapons.svg").write_text(weapons_plot(on_means, off_means), encoding="utf-8")


if __name__ == "__main__":
    # A folder, and a share of the battles to play, give a quick look that leaves the docs alone.
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[3] / "docs"
    main(folder, float(sys.argv[2]) if len(sys.argv) > 2 else 1)
