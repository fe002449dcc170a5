import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="mvlesson: practice")

with app.setup:
    from mvlesson import ui
    from mvlesson.ui.practice.desk import desk


@app.cell
def _():
    ui.header("practice")


@app.cell
def _():
    practice = desk()
    practice


@app.cell
def _():
    ui.reveal(
        "How answers are marked",
        ui.md("""
        - Give the exact value, or round it to three or more significant figures.
        - Type it as it comes to hand: `3/10`, `0.3 * [4 1; 1 9]`, LaTeX, or a paste from R.
        - A part worked rightly from your own earlier answer counts as right.
        - An answer that cannot be read is not an attempt, and costs nothing.
        - Your progress is stored in this browser only. Save it to a file to take it elsewhere.
        """),
    )


@app.cell
def _():
    ui.footer("practice")


if __name__ == "__main__":
    app.run()
