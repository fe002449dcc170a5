import marimo

__generated_with = "0.26.1"
app = marimo.App()


@app.cell
def _():
    import marimo as mo

    slider = mo.ui.slider(0, 100, label="x₀")
    slider
    return mo, slider


@app.cell
def _(mo, slider):
    mo.Html(f'<p id="value">{slider.value}</p>')
    return


if __name__ == "__main__":
    app.run()
