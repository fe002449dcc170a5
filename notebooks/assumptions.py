import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Lesson 6: When the formulas fail")

with app.setup:
    import marimo as mo
    import numpy as np
    import sympy as sp

    from mvlesson.lesson import exact, figures, numeric, problems, ui
    from mvlesson.lesson.exact import (
        Cov,
        Name,
        Step,
        Sum,
        Total,
        blue,
        derive,
        expect,
        i,
        line,
        m,
        mat,
        orange,
        s,
        singular,
        together,
        trace,
    )


@app.cell
def _():
    ui.header("assumptions")


@app.cell
def _():
    # The givens. All that follows is worked from these. The main path uses the first outcome alone.
    X = sp.Matrix([[1, dose] for dose in (-2, -1, 0, 1, 2)])
    B = sp.Matrix([[10, 20], [2, -1]])
    Sigma = sp.Matrix([[4, 1], [1, 9]])
    x0 = sp.Matrix([[1, 1]])
    assert all(entry == 1 for entry in [*X[:, 0], x0[0]]), "Each row of X, and x0, is (1, dose)."

    copies = 12  # plants at each dose, on the main path
    scorch = sp.Integer(-6)  # how far the true height has bent at the farthest dose, in SDs
    x0_car = sp.Matrix([[1, 2, 400]])  # a mass and an engine size, each within the cars' range
    variance_ratio = sp.Integer(9)  # the top dose's variance over the bottom one's
    crop_medians = sp.Matrix([[8, 80]])  # grams of fruit, at the bottom dose and at the top
    crop_sigma = sp.Rational("0.5")  # the SD of the crop's logarithm
    B_feed = sp.Matrix([[4, 2]])  # the feed's part of B's slopes; the rest is the water's
    return (
        B,
        B_feed,
        Sigma,
        X,
        copies,
        crop_medians,
        crop_sigma,
        scorch,
        variance_ratio,
        x0,
        x0_car,
    )


@app.cell
def _(Sigma, X, copies):
    doses = np.array(X[:, 1], dtype=float).ravel()
    many_doses = doses.repeat(copies)
    bottom, middle, top = doses.min(), doses.mean(), doses.max()
    farthest = top + (top - bottom) / 2
    sigma = np.sqrt(float(Sigma[0, 0]))  # of the heights

    def at(dose, columns=2):
        """A row (1, dose) for each dose. A third column is the dose's square."""
        return np.vander(dose, columns, increasing=True)

    def variances(ratio, dose):
        """vᵢ rises steadily from 1 at the bottom dose to `ratio` at the top."""
        return 1 + (float(ratio) - 1) * (dose - bottom) / (top - bottom)

    return at, bottom, doses, farthest, many_doses, middle, sigma, top, variances


@app.cell
def _(bottom, many_doses, top):
    ui.md(
        r"""
        A grower gives <n> plants doses of feed from <bottom> to <top>, where 0 is her usual dose. She fits a line to their heights.
        Her *confidence interval* and *prediction interval* assume four things:

        1. The true mean is a **straight line**.
        2. The errors have **constant variance**, $\sigma^2$.
        3. The errors are **normal**.
        4. The errors are **independent**.

        **What happens when one is false, and what can she do?** We simulate her plants, so we know the truth.
        At first she knows $\sigma$ too.
        """,
        n=ui.in_words(len(many_doses)),
        bottom=ui.in_figures(bottom),
        top=ui.in_figures(top),
    )


@app.cell
def _(B, at, doses, farthest, many_doses, middle, scorch, sigma, top):
    def true_heights(dose, bend):
        """B's line, and a bend that starts "past" the data, or "within" them, or "nowhere"."""
        if bend == "past":
            share = (np.maximum(dose - top, 0) / (farthest - top)) ** 2
        elif bend == "within":
            share = ((dose - middle) ** 2 - doses.var()) / (farthest - middle) ** 2
        else:
            share = 0
        return at(dose) @ np.array(B, dtype=float)[:, 0] + share * float(scorch) * sigma

    def her_heights(bend):
        return np.random.default_rng(1).normal(true_heights(many_doses, bend), sigma)

    return her_heights, true_heights


@app.cell
def _(farthest):
    far_guess = ui.guess(
        "Her **residuals**, observed minus fitted, show no pattern. She finds a 95% prediction interval at "
        "dose <dose>, beyond her data. In the worst case, what share of new plants at that dose is inside it?",
        ui.wrong("About 95%.", "$h_0$ allows only for the error in a straight line."),
        ui.wrong(
            "About 50%.",
            "It can be worse. The true mean can bend by any amount just past her data.",
        ),
        ui.right(
            "Almost none.",
            "The formula assumes that the line continues. Residuals can show a bend only where there are data.",
        ),
        dose=ui.in_figures(farthest),
    )
    ui.headed("Is the mean a straight line?", "extrapolation", far_guess)
    return (far_guess,)


@app.cell
def _(doses, far_guess, farthest):
    _grid = ui.grid_around(doses, through=farthest, steps=12, past=0)
    far = ui.Scrubber("Dose x₀ beyond the data", _grid, start=farthest, observed=doses)
    _bends = {
        "bends past the data": "past",
        "bends within the data": "within",
        "is straight": "nowhere",
    }
    bend = mo.ui.dropdown(_bends, value="bends past the data", label="The true mean")
    columns = mo.ui.dropdown({"a line": 2, "a parabola": 3}, value="a line", label="She fits")
    far_draws = ui.Draws("New plants", start=1000)
    ui.lab(
        far,
        far_draws,
        bend,
        columns,
        hint="Which bend do the residuals show? Which can a parabola cure?",
        settles=far_guess,
    )
    return bend, columns, far, far_draws


