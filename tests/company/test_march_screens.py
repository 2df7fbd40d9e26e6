"""The March in the window: from the title to a battle, away from it, and back after quitting."""

import re

import pytest
from msgspec.structs import replace

from game.model.events import Ended
from game.model.orders import Act
from game.model.state import Agenda, Contention
from game.play.march.events import outcome_of
from game.play.march.keeping import Keeper
from game.play.march.run import March
from game.rules.people.growth import injured, member_of
from game.ui.art.portraits import portrait
from game.ui.board.labels import _NAMES_FROM
from game.ui.kit.layout import Box
from game.ui.march.battle import MarchBattle
from game.ui.march.scenes import Glimpse, scene_of
from game.ui.march.stakes import StakesPanel
from game.ui.march.trek import Trek
from game.ui.march.withdrawal import WithdrawalScreen
from game.words.orders import kind_meaning
from tests.march.marches import ATLAS, at_battle, at_event, begun, changed, on_the_road, to_our_turn
from tests.march.test_rout import with_one_left
from tests.march.test_run import ended
from tests.ui.driver import Driver, leave_unpainted
from tools.screens.rows import march as rows


@pytest.fixture
def game(monkeypatch):
    leave_unpainted(monkeypatch)
    return Driver(blind=True)


def test_a_typed_seed_sets_out_and_the_title_then_continues_that_march(game):
    game.click("The March")
    game.click("The Hedgers")
    game.click("An easier march")
    game.top.type_seed("12x")
    game.step()
    assert "A seed is a number" in game.hover("Begin")
    game.top.type_seed(" 12 345")
    game.step()
    game.click("Begin")
    while game.top.march.stage == "told":
        game.press("return")
    game.press("2")
    run = game.top.march.run
    assert (run.seed, run.start, run.rank, run.stage) == (12345, "hedgers", 0, "muster")
    game.press("escape")
    game.click("Continue")
    assert game.top.march.run == run


def test_a_battle_has_no_load_and_comes_back_as_it_was_left(game):
    rows.march_battle(game.app, False)
    game.until(lambda: game.top.command.intent)
    before = game.top.session.state
    game.top.command.give(Act("defend"))
    game.step()
    state = game.top.session.state
    assert state != before
    game.top.pause()
    game.step()
    assert not {"Save", "Load", "Restart"} & set(game.labels())
    game.click("Quit to title")
    game.click("Continue")
    assert isinstance(game.top, MarchBattle) and game.top.session.state == state


def test_giving_up_the_field_shows_its_price_and_then_costs_it(game):
    rows.march_battle(game.app, False)
    game.until(lambda: game.top.command.intent)
    heart = game.top.trek.march.run.heart
    game.step(2)
    game.click("Retreat")
    assert game.shows(f"It will have {heart - 1} left")
    game.click("Retreat")
    run = Keeper().load().run
    assert (run.heart, run.stage, run.chronicle[-1].result) == (heart - 1, "spoils", "withdrew")


def test_a_march_that_is_over_is_not_offered_on_the_title(game):
    rows.march_ending(game.app, False)
    game.step()
    game.click("Main menu")
    assert "Continue" not in game.labels()


def test_a_battle_opens_with_everyone_in_view_and_named(game):
    rows.march_battle(game.app, False)
    game.step(2)
    camera = game.top.board.camera
    assert camera.square >= _NAMES_FROM
    assert all(camera.clear.contains(camera.rect_of(f.at)) for f in game.top.session.state.standing)


def test_a_beaten_enemy_is_let_go_after_a_word_on_the_second_goal(game):
    march, session = with_one_left("hill", "chest")
    keeper = Keeper()
    keeper.begin(march)
    keeper.session = lambda _march: session
    Trek(game.app, keeper, march).show()
    game.until(lambda: "Let them go" in game.labels())
    assert "Strongbox" in [zone.label for zone in game.top.hud.overlays().zones]
    game.click("Let them go")
    assert game.shows("You also give up the second goal")
    game.click("Let them go")
    assert Keeper().load().run.chronicle[-1].result == "won"


def test_the_price_of_a_retreat_allows_for_a_bearer_who_is_caught(game):
    march = begun(at_battle("hill", heart=2))
    session = to_our_turn(march.session())
    bearer, fallen, *others = march.run.party
    x, y = session.state.foes(session.state.fighters[bearer])[0].at
    changed(changed(session, at={bearer: (x - 2, y), fallen: (x - 3, y)}), [fallen, *others])
    game.app.push(WithdrawalScreen(Trek(game.app, Keeper(), march), session))
    game.step()
    assert game.shows("if the bearer falls")
    panel = StakesPanel(march)
    panel.look(session)
    assert panel.lines[0].text == "If all fall, the march ends"


def test_a_lost_eye_shows_on_the_face():
    person = at_battle().company.people[0]
    person = replace(person, profile=replace(person.profile, look="braid"))
    faces = (
        portrait(member_of(each).profile, "blue", 60).get_view().raw
        for each in (person, injured(person, ATLAS.lore.injuries["lost_eye"]))
    )
    assert len(set(faces)) == 2


