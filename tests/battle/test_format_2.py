"""What the window tells a player of format 2's rules, before they act and as they choose."""

import pytest

from game.engine.plans import Planner
from game.model.events import Forced, Plunged, Threw
from game.model.numbers import OVERREACH_AC
from game.model.orders import END, Strike
from game.play.session import Session
from game.rules.bodies import guard_for
from game.rules.fire import FIRE
from game.storage.scenario import find_scenario, load_scenario, usual_rules
from game.ui.board import BoardView
from game.words.glossary import terms, terms_in
from game.words.log import Log
from game.words.terms import dice_name, signed
from tests.battle.table import Table
from tests.boards import FIELD, fighter, played, squares
from tests.rules.test_format_2 import scenario, typed


def sit(*fighters, row=None, script="", **options):
    """`row` is the third of the field."""
    rows = FIELD.split()
    rows[2] = row or rows[2]
    return Table(played(scenario(*fighters, board="\n".join(rows)), script), **options)


ANN, BOB = fighter("ann", "a", "c3"), fighter("bob", "b", "d3")
SPEAR = fighter("spear", "b", "f3", "longspear")
DRAGON = typed("dragon", "dragon", "b", "a2")


@pytest.mark.parametrize(
    ("ground", "label", "words"),
    [
        (".", "Ends up here", "is moved to e3"),
        ("#", "No room", "falls prone"),
        ("*", "Into the fire", "into the fire at e3"),
        ("~", "Over the edge", "over the edge at e3"),
    ],
)
def test_a_shove_shows_where_the_foe_goes_and_what_meets_it(ground, label, words):
    table = sit(ANN, BOB, row=f"....{ground}.....")
    table.play("Shove")
    table.move(table.at("bob"))
    (pin,) = table.screen.hud.overlays().forced.pins
    assert (pin.at, pin.label) == (*squares("e3"), label)
    assert table.shows(words)


@pytest.mark.parametrize(
    ("row", "words"), [("..........", "falls prone at d3"), ("...*......", "falls prone in the fire at d3")]
)
def test_a_hook_says_where_the_foe_falls(row, words):
    table = sit(typed("ann", "billman", "a", "c3"), fighter("bob", "b", "e3"), row=row)
    table.play("Hook")
    table.move(table.at("bob"))
    assert table.shows(words) and not table.shows("no room")


def test_one_click_shoves_from_the_side_that_faces_the_drop():
    strong = fighter("ann", "a", "d1", more="hp = 30, bab = 30")
    table = sit(strong, fighter("bob", "b", "d3", "shortbow"), row="....x.....")
    table.play("Shove", "bob")
    assert table.events(Forced)[0].to == squares("e3")[0]
    assert table.events(Plunged)
    assert BoardView(table.state, (0, 0, 99, 99))._stage.actors["bob"].alpha == 0


def test_a_feint_says_what_it_wins_and_risks():
    table = sit(SPEAR, fighter("ann", "a", "d3"), script="spear ward; spear end")
    table.play("Feint")
    table.move(table.at("spear"))
    assert table.shows(f"Win, and its ward is spent. Lose, and you are {signed(OVERREACH_AC)} AC")


@pytest.mark.parametrize("ready", [True, False])
def test_a_charge_is_told_of_a_braced_spear(ready):
    table = sit(SPEAR, fighter("ann", "a", "a3"), script="spear ward;" * ready + "spear end")
    table.play("Charge")
    table.move(table.at("spear"))
    assert table.shows("Braced spear") == ready


ONLY_WARD = {"opportunity": "never", "ward": "always_ask"}


@pytest.mark.parametrize(("path", "offered"), [(["e3"], True), (["e3", "e1"], False)])
def test_the_wards_prompt_speaks_of_the_blow_only_if_it_may_be_taken(path, offered):
    tough = fighter("ann", "a", "c3", more="hp = 99, natural_armour = 30")
    table = sit(SPEAR, tough, script="spear ward; spear end", policies=ONLY_WARD)
    for square in path[:-1]:
        table.click(table.at(square), button=3)
    table.play(path[-1])
    assert table.asked == ("spear", "ward")
    assert table.shows("or take the blow") == offered