@app.cell
def _(at, bend, columns, far, far_draws, her_heights, many_doses, sigma, true_heights):
    _X, _heights = at(many_doses, columns.value), her_heights(bend.value)
    _model = numeric.fit(_X, _heights, Sigma=sigma**2)
    _truths = true_heights(far.grid, bend.value)
    _fits = numeric.along(_model, at(far.grid, columns.value))
    _new, _inside = numeric.new_cases(_fits, _truths, sigma, far_draws.count, seed=far_draws.seed)
    _cases = np.column_stack([many_doses, _heights])
    far.show(
        figures.line_and_truth(far.grid, _model, _cases, _truths, _new),
        figures.residual_plot(far.grid, many_doses, _heights - _model.predict(_X).ravel()),
        numbers={"new plants in her interval": _inside},
    )


@app.cell
def _(far_guess):
    ui.verdict(far_guess)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    A wrong model gives the fitted mean a **bias**: it is wrong on average, so both intervals have the wrong
    centre. More plants at the same doses do not reduce a bias.

    **The cure.** If the residuals bend, add $x^2$ as a second predictor. Beyond the data, which is
    **extrapolation**, no plot can warn you. Collect data near $x_0$.
    """)


@app.cell
def _(x0_car):
    cars = numeric.dataset("mtcars")
    wt, disp = cars["wt"], cars["disp"]
    wt0, disp0 = float(x0_car[1]), float(x0_car[2])

    def rows(wt, disp):
        """The first three columns make a flat surface, and all six a curved one."""
        return np.column_stack(np.broadcast_arrays(1, wt, disp, wt**2, wt * disp, disp**2))

    _Y = np.column_stack([cars["mpg"], cars["hp"]])
    _X = rows(wt, disp)
    flat, surface = numeric.fit(_X[:, :3], _Y), numeric.fit(_X, _Y)
    hidden_h0, largest_h0 = flat.at(x0_car).h0, flat.h0(_X[:, :3]).max()
    _is_in_range = wt.min() < wt0 < wt.max() and disp.min() < disp0 < disp.max()
    assert _is_in_range and hidden_h0 > largest_h0, (
        "x0_car must be a hidden extrapolation: within both ranges, yet unlike any of the cars."
    )
    return disp, disp0, flat, hidden_h0, largest_h0, rows, surface, wt, wt0


@app.cell
def _(disp, disp0, hidden_h0, largest_h0, wt, wt0):
    _usual_engine = np.polyval(np.polyfit(wt, disp, 1), wt0)  # at x₀'s mass
    _unlike = "so light has so large" if disp0 > _usual_engine else "so heavy has so small"
    ui.section(
        "Hidden extrapolation",
        "hidden-extrapolation",
        r"""
        We predict fuel economy from <n> cars' masses and engine sizes. Mass <wt0> (in 1,000 lb) and engine size <disp0>
        (in cubic inches) are each inside the cars' range, but no car <unlike> an engine. This is a **hidden extrapolation**.

        To find one, compare $h_0$ with each case's own $h_0$, its **leverage**. Here $h_0$ is <h0>, and no
        leverage is above <most>. A smaller $h_0$ would not prove that $x_0$ is among the data.
        """,
        unlike=_unlike,
        wt0=ui.in_figures(wt0),
        disp0=ui.in_figures(disp0),
        n=len(wt),
        h0=f"{hidden_h0:.2f}",
        most=f"{largest_h0:.2f}",
    )


@app.cell
def _(disp, disp0, wt, wt0):
    car = ui.PointScrubber(
        "The new car x₀",
        ui.grid_around(wt, through=wt0, steps=8, past=0)[1:-1],
        ui.grid_around(disp, through=disp0, steps=10, past=0)[1:-1],
        start=(wt0, disp0),
        names=("mass", "engine"),
    )
    ui.lab(car, hint="Drag x₀ into the shaded band, and out again.")
    return (car,)


@app.cell
def _(car, disp, flat, largest_h0, rows, wt):
    _h0 = flat.h0(rows(*car.grid.T)[:, :3])
    _axes = ["mass (1,000 lb)", "engine size (cu in)"]
    car.show(
        figures.leverage_map(np.column_stack([wt, disp]), car.grid, _h0, _axes),
        numbers={
            "h₀": [f"{h0:.2f}" for h0 in _h0],
            "largest leverage": [f"{largest_h0:.2f}"] * len(_h0),
        },
    )


@app.cell
def _(bottom, top, variance_ratio):
    ui.section(
        "Is the variance constant?",
        "variance",
        r"""
        Well-fed plants often vary more, so the residual plot has the shape of a fan. Here the variance at dose
        <top> is <ratio> times that at dose <bottom>. The usual interval uses one average variance, as $s^2$ does.

        An interval's **coverage** is the share of repeated experiments in which it contains its target.
        """,
        top=ui.in_figures(top),
        bottom=ui.in_figures(bottom),
        ratio=ui.in_figures(variance_ratio),
    )


@app.cell
def _(bottom, doses, top):
    _grid = np.linspace(bottom, top, 9)
    fan = ui.Scrubber("Dose x₀ of the new plant", _grid, start=top, observed=doses, panels=1)
    fan_draws = ui.Draws("Experiments", start=1000)
    ui.lab(
        fan,
        fan_draws,
        hint="Each mark is one prediction error. Drag x₀. Where is the usual interval too narrow, or too wide?",
    )
    return fan, fan_draws


@app.cell
def _(at, fan, fan_draws, many_doses, sigma, variance_ratio, variances):
    _v = np.array([variances(variance_ratio, np.append(many_doses, dose)) for dose in fan.grid])
    _variances = sigma**2 * _v[..., None, None]  # each is a 1 by 1 covariance matrix
    fan_trials = numeric.trials(
        numeric.unequal,
        at(many_doses),
        x0=at(fan.grid),
        aim=["new"] * len(fan.grid),
        Sigmas=_variances,
        seed=fan_draws.seed,
    )
    fan.show(figures.error_fan(fan.grid, fan_trials), numbers=figures.coverages(fan_trials))


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    The fitted line is still right on average, but at most doses both intervals have the wrong width.

    **The cure.** If you know how the variance changes, use each case's own variance, as the corrected
    interval does. [Weighted least squares](#weights) also gives noisy cases less weight. If the spread grows with the
    mean, [take logarithms](#logged).
    """)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="non-normal">Are the errors normal?</h2>

    **Skewed** errors have one long tail. Errors with **heavy tails** have more extreme values on both sides.
    The variances $\blue{h_0\sigma^2}$ and ${\orange{(1 + h_0)\sigma^2}}$ do not need normal errors, but the
    multiplier 1.96, or $t$, does.

    In a large sample with no large leverage, the <b class="mean">fitted mean</b> averages many errors, so it is
    nearly normal. A <b class="new">new case</b> has only one error, so more data do not help it.
    """)


@app.cell
def _():
    _levels = [50, 60, 70, 80, 90, 95, 99]
    level = ui.Scrubber("Confidence level", _levels, start=95, symbol="level", unit="%", panels=1)
    shape = mo.ui.dropdown(["skewed", "heavy-tailed", "normal"], value="skewed", label="Errors")
    aim = mo.ui.dropdown({"new plant": "new", "mean": "mean"}, value="new plant", label="Target")
    # The normal curve is drawn for the whole run, so the histogram starts with most of the run.
    shape_draws = ui.Draws("Experiments", start=numeric.REPEATS - 1000)
    ui.lab(
        level,
        shape_draws,
        shape,
        aim,
        hint="Press Play. On which side are the misses? Try the levels 80% and 99%. Then make the mean the target.",
    )
    return aim, level, shape, shape_draws


@app.cell
def _(aim, at, level, many_doses, middle, shape, shape_draws, sigma):
    _errors, _sd = numeric.shaped_errors(
        at(many_doses), sigma, [1, middle], shape.value, aim.value, seed=shape_draws.seed
    )
    _levels = level.grid / 100
    _below, _covered, _above = figures.tail_shares(_errors, _sd, _levels)
    level.show(
        figures.error_tails(_errors, _sd, _levels, aim.value),
        numbers={"covered": _covered, "missed on the right": _above},
        table={"missed on the left": _below},
    )


@app.cell
def _(at, bottom, crop_medians, crop_sigma, many_doses, top):
    def true_log_crop(dose):
        return np.interp(dose, [bottom, top], np.log(np.array(crop_medians, dtype=float).ravel()))

    crops = np.random.default_rng(1).lognormal(true_log_crop(many_doses), float(crop_sigma))
    raw_fit = numeric.fit(at(many_doses), crops)
    log_fit = numeric.fit(at(many_doses), np.log(crops))
    return crops, log_fit, raw_fit, true_log_crop


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="logged">Logarithms as a cure</h2>

    She also weighs each plant's crop of fruit, $y$. Feed and chance both *multiply* a crop, so the
    data bend, spread out and are skewed. A logarithm turns multiplying into adding:

    $$\ln y = \alpha + \beta x + \varepsilon$$

    Fit this line, and find both intervals as usual. Then **back-transform** them: change each end $L$ to
    $e^L$, in grams. This needs every $y$ to be positive.
    """)


