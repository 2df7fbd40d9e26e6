"""Reading the fight: the log's lines, the recap, and what may cover what."""

from random import Random

import pytest

from game.model import events as ev
from game.model.orders import END, Walk
from game.play.session import Session
from game.storage.scenario import find_scenario, load_scenario
from game.ui.battle.layout import lay_out
from game.ui.board import Note
from game.ui.board.labels import Labels
from game.words.log import plain
from game.words.log.deeds import Chronicle
from tests.battle.table import Table
from tests.boards import fighter, played, scenario
from tests.rules.test_format_2 import scenario as format_2
from tools.stress.random_battles import legal_answer, random_scenario

STURDY = "hp = 200, will = 30"
SURE = STURDY + ", bab = 20"


def brawl(script="", ann=SURE, bob=STURDY):
    return played(scenario(fighter("ann", "a", "b3", more=ann), fighter("bob", "b", "c3", more=bob)), script)


def told(session):
    chronicle = Chronicle(session.scenario)
    chronicle.follow(list(session.events))
    return chronicle


def blows(table):
    return [w for w in table.top.focus.widgets if w.press and w.label.startswith(("Ann hits", "Ann misses"))]


def test_a_hit_is_one_line_that_opens_into_its_dice():
    before, session = told(brawl()), brawl("ann attack bob", bob="hp = 200, will = -20")
    chronicle = told(session)
    (deed,) = chronicle.deeds[len(before.deeds) :]
    hurt = next(event for event in session.events if isinstance(event, ev.Hurt))
    line = plain(chronicle.line(deed))
    assert line.startswith(f"Ann hits Bob for {hurt.damage}")
    assert line.endswith("wound")
    assert sum(entry.is_roll for entry in chronicle.dice(deed)) >= 3


@pytest.mark.parametrize("seed", range(12))
def test_deeds_lose_no_die_and_are_the_same_however_the_events_arrive(seed):
    session, rng = Session(random_scenario(seed, format=1 + seed % 2), seed=seed), Random(seed)
    for _ in range(120):
        if session.state.question:
            session.answer(legal_answer(rng, session.state))
    whole, growing, events = told(session), Chronicle(session.scenario), []
    for event in session.events:
        events.append(event)
        growing.follow(events)
    assert [deed.events for deed in growing.deeds] == [deed.events for deed in whole.deeds]
    assert all(whole.line(deed) for deed in whole.deeds)
    kept = [id(event) for deed in whole.deeds for event in deed.events]
    last = max(n for n, event in enumerate(events) if id(event) in kept)
    due = [id(event) for event in events[:last] if isinstance(event, ev.Rolled | ev.Hurt | ev.Fell)]
    assert len(set(kept)) == len(kept)
    assert set(due) <= set(kept)
    for deed in whole.deeds:
        if isinstance(deed.head, ev.Attacked):
            assert {e.unit for e in deed.events if isinstance(e, ev.Hurt)} <= {deed.head.attack.target}


def test_a_click_on_a_line_shows_its_dice_and_escape_puts_them_away():
    table = Table(brawl("ann attack bob"))
    assert not table.shows("against AC")
    table.click(blows(table)[0].label)
    assert table.shows("against AC")
    table.press("escape")
    assert table.top is table.screen
    assert not table.shows("against AC")


def test_the_log_stays_in_view_while_a_card_is_shown():
    table = Table(brawl("ann attack bob"))
    line = blows(table)[0].label
    table.move(table.at("bob"))
    assert not blows(table)
    assert table.shows(line)


def test_the_log_follows_again_after_it_has_been_scrolled():
    table = Table(brawl("; ".join(["ann attack bob; ann end; bob end"] * 8)))
    table.move(lay_out(table.app.gui.window).log.center)
    table.wheel(30)
    scroll = table.top.focus.scrolls["log"]
    assert scroll.offset < scroll.limit
    table.play("Defend")
    scroll = table.top.focus.scrolls["log"]
    assert scroll.offset == scroll.limit > 0


