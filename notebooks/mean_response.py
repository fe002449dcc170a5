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
    # The true lines are placed so that the fit to the grower's own sample is exactly B.
    _X, _B, _Sigma = (np.array(given, dtype=float) for given in (X, B, Sigma))
    A = np.linalg.solve(_X.T @ _X, _X.T)
    root = np.linalg.cholesky(_Sigma).T
    her_errors = np.random.default_rng(42).standard_normal((X.rows, 2)) @ root
    true_B = _B - A @ her_errors

    truth = numeric.fit(X, _X @ true_B, Sigma=Sigma)
    outcomes = ["height (cm)", "days to flower"]
    return A, her_errors, outcomes, root, true_B, truth


@app.cell
def _(X, x0):
    _doses = sorted(set(X[:, 1]))
    ui.md(
        r"""
        A grower gives <n> plants <k> doses of feed, coded $x = <doses>$. She records two outcomes
        for each plant: its height, and the days until it flowers. She fits a line to each outcome.

        At dose <dose>, her two lines give two numbers. This pair is the **fitted mean**. We draw
        it as one dot, with height on the horizontal axis and days on the vertical axis.

        <N> other plants would give other lines, and another dot. **How much does the dot vary?**
        """,
        n=ui.in_words(X.rows),
        N=ui.in_words(X.rows).capitalize(),
        k=ui.in_words(len(_doses)),
        doses=r",\allowbreak ".join(f"{float(dose):.10g}" for dose in _doses),
        dose=f"$x_0 = {float(x0[1]):.10g}$",
    )


@app.cell
def _():
    sample = ui.Draws("Samples", run=2000)
    return (sample,)


@app.cell
def _(A, X, her_errors, outcomes, root, sample, true_B, truth, x0):
    # The first sample is the grower's own. The others have new errors with covariance Σ.
    _z = np.random.default_rng(sample.seed).standard_normal((sample.count - 1, X.rows, 2))
    _errors = np.vstack([[her_errors], _z @ root])
    Y = np.array(X, dtype=float) @ true_B + _errors
    _B_hat = A @ Y
    _fits = np.array(x0, dtype=float)[0] @ _B_hat
    _title = f"{ui.in_words(X.rows).capitalize()} plants, two fitted lines"
    _labels = ["dose", "height (cm)", "days"]
    ui.lab(
        ui.picture(
            figures.two_lines(X[:, 1], Y, _B_hat, x0[1], None, _title, _labels),
            figures.samples_as_dots(truth, x0, _fits, None, outcomes),
            numbers={
                "fitted mean height": numeric.Running(_fits[:, 0], 1, " cm"),
                "fitted mean days": numeric.Running(_fits[:, 1], 1),
            },
            table={
                "sample": range(1, 11),
                "fitted mean height (cm)": [f"{height:.1f}" for height in _fits[:10, 0]],
                "fitted mean days": [f"{days:.1f}" for days in _fits[:10, 1]],
            },
        ),
        sample,
        hint="Sample 1 is hers. Press Play: each sample gives two new lines and one new dot. "
        "What shape do the dots make?",
    )
    return (Y,)


