import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Solver")

with app.setup:
    from mvlesson import ui
    from mvlesson.ui import solver
    from mvlesson.ui.solver.form import Form


@app.cell
def _():
    ui.header("solver")


@app.cell
def _():
    form = Form()
    own = solver.Answers()
    form
    return form, own


@app.cell
def _(form):
    result = form.solve()
    sheet = form.sheet
    solver.reading(result)
    return result, sheet


@app.cell
def _(own, result, sheet):
    boxes = own.boxes(result, sheet)
    pair = solver.outcome_pair(result)
    return boxes, pair


@app.cell
def _(boxes, own, result, sheet):
    own.show(result, sheet, boxes)


@app.cell
def _(pair, result):
    solver.solution(result, pair)


@app.cell
def _():
    ui.footer("solver")


if __name__ == "__main__":
    app.run()
