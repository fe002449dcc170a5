import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Lesson 4: A new observation")

with app.setup:
    import marimo as mo
    import numpy as np
    import sympy as sp

    from mvlesson.lesson import exact, figures, numeric, problems, ui
    from mvlesson.lesson.exact import Cov, Step, derive, line, m, number, orange, s


@app.cell
def _():
    ui.header("new-observation")


@app.cell
def _():
    # The givens. All that follows is worked from these.
    X = sp.Matrix([[1, dose] for dose in (-2, -1, 0, 1, 2)])
    B = sp.Matrix([[10, 20], [2, -1]])
    Sigma = sp.Matrix([[4, 1], [1, 9]])
    x0 = sp.Matrix([[1, 1]])
    assert all(entry == 1 for entry in [*X[:, 0], x0[0]]), "Each row of X, and x0, is (1, dose)."

    # The example with no predictor.
    X_plain = sp.ones(4, 1)
    Sigma_plain = sp.Matrix([[4, 2], [2, 16]])
    return B, Sigma, Sigma_plain, X, X_plain, x0


@app.cell
def _(Sigma, X, x0):
    # The pictures show errors, so their model has no coefficients to move them.
    model = numeric.fit(X, np.zeros((X.rows, 2)), Sigma=Sigma)
    doses = ui.grid_around(X[:, 1], through=x0[1])
    axes = ["error in height (cm)", "error in days"]

    # The share of new plants that the mean's 95% ellipse covers at x₀.
    h0 = model.at(x0).h0
    coverage = numeric.level_of(numeric.radius2(0.95, 2, None) * h0 / (1 + h0), 2, None)
    return axes, coverage, doses, h0, model


@app.cell
def _(X):
    ui.md(
        r"""
        Our grower has fitted a model to her <n> plants. Now a customer buys **one more plant**, which
        gets dose $x_0$. How tall will it be, and when will it flower?

        Her prediction is the <b class="mean">fitted mean</b>. She draws lesson 3's ellipse around it, which
        is the 95% **confidence region** for the mean. **Does that region also cover the new plant?**
        """,
        n=ui.in_words(X.rows),
    )


@app.cell
def _(X, coverage, x0):
    first = ui.guess(
        "At dose <dose>, what share of new plants falls inside the 95% ellipse for the mean, on average?",
        *ui.estimates(
            coverage,
            [0.95, 0.8, 0.5, 0.2],
            "About {:.0%}.",
            right="Over repeated samples it covers <coverage> of new plants. With more data the "
            "ellipse would be smaller, and would cover even fewer.",
            over="It covers fewer, because each plant also differs from the true mean.",
            under="It covers more, because with only <n> plants the mean's ellipse is wide.",
            traps={
                0.95: "The 95% says how often the ellipse covers the true mean. One plant also "
                "differs from that mean."
            },
        ),
        dose=ui.in_figures(x0[1]),
        n=ui.in_words(X.rows),
        coverage=f"{coverage:.1%}",
    )
    first
    return (first,)


@app.cell
def _(X, first, x0):
    # These doses stay within the data, so that the axes need no room for a much larger ellipse.
    _doses = ui.grid_around(X[:, 1], through=x0[1], past=0)
    first_dose = ui.Scrubber("Dose x₀", _doses, start=x0[1], observed=X[:, 1], panels=1)
    draws = ui.Draws("New plants", start=200)
    ui.lab(
        first_dose,
        draws,
        hint="Each mark is one new plant minus a new sample's fitted mean. The mean's ellipse misses "
        "every orange dot and every ×. Press Play, and then drag x₀.",
        settles=first,
    )
    return draws, first_dose


@app.cell
def _(B, Sigma, X, axes, draws, first_dose, model, x0):
    _samples = numeric.repeat(X, 0 * B, Sigma, x0, draws.count, seed=draws.seed)
    _doses = first_dose.grid
    _errors = [_samples.new - _samples.at([1, dose]) for dose in _doses]
    first_dose.show(
        figures.error_cloud(model, _doses, _errors, "New plant minus fitted mean", axes),
        numbers=figures.caught(model, _doses, _errors),
    )


