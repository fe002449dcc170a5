"""The live lecture: phones vote, or each draws a sample of its own. Nothing is written to disk."""

from mvlesson.room.room import Room
from mvlesson.room.web import LARGEST_MESSAGE, Sockets, head, routes

__all__ = ["LARGEST_MESSAGE", "Room", "Sockets", "head", "routes"]
