"""Little pictures of the company on the road, in camp and at market, set out on the game's own board."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect, Surface

from game.model.grid import Grid, Prop, Square
from game.model.march.atlas import WayKind
from game.model.scenario import Scenario, Side, Unit
from game.model.state import State
from game.play.march.run import March
from game.rules.people.growth import member_of
from game.rules.setup.muster import opening_state
from game.ui.art.paint import INK
from game.ui.art.pictures import covering
from game.ui.art.terrain import TerrainPainter
from game.ui.board.stills import peopled
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box


class _Setting(NamedTuple):
    rows: tuple[str, ...]
    """Its brush becomes whatever is rough in the region."""
    props: tuple[Prop, ...] = ()
    people: tuple[Square, ...] = ((6, 3), (4, 3), (2, 3))


_ROAD = "::::::::::"
_CAMP = _Setting(
    ("TT;...;.TT", "T........T", "..........", "..........", ";........;", "T........T", "TT;..;..TT"),
    (Prop("tent", (2, 1), 2, 2), Prop("tent", (6, 1), 2, 2), Prop("campfire", (5, 3))),
    ((3, 3), (4, 4), (2, 5)),
)
_MARKET = _Setting(
    ("T........T", "..........", "..........", _ROAD, _ROAD, "..........", "T;......TT"),
    (
        Prop("house", (1, 1), 3, 2), Prop("house", (6, 1), 3, 2), Prop("well", (5, 2)),
        Prop("wagon", (7, 4), 2, 1), Prop("table", (2, 5), 2, 1), Prop("barrels", (5, 5)),
    ),
    ((5, 3), (3, 4), (1, 3)),
)  # fmt: skip
_WAYSIDES = (
    _Setting(("TTT.;.T:TT", "TT;..T.:.T", "T;.....:..", _ROAD, "...;......", "T.;TT.;..T", "TTTTT..;TT")),
    _Setting(
        ("T;....~~.T", "....;~~~..", "..T...~~;.", "::::::==::", ".;....~~..", "T....;~~.T", "TT..~~~..T")
    ),
    _Setting(
        ("T........T", "..........", "..........", _ROAD, "+++++.++++", "..........", ".........T"),
        (Prop("house", (5, 1), 3, 2), Prop("well", (3, 1)), Prop("wheat", (1, 5), 8, 2)),
    ),
    _Setting(("T;.#####.T", "...#__%#..", ".;.%__%..;", _ROAD, "....;.....", "T.%...;.TT", "TT...;.TTT")),
    _Setting(
        ("^^^^^..;TT", "^^^^..T..T", ";^^.......", _ROAD, "..........", ".;T..^^^^;", "TTT.^^^^^^"),
        (Prop("wagon", (6, 4), 2, 1), Prop("barrels", (7, 2))),
    ),
)  # fmt: skip


def scene_of(march: March, kind: WayKind, place: str = "") -> State:
    """An event has the same picture on its offer and on its pages, by its `place`."""
    luck, scatter = Random(place), march.region.country.scatter
    setting = {"camp": _CAMP, "market": _MARKET}.get(kind) or luck.choice(_WAYSIDES)
    rough = "~" if "~" in scatter else "%" if "%" in scatter else ";"
    people = luck.sample(march.company.people, len(march.company.people))
    units = (
        Unit(replace(member.profile, side="us", team="us"), at, member.weapons)
        for member, at in zip(map(member_of, people), setting.people, strict=False)
    )
    grid = Grid(tuple(row.replace(";", rough) for row in setting.rows), setting.props)
    return opening_state(Scenario("", grid, (Side("us", "", "us", "blue", "human"),), tuple(units)))


class Glimpse:
    """A board that fills its box. It is painted a little in each frame, and shown in the rough meanwhile."""

    SMALLEST, WORK_MS = 24, 25

    def __init__(self, state: State) -> None:
        self.state = state
        self._size = (0, 0)
        self._painter: TerrainPainter | None = None
        self._picture: Surface | None = None

    def draw(self, gui: Gui, box: Box) -> None:
        if (size := gui.real(box.inset(2)).size) != self._size and gui.shows(gui.real(box)):
            self._size, self._picture, self._painter = size, None, TerrainPainter(self.state.grid)
            self._painter.set_picture(self.state.scenario.map_image)
        gui.plate(box, "#d9c89e", INK, 2, 2)
        if self._picture:
            gui.image(box, self._picture)

    def update(self, _seconds: float) -> bool:
        if not (painter := self._painter):
            return False
        grid, (wide, high) = self.state.grid, self._size
        square = max(self.SMALLEST, -(-wide // grid.width), -(-high // grid.height))
        whole = Rect(0, 0, grid.width * square, grid.height * square)
        painter.bake(whole, (0, 0), square, self.WORK_MS)
        if painter.sharp or not self._picture:
            ground = Surface(whole.size, 0, 32)
            painter.draw(ground, (0, 0), square)
            self._picture = covering(peopled(ground, self.state), self._size)
            self._painter = None if painter.sharp else painter
        return True