@app.cell
def _(bottom, doses, top, x0):
    _grid = np.unique([*np.linspace(bottom, top, 17), float(x0[1])])
    crop_dose = ui.Scrubber("Dose x₀ for the crop", _grid, start=x0[1], observed=doses)
    _scales = {"the crop": False, "ln(crop)": True}
    logged = mo.ui.dropdown(_scales, value="the crop", label="Fit a line to")
    ui.lab(
        crop_dose,
        logged,
        hint="What is impossible at the lowest dose? Then fit ln(crop), and check the residuals again.",
    )
    return crop_dose, logged


@app.cell
def _(at, crop_dose, crops, log_fit, logged, many_doses, raw_fit):
    if logged.value:
        _model, _y, _label = log_fit, np.log(crops), "residual of ln(crop)"
    else:
        _model, _y, _label = raw_fit, crops, "residual (g)"
    _fits, _cases = numeric.along(_model, crop_dose.grid), np.column_stack([many_doses, crops])
    _residuals = _y - _model.predict(at(many_doses)).ravel()
    _other = numeric.along(raw_fit if logged.value else log_fit, crop_dose.grid)
    crop_dose.show(
        figures.bands_as_measured(crop_dose.grid, _fits, _cases, logged.value, also=_other),
        figures.residual_plot(crop_dose.grid, many_doses, _residuals, _label),
        numbers=figures.intervals_as_measured(_fits, logged.value),
    )


@app.cell
def _():
    median_guess = ui.guess(
        r"She back-transforms her 95% confidence interval for the mean of $\ln y$. What is the result a 95% "
        "interval for?",
        ui.wrong("The mean crop.", "A few very large crops pull the mean above the median."),
        ui.right(
            "The median crop.",
            r"With normal errors, half of all plants have $\ln y$ below its mean, $\mu$. The same half have a crop below $e^\mu$.",
        ),
        ui.wrong("One new plant's crop.", "That needs the prediction interval, which is wider."),
    )
    ui.headed("The mean, or the median?", "median", median_guess)
    return (median_guess,)


@app.cell
def _(crop_sigma, median_guess):
    _grid = np.unique([*ui.grid(0.1, 0.9, 0.1), float(crop_sigma)])
    spread = ui.Scrubber("SD of ln(crop)", _grid, start=crop_sigma, symbol="σ", panels=1)
    log_draws = ui.Draws("Experiments", start=1000)
    ui.lab(
        spread,
        log_draws,
        hint="Each bar is one experiment's interval. Change σ. When do the mean and the median nearly agree?",
        settles=median_guess,
    )
    return log_draws, spread


