"""The `atbay` command. Each subcommand imports what it needs when it runs, so the game starts quickly."""

import multiprocessing
import sys


def main() -> None:
    multiprocessing.freeze_support()
    if len(sys.argv) == 1:
        from game.ui.app import run  # with nothing to parse, the parser is not worth its import

        run()
    else:
        from game.cli.app import app

        app(prog_name="atbay")
