"""Our own pages and routes, and where their files are."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

# A wheel holds notebooks/ and assets/ inside the package; a checkout holds them beside it.
_PACKAGE = Path(__file__).resolve().parents[1]
ROOT = _PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent
ASSETS = ROOT / "assets"
DEFAULT_PORT = 8314  # It is not marimo's own, so that an open editor does not take it.


@dataclass(frozen=True)
class Page:
    """The home page, a lesson or a tool. Its slug is its name in an address, and home has none."""

    slug: str
    title: str
    summary: str
    number: int | None = None  # Only a lesson has one.
    file: str | None = field(default=None, compare=False)  # a lecturer's own notebook
    # What the student will be able to do, each to follow "You will be able to".
    aims: Sequence[str] = field(default=(), compare=False)
    minutes: int = field(default=0, compare=False)  # the main path's: see tests/lessons/length.py

    @property
    def address(self) -> str:
        return f"/{self.slug}/" if self.slug else "/"

    @property
    def notebook(self) -> Path:
        if self.file:
            return Path(self.file)
        name = self.slug.replace("-", "_") or "home"
        return ROOT / "notebooks" / f"{name}.py"


HOME = Page("", "The mean, or a new case?", "Two questions, one fitted value.")

LESSONS = (
    Page(
        "straight-line",
        "One line, two questions",
        "Two bands round one fitted line.",
        1,
        aims=(
            "tell a question about a mean from a question about one new case",
            "calculate a confidence interval and a prediction interval, and say what each means",
        ),
        minutes=20,
    ),
    Page(
        "regression-table",
        "Predicting from a regression table",
        "From printed coefficients to one child's height.",
        2,
        aims=(
            "turn a regression table with categories into a prediction",
            "choose the right interval for one person, and check it on new data",
        ),
        minutes=20,
    ),
    Page(
        "mean-response",
        "The mean response, several outcomes",
        "How far the fitted mean moves from sample to sample.",
        3,
        aims=(
            "find the covariance matrix of the fitted mean, h₀Σ",
            "say what sets the size, shape and tilt of its ellipse",
        ),
        minutes=20,
    ),
    Page(
        "new-observation",
        "A new observation",
        "Where the extra Σ comes from.",
        4,
        aims=(
            "explain why predicting a new case adds one Σ",
            "choose between h₀Σ and (1 + h₀)Σ, and calculate each",
        ),
        minutes=15,
    ),
    Page(
        "estimated-covariance",
        "When Σ is estimated",
        "Why S needs a larger region than Σ.",
        5,
        aims=(
            "estimate Σ from the residuals",
            "build a 95% region with Hotelling's radius, and test a point against it",
        ),
        minutes=20,
    ),
    Page(
        "assumptions",
        "When the formulas fail",
        "Find a false assumption, and cure it.",
        6,
        aims=(
            "recognise a failed assumption or an extrapolation, and say which interval it harms",
            "use a logged outcome, and say what its intervals mean",
        ),
        minutes=15,
    ),
    Page(
        "shrinkage",
        "Why ŷ is not always the best guess",
        "Ridge, lasso and the error that they cannot remove.",
        7,
        aims=(
            "split a prediction's error into noise, variance and bias",
            "say when ridge or lasso predicts better than least squares",
        ),
        minutes=15,
    ),
    Page(
        "many-questions",
        "Many questions at once",
        "Intervals that cover together, and totals of several cases.",
        8,
        aims=(
            "make several intervals cover together, by Working–Hotelling or Bonferroni",
            "give an interval for a total or a difference",
        ),
        minutes=20,
    ),
    Page(
        "design",
        "Where h₀ comes from",
        "Place the plants, and find the best design.",
        9,
        aims=(
            "find h₀ from the distance between x₀ and the centre of the data",
            "choose the values of x for a study, and say what that design cannot detect",
        ),
        minutes=15,
    ),
)

TOOLS = (
    Page("practice", "Practice", "Endless problems, with marking that names the mistake."),
    Page("revise", "Revise", "The formulas, steps, mistakes and terms, on one sheet."),
    Page("solver", "Solver", "Your homework, worked exactly and marked."),
    Page("paper", "Mock exam", "A paper to sit on screen, or to print with its key."),
    Page("your-data", "Your data", "Both answers from your own file or regression output."),
)

PAGES = {page.slug: page for page in (HOME, *LESSONS, *TOOLS)}


@dataclass(frozen=True)
class Route:
    """A way through the course: lessons, in order, that do not depend on any other lesson."""

    id: str  # stored in saved progress
    title: str
    summary: str
    lessons: tuple[str, ...]


OPTIONAL = ("shrinkage",)  # A route can be finished without these lessons.
_ON_SEVERAL_OUTCOMES = ("mean-response", "new-observation", "estimated-covariance")

# Each route has all the lessons of the one before it.
ROUTES = {
    route.id: route
    for route in (
        Route(
            "one",
            "One outcome",
            "Confidence and prediction intervals, as in a first course on regression.",
            tuple(page.slug for page in LESSONS if page.slug not in _ON_SEVERAL_OUTCOMES),
        ),
        Route(
            "several",
            "Several outcomes",
            "Adds covariance matrices and ellipses. You need matrix multiplication.",
            tuple(page.slug for page in LESSONS),
        ),
    )
}


def routes_with(slugs: Iterable[str]) -> list[Route]:
    """The routes with all these pages, the shortest first. Only our own lessons are looked for."""
    lessons = set(slugs) & {page.slug for page in LESSONS}
    return [route for route in ROUTES.values() if lessons <= set(route.lessons)]


def link(slug: str, anchor: str = "", *, here: Page | None = None) -> str:
    """The address of a page or section, from any page but home unless `here` says so.

    It is relative, so that it holds under any path prefix.
    """
    root = "./" if here and not here.slug else "../"
    folder = f"{slug}/" if slug else ""
    fragment = f"#{anchor}" if anchor else ""
    return root + folder + fragment
