import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Lesson 1: One line, two questions")

with app.setup:
    import marimo as mo
    import numpy as np
    import sympy as sp

    from mvlesson.lesson import exact, figures, numeric, problems, ui
    from mvlesson.lesson.exact import (
        Cov,
        Step,
        Sum,
        Var,
        blue,
        brackets,
        derive,
        i,
        line,
        one,
        orange,
        s,
        square_brackets,
        together,
        written_out,
    )


@app.cell
def _():
    ui.header("straight-line")


@app.cell
def _():
    # The givens. All that follows is worked from these. The cars are Ezekiel's (1930), which R
    # calls `cars`.
    speed = sp.Matrix([
        4, 4, 7, 7, 8, 9, 10, 10, 10, 11, 11, 12, 12, 12, 12, 13, 13, 13, 13, 14, 14, 14, 14, 15, 15,
        15, 16, 16, 17, 17, 17, 18, 18, 18, 18, 19, 19, 19, 20, 20, 20, 20, 20, 22, 23, 24, 24, 24, 24, 25,
    ])  # fmt: skip
    distance = sp.Matrix([
        2, 10, 4, 22, 16, 10, 18, 26, 34, 17, 28, 14, 20, 24, 28, 26, 34, 34, 46, 26, 36, 60, 80, 20, 26,
        54, 32, 40, 32, 40, 50, 42, 56, 76, 84, 36, 46, 68, 32, 48, 52, 56, 64, 66, 54, 70, 92, 93, 120, 85,
    ])  # fmt: skip
    x0 = sp.Rational("21")

    # The simulations take the fitted line and s for the truth. Their cars are faster by this many
    # mph, so that normal errors do not make a distance negative.
    faster = 30

    # The worked example, which is small enough to do by hand.
    few_speeds = sp.Matrix([8, 12, 16, 20, 24])
    few_distances = sp.Matrix([16, 20, 32, 32, 70])
    few_x0 = sp.Rational("22")
    return distance, faster, few_distances, few_speeds, few_x0, speed, x0


@app.cell
def _(distance, speed, x0):
    def with_ones(x):
        return np.array([[1, value] for value in x], dtype=float)

    X = with_ones(speed)
    model = numeric.fit(X, distance)
    asked = model.at([1, x0])
    speeds = ui.grid_around(speed, through=x0, steps=50, past=0.22)
    labels = ["speed (mph)", "stopping distance (ft)"]
    mph = f"{ui.in_figures(x0)} mph"

    t, sd = numeric.two_sided_t(0.95, model.df), np.sqrt(model.S.item())
    mean_margin, new_margin = t * sd * np.sqrt([asked.h0, 1 + asked.h0])
    places = ui.decimals(new_margin)

    def feet(length, fewer=0):
        """Writes a length to as many decimals as these data need, or to so many fewer."""
        return f"{length:z.{max(places - fewer, 0)}f}".replace("-", "−")

    return (
        X,
        asked,
        feet,
        labels,
        mean_margin,
        model,
        mph,
        new_margin,
        places,
        sd,
        speeds,
        t,
        with_ones,
    )