@app.cell
def _(at, log_draws, many_doses, spread, true_log_crop, x0):
    _mu = true_log_crop(float(x0[1]))
    _runs = numeric.trials(
        numeric.back_transformed, at(many_doses), x0, _mu, sigma=spread.grid, seed=log_draws.seed
    )
    spread.show(
        figures.median_and_mean(_runs),
        numbers={
            "covers the median": [run.covers_median for run in _runs],
            "covers the mean": [run.covers_mean for run in _runs],
        },
        table={
            "true median (g)": [f"{run.median:.1f}" for run in _runs],
            "true mean (g)": [f"{run.mean:.1f}" for run in _runs],
        },
    )


@app.cell
def _(median_guess):
    ui.verdict(median_guess)


@app.cell
def _(log_fit, x0):
    _at = log_fit.at(x0)
    _confidence, _prediction = _at.mean.interval()[0], _at.new.interval()[0]

    def _ends(interval):
        return r"e^{{{:.3f}}}\text{{ to }}e^{{{:.3f}}}".format(*interval)

    def _grams(interval):
        return "{:.1f} and {:.1f}".format(*np.exp(interval))

    ui.section(
        "Worked example",
        "worked-example",
        r"""
        At dose <dose>, her fit to $\ln y$ has ${\hat y_0 = <fitted>}$, ${s = <s>}$, ${h_0 = <h0>}$ and ${t = <t>}$.

        $$\blue{e^{\hat y_0 \pm ts\sqrt{h_0}} \approx <confidence>}$$

        $$\orange{e^{\hat y_0 \pm ts\sqrt{1 + h_0}} \approx <prediction>}$$

        We are 95% confident that the <b class="mean">median</b> crop at dose <dose> is between <median> grams.
        We are 95% confident that <b class="new">one new plant</b> there will give between <plant> grams.
        """,
        dose=ui.in_figures(x0[1]),
        fitted=f"{_at.fitted[0]:.4f}",
        s=f"{np.sqrt(log_fit.S.item()):.4f}",
        h0=f"{_at.h0:.4g}",
        t=f"{numeric.two_sided_t(0.95, log_fit.df):.4f}",
        confidence=_ends(_confidence),
        prediction=_ends(_prediction),
        median=_grams(_confidence),
        plant=_grams(_prediction),
    )


@app.cell
def _(log_fit, x0):
    _median, _factor = np.exp(log_fit.at(x0).fitted[0]), np.exp(log_fit.S.item() / 2)
    ui.md(
        r"""
        The prediction interval keeps its meaning, because $\ln y$ is between two ends exactly when $y$ is between
        their back-transforms. For a total crop she needs the <b class="mean">mean</b>. With normal errors it is the median times
        $e^{\sigma^2/2}$, so she estimates it as ${<median> \times <factor> \approx <mean>}$ grams.
        """,
        median=f"{_median:.1f}",
        factor=f"{_factor:.3f}",
        mean=f"{_median * _factor:.0f}",
    )


@app.cell
def _():
    _numpy = ui.numpy_listing(
        """
        # Lesson 1's cars with logarithms, at 19 mph.
        import numpy as np
        from mvlesson.tables import dataset, qt  # qt is as in R

        cars = dataset("cars")
        X = np.column_stack([np.ones(50), np.log(cars["speed"])])
        y, x0 = np.log(cars["dist"]), np.array([1, np.log(19)])
        b = np.linalg.solve(X.T @ X, X.T @ y)
        s2 = np.sum((y - X @ b) ** 2) / 48
        h0 = x0 @ np.linalg.solve(X.T @ X, x0)
        t = qt(0.975, 48) * np.array([-1, 1])
        print(np.exp(x0 @ b + t * np.sqrt(h0 * s2)).round(1))  # the median
        print(np.exp(x0 @ b + t * np.sqrt((1 + h0) * s2)).round(1))  # one car
        """,
    )
    _r = ui.r_listing(
        """
        model <- lm(log(dist) ~ log(speed), cars)
        x0 <- data.frame(speed = 19)
        # plot(model, which = 1:2) checks the residuals.
        round(exp(predict(model, x0, interval = "confidence")[-1]), 1)  # the median
        round(exp(predict(model, x0, interval = "prediction")[-1]), 1)  # one car
        """
    )
    ui.listings(_numpy, _r)


@app.cell
def _():
    ui.question(
        "Your errors are very skewed, and the other assumptions hold. With a million cases, which of "
        "these can still be wrong?",
        ui.right(
            "The prediction interval.", "Its error is mostly one case's own, and stays skewed."
        ),
        ui.wrong(r"The variance $(1+h_0)\sigma^2$.", "That formula does not need normal errors."),
        ui.wrong(
            "The confidence interval.",
            "The fitted mean averages many errors, so it is nearly normal.",
        ),
    )


