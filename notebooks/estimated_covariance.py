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
        fact,
        i,
        j,
        line,
        m,
        mat,
        number,
        one,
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
    y0 = sp.Matrix([[2, 7]])  # a point that may or may not be in the regions
    outcomes = {"weight loss": "kg", "fall in blood pressure": "mmHg"}

    # The weight of a new car, in thousands of pounds.
    car_weight = 4
    return E, XtX_inv, car_weight, fitted, n, outcomes, x0, y0


@app.cell
def _(E, XtX_inv, fitted, n, outcomes, x0):
    p = XtX_inv.rows
    S = E / (n - p)
    study = numeric.from_summaries(XtX_inv, S, df=n - p).at(x0, fitted)
    chi_square, hotelling = numeric.radius2(0.95, 2, None), numeric.radius2(0.95, 2, n - p)
    axes = [f"{name} ({unit})" for name, unit in outcomes.items()]
    return S, axes, chi_square, hotelling, p, study


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    In lessons 3 and 4, the errors' *covariance matrix* $\Sigma$ was known. A real study must estimate
    $\Sigma$ from the *residuals* of its own cases. We call the estimate $S$.

    **Can we use $S$ instead of $\Sigma$, and change nothing else?**
    """)


@app.cell
def _(chi_square, n, p):
    _covers = numeric.level_of(chi_square, 2, n - p)
    plugged_in = ui.guess(
        r"We fit a line to each of two outcomes, with <n> cases. We draw lesson 4's 95% prediction "
        r"region, but with $S$ instead of $\Sigma$. How often does it cover a new case?",
        *ui.estimates(
            _covers,
            [0.95, 0.8, 0.62],
            "About {:.0%}.",
            right="It covers <covers> of new cases, not 95%. The region must be made larger.",
            over="It covers less often. $S$ is right on average, but a small $S$ loses more "
            "*coverage* than a large $S$ gains.",
            under="It covers more often than that, because $S$ is right on average.",
        ),
        n=ui.in_words(n),
        covers=f"{_covers:.1%}",
    )
    plugged_in
    return (plugged_in,)


@app.cell
def _(n, plugged_in):
    sizes = sorted({6, n, 12, 20, 40})
    size = ui.Scrubber("Number of cases", sizes, start=n, symbol="n")
    samples = ui.Draws("Samples", start=10, run=1600)
    ui.lab(
        size,
        samples,
        hint="Each thin ellipse uses one sample's $S$. The dot or × is the latest sample's new case. "
        "Press Play, and then raise n. What happens to the ellipses, and to their coverage?",
        settles=plugged_in,
    )
    return samples, size, sizes


@app.cell
def _(S, chi_square, p, samples, size, sizes):
    # The simulation takes the study's S for the true Σ.
    _known, _own, _counted = numeric.plug_in(sizes, S, seed=samples.seed, repeats=samples.count)
    _every = np.arange(sizes[0], sizes[-1] + 1)
    _with_S = [numeric.level_of(chi_square, 2, int(each) - p) for each in _every]
    size.show(
        figures.plug_in_regions(_known, _own, ["first error", "second error"]),
        figures.coverage_by_size(_every, _with_S, stops=size.grid),
        numbers={"covered with S": _counted},
        table={"in the long run": [f"{share.limit:.1%}" for share in _counted]},
    )


@app.cell
def _(plugged_in):
    ui.verdict(plugged_in)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="from-e-to-s">From residuals to S</h2>

    The residuals $Y - X\hat B$ estimate the errors. Their sums of squares and cross-products make a
    $q \times q$ matrix $E$. Divide it by the **degrees of freedom**, $\nu = n - p$:

    $$S = \frac{E}{n - p}$$

    Why do we not divide by $n$? The fit is chosen to be close to its own cases, so residuals tend to be
    smaller than errors. Dividing by $n - p$ makes $S$ **unbiased** ([proof](#why-n-minus-p)). We estimate
    the two covariances by $\blue{h_0S}$ and ${\orange{(1+h_0)S}}$.
    """)


