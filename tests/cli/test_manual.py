"""The manual's links lead somewhere, and its examples run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from game import SCENARIOS
from game.cli.app import app

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link, _, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)(#([^)]*))?\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / link if link else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-") for words in headings]


def test_the_architectures_example_plays_a_battle(capsys):
    exec(*blocks("docs/architecture.md", "python"), {})
    assert capsys.readouterr().out.startswith("Ended(winner=")


def test_the_referees_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SCENARIOS / "puzzles", "scenarios/puzzles")
    solving, simulating = (shlex.split(block)[1:] for block in blocks("docs/referee.md", "sh"))
    assert "Victory to Brannoc" in CliRunner().invoke(app, solving).stdout
    assert CliRunner().invoke(app, [*simulating, "--battles", "1"]).exit_code == 0
    assert Path("falls.png").exists()


def test_every_command_takes_a_campaign_by_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("toll").mkdir()
    for text in blocks("docs/campaigns.md", "toml")[:4]:
        Path("toll", text.split()[1]).write_text(text, encoding="utf-8")
    opened = []
    monkeypatch.setattr("game.ui.app.run", opened.append)
    assert CliRunner().invoke(app, ["edit", "toll"]).exit_code == 0
    assert opened
    assert "Brenna" in CliRunner().invoke(app, ["referee", "toll", "-"], input="show\n").stdout
