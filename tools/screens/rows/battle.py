"""The battle screen, at each kind of moment."""

from pathlib import Path

from game.model.components import Player
from game.model.orders import END, Order, Strike
from game.model.record import fold
from game.play.session import Session
from game.storage.scenario import parse_scenario
from game.ui.app import App
from game.ui.battle.screen import BattleScreen
from game.ui.screens import launch
from game.ui.screens.pause import PauseScreen
from game.ui.screens.result import ResultScreen
from tools.screens.rows import row
from tools.screens.rows.samples import LONG_NAME, played_history, scenario, session

YARD = Path(__file__).with_name("yard.toml")


@row
def battle(app: App, awkward: bool) -> None:
    launch.fight(app, session(awkward))


def _contact(app: App, awkward: bool, asked: str) -> BattleScreen:
    """A hotseat battle at the first such question after its first round."""
    app.settings.policies = {"aim": "ask"}
    history = played_history(awkward)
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
def battle_ground(app: App, awkward: bool) -> None:
    _yard(app, awkward, END).command.attend((11, 3), by_key=True)


@row
def pause(app: App, awkward: bool) -> None:
    launch.fight(app, played := session(awkward, 0.5))
    app.push(PauseScreen(app, played, app.redraw))


@row
def result(app: App, awkward: bool) -> None:
    app.push(ResultScreen(app, session(awkward, 1), dict.fromkeys(["Fight again", "Done"], app.home)))
