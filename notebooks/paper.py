import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="mvlesson: mock exam")

with app.setup:
    from mvlesson.lesson import ui


@app.cell
def _():
    ui.header("paper")


@app.cell
def _():
    exam = ui.mock_exam()
    exam


@app.cell
def _():
    ui.reveal(
        "Printing for a class",
        ui.md("""
        Choose how many variants you want, and press **Print**. They have the same kinds of
        question and the same marks, with different stories and numbers.

        All the papers print first. The keys follow, each from a new page. The foot of every page
        names its paper, and that name brings the same questions back in every later release.
        """),
    )


@app.cell
def _():
    ui.footer("paper")


if __name__ == "__main__":
    app.run()
