"""The window. Nothing else imports pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# SDL reads its hints as the display starts, so they are set before any module here can start it.
# Without the first, Windows stretches and blurs the window; without the second, an input method has no list.
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_IME_SHOW_UI", "1")
