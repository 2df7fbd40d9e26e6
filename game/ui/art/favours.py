"""A fighter's favour: its own colour and device, behind its portrait and on its figure's scarf."""

from typing import NamedTuple

from game.ui.art.paint import INK, circle, group, path

TINCTURES = ("#f6f0e0", "#2a2428", "#cf2f34", "#f2d033", "#3f9a48", "#f29ac0", "#8a58c8", "#7fe0dc")
"""None is near the blue or the orange of the first two sides."""
_FIELDS = (
    "M0 0H30V60H0Z",
    "M0 0H60V24H0Z",
    "M0 0H60L0 60Z",
    "M0 0H30V26H60V60H30V26H0Z",
    "M0 6H60V16H0ZM0 26H60V36H0Z",
    "M0 0H14L60 46V60H46L0 14ZM60 0V14L14 60H0V46L46 0Z",
    "M3 0H11V60H3ZM26 0H34V60H26ZM49 0H57V60H49Z",
)
"""What part of a portrait's ground takes the tincture."""
_HEMS = ("M0 40H60", "M7 0V60", "M53 0V60", "M0 20H60", "M0 30L22 0M60 30L38 0", "M0 44L60 4", "M0 4L60 44")
"""A line across that ground, in the second colour."""
_SCARVES = (
    "M-2 -13Q-15 -15 -27 0Q-15 15 -2 13Z",
    "M-2 -13L-29 -14L-18 0L-29 14L-2 13Z",
    "M-2 -14Q-24 -17 -24 0Q-24 17 -2 14Z",
    "M-2 -12L-25 -11V11L-2 12Z",
)
_MARKS = (
    "",
    path("M23 31L26.5 38", stroke="#9a4a3a", width=1.3),
    path("M37 31L33.5 38M34 32.5L37.5 35", stroke="#9a4a3a", width=1.2),
    "".join(circle((x, y), 0.7, "#8a4a2a") for x in (23, 25.5, 34.5, 37) for y in (32.5, 34.5)),
    "".join(circle((x, 34.5), 2.7, "#d8584a", opacity=0.45) for x in (23.5, 36.5)),
    path("M22 32Q25 34 28 32M32 32Q35 34 38 32", stroke=INK, width=0.7),
    path("M22 24.5Q25 22.5 28 25M32 25Q35 22.5 38 24.5", stroke=INK, width=1.6),
)
_PATCH = path("M20 32L39 23.5", stroke=INK, width=1) + circle((25.2, 29.8), 3.3, INK)
_OPEN_FACES = ("kettle", "coif", "cap", "braid", "plume", "bare", "bandit", "billman", "levy", "skirmisher")


class Favour(NamedTuple):
    tincture: str
    second: str
    """The colour of the stripes and the brooch."""
    device: int
    mark: int
    mirrored: bool
    patched: bool = False
    """Over an eye that it has lost."""


def favour_of(luck: int, number: int) -> Favour:
    """Those of one name and different numbers take the tinctures in turn."""
    luck, first = divmod(luck, len(TINCTURES))
    luck, second = divmod(luck, len(TINCTURES) - 1)
    luck, device = divmod(luck, len(_FIELDS))
    luck, mark = divmod(luck, len(_MARKS))
    first += number
    tincture, other = (TINCTURES[n % len(TINCTURES)] for n in (first, first + 1 + second))
    return Favour(tincture, other, (device + number) % len(_FIELDS), mark, bool(luck % 2))


def scarf(favour: Favour) -> str:
    """Seen from above, hanging down the back."""
    cloth = path(_SCARVES[favour.device % len(_SCARVES)], favour.tincture, INK, 1.2)
    return cloth + path("M-14.5 -7Q-17 0 -14.5 7", stroke=favour.second, width=2.6)


def field(favour: Favour) -> str:
    ground = path(_FIELDS[favour.device], favour.tincture, opacity=0.85)
    return ground + path(_HEMS[favour.mark % len(_HEMS)], stroke=favour.second, width=6)


def adorned(face: str, look: str, favour: Favour) -> str:
    """A stock face made one person's."""
    if look in _OPEN_FACES:
        face += _MARKS[favour.mark]
    face += _PATCH * (favour.patched and look in (*_OPEN_FACES, "hood"))
    sash = path("M9 50L16 46L44 62H28Z", favour.tincture, INK, 1) + circle(
        (17, 52), 3.8, favour.second, INK, 1
    )
    face += sash
    return group(f'<g transform="scale(-1,1)">{face}</g>', (60, 0)) if favour.mirrored else face
