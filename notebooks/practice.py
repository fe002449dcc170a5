import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="mvlesson: practice")

with app.setup:
    from mvlesson.lesson import ui


@app.cell
def _():
    ui.header("practice")


@app.cell
def _():
    practice = ui.practice()
    practice


@app.cell
def _():
    ui.reveal(
        "How answers are marked",
        ui.md("""
        - Any route will do. Where the working needs rounding, an answer within 2% is right.
        - Counts, and arithmetic that comes out exactly, must be exact.
        - Type it as it comes to hand: `3/10`, `0.3 * [4 1; 1 9]`, LaTeX, or a paste from R.
        - A part worked rightly from your own earlier answer counts as right.
        - An answer that cannot be read is not an attempt, and costs nothing.
        """),
    )


@app.cell
def _():
    ui.footer("practice")


if __name__ == "__main__":
    app.run()
