"""The lessons' typed questions. Each has numbers of its own."""

from mvlesson.practice.lessons import SHARED_POT, SHRUNK_FIT, TEN_CARS, TEN_CASES, TOP_DOSE
from mvlesson.practice.lessons import TWELVE_CASES, one_child
