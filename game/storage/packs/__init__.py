"""Packs: battles and campaigns, with their pictures, as one file to pass on. docs/packs.md describes them."""