@app.cell
def _(Sigma, X, outcomes, true_B, x0):
    ui.class_sample(X, true_B, Sigma, x0, ["dose", *outcomes])


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="why-an-ellipse">Why an ellipse?</h2>

    Each plant has two errors, one from each true line. Their **covariance matrix** $\Sigma$ has the
    two variances on its diagonal, and their covariance $\Sigma_{12}$ off it.

    If the errors are jointly normal, the fitted mean is too. We can make such a pair from two
    independent standard normal variables, $z_1$ and $z_2$. Their density depends only on
    $z_1^2 + z_2^2$, so their dots form a round cloud. A **circle** covers 95% of them.

    Stretch each axis, and then shear (slant) the picture, to get the right variances and
    covariance. The circle becomes an **ellipse**, with the same dots inside it.
    """)


@app.cell
def _(Sigma):
    covariance = ui.CovarianceSlider(Sigma)
    return (covariance,)


@app.cell
def _(X, covariance, outcomes, true_B, x0):
    _truth = numeric.fit(X, np.array(X, dtype=float) @ true_B, Sigma=covariance.Sigma)
    _z = np.random.default_rng(0).standard_normal((300, 2))
    _covariance = _truth.at(np.array(x0, dtype=float).ravel()).mean.covariance
    _table = {"h₀Σ": outcomes}
    for _name, _row in zip(outcomes, _covariance, strict=True):
        _table[_name] = [ui.in_figures(round(entry, 3)) for entry in _row]
    ui.lab(
        ui.picture(
            *figures.circle_to_ellipse(_truth, x0, _z, outcomes),
            table=_table,
        ),
        covariance,
        hint="Change $\\Sigma_{12}$ and watch the grid. Which sign tilts the ellipse upwards? "
        "× marks a dot that is outside.",
    )


@app.cell
def _():
    moving = ui.guess(
        "What happens to the ellipse as $x_0$ moves from the middle dose to a very high one?",
        ui.wrong(
            "It keeps its size, shape and tilt.",
            "Far from the data, a small error in a slope has a large effect. The ellipse grows.",
        ),
        ui.wrong(
            "It grows, and turns to follow the two slopes.",
            "The slopes move its centre, but its tilt comes only from the errors.",
        ),
        ui.right(
            "It grows, and keeps its shape and tilt.",
            "Every variance and covariance is multiplied by one number, the *leverage* $h_0$. "
            "This lesson proves it.",
        ),
    )
    moving
    return (moving,)


@app.cell
def _(X, moving, x0):
    _doses = ui.grid_around(X[:, 1], through=x0[1], steps=16)
    first_dose = ui.Scrubber("Dose x₀", _doses, start=max(X[:, 1]), observed=X[:, 1])
    draws = ui.Draws("Samples", start=200)
    ui.lab(
        first_dose,
        draws,
        hint="Each mark is one sample. Drag x₀, and compare the blue ellipse with the two thin "
        "ones. Then press Play: what share of the samples is inside it?",
        settles=moving,
    )
    return draws, first_dose


@app.cell
def _(Sigma, X, draws, first_dose, true_B, truth, x0):
    _samples = numeric.repeat(X, true_B, Sigma, x0, draws.count, seed=draws.seed + 5)
    _doses, _points = first_dose.grid, numeric.along(truth, first_dose.grid)
    _errors = [_samples.at([1, x]) - at.fitted for x, at in zip(_doses, _points, strict=True)]
    _widths = [at.mean.region().shadows[0] for at in _points]
    first_dose.show(
        figures.mean_cloud(truth, _doses, _errors, ["error in height (cm)", "error in days"]),
        figures.variance_along(truth, _doses, "dose x₀", X[:, 1], new=False),
        numbers={
            "inside the ellipse": [
                numeric.Share.of(at.centred().mean.region().contains(errors)).towards(0.95)
                for at, errors in zip(_points, _errors, strict=True)
            ],
        },
        table={
            "h₀": ui.multipliers(_points)["h₀"],
            "width of the ellipse (cm)": [f"{np.ptp(_ends):.1f}" for _ends in _widths],
        },
        formula=ui.covariances(_points, new=False, Sigma=Sigma),
    )


@app.cell
def _(moving):
    ui.verdict(moving)


@app.cell
def _(x0):
    ui.section(
        "The model",
        "model",
        r"""
        Put the $n$ cases in rows. $Y$ has a column for each of $q$ outcomes, and $X$ has $p$ columns:
        here a column of ones and the dose. $B$ has the true coefficients, a column per outcome.

        $$Y = XB + U$$

        Row $U_i$ has case $i$'s errors. We assume that the rows are *independent*, have mean zero and
        share one $q \times q$ covariance matrix $\Sigma$ (*constant variance*). $X$ is fixed and has *full column rank*: no
        column is a combination of the others.

        From now on, $x_0$ is a row like those of $X$: dose <dose> is $x_0 = (1, <x>)$. The **mean
        response** there is $x_0B$, and we estimate it by $x_0\hat B$.
        """,
        dose=ui.in_figures(x0[1]),
        x=x0[1],
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Least squares multiplies $Y$ by a fixed $p \times n$ matrix, which we call $A$:

    $${A = (X^\top X)^{-1}X^\top} \qquad\allowbreak {\hat B = AY = B + AU}$$

    The last step uses $AX = I$. The row $w = x_0A$ has one **weight** $w_i$ for each case. So the
    fitted mean is the true mean plus a weighted sum of errors:

    $$x_0\hat B = x_0B + {\textstyle\sum_i} w_iU_i$$

    The errors have mean zero, so $x_0\hat B$ is **unbiased**. We want its covariance matrix,
    $\operatorname{Cov}(x_0\hat B)$. Below, $\operatorname{Cov}(U_i, U_j)$ is the matrix of covariances
    between two cases' errors.
    """)


