"""The game's own campaign, with its battles decided by decree."""

import json

import pytest
from msgspec.structs import replace

from game import SCENARIOS
from game.model.orders import END, Walk
from game.model.story.memory import Memory
from game.model.story.phrasing import told
from game.model.triggers import Injure, Quantity, Speak, Trigger, Whom, Win
from game.play.campaign import Journey, progress_path
from game.play.campaign.trial import promote_evenly
from game.storage.campaign import check_campaign
from game.storage.files import write_whole
from game.storage.progress import Victory, read_progress
from game.storage.scenario import find_scenario, stock
from tools.simulate.campaign import Statue, seated

KEY = "game/campaign"
OLD = ["bridge", "wagon", "inn", "causeway", "ford", "pikes", "abbey", "gate", "market", "dragon"]
WAYS = [(0, 1), (1, 0)]
"""The answers to its two choices. Between them they pass every battle."""


@pytest.fixture(scope="module")
def report():
    return check_campaign(SCENARIOS / "campaign" / "campaign.toml")


@pytest.fixture(scope="module")
def campaign(report):
    return report.campaign


@pytest.fixture(scope="module")
def ways(campaign):
    """For each: its progress before every battle, and at the end."""
    walked = {}
    for way in WAYS:
        journey, left, before = Journey(KEY, campaign, kept=False), list(way), {}
        while journey.battle < len(campaign.chapters):
            if journey.page:
                journey.choose(journey.choices[left.pop(0)][0])
            before[journey.chapter.id] = journey.progress
            decide(journey)
        walked[way] = before, journey
    return walked


@pytest.fixture
def at(campaign, ways):
    def journey_at(id):
        progress = next(before[id] for before, _end in ways.values() if id in before)
        return Journey(KEY, campaign, progress, kept=False)

    return journey_at


def decide(journey, winner="watch", falling=(), party=None):
    """Those `falling` go down one a turn, and then it is over."""
    promote_evenly(journey)
    scenario = journey.scenario(party or journey.usual_party())
    deeds = [*(Injure(Whom(id), Quantity(999)) for id in falling), Win(winner)]
    decrees = [
        Trigger(on="turn", id=f"decree{n}", after=f"decree{n - 1}" if n else None, then=(deed,))
        for n, deed in enumerate(deeds)
    ]
    session = journey.set_out(replace(scenario, triggers=(*scenario.triggers, *decrees)), 1)
    while not session.state.ended:
        session.answer(END)
    assert journey.count(session)


def read_on(journey):
    pages = []
    while page := journey.page:
        pages.append(page.id)
        if page.ending:
            break
        journey.choose()
    return pages


def test_it_checks_without_a_warning(report):
    assert not report.faults


@pytest.mark.parametrize("choices", WAYS)
def test_every_way_has_ten_battles_and_meets_new_things_one_at_a_time(campaign, ways, choices):
    before, journey = ways[choices]
    looks = {kind.profile.look for id, kind in stock(2).types.items() if id not in stock(1).types}
    grounds = set("+|^D*x")
    for id in before:
        battle = campaign.stops[id].scenarios["normal"]
        met = looks & {unit.profile.look for unit in battle.everyone if unit.profile.team != "watch"}
        trodden = grounds & set("".join(battle.grid.rows))
        assert len(met) <= 1 and len(trodden) <= 1, battle.name
        looks, grounds = looks - met, grounds - trodden
    fold, ferry = choices
    swapped = {"causeway": "fold"} if fold else {}
    swapped |= {"market": "ferry"} if ferry else {}
    assert list(journey.progress.won) == [swapped.get(id, id) for id in OLD]
    assert ("tib" in journey.company, journey.page.id) == (fold, "spring")
    epilogue = told(journey.page.text, journey.memory())
    assert ("lambs" in epilogue, "the Greys" in epilogue, "mends the roof" in epilogue) == (
        fold,
        ferry,
        not ferry,
    )


def test_a_fall_injures_but_kills_nobody_before_the_dragon(at):
    journey = at("gate")
    decide(journey, falling=["voss", "pim"])
    assert {each.id for each in journey.progress.company.people if each.injuries} == {"voss", "pim"}
    assert len(journey.company) == 8


@pytest.mark.parametrize(("battle", "page"), [("market", "empty_chest"), ("ferry", "cut_rope")])
def test_the_ninth_battle_may_be_lost(at, battle, page):
    journey = at(battle)
    decide(journey, "grey")
    assert (read_on(journey), journey.chapter.id) == ([page], "dragon")
    assert not {"chest", "ferried"} & set(journey.memory().flags)


