"""Students at a homework's page, and a simulated class whose mistakes are planted.

The class works by hand, with tests/practice/kinds/student.py, and writes its files from the
documented format. It takes only its givens from the course.
"""

import json
import random
from base64 import b64decode
from collections import Counter
from functools import cache

import numpy as np
from bs4 import BeautifulSoup

from mvlesson.homework.page import HomeworkPage
from tests.practice.kinds import student
from tests.tab import Tab

LEAST = 'title = "Week 5"\n[[question]]\nkind = "estimated"\n'
PARTS = ("S", "h0", "mean_cov", "prediction_cov")  # of that kind, for 2 marks each

# Each mistake, the part that it spoils, and how many in 100 make it. The parts after follow on.
PLANTED = {
    "forgot-new-error": ("prediction_cov", 41),
    "divided-by-n": ("S", 20),
    "forgot-inverse": ("h0", 9),
    "added-new-error": ("mean_cov", 5),
}


@cache
def _givens(assignment, variant):
    return {
        name: np.array(value.tolist(), dtype=float) if value.is_Matrix else float(value)
        for name, value in assignment.problems(variant)[0].givens.items()
    }


def by_hand(assignment, id, slip=None):
    """What this student types in each box of the first question, which is of kind estimated."""
    givens = _givens(assignment, assignment.variant_of(id))
    found = student.estimated(givens, student.figures(5), 0, None)
    found |= student.estimated(givens, student.figures(5), 0, slip)
    return {f"q1-{name}": student.typed(name, found[name]) for name in PARTS}


def handin(assignment, id, tries, /, at=1000, **changes):
    entries = [{"at": k, "box": box, "typed": typed} for k, (box, typed) in enumerate(tries)]
    head = {"format": "mvlesson-hand-in", "version": 1, "title": assignment.title}
    head |= {"assignment": assignment.identity, "wording": assignment.wording}
    return json.dumps(head | {"student": id, "at": at, "tries": entries, "drafts": []} | changes)


def simulate(assignment, size):
    """Each id's file and planted mark, and how many made each mistake. A third mend theirs."""
    slips = [slip for slip, (_, share) in PLANTED.items() for _ in range(share * size // 100)]
    everyone = slips + [None] * (size - len(slips))
    random.Random(5).shuffle(everyone)
    files, marks = {}, {}
    for number, slip in enumerate(everyone):
        id, mends = f"{number:05}", number % 3 == 0
        tries = list(by_hand(assignment, id, slip).items())
        if slip and mends:
            box = f"q1-{PLANTED[slip][0]}"
            tries.append((box, by_hand(assignment, id)[box]))
        files[id], marks[id] = handin(assignment, id, tries), 6 if slip and not mends else 8
    return files, marks, Counter(slips)


class Student(Tab):
    def __init__(self, assignment, id="ann", launch=None, browser=None):
        """`browser` is an earlier Student, whose stored work this one finds."""
        self.assignment, self.id, self._browser = assignment, id, browser
        super().__init__(HomeworkPage(json.loads(json.dumps(assignment.plan())), id, launch))

    def do(self, action, on="", **typed):
        if self._browser:
            self.typed, self.notes, self._browser = self._browser.typed, self._browser.notes, None
        self.last = super().do(action, on, **typed)
        return self.last

    def text(self, region):
        return " ".join(BeautifulSoup(self.regions[region], "html.parser").get_text().split())

    @property
    def score(self):
        return int(self.text("score").split()[0])

    @property
    def told(self):
        """What the learning system is told."""
        return {element: value for element, value, _ in self.last.value["settings"]}

    def file(self, action="download"):
        return b64decode(self.do(action).download["base64"])