@app.cell
def _(faster, model, speed, with_ones, x0):
    track = np.ravel(speed).astype(float) + faster
    track_x0 = float(x0) + faster
    track_mph = f"{ui.in_figures(track_x0)} mph"
    track_speeds = ui.grid_around(track, through=track_x0, steps=21, past=0.18)

    def simulate(draws, at=track):
        """A run of samples at these speeds, each with one new car."""
        return numeric.resample(model, with_ones(at), [1, track_x0], draws.count, draws.seed)

    # Indexing with this picks about ten of the cars, evenly spread.
    some = slice(None, None, max(model.n // 10, 1))
    return simulate, some, track, track_mph, track_speeds, track_x0


@app.cell
def _(asked, feet, model, mph):
    ui.md(
        r"""
        In the 1920s, <n> cars braked from different speeds, and each stopping distance was measured.
        A straight line fitted to them gives **<fitted> feet** at <mph>. Two people use that number.

        - A road engineer asks for the <b class="mean">mean</b>: on average, how far do cars travel
          before they stop from <mph>?
        - A driver asks about a <b class="new">new case</b>: how far will my car travel, this time?
        """,
        n=model.n,
        mph=mph,
        fitted=feet(asked.fitted[0], fewer=1),
    )


@app.cell
def _(asked, feet, mean_margin, new_margin):
    margins_guess = ui.guess(
        "Both are told “<fitted> feet, plus or minus a margin of error”. How do their margins compare?",
        ui.wrong(
            "They are equal: it is the same fitted value.",
            "The value is the same, but the questions are different.",
        ),
        ui.right(
            "The driver's is larger: he has only one car.",
            "The driver's margin is <new> feet, and the engineer's is only <mean> feet.",
        ),
        ui.wrong(
            "The engineer's is larger: she asks about all cars.",
            "An average of many cars is easier to predict than one car.",
        ),
        fitted=feet(asked.fitted[0], fewer=1),
        mean=feet(mean_margin),
        new=feet(new_margin),
    )
    margins_guess
    return (margins_guess,)


@app.cell
def _(margins_guess, speed, speeds, x0):
    first_speed = ui.Scrubber("Speed x₀", speeds, start=x0, unit="mph", observed=speed, panels=1)
    ui.lab(
        first_speed,
        hint="Each dot is a car. **Drag across the picture** to choose a speed x₀. Where are the "
        "margins smallest? The formulas give the two margins: press a term to see its part of the "
        "picture. Do not trust the line below zero feet.",
        settles=margins_guess,
    )
    return (first_speed,)


@app.cell
def _(distance, first_speed, labels, model, speed, speeds):
    _fits = numeric.along(model, speeds)
    first_speed.show(
        figures.two_bands(_fits, speeds, labels, speed, distance, observed=speed),
        numbers=ui.intervals(_fits, "ft"),
        formula=ui.margin_formulas(_fits, "ft"),
        table=ui.half_widths(_fits, "ft"),
    )


@app.cell
def _(margins_guess):
    ui.verdict(margins_guess)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Why are the margins so different? Some cars stop early, and others stop late. **In an average,
    these differences cancel**, so the engineer is unsure only about the line: that is $\blue{h_0s^2}$ in
    the formula. For one car nothing cancels, so the driver must add the scatter of the cars, $\orange{s^2}$.
    The factor $t$ makes each a 95% margin. The rest of this lesson explains these three symbols.
    """)


@app.cell
def _(distance, some, speed):
    _cars = np.array(sp.Matrix.hstack(speed, distance), dtype=float)[some]
    _fastest = _cars[:, 0].argmax()
    start, others = _cars[_fastest], np.delete(_cars, _fastest, axis=0)
    _xs = ui.grid_around(_cars[:, 0], through=start[0], steps=10, past=0.1)
    _ys = ui.grid_around(_cars[:, 1], through=start[1], steps=8, past=0.1)
    dragged = ui.PointScrubber(
        "The ringed car", _xs, _ys, start, names=("speed", "distance"), units=("mph", "ft")
    )
    _lab = ui.lab(
        dragged,
        hint=f"These are {ui.in_words(len(_cars))} of the cars. **Drag the car in the ring**, in "
        f"steps of {_xs[1] - _xs[0]:g} mph and {_ys[1] - _ys[0]:g} feet. The dotted line is the "
        "fit before the move.",
        find_out=[
            (
                "Where does one car turn the line most?",
                "Far from the line, at a speed that is far from the other cars' speeds.",
            ),
            (
                "Can it make the bands wider, and not turn the line?",
                "Yes. At the mean speed, moving it up or down does not change the slope. But it "
                "changes the scatter, and so the width of both bands.",
            ),
        ],
    )
    ui.headed("The line depends on the sample", "sample", _lab)
    return dragged, others, start


@app.cell
def _(dragged, labels, others, start):
    [_given] = numeric.refitted(others, start[None])
    _models = numeric.refitted(others, dragged.grid)
    # Both bands are narrowest at the mean speed.
    _middles = (others[:, 0].sum() + dragged.grid[:, 0]) / _given.n
    _fits = [_model.at([1, _x]) for _model, _x in zip(_models, _middles, strict=True)]
    _mean, _new = ui.half_widths(_fits, "ft").values()
    dragged.show(
        figures.dragged_case(_given, others, dragged.grid, _models, labels),
        numbers={
            "slope": [ui.in_figures(f"{_model.coefficients[1, 0]:.3g}") for _model in _models],
            "least margin, mean": [f"{_margin} ft" for _margin in _mean],
            "least margin, new": [f"{_margin} ft" for _margin in _new],
        },
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="model">The model</h2>

    Case $i$, of $n$, has an explanatory variable $x_i$ (speed) and a response $y_i$ (distance):

    $$y_i = \alpha + \beta x_i + \varepsilon_i$$

    The parameters $\alpha$ and $\beta$ of the true line are unknown, and the $x_i$ are fixed. We assume
    that the random *errors* $\varepsilon_i$ are *independent*, with mean zero and *constant variance*
    $\sigma^2$.
    """)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    *Least squares* gives the estimates $\hat\alpha$ and $\hat\beta$. The **fitted value** at $x_0$ is
    ${\hat y_0 = \hat\alpha + \hat\beta x_0}$. It has two uses.

    - It estimates the <b class="mean">mean response</b> ${\mathbb{E}(y \mid x_0) = \alpha + \beta x_0}$,
      the average of all cars at that speed.
    - It predicts the <b class="new">response of a new case</b>,
      ${y_0 = \alpha + \beta x_0 + \varepsilon_0}$.
    """)


@app.cell
def _(some, track, track_speeds, track_x0):
    bundle_speed = ui.Scrubber(
        "Speed x₀ in repeated samples",
        track_speeds,
        track_x0,
        unit="mph",
        observed=track[some],
        panels=1,
    )
    new_lines = ui.Draws("Samples", start=20, run=3000)
    ui.lab(
        bundle_speed,
        new_lines,
        hint=f"We simulate samples of {ui.in_words(len(track[some]))} cars from a known line. They "
        "are fast cars, so that no distance is negative. Press **Play**, and drag x₀. Where do the "
        "fitted lines agree best?",
    )
    return bundle_speed, new_lines


@app.cell
def _(
    bundle_speed,
    labels,
    model,
    new_lines,
    simulate,
    some,
    track,
    track_speeds,
):
    _samples = simulate(new_lines, at=track[some])
    _fitted = np.array([_samples.at([1, _x])[:, 0] for _x in track_speeds])
    _places = ui.decimals(_fitted.std(axis=1).max())
    _sds = [numeric.Running(_sd, _places, " ft") for _sd in numeric.running_sd(_fitted)]
    _lines, _ = figures.bundle(model, _samples, track_speeds, [*labels, ""], track[some])
    bundle_speed.show(_lines, numbers={"standard deviation of the fitted means at x₀": _sds})


@app.cell
def _(labels, model, track, track_x0, with_ones):
    ui.class_sample(with_ones(track), model.coefficients, model.S, [1, track_x0], labels)


@app.cell
def _(speed):
    _meaning = {
        1: "negative here: a line that is too steep tends to start too low",
        0: "zero here, because the mean speed is zero",
        -1: "positive here: a line that is too steep tends to start too high",
    }
    _sign = sp.sign(sum(exact.exactly(speed)))
    ui.section(
        "Two variances",
        "variance",
        r"""
        How much does $\hat y_0$ vary between samples? Write $\bar x$ for the mean speed, and
        ${S_{xx} = \sum (x_i - \bar x)^2} = {\sum x_i^2 - n\bar x^2}$. Least squares gives

        $$\operatorname{Var}(\hat\alpha) = \frac{\sigma^2\sum x_i^2}{nS_{xx}} \qquad\allowbreak
        \operatorname{Var}(\hat\beta) = \frac{\sigma^2}{S_{xx}} \qquad\allowbreak
        \operatorname{Cov}(\hat\alpha, \hat\beta) = -\frac{\sigma^2\bar x}{S_{xx}}$$

        The *covariance* is <meaning>.
        """,
        meaning=_meaning[_sign],
    )


@app.cell
def _():
    _a, _b, _x0, _bar = one.alpha_hat, one.beta_hat, one.x0, one.x_bar
    mean_variance = derive(
        [Var(one.y0_hat), Var(_a + _b * _x0)],
        line(
            Var(_a) + _x0**2 * Var(_b) + 2 * _x0 * Cov(_a, _b),
            "The variance of a sum. $x_0$ is a constant.",
        ),
        line(
            one.sigma**2 / one.Sxx * (Sum(one.x[i] ** 2) / one.n + _x0**2 - 2 * _x0 * _bar),
            "Substitute the three formulas.",
            one.least_squares,
        ),
        line(
            one.sigma**2 / one.Sxx * (one.Sxx / one.n + _bar**2 + _x0**2 - 2 * _x0 * _bar),
            r"Substitute $\sum x_i^2 = S_{xx} + n\bar x^2$.",
            one.identity,
        ),
        line(
            one.sigma**2 * (1 / one.n + (_x0 - _bar) ** 2 / one.Sxx),
            "The last three terms make a square. Call the large bracket $h_0$.",
        ),
    )
    ui.derivation("1. The variance of the fitted mean", mean_variance)
    return (mean_variance,)


@app.cell
def _():
    prediction_variance = derive(
        Var(one.y0 - one.y0_hat),
        line(
            Var(one.y0) + Var(one.y0_hat) - 2 * Cov(one.y0, one.y0_hat),
            "The variance of a difference.",
        ),
        line(
            Var(one.y0) + Var(one.y0_hat),
            "The new car is independent of the fit, so the covariance is zero.",
            one.new_independent,
        ),
        line(
            one.sigma**2 + Var(one.y0_hat),
            r"In $y_0$, only $\varepsilon_0$ is random.",
            one.new_same_noise,
        ),
        line(
            [one.sigma**2 + one.sigma**2 * one.h0, one.sigma**2 * (1 + one.h0)],
            r"We just found $\operatorname{Var}(\hat y_0) = \sigma^2h_0$.",
            together(one.least_squares, one.identity),
        ),
    )
    ui.derivation("2. The variance of the prediction error", prediction_variance)
    return (prediction_variance,)


@app.cell
def _(mean_variance, prediction_variance):
    ui.box(
        "theorem",
        "Theorem: one fitted value, two variances",
        r"""
        $${<mean>} \qquad\allowbreak {<new>}$$

        $$<h0>$$

        $h_0$ is the **leverage** of $x_0$. Its first term comes from estimating the height of the line,
        and its second from estimating the slope. The extra 1 is the new case's own noise.
        """,
        anchor="theorem",
        mean=mean_variance.theorem(blue(one.h0 * one.sigma**2)),
        new=prediction_variance.theorem(orange((1 + one.h0) * one.sigma**2)),
        h0=derive(one.h0).theorem(1 / one.n + (one.x0 - one.x_bar) ** 2 / one.Sxx),
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    With more cars, $h_0$ falls towards zero, but the 1 stays. In the same way, more data shrink the variance
    $\sigma^2/n$ of a sample mean, but not the variance $\sigma^2$ of the population.
    """)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="intervals">Two intervals</h2>

    We estimate $\sigma^2$ by $s^2$, the sum of the squared *residuals* divided by ${n - 2}$. This gives
    two **standard errors**:

    $$\blue{\mathrm{SE}_\text{mean} = s\sqrt{h_0}} \qquad\allowbreak
    \orange{\mathrm{SE}_\text{new} = s\sqrt{1 + h_0}}$$

    With normal errors, the **confidence interval** for the mean is
    $\blue{\hat y_0 \pm t\,\mathrm{SE}_\text{mean}}$, and the **prediction interval** for a new case is
    $\orange{\hat y_0 \pm t\,\mathrm{SE}_\text{new}}$.

    For a *confidence level* of 95%, $t$ is the 0.975 quantile of Student's distribution with ${n - 2}$
    *degrees of freedom*. It leaves 2.5% in each tail. For 90%, take the 0.95 quantile.
    """)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="meaning">What 95% means</h2>

    The 95% describes the method. If we take many samples, 95% of their confidence intervals cover
    (contain) the true mean at $x_0$. And 95% of their prediction intervals cover a new car.
    """)


