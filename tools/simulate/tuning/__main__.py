"""Improve the master's weights: `play` battles into a new folder and `fit` to them, or `spar` and `lean`."""

import argparse
import json
from pathlib import Path

import msgspec

from game.ai.judgement.decision import FITTED, Judgement, fitted
from tools.simulate.tuning import sheets
from tools.simulate.tuning.fitting import fit
from tools.simulate.tuning.leanings import Pair, best_steps, leaning
from tools.simulate.tuning.self_play import play, spar


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("play", "fit", "spar", "lean"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--battles", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1, help="give each `play` and `spar` a new one")
    parser.add_argument("--workers", type=int, help="by default, one to a core")
    parser.add_argument(
        "--weights", type=Path, default=FITTED, help="read if they exist; `fit` and `lean` write them"
    )
    args = parser.parse_args()
    judgement: Judgement = (
        fitted(args.weights) if args.weights.exists() else {kind: {} for kind in sheets.KINDS}
    )
    if args.job in ("play", "spar"):
        (play if args.job == "play" else spar)(args.folder, args.battles, args.seed, judgement, args.workers)
        return
    first, suffix = ("play", "battle") if args.job == "fit" else ("spar", "pair")
    if not (paths := sorted(args.folder.glob(f"*.{suffix}"))):
        parser.error(f"{args.folder} holds no battles: `{first}` some first")
    if args.job == "fit":
        judgement = fit(sheets.read(paths), judgement)
    else:
        pairs = [msgspec.json.decode(path.read_bytes(), type=Pair) for path in paths]
        judgement = leaning(judgement, best_steps(pairs))
    args.weights.write_text(json.dumps(judgement, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
