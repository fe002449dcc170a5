"""Fills the page below the table: the formula, the picture, the answers and the checks."""

from mvlesson.data import Model, Table, Unanswered
from mvlesson.data.fitting import diagnostics
from mvlesson.data.formulas import roles
from mvlesson.data.page import answers, blocks
from mvlesson.data.page.held import Held
from mvlesson.data.page.screen import Button, Screen
from mvlesson.data.page.view import Pictures, View, fields, text_for, view_of
from mvlesson.data.page.work import Work, box_for
from mvlesson.errors import LessonError
from mvlesson.markup import macros


def show(work: Work, screen: Screen, held: Held, table: Table, pictures: Pictures) -> None:
    model = None
    ways_out = [Button("Clear the formula", "clear")] if work.typed["formula"] else []
    with screen.refusing("fitted", *ways_out, back=True):
        if work.action in ("press", "release"):
            _press_chip(work, table)
        formula = work.typed["formula"]
        outcomes, _, _ = formula.partition("~")
        if outcomes.strip() and (question := blocks.question(table, formula)):
            screen.regions["fitted"] = question
        elif table.asked:
            raise Unanswered(table.asked)
        else:
            model = held.model(table, formula) if outcomes.strip() else None
            screen.regions["fitted"] = macros("data_results.html").fitted(model)
    used = roles.roles(work.typed["formula"], table.columns)
    screen.regions["chooser"] = macros("data_page.html").chooser(table, used)
    if model:
        results = _Results(work, screen, model, pictures)
        results.show_checks()
        results.show_prediction()


def _press_chip(work: Work, table: Table) -> None:
    """Puts a column into the formula, or takes it out. A request that comes twice acts once."""
    word, name = work.on.split(" ", 1)
    side: roles.Side = "outcomes" if word == "outcomes" else "predictors"
    formula = work.typed["formula"]
    is_used = name in getattr(roles.roles(formula, table.columns), side)
    if is_used != (work.action == "press"):
        work.typed["formula"] = roles.toggled(formula, table.columns, name, side)


class _Results:
    def __init__(self, work: Work, screen: Screen, model: Model, pictures: Pictures) -> None:
        self.work, self.screen, self.model, self.pictures = work, screen, model, pictures
        self.page, self.results = macros("data_page.html"), macros("data_results.html")
        # Whenever any of these changes, every picture must be drawn again.
        self.fit_key = [work.id, work.corrections.choices, work.typed["formula"]]

    def show_checks(self) -> None:
        if self.screen.keeps("checks", self.fit_key):
            return
        named = answers.dominant(self.model)
        plots = self.pictures.residuals(self.model, [row.number for row in named])
        ways = self.work.corrections.choices.get("rows", {})
        unused = self.model.table.left_out
        left_out = [row for row in ways if ways[row] == "leave-out" and int(row) in unused]
        count = len(self.model.diagnostics.dominant)
        self.screen.regions["checks"] = self.results.checks(
            plots, named, count, left_out, diagnostics.RULE
        )

    def show_prediction(self) -> None:
        work, screen, model = self.work, self.screen, self.model
        if work.action == "typical":  # `fields` gives each empty box a typical value.
            for name in [work.on] if work.on else model.predictors:
                work.typed[box_for(name)] = ""
        controls = fields(work, model)
        screen.regions["case"] = self.page.case(controls, box_for(work.typed["along"]))
        if self._refuses_a_box():
            return

        about = ["formula", *(field.name for field in controls)]
        ways_out = [Button("Take a typical case", "typical")] if model.predictors else []
        with screen.refusing("answers", *ways_out):
            view = view_of(work, model)
            # A refusal comes before the picture is drawn. But if X has redundant columns, the
            # picture stays, because its slider helps to find an x₀ that has an answer.
            if model.fit.rank == model.fit.p:
                model.at_coded(view.case)
            self._show_picture(view, about)
            point = model.at_coded(view.case)
            screen.regions["answers"] = self.page.result(about, answers.answers(point, view.level))
            screen.regions["downloads"] = self.results.downloads(
                answers.DOWNLOADS, answers.listings(point, view), about
            )
            if work.action == "download":
                screen.download = answers.download(work.on, point, view, self.pictures)

    def _refuses_a_box(self) -> bool:
        """Refuses the first box that cannot be read, with a way out that changes no other box."""
        for name, column in self.model.predictors.items():
            try:
                column.value(self.work.typed[box_for(name)])
            except LessonError as refusal:
                way_out = Button(f"Take a typical {name}", "typical", name)
                self.screen.refuse("answers", str(refusal), way_out)
                return True
        try:
            self.work.level()
        except LessonError as refusal:
            self.screen.refuse("answers", str(refusal))
            return True
        return False

    def _show_picture(self, view: View, about: list[str]) -> None:
        """The picture has a frame for each of the slider's stops, so moving to one redraws none."""
        screen, box = self.screen, box_for(view.along)
        texts = screen.shown.get("stops", [])
        if view.along and self.work.typed[box] not in texts:
            screen.shown.pop("picture", None)
        others = {name: value for name, value in view.case.items() if name != view.along}
        settings = [others, view.along, view.drawn, view.level, view.whole_line]
        if not screen.keeps("picture", self.fit_key, settings):
            stops = view.stops()
            texts = [text_for(self.model.predictors[view.along], stop) for stop in stops]
            other_boxes = [name for name in about if name != box]
            html = self.pictures.at_each(view, stops)
            screen.regions["picture"] = self.results.picture(html, box, texts, other_boxes)
        screen.note_shown("stops", texts)
