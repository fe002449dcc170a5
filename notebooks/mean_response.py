import marimo

__generated_with = "0.26.1"
app = marimo.App(
    width="full",
    app_title="Lesson 3: The mean response, several outcomes",
)

with app.setup:
    import marimo as mo
    import numpy as np
    import sympy as sp

    from mvlesson.lesson import exact, figures, numeric, problems, ui
    from mvlesson.lesson.exact import (
        Cov,
        Step,
        Sum,
        blue,
        brackets,
        derive,
        i,
        j,
        line,
        m,
        mat,
        number,
        s,
    )


@app.cell
def _():
    ui.header("mean-response")


@app.cell
def _():
    # The givens. All that follows is worked from these.
    X = sp.Matrix([[1, dose] for dose in (-2, -1, 0, 1, 2)])
    B = sp.Matrix([[10, 20], [2, -1]])
    Sigma = sp.Matrix([[4, 1], [1, 9]])
    x0 = sp.Matrix([[1, 1]])
    assert all(entry == 1 for entry in [*X[:, 0], x0[0]]), "Each row of X, and x0, is (1, dose)."
    return B, Sigma, X, x0


@app.cell
def _(B, Sigma, X):
    Y = np.array(X * B, dtype=float)  # outcomes whose fit is exactly B
    model = numeric.fit(X, Y, Sigma=Sigma)
    outcomes = ["height (cm)", "days to flower"]

    def size_and_tilt(points):
        return {"h₀": ui.multipliers(points)["h₀"], **ui.shapes(points)}

    return Y, model, outcomes, size_and_tilt


@app.cell
def _(X):
    _doses = sorted(set(X[:, 1]))
    ui.md(
        r"""
        A grower gives <n> plants <k> doses of feed, coded $x = <doses>$. She records two
        outcomes for each plant: its height, and the days until it flowers. She fits a line to each.

        Each plant misses both true lines, and its two errors may go together. So $\sigma^2$ becomes a
        **covariance matrix** $\Sigma$, with the two variances on its diagonal and their covariance,
        $\Sigma_{12}$, off it.

        At a chosen dose $x_0$ her lines give a pair of numbers, the <b class="mean">fitted mean</b>. <N>
        other plants would have given another pair. **How far does that pair wander?**
        """,
        n=ui.in_words(X.rows),
        N=ui.in_words(X.rows).capitalize(),
        k=ui.in_words(len(_doses)),
        doses=r",\allowbreak ".join(f"{float(dose):.10g}" for dose in _doses),
    )


@app.cell
def _():
    ui.guess(
        "Repeat her experiment many times, and the fitted pairs fill an ellipse. What happens to the "
        "ellipse as $x_0$ moves from the middle dose to a very high one?",
        ui.wrong(
            "It keeps its size, shape and tilt.",
            "Far from the data, a small error in a slope is magnified. The ellipse grows.",
        ),
        ui.wrong(
            "It grows, and turns to follow the two slopes.",
            "The slopes move its centre, but "
            "its tilt comes from the errors alone. Watch the tilt as you drag.",
        ),
        ui.right(
            "It grows, and keeps its shape and tilt.",
            "$x_0$ multiplies every variance and "
            "covariance by one number. Only the errors' own covariance can turn it.",
        ),
    )


@app.cell
def _(Sigma, X, model, x0):
    first_doses = ui.grid_around(X[:, 1], through=x0[1], steps=16)
    first_h0 = figures.variance_along(model, first_doses, "dose x₀", X[:, 1], new=False)
    first_dose = ui.Scrubber("Dose x₀", first_doses, start=x0[1], observed=X[:, 1])
    draws = ui.Draws("Samples")
    covariance = ui.CovarianceSlider(Sigma)
    ui.lab(
        first_dose,
        draws,
        covariance,
        hint="Each mark is one sample's fitted pair; × is outside. Add 1,000, then drag x₀. "
        "Can you turn the ellipse?",
    )
    return covariance, draws, first_dose, first_doses, first_h0


@app.cell
def _(X, Y, covariance, first_doses):
    truths = numeric.along(numeric.fit(X, Y, Sigma=covariance.Sigma), first_doses)
    regions = [truth.centred().mean.region() for truth in truths]
    return regions, truths


