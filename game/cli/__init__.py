"""The `atbay` command. Each subcommand imports what it needs only when it runs, so the game starts quickly."""

import multiprocessing


def main() -> None:
    multiprocessing.freeze_support()
    from game.cli.app import app

    app(prog_name="atbay")