def test_a_ward_is_not_said_to_keep_against_a_swarm():
    pair = typed("spear", "levy", "b", "f3"), typed("rats", "swarm", "a", "c3", 1)
    table = sit(*pair, script="spear ward; spear end", policies=ONLY_WARD)
    table.play("e3")
    assert table.shows("You lose the ward")


def test_a_drilled_spearman_is_told_that_he_can_still_ward():
    table = sit(
        typed("ann", "town_guard", "a", "b3"), fighter("bob", "b", "d3", more="hp = 99, initiative = 0")
    )
    table.play("bob")
    assert table.shows("can still pay for: ward")


def test_fire_is_named_pinned_and_warned_of():
    table = sit(ANN, SPEAR, row=".*........")
    table.move(table.at("b3"))
    assert [pin.kind for pin in table.screen.hud.overlays().route.pins] == ["fire"]
    assert table.shows("Fire. It deals")
    assert table.shows(f"Ending the turn in the fire burns for {dice_name(*FIRE)}")


def test_a_breath_is_previewed_as_it_is_drawn_and_warns_whoever_stands_in_it():
    table = sit(DRAGON, fighter("ann", "a", "g3", more="hp = 30, initiative = 0"))
    table.play("Breathe")
    table.move(table.at("ann"))
    planned = table.screen.hud.overlays().cone
    table.play("ann", "End turn")
    assert planned == set(table.state.fighters["dragon"].stance.breath) != set()
    assert table.shows("You stand in the breath of")
    table.move(table.at("j1"))
    assert not table.shows("in the breath of")


def test_an_approach_ends_beside_a_drawn_breath_rather_than_in_it():
    session = Session(load_scenario(find_scenario("dragon")), {"monsters": "human"})
    while session.state.turn.unit != "dragon":
        session.answer(END)
    session.answer(Strike("breathe", "marcus"))
    session.answer(END)
    walk, _blow = Planner(session.state).strike("attack", "dragon").orders
    breath = session.state.fighters["dragon"].stance.breath
    assert walk.path[0] in breath and walk.path[-1] not in breath


def test_a_body_goes_by_its_own_names_on_the_card_the_prompt_and_the_log():
    archer = fighter("ann", "a", "j3", "longbow", "hp = 30, initiative = 30")
    table = sit(archer, DRAGON, policies={"aim": "ask"})
    table.move(table.at("dragon"))
    assert table.shows("Hit the belly") and "Aim at the throat" in table.labels()
    table.play("dragon")
    assert table.shows("leaves the belly open")
    table.play("Throat")
    assert any(
        "throat (belly open)" in line for line in Log(table.state.scenario).lines(table.session.events)
    )


def test_an_opening_says_what_its_guard_gives_and_the_card_when_it_is_held():
    pair = fighter("ann", "a", "c3", more="hp = 99"), fighter("bob", "b", "d3", more="hp = 99, will = 30")
    table = sit(*pair, policies={"open": "ask"})
    table.play("bob")
    assert table.shows(f"{signed(guard_for(table.state.rules, 'legs').bonus)} melee damage")
    table.play("Legs", "End turn", "Open the legs")
    assert table.shows("Now: high guard")
    table.play("Open the head")
    assert table.shows("If attacked: low guard")


def test_a_click_on_a_foe_at_its_throat_steps_away_and_throws():
    table = sit(fighter("ann", "a", "c3", "javelin"), BOB)
    table.play("bob")
    assert [order.kind for order in table.orders] == ["step", "attack"]
    assert table.orders[-1] == Strike("attack", "bob") and table.events(Threw)


def test_each_term_of_format_2_is_found_and_told_in_two_sentences():
    rules = usual_rules(2)
    old = {each.meaning for each in terms()}
    for each in (each for each in terms(rules) if each.meaning not in old):
        name = {"Guard": "long guard"}.get(each.name, each.name)
        assert [found for _, _, found in terms_in(f"a {name}.", rules)] == [each]
        assert each.meaning.count(". ") <= 1