@app.cell
def _(
    B, X, covariance, draws, first_dose, first_doses, first_h0, regions, size_and_tilt, truths, x0
):
    _samples = numeric.repeat(X, B, covariance.Sigma, x0, draws.count, seed=draws.seed)
    _misses = [
        _samples.at([1, x]) - truth.fitted for x, truth in zip(first_doses, truths, strict=True)
    ]
    _inside = [region.contains(misses) for region, misses in zip(regions, _misses, strict=True)]
    first_dose.show(
        figures.mean_cloud(regions, _misses, _inside, ["error in height (cm)", "error in days"]),
        first_h0,
        numbers=size_and_tilt(truths)
        | {"inside the ellipse": list(map(numeric.Share.of, _inside))},
    )


@app.cell
def _(x0):
    ui.section(
        "The model",
        "model",
        r"""
        Put the $n$ cases in rows. $Y$ has a column for each of $q$ outcomes, and $X$ has $p$ columns:
        here a column of ones and the dose. $B$ holds the true coefficients, a column per outcome.

        $$Y = XB + U$$

        Row $U_i$ holds case $i$'s errors. We assume that the rows are independent, have mean zero and
        share one $q \times q$ covariance matrix $\Sigma$. $X$ is fixed and has *full column rank*: no
        column is a combination of the others.

        From here on $x_0$ is a whole row like those of $X$: dose <dose> is $x_0 = (1, <x>)$. The **mean
        response** there is $x_0B$, and we estimate it by $x_0\hat B$.
        """,
        dose=ui.in_figures(x0[1]),
        x=x0[1],
    )


