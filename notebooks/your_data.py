import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Your data")

with app.setup:
    from mvlesson import ui
    from mvlesson.data.page import DataPage
    from mvlesson.ui import data_pictures
    from mvlesson.ui.form import Form


@app.cell
def _():
    ui.header("your-data")


@app.cell
def _():
    _scripts = ["js/files.js", "js/scrubber.js", "js/sliders.js"]
    form = Form(DataPage(data_pictures).respond, "your-data", extras=_scripts)
    form


@app.cell
def _():
    ui.footer("your-data")


if __name__ == "__main__":
    app.run()
