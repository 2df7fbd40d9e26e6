"""What is said of a pack, in the window and on the command line."""

from collections.abc import Collection

from game.words.translation import _, ngettext


def contents(campaigns: Collection[str], battles: Collection[str], extras: Collection[str]) -> str:
    counts = (
        (len(campaigns), ngettext("{count} campaign", "{count} campaigns", len(campaigns))),
        (len(battles), ngettext("{count} battle", "{count} battles", len(battles))),
        (len(extras), ngettext("{count} other file", "{count} other files", len(extras))),
    )
    return ", ".join(words.format(count=count) for count, words in counts if count)


def byline(author: str, edition: str) -> str:
    facts = (
        author and _("by {author}").format(author=author),
        edition and _("version {number}").format(number=edition),
    )
    return ", ".join(filter(None, facts))