@app.cell
def _():
    log_turn = ui.TypedQuestion(problems.LOGGED_CROP, "mean_original")
    log_turn


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// admonition | Takeaway
        type: takeaway

    - **A bend** in the residuals gives the wrong centre. Add $x^2$, or transform.
    - **A fan** gives the wrong width. Use weights, or logarithms.
    - **Skewed errors** harm the prediction interval most. Try logarithms.
    - **An $h_0$ above every leverage** is an extrapolation. Collect data there.
    - **Dependent cases** give the wrong width. Check how the data were collected.

    After logarithms, the confidence interval is for the **median**.
    ///
    """)


@app.cell
def _():
    ui.going_further(
        "The same faults with several outcomes, Markov's inequality, weighted least squares, a correlated "
        "new case, and generalised inverses. These sections use lessons 3 to 5."
    )


@app.cell
def _(X):
    errors_in = ["error in height (cm)", "error in days"]
    ui.section(
        "Bias with several outcomes",
        "several-outcomes",
        r"""
        From here on the grower has <n> plants and two outcomes, height and days to flower, and she knows $\Sigma$.

        Let $b$ be the true mean at $x_0$ minus the average fitted mean, so the bias is $-b$. The prediction
        error then has three parts:

        $$Y_0 - x_0\hat B = b + \orange{\varepsilon_0} - \blue{V}$$

        $\varepsilon_0$ is the new case's own error. $V = \sum_i w_iU_i$ is the fitted mean's random error:
        case $i$ has error $U_i$, and **weight** $w_i$. The weights are the row ${w = x_0(X^\top X)^{-1}X^\top}$.
        """,
        n=ui.in_words(X.rows),
    )
    return (errors_in,)


@app.cell
def _():
    _miss, _parts = m.Y0 - m.x0 * m.B_hat, m.b + m.e0 - m.V
    _proof = derive(
        expect(_miss.T * _miss),
        line(expect(_parts.T * _parts), "Put in the three parts."),
        line(
            m.b.T * m.b + Cov(m.e0 - m.V),
            "$b$ is not random, so the cross terms average to zero.",
            m.mean_zero,
        ),
        line(
            m.b.T * m.b + (1 + m.h0) * m.Sigma,
            "The usual formula leaves out $b$. More data at the same doses do not shrink it.",
            m.lesson_4,
        ),
    )
    ui.derivation("Bias adds to the mean squared error", _proof)


@app.cell
def _():
    car_draws = ui.Draws("Experiments", start=1000)
    return (car_draws,)


@app.cell
def _(car_draws, disp, disp0, rows, surface, wt, wt0):
    _X, _x0 = rows(wt, disp), rows(wt0, disp0)
    _means, _truth = surface.predict(_X), surface.predict(_x0)
    _trials = numeric.trials(
        numeric.curved,
        _X[:, :3],
        surface.S,
        _means,
        x0=_x0[:, :3],
        mean0=_truth,
        seed=car_draws.seed,
    )
    ui.lab(
        ui.picture(
            figures.usual_and_corrected(_trials, ["error in mpg", "error in horsepower"]),
            numbers={name: share for name, [share] in figures.coverages(_trials).items()},
        ),
        car_draws,
        hint="This is the cars' hidden extrapolation. We simulate a curved true mean, and fit a flat one. "
        "The usual region assumes no bias, and × is outside it.",
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="unequal-covariances">Unequal covariances</h2>

    Let case $i$ have its own covariance $\Sigma_i$, and the new case $\Sigma_0$. The **variance ratio** is
    the variance at the top dose divided by that at the bottom dose.

    The grower does not notice the difference. She puts the average $\Sigma_i$ into the usual formulas.
    $S$ estimates roughly that average.
    """)


@app.cell
def _(bottom, top, variance_ratio):
    _grid = ui.grid_around([1], through=variance_ratio, steps=8, past=0)
    ratio = ui.Scrubber("Variance ratio", _grid, start=variance_ratio, symbol="ratio")
    _targets = {}
    for _aim, _name in [("new", "new plant"), ("mean", "mean")]:
        for _dose in (top, bottom):
            _targets[f"{_name} at dose {ui.in_figures(round(_dose, 4))}"] = (_aim, _dose)
    target = mo.ui.dropdown(_targets, value=next(iter(_targets)), label="Target")
    ratio_draws = ui.Draws("Experiments", start=1000)
    ui.lab(
        ratio,
        ratio_draws,
        target,
        hint=f"Σ is the covariance at dose {ui.in_figures(bottom)}. Choose a new plant at that dose. "
        "Is the usual region now too small or too large?",
    )
    return ratio, ratio_draws, target


@app.cell
def _(Sigma, X, doses, errors_in, ratio, ratio_draws, sigma, target, variances):
    _aim, _dose = target.value
    _v = np.array([variances(r, np.append(doses, _dose)) for r in ratio.grid])
    _Sigmas = np.multiply.outer(_v, np.array(Sigma, dtype=float))
    _trials = numeric.trials(
        numeric.unequal, X, [1, _dose], _aim, Sigmas=_Sigmas, seed=ratio_draws.seed
    )
    ratio.show(
        figures.errors_by_dose(_trials, doses, sigma * np.sqrt(_v[:, :-1].mean(axis=1))),
        figures.usual_and_corrected(_trials, errors_in, Sigma),
        numbers=figures.coverages(_trials),
    )


@app.cell
def _():
    _proof = derive(
        [Cov(m.Y0 - m.x0 * m.B_hat), Cov(m.e0 - m.V)],
        line(
            Cov(m.e0) + Cov(Sum(m.w[i] * m.U[i], i)),
            "The cross terms vanish, as in lesson 4.",
            m.new_independent,
        ),
        line(Cov(m.e0) + Sum(m.w[i] ** 2 * Cov(m.U[i]), i), "As in lesson 3.", m.independent),
        line(
            orange(m.Sigma0) + blue(Sum(m.w[i] ** 2 * m.Sigmas[i], i)),
            r"Each case keeps its own covariance. For the mean, drop $\Sigma_0$.",
            m.own_noise,
        ),
    )
    ui.derivation("The correction for unequal covariances", _proof)


@app.cell
def _(X, variance_ratio):
    _low, _high, _ratio = min(X[:, 1]), max(X[:, 1]), exact.exactly(variance_ratio)
    _v = sp.Matrix([[1 + (_ratio - 1) * (dose - _low) / (_high - _low) for dose in X[:, 1]]])
    _w, _vi, _v0 = Name("w", "w_i"), Name("v", "v_i"), Name("v0", "v_0")
    worked = exact.work(
        [
            Step("w", "The weights", s.x0 * (s.X.T * s.X).inv() * s.X.T),
            Step("mean_multiplier", "Multiplier of Σ for the mean", Total(_w**2 * _vi)),
            Step("prediction_multiplier", "Multiplier for a new plant", _v0 + s.mean_multiplier),
        ],
        {"X": X, "x0": sp.Matrix([[1, _high]]), "v": _v, "v0": _ratio},
    )
    ui.section(
        "Worked example: unequal covariances",
        "unequal-example",
        r"""
        Let $\Sigma_i = v_i\Sigma$. In order of the grower's plants, the factors $v_i$ are

        $$v = <v>$$

        A new plant at dose <top> has $v_0 = <v0>$. The usual formula takes the average $v_i$, which is
        $<average>$, times $1 + h_0$. That gives $<usual>\,\Sigma$. What is the right multiplier, $k$?
        """,
        v=np.array(_v, dtype=float).ravel(),
        top=ui.in_figures(_high),
        v0=float(_ratio),
        average=float(sum(_v) / X.rows),
        usual=float(sum(_v) / X.rows * (1 + worked["w"].dot(worked["w"]))),
    )
    return (worked,)


