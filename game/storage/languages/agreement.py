"""Whether a translation can stand for its English: the game fills in its fields and follows its marks."""

import re
from string import Formatter

from game.model.story.phrasing import PhraseError, TextMark, parse_text

PATTERN, MANUAL, STOCK, STORY = "pattern", "manual", "stock", "story"
"""The contexts whose texts are no format strings."""
MAX_GROWTH = 4
SHORTEST_LIMIT = 120
_FIELD = re.compile(r"\{[^{}]*\}")


def disagreement(context: str | None, english: tuple[str, ...], forms: tuple[str, ...]) -> str:
    """What is wrong with the translation, or nothing. Both have a form for each plural."""
    most = max(SHORTEST_LIMIT, MAX_GROWTH * len(english[-1]))
    for form in forms:
        if context == PATTERN:
            fault = _of_pattern(form)
        elif len(form) > most:
            fault = f"it is longer than the limit of {most} characters for this text"
        elif context in (STOCK, STORY):
            fault = _of_story(english[0], form)
        elif context == MANUAL:
            fault = _of_markdown(english[0], form)
        else:
            fault = _of_format(english, form, several=len(forms) > 1)
        if fault:
            return fault
    return ""


def _of_pattern(form: str) -> str:
    try:
        pattern = re.compile(rf"\b(?:{form})\b")
        re.compile(form)
    except re.error as error:
        return f"it is not a regular expression: {error}"
    if pattern.groups:
        return "it has a capturing group; write (?:...) for (...)"
    return "it matches an empty text" if re.fullmatch(form, "") else ""


def _of_markdown(english: str, form: str) -> str:
    unlike = [mark for mark in ("**", "`") if form.count(mark) != english.count(mark)]
    return f"it needs as many {unlike[0]} as the English" if unlike else ""


def _fields(text: str) -> set[str]:
    parts = Formatter().parse(text)
    return {
        "{" + name + f"!{how}" * bool(how) + f":{spec}" * bool(spec) + "}"
        for _words, name, spec, how in parts
        if name is not None
    }


def _unlike(wanted: set[str], allowed: set[str], found: set[str]) -> str:
    if extra := found - allowed:
        return f"it has {min(extra)[:40]}, which the English has not"
    return f"it lacks {min(wanted - found)[:40]}" if wanted - found else ""


def _of_format(english: tuple[str, ...], form: str, several: bool) -> str:
    try:
        found = _fields(form)
    except ValueError:
        return "it has a { or } that belongs to no field"
    fields = [_fields(text) for text in english]
    if form.count("\n") != english[0].count("\n"):
        return "it needs as many line breaks (\\n) as the English"
    wanted = set.intersection(*fields) if several else fields[-1]
    return _unlike(wanted, set.union(*fields), found)


def _parts(text: str) -> tuple[set[TextMark], set[str]]:
    """Its conditions and counters, and whatever else is in braces."""
    pieces = parse_text(text)
    marks = {piece for piece in pieces if isinstance(piece, TextMark) and piece.word not in ("else", "end")}
    words = "".join(piece for piece in pieces if isinstance(piece, str))
    return marks, {*_FIELD.findall(words), *re.findall("[{}]", _FIELD.sub("", words))}


def _of_story(english: str, form: str) -> str:
    try:
        marks, fields = _parts(english)
    except PhraseError:  # the scenario's own fault, or braces that are only text
        return ""
    try:
        own_marks, own_fields = _parts(form)
    except PhraseError as error:
        return str(error)
    if own_marks != marks:
        return "its {if ...} and {count ...} must be those of the original, untranslated"
    return _unlike(fields, fields, own_fields).replace("the English", "the original")