@app.cell
def _(first):
    ui.verdict(first)


@app.cell
def _(B, Sigma, X, x0):
    ui.class_sample(X, B, Sigma, x0, ["dose", "height (cm)", "days"])


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="two-errors">Two errors, not one</h2>

    The new plant is the true mean plus its own error: $Y_0 = x_0B + \varepsilon_0$. We assume
    *constant variance*, so $\varepsilon_0$ has the same *covariance matrix* $\Sigma$ as every other
    plant's error. It has mean zero, and is *independent* of the sample.

    Our prediction, $x_0\hat B$, is the true mean plus lesson 3's error, ${V = x_0(\hat B - B)}$.
    The **prediction error** is the plant minus the prediction:

    $$Y_0 - x_0\hat B = \orange{\varepsilon_0} - \blue{V}$$

    Its mean is zero. What is its covariance?
    """)


@app.cell
def _():
    pairs = ui.Draws("Samples", start=200, run=2000)
    return (pairs,)


@app.cell
def _(B, Sigma, X, h0, model, pairs, x0):
    _samples = numeric.repeat(X, B, Sigma, x0, pairs.count, seed=pairs.seed)
    _V, _e0 = _samples.fitted - _samples.truth, _samples.new - _samples.truth

    def _variance(errors):
        """The variance of the errors in height, after each sample. Their mean is known to be 0."""
        squares = np.cumsum(errors[:, 0] ** 2)
        return numeric.Running(squares / np.arange(1, len(errors) + 1), 1)

    _variances = model.noise.matrix[0, 0] * np.array([h0, 1])
    ui.lab(
        ui.picture(
            figures.error_against_error(_V[:, 0], _e0[:, 0], _variances, "height (cm)"),
            numbers={
                "same sign": numeric.Share.of(_V[:, 0] * _e0[:, 0] > 0).towards(0.5),
                "Var(V)": _variance(_V),
                "Var(ε₀)": _variance(_e0),
                "Var(ε₀ − V)": _variance(_e0 - _V),
            },
        ),
        pairs,
        hint="Press Play. Does the cloud tilt? How are the three variances related?",
    )


@app.cell
def _():
    prediction_error = derive(
        Cov(m.Y0 - m.x0 * m.B_hat),
        line(Cov(m.e0 - m.V), "The true mean cancels."),
        line(
            Cov(m.e0) + Cov(m.V) - Cov(m.e0, m.V) - Cov(m.V, m.e0),
            "This is like $(a - b)^2 = a^2 + b^2 - ab - ba$.",
        ),
        line(
            Cov(m.e0) + Cov(m.V),
            "$V$ comes from the sample alone, so the cross terms are zero.",
            m.new_independent,
        ),
        line(
            [m.Sigma + m.h0 * m.Sigma, (1 + m.h0) * m.Sigma],
            r"Lesson 3 gave $\operatorname{Cov}(V)$.",
            m.new_same_noise,
            m.lesson_3,
        ),
    )
    ui.derivation("The covariance, step by step", prediction_error)
    return (prediction_error,)


@app.cell
def _(prediction_error):
    ui.box(
        "theorem",
        "Theorem: a new observation",
        r"""
        $$<theorem>$$

        The extra $\Sigma$ is the new case's own noise. It would be there even if we knew $B$
        exactly, and no amount of data removes it.

        With normal errors, the 95% ellipse from this matrix covers a new case in 95% of samples. It is the
        **prediction region**.
        """,
        anchor="theorem",
        theorem=prediction_error.theorem(orange(prediction_error.last)),
    )


@app.cell
def _(B, Sigma, X, x0):
    ui.section(
        "Worked example: the grower",
        "worked-example",
        r"""
        Her doses were <doses>. Find both covariances.

        $${\hat B = <B>} \qquad\allowbreak {\Sigma = <Sigma>} \qquad\allowbreak {x_0 = <x0>}$$

        The two regions have the same shape. The picture shows differences from their centre, $<fitted>$.
        """,
        doses=", ".join(map(ui.in_figures, X[:, 1])),
        fitted=exact.exactly(x0) * exact.exactly(B),
        B=B,
        Sigma=Sigma,
        x0=x0,
    )


@app.cell
def _(X, doses, x0):
    dose = ui.Scrubber("Dose x₀ in the worked example", doses, start=x0[1], observed=X[:, 1])
    ui.lab(
        dose,
        hint="Drag x₀, and tap the formula's terms. Which part of the variance grows?",
    )
    return (dose,)


@app.cell
def _(Sigma, X, axes, dose, doses, model):
    _points = numeric.along(model, doses)
    dose.show(
        figures.two_ellipses(model, doses, axes),
        figures.variance_along(model, doses, "dose x₀", observed=X[:, 1]),
        formula=ui.covariances(_points, Sigma=Sigma),
        table=ui.multipliers(_points),
    )


@app.cell
def _(Sigma, X, dose):
    steps = [
        Step("XtX", "Cross-products of the design", s.X.T * s.X),
        Step("XtX_inv", "Inverse of XᵀX", s.XtX.inv()),
        Step("h0", "Leverage", number(s.x0 * s.XtX_inv * s.x0.T)),
        Step("mean_cov", "Covariance of the fitted mean", s.h0 * s.Sigma),
        Step(
            "prediction_cov",
            "Covariance of the error in predicting a new case",
            (1 + s.h0) * s.Sigma,
        ),
    ]
    _x0 = sp.Matrix([[1, dose.exact]])
    worked = exact.work(steps, {"X": X, "Sigma": Sigma, "x0": _x0})
    _title = f"The exact working at x₀ = (1, {ui.in_figures(dose.at)})"
    ui.working(worked, "h0", "mean_cov", "prediction_cov", title=_title)
    return steps, worked


@app.cell
def _(Sigma, X, dose, worked):
    _X, _Sigma = np.array(X, dtype=float), np.array(Sigma, dtype=float)
    _x0 = np.array([1, dose.at])
    _h0 = _x0 @ np.linalg.solve(_X.T @ _X, _x0)
    ui.numpy_check(worked, h0=_h0, mean_cov=_h0 * _Sigma, prediction_cov=(1 + _h0) * _Sigma)


@app.cell
def _(B, Sigma, X, dose):
    _point = numeric.fit(X, X * B, Sigma=Sigma).at([1, dose.at])
    _mean, _new = _point.mean.interval()[0], _point.new.interval()[0]
    _caution = ""
    if _new[0] < 0:
        _caution = "A height cannot be negative, so the model is wrong at this dose."
    ui.md(
        r"""
        For height alone, use each matrix's first entry.

        - <b class="mean">Confidence interval</b>, ${<height> \pm <z>\sqrt{<mean_var>}}$. We are 95%
          confident that the mean height at dose <dose> is between <mean>.
        - <b class="new">Prediction interval</b>, ${<height> \pm <z>\sqrt{<new_var>}}$. We are 95%
          confident that the new plant's height will be between <new>. <caution>
        """,
        height=float(_point.fitted[0]),
        mean_var=float(_point.mean.covariance[0, 0]),
        new_var=float(_point.new.covariance[0, 0]),
        z=f"{numeric.two_sided_t(0.95, None):.2f}",
        dose=ui.in_figures(dose.at),
        mean=f"${_mean[0]:.1f}$ cm and ${_mean[1]:.1f}$ cm",
        new=f"${_new[0]:.1f}$ cm and ${_new[1]:.1f}$ cm",
        caution=_caution,
    )


@app.cell
def _(coverage, h0, x0):
    ui.section(
        "The common mistake",
        "common-mistake",
        r"""
        At dose <dose>, the prediction region is <ratio> times as wide as the confidence region. The
        mistake is to use the wrong one.

        - If you use $\blue{h_0\Sigma}$ **for a new case**, the region is too small. On average, <missed>
          of the plants fall outside it, not 5%.
        - If you use $\orange{(1+h_0)\Sigma}$ **for a mean**, the region is too large. It includes means
          that your data could reject.

        So first ask whether you want **the average of all such cases**, or **one case**.
        """,
        dose=ui.in_figures(x0[1]),
        ratio=f"{np.sqrt((1 + h0) / h0):.1f}",
        missed=ui.roughly(1 - coverage),
    )


@app.cell
def _(Sigma, X, x0):
    _numpy = ui.numpy_listing(
        """
        import numpy as np

        dose = np.array(<doses>)
        X = np.column_stack([np.ones(len(dose)), dose])
        Sigma = np.array(<Sigma>)
        x0 = np.array(<x0>)

        h0 = x0 @ np.linalg.solve(X.T @ X, x0)
        print(h0 * Sigma)  # the mean
        print((1 + h0) * Sigma)  # a new case
        """,
        doses=X[:, 1],
        Sigma=Sigma,
        x0=x0,
    )
    _r = ui.r_listing(
        """
        X <- cbind(1, <doses>)
        Sigma <- <Sigma>
        x0 <- <x0>

        h0 <- sum(x0 * solve(crossprod(X), x0))
        h0 * Sigma        # the mean
        (1 + h0) * Sigma  # a new case
        """,
        doses=X[:, 1],
        Sigma=Sigma,
        x0=x0,
    )
    ui.listings(_numpy, _r)


@app.cell
def _():
    ui.question(
        "A nurse predicts the height and weight of her next patient, who is six. A ministry wants "
        "the typical values at age six. Who needs a prediction region?",
        ui.right("The nurse.", "She will see one child, and that child has an error of their own."),
        ui.wrong(
            "The ministry.", "“Typical” asks for an average, which needs a confidence region."
        ),
        ui.wrong("Both.", "Their fitted values are the same, but only one asks about one child."),
        label="Mean or new case?",
    )


@app.cell
def _():
    your_turn = ui.TypedQuestion(problems.TEN_CASES, "prediction_cov")
    your_turn


@app.cell
def _(X, h0, model, x0):
    def _slider(label, steps, value):
        return mo.ui.slider(steps=sorted(steps), value=value, show_value=True, label=label)

    # The settings that are drawn. For more cases, the grower repeats her doses.
    _repeats, _levels, _noises = [1, 2, 4, 20], [50, 80, 95], [0.5, 0.75, 1]
    _Sigma = model.noise.matrix
    _own = round(float(_Sigma[0, 1] / np.sqrt(_Sigma[0, 0] * _Sigma[1, 1])), 2)
    _doses = ui.grid_around(X[:, 1], through=x0[1], steps=8)

    any_dose = ui.Scrubber("Any dose x₀", _doses, start=x0[1], observed=X[:, 1], panels=1)
    cases = _slider("Cases n", [X.rows * times for times in _repeats], X.rows)
    level = _slider("Level (%)", _levels, 95)
    noise = _slider("Noise (× the SD)", _noises, 1)
    correlation = _slider("Correlation", {-0.8, 0, _own, 0.8}, _own)

    _noisiest = numeric.fit(X, np.zeros((X.rows, 2)), Sigma=max(_noises) ** 2 * _Sigma)
    _farthest = max(numeric.along(_noisiest, _doses), key=lambda point: point.h0)
    largest = _farthest.new.region(max(_levels) / 100)

    # Repeating the doses k times divides h₀ by k, and a width goes with the root of its multiplier.
    _most = max(_repeats)
    _mean_narrower = 1 - np.sqrt(1 / _most)
    _new_narrower = 1 - np.sqrt((1 + h0 / _most) / (1 + h0))
    _lab = ui.lab(
        any_dose,
        cases,
        level,
        noise,
        correlation,
        hint="The dotted ellipse is the plant's own noise.",
        find_out=[
            (
                "Which controls change the widths' ratio?",
                r"Only $x_0$ and $n$, because they alone change $h_0$.",
            ),
            (
                "Press Reset, and use the most cases. How much narrower is each ellipse?",
                f"The mean's is {_mean_narrower:.0%} narrower, but the new case's is only "
                f"{_new_narrower:.0%} narrower. Its own noise stays.",
            ),
            (
                "When is the mean's ellipse larger than the dotted one?",
                f"When $h_0 > 1$, which needs *extrapolation*. The largest $h_0$ in this picture is {_farthest.h0:.2f}.",
            ),
        ],
    )
    ui.headed("A place to play", "play", _lab)
    return any_dose, cases, correlation, largest, level, noise


@app.cell
def _(X, any_dose, axes, cases, correlation, largest, level, model, noise):
    _sd = noise.value * np.sqrt(model.noise.matrix.diagonal())
    _Sigma = np.outer(_sd, _sd) * [[1, correlation.value], [correlation.value, 1]]
    _X = np.tile(np.array(X, dtype=float), (cases.value // X.rows, 1))
    _points = numeric.along(numeric.fit(_X, np.zeros((len(_X), 2)), Sigma=_Sigma), any_dose.grid)

    _h0 = np.array([point.h0 for point in _points])
    _own_width = 2 * _sd[0] * numeric.radius2(level.value / 100, 2, None) ** 0.5
    _mean, _new = _own_width * np.sqrt([_h0, 1 + _h0])
    any_dose.show(
        figures.around_own_noise(_points, level.value / 100, largest, axes),
        numbers={
            "h₀": ui.multipliers(_points)["h₀"],
            "width, mean": [f"{width:.2f} cm" for width in _mean],
            "width, new case": [f"{width:.2f} cm" for width in _new],
            "ratio": [f"{ratio:.2f}" for ratio in _new / _mean],
        },
        table={"width, Σ alone": [f"{_own_width:.2f} cm"] * len(_points)},
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// admonition | Takeaway
        type: takeaway

    One fitted value answers two questions. For the mean its error has covariance
    $\blue{h_0\Sigma}$. For a new case it has $\orange{(1+h_0)\Sigma}$. Both need $\Sigma$, which the
    next lesson estimates.
    ///
    """)