@app.cell
def _(worked):
    ui.working(worked, title="The exact working")


@app.cell
def _(sigma, top, worked):
    _k = float(worked["prediction_multiplier"])
    ui.md(
        r"""
        So the prediction error has covariance $<k>\,\Sigma$. For height alone, we are 95% confident that a new
        plant at dose <top> will be within ${1.96\sqrt{<k> \times <variance>} \approx <margin>}$ cm of its fitted height.
        """,
        k=_k,
        top=ui.in_figures(top),
        variance=sigma**2,
        margin=f"{numeric.two_sided_t(0.95, None) * sigma * np.sqrt(_k):.1f}",
    )


@app.cell
def _(at, doses, top, variance_ratio, variances, worked):
    _X = at(doses)
    w = np.array([1, top]) @ np.linalg.solve(_X.T @ _X, _X.T)
    _k = w**2 @ variances(variance_ratio, doses)
    ui.numpy_check(worked, mean_multiplier=_k, prediction_multiplier=float(variance_ratio) + _k)
    return (w,)


@app.cell
def _(x0_car):
    _numpy = ui.numpy_listing(
        """
        # The cars' h0, and a corrected multiplier.
        import numpy as np
        from mvlesson.tables import dataset
        cars, x0 = dataset("mtcars"), np.array(<x0>)
        X = np.column_stack([np.ones(32), cars["wt"], cars["disp"]])
        A = np.linalg.solve(X.T @ X, X.T)
        w = x0 @ A  # an h0 above every leverage is an extrapolation
        print(round(w @ w, 2), round(np.diag(X @ A).max(), 2))

        v, v0 = cars["wt"] / 3, x0[1] / 3  # variance grows with mass
        print(round(v0 + w**2 @ v, 2))
        """,
        x0=x0_car,
    )
    _r = ui.r_listing(
        """
        X <- cbind(1, mtcars$wt, mtcars$disp)
        x0 <- <x0>
        A <- solve(crossprod(X), t(X))
        w <- drop(x0 %*% A)
        # An h0 above every leverage is an extrapolation.
        round(c(sum(w^2), max(diag(X %*% A))), 2)

        v <- mtcars$wt / 3; v0 <- x0[2] / 3   # variance grows with mass
        round(v0 + sum(w^2 * v), 2)
        """,
        x0=x0_car,
    )
    ui.listings(_numpy, _r)


@app.cell
def _():
    ui.question(
        "A residual plot is narrow at low doses and wide at high doses. What is the coverage of the usual "
        "95% prediction region at a high dose?",
        ui.wrong(
            "About 95%.", "It may be near 95% on average over the doses, but not at each one."
        ),
        ui.right("Below 95%.", r"The new plant's own $\Sigma_0$ is larger than the average."),
        ui.wrong("Above 95%.", "That happens at the low doses, where the plants vary less."),
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="markov">A radius for any errors</h2>

    The theorems of lessons 3 and 4 do not use normality, so **both covariances stay exactly right** for any errors
    with a finite $\Sigma$. But a region also needs a radius, and lesson 5 took that from the normal
    distribution. So the coverage can be wrong.
    """)


@app.cell
def _():
    _levels = [50, 60, 70, 80, 90, 95, 99]
    region_level = ui.Scrubber("Level of the region", _levels, start=95, symbol="level", unit="%")
    region_shape = mo.ui.dropdown(["skewed", "heavy-tailed", "normal"], "skewed", label="Errors")
    region_draws = ui.Draws("Experiments", start=1000)
    ui.lab(
        region_level,
        region_draws,
        region_shape,
        hint="The corrected radius comes from simulating the true errors. Compare the coverage with "
        "the level at 50% and at 99%.",
    )
    return region_draws, region_level, region_shape


@app.cell
def _(Sigma, X, errors_in, middle, region_draws, region_level, region_shape, sigma):
    _levels, _shape, _seed = region_level.grid / 100, region_shape.value, region_draws.seed
    _trials = numeric.trials(
        numeric.non_normal, X, Sigma, [1, middle], _shape, level=_levels, seed=_seed
    )
    _ratios = [t.counted[0, 0] / t.usual.covariance[0, 0] for t in _trials]
    region_level.show(
        figures.error_histogram(_shape, sigma, _levels, seed=0),
        figures.usual_and_corrected(_trials, errors_in),
        numbers=figures.coverages(_trials),
        table={"simulated variance ÷ formula": [f"{ratio:.2f}" for ratio in _ratios]},
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    The right radius depends on the errors' distribution, which we seldom know. **Is any radius always
    large enough?**

    Write $e$ for the prediction error, and $C$ for its covariance. Its squared *Mahalanobis distance* is
    ${d^2 = e\,C^{-1}e^\top}$. A region of radius $r$ covers the new case when ${d^2 \le r^2}$. We can find the
    mean of $d^2$ without normality.
    """)


@app.cell
def _():
    _proof = derive(
        [expect(m.d**2), expect(m.e * m.C.inv() * m.e.T)],
        line(
            trace(m.C.inv() * expect(m.e.T * m.e)),
            "A trace adds up the diagonal. Multiplied out, the two are the same sum.",
        ),
        line(
            [trace(m.C.inv() * m.C), m.q],
            r"$\mathbb{E}[e^\top e] = C$, and the identity has $q$ ones.",
            m.mean_zero,
            m.covariance_C,
        ),
    )
    ui.derivation("The squared distance d² averages q", _proof)


