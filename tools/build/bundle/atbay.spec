# PyInstaller runs this. `python -m tools.build` is the way in.
from pathlib import Path

from tools.build.bundle.freezing import freeze

freeze(Path(workpath))
