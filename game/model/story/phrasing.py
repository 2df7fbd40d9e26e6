"""The language of memory as authors type it: conditions, changes, and text that depends on them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct

from game.model.story.memory import MOST, Condition, FlagChange, FlagTest, Memory, PersonTest, Test, flag_name

MAX_NAME = 40
_SIGNS: dict[str, Any] = {
    ">=": ">=", "=>": ">=", "≥": ">=", "is at least": ">=",
    "<=": "<=", "=<": "<=", "≤": "<=", "is at most": "<=",
    "!=": "!=", "<>": "!=", "≠": "!=", "is not": "!=",
    ">": ">", "is more than": ">", "<": "<", "is less than": "<",
    "==": "=", "=": "=", "is": "=",
}  # fmt: skip
_OPPOSITE: dict[str, Any] = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_TRUTH = {"true": 1, "yes": 1, "set": 1, "false": 0, "no": 0}
_SIGN = "|".join(rf"\b{sign}\b" if sign[0] == "i" else sign for sign in sorted(_SIGNS, key=len, reverse=True))
_COMPARISON = re.compile(rf"(.+?) ?({_SIGN}) ?([-+]?[0-9]{{1,20}}|{'|'.join(_TRUTH)})")
_PERSON = re.compile(r"(.+?) is (not )?(here|alive|dead)")
_MARK = re.compile(r"\{\s*(?:(if|else\s+if|count)\s([^{}]*)|(else|end|end\s*if)\s*)\}", re.IGNORECASE)
_TEST_HINT = 'write as in "spared", "not spared", "gold >= 3", "tom is here", "tom is alive" or "tom is dead"'


class PhraseError(ValueError):
    """In an author's terms: what is wrong, and what to write."""

    def __init__(self, cause: str, suggestion: str) -> None:
        super().__init__(f"{cause}; {suggestion}")
        self.cause, self.suggestion = cause, suggestion


def _plain(phrase: str) -> str:
    return " ".join(phrase.casefold().replace("\u2212", "-").split())


def _unreadable(phrase: str, hint: str) -> PhraseError:
    return PhraseError(f"`{phrase[: 2 * MAX_NAME]}` cannot be understood", hint)


def _name(words: str, phrase: str, hint: str) -> str:
    name = flag_name(words)
    odd = re.search(r"[<>=≤≥≠!&|+*/,;:(){}\[\]\"]", name) or {"is", "not", "and", "or"} & set(words.split())
    if odd or not name or name.isdigit() or len(name) > MAX_NAME:
        raise _unreadable(phrase, hint)
    return name


def _number(word: str) -> int:
    number = _TRUTH[word] if word in _TRUTH else int(word)
    if abs(number) > MOST:
        raise PhraseError(f"{number:,} is past the limit of a counter", f"keep within {MOST:,} of 0")
    return number


def _test(phrase: str) -> Test:
    wanted, words = not phrase.startswith("not "), phrase.removeprefix("not ")
    if person := _PERSON.fullmatch(words):
        wanted ^= bool(person[2]) ^ (person[3] == "dead")
        return PersonTest(flag_name(person[1]), "here" if person[3] == "here" else "alive", wanted)
    relation: Any = "!="
    value = 0
    if found := _COMPARISON.fullmatch(words):
        words, relation, value = found[1], _SIGNS[found[2]], _number(found[3])
        if _TRUTH.get(found[3]):  # any count but 0 is true
            relation, value = _OPPOSITE[relation], 0
    return FlagTest(_name(words, phrase, _TEST_HINT), relation if wanted else _OPPOSITE[relation], value)