@app.cell
def _(Sigma):
    ui.box(
        "theorem",
        "Markov’s inequality",
        r"""
        If a random number $Z$ is never negative, then for every $a > 0$,

        $$P(Z \ge a) \le \mathbb{E}[Z]/a$$

        Take $Z = d^2$, which has mean $q$, and $a = q/0.05$. Then ${P(d^2 \ge a) \le 0.05}$.

        So with $\Sigma$ known, the region with ${r^2 = q/0.05}$ has coverage of at least 95%, whatever the
        errors' distribution. Here that is $r^2 = <safe>$. Normal errors need only $<normal>$.
        """,
        safe=Sigma.rows / 0.05,
        normal=numeric.radius2(0.95, Sigma.rows, None),
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="weights">Weighted least squares</h2>

    Suppose that $\Sigma_i = v_i\Sigma$, and that she knows each $v_i$. Put them on the diagonal of a
    matrix $D$. **Weighted least squares** divides each squared residual by its $v_i$, so that noisy plants
    count for less.

    $$\hat B = (X^\top D^{-1}X)^{-1}X^\top D^{-1}Y$$

    The mean then has covariance $\blue{h_0\Sigma}$, now with ${h_0 = x_0(X^\top D^{-1}X)^{-1}x_0^\top}$.
    A new case has ${\orange{(v_0 + h_0)\Sigma}}$. **You must supply** $v_0$: the fit cannot.
    """)


@app.cell
def _(doses, top, variance_ratio):
    _grid = ui.grid_around(doses, through=top, steps=8, past=0).clip(doses.min())
    dose = ui.Scrubber("Dose x₀ in the weighted fit", _grid, start=top, observed=doses)
    dose_draws = ui.Draws("Experiments", start=1000)
    ui.lab(
        dose,
        dose_draws,
        hint=f"The variance ratio is {ui.in_figures(variance_ratio)}. Both regions use the weighted fit, "
        "but the usual one takes v₀ to be 1. At which dose do they agree?",
    )
    return dose, dose_draws


@app.cell
def _(Sigma, X, at, dose, dose_draws, doses, errors_in, variance_ratio, variances):
    _v, _v0 = variances(variance_ratio, doses), variances(variance_ratio, dose.grid)
    _trials = numeric.trials(
        numeric.weighted, X, Sigma, _v, x0=at(dose.grid), v0=_v0, seed=dose_draws.seed
    )
    dose.show(
        figures.heights_spanned(dose.grid, _trials),
        figures.usual_and_corrected(_trials, errors_in, Sigma),
        numbers={"v₀": [f"{v:.2f}" for v in _v0], **figures.coverages(_trials)},
    )


@app.cell
def _():
    _X, _D, _C = mat.X, mat.D, mat.C
    _proof = derive(
        [Sum(mat.w[i] ** 2 * mat.v[i], i), mat.w * _D * mat.w.T],
        line(
            mat.x0 * _C * _X.T * _D.inv() * _D * _D.inv() * _X * _C * mat.x0.T,
            r"Now $w = x_0CX^\top D^{-1}$, where $C = (X^\top D^{-1}X)^{-1}$.",
            mat.weighted_fit,
        ),
        line(mat.x0 * _C * _X.T * _D.inv() * _X * _C * mat.x0.T, "$D$ cancels with its inverse."),
        line(
            mat.x0 * (_X.T * _D.inv() * _X).inv() * mat.x0.T,
            r"$C$ cancels with $X^\top D^{-1}X$. Compare lesson 3.",
        ),
    )
    ui.derivation("The weighted fit’s multiplier for the mean", _proof)


@app.cell
def _(doses, top, w):
    pot_guess = ui.guess(
        "A new plant at dose <top> shares a pot with <her> old plant at that dose. They compete: when one is "
        "tall, the other is short. What happens to the error in predicting the new one?",
        ui.wrong(
            "It stays the same.",
            "Their errors have opposite signs, and the old plant has weight <share> in the fitted mean.",
        ),
        ui.wrong(
            "It shrinks.",
            "We subtract the fit from the new plant, so errors cancel when they have the *same* sign.",
        ),
        ui.right(
            "It grows.",
            "A tall old plant raises the fit in the same experiments in which the new plant is short.",
        ),
        top=ui.in_figures(top),
        her="her" if sum(doses == top) == 1 else "an",
        share=f"{w[doses.argmax()]:.2g}",
    )
    ui.headed("A new case correlated with the sample", "dependence", pot_guess)
    return (pot_guess,)


@app.cell
def _(doses, pot_guess, top, w):
    pot = ui.Scrubber("Correlation in the pot", ui.grid(-0.9, 0.9, 0.15), start=-0.9, symbol="c")
    _plants = {f"dose {ui.in_figures(dose)}": k for k, dose in enumerate(doses)}
    _least = "no" if np.isclose(w, 0).any() else "the least"
    neighbour = mo.ui.dropdown(
        _plants, value=f"dose {ui.in_figures(top)}", label="The old plant in the pot has"
    )
    pot_draws = ui.Draws("Experiments", start=1000)
    ui.lab(
        pot,
        pot_draws,
        neighbour,
        hint="*c* is the correlation of the two plants' errors. Make it positive. "
        f"Then find the old plant that makes {_least} difference.",
        settles=pot_guess,
    )
    return neighbour, pot, pot_draws


@app.cell
def _(Sigma, X, errors_in, neighbour, pot, pot_draws, top):
    # Each row has the new plant's correlation with every old plant. Only its neighbour's is not 0.
    _c = np.zeros((len(pot.grid), X.rows))
    _c[:, neighbour.value] = pot.grid
    _trials = numeric.trials(numeric.correlated, X, Sigma, [1, top], c=_c, seed=pot_draws.seed)
    pot.show(
        figures.correlated_errors(_trials, neighbour.value, pot.grid),
        figures.usual_and_corrected(_trials, errors_in, Sigma),
        numbers=figures.coverages(_trials),
    )


@app.cell
def _(pot_guess):
    ui.verdict(pot_guess)


@app.cell
def _(top, w):
    ui.md(
        r"""
        Suppose that $\operatorname{Cov}(\varepsilon_0, U_i) = c_i\Sigma$, so the new error has correlation
        $c_i$ with the error of case $i$. Such errors exist only if
        $\sum_i c_i^2 \le 1$.

        Each correlation matters in proportion to that case's weight. At dose <top>,

        $$w = <w>$$
        """,
        top=ui.in_figures(top),
        w=w.round(10),
    )


@app.cell
def _():
    _proof = derive(
        [Cov(m.Y0 - m.x0 * m.B_hat), Cov(m.e0 - m.V)],
        line(
            (1 + m.h0) * m.Sigma - Cov(m.e0, m.V) - Cov(m.V, m.e0),
            "As in lesson 4, but the cross terms stay.",
            m.independent,
            m.same_noise,
            together(m.new_same_noise),
        ),
        line(
            (1 + m.h0) * m.Sigma - 2 * Sum(m.w[i] * m.c[i], i) * m.Sigma,
            r"$V = {\textstyle\sum_i} w_iU_i$, the fitted mean's error.",
            m.correlated,
        ),
        line((1 + m.h0 - 2 * Sum(m.w[i] * m.c[i], i)) * m.Sigma, r"Take out $\Sigma$."),
    )
    ui.derivation("The correction for a correlated new case", _proof)


@app.cell
def _():
    your_turn = ui.TypedQuestion(problems.SHARED_POT, "prediction_multiplier")
    your_turn


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="estimable">A rank-deficient design</h2>

    The feed is a liquid, so every plant got as much water as feed. Use both as predictors. Two
    columns of $X$ are equal, so its **rank**, the number of columns that it really needs, is less
    than $p$. Then $X^\top X$ has no inverse.

    Software uses a **generalised inverse** $G$, any matrix with
    $X^\top X\,G\,X^\top X = X^\top X$. There are many. One drops water, and another drops feed.
    All fit her plants equally well.

    The mean at $x_0$ is **estimable** if they all agree about it.
    """)


