"""Train the master: `play` battles into a folder, `fit` its weights, and let its foresight `learn`."""

import argparse
import json
import re
from pathlib import Path

import msgspec

from game.ai.judgement.decision import FITTED
from game.ai.judgement.foresight import LEARNED, read_network
from tools.simulate.tuning import sheets
from tools.simulate.tuning.fitting import fit
from tools.simulate.tuning.learning import learn
from tools.simulate.tuning.self_play import Run, master_in, play


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("play", "fit", "learn"))
    parser.add_argument("folders", type=Path, nargs="+", metavar="folder", help="`play` takes one")
    parser.add_argument("--battles", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1, help="give each `play` a new one")
    parser.add_argument("--shipped", action="store_true", help="`play` the game's battles, not skirmishes")
    parser.add_argument("--workers", type=int, help="by default, one to a core")
    parser.add_argument("--passes", type=int, default=4, help="how often `learn` goes through the battles")
    parser.add_argument("--weights", type=Path, default=FITTED, help="read if it exists; `fit` writes it")
    parser.add_argument("--foresight", type=Path, default=LEARNED, help="the same, for `learn`")
    args = parser.parse_args()
    if args.job == "play":
        if len(args.folders) > 1:
            parser.error("`play` takes one folder")
        play(
            args.folders[0],
            args.battles,
            Run(args.weights, args.foresight, args.seed, args.shipped),
            args.workers,
        )
        return
    if empty := [folder for folder in args.folders if not any(folder.glob("*.battle"))]:
        parser.error(f"{empty[0]} holds no battles: `play` some first")
    battles = sheets.read([path for folder in args.folders for path in sorted(folder.glob("*.battle"))])
    if args.job == "fit":
        judgement = fit(battles, master_in(args.weights, args.foresight)[0])
        args.weights.write_text(json.dumps(judgement, indent=1, sort_keys=True) + "\n")
    else:
        network = learn(
            battles, read_network(args.foresight) if args.foresight.exists() else None, args.passes
        )
        a_row_a_line = re.sub(r"(?<=\],)", "\n", msgspec.json.encode(network).decode())
        args.foresight.write_text(a_row_a_line + "\n")


if __name__ == "__main__":
    main()
