import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="mvlesson: the mean, or a new case?")

with app.setup:
    import numpy as np

    from mvlesson import ui
    from mvlesson.bundled import dataset
    from mvlesson.figures import ellipses, split
    from mvlesson.numeric import fit
    from mvlesson.shared import shared


@app.cell
def _():
    ui.header("")


@app.cell
def _():
    _all = dataset("penguins")
    birds = _all[(_all["species"] == "Gentoo") & (_all["year"] == 2007)]
    mass = birds["body_mass_g"] / 1000
    X = np.column_stack([np.ones(len(birds)), mass])
    Y = np.column_stack([birds["bill_length_mm"], birds["bill_depth_mm"]])
    model = fit(X, Y)
    return X, Y, mass, model


@app.cell
def _(mass):
    x0 = ui.Scrubber("Body mass x₀", ui.grid(3.5, 7, 0.05), start=5.8, unit="kg", observed=mass)
    ui.lab(
        x0,
        hint="""**Drag x₀, a penguin's mass.** Where is the <b class="mean">average bill</b> of all
        such birds? Where will <b class="new">the next bird's bill</b> be?""",
    )
    return (x0,)


@app.cell
def _(X, Y, mass, model, x0):
    _points = [model.at([1, x]) for x in x0.grid]
    _plane = shared(
        ellipses.plane,
        "Two 95% ellipses",
        ["bill length (mm)", "bill depth (mm)"],
        [point.new.region() for point in _points],
    )
    x0.show(
        shared(ellipses.both, _plane, _points, residuals=Y - model.predict(X)),
        shared(split.along_x, "body mass x₀ (kg)", x0.grid, _points, mass),
        numbers=ui.multipliers(_points),
    )


@app.cell
def _(model):
    ui.section(
        "One idea",
        "idea",
        r"""
        A regression fitted to <n> Gentoo penguins gives one best guess for the bill at each mass
        $x_0$, along the grey line. The variance of its error depends on what you are guessing.

        $$\mean{\text{the mean: } h_0\,\Sigma} \qquad\allowbreak
        \new{\text{a new case: } (1 + h_0)\,\Sigma}$$

        $\Sigma$ (sigma) measures how single cases scatter about their mean, as the grey dots do: they
        are the birds' residuals, moved to $x_0$. The number $h_0$ is the price of estimating that mean
        from a sample. The 1 is the new case's own noise.

        You need to have met least squares and, from the end of lesson 1, matrix multiplication. Most
        lessons take a quarter of an hour; allow twice that for 1 and 6.
        """,
        n=model.n,
    )


@app.cell
def _():
    ui.course_map()


@app.cell
def _():
    ui.section(
        "Notation",
        "notation",
        r"""
        | Here | Means | In other books |
        | --- | --- | --- |
        | $n$ | cases in the sample | $m$, $N$ |
        | $p$ | columns of $X$, the intercept included | $k+1$, $r+1$, $p+1$ |
        | $q$ | outcomes | $m$, $p$, $d$ |
        | $X$, $Y$ | predictors ($n \times p$) and outcomes ($n \times q$) | $Z$ for $X$ |
        | $B$, $\hat B$ | coefficients ($p \times q$); a hat means estimated | $\beta$, $b$ |
        | $U$ | errors ($n \times q$) | $\varepsilon$, $E$ |
        | $x_0$ | where we predict, written as a row | $x_0^\top$, $x_h$, $x_d$, $z_0$ |
        | $h_0$ | the mean's multiplier, $x_0(X^\top X)^{-1}x_0^\top$ | leverage, $h_{00}$ |
        | $\Sigma$ | covariance of one case's errors | $\sigma^2$ if $q = 1$ |
        | $E$ | residual cross-products | SSCP, SSE, $n\hat\Sigma$ |
        | $\nu$ | residual degrees of freedom, $n - p$ | df |
        | $S$ | $E/(n-p)$, the estimate of $\Sigma$ | MSE, $s^2$ |
        | $\mathbb{E}$ | expectation | $E$ |
        """,
    )


@app.cell
def _():
    ui.footer("")


if __name__ == "__main__":
    app.run()
