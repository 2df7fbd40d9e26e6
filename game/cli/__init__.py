"""The `atbay` command. Each subcommand imports what it needs when it runs, so the game starts quickly."""

import gc
import signal
import sys


def main() -> None:
    # Ctrl-C just ends the process: an exception raised in the middle of an import can come out as any
    # other, or be printed and ignored. Once the window is open, SDL takes it as a request to close.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()
    gc.set_threshold(20_000)  # importing makes many objects and no garbage
    if len(sys.argv) == 1:
        from game.ui.app import run  # with nothing to parse, the parser is not worth its import

        run()
    else:
        from game.cli.app import app

        app(prog_name="atbay")