@app.cell
def _():
    ui.going_further(
        "The two errors as a triangle, an example with no predictor, what “larger” means for a "
        "matrix, and more questions."
    )


@app.cell
def _():
    triangles = ui.Draws("Samples", run=2000)
    return (triangles,)


@app.cell
def _(B, Sigma, X, axes, triangles, x0):
    _samples = numeric.repeat(X, B, Sigma, x0, triangles.count, seed=109 + triangles.seed)
    _V, _e0 = _samples.fitted - _samples.truth, _samples.new - _samples.truth
    _longer = np.linalg.norm(_e0, axis=1) > np.linalg.norm(_V, axis=1)
    _lab = ui.lab(
        ui.picture(
            figures.error_triangles(_V, _e0, Sigma, axes),
            numbers={"ε₀ is longer than V": numeric.Share.of(_longer)},
        ),
        triangles,
        hint=r"$V$ goes from the true mean to the fitted mean, and $\varepsilon_0$ goes to the new "
        "plant. The third side is the prediction error. Which of the two errors is usually longer?",
    )
    ui.headed("The two errors as a triangle", "triangle", _lab)


@app.cell
def _(Sigma_plain, X_plain):
    ui.section(
        "Worked example: no predictor",
        "intercept-only",
        r"""
        <N> loaves of bread are measured for height in mm and weight in g, with
        $\Sigma = <Sigma>$. There is no predictor. So $X$ is a column of <n> ones, $x_0 = 1$, and the
        fitted mean is the sample mean.

        Then $h_0 = 1/n$, and lesson 3's $h_0\Sigma$ is the familiar $\Sigma/n$.
        """,
        N=ui.in_words(X_plain.rows).capitalize(),
        n=ui.in_words(X_plain.rows),
        Sigma=Sigma_plain,
    )


