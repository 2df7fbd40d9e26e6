"""Choices, flags, defeats and endings: how they play, and what the checker says of them."""

import pytest

from game.model.story.phrasing import told
from game.play import saves
from game.play.campaign import journey_of
from game.play.campaign.trial import journey_at
from game.storage.campaign import load_campaign
from game.storage.checking import faults_of
from tests.campaign.journeys import set_out
from tests.campaign.tales import COMPANY, DEADLY, FIELD, LOSE, WIN, choose, fight, opened, place, said, write

FORK = """
flags = { luck = 2 }
battles = [
  { battle(one), next = "fork", defeat = "cells", add = "wins" },
  { battle(high), next = [{ if = "wins >= 2, seen", to = "glory" }, "home"], add = "wins" },
  { battle(low), next = "home" },
]
[[pages]]
id = "fork"
choices = [
  { text = "Up", set = "bold", next = "high" },
  { text = "Down", next = "low", leave = "bob" },
  { text = "Hide", if = "shamed", next = "home" },
]
[[pages]]
id = "cells"
set = "shamed"
next = "fork"
[[pages]]
id = "glory"
ending = true
[[pages]]
id = "home"
ending = true
"""
SEEN = '{ on = "enter", zone = "b1", if = "bold", set = "seen", add = "luck" },'


def offered(journey):
    return [choice.text for choice, _afforded in journey.choices]


def test_flags_go_into_a_battle_and_come_out_to_choose_the_ending():
    journey = opened(FORK, triggers=SEEN)
    fight(journey)
    assert (place(journey), offered(journey)) == ("fork", ["Up", "Down"])
    choose(journey, "Up")
    journey.save()
    journey = opened()
    assert fight(journey).scenario.flags == {"luck": 2, "wins": 1, "bold": 1}
    assert (place(journey), journey.at_the_end, journey.promotions_owed) == ("glory", True, 0)
    assert journey.memory().flags == {"luck": 3, "wins": 2, "bold": 1, "seen": 1}


def test_a_defeat_goes_on_only_where_its_author_says_and_earns_nothing():
    journey = opened(FORK, triggers=SEEN)
    fight(journey, LOSE)
    assert (place(journey), journey.promotions_owed, journey.progress.won) == ("cells", 0, {})
    choose(journey)
    assert offered(journey) == ["Up", "Down", "Hide"]
    choose(journey, "Down")
    fight(journey, LOSE)
    assert (place(journey), list(journey.company)) == ("low", ["ann", "cat"])


def test_a_choice_that_is_not_offered_cannot_be_made():
    journey = opened(FORK)
    fight(journey)
    for choice in (journey.page.choices[2], None):
        with pytest.raises(ValueError, match="no way on"):
            journey.choose(choice)


def test_a_save_from_before_the_story_came_round_again_does_not_count():
    journey = opened("""battles = [{ battle(one), defeat = "one" }, { battle(two) }]""")
    path = saves.save_named(set_out(journey), "first try")
    fight(journey, LOSE)
    journey.save()
    session = saves.load(path)
    session.answer(WIN)
    assert not journey_of(session).count(session)
    fight(journey)
    assert place(journey) == "two"


def test_a_foe_may_join_and_old_text_reads_as_it_did():
    company = COMPANY.replace('"cat"', '"foe"')
    journey = opened("""battles = [{ battle(one), join = "foe" }, { battle(two) }]""", company=company)
    fight(journey)
    text = "{if foe is here}With us.{else}Against us.{end}"
    assert (told(text, journey.memory(1)), told(text, journey.memory())) == ("Against us.", "With us.")
    assert journey.able == ["ann", "bob"]  # the second battle has a fighter of that id too


def test_a_condition_on_a_stand_in_asks_about_whoever_took_its_place():
    line = '{ on = "round", if = "second is here", say = "{if SECOND is here}Both.{else}One.{end}" },'
    session = set_out(opened("battles = [{ battle(one) }]", triggers=line))
    assert [event.text for event in session.events if type(event).__name__ == "Said"] == ["Both."]


@pytest.mark.parametrize(
    ("stop", "flags", "won"), [("high", {"bold": 1}, ["one"]), ("cells", {"shamed": 1}, [])]
)
def test_a_trial_starts_anywhere_as_a_player_could_have_come_there(stop, flags, won):
    journey = journey_at(load_campaign(write(FORK)), stop)
    assert (place(journey), list(journey.progress.won)) == (stop, won)
    assert flags.items() <= journey.memory().flags.items()
    assert sum(map(len, journey.progress.promotions.values())) == len(won)


def test_ids_match_across_letter_case():
    field = FIELD.replace('"first"', '"BOB"')
    journey = opened(
        """battles = [{ battle(one), must = ["Bob"], next = "END" }]
pages = [{ id = "End", ending = true }]""",
        field=field,
    )
    assert fight(journey).scenario.triggers[1].unit == "bob"
    assert (journey.progress.won["one"].went, place(journey)) == (("ann", "bob"), "End")


