"""Students at a homework's page, and a simulated class whose mistakes are planted.

The class works by hand, with tests/practice/kinds/student.py, and writes its files from the
documented format. It takes only its givens from the course.
"""

import json
import random
from base64 import b64decode
from collections import Counter
from functools import cache
from itertools import count

import numpy as np
from bs4 import BeautifulSoup

from mvlesson.homework.page import HomeworkPage
from tests.practice.kinds import student
from tests.tab import Tab

LEAST = 'title = "Week 5"\n[[question]]\nkind = "estimated"\n'
PARTS = ("S", "h0", "mean_cov", "prediction_cov")  # of that kind, for 2 marks each
RAW, STATE, STATUS = "cmi.core.score.raw", "cmi.suspend_data", "cmi.core.lesson_status"

_LAUNCHES = count(1)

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


def launch(told=None, mode="normal"):
    """What a learning system gives the page, after it was `told` these values."""
    told = told or {}
    state, score = told.get(STATE, ""), float(told.get(RAW, 0))
    return {"mode": mode, "state": state, "score": score, "id": next(_LAUNCHES)}


class Student(Tab):
    def __init__(self, assignment, id="ann", launch=None, browser=None, records=()):
        """`browser` is an earlier Student, whose stored work this one finds."""
        self.assignment, self.id, self.records = assignment, id, list(records)
        self.plan, self._own = json.loads(json.dumps(assignment.plan())), None
        if browser:
            self.records = list(browser.records)
            record = {"typed": browser.typed, "notes": browser.notes, "at": browser.now}
            record = json.loads(json.dumps(record))
            if browser.plan == self.plan and (launch or {}).get("mode", "normal") == "normal":
                self._own = record
            else:
                self.records.insert(0, record | {"edition": "0" * 12})
        super().__init__(HomeworkPage(self.plan, id, launch, self.records))

    def do(self, action, on="", **typed):
        if self._own:
            self.typed, self.notes, self._own = self._own["typed"], self._own["notes"], None
        self.last = super().do(action, on, **typed)
        return self.last

    def press_hand_in(self, **typed):
        """Presses the button as it is now drawn."""
        button = BeautifulSoup(self.regions["closing"], "html.parser").select_one("#hand-in")
        return self.do("hand-in", button["data-on"], **typed)

    def hand_in(self, **typed):
        self.press_hand_in(**typed)
        return self.press_hand_in() if "press again" in self.text("closing") else self.last

    def text(self, region):
        return " ".join(BeautifulSoup(self.regions[region], "html.parser").get_text().split())

    @property
    def score(self):
        return int(self.text("score").split()[0])

    @property
    def told(self):
        """What the learning system is told."""
        return {element: value for element, value, _ in self.last.value["settings"]}

    def file(self):
        """A copy of the work as it stands."""
        return b64decode(self.do("download").download["base64"])
