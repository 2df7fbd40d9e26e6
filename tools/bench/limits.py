"""How long the checker takes at and past each of the format's limits: python -m tools.bench.limits"""

import time

from game.model.grid import square_name
from game.storage.scenario import stock
from game.storage.scenario.check.report import check_scenario


def _map(span: int, row: str = ".") -> str:
    return "map = '''\n" + ((row * span)[:span] + "\n") * span + "'''\n"


def _units(count: int, kinds: tuple[str, ...] = ("bandit",)) -> str:
    return "".join(
        f'[[units]]\nid = "u{n}"\ntype = "{kinds[n // 2 % len(kinds)]}"\nside = "s{n % 2}"\n'
        f'at = "{square_name((n // 2 % 10 * 4 + n % 2 * 70, n // 20 % 30 * 4))}"\n'
        for n in range(count)
    )


def _triggers(count: int, body: str) -> str:
    return "".join(f'[[triggers]]\non = "turn"\n{body.replace("N", str(n))}\n' for n in range(count))


def files() -> dict[str, str]:
    full = _map(128) + _units(200)
    split = _map(128, "." * 60 + "~" * 8 + "." * 60) + _units(200, ("bandit", "ogre", "dragon"))
    zones = "[zones]\n" + "".join(f'zone_{n} = "a1"\n' for n in range(100))
    slay = "".join(f'{{ kind = "slay", unit = "u{2 * n + 1}" }},' for n in range(20))
    reach = '{ kind = "reach", zone = "dx1:dx128" },' * 20
    speech = "".join(f'"Voice N {n}: hello",' for n in range(30))
    squares = "'" + "b2," * 190 + "b2',"
    unknown = squares.replace("b2", "zo")
    rows = ["." * 128, "#" * 127 + ".", "." * 128, "." + "#" * 127] * 32
    maze = f"map = {rows}\n"
    levers = "".join(
        f'[[triggers]]\non = "enter"\nzone = "b{n % 64 * 2 + 1}"\nround = {n + 1}\n'
        f'terrain = {{ at = "{square_name((n % 100 + 9, 127))}", to = "mud" }}\n'
        for n in range(200)
    ) + "[rules]\nround_limit = 1000\n"  # fmt: skip
    crowd = '[[goals]]\nside = "s0"\nkind = "reach"\nzone = "dx1:dx128"\ncount = 100\n'
    return {
        "the largest that plays": full,
        "over 1 MB": "#" * 2**21,
        "a map of 1000x1000": _map(1000) + _units(2),
        "201 fighters": _map(128) + _units(201),
        "15,000 fighters": _map(128) + _units(15_000),
        "brackets 500,000 deep": "a = " + "[" * 500_000,
        "a number of 900,000 digits": "a = " + "9" * 900_000,
        "19,000 unknown keys": "".join(f"key_{n} = 1 # {'x' * 30}\n" for n in range(19_000)),
        "a chain of 200 triggers": full + "".join(
            f'[[triggers]]\non = "turn"\nid = "t{n}"\nafter = "t{(n + 1) % 200}"\n' for n in range(200)
        ),
        "6,000 lines by strangers": full + _triggers(200, f"say = [{speech}]"),
        "300,000 named squares": full + zones + _triggers(200, f"highlight = [{squares * 8}]"),
        "300,000 unknown zones": full + zones + _triggers(200, f"highlight = [{unknown * 8}]"),
        "a maze with 200 levers": maze + _units(2) + levers,
        "100 runners, 200 triggers": full + crowd + _triggers(200, 'unit = "uN"\nzone = "dx1"\nsay = "Hi"'),
        "1,000 goals out of reach": split + "".join(
            f'[[goals]]\nside = "s0"\nkind = "all"\nparts = [{parts}]\n' for parts in (slay, reach) * 25
        ),
    }  # fmt: skip


def main() -> None:
    stock()
    for name, text in files().items():
        start = time.process_time()
        report = check_scenario(text)
        said = report.faults[0].message[:70] if report.faults else "sound"
        print(f"{time.process_time() - start:5.2f} s  {name}: {said}", flush=True)


if __name__ == "__main__":
    main()