@app.cell
def _(Sigma_plain):
    sigma12 = ui.CovarianceSlider(Sigma_plain)
    return (sigma12,)


@app.cell
def _(X_plain, sigma12):
    _model = numeric.fit(X_plain, np.zeros((X_plain.rows, 2)), Sigma=sigma12.Sigma)
    _axes = ["error in height (mm)", "error in weight (g)"]
    _at, _upper = _model.at([1]), np.triu_indices(2)
    ui.lab(
        ui.picture(
            figures.two_ellipses(_model, [[1]], _axes),
            figures.variance_by_outcome(_model, [1], ["height", "weight"]),
            table={
                "entry": ["variance of height", "covariance", "variance of weight"],
                "mean": [ui.in_figures(round(v, 3)) for v in _at.mean.covariance[_upper]],
                "new case": [ui.in_figures(round(v, 3)) for v in _at.new.covariance[_upper]],
            },
        ),
        sigma12,
        hint="Make the covariance negative. Does the dashed ellipse still enclose the solid one?",
    )


@app.cell
def _(X_plain, sigma12, steps):
    # The steps are the grower's. Only the givens differ.
    plain = exact.work(steps, {"X": X_plain, "Sigma": sigma12.Sigma, "x0": sp.Matrix([[1]])})
    _title = f"The exact working with Σ₁₂ = {ui.in_figures(sigma12.exact)}"
    ui.working(plain, "XtX", "h0", "mean_cov", "prediction_cov", title=_title)
    return (plain,)


