import random
import shutil

from typer.testing import CliRunner

from game.cli.app import app
from game.rules.setup.company import battle_scenario, usual_picks
from game.storage.campaign import check_campaign
from tests.format.texts import DUEL, SAMPLES, WHOLE
from tools.stress.mutate import mutated, try_scenario

SCRIPT = """dice ann initiative 20
say bob ward no  # let her in
ann move b2 b3 c3
ann attack bob
show
ann end
bob draw short_sword
dice bob attack 19 4
bob step e3
bob end
"""


def test_a_mutated_scenario_plays_or_is_refused():
    sound = [try_scenario(mutated(WHOLE, random.Random(seed)), answers=4) for seed in range(100)]
    assert 5 < sum(sound) < 95


def test_a_mutated_campaign_builds_its_battles_or_is_refused(tmp_path):
    path = shutil.copytree(SAMPLES / "campaign", tmp_path / "road") / "campaign.toml"
    text, sound = path.read_text(), 0
    for seed in range(50):
        path.write_text(mutated(text, random.Random(seed)), encoding="utf-8")
        entry = check_campaign(path, warn=False)
        assert entry.campaign or entry.faults
        for battle in range(len(entry.campaign.chapters) if entry.campaign else 0):
            sound += bool(
                battle_scenario(entry.campaign, battle, {}, usual_picks(entry.campaign, battle), "hard")
            )
    assert sound > 10


def test_a_mutated_script_gets_an_answer_or_its_line_and_cause(tmp_path):
    scenario, script, codes = tmp_path / "duel.toml", tmp_path / "script.txt", set()
    scenario.write_text(DUEL)
    for seed in range(50):
        script.write_text(mutated(SCRIPT, random.Random(seed)), encoding="utf-8")
        result = CliRunner().invoke(
            app, ["referee", str(scenario), str(script), "--even"], catch_exceptions=False
        )
        assert result.exit_code != 2 or result.stderr.startswith(f"{script}:")
        codes.add(result.exit_code)
    assert codes == {0, 1, 2}
