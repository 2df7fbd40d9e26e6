"""Damage scenarios at random: each must play or give a clear error.

python -m tools.stress.mutate [COUNT] [SEED]. The tests run a hundred of the same.
"""

import random
import re
import sys
import time

from game import ASSETS, SCENARIOS
from game.play.session import Session
from game.storage.scenario import ScenarioError, parse_scenario, scenario_files
from game.storage.scenario.check.report import check_scenario

_VALUES = (
    "0", "-1", "1", "5", "20", "120", "9" * 30, "1e9", "inf", "true", '""', '" "', '"_"', "[]", "[[]]", "{}",
    "[{}]", '[""]', "[1, 'a']", '"a1"', '"zz99"', '"a0"', '"a1:a1:a1"', '"huge"', '"natural"', '"unarmed"',
    '"all"', '"0d0"', '"ж"', r'"\u0000"', '"{0}%s"', '"../x"', "1979-05-27", "07:32:00",
    "{ value = 1, value_line = 2 }",
)  # fmt: skip
_LETTERS = "[]{}\"'=,.#\n\r\t\\ :-0a\0\ufeffé漢"
_WORD = re.compile(r'"[^"\n]*"|[\w.]+')


def mutated(text: str, rng: random.Random) -> str:
    """`text` with one to three slips, most of which leave it TOML so that they reach the later checks."""
    for _ in range(rng.choice((1, 1, 2, 3))):
        lines, words, at = text.split("\n"), list(_WORD.finditer(text)), rng.randrange(len(text) + 1)
        values = [word for word in words if text[: word.start()].endswith(("= ", "[", ", "))] or words
        kind, line = rng.random(), rng.randrange(len(lines))
        if kind < 0.55 and words:
            word = rng.choice(values)
            other = rng.choice(_VALUES) if kind < 0.3 else rng.choice(values)[0]
            text = text[: word.start()] + other + text[word.end() :]
        elif kind < 0.7:
            text = "\n".join(lines[:line] + lines[line + 1 :])
        elif kind < 0.8:
            text = "\n".join([*lines[:line], rng.choice(lines), *lines[line:]])
        elif kind < 0.97:
            text = text[:at] + rng.choice(_LETTERS) * rng.randrange(3) + text[at + rng.randrange(2) :]
        else:
            text = text[:at]
    return text


def try_scenario(text: str, answers: int = 12) -> bool:
    """Check it, and play the start of it if it is sound. Says whether it was."""
    report = check_scenario(text)
    lines = len(re.split(r"\r\n?|\n", text))
    for fault in report.faults:
        assert 1 <= fault.line <= lines and str(fault).replace("\n", "").count("\x1b") == 0, fault
    try:
        scenario = parse_scenario(text)
    except ScenarioError as error:
        assert error.faults and not report.sound
        return False
    session = Session(scenario, {side.id: "recruit" for side in scenario.sides}, 1, keep_history=False)
    for _ in range(answers):
        session.poll()
    return True


def main(count: int = 5000, seed: int = 0) -> None:
    paths = [
        *scenario_files(SCENARIOS),
        ASSETS / "starter.toml",
        *[ASSETS.parent / "tests/samples/scenario.toml"] * 8,
        *[ASSETS.parent / "tests/samples/scenario-2.toml"] * 16,
    ]
    texts, sound, slowest = [path.read_text(encoding="utf-8") for path in paths], 0, 0.0
    for number in range(seed, seed + count):
        rng = random.Random(number)
        text, start = mutated(rng.choice(texts), rng), time.process_time()
        try:
            sound += try_scenario(text, 40)
        except Exception as error:
            error.add_note(f"Seed {number} gave:\n{text}")
            raise
        slowest = max(slowest, time.process_time() - start)
    print(f"{count} mutations: {sound} played, {count - sound} refused; the slowest took {slowest:.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
