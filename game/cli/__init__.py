"""The `atbay` command. Each subcommand imports what it needs when it runs, so the game starts quickly."""

import gc
import os
import signal
import sys
from importlib.util import find_spec

from game.cli.plain import plain_play


def main() -> None:
    # Ctrl-C just ends the process: an exception raised in the middle of an import can come out as any
    # other, or be printed and ignored. Once the window is open, SDL takes it as a request to close.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if getattr(sys, "frozen", False):
        _work_if_asked()
    gc.set_threshold(20_000)  # importing makes many objects and no garbage
    # The TOML reader's allocator would take 4 MiB of huge pages, here and in each worker, for small files.
    os.environ.setdefault("MIMALLOC_ALLOW_THP", "0")
    if sys.argv[1:2] in ([], ["play"]):
        gc.disable()  # until the window is open
        _do_without_openssl()
    if len(sys.argv) == 1:
        from game.ui.app import run  # with nothing to parse, the parser is not worth its import

        run()
    elif play := plain_play(sys.argv[1:]):
        from game.cli.common import prepare
        from game.cli.opening import open_to_play

        prepare()
        open_to_play(*play)
    else:
        from game.cli.app import app

        app(prog_name="atbay")


def _work_if_asked() -> None:
    """A bundle's workers are the bundle itself, started again."""
    from game.ai.worker import FLAG

    if sys.argv[1:] == [FLAG]:
        from game.ai.worker.serving import serve

        serve()
    from multiprocessing import freeze_support

    freeze_support()


def _do_without_openssl() -> None:
    """As the downloads do. `hashlib` would load 4 MiB of it, though Python has the digests that we use."""
    if all(map(find_spec, ("_md5", "_sha1", "_sha3"))):  # a system may build Python without its own
        sys.modules.setdefault("_hashlib", None)  # type: ignore[arg-type]
