"""The computer's answer to whatever a battle is asking, at each level.

An answer depends on the state, the level and the seed, and on nothing else: no clock, no dice to come.
"""

from random import Random

from game.ai.evaluation.levers import should_use
from game.ai.evaluation.weights import WEIGHTS
from game.ai.judgement.decision import fitted
from game.ai.players.lessons import is_limited, permitted_order
from game.ai.players.master import called_shot_decision, master_plan, storms_through
from game.ai.players.reactions import reaction
from game.ai.players.recruit import recruit_order
from game.ai.players.veteran import veteran_order
from game.model.components import Level
from game.model.orders import Act, Order
from game.model.questions import Answer, AskAim, AskBlow, AskOpen, AskOrder, Question, Reaction
from game.model.state import State
from game.rules.legality import candidate_orders, refusal


def choose(state: State, level: Level, seed: int) -> Answer:
    """A legal answer to `state.question`."""
    question = _question(state)
    if level == "random":
        whim = Random(f"{seed} {state.round.number} {state.turn} {question}")
        return _any_order(state, whim) if isinstance(question, AskOrder) else whim.choice(question.options)
    if not isinstance(question, AskOrder):
        return _reaction(state, question, level)
    if should_use(state):
        return Act("use")
    if level == "master":
        order = master_plan(state)[0]
    else:
        order = recruit_order(state) if level == "recruit" else veteran_order(state)
    return permitted_order(state, order) if is_limited(state) else order


def likely_answer(state: State, level: Level) -> str:
    """What this level says to the reaction being asked. For `random`, it is the question's default."""
    question = _question(state)
    if isinstance(question, AskOrder):
        raise ValueError("an order is not a reaction")
    return _reaction(state, question, level)


def _reaction(state: State, question: Reaction, level: Level) -> str:
    if level == "master" and isinstance(question, AskOpen | AskAim):
        return called_shot_decision(state, question, fitted()).best()
    if level == "master" and isinstance(question, AskBlow) and storms_through(state, question):
        return "yes"
    return reaction(state, question, WEIGHTS[level]) if level in WEIGHTS else question.options[0]


def _question(state: State) -> Question:
    if (question := state.question) is None:
        raise ValueError("the battle is not asking anything")
    return question


def _any_order(state: State, whim: Random) -> Order:
    """Each kind of legal order is as likely as any other."""
    kinds: dict[str, list[Order]] = {}
    for order in candidate_orders(state):
        kinds.setdefault(order.kind, []).append(order)
    shuffled = whim.sample(list(kinds.values()), len(kinds))
    orders = (order for kind in shuffled for order in whim.sample(kind, len(kind)))
    return next(order for order in orders if not refusal(state, order))
