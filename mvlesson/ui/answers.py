"""Typed answers on the page: a box for one part of a problem, and the feedback on it.

A lesson asks a typed question in two cells, because marimo reruns only those cells that read a
control, never the one that made it:

    @app.cell
    def _():
        h0_question = answers.Question("plug-in", "h0")
        return (h0_question,)

    @app.cell
    def _(h0_question):
        h0_question.show()

Import it with `from mvlesson.ui import answers`. The problem is a worked example's id, or a
`Problem`. Pass `prompt=` to ask in the lesson's own words, with the givens in them.
"""

from html import escape
from string import ascii_letters

import anywidget
import marimo as mo
import traitlets

from mvlesson.practice import WORKED, Marked, Part, Problem, Verdict, check
from mvlesson.practice.hints import steps_to
from mvlesson.reading import LONGEST
from mvlesson.ui.head import script
from mvlesson.ui.mathematics import working
from mvlesson.ui.text import live, md, private_md, reveal

_HEADINGS = {
    Verdict.CORRECT: "✓ Right.",
    Verdict.CARRIED: "✓ Right, given your earlier answer.",
    Verdict.INCORRECT: "✗ Not right.",
    Verdict.UNREADABLE: "This could not be read, so it does not count.",
}
_CONTEXT = 24  # characters shown on each side of the place where reading stopped


class _Widget(anywidget.AnyWidget):
    _esm = script("enter.js", "answer.js")
    typed = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    form = traitlets.Dict().tag(sync=True)

    def __deepcopy__(self, memo: object) -> "_Widget":
        """marimo copies whatever is put in a `mo.ui.dictionary`."""
        return _Widget(typed=self.typed, form=self.form)


class Box(mo.ui.anywidget):
    """A box, or a set of options, for one part. It keeps its text however often it is shown.

    `box.typed` is None, or the starting text, until Check is pressed. With `button=False` the text
    is sent whenever the box is left. In a `mo.ui.dictionary` read `boxes[name].widget.typed`.
    Put the `feedback` straight after it, and that fades while the answer is being changed.
    """

    def __init__(
        self,
        problem: Problem,
        part: Part | str,
        typed: str | None = None,
        *,
        button: bool = True,
        label: str = "Your answer",
    ) -> None:
        part = problem.part(part)
        rows, columns = problem.shape(part)
        form = {
            "label": label,
            "example": problem.example(part),
            "rows": min(rows, 6) if columns > 1 else 1,
            "shape": f"{rows} {columns}",
            "options": [(option.id, private_md(option.text).text) for option in part.options],
            "button": button,
            "longest": LONGEST,
        }
        super().__init__(_Widget(typed=typed, form=form))


def feedback(marked: Marked | None, typed: str = "") -> mo.Html:
    """The verdict in a region of its own, which a screen reader announces."""
    return mo.Html(f'<div role="status">{verdict(marked, typed)}</div>')


def verdict(marked: Marked | None, typed: str) -> str:
    """The verdict, how the answer was read, and why. With `typed`, also where reading stopped."""
    if marked is None:
        return ""
    inside = f"<b>{_HEADINGS[marked.verdict]}</b>"
    if marked.read_as:
        formula = private_md(rf"$\displaystyle {marked.read_as}$").text
        inside += f'<div class="mv-read-as"><span>Read as</span>{formula}</div>'
    if marked.at is not None and marked.at < len(typed):
        inside += _pointed(typed, marked.at)
    # The lesson opens beside the problem, so that nothing typed is lost.
    inside += private_md(marked.feedback).text.replace('<a href="/', '<a target="_blank" href="/')
    return f'<div class="mv-feedback mv-{marked.verdict}">{inside}</div>'


def _pointed(typed: str, at: int) -> str:
    start = max(at - _CONTEXT, typed.rfind("\n", 0, at) + 1)
    rest = typed[at : at + _CONTEXT].partition("\n")[0]
    end = max(1, len(rest) - len(rest.lstrip(ascii_letters)))  # a word is marked whole
    before, culprit, after = map(escape, (typed[start:at], rest[:end], rest[end:]))
    return f'<div class="mv-typed">{before}<mark>{culprit}</mark>{after}</div>'


class Question(Box):
    """One part of one of the course's own problems. Make it in one cell; `show` it in the next."""

    def __init__(self, problem: Problem | str, part: str, prompt: str = "") -> None:
        self._problem = WORKED[problem] if isinstance(problem, str) else problem
        self._part = self._problem.part(part)
        self._prompt = prompt or f"{self._problem.story}\n\n{self._part.prompt}"
        super().__init__(self._problem, self._part)

    def show(self, *earlier: "Question", label: str = "Your turn") -> mo.Html:
        """Name the questions on the problem's earlier parts, to give follow-through credit."""
        typed, marked = self.widget.typed, None
        if typed is not None:
            own = {question._part.name: question.widget.typed or "" for question in earlier}
            marked = check(self._problem, self._part.name, typed, own)
        answer = self.text + feedback(marked, typed or "").text if live() else ""
        steps = [step.name for step in steps_to(self._problem, self._part)]
        worked = working(self._problem.working, *steps) if steps else None
        solution = reveal("Show the solution", worked or mo.Html(""))
        return mo.Html(
            '<div class="mv-question mv-typed-question">'
            f'<div class="mv-label">{label}</div>{md(self._prompt).text}'
            f"{answer}{solution.text}</div>"
        )
