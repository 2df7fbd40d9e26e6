"""The road so far: the battles and pages behind, the story of each, and the one that comes next."""

from functools import partial

from game.model.campaign import Chapter, Difficulty, StoryPage
from game.model.story.phrasing import told
from game.play import saves
from game.play.campaign import Journey, trail
from game.rules.setup.muster import opening_state
from game.storage.saves import Save
from game.ui.campaign.battle import campaign_battle, giving_up_text
from game.ui.campaign.company import as_written, draw_faces, everyone_known
from game.ui.campaign.keeping import books_of, keep, keep_in_place
from game.ui.campaign.leaf import draw_picture, picture_of
from game.ui.campaign.milestones import TRACK, Stone, draw_milestones, stones
from game.ui.campaign.muster import MusterScreen
from game.ui.campaign.page import read_on
from game.ui.campaign.story import StoryScreen, go_on
from game.ui.campaign.words import difficulty_text
from game.ui.company.people import draw_purse
from game.ui.company.roster import RosterScreen
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import page
from game.ui.kit.rich import Span
from game.ui.kit.screen import Screen, Shell
from game.ui.screens.summary import MapPicture
from game.words.goals import aims
from game.words.translation import _


class RoadScreen(Screen):
    def __init__(self, app: Shell, journey: Journey) -> None:
        super().__init__(app)
        self.journey = journey
        self.map = MapPicture()
        self._lay_out()

    def shown(self) -> None:
        if self.journey.progress is not self._progress:
            self._lay_out()

    def _lay_out(self) -> None:
        journey = self.journey
        self._progress, self.stones, self.books = (
            journey.progress,
            stones(journey),
            books_of(self.app, journey),
        )
        self._in_hand = journey.battle_in_hand()
        self._levels = {it: difficulty_text(journey.campaign, it) for it in journey.campaign.difficulties}
        self.here = max(at for at, stone in enumerate(self.stones) if stone.stop)
        self.choose(self.here)

    def choose(self, stone: int) -> None:
        journey, self.chosen = self.journey, stone
        if isinstance(stop := self.stones[stone].stop, Chapter):
            written, ahead = (
                as_written(journey.campaign, stop, journey.progress.difficulty),
                not (self.stones[stone].left or journey.at_the_end),
            )
            self.field = opening_state(journey.scenario(journey.usual_party()) if ahead else written)
        self._told = self._story(self.stones[stone])

    def _story(self, stone: Stone) -> str:
        """As it read at the time."""
        journey, stop = self.journey, stone.stop
        if not isinstance(stop, Chapter):
            return told(stop.text, journey.memory(stone.arrived)) if stop else ""
        before = told(stop.before, journey.memory(stone.arrived)) or self.field.scenario.description
        won = stone.left and stone.left.how == "won"
        after = told(stop.after, journey.memory((stone.arrived or 0) + 1)) if won else ""
        return "\n\n".join(filter(None, [before, after]))

    def update(self, seconds: float) -> bool:
        return self.map.update(seconds)

    def _set_difficulty(self, difficulty: Difficulty) -> None:
        self.journey.set_difficulty(difficulty)
        keep(self.app, self.journey)
        self._lay_out()

    def _resume(self, save: Save) -> None:
        app = self.app
        app.home(lambda: app.push(campaign_battle(app, self.journey, saves.resume(save))))

    def _start_again(self, save: Save) -> None:
        self.journey.give_up(save.notes)
        if keep_in_place(self.app, self.journey):
            self.app.push(MusterScreen(self.app, self.journey))

    def draw(self, gui: Gui) -> None:
        stone, room = self.stones[self.chosen], page(gui, self, self.journey.campaign.name)
        self._company(gui, Box(room.x, room.y - 60, room.w, 44))
        draw_milestones(
            gui, gui.panel(room.cut_top(TRACK + 52, 16), 6), self.stones, self.chosen, self.choose
        )
        story, field = gui.paper(room, 26).columns([10, 11], 30)
        assert stone.stop
        gui.text(story.cut_top(20), self._heading(stone), 16, "quiet", "italic")
        gui.text(story.cut_top(42, 4), stone.stop.name, 32, face="title")
        gui.fill(story.cut_top(1, 12))
        icon, line = self._result(stone)
        if line:
            foot = story.cut_bottom(min(66, gui.height(line, story.w - 30, 17, "semi", False)), 10)
            gui.icon(foot.cut_left(22, 8).cut_top(22), icon, "accent")
            gui.paragraph(foot, line, 17, "accent", "semi", terms=False)
        gui.prose(story, f"story {self.chosen}", [Span(self._told, tip="")], 19, "serif")
        self._buttons(gui, field.cut_bottom(46, 14))
        if isinstance(stone.stop, StoryPage):
            self._scene(gui, field, stone.stop, stone.arrived)
        else:
            self.map.draw(gui, field, self.field)

    def _company(self, gui: Gui, row: Box) -> None:
        if self.journey.campaign.owns_gear:
            roster = partial(RosterScreen, self.app, self.books)
            gui.button(row.cut_right(150, 18).inset(0, 2), _("The company"), lambda: self.app.push(roster()))
        draw_purse(gui, row, self.books)

    def _heading(self, stone: Stone) -> str:
        campaign = self.journey.campaign
        if isinstance(stone.stop, StoryPage):
            return _("The end") if stone.stop.ending else _("On the road")
        words = _("Battle {number} of {count}") if campaign.straight else _("Battle {number}")
        return words.format(number=stone.number, count=len(campaign.chapters))

    def _result(self, stone: Stone) -> tuple[str, str]:
        """An icon, and a line on how it went or on what it asks."""
        journey, stop, step = self.journey, stone.stop, stone.left
        if not isinstance(stop, Chapter):
            choice = told(step.choice, journey.memory(stone.arrived)) if step else ""
            return "check", _("You chose: {choice}").format(choice=choice) * bool(choice)
        if not step and journey.wiped_out:
            return "flag", _("Nobody is left to go on.")
        if not step:
            scenario, final = self.field.scenario, " " + _("If it is lost, the story goes on.")
            return "flag", aims(scenario, scenario.side(stop.side)) + final * bool(stop.defeat)
        line, known = _("Lost."), everyone_known(journey)
        if step.how == "won" and (victory := journey.progress.won.get(stop.id)):
            line = (
                _("Won in round {round}, at attempt {attempt}. Difficulty: {level}.")
                if victory.defeats
                else _("Won in round {round}. Difficulty: {level}.")
            ).format(
                round=victory.rounds,
                attempt=victory.defeats + 1,
                level=journey.campaign.difficulties[victory.difficulty].name,
            )
        if dead := ", ".join(known[id].profile.name for id in step.died if id in known):
            line += " " + _("Died here: {names}.").format(names=dead)
        return "check" if step.how == "won" else "cross", line

    def _scene(self, gui: Gui, room: Box, stop: StoryPage, steps: int | None) -> None:
        """Its picture, or else who was there."""
        journey = self.journey
        if picture := picture_of(journey.campaign, stop.picture):
            draw_picture(gui, room, picture)
            return
        then = trail.members(journey.campaign, journey.progress.trail[:steps]) if steps else journey.company
        faces = [member for id, member in everyone_known(journey).items() if id in then][:15]
        rows = [faces[at : at + 5] for at in range(0, len(faces), 5)]
        room = room.centred(room.w, 112 * len(rows))
        for row in rows:
            draw_faces(gui, room.cut_top(112), journey.campaign, row, 84)

    def _ways_on(self) -> dict[str, Press]:
        app, journey = self.app, self.journey
        if journey.at_the_end:
            last = self.stones[self.here].stop
            if isinstance(last, Chapter) and not journey.wiped_out:
                return {
                    _("Epilogue"): lambda: app.push(StoryScreen(app, journey, journey.campaign.number(last)))
                }
            return {_("Epilogue"): partial(read_on, app, journey)}
        if self.chosen != self.here:
            return {_("Where you are") if journey.page else _("Next battle"): partial(self.choose, self.here)}
        if journey.promotions_owed or journey.page:
            return {
                _("Promotion") if journey.promotions_owed else _("Continue"): partial(go_on, app, journey)
            }
        if not (save := self._in_hand):
            return {_("Get ready"): lambda: app.push(MusterScreen(app, journey))}
        buttons: dict[str, Press] = {
            _("Resume round {round}").format(round=save.label.round): partial(self._resume, save)
        }
        if not journey.is_last_try(save.notes):
            label, again = _("Start again"), partial(self._start_again, save)
            buttons[label] = partial(app.confirm, _("Restart this battle?"), giving_up_text(), label, again)
        return buttons

    def _buttons(self, gui: Gui, row: Box) -> None:
        journey = self.journey
        for number, (label, press) in enumerate(self._ways_on().items()):
            first = number == 0
            box = row.cut_right(200 if first else 140, 10)
            gui.button(box, label, press, primary=first, default=first, size=19 if first else 17)
        if self.chosen == self.here and not journey.at_the_end:
            now = journey.progress.difficulty
            names = {id: each.name for id, each in journey.campaign.difficulties.items()}
            tip = "\n".join([_("Difficulty"), self._levels[now]])
            gui.choice(row.cut_left(170).inset(0, 5), _("Difficulty"), names, now, self._set_difficulty, tip)
