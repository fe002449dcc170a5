"""The studies in which problems are set. Links depend on this list and its order."""

from dataclasses import dataclass

from mvlesson.practice.problem import About, Measure


@dataclass(frozen=True)
class Outcome:
    """A problem's own intercept, slope and standard deviation are drawn near these usual ones."""

    name: str
    unit: str
    intercept: int
    slope: int
    sd: int

    def __str__(self) -> str:
        return f"{self.name} ({self.unit})"


@dataclass(frozen=True)
class Setting:
    who: str
    case: str
    cases: str
    x: str  # This names the predictor, which runs from 1 to 8.
    at: str  # This describes a case. {x} stands for its value, and {s} for a plural's ending.
    z: str  # This names a second predictor, which runs from 0 to 4.
    outcomes: tuple[Outcome, Outcome]
    sign: int  # The covariance of the two outcomes' errors has this sign.
    factor: str
    levels: tuple[str, ...]  # The factor's base level comes first.

    @property
    def both(self) -> str:
        return " and ".join(map(str, self.outcomes))

    def study(self, n: object, outcomes: object = None, second: bool = False) -> str:
        """Returns a story's first sentence. With `second`, the model has the predictor z too."""
        on = f"{self.x}, $x$, and {self.z}, $z$" if second else f"{self.x}, $x$"
        return f"Using {n} {self.cases}, {self.who} regresses {outcomes or self.both} on {on}."

    def described(self, x: object) -> str:
        return self.at.format(x=x, s="" if x == 1 else "s")

    def words(self, x: object) -> dict[str, object]:
        """Returns what fills {case}, {cases} and {at} in a question about cases at this x."""
        return {"case": self.case, "cases": self.cases, "at": self.described(x)}

    def about(self, where: str, outcome: Outcome | None = None, level: int | None = None) -> About:
        """Returns the nouns and units for a problem on that outcome, or with none on both."""
        outcomes = [outcome] if outcome else self.outcomes
        measures = tuple(Measure(each.name, each.unit) for each in outcomes)
        return About(measures, self.case, self.cases, where, level)


SETTINGS = (
    Setting(
        "a plant nursery",
        "seedling",
        "seedlings",
        "grams of feed",
        "given {x} g of feed",
        "hours of extra light",
        (Outcome("height", "cm", 16, 2, 3), Outcome("root length", "cm", 10, 1, 2)),
        1,
        "compost",
        ("peat", "coir", "bark", "loam"),
    ),
    Setting(
        "a bakery",
        "loaf",
        "loaves",
        "hours of proving",
        "proved for {x} hour{s}",
        "grams of added sugar",
        (Outcome("height", "mm", 52, 4, 5), Outcome("firmness", "N", 24, -1, 2)),
        -1,
        "flour",
        ("white", "wholemeal", "rye", "spelt"),
    ),
    Setting(
        "a tutor",
        "student",
        "students",
        "days of revision",
        "with {x} day{s} of revision",
        "past papers tried",
        (
            Outcome("algebra score", "points", 36, 4, 6),
            Outcome("statistics score", "points", 42, 3, 5),
        ),
        1,
        "degree",
        ("biology", "economics", "physics", "psychology"),
    ),
    Setting(
        "a cycle hire firm",
        "e-bike",
        "e-bikes",
        "years in service",
        "with {x} year{s} in service",
        "repairs so far",
        (Outcome("range", "km", 72, -4, 5), Outcome("charging time", "minutes", 84, -3, 4)),
        1,
        "frame",
        ("city", "cargo", "folding", "touring"),
    ),
    Setting(
        "a sheep farmer",
        "lamb",
        "lambs",
        "weeks of age",
        "aged {x} week{s}",
        "scoops of extra feed",
        (Outcome("weight", "kg", 7, 2, 2), Outcome("chest girth", "cm", 40, 3, 3)),
        1,
        "breed",
        ("Cheviot", "Suffolk", "Texel", "Romney"),
    ),
    Setting(
        "a courier firm",
        "delivery",
        "deliveries",
        "distance in km",
        "of {x} km",
        "sets of roadworks passed",
        (Outcome("journey time", "minutes", 12, 3, 3), Outcome("energy used", "Wh", 20, 7, 5)),
        1,
        "time of day",
        ("morning", "midday", "afternoon", "evening"),
    ),
    Setting(
        "a running club",
        "runner",
        "runners",
        "months of training",
        "with {x} month{s} of training",
        "gym visits a week",
        (Outcome("10 km time", "minutes", 68, -2, 4), Outcome("resting pulse", "bpm", 76, -2, 5)),
        1,
        "training plan",
        ("steady", "intervals", "hills", "mixed"),
    ),
    Setting(
        "a concrete laboratory",
        "block",
        "blocks",
        "days of curing",
        "cured for {x} day{s}",
        "percentage of additive",
        (Outcome("strength", "MPa", 12, 3, 3), Outcome("porosity", "%", 26, -1, 2)),
        -1,
        "aggregate",
        ("gravel", "granite", "limestone", "recycled"),
    ),
)
