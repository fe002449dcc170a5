import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Lesson 5: When Σ is estimated")

with app.setup:
    import marimo as mo
    import numpy as np
    import sympy as sp

    from mvlesson.lesson import exact, figures, numeric, problems, ui
    from mvlesson.lesson.exact import (
        Step,
        Sum,
        brackets,
        derive,
        expect,
        i,
        j,
        line,
        m,
        mat,
        number,
        s,
        together,
    )


@app.cell
def _():
    ui.header("estimated-covariance")


@app.cell
def _():
    # The givens: a study's summaries, with two columns in X and two outcomes.
    n = 8
    E = sp.Matrix([[24, 6], [6, 36]])
    XtX_inv = sp.Matrix([[0.25, -0.05], [-0.05, 0.10]])
    x0 = sp.Matrix([[1, 2]])
    fitted = sp.Matrix([[5, 2]])
    assert x0[0] == 1, "The first entry of x0 must be 1. The slider moves the second."

    # The weight of a new car, in thousands of pounds.
    car_weight = 4
    return E, XtX_inv, car_weight, fitted, n, x0


@app.cell
def _(E, XtX_inv, n):
    p = XtX_inv.rows
    S = E / (n - p)
    study = numeric.from_summaries(XtX_inv, S, df=n - p)
    chi_square = numeric.radius2(0.95, 2, None)
    return S, chi_square, p, study


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    So far someone has handed us $\Sigma$. A real study has only its own few cases, and must estimate
    $\Sigma$ from their residuals. Call the estimate $S$.

    **Can we put $S$ where $\Sigma$ was, and carry on?**
    """)


@app.cell
def _(chi_square, n, p):
    _covers = numeric.level_of(chi_square, 2, n - p)
    ui.guess(
        r"We fit two outcomes to <n> cases, with a line each. We draw lesson 4's 95% ellipse, "
        r"with $S$ in place of $\Sigma$ and no other change. How often does it hold a new case?",
        *ui.estimates(
            _covers,
            [0.95, 0.8, 0.62],
            "About {:.0%}.",
            right="<covers>. The ellipse must grow to allow for the doubt about $S$.",
            over="Only <covers>. $S$ is right on average, but a small $S$ loses more cases than a "
            "large one gains.",
            under="Not so bad as that: <covers>.",
        ),
        n=ui.in_words(n),
        covers=f"{_covers:.1%}",
    )


@app.cell
def _(n):
    _step = max(2, n // 4)
    _fewest = min(range(n, 5, -_step), default=n)
    sizes = [_fewest + k * _step for k in range(14)]
    size = ui.Scrubber("Number of cases", sizes, start=n, symbol="n")
    again = ui.draw_again()
    ui.lab(
        size,
        again,
        hint="Each mark is a fresh sample and one new case, rescaled by that sample's $S$ so that its "
        "ellipse is a circle; × is outside the unchanged one. Raise n: how much must it be enlarged?",
    )
    return again, size, sizes


@app.cell
def _(S, again, chi_square, p, size, sizes):
    _errors = numeric.errors_by_own_S(sizes, S, seed=again.value)
    _hotelling = [numeric.radius2(0.95, 2, cases - p) for cases in sizes]
    _unchanged = [numeric.level_of(chi_square, 2, cases - p) for cases in sizes]
    size.show(
        figures.two_radii(_errors, chi_square, _hotelling),
        figures.coverage_by_size(size.grid, _unchanged),
        numbers={
            "in the unchanged": [numeric.in_circle(e, chi_square) for e in _errors],
            "in the enlarged": list(map(numeric.in_circle, _errors, _hotelling)),
        },
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="from-e-to-s">From residuals to S</h2>

    The residuals $Y - X\hat B$ stand in for the errors $U$. Their sums of squares and
    cross-products make a $q \times q$ matrix $E$. Divide it by the **degrees of freedom**,
    $\nu = n - p$:

    $$S = \frac{E}{n - p}$$

    This needs $n > p$. Why not divide by $n$? The fit leans towards its own cases, so residuals tend to be smaller than
    errors. To see by how much, recall that $\hat B = AY$, where ${A = (X^\top X)^{-1}X^\top}$.
    """)


@app.cell
def _():
    _residuals = mat.Y - mat.X * mat.B_hat
    _proof = derive(
        [mat.E, _residuals.T * _residuals],
        line(
            (mat.M * mat.Y).T * mat.M * mat.Y,
            "Write $M$ for $I - XA$: it turns data into residuals.",
            together(mat.least_squares),
        ),
        line(
            (mat.M * mat.U).T * mat.M * mat.U,
            "$MX = 0$, so the true means drop out.",
            mat.right_model,
        ),
        line(mat.U.T * mat.M * mat.U, r"$M^\top M = M$."),
    )
    ui.derivation("1. E is built from the errors alone", _proof)


