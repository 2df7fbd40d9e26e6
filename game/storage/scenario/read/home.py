"""The campaign that a battle's file lies in, whose types and gear it may use."""

from collections.abc import Iterable
from functools import lru_cache
from os.path import isfile, realpath
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from game.model.scenario import Unit
from game.storage.scenario.faults import Findings, ScenarioError
from game.storage.scenario.names import match, normalise, plain_name
from game.storage.scenario.read.arms.armoury import Armoury, stock
from game.storage.scenario.read.pictures import Pictures
from game.storage.scenario.read.source import Source, read_text
from game.storage.scenario.read.tables import shaped
from game.storage.scenario.spec import ArmourySpec

if TYPE_CHECKING:
    from game.storage.scenario.spec.campaign import CampaignSpec

CAMPAIGN_FILE = "campaign.toml"
MAX_NESTING = 3
"""How many folders up from a battle its campaign is looked for."""
_KINDS = ("weapons", "armour", "bodies", "traits", "types")


class Home(Struct, frozen=True):
    path: Path
    spec: "CampaignSpec"
    armoury: Armoury
    sound: bool = True
    """Whether its keys, types and gear could all be read."""
    battle: int | None = None
    """The first of its `battles` that names the file; None for a file that only lies beside it."""

    def lent_to(self, spec: ArmourySpec) -> Armoury:
        """What a battle starts from. Only between files of format 2 does a campaign change the stock."""
        usual = stock(spec.format or 1)
        if self.battle is not None and min(spec.format or 1, self.spec.format or 1) > 1:
            added = (getattr(self.armoury, kind).keys() - getattr(usual, kind).keys() for kind in _KINDS)
            return replace(self.armoury, unreserved=usual.unreserved.union(*added))
        if not any(getattr(self.spec, kind) for kind in _KINDS):
            return usual
        return replace(usual, **{kind: self._with_new(kind, usual, spec) for kind in _KINDS})

    def pictures_of(self, units: Iterable[Unit]) -> dict[str, bytes]:
        """Those of its types' pictures that these fighters have."""
        wanted = {name for unit in units for name in (unit.profile.portrait, unit.profile.figure) if name}
        pictures = Pictures(self.path.parent, Findings())
        for kind in self.spec.types.values():
            if wanted & {(name or "").strip() for name in (kind.portrait, kind.figure)}:
                pictures.load_fighter(kind, ())
        return pictures.images

    def _with_new(self, kind: str, usual: Armoury, spec: ArmourySpec) -> dict[str, Any]:
        known: dict[str, Any] = getattr(usual, kind)
        taken = set(map(normalise, (*known, *getattr(spec, kind))))
        return known | {
            id: it for id, it in getattr(self.armoury, kind).items() if normalise(id) not in taken
        }


def home_of(file: Path) -> Home | None:
    """The nearest campaign that names `file` as a battle, or else one that lies beside it."""
    file, beside = Path(realpath(file.parent)) / file.name, None
    for folder in file.parents[:MAX_NESTING]:
        if home := campaign_in(folder):
            wanted = normalise(plain_name(file.relative_to(folder).as_posix()))
            for number, battle in enumerate(home.spec.battles):
                if (
                    normalise(plain_name(str(PurePosixPath((battle.file or "").strip().replace("\\", "/")))))
                    == wanted
                ):
                    return replace(home, battle=number)
            beside = home if folder == file.parent else beside
    return beside


def is_in_campaign(file: Path) -> bool:
    return (home := home_of(file)) is not None and home.battle is not None


def campaign_in(folder: Path) -> Home | None:
    spellings = (CAMPAIGN_FILE, CAMPAIGN_FILE.capitalize(), CAMPAIGN_FILE.upper(), "CAMPAIGN.toml")
    path = next(filter(isfile, (folder / f"{name}{end}" for end in ("", ".txt") for name in spellings)), None)
    if path is None:
        return None
    from game.storage.scenario.spec.campaign import CampaignSpec  # slow to build, and most battles have none

    try:
        return _read(path, read_text(path), CampaignSpec)
    except ScenarioError:
        return Home(path, CampaignSpec(), stock(), sound=False)


@lru_cache(maxsize=8)
def _read(path: Path, text: str, kind: "type[CampaignSpec]") -> Home | None:
    findings, tables = Findings(), Source(text, str(path)).tables()
    if match("map", tables):
        return None
    spec = shaped(kind, tables, findings)
    return Home(path, spec, stock(spec.format or 1).extended(spec, findings), findings.sound)