@app.cell
def _(asked, model, t):
    car_coverage = numeric.level_of(t**2 * asked.h0 / (1 + asked.h0), 1, model.df)
    # A wrong option is offered only if it is far from the truth.
    _options = []
    if car_coverage > 0.15:
        _options.append(
            ui.wrong("Almost never.", "It happens more often than that, but not 95% of the time.")
        )
    _options.append(
        ui.right(
            f"{ui.roughly(car_coverage).capitalize()} of the time.",
            "The *coverage* is <coverage>. An interval has 95% coverage only for its own target.",
        )
    )
    if car_coverage < 0.65:
        _why = "It happens much less often. The interval is too short for one car."
        _options.append(ui.wrong("About 80% of the time.", _why))
    if car_coverage < 0.9:
        _why = "It covers the true mean 95% of the time. One car is often far from the mean."
        _options.append(ui.wrong("95% of the time.", _why))
    coverage_guess = ui.guess(
        "How often does the 95% interval **for the mean** cover a new car? Each sample has <n> cars.",
        *_options,
        n=model.n,
        coverage=f"{car_coverage:.1%}",
    )
    coverage_guess
    return car_coverage, coverage_guess


@app.cell
def _():
    draws = ui.Draws("Samples", start=15, run=3000)
    return (draws,)