@app.cell
def _(X_plain, plain, sigma12):
    _Sigma = np.array(sigma12.Sigma, dtype=float)
    _h0 = 1 / X_plain.rows
    ui.numpy_check(plain, h0=_h0, mean_cov=_h0 * _Sigma, prediction_cov=(1 + _h0) * _Sigma)


@app.cell
def _(plain):
    _z = numeric.two_sided_t(0.95, None)
    ui.md(
        """
        We are 95% confident that the mean height of all such loaves is within <mean> mm of the sample
        mean. We are 95% confident that one new loaf's height will be within <new> mm of it.
        """,
        mean=f"{_z * float(plain['mean_cov'][0, 0]) ** 0.5:.2f}",
        new=f"{_z * float(plain['prediction_cov'][0, 0]) ** 0.5:.2f}",
    )


@app.cell
def _(Sigma_plain, X_plain, steps):
    # The same Σ with a negative covariance, even if the given one is zero.
    _Sigma = Sigma_plain.copy()
    _size = abs(Sigma_plain[0, 1])
    if _size == 0:
        _size = min(Sigma_plain.diagonal()) / 2
    _Sigma[0, 1] = _Sigma[1, 0] = -_size
    _flipped = exact.work(steps, {"X": X_plain, "Sigma": _Sigma, "x0": sp.Matrix([[1]])})
    ui.section(
        "What “larger” means",
        "larger",
        r"""
        We say that the prediction error has the larger covariance matrix. But with ${\Sigma_{12} = <given>}$ the
        off-diagonal entry **falls**, from $\blue{<mean>}$ to $\orange{<new>}$. So “larger” cannot mean
        entry by entry.

        It means that the difference, $\Sigma$, is itself a covariance matrix: it is
        **positive semidefinite**. For any weighted sum of the outcomes, the error's variance is at least as large for
        a new case as for the mean. In the picture, one ellipse encloses the other.
        """,
        given=_flipped["Sigma"][0, 1],
        mean=_flipped["mean_cov"][0, 1],
        new=_flipped["prediction_cov"][0, 1],
    )