@app.cell
def _(E, XtX_inv, fitted, n, outcomes, p, x0):
    _first = exact.exactly(XtX_inv).inv()[0, 0]
    _aside = ""
    if _first != n:
        _aside = (
            r"No design with an intercept has this $(X^\top X)^{-1}$: the first entry of "
            rf"$X^\top X$ would be $n$, but here it is ${_first}$. We use the numbers as given."
        )
    ui.section(
        "Worked example",
        "worked-example",
        r"""
        A study of a diet measures each patient's <outcomes>. It has $n = <n>$ and $p = <p>$, and
        reports only these summaries:

        $$E = <E> \qquad\allowbreak {(X^\top X)^{-1} = <XtX_inv>}$$

        At $x_0 = <x0>$ its fitted mean is $\hat y_0 = <fitted>$. Estimate both covariances.

        <aside>
        """,
        aside=_aside,
        outcomes=" and ".join(f"{name} ({unit})" for name, unit in outcomes.items()),
        n=n,
        p=p,
        E=E,
        XtX_inv=XtX_inv,
        x0=x0,
        fitted=fitted,
    )


@app.cell
def _(XtX_inv, x0):
    _C, _x = exact.exactly(XtX_inv).as_mutable(), exact.exactly(x0[1])
    _where = "At"
    # The mistake does no harm if the cross term is zero. Then the question uses other numbers.
    if _C[0, 1] * _x == 0:
        _where = r"With $(X^\top X)^{-1} = <C>$ and"
        if _C[0, 1] == 0:
            _C[0, 1] = _C[1, 0] = -min(_C.diagonal()) / 2
        if _x == 0:
            _x = 2
    _terms = [_C[0, 0], _C[0, 1] * _x, _C[1, 1] * _x**2]
    ui.question(
        _where + r" $x_0 = <x0>$ a student writes $h_0 = <sum> = <slipped>$. What went wrong?",
        ui.wrong(
            "The 1 for a new case is missing.", "The 1 is added later. It is not part of $h_0$."
        ),
        ui.right(
            "The cross term is counted once.",
            "The same entry is on both sides of the diagonal, so the sum has $<cross>$ twice, "
            "and $h_0 = <h0>$.",
        ),
        ui.wrong("The second entry of $x_0$ was not squared.", "It was squared, in the last term."),
        label="Find the mistake",
        anchor="spot-the-slip",
        C=_C,
        x0=sp.Matrix([[1, _x]]),
        sum=exact.signed_sum(_terms),
        cross=_terms[1],
        slipped=sum(_terms),
        h0=sum(_terms) + _terms[1],
    )


@app.cell
def _(E, XtX_inv, n, p, x0):
    _steps = [
        Step("df", "Residual degrees of freedom", s.n - s.p),
        Step("S", "Estimate of Σ", 1 / s.df * s.E),
        Step("h0", "Leverage", number(s.x0 * s.XtX_inv * s.x0.T)),
        Step("mean_cov", "Estimated covariance of the fitted mean", s.h0 * s.S),
        Step(
            "prediction_cov",
            "Estimated covariance of the error in predicting a new case",
            (1 + s.h0) * s.S,
        ),
    ]
    worked = exact.work(_steps, {"n": n, "p": p, "E": E, "XtX_inv": XtX_inv, "x0": x0})
    ui.working(worked, "S", "h0", "mean_cov", "prediction_cov")
    return (worked,)


@app.cell
def _(E, XtX_inv, n, p, worked, x0):
    _S = np.array(E, dtype=float) / (n - p)
    _x0 = np.array(x0, dtype=float)[0]
    _h0 = _x0 @ np.array(XtX_inv, dtype=float) @ _x0
    ui.numpy_check(worked, S=_S, h0=_h0, mean_cov=_h0 * _S, prediction_cov=(1 + _h0) * _S)