@app.cell
def _():
    _proof = derive(
        expect(m.U.T * m.M * m.U),
        line(
            Sum(m.M[i, j] * expect(m.U[i].T * m.U[j]), i, j),
            "Multiply out. $M$ is fixed, as $X$ is.",
        ),
        line(
            brackets(Sum(m.M[i, i], i)) * m.Sigma,
            r"Each expectation is $\Sigma$ if $i = j$, and zero if not.",
            m.mean_zero,
            m.independent,
            m.same_noise,
        ),
        line(
            (m.n - m.p) * m.Sigma,
            r"The diagonal of $I$ sums to $n$, and that of $XA$ to $p$.",
            m.residual_maker,
        ),
    )
    ui.derivation("2. On average, E is n − p copies of Σ", _proof)


@app.cell
def _(E, XtX_inv, fitted, n, p, x0):
    ui.section(
        "Worked example",
        "worked-example",
        r"""
        So $S$ is right on average, or **unbiased**: $\mathbb{E}[S] = \Sigma$. We estimate the two
        covariances by $\blue{h_0S}$ and ${\orange{(1+h_0)S}}$.

        A study with $n = <n>$ and $p = <p>$ reports only these summaries:

        $$E = <E> \qquad\allowbreak {(X^\top X)^{-1} = <XtX_inv>}$$

        At $x_0 = <x0>$ its fitted mean is $<fitted>$. Estimate both covariances. <aside>
        """,
        aside="(Taken exactly, these summaries fit no design with an intercept.)"
        if exact.exactly(XtX_inv).inv()[0, 0] != n
        else "",
        n=n,
        p=p,
        E=E,
        XtX_inv=XtX_inv,
        x0=x0,
        fitted=fitted,
    )


@app.cell
def _(XtX_inv, x0):
    _C, _x, _where = exact.exactly(XtX_inv).as_mutable(), exact.exactly(x0[1]), "At"
    if _C[0, 1] * _x == 0:  # then the slip does no harm, so the question needs a cross term
        _C[0, 1] = _C[1, 0] = _C[0, 1] or -min(_C.diagonal()) / 2
        _x, _where = _x or 2, r"With $(X^\top X)^{-1} = <C>$ and"
    _terms = [_C[0, 0], _C[0, 1] * _x, _C[1, 1] * _x**2]
    ui.question(
        _where + r" $x_0 = <x0>$ a student writes $h_0 = <sum> = <slipped>$. What went wrong?",
        ui.wrong(
            "The 1 for a new case is missing.", "That is added afterwards. It is no part of $h_0$."
        ),
        ui.right(
            "The cross term is counted once.",
            "The off-diagonal entry stands on both sides of the "
            "diagonal, so $<cross>$ comes in twice, and $h_0 = <h0>$.",
        ),
        ui.wrong("The second entry of $x_0$ was not squared.", "It was: that gave the last term."),
        label="Spot the slip",
        anchor="spot-the-slip",
        C=_C,
        x0=sp.Matrix([[1, _x]]),
        sum=exact.signed_sum(_terms),
        cross=_terms[1],
        slipped=sum(_terms),
        h0=sum(_terms) + _terms[1],
    )


@app.cell
def _(XtX_inv, n, x0):
    # There are no data to mark, but (XᵀX)⁻¹ gives the place of the least h₀, and a scale.
    _mean, _sd = -XtX_inv[0, 1] / XtX_inv[1, 1], (n * XtX_inv[1, 1]) ** -0.5
    entries = ui.grid_around([_mean - 1.5 * _sd, _mean + 1.5 * _sd], x0[1], steps=40, past=0.24)
    entry = ui.Scrubber("Second entry of x₀", entries, start=x0[1], symbol="x₀₂")
    ui.lab(
        entry,
        hint="Drag x₀₂, the second entry of x₀. Both ellipses are enlarged, as in the first picture. "
        "The exact working follows.",
        follows=True,
    )
    return entries, entry


@app.cell
def _(entries, entry, study):
    entry.show(
        figures.two_ellipses(study, entries, ["first error", "second error"]),
        figures.variance_along(study, entries, "second entry of x₀"),
        numbers=ui.multipliers(numeric.along(study, entries)),
    )


