"""Play the trials of docs/balance.md, and write their tables into it."""

import argparse
from pathlib import Path

from game.workers import Workers
from tools.simulate.balance.claims import claims, weapons
from tools.simulate.balance.claims import verdict as verdict
from tools.simulate.balance.figures import SEED
from tools.simulate.balance.house_rules import called_shots, orders, wards
from tools.simulate.balance.roster import types
from tools.simulate.balance.run import Run

DOCS = Path(__file__).parents[3] / "docs"
PARTS = {part.__name__: part for part in (wards, called_shots, orders, types, claims, weapons)}


def with_tables(page: str, name: str, tables: str) -> str:
    before, mark, rest = page.partition(f"<!-- {name} -->\n")
    return f"{before}{mark}\n{tables}\n\n{rest[rest.index('<!-- end -->') :]}"


def main(
    docs: Path,
    scale: float,
    only: list[str] | None = None,
    seed: int = SEED,
    workers: int | None = None,
    log: Path | None = None,
) -> None:
    page = docs / "balance.md"
    docs.mkdir(parents=True, exist_ok=True)
    with Workers(workers) as crew:
        for name in only or PARTS:
            tables = PARTS[name](Run(crew, seed, scale, log))
            print(f"{name}\n\n{tables}\n", flush=True)
            text = (page if page.exists() else DOCS / page.name).read_text(encoding="utf-8")
            page.write_text(with_tables(text, name, tables), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=DOCS, help="another leaves the docs alone")
    parser.add_argument("share", nargs="?", type=float, default=1, help="of the usual number of battles")
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--seed", type=int, default=SEED, help="makes the maps, the warbands and the dice")
    parser.add_argument("--workers", type=int, help="by default, one to a core")
    parser.add_argument("--log", type=Path, help="keeps each result, so that a stopped run can go on")
    options = parser.parse_args()
    main(options.folder, options.share, options.only, options.seed, options.workers, options.log)