def test_a_large_member_takes_the_nearest_room_or_the_fault_says_what_is_missing():
    company, text = COMPANY.replace('"militia"', '"ogre"'), "battles = [{ battle(one) }]"
    fighters = set_out(opened(text, company=company, field=FIELD.replace(".#.~", "...~"))).state.fighters
    assert (fighters["bob"].profile.size, fighters["bob"].at) == ("large", (0, 1))
    cramped = FIELD.replace(".#.~..", ".#.~#.")
    assert "`bob` is large, and there is no room of 2 by 2" in said(text, company=company, field=cramped)[0]


END = '{ id = "end", ending = true }'
DOOR = '{ on = "order", order = "ward", set = "door" },'
MUST = 'battles = [{ battle(one) }, { battle(two), must = ["bob"] }]\n'


def one(links, *pages, more=""):
    return f"battles = [{{ battle(one), {links} }}, {more}]\npages = [{', '.join((*pages, END))}]\n"


@pytest.mark.parametrize(
    ("text", "triggers", "warning"),
    [
        (one('next = "end"', more="{ battle(two) }"), "", "the battle `two` cannot be reached; lead to it"),
        (
            one('set = "x", next = [{ if = "not x", to = "two" }, "end"]', more="{ battle(two) }"),
            "",
            "`two` cannot be reached; no condition",
        ),
        (one('next = [{ if = "door", to = "end" }]'), DOOR, "dead end when none of these links holds"),
        (
            one('next = "p"', '{ id = "p", choices = [{ text = "In", if = "door", next = "end" }] }'),
            DOOR,
            "none of its choices is offered",
        ),
        (
            one('next = "p", defeat = "end"', '{ id = "p", next = "q" }', '{ id = "q", next = "p" }'),
            "",
            "never ends",
        ),
        (one('next = "p", defeat = "end"', '{ id = "p" }'), "", "the page `p` is a dead end"),
        (
            one('next = "end", after = "{if dor}Open.{end}"'),
            DOOR,
            "`dor` is never set in this campaign; did you",
        ),
        (one('next = "end"'), '{ on = "round", if = "dor", say = "Hi." },', "`dor` is never set"),
        (one('next = "end", after = "{if bop is dead}Oh.{end}"'), "", "`bop` is not one of the company"),
        (DEADLY + MUST, "", "`bob` must go to `two`, and may be dead"),
        (MUST.replace("(one)", '(one), leave = "bob"'), "", "`bob` must go to `two`, and may not be in"),
        (one('next = "end", pay = 5'), "", "add purse = true under [stakes]"),
        (one('next = "endd"'), "", "unknown battle or page `endd`; did you mean `end`?"),
    ],
)
def test_the_checker_finds_it(text, triggers, warning):
    [message] = said("flags.doom = 0\n" + text, triggers=triggers)
    assert warning in message


@pytest.mark.parametrize(
    ("text", "triggers"),
    [
        (FORK.replace("luck = 2", "luck = 2, doom = 0"), SEEN),
        (one('next = [{ if = "door", to = "end" }, { if = "not door", to = "end" }]'), DOOR),
        (one('next = [{ if = "sure", to = "end" }]'), '{ on = "round", set = "sure" },'),
        (
            one('next = [{ if = "a", to = "end" }, { if = "b", to = "end" }]'),
            '{ on = "round", ask = "?", choices = [{text = "A", set = "a"}, {text = "B", set = "b"}] },',
        ),
        (one('add = "n", next = [{ if = "n >= 3", to = "end" }, "one"]'), ""),
        (DEADLY + MUST.replace("(one)", '(one), may = ["ann", "cat"]'), ""),
        (
            DEADLY
            + one('next = [{ if = "bob is dead", to = "end" }, "two"]', more='{ battle(two), must = "bob" }'),
            "",
        ),
        (MUST, ""),
    ],
)
def test_the_checker_is_silent_on_a_sound_story(text, triggers):
    assert said(text if "flags" in text else "flags.doom = 0\n" + text, triggers=triggers) == []


def test_a_story_too_tangled_to_follow_draws_no_warning(monkeypatch):
    monkeypatch.setattr("game.rules.campaign.survey.MOST_WORK", 50)
    assert said("flags.doom = 0\n" + one('add = "n", next = [{ if = "n > 900", to = "end" }, "one"]')) == []


def test_a_battle_checked_alone_knows_its_campaigns_flags():
    folder = write(one('next = "end", set = "doom"')).parent
    assert faults_of(folder / "one.toml") == ()
    write(one('next = "end"'))
    assert ["`doom` is never set" in fault.cause for fault in faults_of(folder / "one.toml")] == [True]
