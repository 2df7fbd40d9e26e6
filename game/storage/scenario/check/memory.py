"""Conditions that ask about a flag that nothing sets, or a person who is not in the story."""

from collections.abc import Collection, Iterator

from game.model.story.memory import is_among
from game.storage.scenario.faults import Finding
from game.storage.scenario.names import nearest
from game.storage.scenario.read.memory import flag_meant
from game.storage.scenario.read.scenario import Reading


def unknown_memories(readings: Collection[Reading]) -> Iterator[Finding]:
    """At any difficulty. Those of a campaign's battle are judged with the whole campaign."""
    ledgers = [reading.plot.ledger for reading in readings if not reading.home]
    flags = {flag for ledger in ledgers for flag in ledger.sets}
    people = {id for reading in readings for id in reading.cast.ids.values()}
    for flag, place in list({k: v for ledger in ledgers for k, v in ledger.tests.items()}.items())[:50]:
        if flag not in flags:
            hint = f'give a trigger set = "{flag}", or list it in `flags` at the top of the file'
            if guess := flag_meant(flag, flags, people):
                hint = guess
            elif is_among(flag, people):
                hint = f'for the fighter, write "{flag} is here" or "{flag} is alive"'
            yield Finding(place, f"the flag `{flag}` is tested, but nothing sets it", hint)
    for who, place in list({k: v for ledger in ledgers for k, v in ledger.people.items()}.items())[:50]:
        if not is_among(who, people):
            meant = nearest(who, sorted(people))
            hint = f"did you mean `{meant}`?" if meant else "use a fighter's id"
            yield Finding(place, f"`{who}` is no fighter of this battle", hint)