@app.cell
def _(E, XtX_inv, entry, n, p):
    _steps = [
        Step("df", "Residual degrees of freedom", s.n - s.p),
        Step("S", "Estimate of Σ", 1 / s.df * s.E),
        Step("h0", "Multiplier for the mean", number(s.x0 * s.XtX_inv * s.x0.T)),
        Step("mean_cov", "Estimated covariance of the fitted mean", s.h0 * s.S),
        Step(
            "prediction_cov",
            "Estimated covariance of the error in predicting a new case",
            (1 + s.h0) * s.S,
        ),
    ]
    _x0 = sp.Matrix([[1, entry.exact]])
    worked = exact.work(_steps, {"n": n, "p": p, "E": E, "XtX_inv": XtX_inv, "x0": _x0})
    _title = f"The exact working at x₀ = (1, {ui.in_figures(entry.at)})"
    ui.working(worked, "S", "h0", "mean_cov", "prediction_cov", title=_title)
    return (worked,)


@app.cell
def _(E, XtX_inv, entry, n, p, worked):
    _S = np.array(E, dtype=float) / (n - p)
    _x0 = np.array([1, entry.at])
    _h0 = _x0 @ np.array(XtX_inv, dtype=float) @ _x0
    ui.numpy_check(worked, S=_S, h0=_h0, mean_cov=_h0 * _S, prediction_cov=(1 + _h0) * _S)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="regions">How large is a 95% ellipse?</h2>

    To enlarge an ellipse we need its equation. A point $y$ is inside when its **squared distance**
    $d^2$ from the fitted mean $\hat y_0$ is at most $r^2$. For a new case,

    $$d^2 = (y - \hat y_0)\,\bigl[\orange{(1 + h_0)\,\Sigma}\bigr]^{-1}(y - \hat y_0)^\top$$

    For the mean, use $\blue{h_0\Sigma}$. With one outcome this is (gap ÷ standard deviation)², so
    the **radius** $r$ counts standard deviations (SDs).

    Take normal errors from here on. Weighted sums of them are normal too, so the fitted mean and
    the prediction error are multivariate normal, with the covariances that we found.
    """)


@app.cell
def _(chi_square):
    ui.guess(
        r"With one outcome, two standard deviations hold about 95%. With two outcomes and $\Sigma$ "
        "known, what does the ellipse of radius 2 hold?",
        ui.right("About 86%.", "<two>. For 95% the radius must be <needed>."),
        ui.wrong("About 91%.", "That is the square's share. A circle has no corners: <two>."),
        ui.wrong("About 95%.", "Only <two>: there are now two directions to stray in."),
        two=f"{numeric.level_of(4, 2, None):.1%}",
        needed=f"{chi_square**0.5:.3f}",
    )


@app.cell
def _():
    radius = ui.Scrubber("Radius", ui.grid(0.6, 3.2, 0.1), start=1, symbol="radius")
    redraw = ui.draw_again()
    ui.lab(radius, redraw, hint="Set the radius to 2. Then find the radius whose circle holds 95%.")
    return radius, redraw


@app.cell
def _(radius, redraw):
    _errors = np.random.default_rng(redraw.value).standard_normal((1000, 2))
    _strip, _circle = ([numeric.level_of(r**2, q, None) for r in radius.grid] for q in (1, 2))
    radius.show(
        figures.circle_and_strip(radius.grid, _errors),
        figures.coverage_by_radius(radius.grid, _strip, _circle),
        numbers={
            "in the strip": [numeric.in_circle(_errors[:, :1], r**2) for r in radius.grid],
            "in the circle": [numeric.in_circle(_errors, r**2) for r in radius.grid],
        },
    )


@app.cell
def _(chi_square, n, p):
    ui.box(
        "theorem",
        "The radius for 95%, with normal errors",
        r"""
        With $\Sigma$ known, $d^2$ is a sum of $q$ squared standard normals. So $r^2$ is the 95% point of
        that **chi-square** distribution: <known> for two outcomes.

        With $S$ in its place, and $\nu \ge q$, enlarge it to **Hotelling's**

        $$r^2 = \frac{q\,\nu}{\nu - q + 1}\,F_{q,\;\nu - q + 1}$$

        where $F$ is the 95% point of the F distribution. In the worked example ${\nu = <df>}$, so
        ${r^2 = <estimated>}$. With one outcome, $r$ is the familiar $t$.
        """,
        anchor="hotelling",
        known=f"{chi_square:.3f}",
        df=n - p,
        estimated=f"{numeric.radius2(0.95, 2, n - p):.3f}",
    )


@app.cell
def _():
    ui.guess(
        "Why not skip the ellipse, and give a 95% interval for each outcome? Together they make a box. "
        r"With uncorrelated errors and $\Sigma$ known, how often does it hold both outcomes?",
        ui.wrong("About 98%.", "It cannot hold both more often than it holds one."),
        ui.wrong("About 95%.", "Each interval misses 5% of cases, and not the same ones."),
        ui.right("About 90%.", "$0.95^2 = <both>$. It nears 95% only as the correlation nears ±1."),
        both=0.95**2,
    )


@app.cell
def _(chi_square):
    # How far each box reaches from the centre, in standard deviations.
    boxes = {
        "95% intervals": numeric.two_sided_t(0.95, None),
        "97.5% intervals": numeric.two_sided_t(0.975, None),
        "shadows": chi_square**0.5,
    }
    correlation = ui.Scrubber("Error correlation", ui.grid(-0.9, 0.9, 0.1), start=0, symbol="corr.")
    side = mo.ui.dropdown(list(boxes), value="95% intervals", label="Box from")
    resample = ui.draw_again()
    ui.lab(
        correlation,
        side,
        resample,
        hint="× is outside the box. The ellipse's *shadows* on the two axes make the smallest box "
        "round it. Which boxes hold 95% at every correlation?",
    )
    return boxes, correlation, resample, side


@app.cell
def _(boxes, correlation, resample, side):
    _regions, _errors, _shares = numeric.try_boxes(correlation.grid, boxes, seed=resample.value)
    correlation.show(
        figures.box_and_ellipse(_regions, boxes[side.value], _errors, side.value),
        figures.counted_coverage("How often both are held", _shares),
    )


@app.cell
def _(fitted, study, x0):
    _new = study.at(x0).new
    _decimals = max(2, 2 - int(np.floor(np.log10(_new.interval()[0, 1]))))

    def _ends(box):
        return " to ".join(f"${float(fitted[0]) + end:.{_decimals}f}$" for end in box[0])

    _rows = {
        "Separate $t$ intervals": (_new.interval(), "one outcome, chosen beforehand"),
        "Bonferroni": (_new.bonferroni(), "both outcomes together"),
        "The ellipse's shadows": (_new.region().shadows, "every weighted sum of them too"),
    }
    ui.section(
        "Which interval?",
        "boxes",
        """
        **Bonferroni's** method shares the 5% risk among the outcomes: with two, each interval is 97.5%.
        The more you promise, the wider you must go. Here is the worked example's first outcome, for a
        new case.

        | Method | Interval | At least 95% for |
        | --- | --- | --- |
        <rows>
        """,
        rows="\n".join(
            f"| {name} | {_ends(box)} | {promise} |" for name, (box, promise) in _rows.items()
        ),
    )


@app.cell
def _():
    cars = numeric.dataset("mtcars")
    columns = {
        "mpg": "mpg",
        "horsepower": "hp",
        "axle ratio": "drat",
        "quarter mile (s)": "qsec",
        "engine size (cu in)": "disp",
    }
    X = np.column_stack([np.ones(len(cars)), cars["wt"]])

    def correlations(Y):
        """Of two outcomes as they come, and of their residuals at a fixed weight."""
        both = Y, Y - numeric.fit(X, Y).predict(X)
        return [f"{np.corrcoef(each.T)[0, 1]:.2f}".replace("-", "−") for each in both]

    return X, cars, columns, correlations


@app.cell
def _(cars, correlations):
    _raw, _residual = correlations(np.column_stack([cars["hp"], cars["drat"]]))
    ui.guess(
        "Now real data: <n> cars from 1974, with weight as the predictor. Cars with more horsepower "
        "have lower axle ratios: the correlation is <raw>. How will these two outcomes' ellipses tilt?",
        ui.right(
            "Hardly at all.",
            "The tilt comes from the residuals, whose correlation is <residual>. Weight made the "
            "raw one: heavy cars have more power and lower ratios.",
        ),
        ui.wrong(
            "Clearly downwards.",
            "Heavy cars have more power and lower ratios, and that makes the raw correlation. At one "
            "weight it is <residual>.",
        ),
        ui.wrong(
            "More and more as $x_0$ grows.",
            "$x_0$ never turns them. The residuals' correlation, <residual>, sets the tilt.",
        ),
        anchor="real-data",
        n=len(cars),
        raw=_raw,
        residual=_residual,
    )


@app.cell
def _(car_weight, cars, columns):
    _weights = ui.grid_around(cars["wt"], through=car_weight, steps=40, past=0.125)
    weight = ui.Scrubber("Weight x₀", _weights, start=car_weight, observed=cars["wt"])
    _names = list(columns)
    _pairs = {
        ", ".join(name.split(" (")[0] for name in (first, second)): (first, second)
        for k, first in enumerate(_names)
        for second in _names[k + 1 :]
    }
    pair = mo.ui.dropdown(_pairs, value="horsepower, axle ratio", label="Outcomes")
    raw = mo.ui.checkbox(label="Show the raw cars")
    ui.lab(
        weight,
        pair,
        raw,
        hint="The line is the centre's path. Dots are the residuals, moved to x₀. Show the raw cars: "
        "they have other weights, so the ellipse promises them nothing. Below zero the model fails.",
    )
    return pair, raw, weight


@app.cell
def _(X, cars, columns, correlations, pair, raw, weight):
    _Y = np.column_stack([cars[columns[name]] for name in pair.value])
    _model = numeric.fit(X, _Y)
    _points, _residuals = numeric.along(_model, weight.grid), _Y - _model.predict(X)
    _inside = [
        at.new.region().contains(_Y if raw.value else at.fitted + _residuals) for at in _points
    ]
    _marks = {"raw": _Y} if raw.value else {"residuals": _residuals}
    weight.show(
        figures.two_ellipses(_model, weight.grid, pair.value, **_marks),
        figures.variance_along(_model, weight.grid, "weight x₀ (1,000 lb)", observed=cars["wt"]),
        numbers={
            **ui.multipliers(_points),
            "outside": [f"{(~inside).sum()} of {len(_Y)}" for inside in _inside],
            "correlation": [correlations(_Y)[0 if raw.value else 1]] * len(_points),
        },
    )


@app.cell
def _(car_weight):
    ui.numpy_listing(
        """
        import numpy as np
        from mvlesson.lesson import numeric

        cars = numeric.dataset("mtcars")
        X = np.column_stack([np.ones(len(cars)), cars["wt"]])
        Y = np.column_stack([cars["mpg"], cars["hp"]])
        x0 = np.array([1, <weight>])

        B = np.linalg.lstsq(X, Y)[0]
        S = (Y - X @ B).T @ (Y - X @ B) / (len(cars) - 2)
        h0 = x0 @ np.linalg.solve(X.T @ X, x0)
        print((x0 @ B).round(2))  # the fitted mean
        print(((1 + h0) * S).round(2))  # a new car
        """,
        weight=car_weight,
    )


@app.cell
def _(car_weight):
    ui.r_listing(
        """
        fit <- lm(cbind(mpg, hp) ~ wt, data = mtcars)
        x0 <- c(1, <weight>)

        S <- crossprod(resid(fit)) / fit$df.residual
        h0 <- sum(x0 * solve(crossprod(model.matrix(fit)), x0))
        round(x0 %*% coef(fit), 2)  # the fitted mean
        round((1 + h0) * S, 2)      # a new car
        """,
        weight=car_weight,
    )


@app.cell
def _():
    ui.question(
        "A model has 20 cases, an intercept, three predictors and two outcomes. What divides $E$?",
        ui.wrong("19", "$n - 1$ is for a model with only an intercept."),
        ui.wrong("17", "The intercept counts too: $p = 4$."),
        ui.right("16", "$n - p = 20 - 4$. The number of outcomes does not come into it."),
    )


@app.cell
def _():
    ui.question(
        "As the sample grows without limit, what becomes of the two ellipses?",
        ui.wrong("Both shrink to a point.", r"The new case's keeps its own $\Sigma$."),
        ui.right(
            "Only one shrinks to a point.",
            r"The mean's, as $h_0$ goes to 0. The new case's settles, as $S$ goes to $\Sigma$ and "
            "Hotelling's radius to chi-square's.",
        ),
        ui.wrong("They merge into one ellipse.", r"Their covariances always differ by $S$."),
    )


@app.cell
def _():
    your_turn = ui.TypedQuestion(problems.TWELVE_CASES, "prediction_cov")
    your_turn


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// admonition | Takeaway
        type: takeaway

    Estimate $\Sigma$ by $S = E/(n-p)$, and the covariances by $\blue{h_0S}$ and $\orange{(1+h_0)S}$.
    Then pay for the estimate with a larger radius: $t$ for one outcome, Hotelling's for several.
    ///
    """)


@app.cell
def _():
    ui.footer("estimated-covariance")


if __name__ == "__main__":
    app.run()