@app.cell
def _():
    _inverse = (mat.X.T * mat.X).inv()
    _proof = derive(
        mat.B_hat - mat.B,
        line(
            _inverse * mat.X.T * mat.Y - mat.B,
            r"The least squares formula for $\hat B$.",
            mat.least_squares,
        ),
        line(
            _inverse * mat.X.T * (mat.X * mat.B + mat.U) - mat.B,
            "Put in the model for $Y$.",
            mat.right_model,
        ),
        line(_inverse * mat.X.T * mat.U, r"$(X^\top X)^{-1}X^\top XB$ is $B$, which cancels."),
        line(mat.A * mat.U, r"Write $A$ for $(X^\top X)^{-1}X^\top$."),
    )
    ui.derivation("1. The coefficients' error is built from U", _proof)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    So the fitted mean misses the true one by $x_0AU$. The row $w = x_0A$ holds one weight per case,
    and the miss is a weighted sum of the cases' errors:

    $$x_0\hat B = x_0B + {\textstyle\sum_i} w_iU_i$$

    The errors have mean zero, so $x_0\hat B$ is right on average. How does it vary? For a row,
    $\operatorname{Cov}(U_i)$ is its covariance matrix. $\operatorname{Cov}(U_i, U_j)$ holds the
    covariances between the entries of two rows.
    """)


@app.cell
def _():
    weighted_sum = derive(
        Cov(m.x0 * m.B_hat),
        line(Cov(Sum(m.w[i] * m.U[i], i)), "The constant $x_0B$ adds no variation."),
        line(
            Sum(m.w[i] * m.w[j] * Cov(m.U[i], m.U[j]), i, j),
            "Multiply out. The weights are not random.",
            m.fixed_X,
        ),
        line(Sum(m.w[i] ** 2 * Cov(m.U[i]), i), r"Terms with $i \ne j$ vanish.", m.independent),
        line(brackets(Sum(m.w[i] ** 2, i)) * m.Sigma, r"Take out $\Sigma$.", m.same_noise),
    )
    ui.derivation("2. The covariance of a weighted sum", weighted_sum)
    return (weighted_sum,)


@app.cell
def _():
    _inverse = (mat.X.T * mat.X).inv()
    squared_weights = derive(
        [Sum(mat.w[i] ** 2, i), mat.w * mat.w.T],
        line(mat.x0 * mat.A * mat.A.T * mat.x0.T, "$w = x_0A$.", mat.weights),
        line(
            mat.x0 * _inverse * mat.X.T * mat.X * _inverse * mat.x0.T,
            r"Write out $A$. $(X^\top X)^{-1}$ is symmetric.",
        ),
        line(
            mat.x0 * _inverse * mat.x0.T, r"So $AA^\top = (X^\top X)^{-1}$. Call this number $h_0$."
        ),
    )
    ui.derivation("3. The squared weights add up to h₀", squared_weights)
    return (squared_weights,)


@app.cell
def _(squared_weights, weighted_sum):
    ui.box(
        "theorem",
        "Theorem: the mean response",
        r"""
        $${<theorem>} \qquad\allowbreak {h_0 = <h0>}$$

        $h_0$ is lesson 1's leverage: one number, a sum of squares, so never negative. No step used
        normality. We need normal errors only to say that an ellipse holds 95%.
        """,
        theorem=weighted_sum.theorem(blue(m.h0 * m.Sigma)),
        h0=squared_weights.last.tex(),
    )


@app.cell
def _(B, Sigma, X, x0):
    ui.section(
        "Worked example",
        "worked-example",
        r"""
        The grower's doses give $X^\top X$. Her fit is $\hat B$: intercepts in the first row, slopes in
        the second. Suppose that $\Sigma$ is known.

        $$X^\top X = <XtX> \qquad\allowbreak \hat B = <B> \qquad\allowbreak \Sigma = <Sigma>$$

        Find the fitted mean $\hat y_0 = x_0\hat B$ at $x_0 = <x0>$, and its covariance.
        """,
        XtX=exact.exactly(X).T * exact.exactly(X),
        B=B,
        Sigma=Sigma,
        x0=x0,
    )


@app.cell
def _(Sigma, X, model, x0):
    doses = ui.grid_around(X[:, 1], through=x0[1], steps=40)
    h0_curve = figures.variance_along(model, doses, "dose x₀", X[:, 1], new=False)
    dose = ui.Scrubber("Dose x₀ in the worked example", doses, start=x0[1], observed=X[:, 1])
    sigma12 = ui.CovarianceSlider(Sigma)
    ui.lab(
        dose,
        sigma12,
        hint="The fitted mean travels along the grey line. Does that line set the ellipse's tilt? "
        "The working that comes next follows both sliders.",
        follows=True,
    )
    return dose, doses, h0_curve, sigma12


@app.cell
def _(X, Y, dose, doses, h0_curve, outcomes, sigma12, size_and_tilt):
    _model = numeric.fit(X, Y, Sigma=sigma12.Sigma)
    dose.show(
        figures.mean_ellipse(_model, doses, outcomes),
        h0_curve,
        numbers=size_and_tilt(numeric.along(_model, doses)),
    )


@app.cell
def _(B, X, dose, sigma12):
    steps = [
        Step("fitted", "Fitted mean", s.x0 * s.B),
        Step("XtX", "Cross-products of the design", s.X.T * s.X),
        Step("XtX_inv", "Inverse of XᵀX", s.XtX.inv()),
        Step("h0", "Multiplier for the mean", number(s.x0 * s.XtX_inv * s.x0.T)),
        Step("mean_cov", "Covariance of the fitted mean", s.h0 * s.Sigma),
    ]
    _x0 = sp.Matrix([[1, dose.exact]])
    worked = exact.work(steps, {"X": X, "B": B, "Sigma": sigma12.Sigma, "x0": _x0})
    _title = f"The exact working at x₀ = (1, {ui.in_figures(dose.at)})"
    ui.working(worked, "fitted", "XtX_inv", "h0", "mean_cov", title=_title)
    return steps, worked


@app.cell
def _(B, X, dose, sigma12, worked):
    _X, _B, _Sigma = (np.array(given, dtype=float) for given in (X, B, sigma12.Sigma))
    _x0 = np.array([1, dose.at])
    _h0 = _x0 @ np.linalg.solve(_X.T @ _X, _x0)
    ui.numpy_check(worked, fitted=_x0 @ _B, h0=_h0, mean_cov=_h0 * _Sigma)


@app.cell
def _(Sigma, X, steps, x0):
    _V = exact.work(steps, {"X": X, "Sigma": Sigma, "x0": x0})["mean_cov"]
    _errors = np.sqrt(np.array(_V, dtype=float).diagonal())
    _decimals = max(2, 2 - int(np.floor(np.log10(_errors.min()))))  # three figures or more
    _meanings = {
        1: "positive, so a sample that overestimates height tends to overestimate days too",
        0: "zero, so overestimating height does not go with overestimating days, or the reverse",
        -1: "negative, so a sample that overestimates height tends to underestimate days",
    }
    ui.section(
        "Reading the matrix",
        "reading-the-matrix",
        r"""
        At the example's own values, ${\blue{h_0\Sigma = <V>}}$.

        - **On the diagonal** are variances over repeated samples: $<height>$ for the fitted height and
          $<days>$ for the fitted days. Their square roots, $<se_height>$ and $<se_days>$, are the
          standard errors.
        - **Off the diagonal**, $<both>$ is the covariance of the two estimates' errors. It is <meaning>.

        $h_0$ scales all four entries alike. That is why $x_0$ resizes the ellipse and never turns it.
        """,
        V=_V,
        height=_V[0, 0],
        days=_V[1, 1],
        both=_V[0, 1],
        meaning=_meanings[sp.sign(_V[0, 1])],
        se_height=f"{_errors[0]:.{_decimals}f}",
        se_days=f"{_errors[1]:.{_decimals}f}",
    )


@app.cell
def _():
    ui.guess(
        "The grower does not know the true mean, so she draws her 95% ellipse round her own fitted "
        "mean. If she repeats the experiment, what moves?",
        ui.right(
            "The ellipse: it lands on the true mean 95% of the time.",
            "The 95% belongs to the method. Each sample gives a new ellipse, and about one in "
            "twenty misses.",
        ),
        ui.wrong(
            "The true mean: it lands in her ellipse 95% of the time.",
            "The true mean is one fixed point. Her first ellipse either holds it or does not.",
        ),
        ui.wrong(
            "Both: they meet 95% of the time.",
            "Only what is computed from the sample can move. The truth stays put.",
        ),
    )


@app.cell
def _():
    growers = ui.Draws("Samples")
    return (growers,)


@app.cell
def _(B, Sigma, X, growers, model, outcomes, x0):
    _samples = numeric.repeat(X, B, Sigma, x0, growers.count, seed=growers.seed)
    ui.lab(
        ui.picture(
            figures.own_ellipses(model, x0, _samples.fitted, outcomes),
            numbers={
                "samples": f"{growers.count:,}",
                "hold the truth": _samples.coverage(_samples.truth, _samples.h0, known=True),
            },
        ),
        growers,
        hint="Add samples until an ellipse misses; misses are dotted. The latest 25 are drawn. "
        "The ± is the simulation's standard error.",
    )


@app.cell
def _(B, Sigma, X, x0):
    ui.numpy_listing(
        """
        import numpy as np

        dose = np.array(<doses>)
        X = np.column_stack([np.ones(len(dose)), dose])
        B_hat = np.array(<B>)
        Sigma = np.array(<Sigma>)
        x0 = np.array(<x0>)

        h0 = x0 @ np.linalg.solve(X.T @ X, x0)
        print(x0 @ B_hat)  # the fitted mean
        print(h0 * Sigma)  # its covariance
        """,
        doses=X[:, 1],
        B=B,
        Sigma=Sigma,
        x0=x0,
    )


@app.cell
def _(B, Sigma, X, x0):
    ui.r_listing(
        """
        X <- cbind(1, <doses>)
        B_hat <- <B>
        Sigma <- <Sigma>
        x0 <- <x0>

        h0 <- sum(x0 * solve(crossprod(X), x0))
        x0 %*% B_hat  # the fitted mean
        h0 * Sigma    # its covariance
        """,
        doses=X[:, 1],
        B=B,
        Sigma=Sigma,
        x0=x0,
    )


@app.cell
def _(X):
    ui.question(
        "At which dose is the grower's fitted mean most precise?",
        ui.wrong(
            "At any dose that she tried.",
            "The fit pools all <n> plants, so a tried dose has no special standing.",
        ),
        ui.wrong(
            "It is the same at every dose.", r"$\Sigma$ is the same at every dose. $h_0$ is not."
        ),
        ui.right(
            "At the average of her doses.",
            "There an error in a slope costs nothing, and $h_0$ falls to its least value, $1/n$.",
        ),
        label="Question 1 of 3",
        n=ui.in_words(X.rows),
    )


@app.cell
def _():
    ui.question(
        r"She grows twice as many plants at each dose. What happens to $h_0\Sigma$?",
        ui.wrong(
            r"It halves, because $\Sigma$ halves.",
            r"$\Sigma$ describes one plant, however many she grows.",
        ),
        ui.right("It halves, because $h_0$ halves.", r"$X^\top X$ doubles, so its inverse halves."),
        ui.wrong("Its diagonal halves, and the rest stays.", "$h_0$ multiplies every entry."),
        label="Question 2 of 3",
    )


@app.cell
def _(Sigma, X):
    _problem = problems.top_dose(X, Sigma)
    your_turn = ui.TypedQuestion(_problem, "mean_cov", _problem.story, label="Question 3 of 3")
    your_turn


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// admonition | Takeaway
        type: takeaway

    The fitted mean has covariance $\blue{h_0\Sigma}$. $X$ and $x_0$ set its size through
    $h_0$; the errors set its shape and tilt through $\Sigma$. So far, no new plant has come into it.
    ///
    """)


@app.cell
def _():
    ui.footer("mean-response")


if __name__ == "__main__":
    app.run()
