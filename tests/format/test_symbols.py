import pytest

from game.model.grid import TERRAIN
from game.rules.setup.muster import opening_state
from game.storage.scenario import parse_scenario

TEXT = """format = 1
name = "Yard"
map = ".{symbol}."
units = [{{ type = "bandit", side = "blue", at = "a1" }}, {{ type = "bandit", side = "orange", at = "c1" }}]
triggers = [{{ on = "round", round = 2, terrain = {{ at = "b1", to = "{to}" }} }}]
"""


@pytest.mark.parametrize("symbol", TERRAIN)
def test_a_terrain_is_read_by_its_symbol_in_either_case_or_by_its_name(symbol):
    by_symbol = parse_scenario(TEXT.format(symbol=symbol.swapcase(), to=symbol.swapcase()))
    assert opening_state(by_symbol).grid.rows == (f".{symbol}.",)
    assert by_symbol.triggers == parse_scenario(TEXT.format(symbol=symbol, to=TERRAIN[symbol][0])).triggers
