"""The live lecture: phones vote, and become the sampling distribution. All is in memory."""

from mvlesson.room.room import Room
from mvlesson.room.web import LARGEST_MESSAGE, Sockets, head, routes

__all__ = ["LARGEST_MESSAGE", "Room", "Sockets", "head", "routes"]
