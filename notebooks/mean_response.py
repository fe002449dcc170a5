import marimo

__generated_with = "0.26.1"
app = marimo.App(
    width="full",
    app_title="Lesson 3: The mean response, several outcomes",
)

with app.setup:
    from dataclasses import replace

    import marimo as mo
    import numpy as np

    from mvlesson import exact, ui
    from mvlesson.exact.examples import TWO_OUTCOME
    from mvlesson.figures import clouds, ellipses, split
    from mvlesson.lesson.exact import Cov, Sum, blue, brackets, derive, i, j, line, m, mat
    from mvlesson.numeric import Share, fit, repeat
    from mvlesson.practice.lessons import TOP_DOSE
    from mvlesson.shared import shared
    from mvlesson.ui import tools
    from mvlesson.words import minus


@app.cell
def _():
    ui.header("mean-response")


@app.cell
def _():
    X, B, Sigma = (np.array(TWO_OUTCOME[name], dtype=float) for name in ("X", "B", "Sigma"))
    example = exact.work(exact.REGRESSION, TWO_OUTCOME)
    doses = ui.grid(-3, 3, 0.1)
    outcomes = ["height (cm)", "days to flower"]

    def points_for(covariance, doses=doses):
        """The fit at every dose, when the two errors have this covariance."""
        model = fit(X, X @ B, Sigma=[[Sigma[0, 0], covariance], [covariance, Sigma[1, 1]]])
        return [model.at([1, dose]) for dose in doses]

    def covariance_slider():
        return mo.ui.slider(-5, 5, value=Sigma[0, 1], show_value=True, label="Error covariance Σ₁₂")

    def numbers(points):
        return {"h₀": ui.multipliers(points)["h₀"], **ui.shapes(points)}

    textbook = points_for(Sigma[0, 1])
    return (
        B,
        Sigma,
        X,
        covariance_slider,
        doses,
        example,
        numbers,
        outcomes,
        points_for,
        textbook,
    )


@app.cell
def _():
    ui.md(r"""
    A grower gives five plants five doses of feed, coded $x = -2, -1, 0, 1, 2$. She records two
    outcomes for each plant: its height, and the days until it flowers. She fits a line to each.

    Each plant misses both true lines, and its two errors may go together. So $\sigma^2$ becomes a
    **covariance matrix** $\Sigma$, with the two variances on its diagonal and their covariance,
    $\Sigma_{12}$, off it.

    At a chosen dose $x_0$ her lines give a pair of numbers, the <b class="mean">fitted mean</b>. Five
    other plants would have given another pair. **How far does that pair wander?**
    """)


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
def _(X, covariance_slider):
    x0 = ui.Scrubber("Dose x₀", ui.grid(-3, 3, 0.25), start=1, observed=X[:, 1])
    draws = ui.Draws("Samples")
    covariance = covariance_slider()
    ui.lab(
        x0,
        draws,
        covariance,
        hint="Each mark is one sample's fitted pair; × is outside. Add 1,000, then drag x₀. "
        "Can you turn the ellipse?",
    )
    return covariance, draws, x0


@app.cell
def _(X, covariance, numbers, points_for, textbook, x0):
    _points = [point.centred() for point in points_for(covariance.value, x0.grid)]
    noise, regions = _points[0].noise.matrix, [point.mean.region() for point in _points]
    plane = shared(
        ellipses.plane,
        "Fitted mean minus true mean",
        ["error in height (cm)", "error in days"],
        [textbook[0].centred().mean.region(0.98)],
    )
    ellipse = shared(clouds.round_truth, plane, regions)
    variance = shared(split.along_x, "dose x₀", x0.grid, points_for(0, x0.grid), X[:, 1], new=False)
    shape = numbers(_points)
    return ellipse, noise, plane, regions, shape, variance


@app.cell
def _(B, X, draws, ellipse, noise, plane, regions, shape, variance, x0):
    _samples = repeat(X, B, noise, [1, 0], draws.count, seed=draws.seed)
    _misses = [_samples.at([1, dose]) - [1, dose] @ B for dose in x0.grid]
    _inside = [region.contains(misses) for region, misses in zip(regions, _misses, strict=True)]
    x0.show(
        clouds.scatter(ellipse, plane, _misses, _inside, "fitted means lie in it."),
        variance,
        numbers={**shape, "inside the ellipse": [Share.of(hits) for hits in _inside]},
    )


@app.cell
def _():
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

        From here on $x_0$ is a whole row like those of $X$: dose 1 is $x_0 = (1, 1)$. The **mean
        response** there is $x_0B$, and we estimate it by $x_0\hat B$.
        """,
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


@app.cell
def _():
    ui.md(r"""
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
def _(example):
    ui.section(
        "Worked example",
        "worked-example",
        r"""
        The grower's doses give $X^\top X$. Her fit is $\hat B$: intercepts in the first row, slopes in
        the second. Suppose that $\Sigma$ is known.

        $$X^\top X = <XtX> \qquad\allowbreak \hat B = <B> \qquad\allowbreak \Sigma = <Sigma>$$

        Find the fitted mean $\hat y_0 = x_0\hat B$ at $x_0 = <x0>$, and its covariance.
        """,
        **example.values,
    )


@app.cell
def _(X, covariance_slider, doses):
    dose = ui.Scrubber("Dose x₀ in the worked example", doses, start=1, observed=X[:, 1])
    sigma12 = covariance_slider()
    ui.lab(
        dose,
        sigma12,
        hint="The fitted mean travels along the grey line. Does that line set the ellipse's tilt? "
        "The working that comes next follows both sliders.",
        follows=True,
    )
    return dose, sigma12