@app.cell
def _(n, outcomes, p, study):
    def first_ends(box):
        """The first outcome's interval."""
        decimals = max(2, ui.decimals(np.ptp(study.mean.interval()[0]) / 2))
        return " to ".join(f"${end:.{decimals}f}$" for end in box[0])

    [(_name, _unit), _] = outcomes.items()
    ui.section(
        "Intervals for one outcome",
        "intervals",
        r"""
        For outcome $j$ alone, use the diagonal entry $S_{jj}$, and the 97.5% point of Student's $t$ with
        $\nu$ degrees of freedom. Here ${t = <t>}$.

        $${\blue{\hat y_{0j} \pm t\sqrt{h_0S_{jj}}}} \qquad\allowbreak
        {\orange{\hat y_{0j} \pm t\sqrt{(1 + h_0)S_{jj}}}}$$

        - <b class="mean">Confidence interval</b>. We are 95% confident that the mean <name> of all
          patients at $x_0$ is from <mean> <unit>.
        - <b class="new">Prediction interval</b>. We are 95% confident that one new patient's
          <name> will be from <new> <unit>.
        """,
        t=f"{numeric.two_sided_t(0.95, n - p):.3f}",
        name=_name,
        unit=_unit,
        mean=first_ends(study.mean.interval()),
        new=first_ends(study.new.interval()),
    )
    return (first_ends,)


@app.cell
def _(XtX_inv, x0):
    # One step further from the centre of the data, so that its h₀ is not the one printed above.
    _step = 1 if (x0 * XtX_inv)[1] >= 0 else -1
    _problem = problems.leverage(XtX_inv, x0 + sp.Matrix([[0, _step]]))
    another_x0 = ui.TypedQuestion(_problem, "h0", label="Your turn, at another x₀")
    another_x0


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="regions">A region for both outcomes</h2>

    Two 95% intervals cover both outcomes together [less often than 95%](#boxes), so we use a region.
    Take the gap from the fitted mean to a point, ${g = y_0 - \hat y_0}$. Its squared
    **Mahalanobis distance** is

    $${\blue{d^2_\text{mean} = \frac{g\,S^{-1}g^\top}{h_0}}} \qquad\allowbreak
    {\orange{d^2_\text{new} = \frac{g\,S^{-1}g^\top}{1 + h_0}}}$$

    With one outcome, $d$ is the size of the gap in *standard errors*. A region is all the points with
    ${d^2 \le r^2}$. Which **radius** $r$ gives 95% coverage?
    """)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Assume normal errors, and let $y_0$ be the true mean or the new case. With $\Sigma$ known, only the gap
    varies, and $d^2$ has a **chi-square** distribution.

    Now $S$ varies too, independently of the gap. $E$ has the **Wishart distribution**, which is chi-square's
    version for a matrix. Then $d^2$ has the distribution called **Hotelling's T²**, which is
    [a multiple of $F$](#why-hotelling).
    """)


@app.cell
def _(chi_square, hotelling, n, p):
    _df = n - p
    ui.box(
        "theorem",
        "The radius for 95%, with normal errors",
        r"""
        With $\Sigma$ known, $r^2$ is the 95% point of chi-square, which is <known> for two outcomes.
        With $S$, and ${\nu \ge q}$, use **Hotelling's radius**:

        $$r^2 = \frac{q\,\nu}{\nu - q + 1}\,F_{q,\;\nu - q + 1}$$

        Here $F_{q,\,\nu - q + 1}$ is the 95% point of that $F$ distribution. In the example
        ${\nu = <df>}$ and ${F_{2,\,<less>} = <F>}$, so ${r^2 = <estimated>}$.
        """,
        anchor="hotelling",
        known=f"{chi_square:.3f}",
        df=_df,
        less=_df - 1,
        F=f"{hotelling * (_df - 1) / (2 * _df):.4f}",
        estimated=f"{hotelling:.3f}",
    )


@app.cell
def _(n, sizes):
    # The smallest size is left out, unless it is the study's: its radius would dwarf the others.
    _sizes = sizes if sizes[0] == n else sizes[1:]
    cases = ui.Scrubber("Number of cases, for both radii", _sizes, start=n, symbol="n", panels=1)
    trials = ui.Draws("Samples", start=1000, run=3000)
    ui.lab(
        cases,
        trials,
        hint="Each mark is one sample's prediction error, scaled by that sample's own $S$, so its "
        "distance from the centre is $d$. Press Play. Which radius covers 95%, at every n?",
    )
    return cases, trials