@app.cell
def _():
    _why = "That one beam must be strong enough. The average beam's strength is not the question."
    ui.question(
        "An engineer must certify the strength and stiffness of one beam, for a new bridge. What "
        "does he need?",
        ui.wrong(r"A confidence region, from $\blue{h_0\Sigma}$", _why),
        ui.right(r"A prediction region, from $\orange{(1+h_0)\Sigma}$", _why),
        label="Mean or new case?",
    )


@app.cell
def _():
    ui.question(
        r"The model is right, with errors of mean zero, and $X$ is fixed and of full column rank. "
        r"What else did we need to show that the fitted mean has covariance $h_0\Sigma$?",
        ui.wrong(
            r"Independent cases, constant variance (one $\Sigma$), and normal errors.",
            "Normality makes an ellipse cover 95%. The covariance is right without it.",
        ),
        ui.right(
            r"Independent cases, and constant variance (one $\Sigma$).",
            "The derivation used nothing more.",
        ),
        ui.wrong(
            "Outcomes that are uncorrelated with each other.",
            r"The cases must be uncorrelated. The outcomes of one case may be correlated, as $\Sigma$ says.",
        ),
        label="Question 1 of 5",
    )


@app.cell
def _():
    ui.question(
        r"Where does the extra $\Sigma$ in $(1+h_0)\Sigma$ come from?",
        ui.wrong("From not knowing the coefficients.", r"That is the $h_0\Sigma$ part."),
        ui.wrong(
            r"From having to estimate $\Sigma$.",
            r"It is there even when $\Sigma$ is known, as it "
            "is in this lesson.",
        ),
        ui.right(
            "From the new case's own error.",
            "It is independent of the sample, so its covariance simply adds.",
        ),
        label="Question 2 of 5",
    )


