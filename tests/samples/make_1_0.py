"""How `1.0/` was written: by version 1.0, so that what it holds is what players have.

In a checkout of commit 8ee4047, with this file and tests/saves/transcripts.py beside each other:
    PYTHONPATH=. ATBAY_HOME=FOLDER/home python make_1_0.py
Accents were then taken out of file names. Never run it with a later version, and never change what it wrote.
"""

# ruff: noqa: I001
import io
import itertools
import shutil
from random import Random

import msgspec
import pygame
from msgspec.structs import replace
from transcripts import transcript

from game.model.events import Answered, Ordered
from game.model.orders import ORDER_KINDS
from game.play import saves
from game.play.autosave import Autosaver
from game.play.campaign import Journey, shelved_campaigns
from game.play.lessons import lesson_files, record_passed
from game.play.replay import Replay
from game.play.session import Session
from game.play.skirmish.plan import Band, Plan
from game.play.skirmish.writing import save_scenario
from game.storage.campaign import load_campaign
from game.storage.files import write_whole
from game.storage.folders import data_folder, scenario_folder
from game.storage.progress import Victory, write_progress
from game.storage.scenario import edits, load_scenario, stock
from game.storage.scenario.document import Document
from game.storage.scenario.starter import blank, starter
from game.storage.settings import Settings, save_settings
from game.ui.kit.keys import ACTIONS
from game.words.script import order_line
from tools.random_battles import legal_answer

HOME = data_folder()
PLAYS = HOME.parent / "plays"


def write(path, lines):
    write_whole(path, "".join(f"{line}\n" for line in lines).encode())


def play(session, seed, until=lambda session: False):
    rng = Random(seed)
    while not session.state.ended and not until(session):
        session.answer(legal_answer(rng, session.state))
    return session


def play_on(path, session, *flags, rounds=1000):
    """Store a way to go on from a file, with no die written in, and what came of it."""
    begun, says, orders = len(session.history), [], []
    play(session, 1, lambda it: it.state.round.number > rounds and it.state.question.kind == "order")
    for event in (event for change in session.history[begun:] for event in change.events):
        if isinstance(event, Answered):
            says.append(f"say {event.unit} {event.question} {event.answer}")
        elif isinstance(event, Ordered):
            orders.append(order_line(event.unit, event.order))
    script = PLAYS / f"{path.stem}.script"
    write(script, says + orders)
    write(script.with_suffix(".expected"), transcript(path, script, *flags))


def editor_file():
    document = Document(blank())
    with document.step():
        edits.resize(document, 8, 5)
        edits.paint(document, [(3, 0), (3, 4)], "#")
        edits.add_prop(document, "wagon", [(0, 0), (1, 0)])
        edits.set_zone(document, "gate", [(0, 2), (0, 3)])
        watch, gang = (edits.side_ids(document) or [edits.add_side(document) for _ in "ab"])[:2]
        edits.add_fighter(document, {"type": "town_guard", "side": watch}, (1, 2))
        edits.add_fighter(document, {"type": "bandit", "side": gang}, (6, 2))
        document.append("goals", {"side": gang, "kind": "reach", "zone": "gate"})
        document.put(("rules", "round_limit"), 4)
        document.put(("name",), "Café Gate")
    document.save(scenario_folder() / "editor.toml")
    return document.path


def battle_saves(scenario):
    picture = io.BytesIO()
    pygame.image.save(pygame.Surface((16, 9)), picture, "thumbnail.jpg")
    for kind in ("order", "opportunity", "ward", "blow", "open", "aim"):

        def asked(session, kind=kind):
            return session.state.question.kind == kind and len(session.history) > 2

        tries = (play(Session(scenario, seed=seed), seed, asked) for seed in itertools.count())
        session = next(each for each in tries if not each.state.ended and len(each.history) < 8)
        session.notes["opening town_guard"] = "legs"
        saves.save_named(session, f"Asked: {kind}", picture.getvalue())
    saves.rescue(session)
    saver = Autosaver()
    saver.note(play(session, 3))
    saver.close()
    replay = Replay(saves.open_save(saver.replay))
    replay.export_log()
    write(PLAYS / "replay.expected", transcript(saver.replay, replay.export_script(), "--from-start"))


