"""Every screen of the game and how to get there, for the screenshots, the layout test and the fuzz.

A row is a function that opens its screen over the title. It may write to the user's folder, so whoever
runs it sets `ATBAY_HOME` first. `awkward` asks for four sides and names that are long and accented.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from game import ASSETS
from game.model.campaign import Campaign
from game.model.components import Player
from game.model.orders import END, Order, Strike
from game.model.record import Change, fold
from game.model.scenario import Scenario
from game.play import saves
from game.play.campaign import Journey, progress_path, shelved_campaigns
from game.play.lessons import record_passed
from game.play.replay import Replay
from game.play.session import Session
from game.play.skirmish.plan import Band, SkirmishPlan
from game.play.skirmish.warbands import roster
from game.storage.campaign import load_campaign
from game.storage.campaign.editing import CampaignDraft, copy_campaign
from game.storage.files import write_whole
from game.storage.folders import data_folder, scenario_folder
from game.storage.packs.contents import read_pack
from game.storage.packs.installing import earlier_version, install
from game.storage.progress import Victory
from game.storage.scenario import parse_scenario
from game.storage.scenario.edit.document import Document
from game.ui import thumbnails
from game.ui.app import App
from game.ui.battle.screen import BattleScreen
from game.ui.board import preview
from game.ui.campaign.muster import MusterScreen
from game.ui.campaign.promotion import PromotionScreen
from game.ui.campaign.road import RoadScreen
from game.ui.campaign.shelf import ShelfScreen
from game.ui.campaign.story import StoryScreen
from game.ui.editor.campaign.screen import CampaignEditorScreen
from game.ui.editor.screen import EditorScreen
from game.ui.editor.trial import TrialScreen
from game.ui.screens import launch
from game.ui.screens.briefing import BriefingScreen
from game.ui.screens.lessons import LessonsScreen, first_lesson
from game.ui.screens.packs import InstallScreen, PacksScreen
from game.ui.screens.pause import PauseScreen
from game.ui.screens.picker import PickerScreen
from game.ui.screens.replay import ReplayScreen, TakeOver
from game.ui.screens.result import ResultScreen
from game.ui.screens.rules import RulesScreen
from game.ui.screens.saves import LoadScreen, ReplaysScreen, SaveScreen
from game.ui.screens.settings import KeyPrompt, SettingsScreen
from game.ui.skirmish.screen import SkirmishScreen
from tools.screens.campaigns import ROWS as CAMPAIGN_ROWS
from tools.screens.company import ROWS as COMPANY_ROWS
from tools.screens.march import ROWS as MARCH_ROWS
from tools.screens.net import ROWS as NET_ROWS
from tools.simulate.campaign import journey_to

Opener = Callable[[App, bool], None]
SCREENS: dict[str, Opener] = {
    opener.__name__: opener for opener in (*CAMPAIGN_ROWS, *COMPANY_ROWS, *MARCH_ROWS, *NET_ROWS)
}

YARD = Path(__file__).with_name("yard.toml")
LONG_NAME = "Ælfþrýð Ångström-Düsterwald de Saint-Étienne"
_MORE_SIDES = f"""
[sides.north]
name = "Дружина Северного Приграничья и её друзья"
[sides.south]
name = "Οι Φρουροί της Νότιας Γέφυρας του Ποταμού"
[[units]]
type = "ogre"
name = "{LONG_NAME}"
side = "north"
at = "j1"
[[units]]
type = "archer"
name = "{LONG_NAME}"
side = "south"
at = "a7"
"""


def scenario_text(awkward: bool) -> str:
    text = (ASSETS / "starter.toml").read_text(encoding="utf-8")
    if not awkward:
        return text
    for plain, long in {
        '"My Battle"': f'"The Very Last Stand of {LONG_NAME}"',
        "out of the village.": "out of the village, " + "whatever it may cost, " * 6 + "till dawn.",
        "Hold them for five rounds.": "Hold them for five rounds. " * 60,
        "The village is safe.": "The village is safe. " * 60,
        "Smoke rises over the village.": "Smoke rises over the village. " * 60,
        '"The Watch"': f'"The Watch of {LONG_NAME}"',
        'type = "town_guard"': f'type = "town_guard"\nname = "{LONG_NAME}"',
    }.items():
        text = text.replace(plain, long)
    return text + _MORE_SIDES


@cache
def scenario(awkward: bool) -> Scenario:
    return parse_scenario(scenario_text(awkward))


@cache
def _history(awkward: bool) -> list[Change]:
    seats: dict[str, Player] = {side.id: "recruit" for side in scenario(awkward).sides}
    battle = Session(scenario(awkward), seats, seed=3)
    while battle.poll():
        pass
    return battle.history


def session(awkward: bool, share: float = 0) -> Session:
    """A battle that has been played for some share of its length: 1 is over."""
    history = _history(awkward)
    return Session(scenario(awkward), seed=3, history=history[: round(len(history) * share)])


def row(opener: Opener) -> Opener:
    SCREENS[opener.__name__] = opener
    return opener


@row
def title(app: App, awkward: bool) -> None:
    app.top.shown()


@row
def lessons(app: App, awkward: bool) -> None:
    app.push(LessonsScreen(app))


@row
def lesson(app: App, awkward: bool) -> None:
    first_lesson(app)


@row
def picker(app: App, awkward: bool) -> None:
    write_whole(scenario_folder() / "good.toml", scenario_text(awkward).encode())
    app.push(PickerScreen(app, "own" if awkward else "battles"))


@row
def picker_faults(app: App, awkward: bool) -> None:
    broken = scenario_text(awkward).replace('"glaive"', '"longspeer"').replace('"f4"', '"h1"')
    write_whole(scenario_folder() / "broken.toml", broken.encode())
    write_whole(scenario_folder() / "good.toml", scenario_text(awkward).encode())
    app.push(PickerScreen(app, "own"))


def _pack_folder(awkward: bool) -> Path:
    folder = data_folder() / "to_pack"
    about = (
        f'name = "The Wars of {LONG_NAME}"\nauthor = "{LONG_NAME}"\ndescription = "{"A long tale. " * 20}"'
    )
    write_whole(folder / "ford.toml", scenario_text(awkward).encode())
    write_whole(folder / "atbay-pack.toml", about.encode() * awkward)
    return folder


@row
def packs(app: App, awkward: bool) -> None:
    pack = read_pack(_pack_folder(awkward))
    app.push(PacksScreen(app, install(pack, earlier_version(pack.receipt)).id))


@row
def pack_update(app: App, awkward: bool) -> None:
    packs(app, awkward)
    app.push(screen := InstallScreen(app, _pack_folder(awkward)))
    screen.reading.result()
    screen.update(0)


@row
def briefing(app: App, awkward: bool) -> None:
    app.push(BriefingScreen(app, scenario(awkward), lambda: launch.fight(app, session(awkward))))


@row
def battle(app: App, awkward: bool) -> None:
    launch.fight(app, session(awkward))


def _contact(app: App, awkward: bool, asked: str) -> BattleScreen:
    """A hotseat battle at the first such question after its first round."""
    app.settings.policies = {"aim": "ask"}
    history = _history(awkward)
    for length in range(1, len(history)):
        state = fold(scenario(awkward), history[:length])
        fresh = asked != "order" or not state.turn.ordered
        if state.question and state.question.kind == asked and state.round.number > 1 and fresh:
            break
    seats: dict[str, Player] = {side.id: "human" for side in scenario(awkward).sides}
    app.push(
        screen := BattleScreen(
            app, Session(scenario(awkward), seats, history=history[:length]), autosave=False
        )
    )
    return screen


@row
def battle_forecast(app: App, awkward: bool) -> None:
    screen = _contact(app, awkward, "order")
    screen.command.next_foe(1)
    screen.hud.long_log = awkward


@row
def battle_question(app: App, awkward: bool) -> None:
    _contact(app, awkward, "aim")


@row
def battle_choice(app: App, awkward: bool) -> None:
    texts = [f"Send word to {LONG_NAME}, and wait for an answer"] * 6 if awkward else ["Stand fast", "Yield"]
    answers = ", ".join(f'{{ text = "{text}" }}' for text in texts)
    asking = f'triggers = [{{ on = "round", ask = "dragon: Will you yield?", choices = [{answers}] }}]\n'
    yard = parse_scenario(asking + YARD.read_text(encoding="utf-8"))
    app.push(BattleScreen(app, Session(yard, {side.id: "human" for side in yard.sides}), autosave=False))


def _yard(app: App, awkward: bool, *orders: Order, frail: bool = False) -> BattleScreen:
    """A hotseat battle in which the dragon has drawn breath."""
    text = YARD.read_text(encoding="utf-8").replace('at = "g4"', 'at = "g4"' + ", hp = 2" * frail)
    yard = parse_scenario(text.replace("{ type", f'{{ name = "{LONG_NAME}", type') if awkward else text)
    played = Session(yard, {side.id: "human" for side in yard.sides}, seed=3)
    for order in (Strike("breathe", "town_guard"), *orders):
        played.answer(order)
    app.push(screen := BattleScreen(app, played, autosave=False))
    return screen


@row
def battle_breath(app: App, awkward: bool) -> None:
    command = _yard(app, awkward, END, END).command
    command.attend(command.session.state.fighters["dragon"].at, by_key=True)


@row
def battle_shove(app: App, awkward: bool) -> None:
    command = _yard(app, awkward, END).command
    command.pick("shove")


@row
def battle_guards(app: App, awkward: bool) -> None:
    app.settings.policies = {"open": "ask"}
    _yard(app, awkward, Strike("attack", "town_guard"))


@row
def battle_danger(app: App, awkward: bool) -> None:
    screen = _yard(app, awkward, END)
    screen.hud.attention.all_threats = awkward
    screen.command.attend((8, 6), by_key=True)


@row
def battle_deadly(app: App, awkward: bool) -> None:
    command = _yard(app, awkward, END, END, frail=True).command
    command.attend((7, 6), by_key=True)
    command.confirm((7, 6))


@row
def puzzles(app: App, awkward: bool) -> None:
    record_passed({"1_the_price", "3_the_decoy"}, "puzzles")
    app.push(PickerScreen(app, "puzzles"))


@row
def battle_ground(app: App, awkward: bool) -> None:
    _yard(app, awkward, END).command.attend((11, 3), by_key=True)


@row
def pause(app: App, awkward: bool) -> None:
    launch.fight(app, played := session(awkward, 0.5))
    app.push(PauseScreen(app, played, app.redraw))


@row
def result(app: App, awkward: bool) -> None:
    app.push(ResultScreen(app, session(awkward, 1), dict.fromkeys(["Fight again", "Done"], app.home)))


@row
def skirmish(app: App, awkward: bool) -> None:
    bands = tuple(Band("recruit", team) for team in range(4))
    plan = SkirmishPlan(bands, "village", 26, 20, contest="raid", points=300) if awkward else SkirmishPlan()
    app.push(SkirmishScreen(app, plan))


@row
def skirmish_shop(app: App, awkward: bool) -> None:
    app.push(screen := SkirmishScreen(app, SkirmishPlan(points=1000 if awkward else 120)))
    if awkward:
        screen.draft.buy(0, roster())
    screen.shop(0)


def _some_saves(awkward: bool) -> None:
    picture = thumbnails.encode(preview(session(awkward).state, thumbnails.SIZE))
    write_whole(saves.saves_folder() / "torn.json", b'{"format": "atbay-save", "vers')
    for name, share in (("Before the bridge", 0), (LONG_NAME if awkward else "Holding on", 0.6)):
        saves.save_named(session(awkward, share), name, picture)


@row
def save(app: App, awkward: bool) -> None:
    _some_saves(awkward)
    launch.fight(app, played := session(awkward, 0.5))
    app.push(SaveScreen(app, played))


@row
def load(app: App, awkward: bool) -> None:
    _some_saves(awkward)
    app.push(LoadScreen(app))


@row
def replays(app: App, awkward: bool) -> None:
    saves.save_to(session(awkward, 1), saves.replays_folder() / "last.json", scenario(awkward).name)
    app.push(ReplaysScreen(app))


@row
def replay(app: App, awkward: bool) -> None:
    app.push(viewer := ReplayScreen(app, saves.capture(session(awkward, 1), "Replay")))
    viewer.jump(1)


@row
def take_over(app: App, awkward: bool) -> None:
    replay(app, awkward)
    app.push(TakeOver(app, Replay(saves.capture(session(awkward, 1), "Replay"))))


@row
def settings(app: App, awkward: bool) -> None:
    app.push(SettingsScreen(app))


@row
def settings_play(app: App, awkward: bool) -> None:
    app.push(SettingsScreen(app, "play"))


@row
def settings_keys(app: App, awkward: bool) -> None:
    app.push(SettingsScreen(app, "keys"))


@row
def key_prompt(app: App, awkward: bool) -> None:
    settings_keys(app, awkward)
    app.push(KeyPrompt(app, "rules"))


@row
def rules(app: App, awkward: bool) -> None:
    app.push(RulesScreen(app))


@row
def error(app: App, awkward: bool) -> None:
    app.tell(
        "That file cannot be played",
        f"{LONG_NAME}.toml:3: unknown weapon `longspeer`\n" * (60 if awkward else 2),
    )


def _editor(app: App, awkward: bool, tab: int) -> EditorScreen:
    text = scenario_text(awkward)
    if awkward:
        text = text.replace('"glaive"', '"longspeer"').replace('"m4"', '"h1"').replace("s = 5", "s = 99")
    app.push(screen := EditorScreen(app, Document(text)))
    screen.turn_to(screen.tabs[tab])
    return screen


@row
def editor_blank(app: App, awkward: bool) -> None:
    app.push(EditorScreen(app))


@row
def editor_goals(app: App, awkward: bool) -> None:
    _editor(app, awkward, 4)


@row
def editor_outfit(app: App, awkward: bool) -> None:
    _editor(app, awkward, 1).fighters.show(("units", 1))


def _story_editor(app: App, awkward: bool, tab: int, place: tuple[str | int, ...] = ()) -> EditorScreen:
    first = next(iter(Document(text := scenario_text(awkward)).reading.cast.ids.values()))
    document = Document(text)
    words = LONG_NAME if awkward else "…"
    choices = [{"text": words, "remove": True}, {"text": words, "harm": "1d6", "if": "x"}]
    document.append("triggers", {"on": "hurt", "unit": first, "say": f"{first}: {words}", "set": "x"})
    document.put(("triggers", len(document.spec.triggers) - 1, "choices"), choices)
    document.swap(("triggers", 0), len(document.spec.triggers) - 1)
    document.put(("types", "x"), {"title": words, "hp": 63, "ac": 16, "weapons": ["greatclub"]})
    app.push(screen := EditorScreen(app, document))
    screen.turn_to(screen.tabs[tab])
    screen.tab.show(place)
    return screen


@row
def editor_trigger(app: App, awkward: bool) -> None:
    _story_editor(app, awkward, 7, ("triggers", 0))


@row
def editor_type(app: App, awkward: bool) -> None:
    _story_editor(app, awkward, 8, ("types", "x"))


@row
def editor_ruler(app: App, awkward: bool) -> None:
    screen = _editor(app, awkward, 0)
    screen.turn_to(screen.ruler)
    screen.ruler.apply([unit.at for unit in screen.document.reading.scenario.units])


@row
def editor_selection(app: App, awkward: bool) -> None:
    screen = _editor(app, awkward, 0)
    screen.turn_to(screen.select)
    screen.select.apply([(1, 1), (4, 3)])


@row
def editor_campaign(app: App, awkward: bool) -> None:
    # A copy, since adding a battle writes to the folder; and not where the game would list it.
    copy = copy_campaign(shelved_campaigns()["game/campaign"], scenario_folder().with_name("edited"))
    draft = CampaignDraft.open(copy)
    if awkward:
        draft.append("pages", {"id": "x", "name": LONG_NAME, "choices": [{"text": LONG_NAME, "next": "x"}]})
    app.push(CampaignEditorScreen(app, draft))


@row
def editor_playtest(app: App, awkward: bool) -> None:
    app.push(screen := EditorScreen(app, Document(scenario_text(awkward))))
    screen.playtest()


@row
def editor_trial(app: App, awkward: bool) -> None:
    _editor(app, awkward, 0)
    app.push(TrialScreen(app, scenario(awkward)))


@cache
def _campaign(awkward: bool) -> Campaign:
    campaign = load_campaign(shelved_campaigns()["game/campaign"])
    if not awkward:
        return campaign
    company = {
        id: replace(each, profile=replace(each.profile, name=LONG_NAME))
        for id, each in campaign.company.items()
    }
    chapters = tuple(
        replace(each, before=each.before * 9, after=each.after * 9) for each in campaign.chapters
    )
    return replace(campaign, name=f"The Wars of {LONG_NAME}", company=company, chapters=chapters)


def journey(awkward: bool, won: int, owed: bool = False) -> Journey:
    """The game's campaign after so many victories; with `owed`, the last promotion is still to give."""
    made = journey_to(_campaign(awkward), won - owed, "normal", "game/campaign")
    if owed:
        party = tuple(made.usual_party())
        victory = Victory("normal", 5, 1, party, party[-1:])
        made.progress = replace(made.progress, won=made.progress.won | {made.chapter.id: victory})
    return made


@row
def campaigns(app: App, awkward: bool) -> None:
    write_whole(scenario_folder() / "broken" / "campaign.toml", b"format = 1")
    if awkward:
        write_whole(progress_path("game/campaign"), b"{")
    app.push(ShelfScreen(app))


@row
def campaign_road(app: App, awkward: bool) -> None:
    app.push(RoadScreen(app, journey(awkward, 6)))


@row
def campaign_muster(app: App, awkward: bool) -> None:
    app.push(MusterScreen(app, journey(awkward, 6)))


@row
def campaign_story(app: App, awkward: bool) -> None:
    app.push(StoryScreen(app, journey(awkward, 3, owed=True), 2))


@row
def campaign_promotion(app: App, awkward: bool) -> None:
    app.push(screen := PromotionScreen(app, journey(awkward, 7, owed=True)))
    screen.promotion = screen.offers[screen.chosen][0]


@row
def campaign_epilogue(app: App, awkward: bool) -> None:
    app.push(StoryScreen(app, journey(awkward, 10, owed=True), 9))


@row
def deployment(app: App, awkward: bool) -> None:
    made = journey(awkward, 7)
    launch.begin(app, replace(made.scenario(made.usual_party()), briefing=""))