@app.cell
def _(car_coverage, coverage_guess, draws, simulate, track_mph):
    _samples = simulate(draws)
    _truth, _car, _h0 = _samples.truth, _samples.new, _samples.h0

    def _covered(target, multiplier, in_the_long_run):
        return _samples.coverage(target, multiplier, known=False).towards(in_the_long_run)

    ui.lab(
        ui.picture(
            *figures.ladders(_samples, f"stopping distance at {track_mph} (ft)"),
            numbers={
                "true mean in its interval": _covered(_truth, _h0, 0.95),
                "new car in its interval": _covered(_car, 1 + _h0, 0.95),
                "new car in the mean’s interval": _covered(_car, _h0, car_coverage),
            },
        ),
        draws,
        hint="Each row is one sample's interval. Its new car is a dot, or × if it is outside. A "
        "thick purple interval misses its own target. Press **Play**.",
        settles=coverage_guess,
    )


@app.cell
def _(coverage_guess):
    ui.verdict(coverage_guess)


@app.cell
def _():
    def summarise(x, y):
        """The exact summaries of some points."""
        x, y = exact.exactly(sp.Matrix(x)), exact.exactly(sp.Matrix(y))
        n, ones = len(x), sp.ones(len(x), 1)
        xbar, ybar = sum(x) / n, sum(y) / n
        dx, dy = x - xbar * ones, y - ybar * ones
        slope = dx.dot(dy) / dx.dot(dx)
        residuals = dy - slope * dx
        return {
            "n": n,
            "xbar": xbar,
            "Sxx": dx.dot(dx),
            "intercept": ybar - slope * xbar,
            "slope": slope,
            "s2": residuals.dot(residuals) / (n - 2),
            "t": exact.exactly(numeric.two_sided_t(0.95, n - 2)),
        }

    def described(x, y, summaries):
        pairs = zip(map(ui.in_figures, x), map(ui.in_figures, y), strict=True)
        return ui.md(
            r"""
            The speeds and distances of <count> cars are <pairs>. They have ${\bar x = <xbar>}$,
            ${S_{xx} = <Sxx>}$, ${\hat\alpha = <intercept>}$, ${\hat\beta = <slope>}$ and
            ${s^2 = <s2>}$. For 95% and ${n - 2 = <df>}$ degrees of freedom, ${t = <t>}$.
            """,
            count=ui.in_words(len(x)),
            pairs=", ".join(f"({a},\u00a0{b})" for a, b in pairs),
            df=len(x) - 2,
            **summaries,
        )

    def concluded(worked, at):
        places = ui.decimals(float(worked["t"] * worked["prediction_se"]))

        def between(interval):
            low, high = map(float, interval)
            return f"{low:z.{places}f} and {high:z.{places}f}".replace("-", "−")

        return ui.md(
            """
            We are 95% confident that the <b class="mean">mean stopping distance of all cars</b> at <at>
            mph is between <mean> feet. We predict, with 95% confidence, that the <b class="new">stopping
            distance of one new car</b> at <at> mph will be between <new> feet.
            """,
            at=ui.in_figures(at),
            mean=between(worked["mean_interval"]),
            new=between(worked["prediction_interval"]),
        )

    def by_numpy(x, y, at):
        """h₀ and both intervals again, in floating point."""
        x, y = np.ravel(x).astype(float), np.ravel(y).astype(float)
        n, dx, dx0 = len(x), x - x.mean(), float(at) - x.mean()
        fitted = np.poly1d(np.polyfit(dx, y, 1))
        s2 = np.sum((y - fitted(dx)) ** 2) / (n - 2)
        h0 = 1 / n + dx0**2 / np.sum(dx**2)
        ts = numeric.two_sided_t(0.95, n - 2) * np.array([-1, 1])
        mean = fitted(dx0) + ts * np.sqrt(h0 * s2)
        new = fitted(dx0) + ts * np.sqrt((1 + h0) * s2)
        return {"h0": h0, "mean_interval": mean, "prediction_interval": new}

    return by_numpy, concluded, described, summarise


