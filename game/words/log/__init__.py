"""The battle's log: a line for each event, and the deeds that the window gathers them into."""

from functools import partial

from game.moved import renamed
from game.words.log.events import Log
from game.words.log.pieces import Die, LogLine, Name, Piece, plain

__all__ = ["Die", "Log", "LogLine", "Name", "Piece", "plain"]
__getattr__ = partial(renamed, __name__)