def test_the_view_backs_away_when_the_fight_spreads(game):
    march = begun(at_battle("hill"))
    keeper = Keeper()
    keeper.begin(march)
    Trek(game.app, keeper, march).show()
    game.until(lambda: game.top.command.intent)
    battle, (first, second, *_others) = game.top, march.run.party
    changed(battle.session, at={first: (1, 0), second: (1, battle.session.state.grid.height - 1)})
    camera, near = battle.board.camera, battle.board.camera.square
    battle.board.show(battle.session.state)
    game.step(3)
    assert camera.square < near
    assert all(camera.clear.contains(camera.rect_of(f.at)) for f in battle.session.state.standing)


def test_a_promotion_shows_what_it_would_change_and_when_it_would_count(game, monkeypatch):
    offers = [ATLAS.lore.promotions[id] for id in ("second_rank", "second_wind", "giant_killer")]
    monkeypatch.setattr(March, "promotions", offers)
    rows.show(game.app, on_the_road(owed=(on_the_road().company.people[0].id,)))
    game.step()
    assert game.shows("To hit +5 › +7") and game.shows(kind_meaning("recover"))
    assert game.shows("Larger enemies that may lie ahead:")


@pytest.mark.parametrize("heart", [1, 2])
def test_the_muster_says_when_a_defeat_would_end_the_march(game, heart):
    rows.show(game.app, at_battle(heart=heart))
    game.step()
    assert game.shows("A defeat ends the march") == (heart == 1)


def test_the_muster_names_better_gear_that_was_left_in_the_baggage(game):
    march = at_battle()
    mail = (ATLAS.lore.wares["chainmail"],)
    rows.show(game.app, march.with_company(replace(march.company, baggage=mail)))
    game.step()
    assert game.shows("In the baggage, and better for") and game.shows(": Chainmail")
    for person in march.company.people:
        game.click(f"Take {person.name}")
    game.step()
    assert not game.shows("In the baggage")


def test_a_foe_s_face_gives_its_armour_its_blow_and_its_reach(game):
    rows.show(game.app, at_battle("beast", "giants_kin"))
    game.step()
    tip = next(widget.tip for widget in game.top.focus.widgets if widget.tip.startswith("Little Brother"))
    assert re.search(r"\d+ AC · speed \d+ ft\nGreatclub · \+\d+ · \dd\d\S* · reach 15 ft", tip)


def test_a_hopeless_battle_suggests_a_retreat():
    march = begun(at_battle())
    session, panel = to_our_turn(march.session()), StakesPanel(march)
    for down in ([], [id for id in march.run.party if id != session.state.actor.id]):
        panel.look(changed(session, down))
        assert ("It may be time to retreat" in [line.text for line in panel.lines]) == bool(down)


@pytest.mark.parametrize("winner", ["company", "foes"])
def test_a_lost_field_stays_in_view_until_the_player_leaves_it(game, winner):
    march, keeper = begun(at_battle()), Keeper()
    keeper.begin(march)
    keeper.session = lambda _march: changed(
        march.session(), agenda=Agenda(), contention=Contention(ended=Ended(winner))
    )
    Trek(game.app, keeper, march).show()
    game.step(20, 0.5)
    assert isinstance(game.top, MarchBattle) == (winner == "foes")
    if winner == "foes":
        game.click("Continue")
    assert Keeper().load().stage == "spoils"


def test_an_old_injury_is_not_called_no_injury(game):
    company = at_battle().company
    scarred = injured(company.people[0], ATLAS.lore.injuries["lost_eye"])
    march = begun(at_battle(company=replace(company, people=(scarred,))))
    rows.show(game.app, ended(march, march.side))
    game.step()
    assert game.shows("No new injury")


def test_a_picture_is_shown_in_the_rough_while_it_is_painted(monkeypatch):
    monkeypatch.setattr("game.ui.march.scenes.TerrainPainter.bake", lambda *_: False)
    game, glimpse = Driver(), Glimpse(scene_of(on_the_road(), "camp"))
    game.step()

    def colours():
        glimpse.draw(game.app.gui, Box(0, 0, 200, 140))
        return {tuple(game.app.surface.get_at((x, 70))) for x in range(10, 190)}

    assert len(colours()) == 1
    assert glimpse.update(0) and len(colours()) > 1
    assert glimpse.update(0)


_DISHEARTENING = [
    (id, choice.label)
    for id, event in ATLAS.events.items()
    for choice in event.choices
    if min(choice.outcome.heart, choice.otherwise.heart) < 0
]


@pytest.mark.parametrize(("id", "label"), _DISHEARTENING)
def test_an_event_that_takes_the_last_heart_ends_the_march_unless_it_starts_a_battle(game, id, label):
    choice = next(each for each in ATLAS.events[id].choices if each.label == label)
    seed = next(seed for seed in map(str, range(99)) if outcome_of(choice, seed).heart < 0)
    march, fought = at_event(id, seed, heart=1), bool(outcome_of(choice, seed).battle)
    trek = rows.show(game.app, march)
    game.step()
    game.press(str(march.choices.index(choice) + 1))
    if not fought:
        game.click("Risk it")
    while trek.march.stage == "told":
        game.click("Continue")
    game.step()
    assert (trek.march.stage, trek.march.run.heart) == (("muster", 1) if fought else ("ended", 0))