@app.cell
def _(described, few_distances, few_speeds, summarise):
    summaries = summarise(few_speeds, few_distances)
    ui.headed("Worked example", "example", described(few_speeds, few_distances, summaries))
    return (summaries,)


@app.cell
def _(few_x0, summaries):
    steps = [
        Step("fitted", "Fitted value", s.intercept + s.slope * s.x_at),
        Step("h0", "Leverage", 1 / s.n + (s.x_at - s.xbar) ** 2 / s.Sxx),
        Step("mean_se", "Standard error for the mean", exact.sqrt(s.h0 * s.s2)),
        exact.interval("mean", s.fitted, s.t * s.mean_se, "Confidence interval"),
        Step("prediction_se", "Standard error for a new case", exact.sqrt((1 + s.h0) * s.s2)),
        exact.interval("prediction", s.fitted, s.t * s.prediction_se, "Prediction interval"),
    ]
    worked = exact.work(steps, {**summaries, "x_at": few_x0})
    ui.working(worked, title=f"Both intervals at x₀ = {ui.in_figures(few_x0)} mph")
    return steps, worked


@app.cell
def _(concluded, few_x0, worked):
    concluded(worked, few_x0)


@app.cell
def _(by_numpy, few_distances, few_speeds, few_x0, worked):
    ui.numpy_check(worked, **by_numpy(few_speeds, few_distances, few_x0))


@app.cell
def _(distance, places, speed, x0):
    _numpy = ui.numpy_listing(
        """
        import numpy as np
        from mvlesson.tables import qt  # as in R, or scipy.stats.t.ppf

        x = np.array(<x>)
        y = np.array(<y>)
        n, x0 = len(x), <x0>

        beta, alpha = np.polyfit(x, y, 1)
        s2 = np.sum((y - alpha - beta * x) ** 2) / (n - 2)
        h0 = 1 / n + (x0 - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)
        for k in (h0, 1 + h0):  # the mean, then a new car
            margin = qt(0.975, n - 2) * np.sqrt(k * s2)
            print(np.round(alpha + beta * x0 + [0, -margin, margin], <places>))
        """,
        x=speed,
        y=distance,
        x0=x0,
        places=places + 1,
    )
    _r = ui.r_listing(
        """
        speed <- <x>
        dist <- <y>
        model <- lm(dist ~ speed)
        at <- data.frame(speed = <x0>)

        round(predict(model, at, interval = "confidence")[1, ], <places>)  # the mean
        round(predict(model, at, interval = "prediction")[1, ], <places>)  # a new car
        """,
        x=speed,
        y=distance,
        x0=x0,
        places=places + 1,
    )
    ui.listings(_numpy, _r)


@app.cell
def _(X, distance, model, speed):
    _x = X[:, 1]
    _residuals = np.ravel(distance).astype(float) - model.predict(X)[:, 0]

    # Compare the slowest cars with the fastest. Each group is about 30% of the sample.
    _ordered, _k = sorted(speed), max(2, round(0.3 * model.n))
    _slow, _fast = _ordered[_k - 1], _ordered[-_k - 1]
    _sds = [_residuals[_x <= _slow].std(ddof=1), _residuals[_x >= _fast].std(ddof=1)]

    # As a rule of thumb, one SD that is twice the other is evidence, if there are enough cars.
    if _k >= 10 and max(_sds) > 2 * min(_sds):
        _title = "The real cars do not have constant variance"
        _wide, _narrow = ("slow", "fast") if _sds[0] < _sds[1] else ("fast", "slow")
        _finding = f"So the prediction interval is too wide for {_wide} cars, and too narrow for {_narrow} cars."
    else:
        _title = "Check the assumption of constant variance"
        _finding = "That is no clear evidence against constant variance."
    ui.box(
        "caution",
        _title,
        """
        The standard deviation of the residuals is <low> feet up to <slow> mph, and <high> feet from <fast> mph.
        <finding>

        Our simulations do have constant variance. [Lesson 6](<link>) shows what to do without it.
        """,
        anchor="one-variance",
        slow=ui.in_figures(_slow),
        fast=ui.in_figures(_fast),
        low=f"{_sds[0]:.{ui.decimals(max(_sds))}f}",
        high=f"{_sds[1]:.{ui.decimals(max(_sds))}f}",
        finding=_finding,
        link=ui.link("assumptions"),
    )


