import pytest

from tests.ui.driver import leave_unpainted


@pytest.fixture(autouse=True)
def unpainted(monkeypatch):
    leave_unpainted(monkeypatch)
