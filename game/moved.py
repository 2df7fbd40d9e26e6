"""The one table of modules that have moved since a release, and the import hook that forwards them."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED: dict[str, tuple[str, ...]] = {
    # The rules, and their words
    **{f"game.rules.{name}": (f"game.rules.setup.{name}",) for name in ("company", "deployment", "muster")},
    **{f"game.words.{name}": (f"game.words.referee.{name}",) for name in ("report", "script")},
    # The computer
    "game.ai.blows": ("game.ai.search.strikes",),
    "game.ai.cordon": ("game.ai.evaluation.blockade",),
    "game.ai.doctrine": ("game.ai.evaluation.weights",),
    "game.ai.errand": ("game.ai.evaluation.objectives", "game.ai.space.posts"),
    "game.ai.footing": ("game.ai.space.mobility",),
    "game.ai.lattice": ("game.ai.space.bitboard",),
    "game.ai.limited": ("game.ai.players.lessons",),
    "game.ai.master": ("game.ai.players.master",),
    "game.ai.narrows": ("game.ai.space.chokepoints",),
    "game.ai.odds": ("game.ai.evaluation.odds",),
    "game.ai.outlook": ("game.ai.evaluation.outlook",),
    "game.ai.planner": ("game.ai.search.planner",),
    "game.ai.playout": ("game.ai.search.playout",),
    "game.ai.races": ("game.ai.evaluation.races",),
    "game.ai.reactions": ("game.ai.players.reactions",),
    "game.ai.recruit": ("game.ai.players.recruit",),
    "game.ai.relief": ("game.ai.space.heatmap",),
    "game.ai.threats": ("game.ai.evaluation.threats",),
    "game.ai.veteran": ("game.ai.players.veteran", "game.ai.search.turns"),
    "game.ai.ways": ("game.ai.search.approaches",),
    "game.ai.worth": ("game.ai.evaluation.worth",),
    # Scenario files
    "game.storage.scenario.access": ("game.storage.scenario.check.reachable",),
    "game.storage.scenario.advice": (
        "game.storage.scenario.check.warnings",
        "game.storage.scenario.check.letters",
    ),
    "game.storage.scenario.armoury": ("game.storage.scenario.read.arms.armoury",),
    "game.storage.scenario.board": ("game.storage.scenario.read.board",),
    "game.storage.scenario.campaign_spec": ("game.storage.scenario.spec.campaign",),
    "game.storage.scenario.cast": ("game.storage.scenario.read.fighters",),
    "game.storage.scenario.checking": ("game.storage.scenario.check.report",),
    "game.storage.scenario.document": ("game.storage.scenario.edit.document",),
    "game.storage.scenario.edits": ("game.storage.scenario.edit.edits",),
    "game.storage.scenario.goals": ("game.storage.scenario.read.story.goals",),
    "game.storage.scenario.lessons": ("game.storage.scenario.read.story.lessons",),
    "game.storage.scenario.overrides": ("game.storage.scenario.read.overrides",),
    "game.storage.scenario.portraits": ("game.storage.scenario.read.pictures",),
    "game.storage.scenario.prose": ("game.storage.scenario.read.prose",),
    "game.storage.scenario.reader": ("game.storage.scenario.read.scenario",),
    "game.storage.scenario.schema": ("game.storage.scenario.edit.schema",),
    "game.storage.scenario.shape": ("game.storage.scenario.read.tables",),
    "game.storage.scenario.shelf": ("game.storage.scenario.read.listing",),
    "game.storage.scenario.source": ("game.storage.scenario.read.source",),
    "game.storage.scenario.splice": ("game.storage.scenario.edit.in_place",),
    "game.storage.scenario.starter": ("game.storage.scenario.edit.starter",),
    "game.storage.scenario.triggers": ("game.storage.scenario.read.story.triggers",),
    "game.storage.scenario.watcher": ("game.storage.scenario.edit.watcher",),
    "game.storage.scenario.writer": ("game.storage.scenario.edit.writer",),
    # The window
    **{
        f"game.ui.art.terrain.{name}": (f"game.ui.art.terrain.drawings.{name}",)
        for name in ("bridges", "buildings", "goods", "masonry", "plants", "props", "stamps")
    },
    **{
        f"game.ui.battle.{name}": (f"game.ui.battle.panels.{name}",)
        for name in ("bar", "card", "goals", "log", "prompt", "sheet", "sides", "speech", "turn_order")
    },
    **{
        f"game.ui.battle.{name}": (f"game.ui.battle.planning.{name}",)
        for name in ("intent", "marks", "pointing")
    },
    **{
        f"game.ui.editor.{name}": (f"game.ui.editor.tabs.{name}",)
        for name in ("fighters", "goals", "ground", "sides", "story", "tab", "zones")
    },
    **{f"game.ui.editor.{name}": (f"game.ui.editor.forms.{name}",) for name in ("choose", "form")},
    "game.ui.battle.answers": ("game.play.answers",),
    "game.ui.editor.outfitting": ("game.ui.editor.forms.keys.fighters",),
    "game.ui.screens.parts": ("game.ui.kit.parts",),
    "game.ui.screens.scene": ("game.ui.kit.scene",),
    "game.ui.screens.thumbnails": ("game.ui.thumbnails",),
}
"""For each old path, the modules that now hold its names."""

RENAMED: dict[str, dict[str, str]] = {
    "game.cli.common": {
        name: f"game.cli.arguments:{name}" for name in ("Computers", "ScenarioName", "Seed", "Start")
    },
    "game.words.company": {"Figure": "game.words.company:Statistic"},
    "game.words.log": {"Entry": "game.words.log:LogLine"},
    "game.ui.battle.bar": {
        "ON_BAR": "game.ui.battle.panels.bar:PLACES",
        "Entry": "game.ui.battle.panels.bar:OrderButton",
    },
    "game.ui.battle.command": {"Command": "game.ui.battle.command:Commander"},
    "game.ui.screens.summary": {"aims": "game.words.goals:aims"},
    "game.ui.board": {"Route": "game.ui.board.overlays:Trail"},
    "game.ui.board.overlays": {"Route": "game.ui.board.overlays:Trail"},
    "game.words.forecasts": {"Figure": "game.words.forecasts:ShownChance"},
    "game.rules.actions": {name: f"game.rules.orders:{name}" for name in ("cost_of", "cost_of_kind")},
    "game.rules.contests": {name: f"game.rules.orders:{name}" for name in ("is_improved", "manoeuvre_check")},
    "game.model.components": {"Seat": "game.model.components:ComputerLevel"},
    "game.ai.blows": {
        "Blow": "game.ai.search.strikes:StrikeWorth",
        "Blows": "game.ai.search.strikes:Strikes",
    },
    "game.ai.cordon": {
        "Cordon": "game.ai.evaluation.blockade:Blockade",
        "Line": "game.ai.evaluation.blockade:DefenceLine",
        "cordon": "game.ai.evaluation.blockade:blockade",
    },
    "game.ai.doctrine": {
        "DOCTRINES": "game.ai.evaluation.weights:WEIGHTS",
        "Doctrine": "game.ai.evaluation.weights:Weights",
    },
    "game.ai.errand": {
        "Errand": "game.ai.evaluation.objectives:Objectives",
        "errand_of": "game.ai.evaluation.objectives:objectives_of",
    },
    "game.ai.footing": {"Footing": "game.ai.space.mobility:Mobility"},
    "game.ai.lattice": {
        "Lattice": "game.ai.space.bitboard:BitBoard",
        "lattice": "game.ai.space.bitboard:bitboard",
    },
    "game.ai.narrows": {"narrows": "game.ai.space.chokepoints:chokepoints"},
    "game.ai.odds": {
        "Dice": "game.ai.evaluation.odds:DamageRoll",
        "Swing": "game.ai.evaluation.odds:HitOdds",
        "Toll": "game.ai.evaluation.odds:Expected",
        "swing": "game.ai.evaluation.odds:hit_odds",
        "toll": "game.ai.evaluation.odds:expect",
    },
    "game.ai.outlook": {
        "Pose": "game.ai.evaluation.outlook:EndPose",
        "Scene": "game.ai.evaluation.outlook:Situation",
    },
    "game.ai.planner": {
        "Plan": "game.ai.search.planner:TurnPlan",
        "Planner": "game.ai.search.planner:TurnPlanner",
    },
    "game.ai.races": {
        "Raider": "game.ai.evaluation.races:Runner",
        "race_relief": "game.ai.evaluation.races:race_heatmap",
    },
    "game.ai.relief": {"Relief": "game.ai.space.heatmap:Heatmap"},
    "game.ai.threats": {"Threat": "game.ai.evaluation.threats:FoeReach"},
    "game.ai.ways": {
        "Bar": "game.ai.search.approaches:WardInWay",
        "Hazard": "game.ai.search.approaches:Sentry",
        "Way": "game.ai.search.approaches:Approach",
        "Ways": "game.ai.search.approaches:Approaches",
    },
    "game.ai.worth": {
        "best_heft": "game.ai.evaluation.worth:best_weapon_worth",
        "heft": "game.ai.evaluation.worth:weapon_worth",
    },
    "game.ui.screens.entries": {
        "Entry": "game.ui.screens.entries:MenuEntry",
        "title": "game.ui.screens.title:TitleScreen",
    },
    "game.ui.art.poses": {"Stance": "game.ui.art.poses:Posture"},
    "game.play.skirmish.plan": {"Plan": "game.play.skirmish.plan:SkirmishPlan"},
    "game.storage.progress": {"Progress": "game.storage.progress:CampaignProgress"},
    "game.storage.scenario.portraits": {"Portraits": "game.storage.scenario.read.pictures:Pictures"},
    "game.storage.scenario.triggers": {"Plot": "game.storage.scenario.read.story.triggers:Storyline"},
}
"""For an old path, each name that has changed, and where it is now, as `module:name`."""


class _Forwarder:
    """Last among the finders, so it sees only paths that have no file."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        names = vars(module)
        for home in reversed(MOVED[module.__name__]):
            names.update((k, v) for k, v in vars(import_module(home)).items() if not k.startswith("_"))
        names.update((old, renamed(module.__name__, old)) for old in RENAMED.get(module.__name__, ()))


def renamed(module: str, name: str) -> object:
    """A module still in place forwards old names with `__getattr__ = partial(renamed, __name__)`."""
    if name not in RENAMED.get(module, ()):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    home, new = RENAMED[module][name].split(":")
    return getattr(import_module(home), new)


def forward_old_paths() -> None:
    sys.meta_path.append(_Forwarder())
