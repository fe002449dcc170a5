"""The one list of pages, and where their files are."""

import json
import os
from collections.abc import Iterable
from dataclasses import astuple, dataclass, field
from pathlib import Path

# A wheel holds notebooks/ and assets/ inside the package; a checkout holds them beside it.
_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent
ASSETS = ROOT / "assets"
DEFAULT_PORT = 8314  # not marimo's own, so that an open editor does not take it
_OWN = "MVLESSON_WITH"  # in the environment, because the site's pages run in other processes


@dataclass(frozen=True)
class Page:
    slug: str
    title: str
    summary: str
    number: int | None = None  # lessons only
    file: str | None = field(default=None, compare=False)  # a lecturer's own notebook

    @property
    def address(self) -> str:
        return f"/{self.slug}/" if self.slug else "/"

    @property
    def notebook(self) -> Path:
        name = self.slug.replace("-", "_") or "home"
        return Path(self.file) if self.file else ROOT / "notebooks" / f"{name}.py"


HOME = Page("", "The mean, or a new case?", "Two questions, one fitted value.")

LESSONS = (
    Page("straight-line", "One line, two questions", "Two bands round one fitted line.", 1),
    Page(
        "regression-table",
        "Predicting from a regression table",
        "From printed coefficients to one child's height.",
        2,
    ),
    Page(
        "mean-response",
        "The mean response, several outcomes",
        "How far the fitted mean moves from sample to sample.",
        3,
    ),
    Page("new-observation", "A new observation", "Where the extra Σ comes from.", 4),
    Page(
        "estimated-covariance",
        "When Σ is estimated",
        "What it costs to put S in its place.",
        5,
    ),
    Page("assumptions", "When the formulas fail", "Break each assumption and count the cost.", 6),
    Page(
        "shrinkage",
        "Why ŷ is not always the best guess",
        "Ridge, lasso and the error that they cannot remove.",
        7,
    ),
    Page(
        "many-questions",
        "Many questions at once",
        "Intervals that cover together, and totals of several cases.",
        8,
    ),
    Page("design", "Where h₀ comes from", "Place the plants, and find the best design.", 9),
)

TOOLS = (
    Page("practice", "Practice", "Endless problems, with marking that names the mistake."),
    Page("solver", "Solver", "Your homework, worked exactly and marked."),
    Page("paper", "Mock exam", "A paper to sit on screen, or to print with its key."),
    Page("your-data", "Your data", "Both answers from your own file or regression output."),
)
SITE_TOOLS = tuple(page for page in TOOLS if page.slug != "your-data")  # which needs pandas

PAGES = {page.slug: page for page in (HOME, *LESSONS, *TOOLS)}


def environment(own: Iterable[Page]) -> dict[str, str]:
    """What tells a process of the pages that were given to `--with`."""
    return {_OWN: json.dumps([astuple(page) for page in own])}


def own_pages() -> list[Page]:
    return [Page(*fields) for fields in json.loads(os.environ.get(_OWN, "[]"))]


def pages() -> dict[str, Page]:
    """`PAGES`, with a lecturer's own."""
    return PAGES | {page.slug: page for page in own_pages()}


def link(slug: str, anchor: str = "", *, here: Page | None = None) -> str:
    """The address of a page or section, from any page but home unless `here` says so.

    It is relative, so that it holds under any path prefix.
    """
    return ("." if here == HOME else "..") + pages()[slug].address + (anchor and f"#{anchor}")