def test_a_turn_opens_with_what_happened_since_the_last_and_marks_it_on_the_board():
    session = brawl("ann attack bob; ann end; bob attack ann; bob end", bob=SURE)
    table, hurt = Table(session), [event for event in session.events if isinstance(event, ev.Hurt)][-1]
    strip = next(w.tip for w in table.top.focus.widgets if w.label == "Since your last turn")
    assert f"Bob hits Ann for {hurt.damage}" in strip
    assert "Ann hits" not in strip
    assert table.screen.hud.overlays().moments == (Note("ann", f"−{hurt.damage}"),)
    table.play("Defend")
    assert not table.screen.hud.overlays().moments


def test_the_recap_has_the_engagements_of_a_round_that_began_as_your_turn_ended():
    session = brawl("ann end; bob attack ann; bob end; ann end")
    news = [event for deed in told(session).since_turn_of(frozenset({"bob"})) for event in deed.events]
    assert [event for event in session.events if isinstance(event, ev.Engaged)][-1] in news
    assert not any(isinstance(event, ev.Attacked) for event in news)


def test_a_blow_is_not_followed_by_a_refusal_until_the_foe_is_pointed_at_again():
    table = Table(brawl(ann=STURDY))
    table.play("bob")
    assert not table.shows("No attack is left")
    table.move(table.at("f1"))
    table.move(table.at("bob"))
    assert table.shows("No attack is left")


def test_an_order_on_offer_lies_clear_of_the_board():
    table = Table(brawl("ann draw unarmed"))
    offered = next(widget for widget in table.top.focus.widgets if widget.action == "offered_order")
    assert not table.app.gui.real(offered.box).colliderect(table.screen.board.camera.viewport)


def test_no_tip_covers_the_question_being_asked(monkeypatch):
    table = Table(brawl(), policies={"aim": "ask"})
    table.play("bob")
    assert table.asked == ("ann", "aim")
    layout, gui, laid = lay_out(table.app.gui.window), table.app.gui, []
    answers = [widget for widget in gui.widgets if widget.tip and layout.bar.colliderect(widget.box)]
    assert answers
    monkeypatch.setattr(type(gui), "paragraph", lambda _gui, box, *_rest, **_more: laid.append(box))
    for widget in answers:
        table.hover(widget.box.center)
        table.app.draw()
        assert table.app.explained
        assert laid[-1].bottom <= layout.sheet.top


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_a_wide_map_opens_filling_the_window(size):
    field = "\n".join(["." * 20] * 14)
    table = Table(played(scenario(fighter("ann", "a", "b13"), fighter("bob", "b", "s2"), board=field)), size)
    board = table.screen.board
    board.frame_the_fight()
    assert board.camera.rect_of((0, 0), 20).clip(board.camera.viewport).width > 0.95 * size[0]
    assert board.camera.clear.contains(board.camera.rect_of(table.state.actor.at))


def test_coordinates_are_a_key_and_a_setting():
    table = Table(brawl())
    assert not table.screen.hud.overlays().coordinates
    table.act("coordinates")
    assert table.app.settings.coordinates
    assert table.screen.hud.overlays().coordinates


def test_the_turn_order_has_room_for_a_long_word():
    names = ["Mother Ibbot", "Quartermaster", "Shield-bearer", "Captain Roake", *"ABCDEFGH"]
    crowd = [
        fighter(f"f{n}", "ab"[n % 2], f"{'abcdef'[n // 2]}{1 + 3 * (n % 2)}", more=f'name = "{name}", hp = 9')
        for n, name in enumerate(names)
    ]
    table = Table(played(scenario(*crowd)))
    strip = lay_out(table.app.gui.window).turn_order
    shown = {mark.text for mark in table.app.gui.marks if strip.contains(mark.box)}
    assert {"Ibbot", "Quartermaster", "Shield-bearer", "Roake"} <= shown


def test_the_aim_key_goes_down_the_card():
    table, aims = Table(brawl()), []
    table.move(table.at("bob"))
    for _press in range(6):
        table.press("g")
        aims.append(table.screen.command.intent.aim)
    assert aims == ["head", "main_arm", "off_arm", "torso", "legs", None]


