"""The master's foresight: its packed sums, what it is shown, and what it has learned."""

from random import Random

import pytest

from game.ai.evaluation.weights import SCENE
from game.ai.judgement.decision import fitted
from game.ai.judgement.foresight import LEARNED, learned, read_network
from game.ai.judgement.layers import ONE, PackedLayer
from game.ai.players.master import plan_decision
from game.model.orders import Strike
from tests.ai.positions import position, unit

HOLD = '[[goals]]\nside = "foe"\nkind = "hold"\nzone = "yard"\nrounds = 3\n[zones]\nyard = "h3:j5"'


def _choice(*units, more=""):
    return plan_decision(position(*units, more=more, format=2).state, fitted(), learned())


def _best_lead(*units):
    decision, scenes = _choice(*units)
    return max(learned().leads(scenes, decision.signs))


def test_packed_sums_equal_plain_ones_whatever_their_signs():
    random = Random(1)
    for _ in range(50):
        rows = [[random.randint(-9 * ONE, 9 * ONE) for _ in range(5)] for _ in range(7)]
        inputs = [random.choice((0, random.randint(-40 * ONE, 40 * ONE))) for _ in rows]
        layer = PackedLayer(rows)
        plain = [sum(size * row[n] for size, row in zip(inputs, rows, strict=True)) for n in range(5)]
        assert list(layer.read(layer.weigh(inputs))) == plain


def test_a_measure_that_a_layer_does_not_know_counts_for_nothing():
    layer = PackedLayer([[ONE, -2 * ONE]], ["known"])
    assert layer.read(layer.weigh_named([("known", 0.5), ("new", 3)])) == (ONE**2 // 2, -(ONE**2))


def test_the_shipped_network_knows_every_measure_of_a_scene():
    cast = unit("a", "sergeant", "f4"), unit("b", "archer", "e3"), unit("x", "axeman", "i4", "foe")
    (decision, scenes), network = _choice(*cast, more=HOLD), read_network(LEARNED)
    assert len(scenes) == len(decision.options) > 1
    for scene, signs in zip(scenes, decision.signs, strict=True):
        assert {*scene.field, *signs} - {"foresight"} <= set(network.field)
        assert {name for each in (*scene.fighters, *scene.fortunes) for name in each} <= set(network.fighter)
        assert {name for _, _, each in scene.pairs for name in each} <= set(network.pair)


def test_a_scene_shows_the_blow_of_its_own_plan():
    foes = unit("x", "bandit", "g3", "foe"), unit("y", "bandit", "g5", "foe")
    decision, scenes = _choice(unit("a", "axeman", "f4"), unit("b", "levy", "d4"), *foes)
    struck = set()
    for orders, scene in zip(decision.options, scenes, strict=True):
        blows = [it.target for it in orders if isinstance(it, Strike) and it.kind in ("attack", "charge")]
        hit = [unit for unit, fortune in zip(scene.units, scene.fortunes, strict=True) if "hit" in fortune]
        assert hit == blows[:1]
        struck.update(hit)
    assert struck == {"x", "y"}


def test_it_foresees_more_with_its_friends_at_hand_than_with_them_far_off():
    actor, foes = (
        unit("a", "axeman", "m4"),
        [unit(n, "axeman", at, "foe") for n, at in (("x", "n4"), ("y", "n5"))],
    )
    near, far = (_best_lead(actor, unit("b", "axeman", at, more="speed = 15"), *foes) for at in ("m5", "a1"))
    assert near > far + 1


@pytest.mark.parametrize("hp", [1, 900])
def test_fighters_out_of_all_scale_sway_no_plan_without_limit(hp):
    dragon = unit("x", "dragon", "j3", "foe", f"hp = {hp}")
    decision, _ = _choice(unit("a", "knight", "f4", more="hp = 900"), unit("b", "levy", "d4"), dragon)
    assert all(abs(signs["foresight"]) <= SCENE.most_sway for signs in decision.signs)
