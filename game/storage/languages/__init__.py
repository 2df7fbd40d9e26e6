"""Translations: which language is wanted, the game's catalogues, and a pack's own. See docs/languages.md."""
