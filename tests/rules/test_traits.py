import pytest
import toml_rs

from game import ASSETS
from game.model.checks import total
from game.model.questions import Attack
from game.play import saves
from game.rules.attacks import attack_check, damage_check
from game.rules.traits import stock_traits
from game.storage.scenario import ScenarioError
from tests.boards import fighter, played, refusals, scenario


def duel(trait, mine=True, more=""):
    own = 'hp = 30, traits = ["odd"]'
    people = (
        fighter("a", "red", "a1", more=own if mine else "hp = 30"),
        fighter("b", "blue", "b1", more="hp = 30" if mine else own),
    )
    return scenario(*people, more=f"{more}\n[traits.odd]\n{trait}")


def checks(session):
    state, attack = session.state, Attack("a", "b")
    pair = state.fighters["a"], state.fighters["b"]
    return attack_check(state, *pair, attack), damage_check(state, *pair, attack, False)


def test_a_bonus_counts_under_its_label_only_while_its_conditions_hold():
    start = duel('name = "Spite"\nbonuses = [{ on = "attack", add = 3, when = "Foe prone" }]')
    assert checks(played(start))[0].roll.modifiers == ()
    floored = played(start, "say a aim legs; dice a attack 18; dice b will 1; a attack b")
    assert checks(floored)[0].roll.modifiers == (("Spite", 3),)


def test_the_target_has_a_say_in_its_armour_and_its_damage():
    trait = 'bonuses = [{ on = "ac", add = 2 }, { on = "damage_taken", add = -3 }]'
    attack, damage = checks(played(duel(trait, mine=False)))
    assert (total(attack.against), damage.roll.bonus) == (12, -3)


def test_costs_immunities_and_provoking_follow_the_data():
    assert refusals(duel('costs = { defend = "move" }'), "a attack b; a defend") == []
    assert refusals(duel('description = "None."'), "a attack b; a defend") == ["no_action"]
    assert refusals(duel('immune = "disarm"', mine=False), "a disarm b") == ["immune"]
    assert played(duel('unprovoking = "move"'), "a move a2 a3").state.fighters["a"].health.hp == 30
    assert played(duel('description = "None."'), "a move a2 a3").state.fighters["a"].health.hp < 30
    steady = played(
        duel('immune = "prone"', mine=False), "say a aim legs; dice a attack 18; dice b will 1; a attack b"
    )
    assert not steady.state.fighters["b"].stance.prone


def test_an_authors_trait_travels_in_a_save(tmp_path):
    session = played(duel('bonuses = [{ on = "attack", add = 5 }]'))
    assert checks(saves.load(saves.save_to(session, tmp_path / "odd.json")))[0].roll.bonus == 5


@pytest.mark.parametrize(
    ("trait", "cause"),
    [
        ('bonuses = [{ on = "atack", add = 1 }]', "did you mean `attack`"),
        ("bonuses = [{ add = 1 }]", "has no `on`"),
        ('bonuses = [{ on = "ac" }]', "adds nothing"),
        ('bonuses = [{ on = "initiative", add = 1, when = "prone" }]', "takes no `when`"),
        ('costs = { end = "move" }', "unknown order `end`"),
    ],
)
def test_a_faulty_trait_is_named(trait, cause):
    with pytest.raises(ScenarioError, match=cause):
        duel(trait)


def test_the_stock_traits_pass_the_checks_that_authors_meet():
    text = (ASSETS / "traits.toml").read_text(encoding="utf-8")
    for id in toml_rs.loads(text)["traits"]:
        start = scenario(
            fighter("a", "red", "a1", more=f'hp = 1, traits = "{id}"'), fighter("b", "blue", "b1"), more=text
        )
        assert start.units[0].profile.own_traits == (stock_traits()[id],)
