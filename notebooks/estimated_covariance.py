import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Lesson 5: When Σ is estimated")

with app.setup:
    from itertools import combinations

    import marimo as mo
    import numpy as np

    from mvlesson import exact, ui
    from mvlesson.bundled import dataset
    from mvlesson.exact.examples import PLUG_IN
    from mvlesson.figures import calibration, ellipses, split
    from mvlesson.figures.style import NEW, OTHER, TRUTH
    from mvlesson.lesson.exact import Sum, brackets, derive, expect, i, j, line, m, mat, together
    from mvlesson.numeric import Noise, Point, Target, fit, quantiles
    from mvlesson.practice.lessons import TWELVE_CASES
    from mvlesson.shared import shared
    from mvlesson.simulations.calibration import errors_by_own_S, in_circle, try_boxes
    from mvlesson.ui import tools
    from mvlesson.words import minus


@app.cell
def _():
    ui.header("estimated-covariance")


@app.cell
def _():
    example = exact.work(exact.REGRESSION, PLUG_IN)
    noise = Noise.estimated(np.array(example["S"], dtype=float), int(example["df"]))
    chi_square = quantiles.radius2(0.95, 2, None)
    return chi_square, example, noise


@app.cell
def _():
    ui.md(r"""
    So far someone has handed us $\Sigma$. A real study has only its own few cases, and must estimate
    $\Sigma$ from their residuals. Call the estimate $S$.

    **Can we put $S$ where $\Sigma$ was, and carry on?**
    """)


@app.cell
def _(chi_square, noise):
    ui.guess(
        r"We fit two outcomes to eight cases, with a line each. We draw lesson 4's 95% ellipse, "
        r"with $S$ in place of $\Sigma$ and no other change. How often does it hold a new case?",
        ui.wrong(
            "About 95%.",
            "Only <covers>. $S$ is right on average, but a small $S$ loses more cases than a large "
            "one gains.",
        ),
        ui.right("About 80%.", "<covers>. The ellipse must grow to allow for the doubt about $S$."),
        ui.wrong("About 60%.", "Not so bad as that: <covers>."),
        covers=f"{quantiles.level_of(chi_square, 2, noise.df):.1%}",
    )


@app.cell
def _():
    size = ui.Scrubber("Number of cases", ui.grid(6, 32, 2), start=8, symbol="n")
    again = ui.draw_again()
    ui.lab(
        size,
        again,
        hint="Each mark is a fresh sample and one new case, rescaled by that sample's $S$ so that its "
        "ellipse is a circle; × is outside the unchanged one. Raise n: how much must it be enlarged?",
    )
    return again, size


@app.cell
def _(again, chi_square, noise, size):
    _sizes = [int(n) for n in size.grid]
    _errors = shared(errors_by_own_S, _sizes, noise.matrix, seed=again.value)
    _hotelling = [quantiles.radius2(0.95, 2, n - 2) for n in _sizes]
    _curves = [
        ("enlarged", NEW, [0.95] * len(_sizes)),
        ("unchanged", OTHER, [quantiles.level_of(chi_square, 2, n - 2) for n in _sizes]),
    ]
    size.show(
        shared(calibration.two_radii, _errors, chi_square, _hotelling),
        shared(calibration.coverage_curves, "cases n", size.grid, _curves, label_at=18),
        numbers={
            "in the unchanged": [in_circle(e, chi_square) for e in _errors],
            "in the enlarged": list(map(in_circle, _errors, _hotelling)),
        },
    )


