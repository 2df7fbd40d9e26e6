from gettext import NullTranslations

import pytest

from game.words import translation


@pytest.fixture(autouse=True)
def english_again():
    yield
    translation.use(NullTranslations())


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    """The game's languages are those in this folder, and nothing asks for one."""
    monkeypatch.setattr("game.storage.languages.catalogues.LANGUAGES", tmp_path / "languages")
    monkeypatch.setattr("sys.platform", "linux")
    for name in ("ATBAY_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "languages"
