"""What the editor calls each key of a file, and the order in which its forms show them."""

from game.ui.editor.forms.keys import battle, campaign, fighters, gear, story

LAYOUTS = battle.LAYOUTS | campaign.LAYOUTS | fighters.LAYOUTS | gear.LAYOUTS | story.LAYOUTS
"""By spec."""
