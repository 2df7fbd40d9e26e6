"""A fighter's name on the board."""

import pytest

from game.ui.board import plates
from tests.ui.driver import Driver


@pytest.mark.parametrize(("name", "stacked"), [("Ada", False), ("Stranger", True), ("Deserter 2", True)])
def test_a_name_between_two_neighbours_is_written_whole(name, stacked, monkeypatch):
    Driver(blind=True)
    written, render = [], plates.text.render
    monkeypatch.setattr(
        plates.text, "render", lambda words, *how: written.append(words) or render(words, *how)
    )
    plate, roomy = (plates.name_plate(name, "blue", 20, 20, width, 11, False) for width in (44, 200))
    assert plate.width <= 44 and written.count(name) == 2
    assert (plate.height > roomy.height) == stacked
