"""An author's text, freed of the way it was laid out in the file."""

import re


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def paragraphs(text: str) -> str:
    """Each paragraph on one line, with a blank line between them."""
    return "\n\n".join(filter(None, map(one_line, re.split(r"\n\s*\n", text))))
