import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Your data")

with app.setup:
    from mvlesson.lesson import ui


@app.cell
def _():
    ui.header("your-data")


@app.cell
def _():
    form = ui.your_data()
    form


@app.cell
def _():
    ui.footer("your-data")


if __name__ == "__main__":
    app.run()
