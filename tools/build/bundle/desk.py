"""A stranger's machine, near enough: a bare screen, no Python on the path, and a game that is read-only."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar

from game.ai.worker import FLAG, serving
from tools.build.bundle import COMMAND, NAME

T = TypeVar("T")
Process = subprocess.Popen[bytes]
PATIENCE = 240
"""Seconds. Every wait ends as soon as its condition holds, so only a failure takes this long."""


class SmokeError(Exception):
    pass


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise SmokeError(otherwise)


def tool(name: str) -> str:
    path = shutil.which(name)
    expect(path, f"this needs {name} on the path")
    return str(path)


@contextmanager
def bare_screen(*options: str) -> Iterator[str]:
    """An X server of our own, by its display's name."""
    command = [tool("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x800x24", "-nolisten", "tcp", "-noreset"]
    command += options
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            expect(number, "Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


def install(source: str, place: Path) -> Path:
    """Unpack a download, or install a wheel or a git URL as a tool. Returns the folder with the command."""
    if source.endswith((".zip", ".tar.gz")):
        shutil.unpack_archive(source, place)
        return next(place.iterdir())
    folders = {"UV_TOOL_DIR": str(place / "tools"), "UV_TOOL_BIN_DIR": str(place / "bin")}
    # Copied, or making the files read-only would do the same to uv's cache.
    command = [tool("uv"), "tool", "install", "--quiet", "--link-mode=copy", "--compile-bytecode", source]
    subprocess.run(command, env=os.environ | folders, check=True)
    return place / "bin"


class Desk:
    def __init__(self, source: str, root: Path, display: str, shots: Path | None = None) -> None:
        self.root, self.home, self.work = root, root / "Zoë's files", root / "my scénarios"
        self.windows = source.endswith(".zip")
        self.folder = install(source, root / "Jeux d'été à moi")
        self._shots = shots
        self.game: Process | None = None
        for folder in (self.home, self.work):
            folder.mkdir()
        subprocess.run(["chmod", "-R", "a-w", self.folder.parent], check=True)
        self._output = root / "output.txt"
        self._environment = {name: value for name, value in os.environ.items() if name.startswith("WINE")} | {
            "PATH": str(self.work),
            "HOME": str(self.home),
            "ATBAY_HOME": self.spelt(self.home),
            "ATBAY_BIND": "127.0.0.1:0",
            "ATBAY_DISCOVERY": "127.0.0.1:0",
            "LANG": "C.UTF-8",
            "DISPLAY": display,
            "SDL_AUDIODRIVER": "dummy",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
        }
        # Root may write anywhere, unless it gives that up.
        self._humbly = [tool("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
        if self.windows:
            # Wine's own scripts need the path. No Windows program sees it.
            self._environment["PATH"] = os.defpath
            # Started first and kept up, so that Wine's services do not hold a command's pipe open.
            self._start(tool("wineserver"), "-p60").wait(PATIENCE)
            self._start(tool("wine"), "wineboot").wait(PATIENCE)

    @contextmanager
    def set_to(self, **variables: str) -> Iterator[None]:
        """For the programs that are started meanwhile."""
        usual, self._environment = self._environment, self._environment | variables
        try:
            yield
        finally:
            self._environment = usual

    def spelt(self, path: Path) -> str:
        """A path as the game's system writes it."""
        return "Z:" + str(path).replace("/", "\\") if self.windows else str(path)

    def _start(self, *command: str | Path, output: IO[bytes] | int = subprocess.DEVNULL) -> Process:
        return subprocess.Popen(
            [*self._humbly, *command],
            cwd=self.work,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )

    @property
    def said(self) -> str:
        """All that the last program printed, and any error log."""
        files = [self._output, *self.home.glob("logs/*")]
        return "".join(file.read_text(encoding="utf-8", errors="replace") for file in files)

    def begin(self, *arguments: str) -> Process:
        """A command that is left running. All that it prints goes to its pipe."""
        program = (
            [tool("wine"), f"{self.folder / COMMAND}.exe"] if self.windows else [f"{self.folder / COMMAND}"]
        )
        return self._start(*program, *arguments, output=subprocess.PIPE)

    def command(self, *arguments: str, status: int = 0, says: str = "") -> None:
        self._output.write_bytes(b"")
        process = self.begin(*arguments)
        self._output.write_bytes(process.communicate(timeout=PATIENCE)[0])
        ended = process.returncode
        sound = ended == status and says in self.said and "Traceback" not in self.said
        expect(sound, f"atbay {' '.join(arguments)}: wanted status {status} and {says!r}, got {ended}")

    def processes(self) -> dict[int, str]:
        """The command line of each running process of this copy of the game."""
        found = {}
        for file in Path("/proc").glob("[0-9]*/cmdline"):
            with suppress(OSError):
                if self.root.name in (line := file.read_text(errors="replace")):
                    found[int(file.parent.name)] = line
        return found

    def workers(self) -> set[int]:
        """A bundle's have the flag. Those of a wheel are Python, told what to import."""
        return {each for each, line in self.processes().items() if FLAG in line or serving.__name__ in line}

    def until(self, what: str, found: Callable[[], T | None], pressing: tuple[str, ...] = ()) -> T:
        """Wait for something to be found, while the game runs without an error."""
        deadline = time.monotonic() + PATIENCE
        while not (result := found()):
            expect(time.monotonic() < deadline, f"gave up waiting for {what}")
            expect(not self.game or self.game.poll() is None, f"the game ended before {what}")
            expect(not (self.home / "logs").exists(), f"the game ran into an error before {what}")
            if pressing:
                self.press(*pressing)
            time.sleep(0.5 if pressing else 0.1)
        return result

    def _on_screen(self, program: str, *arguments: str) -> str:
        environment = os.environ | {"DISPLAY": self._environment["DISPLAY"]}
        command = [tool(program), *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout.strip()

    def _window(self) -> str:
        """The only window on the screen."""
        return self._on_screen("xdotool", "search", "--onlyvisible", "--limit", "1", "--class", ".")

    def open(self, *arguments: str) -> None:
        self._on_screen("xdotool", "mousemove", "0", "0")
        # `start` is a double click: the windowed program gets no streams at all.
        windowed = ["start", "/wait", self.spelt(self.folder / f"{NAME}.exe")]
        program = [tool("wine"), *windowed] if self.windows else [f"{self.folder / COMMAND}"]
        with self._output.open("wb") as output:
            self.game = self._start(*program, *arguments, output=output)
        self.until("its window", self._window)

    def press(self, *keys: str) -> None:
        for key in keys:
            # Never down for long enough to repeat, nor down again so soon that SDL takes it for a repeat.
            self._on_screen("xdotool", "windowfocus", self._window(), "key", "--delay", "0", key)
            time.sleep(0.1)

    def photograph(self, name: str) -> None:
        """If there is a folder for screenshots."""
        if self._shots:
            self._shots.mkdir(parents=True, exist_ok=True)
            time.sleep(4)  # for the art to bake; nothing that is checked depends on it
            self._on_screen("import", "-window", "root", str(self._shots / f"{name}.png"))

    def close(self) -> None:
        """Ask the window to close, as its own button does, and see that nothing is left running."""
        assert self.game
        if self.windows:
            self._start(tool("wine"), "taskkill", "/im", f"{NAME}.exe").wait(PATIENCE)
        else:
            self.game.terminate()
        status, self.game = self.game.wait(PATIENCE), None
        expect(status == 0 and "Traceback" not in self.said, f"the game ended badly, with status {status}")
        self.until("the worker to end", lambda: not self.processes())

    def kill(self) -> None:
        """End the game with no warning. Its workers must notice that by themselves."""
        assert self.game
        for process in self.processes().keys() - self.workers():
            with suppress(ProcessLookupError):
                os.kill(process, 9)
        self.game.wait(PATIENCE)
        self.game = None
        self.until("the worker to end", lambda: not self.processes())

    def clear(self) -> None:
        """End whatever a failure left running, and let the folder be deleted."""
        for process in self.processes():
            with suppress(ProcessLookupError):
                os.kill(process, 9)
        subprocess.run(["chmod", "-R", "u+w", self.root], check=True)
