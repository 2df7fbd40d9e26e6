"""Where a bundle starts."""

import os
import sys
from pathlib import Path

from atbay import main

# A windowed program on Windows has no streams, and not every library expects that.
sys.stdout = sys.stdout or Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
sys.stderr = sys.stderr or sys.stdout
main()