def campaign():
    journey = Journey("game/campaign", load_campaign(shelved_campaigns()["game/campaign"]))
    journey.set_difficulty("easy")
    session = journey.set_out(journey.scenario(journey.usual_party()), 1)
    session.seat(journey.chapter.side, "veteran")
    while session.poll():
        pass
    journey.count(session)
    journey.promote("pim", journey.campaign.promotions["spear_drill"])
    journey.arm("hester", 0, "glaive")
    session = journey.set_out(journey.scenario(journey.usual_party()), 1)
    journey.save()
    saver = Autosaver()
    saver.note(play(session, 1, lambda it: len(it.history) > 2))
    saver.close()


def roster():
    """Every type, and one more fighter for each weapon and suit of armour, in two close lines."""
    kinds = [f'type = "{id}"' for id in stock().types]
    arms = [id for id, weapon in stock().weapons.items() if not weapon.bare and weapon.grip != "natural"]
    for pair, suit in zip(zip(arms[::2], arms[1::2], strict=True), itertools.cycle(stock().armour)):
        kinds.append(f'type = "militia", weapons = ["{pair[0]}", "{pair[1]}"], armour = "{suit}"')
    lines, rows = [], [0, 0]
    for number, kind in enumerate(kinds):
        side, big = number % 2, 3 if "dragon" in kind else 2 if "ogre" in kind else 1
        at = f"{'bg'[side]}{rows[side] + 1}"
        rows[side] += big
        lines.append(f'  {{ {kind}, side = "{("west", "east")[side]}", at = "{at}" }},')
    ground = [(".........", "....,....", ".....#...")[y % 5 % 3] for y in range(max(rows))]
    head = ["format = 1", 'name = "The Whole Roster"', "rules.round_limit = 4", "map = '''", *ground, "'''"]
    write(path := HOME.parent / "roster" / "roster.toml", [*head, "units = [", *lines, "]"])
    saves.save_to(Session(load_scenario(path), seed=1), path.with_suffix(".json"))
    battles = [play(Session(load_scenario(path), seed=seed), seed) for seed in range(12)]

    def kinds_of(*sessions):
        return {e.order.kind for each in sessions for e in each.events if isinstance(e, Ordered)}

    pair = next(two for two in itertools.combinations(battles, 2) if kinds_of(*two) == set(ORDER_KINDS))
    for number, session in enumerate(pair, 1):
        script = path.with_name(f"battle-{number}.script")
        write(script, Replay(saves.capture(session, "")).script().splitlines())
        write(script.with_suffix(".expected"), transcript(path, script))


def late():
    """The eve of the last battle, and every key bound. The wins are entered, not fought."""
    journey = Journey("game/campaign", load_campaign(shelved_campaigns()["game/campaign"]))
    rng = Random(2)
    for chapter in journey.campaign.chapters[:-1]:
        party = tuple(journey.usual_party())
        won = journey.progress.won | {chapter.id: Victory("hard", 5, 1, party, party[:1])}
        journey.progress = replace(journey.progress, won=won)
        while journey.promotions_owed:
            id = rng.choice([id for id, offers in journey.promotions_open.items() if offers])
            journey.promote(id, rng.choice(journey.promotions_open[id]))
    for id, member in journey.company.items():
        for weapon in member.choices[-1:]:
            journey.arm(id, 0, weapon.id)
    write_progress(HOME.parent / "late" / "progress.json", journey.progress)
    keys = {id: action.key for scope in ACTIONS.values() for id, action in scope.items()}
    write_whole(HOME.parent / "late" / "settings.json", msgspec.json.encode(Settings(keys=keys)))


def main():
    save_settings(Settings(window=(1600, 900), ui_scale=1.5, keys={"rules": "f2"}, policies={"aim": "ask"}))
    record_passed({path.stem for path in lesson_files()[:2]})
    write_whole(scenario_folder() / "starter.toml", starter("Starter").encode())
    bands = (Band("human", 0, ("pikeman", "archer")), Band("veteran", 1, ("goblin", "wolf")))
    save_scenario(Plan(bands, width=14, height=10))
    battle_saves(load_scenario(editor_file()))
    campaign()
    for path in (HOME / "saves").glob("*.json"):
        play_on(path, saves.load(path))
    for path in scenario_folder().glob("*.toml"):
        play_on(path, Session(load_scenario(path), seed=1), "--seed", "1", rounds=4)
    roster()
    late()
    (HOME / "saves" / "autosave.lock").unlink(missing_ok=True)
    shutil.rmtree(HOME / "cache", ignore_errors=True)


if __name__ == "__main__":
    main()
