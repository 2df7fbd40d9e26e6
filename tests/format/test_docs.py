"""Every example in the authors' pages, and the keys that they promise."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from game.cli.app import app
from game.model.grid import PROPS
from game.model.looks import LOOKS
from game.play.simulate import computer_seats, play_out
from game.rules.orders import ORDERS, ROLL_KINDS
from game.storage.scenario import parse_scenario, stock, to_toml, usual_rules
from game.storage.scenario.check.report import check_scenario
from game.storage.scenario.edit.schema import json_schema
from game.storage.scenario.read.source import Source

DOCS = Path(__file__).parent.parent.parent / "docs"
AUTHORS = ("scenarios", "triggers", "memory", "monsters", "campaigns", "company")


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language="toml"):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def merged(first, second):
    if isinstance(first, dict):
        return first | {key: merged(first.get(key), value) for key, value in second.items()}
    return first + second if isinstance(first, list) else second


def plays(text):
    report = check_scenario(text)
    assert report.faults == ()
    seats = dict.fromkeys(computer_seats(report.scenario), "recruit")
    assert play_out(report.scenario, seats, 1).rounds >= 1


@pytest.mark.parametrize(
    "example", blocks("scenarios") + blocks("triggers") + blocks("monsters"), ids=lambda text: text[:20]
)
def test_each_example_of_the_reference_plays_when_added_to_the_first(example):
    first = blocks("scenarios")[0]
    plays(
        first
        if example == first
        else to_toml(merged(Source(first, "").tables(), Source(example, "").tables()))
    )


def test_the_tutorial_plays_at_every_step_and_its_commands_run(tmp_path, monkeypatch):
    steps = blocks("tutorial")
    for count in range(1, len(steps) + 1):
        plays("\n".join(steps[:count]))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("game.ui.app.App.loop", lambda app: app.step(0.1))
    monkeypatch.setattr("pygame.quit", lambda: None)
    Path("gate.toml").write_text("\n".join(steps))
    for line in "".join(blocks("tutorial", "sh")).splitlines():
        result = CliRunner().invoke(app, shlex.split(line.replace("--battles 100", "--battles 1"))[1:])
        assert result.exit_code == 0, (line, result.output, result.exception)
    assert Path("gate.png").read_bytes().startswith(b"\x89PNG")
    Path("gate.toml").write_text("\n".join(steps).replace("short_sword", "short_sord"))
    assert CliRunner().invoke(app, ["check", "gate.toml"]).stderr == blocks("tutorial", "text")[0]


def test_the_rules_example_shows_the_defaults():
    first, *rest = blocks("scenarios")
    rules = next(block for block in rest if block.startswith("[rules]"))
    assert parse_scenario(first + rules).rules == usual_rules(2)


def test_the_referees_page_names_every_order_and_kind_of_roll():
    assert {
        word for word in (*ORDERS, *ROLL_KINDS) if not re.search(rf"`(UNIT )?{word}\b", page("referee"))
    } == set()


def test_the_reference_names_every_key_and_every_stock_id():
    armoury, text = stock(2), "".join(map(page, AUTHORS))
    schemas = [json_schema(), json_schema(campaign=True)]
    tables = [table for schema in schemas for table in (schema, *schema["$defs"].values())]
    words = {key for table in tables for key in table["properties"]}
    words |= {
        *armoury.types,
        *armoury.weapons,
        *armoury.armour,
        *armoury.bodies,
        *armoury.traits,
        *ORDERS,
        *PROPS,
        *LOOKS,
    }
    assert {word for word in words if not re.search(rf"`{word}`|\b{word} =|\[\[{word}\]", text)} == set()