def parse_condition(phrases: str | Iterable[str]) -> Condition:
    """Phrases, or one parted by commas, that must all hold. Each joins tests by `and` or by `or`."""
    if not isinstance(phrases, str) and not (phrases := list(phrases)):
        return Condition()
    clauses: list[tuple[Test, ...]] = []
    for phrase in map(_plain, (phrases if isinstance(phrases, str) else ",".join(phrases)).split(",")):
        if " and " in phrase and " or " in phrase:
            raise PhraseError(
                f"`{phrase[: 2 * MAX_NAME]}` has both `and` and `or`, and could be read in two ways",
                'part them with a comma: "spared or bribed, gold >= 3"',
            )
        clauses += [tuple(map(_test, clause.split(" or "))) for clause in phrase.split(" and ")]
    return Condition(tuple(clauses))


def parse_change(phrase: str, adds: bool = False) -> FlagChange:
    """One of `set` ("spared", "not spared", "gold = 3") or of `add` ("kills", "gold -2")."""
    words = plain = _plain(phrase)
    amount = 1
    if adds:
        hint = "write as in add = { gold = 2, friends = -1 }"
        if found := re.fullmatch(r"(.+?)(?: ?= ?| )([-+]? ?[0-9]{1,20})", plain):
            words, amount = found[1], _number(found[2].replace(" ", ""))
    else:
        hint = 'write as in "spared", "not spared" or "gold = 3"; to count up, use `add`'
        if plain.startswith("not "):
            words, amount = plain.removeprefix("not "), 0
        elif (found := _COMPARISON.fullmatch(plain)) and _SIGNS[found[2]] == "=":
            words, amount = found[1], _number(found[3])
    return FlagChange(_name(words, plain, hint), amount, adds)


class TextMark(Struct, frozen=True):
    """`{if ...}`, `{else}`, `{else if ...}`, `{end}` or `{count ...}`."""

    word: str
    condition: Condition = Condition()
    flag: str = ""


def _pieces(text: str) -> Iterator[str | TextMark]:
    at = 0
    for found in _MARK.finditer(text):
        yield text[at : found.start()]
        at, word = found.end(), _plain(found[1] or found[3])
        if word == "count":
            yield TextMark(word, flag=_name(_plain(found[2]), found[0], "write as in {count gold}"))
        else:
            word = "end" if word.startswith("end") else word.split()[0]
            yield TextMark(word, parse_condition(found[2]) if found[1] else Condition())
    yield text[at:]


@lru_cache(maxsize=256)
def parse_text(text: str) -> tuple[str | TextMark, ...]:
    """Its words and its marks. Raises PhraseError."""
    pieces, depth = tuple(_pieces(text)), 0
    for word in (piece.word for piece in pieces if isinstance(piece, TextMark)):
        if word in ("else", "end") and not depth:
            raise PhraseError(f"this text has an {{{word}}} with no {{if}}", "write {if spared}...{end}")
        depth += (word == "if") - (word == "end")
    if depth:
        raise PhraseError(
            "this text has an {if} with no {end}", "put {end} after the words that depend on it"
        )
    return pieces


def marks_in(text: str) -> list[TextMark]:
    """None, if they cannot be read: such a text is shown as it was typed."""
    try:
        return [piece for piece in parse_text(text) if isinstance(piece, TextMark)]
    except PhraseError:
        return []


def told(text: str, memory: Memory) -> str:
    """`text` as it reads now: "{if spared}He lives.{else}He is gone.{end} You have {count gold} crowns."."""
    if not marks_in(text):
        return text
    said: list[str] = []
    branches: list[tuple[bool, bool]] = []  # of each open `if`: whether this branch is told, and if any was
    for piece in parse_text(text):
        if isinstance(piece, str) or piece.word == "count":
            if all(now for now, _ in branches):
                said.append(piece if isinstance(piece, str) else str(memory.flags.get(piece.flag, 0)))
            continue
        done = piece.word != "if" and branches.pop()[1]
        if piece.word != "end":
            now = not done and piece.condition.holds(memory)
            branches.append((now, done or now))
    paragraphs = (" ".join(each.split()) for each in re.split(r"\n\s*\n", "".join(said)))
    return "\n\n".join(filter(None, paragraphs))
