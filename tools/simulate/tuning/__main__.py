"""Make the master's weights: `play` battles into a folder, `fit` to all that it holds, and repeat."""

import argparse
import json
from pathlib import Path

from game.ai.judgement.decision import FITTED, Judgement, fitted
from tools.simulate.tuning import sheets
from tools.simulate.tuning.fitting import fit
from tools.simulate.tuning.self_play import play


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("play", "fit"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--battles", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1, help="give each `play` a new one")
    parser.add_argument("--workers", type=int, help="by default, one to a core")
    parser.add_argument(
        "--weights", type=Path, default=FITTED, help="`fit` writes them, and `play` reads them if they exist"
    )
    args = parser.parse_args()
    if args.job == "play":
        judgement: Judgement = (
            fitted(args.weights) if args.weights.exists() else {kind: {} for kind in sheets.KINDS}
        )
        play(args.folder, args.battles, args.seed, judgement, args.workers)
    elif paths := sorted(args.folder.glob("*.battle")):
        args.weights.write_text(json.dumps(fit(sheets.read(paths)), indent=1) + "\n")
    else:
        parser.error(f"{args.folder} holds no battles: `play` some first")


if __name__ == "__main__":
    main()
