"""Play a download from outside, as a player would: python -m tools.build.smoke dist/atbay-*.tar.gz

It takes the Linux archive, the Windows one (under Wine: see tools/wine.sh), a wheel or a git URL.
It runs on Linux, and needs Xvfb and xdotool. With --full it also needs Debian's locales.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.build.bundle.desk import Desk, SmokeError, bare_screen
from tools.build.smoke import battle, commands, languages, lesson, march, network, packs
from tools.build.smoke.player import start_afresh

Trials = dict[Callable[[Desk], None], str]
"""Each with what it shows."""

SHORT: Trials = {
    commands.use_the_commands: "The authors' commands work, and cannot write to the game's folder.",
    commands.find_what_is_shipped: "Every scenario is there, and one was drawn.",
    battle.save_and_load: "A battle against the master's worker was saved, loaded and finished.",
    packs.import_pack_and_install: "A Tiled map was imported, packed, installed and opened.",
    network.host_and_join: "A battle was hosted and joined with no window, and both ended alike.",
    languages.speak_each_language: "The referee spoke each language.",
}
LONG: Trials = {
    lesson.pass_a_lesson: "The first lesson was offered and passed.",
    march.kill_and_resume_a_march: "A march was killed in a battle, and went on from there.",
    commands.simulate_a_march: "The computer played a march in a worker.",
    packs.play_a_pack_from_the_menu: "A pack was updated, chosen from the menu and played to its end.",
    languages.follow_a_russian_system: "On a Russian system, a battle was played in Russian.",
    languages.change_to_spanish: "The language was changed to Spanish in the settings.",
}


@contextmanager
def desk_for(source: str, shots: Path | None) -> Iterator[Desk]:
    with tempfile.TemporaryDirectory(prefix="atbay-smoke-") as root, bare_screen() as display:
        desk = Desk(source, Path(root), display, shots)
        try:
            yield desk
        except (SmokeError, subprocess.TimeoutExpired):
            desk.photograph("failure")
            print(desk.said[-4000:], file=sys.stderr)
            raise
        finally:
            desk.clear()


def smoke(source: str, trials: Trials, partner: str | None, shots: Path | None) -> None:
    with desk_for(source, shots) as desk:
        for trial, shown in trials.items():
            start_afresh(desk)
            trial(desk)
            print(shown, flush=True)
        if partner:
            with desk_for(partner, shots and shots / "partner") as other:
                network.play_between_windows(desk, other)
                network.play_between_windows(other, desk)
            print("Two windows played a battle over the network, each as host and as guest.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="an archive, a wheel or a git+ URL")
    parser.add_argument("--full", action="store_true", help="also a lesson, a march, a pack and languages")
    parser.add_argument("--against", metavar="SOURCE", help="also play this build over the network")
    parser.add_argument("--shots", type=Path, help="a folder for screenshots (needs ImageMagick)")
    options = parser.parse_args()
    try:
        smoke(options.source, SHORT | LONG if options.full else SHORT, options.against, options.shots)
    except (SmokeError, subprocess.TimeoutExpired) as error:
        sys.exit(f"Failed: {error}")