@pytest.mark.parametrize(("weapon", "offered"), [("longspear", False), ("javelin", True)])
def test_a_spent_javelin_is_offered_only_to_one_who_might_want_it(weapon, offered):
    cast = fighter("bob", "b", "f3", "javelin"), fighter("ann", "a", "b3", weapon, STURDY)
    table = Table(played(format_2(*cast), "bob attack ann; bob end"))
    assert any(w.label == "Pick up javelin" for w in table.top.focus.widgets) == offered


@pytest.mark.parametrize(("weapon", "offered"), [("longspear", False), ("dagger", True)])
def test_a_dropped_weapon_is_offered_to_the_armed_only_if_it_is_longer(weapon, offered):
    cast = fighter("bob", "b", "c3", more="hp = 30, bab = 40"), fighter("cy", "a", "b2", weapon)
    script = "say ann opportunity no; bob disarm ann; bob end"
    table = Table(played(scenario(*cast, fighter("ann", "a", "b3", more=STURDY)), script))
    assert table.state.litter.weapons
    assert any(w.label == "Pick up longsword" for w in table.top.focus.widgets) == offered


def test_a_burn_is_told_in_one_line():
    cast = fighter("ann", "a", "a1", more=STURDY), fighter("bob", "b", "e1")
    session = played(format_2(*cast, board=".*...\n....."), "ann move b1")
    chronicle = told(session)
    [hurt] = [event for event in session.events if isinstance(event, ev.Hurt)]
    assert plain(chronicle.line(chronicle.deeds[-1])) == f"Ann burns for {hurt.damage}"


def shipped(name):
    return Table(Session(load_scenario(find_scenario(name))))


def test_a_button_takes_a_click_though_another_panel_has_its_word():
    table = shipped("side_by_side")
    table.step(2)
    ids = [widget.id for widget in table.top.focus.widgets]
    assert len(set(ids)) == len(ids)
    table.play("Delay", "corin")
    assert table.asked == ("corin", "order")


def test_no_tip_comes_up_under_a_mouse_that_lies_where_it_clicked():
    table = Table(brawl(), policies={"opening": "ask"})
    table.play("bob")
    table.move("End turn")
    table.press("1")
    table.settle()
    assert not table.tip()
    table.move("Defend")
    assert table.hover("End turn")


def test_after_the_key_for_the_next_foe_an_order_picked_by_key_finds_a_foe():
    table = Table(brawl())
    table.move((2, 2))
    table.press("n", "c", "2")
    assert table.screen.command.pointing.square == table.state.fighters["bob"].at


def test_what_was_said_is_not_repeated_over_the_board():
    table = shipped("reach")
    table.move(table.at("goblin"))
    assert "".join(table.texts()).count("Click the goblin.") == 1


def test_a_blow_taken_is_one_line_and_a_free_attack_says_so():
    spear = fighter("ann", "a", "b3", "longspear", more=SURE)
    session = played(
        scenario(spear, fighter("bob", "b", "f3", more=STURDY)),
        "ann ward; ann end; say bob blow yes; bob move c3",
    )
    chronicle = told(session)
    taken = [hurt.damage for hurt in session.events if isinstance(hurt, ev.Hurt)][-1]
    lines = [plain(chronicle.line(deed)) for deed in chronicle.deeds]
    assert any(line.startswith("Opportunity: Ann ") for line in lines)
    assert f"Bob takes the blow from Ann for {taken}" in lines
    assert not any("hp left" in line for line in lines)


def test_the_goals_say_which_are_both_needed():
    table = shipped("fair")
    assert table.shows("Bring down Big Tam and hold the square for 2 rounds (0 of 2 held)")


def test_a_still_mouse_plans_nothing_for_ground_that_glides_under_it():
    table = Table(brawl())
    table.play("bob")
    table.screen.board.camera.zoom(3, (0, 0))
    table.step(2)
    assert table.screen.command.pointing.hover is None
    table.move(table.at("bob"))
    assert table.screen.command.pointing.hover == table.state.fighters["bob"].at


