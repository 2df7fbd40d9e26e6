import pytest

from tools.simulate.balance.__main__ import with_tables


@pytest.mark.parametrize("old", ["", "\nold\n\n"])
def test_a_trial_rewrites_its_own_tables_alone(old):
    rest = "<!-- end -->\nprose\n<!-- types -->\n<!-- end -->\n"
    assert with_tables(f"<!-- wards -->\n{old}{rest}", "wards", "new") == f"<!-- wards -->\n\nnew\n\n{rest}"