@pytest.mark.parametrize(
    ("honey", "falling", "pages"),
    [
        (1, ["pim"], ["spring", "nothing_got_past"]),
        (1, ["pim", "dunstan"], ["dunstan", "spring", "the_names"]),
        (1, ["pim", "pim"], ["pim", "spring", "the_names"]),
        (0, ["hester", "pim", "sixpence"], ["sixpence", "pim", "hester", "spring", "another_hand"]),
        (0, ["voss", "button"], ["button", "voss", "spring", "the_names"]),
    ],
)
def test_whoever_falls_to_the_dragon_dies_and_the_ending_knows(campaign, ways, honey, falling, pages):
    journey = Journey(KEY, campaign, ways[WAYS[not honey]][0]["dragon"], kept=False)
    decide(journey, falling=falling, party=["hester", "pim", "dunstan", "voss", "sixpence", "button"])
    assert read_on(journey) == pages
    dead = set(journey.memory().dead)
    assert dead == set(pages) & set(campaign.company)
    ending = told(journey.page.text, journey.memory())
    assert not any(id.title() in ending for id in dead - {"hester"})


def test_the_absent_and_the_fallen_have_no_lines(campaign, at):
    for chapter in campaign.chapters:
        company = list(at(chapter.id).company)
        battle = chapter.scenarios["hard"]
        for id in company:
            without = Memory({}, [each for each in company if each != id], ())
            assert id.title() not in told(chapter.after, without), chapter.id
            if id in chapter.must:
                continue
            texts = [battle.briefing, *(side.ending for side in battle.sides)]
            for trigger in (each for each in battle.triggers if each.when.holds(without)):
                for line in (line for it in trigger.effects if type(it) is Speak for line in it.lines):
                    assert line.speaker != id or not told(line.text, without), line
                    texts.append(line.text)
            assert not any(id.title() in told(text, without) for text in texts), (chapter.id, id)


@pytest.mark.parametrize("won", range(11))
def test_progress_from_1_0_goes_on_where_it_was(campaign, won):
    victory = {"difficulty": "hard", "rounds": 4, "defeats": 0, "went": ["hester", "pim"], "fell": ["pim"]}
    earned = ["steady_hand", "hard_to_shift", "strong_arm"]
    taken = {id: earned[: max(0, won - 3 * n)] for n, id in enumerate(["hester", "pim", "anselm"])}
    stored = {"version": 1, "run": "old", "difficulty": "hard", "won": dict.fromkeys(OLD[:won], victory)}
    stored |= {"promotions": taken, "weapons": {"hester": ["glaive", "longsword"]}}
    write_whole(progress_path(KEY), json.dumps(stored).encode())
    Journey(KEY, campaign, read_progress(progress_path(KEY))).save()
    journey = Journey(KEY, campaign, read_progress(progress_path(KEY)))

    assert (journey.page or journey.chapter).id == [*OLD, "nothing_got_past"][won]
    assert (list(journey.progress.won), journey.progress.difficulty) == (OLD[:won], "hard")
    assert {id: list(journey.progress.promotions.get(id, ())) for id in taken} == taken
    assert (journey.promotions_owed, journey.carried("hester")) == (0, ("glaive", "longsword"))
    assert len(journey.company) == 5 + (won >= 2) + 2 * (won >= 6)
    if won < 10:
        decide(journey)
        assert list(journey.progress.won) == OLD[: won + 1]


def test_its_battles_keep_their_names(campaign):
    for number, id in enumerate(OLD, 1):
        assert find_scenario(f"{number:02}_{id}").parent.name == "campaign"
    assert (find_scenario("gate").parent.name, find_scenario("dragon").parent.name) == ("battles", "battles")


def test_the_simulations_statue_fights_and_never_moves(at):
    journey = at("bridge")
    session, given = seated(journey.scenario(journey.usual_party()), "watch", "never moving", 1), []
    while not session.state.ended:
        question = session.state.question
        if session.state.fighters[question.unit].profile.side == "watch":
            given.append(Statue().answer(session.state))
        session.poll()
    kinds = {order.kind for order in given if order}
    assert {"attack", "ward"} <= kinds and "charge" not in kinds
    assert not any(isinstance(order, Walk) for order in given)


def test_a_program_that_knows_no_pages_fights_the_ten_battles_of_the_release(campaign):
    journey = Journey(KEY, campaign, kept=False)
    while not journey.finished:
        decide(journey)
    assert list(journey.progress.won) == OLD
    assert journey.page and not journey.at_the_end


@pytest.mark.parametrize("count", [3, 4, 9, 10])
def test_a_program_goes_on_by_writing_in_victories(campaign, count):
    journey = Journey(KEY, campaign, kept=False)
    journey.progress = replace(journey.progress, won=dict.fromkeys(OLD[:count], Victory("easy", 1)))
    assert journey.finished if count == len(OLD) else journey.chapter.id == OLD[count]
