"""All that a player reads in an atlas, which is translated as it is shown."""

from game.model.march.atlas import Atlas
from game.storage.languages.stories import passages, zone_words


def texts_of(atlas: Atlas) -> list[str]:
    members = [*atlas.charges.values(), *(member for each in atlas.starts.values() for member in each.people)]
    texts = list(atlas.texts.values())
    texts += (text for start in atlas.starts.values() for text in (start.name, start.description))
    texts += (text for rank in atlas.ranks for text in (rank.handicap.name, rank.handicap.description))
    for region in atlas.regions.values():
        texts += (region.name, region.text, *region.places)
    for band in atlas.bands.values():
        texts += (band.name, band.text)
        members += filter(None, (*band.types, band.leader))
    for event in atlas.events.values():
        outcomes = [outcome for choice in event.choices for outcome in (choice.outcome, choice.otherwise)]
        texts += (event.name, event.description, event.text, *(choice.label for choice in event.choices))
        texts += (outcome.text for outcome in outcomes)
        members += (outcome.recruit for outcome in outcomes if outcome.recruit)
    for piece in atlas.set_pieces.values():
        texts += (*(each.text for each in passages(piece.scenario)), *zone_words(piece.scenario))
    # These are named when they take the field.
    texts += (each.text for member in members for each in passages(member) if not each.is_name)
    texts += (each.text for each in passages(atlas.lore) if each.field == "spellings" or not each.is_name)
    return list(filter(None, dict.fromkeys(texts)))