@app.cell
def _(X, doses, x0):
    X_with_water = X.row_join(X[:, 1])  # each plant got as much water as feed
    _grid = ui.grid_around(doses, through=x0[1], steps=16, past=0)
    # The water starts far from the feed, so that the two fits disagree.
    _low, _high = _grid[len(_grid) // 4], _grid[-len(_grid) // 4]
    _away = _low if x0[1] > doses.mean() else _high
    water = ui.Scrubber("Water in x₀", _grid, start=_away, symbol="water", observed=doses)
    water_draws = ui.Draws("Experiments", start=1000)
    ui.lab(
        water,
        water_draws,
        hint=f"Feed stays at {ui.in_figures(x0[1])}. Move the water until the two fits agree. Each dot is one "
        "experiment's fitted mean, and each region is centred on its dots' long-run average.",
    )
    return X_with_water, water, water_draws


@app.cell
def _(B, B_feed, Sigma, X_with_water, doses, water, water_draws, x0):
    _B = np.array(sp.Matrix([B[0, :], B_feed, B[1, :] - B_feed]), dtype=float)
    _x0 = np.array([[1, x0[1], amount] for amount in water.grid], dtype=float)

    def _at_each_x0(experiment, column):
        return numeric.trials(
            experiment, X_with_water, _B, Sigma, column, x0=_x0, seed=water_draws.seed
        )

    _dropped = {"drop water": 2, "drop feed": 1}  # each fit leaves out this column of X
    _regions, _fitted, _coverages = [], [], {}
    for _name, _column in _dropped.items():
        _results = _at_each_x0(numeric.without_column, _column)
        _regions.append([region for region, _ in _results])
        _coverages[f"{_name}: coverage"] = [share for _, share in _results]
        _fitted.append(_at_each_x0(numeric.fitted_without_column, _column))
    _outcomes = ["height (cm)", "days to flower"]
    water.show(
        figures.equal_predictors(doses, x0[1], water.grid),
        figures.rival_fits(list(_dropped), _regions, _x0 @ _B, _outcomes, _fitted),
        numbers=_coverages,
    )


@app.cell
def _(X_with_water):
    _d = singular(X_with_water)
    _proof = derive(
        _d.x0 * _d.B_hat,
        line(
            _d.x0 * _d.G * _d.X.T * _d.Y,
            r"A generalised inverse $G$ replaces $(X^\top X)^{-1}$.",
            _d.least_squares,
        ),
        line(_d.z * _d.X * _d.G * _d.X.T * _d.Y, "$x_0 = zX$ for some row $z$.", _d.estimable),
        line(
            _d.z * _d.Y_hat,
            r"Every $G$ gives the same fitted values $\hat Y$.",
            _d.generalised_inverse,
        ),
    )
    ui.derivation("An estimable x₀ gets one answer", _proof)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// admonition | Only an estimable mean has an answer

    If $x_0$ is a combination of the rows of $X$, both formulas are right, and every $G$ gives the same

    $$h_0 = x_0\,G\,x_0^\top$$

    Count the degrees of freedom as $n$ minus the rank of $X$. Any other $x_0$ has **no** corrected
    formula. Whatever number the software prints, the data cannot give the answer.
    ///
    """)


@app.cell
def _():
    ui.question(
        "The columns of $X$ are an intercept, a dose that varies, and twice that dose. At which $x_0$ "
        "is the mean estimable?",
        ui.wrong(
            "$(1, 3, 3)$", "Its third entry is not twice its second, so fits disagree about it."
        ),
        ui.right("$(1, 3, 6)$", "It keeps the relation that every row of $X$ keeps."),
        ui.wrong(
            r"None, since $X^\top X$ has no inverse.",
            "The coefficients are not unique, but some means are.",
        ),
    )


@app.cell
def _():
    ui.footer("assumptions")


if __name__ == "__main__":
    app.run()