@app.cell
def _():
    weighted_sum = derive(
        Cov(m.x0 * m.B_hat),
        line(Cov(Sum(m.w[i] * m.U[i], i)), "The constant $x_0B$ adds no variation."),
        line(
            Sum(m.w[i] * m.w[j] * Cov(m.U[i], m.U[j]), i, j),
            "Expand the product. The weights are not random.",
            m.fixed_X,
        ),
        line(Sum(m.w[i] ** 2 * Cov(m.U[i]), i), r"Terms with $i \ne j$ vanish.", m.independent),
        line(
            brackets(Sum(m.w[i] ** 2, i)) * m.Sigma, r"$\Sigma$ is a common factor.", m.same_noise
        ),
    )
    ui.derivation("1. The covariance of a weighted sum", weighted_sum)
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
    ui.derivation("2. The squared weights add up to h₀", squared_weights)
    return (squared_weights,)


@app.cell
def _(squared_weights, weighted_sum):
    ui.box(
        "theorem",
        "Theorem: the mean response",
        r"""
        $${<theorem>} \qquad\allowbreak {h_0 = <h0>}$$

        $h_0$ is lesson 1's leverage. It is a sum of squares, so it is never negative. No step
        assumed normal errors. We need them only to say that an ellipse covers 95%.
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
        The grower's doses give $X^\top X$. Her fit $\hat B$ has the intercepts in its first row, and
        the slopes in its second. Suppose that $\Sigma$ is known.

        $$X^\top X = <XtX> \qquad\allowbreak \hat B = <B> \qquad\allowbreak \Sigma = <Sigma>$$

        Find the fitted mean $\hat y_0 = x_0\hat B$ at $x_0 = <x0>$, and its covariance.
        """,
        XtX=exact.exactly(X).T * exact.exactly(X),
        B=B,
        Sigma=Sigma,
        x0=x0,
    )


@app.cell
def _(X, x0):
    _doses = ui.grid_around(X[:, 1], through=x0[1], steps=40)
    dose = ui.Scrubber("Dose x₀ in the worked example", _doses, x0[1], observed=X[:, 1], panels=1)
    ui.lab(
        dose,
        hint="The weights add up to 1, and their squares to $h_0$. Drag x₀: where are they all "
        "equal? The calculation that comes next follows x₀.",
    )
    return (dose,)


@app.cell
def _(A, X, dose):
    _w = np.array([[1, x] for x in dose.grid]) @ A
    dose.show(
        figures.case_weights(dose.grid, X[:, 1], _w, "dose"),
        numbers={"h₀ = sum of squared weights": [f"{h0:.3f}" for h0 in (_w**2).sum(axis=1)]},
    )


@app.cell
def _(B, Sigma, X, dose):
    steps = [
        Step("fitted", "Fitted mean", s.x0 * s.B),
        Step("XtX", "Cross-products of the design", s.X.T * s.X),
        Step("XtX_inv", "Inverse of XᵀX", s.XtX.inv()),
        Step("h0", "Leverage", number(s.x0 * s.XtX_inv * s.x0.T)),
        Step("mean_cov", "Covariance of the fitted mean", s.h0 * s.Sigma),
    ]
    _x0 = sp.Matrix([[1, dose.exact]])
    worked = exact.work(steps, {"X": X, "B": B, "Sigma": Sigma, "x0": _x0})
    _title = f"The exact working at x₀ = (1, {ui.in_figures(dose.at)})"
    ui.working(worked, "fitted", "XtX_inv", "h0", "mean_cov", title=_title)
    return steps, worked