@app.cell
def _():
    ui.question(
        r"Why is $\operatorname{Cov}(y_0, \hat y_0)$ zero?",
        ui.right(
            "The new car is independent of the sample.",
            "For a car *in* the sample it is not zero: that car pulls the line towards itself.",
        ),
        ui.wrong(
            "The errors of all the cars have mean zero.",
            "A covariance does not depend on means. It measures whether two quantities vary together.",
        ),
        ui.wrong("The sample is large enough to ignore it.", "It is zero even when $n = 3$."),
        label="Question 1 of 2",
    )


@app.cell
def _():
    your_turn = ui.TypedQuestion(problems.TEN_CARS, "prediction_var", label="Question 2 of 2")
    your_turn


@app.cell
def _(track, track_speeds, track_x0):
    play_speed = ui.Scrubber(
        "Speed x₀ in the place to play",
        track_speeds,
        track_x0,
        unit="mph",
        observed=track,
        panels=1,
    )
    sizes, levels, noises = [10, 50, 200, 1000, 10_000], [80, 90, 95, 99], [0.5, 1, 1.5]
    cars = mo.ui.slider(steps=sizes, value=50, show_value=True, label="Cases n")
    level = mo.ui.slider(steps=levels, value=95, show_value=True, label="Level (%)")
    noise = mo.ui.slider(steps=noises, value=1, show_value=True, label="Noise (× the SD)")
    _lab = ui.lab(
        play_speed,
        cars,
        level,
        noise,
        hint="Drag x₀ across this simulated sample. At most 600 of its cars are shown.",
        find_out=[
            (
                "Which band can you close by testing more cars?",
                r"Only the mean's band. Even with a perfect line, one car has variance $\sigma^2$.",
            ),
            (
                "Which controls widen both intervals by the same factor?",
                "The level and the noise. They change $t$ and $s$, which multiply both margins. "
                "Only $n$ and $x_0$ change $h_0$.",
            ),
            (
                "When are the two intervals most alike?",
                "With few cars, and $x_0$ far from the mean speed. Then $h_0$ is large. But the "
                "prediction interval is always the wider one.",
            ),
        ],
    )
    ui.headed("A place to play", "play", _lab)
    return cars, level, levels, noise, noises, play_speed, sizes


@app.cell
def _(levels, model, noises, sizes, track, track_speeds):
    # With this seed, s is near σ at every n. So chance does not hide what n does.
    grown = {each: numeric.growing(model, track, np.array(sizes), 28, each) for each in noises}
    heights = figures.room_for_bands([*grown.values()], track_speeds, max(levels) / 100)
    return grown, heights


