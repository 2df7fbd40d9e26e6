"""The ladder's maps, and the program that trains the master."""

from random import Random

import numpy as np
import pytest

from game.ai.judgement.decision import fitted
from game.ai.judgement.foresight import LEARNED, Foreseer, learned, read_network
from game.ai.judgement.scene import Scene
from tests.ai.positions import position, unit
from tools.simulate.grounds import STAKES, ground
from tools.simulate.tuning import sheets
from tools.simulate.tuning.chronicle import Chronicle, Chronicler, Step, Trial
from tools.simulate.tuning.fitting import fit
from tools.simulate.tuning.learning import leads_of, learn
from tools.simulate.tuning.network import Batches, Reckoning, arrays_of


def test_the_ladder_gives_both_sides_one_warband_and_never_reports_on_a_tuning_map():
    tuning, reporting = (ground(STAKES["goals"], 1, 0, tuning=it) for it in (True, False))
    assert tuning.grid != reporting.grid
    ours, theirs = (
        [u.profile.type for u in reporting.units if u.profile.side == s.id] for s in reporting.sides
    )
    assert sorted(ours) == sorted(theirs)


def _scene(lead, wind):
    fighters = [{"always": 1, "ours": 0}, {"always": 1, "ours": 1}]
    pairs = [(0, 1, {"always": 1}), (1, 0, {"always": 1})]
    return Scene(["x", "a"], fighters, [{}, {}], pairs, {"always": 1, "wind": wind}, lead, 0.3)


def _tug_of_war(random, gust=0.0):
    """A point of `worth` pulls the rope by 1, of `cunning` by 0.5, and of `bluster` not at all."""
    lead, steps, wind = 0.0, [], random.choice((-1, 1))
    while abs(lead) < 8:
        luck = random.gauss(0, 1)
        change = {sign: random.gauss(0, 0.7) for sign in ("worth", "cunning", "bluster")}
        trials = [Trial("plan", {"always": 1}, change)]
        trials += [Trial(kind, {"always": 1}, {"worth": random.gauss(0, 1)}) for kind in sheets.KINDS[1:]]
        steps.append(Step(_scene(lead, wind), {}, len(steps), lead, trials, {"harm": luck}))
        lead += luck + change["worth"] + change["cunning"] / 2 + gust * wind
    return Chronicle(steps, [], [], float(lead > 0))


def _sheets(folder, battles):
    paths = [folder / f"{number}.battle" for number in range(len(battles))]
    for path, battle in zip(paths, battles, strict=True):
        sheets.write(path, battle)
    return sheets.read(paths)


def test_the_fit_finds_what_each_sign_is_really_worth(tmp_path):
    random = Random(1)
    weights = fit(_sheets(tmp_path, [_tug_of_war(random) for _ in range(200)]))["plan"]["always"]
    assert weights["cunning"] == pytest.approx(0.5, abs=0.15)
    assert weights.get("bluster", 0) == pytest.approx(0, abs=0.15)


def test_a_new_foresight_learns_what_the_plain_lead_does_not_show(tmp_path):
    random = Random(1)
    foresight = Foreseer(learn(_sheets(tmp_path, [_tug_of_war(random, 0.5) for _ in range(120)]), None, 8))
    behind, ahead = (foresight.leads([_scene(0.0, wind)], [{}])[0] for wind in (-1, 1))
    assert ahead - behind > 2.5


def test_a_chronicle_notes_the_winner_and_whose_the_luck_was():
    whole, frail = unit("a", "axeman", "g4"), unit("x", "bandit", "j4", "foe", "hp = 1")
    scenario = position(whole, frail, format=2).scenario
    battle = Chronicler(scenario, {kind: {} for kind in sheets.KINDS}, None, 1).play()
    assert battle.result == 1
    assert battle.steps[-1].luck["kill"] > 0
    assert [(turn.unit, turn.target) for turn in battle.turns] == [("a", "x")]


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    battle = Chronicler(ground(("hold",), 1, 0, tuning=True), fitted(), learned(), 1).play()
    return _sheets(tmp_path_factory.mktemp("held"), [battle])


def test_the_training_foresees_the_same_as_the_game(held):
    leads = leads_of(arrays_of(read_network(LEARNED), held), Batches(held))
    assert leads == pytest.approx(held.tables["steps"].column("foreseen"), rel=0.002, abs=0.1)
    assert np.abs(leads - held.tables["steps"].column("lead")).mean() > 1


def test_each_layers_slopes_are_those_of_the_loss(held):
    random, batch = np.random.default_rng(1), Batches(held).of(np.arange(6))
    arrays = {layer: rows.astype(float) for layer, rows in arrays_of(None, held).items()}
    reckoned = Reckoning(arrays, batch)
    of_leads, of_blows = random.normal(size=6), random.normal(size=reckoned.blows.shape)
    slopes = reckoned.slopes(of_leads, of_blows, np.zeros_like(reckoned.shares))

    def loss(changed):
        found = Reckoning(arrays | changed, batch)
        return found.leads @ of_leads + (found.blows * of_blows).sum()

    for layer, rows in arrays.items():
        nudge = 1e-7 * random.normal(size=rows.shape)
        change = loss({layer: rows + nudge}) - loss({layer: rows - nudge})
        assert change == pytest.approx(2 * (slopes[layer] * nudge).sum(), rel=1e-3), layer