@app.cell
def _():
    ui.section(
        "From residuals to S",
        "from-e-to-s",
        r"""
        The residuals $Y - X\hat B$ stand in for the errors $U$. Their sums of squares and
        cross-products make a $q \times q$ matrix $E$. Divide it by the **degrees of freedom**,
        $\nu = n - p$:

        $$S = \frac{E}{n - p}$$

        This needs $n > p$. Why not divide by $n$? The fit leans towards its own cases, so residuals tend to be smaller than
        errors. To see by how much, recall that $\hat B = AY$, where ${A = (X^\top X)^{-1}X^\top}$.
        """,
    )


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
        line(Sum(m.M[i, j] * expect(m.U[i].T * m.U[j]), i, j), "Multiply out, row by row."),
        line(
            brackets(Sum(m.M[i, i], i)) * m.Sigma,
            r"Each term is $\Sigma$ if $i = j$, and zero if not.",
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
def _():
    ui.section(
        "Worked example",
        "worked-example",
        r"""
        So $S$ is right on average, or **unbiased**: $\mathbb{E}[S] = \Sigma$. We estimate the two
        covariances by $\mean{h_0S}$ and ${\new{(1+h_0)S}}$.

        A study with $n = <n>$ and $p = <p>$ reports only these summaries:

        $$E = <E> \qquad\allowbreak {(X^\top X)^{-1} = <XtX_inv>}$$

        At $x_0 = <x0>$ its fitted mean is $<fitted>$. Estimate both covariances.
        """,
        **PLUG_IN,
    )


@app.cell
def _(example):
    _slip = exact.work(exact.REGRESSION, PLUG_IN, slip="cross-term-once")
    _x0, _C = PLUG_IN["x0"], PLUG_IN["XtX_inv"]
    ui.question(
        r"At $x_0 = <x0>$ a student writes $h_0 = <sum> = <slipped>$. What went wrong?",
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
        x0=_x0,
        sum=exact.signed_sum([_C[0, 0], _C[0, 1] * _x0[1], _C[1, 1] * _x0[1] ** 2]),
        cross=_C[0, 1] * _x0[1],
        slipped=_slip["h0"],
        h0=example["h0"],
    )


@app.cell
def _():
    x0 = ui.Scrubber("Second entry of x₀", ui.grid(-2, 3, 0.1), start=2, symbol="x₀₂")
    ui.lab(
        x0,
        hint="Drag x₀₂, the second entry of x₀. Both ellipses are enlarged, as in the first picture. "
        "The exact working follows.",
        follows=True,
    )
    return (x0,)


@app.cell
def _(noise, x0):
    _XtX_inv = np.array(PLUG_IN["XtX_inv"], dtype=float)
    _points = [Point(np.zeros(2), float([1, x] @ _XtX_inv @ [1, x]), noise) for x in x0.grid]
    _plane = shared(
        ellipses.plane,
        "Two 95% ellipses",
        ["first error", "second error"],
        [point.new.region() for point in _points],
    )
    x0.show(
        shared(ellipses.both, _plane, _points),
        shared(split.along_x, "second entry of x₀", x0.grid, _points, None),
        numbers=ui.multipliers(_points),
    )


@app.cell
def _(x0):
    ui.working(
        exact.work(exact.REGRESSION, PLUG_IN | {"x0": exact.row(1, x0.at)}),
        "S",
        "h0",
        "mean_cov",
        "prediction_cov",
        title=minus(f"The exact working at x₀ = (1, {x0.at:g})"),
    )


@app.cell
def _():
    ui.section(
        "How large is a 95% ellipse?",
        "regions",
        r"""
        To enlarge an ellipse we need its equation. A point $y$ is inside when its **squared distance**
        $d^2$ from the fitted mean $\hat y_0$ is at most $r^2$. For a new case,

        $$d^2 = (y - \hat y_0)\,\bigl[\new{(1 + h_0)\,\Sigma}\bigr]^{-1}(y - \hat y_0)^\top$$

        For the mean, use $\mean{h_0\Sigma}$. With one outcome this is (gap ÷ standard deviation)², so
        the **radius** $r$ counts standard deviations (SDs).

        Take normal errors from here on. Weighted sums of them are normal too, so the fitted mean and
        the prediction error are multivariate normal, with the covariances that we found.
        """,
    )


@app.cell
def _(chi_square):
    ui.guess(
        r"With one outcome, two standard deviations hold about 95%. With two outcomes and $\Sigma$ "
        "known, what does the ellipse of radius 2 hold?",
        ui.right("About 86%.", "<two>. For 95% the radius must be <needed>."),
        ui.wrong("About 91%.", "That is the square's share. A circle has no corners: <two>."),
        ui.wrong("About 95%.", "Only <two>: there are now two directions to stray in."),
        two=f"{quantiles.level_of(4, 2, None):.1%}",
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
    _curves = [
        (name, ink, [quantiles.level_of(r**2, q, None) for r in radius.grid])
        for name, ink, q in [("strip", TRUTH, 1), ("circle", NEW, 2)]
    ]
    radius.show(
        shared(calibration.circle_and_strip, radius.grid, _errors),
        shared(calibration.coverage_curves, "radius", radius.grid, _curves, label_at=1.3),
        numbers={
            "in the strip": [in_circle(_errors[:, :1], r**2) for r in radius.grid],
            "in the circle": [in_circle(_errors, r**2) for r in radius.grid],
        },
    )


@app.cell
def _(chi_square, noise):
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
        df=noise.df,
        estimated=f"{quantiles.radius2(0.95, 2, noise.df):.3f}",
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
def _():
    correlation = ui.Scrubber("Error correlation", ui.grid(-0.9, 0.9, 0.1), start=0, symbol="corr.")
    _boxes = ["95% intervals", "97.5% intervals", "shadows"]
    side = mo.ui.dropdown(_boxes, value=_boxes[0], label="Box from")
    resample = ui.draw_again()
    ui.lab(
        correlation,
        side,
        resample,
        hint="× is outside the box. The ellipse's *shadows* on the two axes make the smallest box "
        "round it. Which boxes hold 95% at every correlation?",
    )
    return correlation, resample, side


@app.cell
def _(correlation, resample, side):
    _targets = [Target(np.zeros(2), 1, Noise.known([[1, r], [r, 1]])) for r in correlation.grid]
    _regions = [target.region() for target in _targets]
    _boxes = {
        "95% intervals": [target.interval() for target in _targets],
        "97.5% intervals": [target.bonferroni() for target in _targets],
        "shadows": [region.shadows for region in _regions],
    }
    _errors, _shares = shared(try_boxes, _regions, _boxes, seed=resample.value)
    correlation.show(
        shared(calibration.box_and_ellipse, _regions, _boxes[side.value], _errors, side.value),
        shared(calibration.counted, "How often both are held", _shares),
    )


@app.cell
def _(example, noise):
    _new = Point(np.array(PLUG_IN["fitted"], dtype=float)[0], float(example["h0"]), noise).new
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
            f"| {name} | ${box[0, 0]:.2f}$ to ${box[0, 1]:.2f}$ | {promise} |"
            for name, (box, promise) in _rows.items()
        ),
    )