@app.cell
def _():
    _h0 = sp.Rational("0.2")
    ui.question(
        r"At some $x_0$, $h_0 = <h0>$. What multiplies $\Sigma$ for the mean, and for a new case?",
        ui.right("$<h0>$ and $<more>$", "$h_0$ and $1 + h_0$."),
        ui.wrong("$<h0>$ and $<less>$", "The errors are subtracted, but their covariances add."),
        ui.wrong(
            "$<more>$ and $<h0>$", "These are in the wrong order. The new case has the extra noise."
        ),
        label="Question 3 of 5",
        h0=_h0,
        less=1 - _h0,
        more=1 + _h0,
    )


@app.cell
def _():
    ui.question(
        "With two outcomes, what does the off-diagonal entry of either matrix tell you?",
        ui.right(
            "The covariance of the two fitted values' errors.",
            "They are errors of estimation in "
            "the mean's matrix, and errors of prediction in the new case's.",
        ),
        ui.wrong(
            "The covariance of the two outcomes across the whole data set.",
            "That includes the "
            r"effect of $x$. $\Sigma$ describes cases that share one $x$.",
        ),
        ui.wrong(
            "The covariance of the fitted mean and the new case.", "Those two are independent."
        ),
        label="Question 4 of 5",
    )


@app.cell
def _():
    ui.question(
        r"A colleague has a million cases, so he uses $h_0\Sigma$ to predict the next one. What goes wrong?",
        ui.wrong(
            "Nothing, because with so much data the two formulas agree.",
            r"They always differ by "
            r"$\Sigma$, and with so much data $h_0\Sigma$ is nearly zero.",
        ),
        ui.right(
            "His ellipse is tiny, and almost every new case falls outside.",
            "It includes his error in the mean, which is nearly zero, but none of the case's own "
            "noise.",
        ),
        ui.wrong("His ellipse is in the wrong place.", "The centre is right. The size is wrong."),
        label="Question 5 of 5",
    )


@app.cell
def _(Sigma, X):
    ui.numpy_listing(
        """
        import sympy as sp

        X = sp.Matrix(<X>).applyfunc(sp.nsimplify)  # decimals as fractions
        Sigma = sp.Matrix(<Sigma>).applyfunc(sp.nsimplify)
        x = sp.Symbol("x")
        x0 = sp.Matrix([[1, x]])

        h0 = sp.expand((x0 * (X.T * X).inv() * x0.T)[0])
        print(h0)
        print((1 + h0) * Sigma - h0 * Sigma)  # the same at every dose
        """,
        "In sympy, at any dose",
        X=X,
        Sigma=Sigma,
    )


@app.cell
def _():
    ui.footer("new-observation")


if __name__ == "__main__":
    app.run()