@app.cell
def _(
    cars,
    grown,
    heights,
    labels,
    level,
    noise,
    play_speed,
    sizes,
    track_speeds,
):
    _all_cases, _all_models = grown[noise.value]
    _size = sizes.index(cars.value)
    _cases, _model = _all_cases[_size], _all_models[_size]
    _fits, _level = numeric.along(_model, track_speeds), level.value / 100
    play_speed.show(
        figures.adjustable_bands(_model, track_speeds, labels, _cases, _level, heights),
        numbers=ui.half_widths(_fits, "ft", _level),
        table=ui.intervals(_fits, "ft", _level) | ui.multipliers(_fits),
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// admonition | Takeaway
        type: takeaway

    One fitted value answers two questions. For the mean, give a confidence interval. The error has
    variance $\blue{h_0\sigma^2}$, which more data can shrink. For a new case, give a prediction interval.
    The error has variance ${\orange{(1 + h_0)\sigma^2}}$, which is never below $\sigma^2$.
    ///
    """)


@app.cell
def _():
    ui.going_further(
        "Your own points, the coverage of one interval, the average of m new cases, and more predictors."
    )


@app.cell
def _(few_distances, few_speeds, few_x0):
    _grid = ui.grid_around(few_speeds, through=few_x0, steps=16, past=0.375)
    own_x0 = ui.Scrubber("Speed x₀ in the worked example", _grid, few_x0, unit="mph", panels=1)
    points = ui.Points(
        ui.Column("speeds", "mph", few_speeds, within=_grid),
        ui.Column("distances", "ft", few_distances),
    )
    _lab = ui.lab(
        own_x0,
        points,
        hint="This is the worked example again. Try each set of points, and drag x₀. The working "
        "that follows changes too.",
    )
    ui.headed("Your own points", "own-points", _lab)
    return own_x0, points


@app.cell
def _(few_distances, few_speeds, labels, own_x0, points, with_ones):
    _x, _y = points.xy
    _grid = own_x0.grid
    _fits = numeric.along(numeric.fit(with_ones(_x), _y), _grid)
    # The axes hold the first bands too, so that an edit is seen to move the bands and not the axes.
    _first = numeric.along(numeric.fit(with_ones(few_speeds), few_distances), _grid)
    own_x0.show(
        figures.two_bands(_fits, _grid, labels, _x, _y, observed=_x, also=_first),
        numbers=ui.intervals(_fits, "ft"),
    )


@app.cell
def _(described, points, summarise):
    own_summaries = summarise(*points.xy)
    described(*points.xy, own_summaries)
    return (own_summaries,)


@app.cell
def _(own_summaries, own_x0, steps):
    own_worked = exact.work(steps, {**own_summaries, "x_at": own_x0.exact})
    ui.working(own_worked, title=f"Your intervals at x₀ = {ui.in_figures(own_x0.at)} mph")
    return (own_worked,)


@app.cell
def _(concluded, own_worked, own_x0):
    concluded(own_worked, own_x0.at)


@app.cell
def _(by_numpy, own_worked, own_x0, points):
    ui.numpy_check(own_worked, **by_numpy(*points.xy, own_x0.at))


@app.cell
def _(feet, model, sd):
    size_guess = ui.guess(
        "Suppose that we test 10,000 cars, and not <n>. What happens to the two bands?",
        ui.right(
            "Only one shrinks to the line.",
            "Only the mean's band does. More cars give a more precise line, but one car varies as much as before.",
        ),
        ui.wrong(
            "Both shrink to the line.",
            "Even with a perfect line, one car's margin is <floor> feet.",
        ),
        ui.wrong(
            "Neither changes much.",
            "More cars give a more precise line, so the mean's band shrinks.",
        ),
        n=model.n,
        floor=feet(numeric.two_sided_t(0.95, None) * sd, fewer=1),
    )
    ui.headed("More data", "more-data", size_guess)
    return (size_guess,)


@app.cell
def _(model, size_guess, track_mph):
    _sizes = sorted({model.n, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000})
    n = ui.Scrubber("Number of cars n", _sizes, start=10_000, symbol="n")
    new_cars = ui.draw_again()
    ui.lab(
        n,
        new_cars,
        hint="This is one simulated sample as it grows. At most 600 cars are shown. The numbers are for "
        f"{track_mph}. Drag n down, and up again.",
        settles=size_guess,
    )
    return n, new_cars


@app.cell
def _(labels, model, n, new_cars, track, track_mph, track_x0):
    _cases, _models = numeric.growing(model, track, n.grid, new_cars.value)
    _fits = [each.at([1, track_x0]) for each in _models]
    _axes = ["number of cars n", f"margin at {track_mph} (ft)"]
    n.show(
        figures.growing_bands(model, track, labels, _cases, _models),
        figures.two_margins(_fits, n.grid, _axes, log=True),
        numbers=ui.intervals(_fits, "ft"),
    )


@app.cell
def _(size_guess):
    ui.verdict(size_guess)


@app.cell
def _(model, track, track_mph, track_x0, with_ones):
    # One sample in twenty does worse than the first of these shares, and one better than the second.
    _shares = numeric.own_coverage(
        numeric.resample(model, with_ones(track), [1, track_x0], 10_000, 0)
    )
    _low, _high = np.quantile(100 * _shares, [0.05, 0.95]).astype(int)
    share_guess = ui.guess(
        "You have just one sample, and so one 95% **prediction** interval. What share of all future "
        "cars at <mph> will it cover?",
        ui.wrong(
            "Exactly 95%.",
            "Your line has some error, and your $s$ has some error too. The share is 95% only on average over samples.",
        ),
        ui.wrong(
            "Perhaps more than 95%, but never less.",
            "Many samples cover less. To be confident of at least 95%, you need a wider interval, called a tolerance interval.",
        ),
        ui.right(
            "Perhaps <low>%, or even less.",
            "It may also be <high>%. The 95% is an average over samples, and you cannot know the share for yours.",
        ),
        mph=track_mph,
        low=_low,
        high=_high,
    )
    ui.headed("The coverage of one interval", "coverage", share_guess)
    return (share_guess,)


@app.cell
def _():
    own_draws = ui.Draws("Samples", start=1000, run=2000)
    return (own_draws,)


@app.cell
def _(labels, own_draws, share_guess, simulate):
    _samples = simulate(own_draws)
    _shares = numeric.own_coverage(_samples)
    _average = _shares.cumsum() / np.arange(1, len(_shares) + 1)
    ui.lab(
        ui.picture(
            *figures.own_shares(_samples, labels[1]),
            numbers={
                "the latest interval covers": numeric.Running(100 * _shares, 1, "%"),
                "the average interval covers": numeric.Running(100 * _average, 2, "%"),
                "intervals that cover under 95%": numeric.Share.of(_shares < 0.95),
            },
        ),
        own_draws,
        hint="In a simulation we know all future cars, so we know what each interval covers. "
        "Add one sample at a time, and watch the latest. Then press **Play**.",
        settles=share_guess,
    )


@app.cell
def _(share_guess):
    ui.verdict(share_guess)


@app.cell
def _(track_mph):
    average_guess = ui.guess(
        r"A firm will test $m$ new cars at <mph>, and wants to predict their **average** distance. "
        r"For one car the error has variance $(1 + h_0)\,\sigma^2$. What is it for the average?",
        ui.wrong(
            r"$(1 + h_0)\,\sigma^2/m$",
            "That divides the line's error too, but all the cars share it. The interval is too narrow.",
        ),
        ui.wrong(
            r"$h_0\,\sigma^2$",
            "That is for the average of *all* cars. The average of a few cars still has noise.",
        ),
        ui.right(r"$(1/m + h_0)\,\sigma^2$", "Only the cars' own errors cancel in the average."),
        mph=track_mph,
    )
    average_guess
    return (average_guess,)


@app.cell
def _(average_guess):
    m = ui.Scrubber("New cars m", [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100], 20, symbol="m")
    new_fleets = ui.Draws("Samples", start=200, run=2000)
    ui.lab(
        m,
        new_fleets,
        hint="Each sample predicts the average of m new cars, and each mark is its error. Press "
        "**Play**, and drag m. Which multiplier of σ² keeps 95% coverage?",
        settles=average_guess,
    )
    return m, new_fleets


@app.cell
def _(m, new_fleets, simulate):
    _samples = simulate(new_fleets)
    _m, _h0 = m.grid, _samples.h0
    _rules = {"1/m + h₀": 1 / _m + _h0, "(1 + h₀)/m": (1 + _h0) / _m, "h₀": np.full(len(_m), _h0)}
    _axes = ["new cars m", "margin (ft)"]
    m.show(
        *figures.rival_rules(_samples, _m, _rules, _axes, new_fleets.seed),
        numbers=numeric.rule_coverage(_samples, _m, _rules, new_fleets.seed),
    )


@app.cell
def _(average_guess):
    ui.verdict(average_guess)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="average-of-m">The average of m new cases</h2>

    Write $\bar y_0$ for that average. The cars' own errors are independent, so their average has
    variance $\sigma^2/m$. But all the cars share one fitted line, so its error does not cancel.

    $$\operatorname{Var}(\bar y_0 - \hat y_0) = \Bigl(\orange{\frac{1}{m}} + \blue{h_0}\Bigr)\sigma^2$$

    This joins our two questions. With $m = 1$ it is the driver's. As $m$ grows without limit, it
    becomes the engineer's.
    """)


