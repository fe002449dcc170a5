import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Solver")

with app.setup:
    from mvlesson.lesson import ui


@app.cell
def _():
    ui.header("solver")


@app.cell
def _():
    solver = ui.solver()
    solver


@app.cell
def _():
    ui.footer("solver")


if __name__ == "__main__":
    app.run()
