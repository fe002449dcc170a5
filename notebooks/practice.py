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
        - Any correct method is accepted. Give an exact answer, or at least 3 significant figures.
        - If the calculation needs rounding, an error of 2% is accepted, and up to 5% if rounding
          explains it. Otherwise no error is accepted: 0.301 is not 0.3.
        - For an interval or a fitted value, the 2% is 2% of the margin of error. You may round the
          coefficients, if the fitted value stays inside the interval for the mean.
        - A part that you calculate correctly from your own earlier answer is right. This does not
          apply if that answer is impossible, or is only zeros and ones.
        - An answer that cannot be read is not an attempt, and costs nothing.
        """),
    )


@app.cell
def _():
    ui.footer("practice")


if __name__ == "__main__":
    app.run()