@app.cell
def _(S, cases, chi_square, p, trials):
    _errors, _hotelling, _too_few, _enough = [], [], [], []
    for _n in map(int, cases.grid):
        _run = numeric.errors_by_own_S(_n, S, trials.count, seed=trials.seed)
        _radius2 = numeric.radius2(0.95, 2, _n - p)
        _limit = numeric.level_of(chi_square, 2, _n - p)
        _errors.append(_run)
        _hotelling.append(_radius2)
        _too_few.append(numeric.in_circle(_run, chi_square).towards(_limit))
        _enough.append(numeric.in_circle(_run, _radius2).towards(0.95))
    cases.show(
        figures.two_radii(_errors, chi_square, _hotelling),
        numbers={"in chi-square’s radius": _too_few, "in Hotelling’s radius": _enough},
        table={"Hotelling’s r²": [f"{radius2:.2f}" for radius2 in _hotelling]},
    )


@app.cell
def _(y0):
    scale = ui.Scrubber("Scale of the gap", ui.grid(0, 2, 0.1), 1, symbol="scale", panels=1)
    ui.lab(
        scale,
        hint=f"This is the diet study, with y₀ = ({', '.join(map(ui.in_figures, y0))}). Drag y₀ along "
        "its gap. At what scale does y₀ leave each region? The working below changes too.",
    )
    return (scale,)


@app.cell
def _(axes, hotelling, scale, study, y0):
    _points = study.fitted + np.outer(scale.grid, np.array(y0, dtype=float)[0] - study.fitted)
    _mean, _new = (target.region().distance2(_points) for target in (study.mean, study.new))
    scale.show(
        figures.point_in_regions(study, _points, axes),
        numbers={
            "d², mean": [f"{d2:.2f}" for d2 in _mean],
            "d², new case": [f"{d2:.2f}" for d2 in _new],
            "r²": [f"{hotelling:.2f}"] * len(_points),
        },
    )


@app.cell
def _(fitted, scale, worked, y0):
    _steps = [
        Step("gap", "The gap", s.y0 - s.fitted),
        Step("S_inv", "Inverse of S", s.S.inv()),
        Step("gap_form", "The quadratic form", number(s.gap * s.S_inv * s.gap.T)),
        Step("mean_distance2", "Squared distance, for the mean", s.gap_form / s.h0),
        Step("prediction_distance2", "Squared distance, for a new case", s.gap_form / (1 + s.h0)),
    ]
    _centre = exact.exactly(fitted)
    _y0 = _centre + scale.exact * (exact.exactly(y0) - _centre)
    distances = exact.work(_steps, {**worked.values, "fitted": _centre, "y0": _y0})
    _shown = "gap", "gap_form", "mean_distance2", "prediction_distance2"
    ui.working(distances, *_shown, title="Working out d²")
    return (distances,)