@app.cell
def _():
    cars = dataset("mtcars")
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
        both = Y, Y - fit(X, Y).predict(X)
        return [minus(f"{np.corrcoef(each.T)[0, 1]:.2f}") for each in both]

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
def _(cars, columns):
    weight = ui.Scrubber("Weight x₀", ui.grid(1, 6, 0.1), start=4, observed=cars["wt"])
    _pairs = {
        ", ".join(name.split(" (")[0] for name in two): two for two in combinations(columns, 2)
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
    _model = fit(X, _Y)
    _points = [_model.at([1, x]) for x in weight.grid]
    _regions, _residuals = [point.new.region() for point in _points], _Y - _model.predict(X)
    _shown = [_Y if raw.value else point.fitted + _residuals for point in _points]
    _outside = [(~r.contains(y)).sum() for r, y in zip(_regions, _shown, strict=True)]
    _plane = shared(ellipses.plane, "Two 95% ellipses", pair.value, _regions)
    weight.show(
        shared(ellipses.both, _plane, _points, *((None, _Y) if raw.value else (_residuals,))),
        shared(split.along_x, "weight x₀ (1,000 lb)", weight.grid, _points, cars["wt"]),
        numbers={
            **ui.multipliers(_points),
            "outside": [f"{count} of {len(_Y)}" for count in _outside],
            "correlation": [correlations(_Y)[0 if raw.value else 1]] * len(_points),
        },
    )


@app.cell
def _():
    def _in_numpy(print):
        cars = dataset("mtcars")
        X = np.column_stack([np.ones(32), cars["wt"]])
        Y = np.column_stack([cars["mpg"], cars["hp"]])
        x0 = np.array([1, 4])

        B = np.linalg.lstsq(X, Y)[0]
        S = (Y - X @ B).T @ (Y - X @ B) / (32 - 2)
        h0 = x0 @ np.linalg.solve(X.T @ X, x0)
        print((x0 @ B).round(2))  # the fitted mean
        print(((1 + h0) * S).round(2))  # a new car

    ui.numpy_listing(_in_numpy)


@app.cell
def _():
    ui.r_listing("""
    fit <- lm(cbind(mpg, hp) ~ wt, data = mtcars)
    x0 <- c(1, 4)

    S <- crossprod(resid(fit)) / fit$df.residual
    h0 <- sum(x0 * solve(crossprod(model.matrix(fit)), x0))
    round(x0 %*% coef(fit), 2)  # the fitted mean
    round((1 + h0) * S, 2)      # a new car
    """)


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
    your_turn = tools.TypedQuestion(TWELVE_CASES, "prediction_cov")
    your_turn


@app.cell
def _():
    ui.box(
        "takeaway",
        "Takeaway",
        r"""
        Estimate $\Sigma$ by $S = E/(n-p)$, and the covariances by $\mean{h_0S}$ and $\new{(1+h_0)S}$.
        Then pay for the estimate with a larger radius: $t$ for one outcome, Hotelling's for several.
        """,
    )


@app.cell
def _():
    ui.footer("estimated-covariance")


if __name__ == "__main__":
    app.run()