@pytest.mark.parametrize("corner", ["topleft", "topright", "bottomleft", "bottomright"])
def test_a_fighter_out_of_view_is_named_on_the_screen_and_clear_of_the_panels(corner, monkeypatch):
    board, names = "\n".join(["." * 26] * 26), []
    at = ("a" if "left" in corner else "z") + ("1" if "top" in corner else "26")
    table = Table(played(scenario(fighter("ann", "a", "m13"), fighter("bob", "b", at), board=board)))
    camera, strays = table.screen.board.camera, Labels.strays
    monkeypatch.setattr(Labels, "strays", lambda own: strays(own) or names.append(own._strayed))
    camera.zoom(20)
    camera.centre_on((12, 12))
    table.app.draw()
    assert camera.clear.contains(names[-1]["bob"])
    assert names[-1]["bob"].inflate(-8, -8).collidelist(camera.panels) < 0


def test_a_goals_count_follows_a_runner_into_its_zone():
    session = Session(load_scenario(find_scenario("gate")), {"watch": "human", "party": "human"})
    table, state = Table(session), session.state
    assert table.shows("(0 of 2)")
    table.screen.board.show(state.imagine(state.fighters["finch"].placed(state.scenario.zones["market"][0])))
    table.app.draw()
    assert table.shows("(1 of 2)")


def test_the_recap_leaves_out_an_engagement_that_is_over():
    runner = fighter("bob", "b", "e2", "dagger", STURDY + ", speed = 60")
    table = Table(
        played(
            scenario(fighter("ann", "a", "c3", more=STURDY), runner), "ann end; bob move d2 c2 b2 b1; bob end"
        )
    )
    assert table.events(ev.Engaged)
    strip = next(w.tip for w in table.top.focus.widgets if w.label == "Since your last turn")
    assert "Bob moves toward b1" in strip and "advantage" not in strip


def test_a_still_mouse_plans_no_walk_to_where_its_foe_stood():
    table = Table(brawl())
    table.play("bob")
    table.press("space")
    table.settle()
    for order in (Walk("step", ((3, 2),)), END):
        table.screen.command.give(order)
        table.settle()
    assert table.screen.command.pointing.hover == (2, 2)
    assert table.screen.hud.overlays().route is None
    table.move(table.at("c3"))
    assert table.screen.hud.overlays().route


def test_a_hint_shows_though_the_mouse_lies_on_an_order(monkeypatch):
    table = Table(brawl())
    monkeypatch.setattr(table.session.mind, "ponder", lambda think, state: think(state))
    table.move("Defend")
    table.act("hint")
    table.step(3)
    assert table.shows("Hint: ")
    table.step(30)  # who can reach another square is worked out over several frames
    assert table.shows("Bob can reach you")


def test_escape_closes_the_full_log_and_the_next_order_puts_old_dice_away():
    table = Table(brawl("ann attack bob"))
    table.act("long_log")
    assert table.shows("against AC")
    table.press("escape")
    assert table.top is table.screen and not table.shows("against AC")
    table.click(blows(table)[0].label)
    table.play("End turn")
    assert not table.shows("against AC")


def test_a_melee_has_figures_only_on_the_cords_of_the_fighter_attended_to(monkeypatch):
    ours = [fighter(f"a{row}x", "a", f"b{row}", more=STURDY) for row in (2, 3, 4)]
    theirs = [fighter(f"b{row}x", "b", f"c{row}", "dagger", STURDY) for row in (2, 3, 4)]
    table, drawn = Table(played(scenario(*ours, *theirs))), []
    monkeypatch.setattr(Labels, "advantages", lambda own, tethers: drawn.append(tethers))
    assert sum(len(each.engagement.held) for each in table.state.standing) == 7
    for unit, count in (("a2x", 2), ("b3x", 3)):
        table.move(table.at(unit))
        assert [unit in (cord.holder.fighter.id, cord.loser.fighter.id) for cord in drawn[-1]] == [
            True
        ] * count


@pytest.mark.parametrize(("human", "label"), [("watch", "Enemy goal: market"), ("party", "Get to: market")])
def test_ground_that_only_the_enemy_wants_is_not_labelled_as_an_order(human, label):
    seats = {"watch": "recruit", "party": "recruit", human: "human"}
    table = Table(Session(load_scenario(find_scenario("gate")), seats))
    assert [zone.label for zone in table.screen.hud.overlays().zones] == [label]