@app.cell
def _(distances, hotelling, outcomes):
    def _compared(d2):
        if d2 <= hotelling:
            return rf"${float(d2):.2f} \le {hotelling:.2f}$, so $y_0$ is **inside**", "a plausible"
        return f"${float(d2):.2f} > {hotelling:.2f}$, so $y_0$ is **outside**", "not a plausible"

    _mean, _for_mean = _compared(distances["mean_distance2"])
    _new, _for_new = _compared(distances["prediction_distance2"])
    _values = zip(outcomes.items(), distances["y0"], strict=True)
    ui.md(
        """
        - For the mean, <mean> the <b class="mean">confidence region</b>.
        - For a new case, <new> the <b class="new">prediction region</b>.

        At the 95% level, <values> is <for_mean> mean for all patients at $x_0$. It is <for_new> result
        for one new patient.
        """,
        mean=_mean,
        new=_new,
        values=" with ".join(
            f"a {name} of {ui.in_figures(y)} {unit}" for (name, unit), y in _values
        ),
        for_mean=_for_mean,
        for_new=_for_new,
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
        """The correlation of two outcomes, and then that of their residuals, as text."""
        both = Y, Y - numeric.fit(X, Y).predict(X)
        return [f"{np.corrcoef(each.T)[0, 1]:.2f}".replace("-", "−") for each in both]

    return X, cars, columns, correlations


@app.cell
def _(cars, correlations):
    _raw, residual = correlations(np.column_stack([cars["hp"], cars["drat"]]))
    ui.section(
        "Real data",
        "real-data",
        """
        We have <n> cars from 1974. The predictor is weight, and the outcomes are horsepower and axle
        ratio. Cars with more horsepower tend to have lower axle ratios: the correlation is <raw>.
        """,
        n=len(cars),
        raw=_raw,
    )
    return (residual,)


@app.cell
def _(residual):
    tilt = ui.guess(
        "How will the regions for horsepower and axle ratio tilt?",
        ui.right(
            "They will have almost no tilt.",
            "The tilt comes from the residuals, whose correlation is <residual>. Weight explains "
            "the raw correlation: heavy cars have more power and lower ratios.",
        ),
        ui.wrong(
            "They will tilt clearly downwards.",
            "The raw data slope down, but those cars have different weights.",
        ),
        ui.wrong(
            "They will tilt more as $x_0$ grows.", "$x_0$ changes their size, but not their tilt."
        ),
        residual=residual,
    )
    tilt
    return (tilt,)


@app.cell
def _(car_weight, cars, columns, tilt):
    _weights = ui.grid_around(cars["wt"], through=car_weight, steps=20, past=0)
    weight = ui.Scrubber("Weight x₀", _weights, start=car_weight, observed=cars["wt"])
    _names, _pairs = list(columns), {}
    for _k, _first in enumerate(_names):
        for _second in _names[_k + 1 :]:
            _without_units = [name.split(" (")[0] for name in (_first, _second)]
            _pairs[", ".join(_without_units)] = (_first, _second)
    pair = mo.ui.dropdown(_pairs, value="horsepower, axle ratio", label="Outcomes")
    ui.lab(
        weight,
        pair,
        hint="Weight is in 1,000 lb. The dots in the second picture are the residuals, moved "
        "to x₀. Try other outcomes. Where a region goes below zero, the model is wrong.",
        settles=tilt,
    )
    return pair, weight


@app.cell
def _(X, cars, columns, correlations, pair, weight):
    _Y = np.column_stack([cars[columns[name]] for name in pair.value])
    _model = numeric.fit(X, _Y)
    _points = numeric.along(_model, weight.grid)
    _raw, _residual = correlations(_Y)
    _table = {}
    for _j, _name in enumerate(pair.value):
        _ends = [point.new.region().shadows[_j] for point in _points]
        _texts = [f"{low:.4g} to {high:.4g}".replace("-", "−") for low, high in _ends]
        _table[f"{_name}, in the prediction region"] = _texts
    weight.show(
        figures.raw_cases("Raw cars: larger dots are heavier", cars["wt"], _Y, _points, pair.value),
        figures.two_ellipses(_model, weight.grid, pair.value, residuals=_Y - _model.predict(X)),
        numbers={
            "raw correlation": [_raw] * len(_points),
            "of residuals": [_residual] * len(_points),
        },
        table=_table,
    )


@app.cell
def _(tilt):
    ui.verdict(tilt)


@app.cell
def _(car_weight):
    _numpy = ui.numpy_listing(
        """
        import numpy as np
        from mvlesson.tables import dataset

        cars = dataset("mtcars")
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
    _r = ui.r_listing(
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
    ui.listings(_numpy, _r)


@app.cell
def _():
    ui.question(
        "A model has 20 cases, an intercept, three predictors and two outcomes. What divides $E$?",
        ui.wrong("19", "$n - 1$ is for a model with only an intercept."),
        ui.wrong("17", "The intercept is also a column of $X$, so $p = 4$."),
        ui.right("16", "$n - p = 20 - 4$. The number of outcomes does not matter."),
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
    Because $S$ varies, use a larger radius: $t$ for one outcome, Hotelling's for several.
    ///
    """)


@app.cell
def _():
    ui.going_further(
        "The ellipse's axes from eigenvalues, why we divide by $n - p$, why Hotelling's radius uses "
        "$F$, why radius 2 is too small, and intervals that cover both outcomes together."
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="axes">The axes of the ellipse</h2>

    An ellipse has a long axis and a short axis. They point along the eigenvectors of $S$. Each
    eigenvector $v$ has an **eigenvalue** $\lambda$, with ${Sv = \lambda v}$. If $v$ has length 1, then
    $\lambda$ is the errors' variance in that direction.

    A gap of length $\ell$ along $v$ has ${g\,S^{-1}g^\top = \ell^2/\lambda}$. Set $d^2$ equal to $r^2$,
    and solve for $\ell$. So each axis goes this far from the centre:

    $${\blue{\ell_\text{mean} = r\sqrt{h_0\lambda}}} \qquad\allowbreak
    {\orange{\ell_\text{new} = r\sqrt{(1 + h_0)\lambda}}}$$
    """)


@app.cell
def _(hotelling, outcomes, study, worked):
    _S, _lambda = worked["S"], sp.Symbol("lambda")
    _polynomial = _lambda**2 - _S.trace() * _lambda + _S.det()
    _values, _vectors = np.linalg.eigh(study.noise.matrix)
    _rows = []
    for _axis, _k in (("Long", 1), ("Short", 0)):
        _v = _vectors[:, _k]
        if _v[0] < 0:  # an eigenvector's sign is arbitrary
            _v = -_v
        _mean, _new = np.sqrt(hotelling * np.array([study.h0, 1 + study.h0]) * _values[_k])
        _rows.append(
            f"| {_axis} | ${_values[_k]:.3f}$ | $({_v[0]:z.2f}, {_v[1]:z.2f})$ "
            f"| ${_mean:.2f}$ | ${_new:.2f}$ |"
        )
    _tip = abs(_vectors[:, 1]) * np.sqrt(hotelling * (1 + study.h0) * _values[1])
    ui.md(
        r"""
        In the diet study, the eigenvalues solve ${\det(S - \lambda I) = 0}$, which is ${<polynomial> = 0}$.

        | Axis | $\lambda$ | $v$ | $\blue{\ell_\text{mean}}$ | $\orange{\ell_\text{new}}$ |
        | --- | --- | --- | --- | --- |
        <rows>

        Each end of the prediction region's long axis differs from the fitted mean by <tip>. The
        eigenvalues depend on these units, but the patients whom the region covers do not.
        """,
        polynomial=sp.latex(_polynomial),
        rows="\n".join(_rows),
        tip=" and ".join(
            f"{far:.2f} {unit} of {name}"
            for far, (name, unit) in zip(_tip, outcomes.items(), strict=True)
        ),
    )


@app.cell
def _(axes, study):
    _table = {
        "half of the axis": ["long", "short"],
        "mean": [f"{length:.2f}" for length in study.mean.region().semi_axes],
        "new case": [f"{length:.2f}" for length in study.new.region().semi_axes],
    }
    ui.lab(
        ui.picture(figures.ellipse_axes(study, axes), table=_table),
        hint="The solid confidence region and the dashed prediction region have the same two "
        "directions, because both come from $S$. Only the lengths differ.",
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="why-n-minus-p">Why n − p?</h2>

    Recall that $\hat B = AY$, where ${A = (X^\top X)^{-1}X^\top}$. So the residuals are $MY$, where
    ${M = I - XA}$. Write $\mathbb{E}$ for expectation. Two derivations show that
    ${\mathbb{E}[E] = (n - p)\Sigma}$, and so ${\mathbb{E}[S] = \Sigma}$.
    """)


@app.cell
def _():
    _residuals = mat.Y - mat.X * mat.B_hat
    _proof = derive(
        [mat.E, _residuals.T * _residuals],
        line(
            (mat.M * mat.Y).T * mat.M * mat.Y,
            "The residuals are $MY$.",
            together(mat.least_squares),
        ),
        line(
            (mat.M * mat.U).T * mat.M * mat.U,
            "$MX = 0$, so the true means cancel.",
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


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="why-hotelling">Why Hotelling's radius uses F</h2>

    The residuals are uncorrelated with $\hat B$, and the two are jointly normal. So **$S$ is independent of
    $\hat B$**, and also of the new case. Therefore $d^2$ varies for two independent reasons.

    - **The gap.** Let $K$ be $d^2$ with $\Sigma$ instead of $S$. Like $z_1^2 + z_2^2$ in lesson 3, it is
      chi-square with $q$ degrees of freedom.
    - **The error in $S$.** Let $L = \nu K/d^2$. With one outcome this is $\nu S/\Sigma$, which is
      chi-square with $\nu$ degrees of freedom. With $q$ outcomes, the theory of the Wishart distribution
      says that $L$ is chi-square with ${\nu - q + 1}$ degrees of freedom, and independent of $K$.
    """)


@app.cell
def _():
    _d, _K, _L, _F, _q, _nu = map(one.constant, ["d", "K", "L", "F", "q", r"\nu"])
    _d2, _ratio = _d**2, (_K / _q) / (_L / (_nu - _q + 1))
    _proof = derive(
        _d2,
        line(_nu * _K / _L, "From the definition of $L$.", fact(_L, _nu * _K / _d2)),
        line(
            _q * _nu / (_nu - _q + 1) * _ratio,
            "Divide each chi-square by its degrees of freedom.",
        ),
        line(
            _q * _nu / (_nu - _q + 1) * _F,
            "Such a ratio has the $F$ distribution, by definition.",
            fact(_F, _ratio, "K and L are independent chi-squares"),
        ),
    )
    ui.derivation("T² is a multiple of F", _proof, quotes="The distribution of L")


@app.cell
def _(chi_square):
    _one, _two = (numeric.level_of(2**2, q, None) for q in (1, 2))
    radius_two = ui.guess(
        r"With one normal outcome, two standard deviations (SDs) cover about 95% of cases. With two "
        r"outcomes, and $\Sigma$ known, what does the ellipse of radius 2 cover?",
        ui.right(f"About {_two:.0%}.", "It covers <two>. For 95% the radius must be <needed>."),
        ui.wrong(
            f"About {_one**2:.0%}.",
            "A box covers that many, if the errors are uncorrelated. An ellipse has no corners.",
        ),
        ui.wrong(
            "About 95%.", "It covers fewer, because a point can now be far away in two directions."
        ),
        two=f"{_two:.1%}",
        needed=f"{chi_square**0.5:.3f}",
    )
    radius_two
    return (radius_two,)


@app.cell
def _(radius_two):
    radius = ui.Scrubber("Radius", ui.grid(0.6, 3.2, 0.1), start=2, symbol="radius")
    redraw = ui.Draws("Errors", start=500)
    ui.lab(
        radius,
        redraw,
        hint="These errors are independent standard normals, so the ellipse is a circle. Press "
        "Play, and then find the radius at which it covers 95%.",
        settles=radius_two,
    )
    return radius, redraw


@app.cell
def _(radius, redraw):
    _errors = np.random.default_rng(redraw.seed).standard_normal((redraw.count, 2))

    def _counted(q):
        """At each radius, how often the first q errors are within it."""
        return [
            numeric.in_circle(_errors[:, :q], r**2).towards(numeric.level_of(r**2, q, None))
            for r in radius.grid
        ]

    _counts = {"in the strip": _counted(1), "in the circle": _counted(2)}
    _strip = [share.limit for share in _counts["in the strip"]]
    _circle = [share.limit for share in _counts["in the circle"]]
    radius.show(
        figures.circle_and_strip(radius.grid, _errors),
        figures.coverage_by_radius(radius.grid, _strip, _circle),
        numbers=_counts,
        table={"the circle, in the long run": [f"{share:.1%}" for share in _circle]},
    )


@app.cell
def _(radius_two):
    ui.verdict(radius_two)


@app.cell
def _():
    _both = 0.95**2
    two_intervals = ui.guess(
        "A 95% interval for each of two outcomes makes a box. With uncorrelated errors and "
        r"$\Sigma$ known, how often does the box cover both outcomes?",
        ui.wrong("About 98%.", "It cannot cover both more often than it covers one."),
        ui.wrong("About 95%.", "Each interval misses 5% of cases, and not the same ones."),
        ui.right(
            f"About {_both:.0%}.",
            "$0.95^2 = <both>$. The box's coverage is close to 95% only if the correlation is close to ±1.",
        ),
        both=_both,
    )
    two_intervals
    return (two_intervals,)


@app.cell
def _(chi_square, two_intervals):
    # How far each box reaches from the centre, in standard deviations.
    boxes = {
        "95% intervals": numeric.two_sided_t(0.95, None),
        "97.5% intervals": numeric.two_sided_t(0.975, None),
        "projections": chi_square**0.5,
    }
    correlation = ui.Scrubber(
        "Error correlation", ui.grid(-0.9, 0.9, 0.1), start=0, symbol="corr.", panels=1
    )
    side = mo.ui.dropdown(list(boxes), value="95% intervals", label="Box from")
    resample = ui.Draws("Errors", start=500)
    ui.lab(
        correlation,
        side,
        resample,
        hint="× is outside the box. The ellipse's projections on the two axes make the smallest "
        "box around it. Which boxes cover at least 95% at every correlation?",
        settles=two_intervals,
    )
    return boxes, correlation, resample, side


@app.cell
def _(boxes, correlation, resample, side):
    _regions, _errors, _shares = numeric.try_boxes(
        correlation.grid, boxes, seed=resample.seed, repeats=resample.count
    )
    correlation.show(
        figures.box_and_ellipse(_regions, boxes[side.value], _errors, side.value),
        numbers={"in the box": _shares[side.value], "in the ellipse": _shares["ellipse"]},
        table={
            f"{name}, in the long run": [f"{share.limit:.1%}" for share in _shares[name]]
            for name in boxes
        },
    )


@app.cell
def _(two_intervals):
    ui.verdict(two_intervals)


@app.cell
def _(axes, first_ends, hotelling, n, p, study):
    _t, _wider = (numeric.two_sided_t(level, n - p) for level in (0.95, 0.975))
    _rows = {
        f"Separate, $t = {_t:.3f}$": (study.new.interval(), "one outcome, chosen beforehand"),
        f"Bonferroni, $t = {_wider:.3f}$": (study.new.bonferroni(), "both outcomes together"),
        f"Projection, $r = {hotelling**0.5:.3f}$": (
            study.new.region().shadows,
            "every weighted sum of them too",
        ),
    }
    ui.section(
        "Which interval?",
        "boxes",
        r"""
        The **Bonferroni** method divides the 5% among the outcomes: with two, each interval has level 97.5%.
        The region's **projection** on an axis uses the radius $r$ in place of $t$. Here is the diet study's
        <first>, for a new patient: ${\hat y_{01} \pm \text{multiplier} \times \sqrt{(1 + h_0)S_{11}}}$.

        | Multiplier | Interval | At least 95% for |
        | --- | --- | --- |
        <rows>
        """,
        first=axes[0],
        rows="\n".join(
            f"| {name} | {first_ends(box)} | {covered} |" for name, (box, covered) in _rows.items()
        ),
    )


@app.cell
def _():
    ui.question(
        "As the sample grows without limit, what happens to the two ellipses?",
        ui.wrong(
            "Both shrink to a point.", r"The new case's ellipse keeps its own noise, $\Sigma$."
        ),
        ui.right(
            "Only one shrinks to a point.",
            r"The mean's ellipse does, because $h_0$ goes to 0. The new case's ellipse has a limit, "
            r"because $S$ goes to $\Sigma$ and Hotelling's radius goes to chi-square's.",
        ),
        ui.wrong("They merge into one ellipse.", r"Their covariances always differ by $S$."),
    )


@app.cell
def _():
    ui.footer("estimated-covariance")


if __name__ == "__main__":
    app.run()
