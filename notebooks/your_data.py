import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Your data")

with app.setup:
    from mvlesson import ui
    from mvlesson.data import fit_table, read_printout, read_table
    from mvlesson.ui import your_data as page
    from mvlesson.ui.your_data import controls
    from mvlesson.ui.your_data import printout as printed
    from mvlesson.ui.your_data.lab import Lab, slider_choice


@app.cell
def _():
    ui.header("your-data")


@app.cell
def _():
    upload, entry = controls.upload(), controls.Entry()
    choices = controls.Choices()
    page.sources(upload, entry)
    return choices, entry, upload


@app.cell
def _(choices, entry, upload):
    source = choices.latest(upload, entry)
    first_sheet = printout = None
    if source.printout:
        printout, _refusal = page.attempt(read_printout, source.printout)
    else:
        first_sheet, _refusal = page.attempt(read_table, source.data)
    sheet = page.sheet_list(first_sheet)
    _refusal if sheet is None else sheet
    return first_sheet, printout, sheet, source


@app.cell
def _(first_sheet, sheet, source):
    table, _refusal = first_sheet, None
    if sheet is not None and sheet.texts[0] != first_sheet.decided["sheet"]:
        table, _refusal = page.attempt(read_table, source.data, {"sheet": sheet.texts[0]})
    page.reading(source.name, table) if table else _refusal
    return (table,)


@app.cell
def _(choices, table):
    chooser = table and choices.chooser(table)
    table and page.text(page.heading("Choose what to predict, and from what"), chooser)
    return (chooser,)


@app.cell
def _(choices, chooser, table):
    model, _refusal = None, table and page.text("<p>Press an outcome, then a predictor.</p>")
    if table and chooser.formula:
        choices.formula = chooser.formula
        model, _refusal = page.attempt(fit_table, table, chooser.formula)
    slider_for = model and slider_choice(model, choices)
    page.fitted(model) if model else _refusal
    return model, slider_for


@app.cell
def _(choices, model, slider_for):
    lab = model and Lab(model, slider_for, choices)
    x0, settings = (lab.scrubber, lab.settings) if lab else (None, None)
    lab and lab.controls()
    return lab, settings, x0


@app.cell
def _(lab, settings):
    drawing, _refusal = page.attempt(lab.draw, settings) if lab else (None, None)
    drawing.view if drawing else _refusal
    return (drawing,)


@app.cell
def _(drawing, lab, x0):
    result, _refusal = page.attempt(lab.result, drawing, x0) if drawing else (None, None)
    page.answers(result) if result else _refusal
    return (result,)


@app.cell
def _(result):
    result and page.downloads(result)


@app.cell
def _(choices, printout):
    case = printout and printed.case_fields(printout, choices)
    printout and printed.equation(printout, case)
    return (case,)


@app.cell
def _(case, choices, printout):
    _shown = page.attempt(printed.prediction, printout, case, choices) if printout else ()
    next(filter(None, _shown), None)


@app.cell
def _():
    ui.footer("your-data")


if __name__ == "__main__":
    app.run()
