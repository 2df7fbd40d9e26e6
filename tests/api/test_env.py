import os
import re
import subprocess
import sys
from random import Random
from unittest.mock import patch

import numpy as np
import pytest

from game import RULES_PAGE, api

with patch.dict(os.environ):  # importing it changes the audio driver, which other tests need
    from pettingzoo.test import api_test, seed_test

SCRAP = """
format = 2
map = '''
..^.
.*..
'''
units = [
  { id = "a", side = "red", at = "a1", hp = 9, weapons = ["longspear", "dagger"], initiative = 2 },
  { id = "b", side = "blue", at = "d1", hp = 6, weapons = ["javelin", "javelin"], initiative = 1 },
]
goals = [
  { side = "blue", kind = "reach", zone = "a2" },
  { side = "red", kind = "survive", rounds = 2 },
]
rules = { round_limit = 6 }

[[triggers]]
on = "round"
round = 2
reinforce = [{ id = "c", type = "wolf", side = "blue", at = "d2" }]
"""


@pytest.fixture
def scrap(tmp_path):
    (tmp_path / "scrap.toml").write_text(SCRAP, encoding="utf-8")
    return tmp_path / "scrap.toml"


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("seats", [None, {"blue": "recruit"}])
def test_it_passes_pettingzoos_own_tests(scrap, seats):
    api_test(api.env(scrap, seats), num_cycles=100)
    seed_test(lambda: api.env(scrap, seats), num_cycles=50)


def test_the_mask_holds_just_the_legal_answers_and_the_end_pays_the_winner(scrap):
    env, results = api.env(scrap), set()
    for seed in range(8):
        env.reset(seed=seed)
        random, paid = Random(seed), {}
        for agent in env.agent_iter():
            seen, paid[agent], over, _, _ = env.last()
            legal, state = np.flatnonzero(seen["action_mask"]), env.session.state
            assert {env.answers[action] for action in legal} == set(api.legal_answers(state))
            assert not env.observe({"red": "blue", "blue": "red"}[agent])["action_mask"].any()
            env.step(None if over else random.choice(legal))
        results.add(winner := state.ended.winner)
        assert paid == {side: 1 if side == winner else -1 if winner else 0 for side in ("red", "blue")}
    assert len(results) > 1


def test_each_side_sees_itself_as_the_friend(scrap):
    env = api.env(scrap)
    env.reset(seed=0)

    def marked(agent, plane):
        return np.argwhere(env.observe(agent)["observation"][:, :, env.planes.index(plane)]).tolist()

    assert marked("red", "friend") == marked("blue", "foe") == marked("blue", "asked") == [[0, 0]]
    assert marked("red", "their_zone") == marked("blue", "our_zone") == [[1, 0]]
    assert (marked("red", "fires"), marked("red", "shoots")) == ([[1, 1]], [[0, 3]])


def test_what_cannot_be_played_is_refused_by_name(scrap):
    env = api.env(scrap, render_mode="ansi")
    env.reset(seed=0)
    with pytest.raises(ValueError, match="`red` gave action 0, which its mask rules out"):
        env.step(0)
    assert env.render().startswith("Round 1")
    with pytest.raises(ValueError, match="unknown side `rde`"):
        api.env(scrap, {"rde": "random"})
    with pytest.raises(ValueError, match="leave one out"):
        api.env(scrap, {"red": "random", "blue": "random"})


def test_without_the_extra_the_rest_of_the_api_works_and_says_what_to_install():
    code = "import sys; sys.modules['numpy'] = None; from game import api; api.start('duel'); api.env('duel')"
    assert (
        "`env` extra" in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    )


def test_the_docs_example_beats_random(capsys):
    page = RULES_PAGE.with_name("bots.md").read_text(encoding="utf-8")
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert int(capsys.readouterr().out.split()[1]) >= 8