@app.cell
def _(B, Sigma, X, dose, worked):
    _X, _B, _Sigma = (np.array(given, dtype=float) for given in (X, B, Sigma))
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
        0: "zero, so the two estimates are uncorrelated",
        -1: "negative, so a sample that overestimates height tends to underestimate days",
    }
    ui.section(
        "Reading the matrix",
        "reading-the-matrix",
        r"""
        At dose <dose>, ${\blue{h_0\Sigma = <V>}}$.

        - **On the diagonal** are variances over repeated samples: $<height>$ for the fitted height and
          $<days>$ for the fitted days. Their square roots, $<se_height>$ and $<se_days>$, are the
          *standard errors*.
        - **Off the diagonal**, $<both>$ is the covariance of the two estimates' errors. It is <meaning>.

        $h_0$ multiplies all four entries. So $x_0$ changes the ellipse's size, but never turns it.
        """,
        dose=ui.in_figures(x0[1]),
        V=_V,
        height=_V[0, 0],
        days=_V[1, 1],
        both=_V[0, 1],
        meaning=_meanings[sp.sign(_V[0, 1])],
        se_height=f"{_errors[0]:.{_decimals}f}",
        se_days=f"{_errors[1]:.{_decimals}f}",
    )


@app.cell
def _(B, Sigma, X, x0):
    _mean = numeric.fit(X, X * B, Sigma=Sigma).at(x0).mean
    _ends = _mean.interval(0.95)
    _places = ui.decimals(np.ptp(_ends, axis=1).min() / 2)
    _height, _days = (f"{low:.{_places}f} and {high:.{_places}f}" for low, high in _ends)
    ui.md(
        r"""
        **In words.** Since $\Sigma$ is known, each outcome's 95% *confidence interval* is its fitted
        mean ± 1.96 standard errors. We are 95% confident that the mean height of all plants at
        dose <dose> is between <height> cm. Separately, we are 95% confident that their mean time to
        flower is between <days> days.
        """,
        dose=ui.in_figures(x0[1]),
        height=_height,
        days=_days,
    )


@app.cell
def _(B, Sigma, X, x0):
    _numpy = ui.numpy_listing(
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
    _r = ui.r_listing(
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
    ui.listings(_numpy, _r)


@app.cell
def _(X):
    ui.question(
        "At which dose is the grower's fitted mean most precise?",
        ui.wrong(
            "At any dose that she tried.",
            "The fit uses all <n> plants at every dose, so a dose that she tried is not special.",
        ),
        ui.wrong(
            "It is the same at every dose.", r"$\Sigma$ is the same at every dose. $h_0$ is not."
        ),
        ui.right(
            "At the average of her doses.",
            "At that dose an error in a slope has no effect, and $h_0$ falls to its least value, $1/n$.",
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

    The fitted mean has covariance $\blue{h_0\Sigma}$. $X$ and $x_0$ change only its size, through
    $h_0$. The errors set its shape and tilt, through $\Sigma$. The next lesson predicts one new plant.
    ///
    """)


@app.cell
def _():
    ui.going_further("What a 95% confidence region means, and the error in $\\hat B$ step by step.")


@app.cell
def _():
    repeated = ui.guess(
        "The grower does not know the true mean, so she centres the 95% ellipse on her fitted mean. "
        "This is her **confidence region**. If she repeats the experiment, what moves?",
        ui.right(
            "The region. It covers the true mean in 95% of samples.",
            "The 95% describes the method. Each sample gives a new region, and about one in "
            "twenty misses.",
        ),
        ui.wrong(
            "The true mean. It falls in her region in 95% of samples.",
            "The true mean is one fixed point. Her first region either covers it or does not.",
        ),
        ui.wrong(
            "Both. They meet in 95% of samples.",
            "Only what is computed from the sample can move. The true mean is fixed.",
        ),
    )
    repeated
    return (repeated,)


@app.cell
def _():
    growers = ui.Draws("Samples", start=25)
    return (growers,)


@app.cell
def _(Sigma, X, growers, outcomes, repeated, true_B, truth, x0):
    _samples = numeric.repeat(X, true_B, Sigma, x0, growers.count, seed=growers.seed + 3)
    _covers = _samples.coverage(_samples.truth, _samples.h0, known=True)
    ui.lab(
        ui.picture(
            figures.own_ellipses(truth, x0, _samples.fitted, outcomes),
            numbers={"regions that cover the true mean": _covers.towards(0.95)},
        ),
        growers,
        hint="Press Play. The latest 25 regions are drawn, and those that miss are dashed.",
        settles=repeated,
    )


@app.cell
def _(repeated):
    ui.verdict(repeated)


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
    ui.derivation("The coefficients' error is built from U", _proof)


@app.cell
def _():
    ui.footer("mean-response")


if __name__ == "__main__":
    app.run()
