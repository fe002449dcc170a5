"""The class as the sample: each phone draws its own sample from one true model.

The four steps show the fitted lines, the fitted means, the true mean, and one new case each.
"""

import secrets
from collections.abc import Callable
from copy import copy
from operator import attrgetter

import numpy as np

from mvlesson.common.words import counted
from mvlesson.markup import macros
from mvlesson.room import pictures
from mvlesson.room.messages import Draw
from mvlesson.simulations.classmates import LEVEL, Sample, Truth

STEPS = ("lines", "means", "truth", "new")
CLASS = 40  # With fewer phones, simulated classmates make up this number.
_SIMULATED, _PHONE = 0, 1  # These keep the two sorts of sample from sharing a seed.


class Samples:
    def __init__(self, given: Draw) -> None:
        self.id = given.id
        self.step = STEPS[0]
        self.truth = Truth(given.X, given.B, given.Sigma, given.x0, given.labels)
        self.region = "interval" if self.truth.q == 1 else "ellipse"
        self._seed = secrets.randbits(128)  # It never leaves the server.
        self._stand_ins = [self._draw(_SIMULATED, k) for k in range(CLASS)]
        self._drawn: dict[str, Sample] = {}  # by the phone's token

    def _draw(self, *whose: int) -> Sample:
        return self.truth.draw(np.random.default_rng([self._seed, *whose]))

    @property
    def phones(self) -> list[Sample]:
        return list(self._drawn.values())

    @property
    def simulated(self) -> list[Sample]:
        return self._stand_ins[len(self._drawn) :]

    @property
    def moves(self) -> list[str]:
        """What the lecturer may do next, besides finishing."""
        if self.step == STEPS[-1]:
            return []
        return [STEPS[STEPS.index(self.step) + 1]]

    def move(self, to: str) -> None:
        self.step = to

    def holds(self, token: str) -> bool:
        return token in self._drawn

    def forget(self, token: str) -> None:
        self._drawn.pop(token, None)

    def deal(self, token: str) -> None:
        """Gives the phone its sample, which is the same one however often it reconnects."""
        if token not in self._drawn:
            self._drawn[token] = self._draw(_PHONE, int(token, 16))

    def snapshot(self) -> "Samples":
        """A copy that another thread can draw, while the room goes on."""
        still = copy(self)
        still._drawn = dict(self._drawn)
        return still

    def phone(self, token: str) -> dict[str, str]:
        self.deal(token)
        mine = self._drawn[token]
        plots = pictures.own(self.truth, mine, self.step)
        return {"html": macros("room_samples.html").phone(self, mine, plots)}

    def projector(self) -> dict[str, str]:
        phones = self.phones
        simulated = self.simulated
        plots = pictures.whole_class(self.truth, phones, simulated, self.step)

        def row(held: Callable[[Sample], bool], theory: float) -> tuple[int, int, float]:
            """For how many phones and simulated classmates it held, and the share in theory."""
            return sum(map(held, phones)), sum(map(held, simulated)), theory

        rows = {
            "covers": row(attrgetter("covers"), LEVEL),
            "mean": row(attrgetter("mean_catches"), self.truth.mean_catches(self._stand_ins[0])),
            "new": row(attrgetter("prediction_catches"), LEVEL),
        }
        count = counted(len(phones), "sample")
        if simulated:
            count += f", and {len(simulated)} simulated"
        return {"main": macros("room_samples.html").projector(self, plots, rows), "count": count}
