"""A small battle to host, and guests joined to it directly."""

import msgspec

from game.ai.levels import choose
from game.model.orders import Walk
from game.net.hosting.host import Host
from game.net.joining.guest import Guest
from game.net.protocol import Denied, Ready
from game.storage.scenario import parse_scenario
from tools.stress.direct import DirectLine

CODE = "OTTER7"
RUSH = Walk("move", ((4, 1), (3, 1), (2, 1)))
"""Through the reach of Marta's spear."""
TEXT = '''
format = 2
name = "The Lane"
{top}
map = """
.......
.......
.......
"""
[zones]
west = "a1:b3"
east = "f1:g3"
[rules]
round_limit = 6
[sides.watch]
seat = "human"
deploy = "west"
wards_ready = true
[sides.raiders]
seat = "recruit"
deploy = "east"
[[units]]
id = "marta"
type = "town_guard"
side = "watch"
at = "b2"
initiative = 1
[[units]]
id = "snag"
type = "bandit"
side = "raiders"
at = "f2"
initiative = 20
{more}
'''


def lane(top="", more=""):
    return parse_scenario(TEXT.format(top=top, more=more))


class Tapped(DirectLine):
    """Keeps all that the host sent."""

    def open(self, hello):
        self.sent, put = [], self.visitor.wire.send
        self.visitor.wire.send = lambda data: (self.sent.append(data), put(data))
        super().open(hello)


class Game:
    def __init__(self, start=None, levels=None, **options):
        self.host = Host(start or lane(), levels or {}, CODE, **{"autosave": False} | options)
        self.now, self.guests = 0.0, []

    def join(self, name="", side=None, code=CODE, owner=False, watch=False):
        self.guests.append(Guest(Tapped(self.host, owner, lambda: self.now), code, name, side, watch))
        self.settle()
        return self.guests[-1]

    def begin(self, owner=False):
        pair = self.join("Ann", "watch", owner=owner), self.join("Bo", "raiders")
        for guest in reversed(pair):
            guest.send(Ready(True))
        self.settle()
        return pair

    def settle(self, seconds=0):
        self.now += seconds
        self.host.tick(self.now)
        while self.host.bout and self.host.bout.thinking:
            self.host.tick(self.now)
        for guest in self.guests:
            while guest.pump():
                pass
            while guest.mirror and guest.mirror.poll():
                pass

    def refused(self, guest, request):
        """The codes of the refusals that a request, or some bytes, meets."""
        guest.line.send(request if isinstance(request, bytes) else msgspec.json.encode(request))
        self.settle()
        codes = [news.code for news in guest.news if isinstance(news, Denied)]
        guest.news.clear()
        return codes

    @property
    def state(self):
        return self.host.bout.session.state

    def play(self, answers=500):
        for _ in range(answers):
            asked = [g.mirror for g in self.guests if g.mirror and not g.mirror.awaits_computer]
            if self.state.ended:
                return
            asked[0].answer(choose(asked[0].state, "recruit", 1))
            self.settle()