@app.cell
def _(X, dose, doses, numbers, outcomes, points_for, sigma12, textbook):
    _points = points_for(sigma12.value)
    _plane = shared(
        ellipses.plane,
        "The mean’s 95% ellipse",
        outcomes,
        [point.mean.region() for point in textbook],
    )
    dose.show(
        shared(ellipses.mean_only, _plane, _points),
        shared(split.along_x, "dose x₀", doses, textbook, X[:, 1], new=False),
        numbers=numbers(_points),
    )


@app.cell
def _(dose, points_for, sigma12):
    _givens = {
        "x0": exact.row(1, dose.at),
        "Sigma": exact.matrix(points_for(sigma12.value)[0].noise.matrix),
    }
    ui.working(
        exact.work(exact.REGRESSION, TWO_OUTCOME | _givens),
        "fitted",
        "XtX_inv",
        "h0",
        "mean_cov",
        title=minus(f"The exact working at x₀ = (1, {dose.at:g})"),
    )


@app.cell
def _(example):
    _V = example["mean_cov"]
    ui.section(
        "Reading the matrix",
        "reading-the-matrix",
        r"""
        At the example's own values, ${\mean{h_0\Sigma = <V>}}$.

        - **On the diagonal** are variances over repeated samples: $<height>$ for the fitted height and
          $<days>$ for the fitted days. Their square roots, $<se_height>$ and $<se_days>$, are the
          standard errors.
        - **Off the diagonal**, $<both>$ is the covariance of the two estimates' errors. It is positive,
          so a sample that overestimates height tends to overestimate days too.

        $h_0$ scales all four entries alike. That is why $x_0$ resizes the ellipse and never turns it.
        """,
        V=_V,
        height=_V[0, 0],
        days=_V[1, 1],
        both=_V[0, 1],
        se_height=f"{float(_V[0, 0]) ** 0.5:.2f}",
        se_days=f"{float(_V[1, 1]) ** 0.5:.2f}",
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
def _(B, Sigma, X, growers, outcomes):
    _truth = fit(X, X @ B, Sigma=Sigma).at([1, 1]).mean
    _samples = repeat(X, B, Sigma, [1, 1], growers.count, seed=growers.seed)
    _reach = replace(_truth.region(), radius2=5.8**2)
    _plane = shared(ellipses.plane, "Each sample’s own 95% ellipse", outcomes, [_reach])
    ui.lab(
        ui.picture(
            shared(clouds.own_regions, _plane, _truth.region(), _samples.fitted),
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
def _():
    def _in_numpy(print):
        X = np.column_stack([np.ones(5), [-2, -1, 0, 1, 2]])
        B_hat = np.array([[10, 20], [2, -1]])
        Sigma = np.array([[4, 1], [1, 9]])
        x0 = np.array([1, 1])

        h0 = x0 @ np.linalg.solve(X.T @ X, x0)
        print(x0 @ B_hat)  # the fitted mean
        print(h0 * Sigma)  # its covariance

    ui.numpy_listing(_in_numpy)


@app.cell
def _():
    ui.r_listing("""
    X <- cbind(1, -2:2)
    B_hat <- rbind(c(10, 20), c(2, -1))
    Sigma <- rbind(c(4, 1), c(1, 9))
    x0 <- c(1, 1)

    h0 <- sum(x0 * solve(crossprod(X), x0))
    x0 %*% B_hat  # the fitted mean
    h0 * Sigma    # its covariance
    """)


@app.cell
def _():
    ui.question(
        "At which dose is the grower's fitted mean most precise?",
        ui.wrong(
            "At any dose that she tried.",
            "The fit pools all five plants, so a tried dose has no special standing.",
        ),
        ui.wrong(
            "It is the same at every dose.", r"$\Sigma$ is the same at every dose. $h_0$ is not."
        ),
        ui.right(
            "At the average of her doses.",
            "There an error in a slope costs nothing, and $h_0$ falls to its least value, $1/n$.",
        ),
        label="Question 1 of 3",
    )


@app.cell
def _():
    ui.question(
        r"She grows two plants at each dose in place of one. What happens to $h_0\Sigma$?",
        ui.wrong(
            r"It halves, because $\Sigma$ halves.",
            r"$\Sigma$ describes one plant, however many she grows.",
        ),
        ui.right("It halves, because $h_0$ halves.", r"$X^\top X$ doubles, so its inverse halves."),
        ui.wrong("Its diagonal halves, and the rest stays.", "$h_0$ multiplies every entry."),
        label="Question 2 of 3",
    )


@app.cell
def _():
    _XtX, _Sigma = (exact.tex(TOP_DOSE.givens[name]) for name in ("XtX", "Sigma"))
    your_turn = tools.TypedQuestion(
        TOP_DOSE,
        "mean_cov",
        rf"With $X^\top X = {_XtX}$ and $\Sigma = {_Sigma}$, "
        r"find $\operatorname{Cov}(x_0\hat B)$ at ${x_0 = (1, 2)}$.",
        label="Question 3 of 3",
    )
    your_turn


@app.cell
def _():
    ui.box(
        "takeaway",
        "Takeaway",
        r"""
        The fitted mean has covariance $\mean{h_0\Sigma}$. $X$ and $x_0$ set its size through
        $h_0$; the errors set its shape and tilt through $\Sigma$. So far, no new plant has come into it.
        """,
    )


@app.cell
def _():
    ui.footer("mean-response")


if __name__ == "__main__":
    app.run()