@app.cell
def _():
    _x = one.x[i]
    _proof = derive(
        line([one.Sxx, Sum((_x - one.x_bar) ** 2)], "", one.spread_of_x),
        line(
            Sum(_x**2) - 2 * one.x_bar * Sum(_x) + one.n * one.x_bar**2,
            "Square each bracket, and add up.",
        ),
        line(
            Sum(_x**2) - 1 / one.n * brackets(Sum(_x)) ** 2,
            r"Substitute $\bar x = \frac{1}{n}\sum x_i$.",
            one.mean_of_x,
        ),
        line(Sum(_x**2) - one.n * one.x_bar**2, r"Substitute $\sum x_i = n\bar x$.", one.mean_of_x),
    )
    ui.derivation("3. The two forms of the spread are equal", _proof)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="general-form">Any number of predictors</h2>

    Give a matrix $X$ a row per case and $p$ columns, one per coefficient $\beta_j$; the intercept's
    is all ones. The estimates' variances and covariances fill the matrix
    ${\operatorname{Cov}(\boldsymbol{\hat\beta}) = \sigma^2(X^\top X)^{-1}}$, where $\top$ means
    transpose. At a new row $\mathbf{x}_0$ the fitted value is ${\hat y_0 = \sum_j x_{0j}\hat\beta_j}$, so

    $$\operatorname{Var}(\hat y_0) = {\textstyle\sum_j\sum_k}\, x_{0j}
    \operatorname{Cov}(\hat\beta_j, \hat\beta_k)\, x_{0k}
    = \mathbf{x}_0\,[\sigma^2(X^\top X)^{-1}]\,\mathbf{x}_0^\top$$

    A new case still adds $\sigma^2$. Both $s^2$ and $t$ now have $n - p$ degrees of freedom.
    """)


@app.cell
def _():
    _x, _x0, _bar = one.x[i], one.x0, one.x_bar
    _XtX = written_out([one.n, Sum(_x)], [Sum(_x), Sum(_x**2)])
    _proof = derive(
        one.row0 * square_brackets(one.sigma**2 * (one.X.T * one.X).inv()) * one.row0.T,
        line(
            one.sigma**2 * one.row0 * _XtX.inv() * one.row0.T,
            r"For a line, row $i$ of $X$ is $(1, x_i)$.",
            one.rows_of_X,
        ),
        line(
            one.sigma**2 / one.Sxx * (Sum(_x**2) / one.n + _x0**2 - 2 * _x0 * _bar),
            r"Invert, with determinant $nS_{xx}$. Multiply by $\mathbf{x}_0 = (1, x_0)$.",
            one.x_varies,
        ),
        line(
            one.sigma**2 * (1 / one.n + (_x0 - _bar) ** 2 / one.Sxx),
            r"As before. So $h_0 = \mathbf{x}_0(X^\top X)^{-1}\mathbf{x}_0^\top$.",
            one.identity,
        ),
    )
    ui.derivation("4. For a line, that is the same formula", _proof)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    To read more, see Draper and Smith, _Applied Regression Analysis_, third edition (Wiley, 1998).
    """)


@app.cell
def _():
    ui.footer("straight-line")


if __name__ == "__main__":
    app.run()
