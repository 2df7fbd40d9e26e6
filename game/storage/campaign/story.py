"""A campaign's pages and choices, the links between its stops, and what comes of each."""

from game.model.campaign import PURSE, PageChoice, Sequel, StoryLink, StoryPage
from game.model.people.company import CompanyStakes, Item, Lore
from game.storage.campaign.members import Members
from game.storage.company import items_in
from game.storage.scenario.faults import Findings, Place
from game.storage.scenario.names import as_id, as_name, match, normalise
from game.storage.scenario.read.home import Home
from game.storage.scenario.read.memory import Ledger
from game.storage.scenario.read.pictures import STORY_PICTURE, Pictures
from game.storage.scenario.read.prose import one_line, paragraphs
from game.storage.scenario.spec.campaign import LinkSpec, PageChoiceSpec, PageSpec, SequelSpec


class StoryReader:
    def __init__(
        self, home: Home, members: Members, stakes: CompanyStakes, lore: Lore, findings: Findings
    ) -> None:
        spec = home.spec
        self._members, self.stakes, self._findings = members, stakes, findings
        self._goods = items_in(home.armoury) | lore.rare
        self.ledger, self.pictures = Ledger(findings), Pictures(home.path.parent, findings)
        pages = [as_id(page.id or page.name or "") for page in spec.pages]
        self._stops = [*members.battles, *pages]
        self.flags = self.ledger.starting(spec.flags, ("flags",))
        self.pages = tuple(self._page(page, pages[at], at) for at, page in enumerate(spec.pages))
        self.start = self._stop(spec.start, ("start",)) if spec.start else ""
        self.wiped_out = self._stop(spec.wiped_out, ("wiped_out",)) if spec.wiped_out else ""
        if self.wiped_out and not any(page.ending and page.id == self.wiped_out for page in self.pages):
            findings.fault(
                ("wiped_out",), f"`{self.wiped_out}` is no ending", "name a page with ending = true"
            )
        self.old_order = tuple(match(name, members.battles) or as_id(name) for name in spec.old_order)
        self._needs(spec.crowns, ("crowns",), "purse")

    def ways(self, specs: list[str | LinkSpec], place: Place) -> tuple[StoryLink, ...]:
        ways = []
        for at, each in enumerate(specs):
            way, here = (
                (LinkSpec(to=each), (*place, at)) if isinstance(each, str) else (each, (*place, at, "to"))
            )
            if way.to is None:
                self._findings.fault(here, "this link has no `to`", 'add to = "a battle or a page"')
            else:
                ways.append(
                    StoryLink(self._stop(way.to, here), self.ledger.condition(way.when, (*place, at, "if")))
                )
        return tuple(ways)

    def outcome(self, spec: SequelSpec, place: Place) -> Sequel:
        self._needs(spec.pay, (*place, "pay"), "purse")
        self._needs(spec.loot, (*place, "loot"), "loot", "shop", "wear", "recruits")
        changes = self.ledger.changes(spec.set, spec.add, place)
        if self.stakes.purse and any(change.flag == PURSE for change in changes):
            self._findings.fault(self.ledger.sets[PURSE], f"`{PURSE}` only counts the crowns", "use `pay`")
        return Sequel(
            changes=changes,
            join=self._members.named(spec.join, (*place, "join")),
            leave=self._members.named(spec.leave, (*place, "leave")),
            die=self._members.named(spec.die, (*place, "die")),
            pay=spec.pay,
            loot=self._items(spec.loot, (*place, "loot")),
            heal=spec.heal,
        )

    def text(self, text: str, place: Place) -> str:
        return self.ledger.text(paragraphs(text), place)

    def picture(self, name: str | None, place: Place) -> str:
        return self.pictures.load(name, (*place, "picture"), STORY_PICTURE)

    def _page(self, spec: PageSpec, id: str, index: int) -> StoryPage:
        place, fault = ("pages", index), self._findings.fault
        if not normalise(id):
            fault((*place, "id"), "this page has no `id`", 'add id = "crossroads"')
        elif match(id, self._stops[: len(self._members.battles) + index]):
            fault((*place, "id"), f"a battle or another page has the id `{id}`", "give this one its own")
        if spec.ending and (spec.next or spec.choices):
            fault((*place, "ending"), f"the ending `{id}` also leads on", "remove `ending`, or the way on")
        elif not (spec.ending or spec.next or spec.choices):
            fault(place, f"the page `{id}` is a dead end", "give it `next` or `choices`, or ending = true")
        shop = spec.shop or bool(spec.wares)
        self._needs(spec.wares, (*place, "wares"), "shop")
        self._needs(spec.shop, (*place, "shop"), "shop", "recruits")
        return StoryPage(
            id=id,
            name=one_line(spec.name) or as_name(id),
            text=self.text(spec.text, (*place, "text")),
            picture=self.picture(spec.picture, place),
            outcome=self.outcome(spec, place),
            choices=tuple(
                self._choice(each, (*place, "choices", at), spec) for at, each in enumerate(spec.choices)
            ),
            next=self.ways(spec.next, (*place, "next")),
            ending=spec.ending,
            shop=shop,
            wares=self._items(spec.wares, (*place, "wares")),
        )

    def _choice(self, spec: PageChoiceSpec, place: Place, page: PageSpec) -> PageChoice:
        if not spec.text.strip():
            self._findings.fault((*place, "text"), "this choice has no `text`", 'add text = "Let him go."')
        if not (spec.next or page.next or page.ending):
            self._findings.fault(place, "this choice is a dead end", "give it, or its page, a `next`")
        return PageChoice(
            self.ledger.text(one_line(spec.text), (*place, "text")),
            self.ledger.condition(spec.when, (*place, "if")),
            self.outcome(spec, place),
            self.ways(spec.next, (*place, "next")),
        )

    def _stop(self, name: str, place: Place) -> str:
        return self._findings.choose(place, "battle or page", name, self._stops) or ""

    def _items(self, names: list[str], place: Place) -> tuple[Item, ...]:
        ids = (
            self._findings.choose((*place, at), "gear", name, self._goods) for at, name in enumerate(names)
        )
        return tuple(self._goods[id] for id in ids if id)

    def _needs(self, given: object, place: Place, *switches: str) -> None:
        if given and not any(getattr(self.stakes, switch) for switch in switches):
            cause = f"`{place[-1]}` does nothing while the campaign has no {switches[0]}"
            self._findings.fault(place, cause, f"add {switches[0]} = true under [stakes]")
