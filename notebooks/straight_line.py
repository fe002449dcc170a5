import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Lesson 1: One line, two questions")

with app.setup:
    import numpy as np

    from mvlesson import exact, ui
    from mvlesson.bundled import dataset
    from mvlesson.exact.line import LINE
    from mvlesson.figures import bands, trials
    from mvlesson.lesson.exact import (
        Cov,
        Sum,
        Var,
        blue,
        brackets,
        derive,
        i,
        line,
        one,
        orange,
        square_brackets,
        together,
        written_out,
    )
    from mvlesson.numeric import Share, fit, quantiles, repeat
    from mvlesson.practice.lessons import TEN_CARS
    from mvlesson.shared import shared
    from mvlesson.simulations.intervals import averages, content, growing, hold, intervals
    from mvlesson.ui import tools
    from mvlesson.ui.points import Column, Points, line_working


@app.cell
def _():
    ui.header("straight-line")


@app.cell
def _():
    speed, distance = dataset("cars")["speed"], dataset("cars")["dist"]
    X = np.column_stack([np.ones(len(speed)), speed])
    model = fit(X, distance)
    at_21 = model.at([1, 21])
    speeds = ui.grid(0, 30, 0.5)
    labels = ["speed x₀ (mph)", "stopping distance (ft)"]

    def resample(count, seed):
        """Take the cars' line for the truth. Draw fresh samples, each with a new car at 21 mph."""
        return shared(repeat, X, model.coefficients, model.S, [1, 21], count, seed=seed)

    return at_21, distance, labels, model, resample, speed, speeds


@app.cell
def _(at_21, model):
    ui.md(
        r"""
        In the 1920s, <n> cars braked from different speeds, and each stopping distance was measured.
        A straight line fitted to them gives **<fitted> feet** at 21 mph. Two people want that number.

        - A road engineer asks for the <b class="mean">mean</b>: how far do cars take to stop from
          21 mph, on average?
        - A driver asks about a <b class="new">new case</b>: how far will my car take, this time?
        """,
        n=model.n,
        fitted=f"{at_21.fitted[0]:.0f}",
    )


@app.cell
def _(at_21):
    ui.guess(
        "Both are told “<fitted> feet, give or take a margin of error”. How do their margins compare?",
        ui.wrong(
            "They are equal: it is the same fitted value.",
            "One number answers two questions. The engineer's margin is <mean> feet, the driver's <new>.",
        ),
        ui.right(
            "The driver's is larger: he has only one car.",
            "<new> feet against <mean>. Cars' quirks cancel in an average, but not in one car.",
        ),
        ui.wrong(
            "The engineer's is larger: she speaks for every car.",
            "Cars' quirks cancel in an average. Her margin is <mean> feet, the driver's <new>.",
        ),
        fitted=f"{at_21.fitted[0]:.0f}",
        mean=f"{bands.margin(at_21.mean):.1f}",
        new=f"{bands.margin(at_21.new):.1f}",
    )


@app.cell
def _(speed, speeds):
    x0 = ui.Scrubber("Speed x₀", speeds, start=21, unit="mph", observed=speed)
    ui.lab(
        x0,
        hint="Each dot is a car. Drag x₀, the speed in question. Where are the margins smallest? "
        "Do not trust the line below zero feet, or in the grey, beyond the speeds tested.",
    )
    return (x0,)


@app.cell
def _(distance, labels, model, speed, speeds, x0):
    _points = [model.at([1, x]) for x in speeds]
    _plane = shared(bands.plane, labels, speeds, _points, distance)
    _margins = bands.both_margins(_points, label_at=26)
    x0.show(
        shared(bands.along_x, _plane, speeds, _points, np.column_stack([speed, distance]), speed),
        shared(bands.margins, [labels[0], "give or take (ft)"], speeds, _margins, speed),
        numbers=bands.numbers(_points, "ft"),
    )


@app.cell
def _(model):
    ui.guess(
        "Now test 10,000 cars in place of <n>. What happens to the two bands?",
        ui.right(
            "Only one closes in on the line.",
            "The mean's. More cars pin down the line, but make the next car no more like the average.",
        ),
        ui.wrong(
            "Both close in on the line.",
            "Only the mean's. Even with a perfect line, one car's margin is <floor> feet.",
        ),
        ui.wrong(
            "Neither changes much.", "More cars pin down the line, so the mean's band closes."
        ),
        anchor="more-data",
        n=model.n,
        floor=f"{quantiles.t_quantile(0.95, None) * model.S.item() ** 0.5:.0f}",
    )


@app.cell
def _():
    n = ui.Scrubber(
        "Number of cars n", [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000], 50, symbol="n"
    )
    new_cars = ui.draw_again()
    ui.lab(
        n,
        new_cars,
        hint="One simulated sample as it grows; up to 600 cars are drawn. The numbers are for "
        "21 mph. Drag n to the far end.",
    )
    return n, new_cars


@app.cell
def _(labels, model, n, new_cars):
    _x = ui.grid(4, 25, 1)
    _cases, _fits = shared(growing, model, _x, n.grid, new_cars.value)
    _at_21 = [points[list(_x).index(21)] for points in _fits]
    _truth = model.predict(np.column_stack([np.ones(len(_x)), _x]))[:, 0]
    _axes = ["number of cars n", "give or take at 21 mph (ft)"]
    n.show(
        shared(bands.by_sample, labels, _x, _truth, _fits, _cases),
        shared(bands.margins, _axes, n.grid, bands.both_margins(_at_21, label_at=7), log=True),
        numbers=bands.numbers(_at_21, "ft"),
    )


@app.cell
def _():
    ui.section(
        "The model",
        "model",
        r"""
        There are $n$ cases. Case $i$ has an *explanatory variable* $x_i$, its speed, and a *response*
        $y_i$, its distance.

        $$y_i = \alpha + \beta x_i + \varepsilon_i$$

        The true line's intercept $\alpha$ and slope $\beta$ are *parameters*: fixed, but unknown. The
        random *error* $\varepsilon_i$ is how far the case lies from that line.

        We assume that the errors are independent, with mean zero and one variance, $\sigma^2$. We
        treat the $x_i$ as fixed.
        """,
    )


@app.cell
def _():
    ui.md(r"""
    A hat means “estimated”. Least squares gives $\hat\alpha$ and $\hat\beta$, and so the **fitted
    value** at a chosen speed $x_0$:

    $$\hat y_0 = \hat\alpha + \hat\beta x_0$$

    - As a <b class="mean">mean response</b>, it estimates $\alpha + \beta x_0$, the average of all cars
      at that speed. That average is written $\mathbb{E}(y \mid x_0)$.
    - As a <b class="new">predicted response</b>, it guesses ${y_0 = \alpha + \beta x_0 + \varepsilon_0}$,
      one new car with an error $\varepsilon_0$ of its own.
    """)


@app.cell
def _():
    ui.section(
        "Two variances",
        "variance",
        r"""
        Another sample would give another line. Write $\bar x$ for the mean speed, and
        ${S_{xx} = \sum (x_i - \bar x)^2}$ for the speeds' spread. The theory of least squares gives

        $$\operatorname{Var}(\hat\alpha) = \frac{\sigma^2\sum x_i^2}{nS_{xx}} \qquad\allowbreak
        \operatorname{Var}(\hat\beta) = \frac{\sigma^2}{S_{xx}} \qquad\allowbreak
        \operatorname{Cov}(\hat\alpha, \hat\beta) = -\frac{\sigma^2\bar x}{S_{xx}}$$

        Each variance, Var, says how much an estimate varies between samples. The covariance, Cov, is
        negative here: a line that is too steep tends to start too low.
        """,
    )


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
            r"Put in $\bar x = \frac{1}{n}\sum x_i$.",
            one.mean_of_x,
        ),
        line(Sum(_x**2) - one.n * one.x_bar**2, r"Put in $\sum x_i = n\bar x$.", one.mean_of_x),
    )
    ui.derivation("1. An identity for the spread", _proof)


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
            "Put in the three formulas.",
            one.least_squares,
        ),
        line(
            one.sigma**2 / one.Sxx * (one.Sxx / one.n + _bar**2 + _x0**2 - 2 * _x0 * _bar),
            r"By the identity, $\sum x_i^2 = S_{xx} + n\bar x^2$.",
            one.identity,
        ),
        line(
            one.sigma**2 * (1 / one.n + (_x0 - _bar) ** 2 / one.Sxx),
            "The last three terms make a square. Call the large bracket $h_0$.",
        ),
    )
    ui.derivation("2. The variance of the mean response", mean_variance)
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
            "The new car had no part in the fit, so the covariance is zero.",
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
    ui.derivation("3. The variance of a new car's miss", prediction_variance)
    return (prediction_variance,)


@app.cell
def _(mean_variance, prediction_variance):
    ui.box(
        "theorem",
        "Theorem: one fitted value, two variances",
        r"""
        $${<mean>} \qquad\allowbreak {<new>}$$

        $$<h0>$$

        $h_0$ is called the *leverage* of $x_0$. Its first term is doubt about the line's height. Its
        second is doubt about the slope, and grows away from $\bar x$. The extra 1 is the new
        case's own noise.
        """,
        anchor="theorem",
        mean=mean_variance.theorem(blue(one.h0 * one.sigma**2)),
        new=prediction_variance.theorem(orange((1 + one.h0) * one.sigma**2)),
        h0=derive(one.h0).theorem(1 / one.n + (one.x0 - one.x_bar) ** 2 / one.Sxx),
    )


@app.cell
def _():
    ui.md(r"""
    That is why only one band closed. As $n$ grows, so does $S_{xx}$, and $h_0$ falls to zero:

    $$\mean{h_0\,\sigma^2 \to 0} \qquad\allowbreak \new{(1 + h_0)\,\sigma^2 \to \sigma^2}$$

    You have met this before. A sample's mean has variance $\sigma^2/n$, which more data shrinks. The
    population's own variance, $\sigma^2$, stays as it is.
    """)


@app.cell
def _():
    ui.section(
        "From variances to intervals",
        "intervals",
        r"""
        Nobody knows $\sigma^2$. Its estimate $s^2$ is the sum of the squared *residuals*, the gaps
        from the fitted line, divided by $n - 2$ because two coefficients were fitted. With normal
        errors, the 95% intervals are

        $$\mean{\hat y_0 \pm t\sqrt{h_0\,s^2}} \qquad\allowbreak \new{\hat y_0 \pm t\sqrt{(1 + h_0)\,s^2}}$$

        They are the <b class="mean">confidence interval</b> and the wider <b class="new">prediction
        interval</b>. The multiplier $t$ leaves 2.5% in each tail of Student's distribution on
        ${n - 2}$ degrees of freedom. For 90% intervals, leave 5%. The promise is for one $x_0$, not
        for a whole band at once.
        """,
    )


@app.cell
def _(speeds):
    own_x0 = ui.Scrubber("Speed x₀ in the worked example", speeds, start=22, unit="mph")
    points = Points(
        Column("speeds", "mph", speeds[-1], start="8, 12, 16, 20, 24"),
        Column("distances", "ft", 500, start="16, 20, 32, 32, 70"),
    )
    ui.lab(
        own_x0,
        points,
        hint="**Worked example:** five of the cars. Bunch the speeds together, or add a stray car, "
        "and refit. The working that follows changes too.",
        follows=True,
    )
    return own_x0, points


@app.cell
def _(labels, own_x0, points, speeds):
    _x, _y = points.xy
    _model = fit(np.column_stack([np.ones(len(_x)), _x]), _y)
    _points = [_model.at([1, x]) for x in speeds]
    _plane = shared(bands.plane, labels, speeds, _points, np.r_[_y, -70, 130])
    _margins = bands.both_margins(_points, label_at=round(2 * _x.mean()))
    own_x0.show(
        shared(bands.along_x, _plane, speeds, _points, np.column_stack([_x, _y]), _x),
        shared(bands.margins, [labels[0], "give or take (ft)"], speeds, _margins, _x),
        numbers=bands.numbers(_points, "ft"),
    )


@app.cell
def _(own_x0, points):
    _x, _y = (exact.row(*column) for column in points.xy)
    _t = exact.rational(round(quantiles.t_quantile(0.95, len(_x) - 2), 5))
    _worked = exact.work(LINE, {"x": _x, "y": _y, "x_at": exact.rational(own_x0.at), "t": _t})
    line_working(_worked)


@app.cell
def _(at_21, model):
    _t = quantiles.t_quantile(0.95, model.df)
    ui.guess(
        "What does “95%” promise? Suppose that the line fitted to all <n> cars is the truth. We draw a "
        "fresh sample, and then a new car at 21 mph. How often does the 95% interval **for the mean** "
        "hold that car?",
        ui.wrong("Hardly ever.", "More often than that: <caught> of the time. But not 95%."),
        ui.right(
            "About a third of the time.",
            "<caught>. Each interval keeps its promise only for its own target.",
        ),
        ui.wrong("About 80% of the time.", "Far less: <caught>. It was never aimed at a car."),
        ui.wrong(
            "95% of the time.",
            "It holds the true *mean* 95% of the time, and the new car only <caught>.",
        ),
        anchor="coverage",
        n=model.n,
        caught=f"{quantiles.level_of(_t**2 * at_21.h0 / (1 + at_21.h0), 1, model.df):.1%}",
    )


@app.cell
def _():
    draws = ui.Draws("Samples", start=trials.RUNGS)
    return (draws,)


@app.cell
def _(draws, labels, resample):
    _samples = resample(draws.count, draws.seed)
    _mean, _new = intervals(_samples, _samples.h0), intervals(_samples, 1 + _samples.h0)
    ui.lab(
        ui.picture(
            *shared(trials.ladders, _samples, labels[1]),
            numbers={
                "mean’s interval holds the truth": Share.of(hold(_mean, _samples.truth)),
                "mean’s interval holds the car": Share.of(hold(_mean, _samples.new)),
                "new case’s interval holds the car": Share.of(hold(_new, _samples.new)),
            },
        ),
        draws,
        hint="Each row is one sample's interval, with its new car; × is outside. "
        "Add 1,000; the ± is then the simulation's standard error.",
    )


@app.cell
def _():
    ui.guess(
        "You have just one sample, and so one 95% **prediction** interval. What share of all future "
        "cars at 21 mph will it hold?",
        ui.wrong(
            "Exactly 95%.",
            "Your line is a little off, and so is your $s$. The share is 95% only on average over samples.",
        ),
        ui.wrong(
            "Perhaps more than 95%, but never less.",
            "Many samples fall short. A promise like that needs a wider *tolerance interval*.",
        ),
        ui.right(
            "Perhaps 90%, or even less.",
            "Or perhaps 98%. The 95% is an average over samples, and you cannot tell which kind yours is.",
        ),
    )


@app.cell
def _():
    own_draws = ui.Draws("Samples")
    return (own_draws,)


@app.cell
def _(labels, own_draws, resample):
    _samples = resample(own_draws.count, own_draws.seed)
    _held = content(_samples)
    _error = f" ± {_held.std(ddof=1) / len(_held) ** 0.5:.2%}" if len(_held) > 25 else ""
    ui.lab(
        ui.picture(
            *shared(trials.own_shares, _samples, labels[1]),
            numbers={
                "the latest interval holds": f"{_held[-1]:.1%}",
                "the average interval holds": f"{_held.mean():.2%}{_error}",
                "intervals that hold under 95%": Share.of(_held < 0.95),
            },
        ),
        own_draws,
        hint="In a simulation we know all future cars, so we can count what each interval holds. "
        "Add a few samples, then 1,000.",
    )


@app.cell
def _():
    ui.guess(
        r"A firm will test $m$ new cars at 21 mph, and wants to predict their **average** distance. "
        r"For one car the error has variance $(1 + h_0)\,\sigma^2$. What is it for the average?",
        ui.wrong(
            r"$(1 + h_0)\,\sigma^2/m$",
            "That divides the line's error too, but all the cars share it. The interval is too narrow.",
        ),
        ui.wrong(
            r"$h_0\,\sigma^2$", "That is for the average of *all* cars. A few still have noise."
        ),
        ui.right(r"$(1/m + h_0)\,\sigma^2$", "Only the cars' own noise averages out."),
    )


@app.cell
def _():
    m = ui.Scrubber("New cars m", [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100], 1, symbol="m")
    new_fleets = ui.draw_again()
    ui.lab(
        m,
        new_fleets,
        hint="Each of 10,000 fresh samples predicts the average of m new cars. Raise m: which "
        "multiplier of σ² stays at 95%?",
    )
    return m, new_fleets


@app.cell
def _(m, model, new_fleets, resample):
    _samples = resample(10_000, new_fleets.value)
    _averages = shared(averages, _samples, m.grid, new_fleets.value)
    _m, _h0 = m.grid, _samples.h0
    _rules = {"1/m + h₀": 1 / _m + _h0, "(1 + h₀)/m": (1 + _h0) / _m, "h₀": 0 * _m + _h0}
    _ts = quantiles.t_quantile(0.95, model.df) * model.S.item() ** 0.5
    m.show(*shared(trials.rival_rules, _samples, _m, _averages, _rules, _ts))


@app.cell
def _():
    ui.section(
        "The average of m new cases",
        "average-of-m",
        r"""
        Write $\bar y_0$ for that average. The cars' own errors are independent, so their average has
        variance $\sigma^2/m$. But one fitted line serves them all, and its error does not average away.

        $$\operatorname{Var}(\bar y_0 - \hat y_0) = \Bigl(\new{\frac{1}{m}} + \mean{h_0}\Bigr)\sigma^2$$

        This joins our two questions. With $m = 1$ it is the driver's. As $m$ grows without limit, it
        becomes the engineer's.
        """,
    )


@app.cell
def _():
    ui.section(
        "Any number of predictors",
        "general-form",
        r"""
        Give a matrix $X$ a row per case and $p$ columns, one per coefficient $\beta_j$; the intercept's
        is all ones. The estimates' variances and covariances fill the matrix
        ${\operatorname{Cov}(\boldsymbol{\hat\beta}) = \sigma^2(X^\top X)^{-1}}$, where $\top$ means
        transpose. At a new row $\mathbf{x}_0$ the fitted value is ${\hat y_0 = \sum_j x_{0j}\hat\beta_j}$, so

        $$\operatorname{Var}(\hat y_0) = {\textstyle\sum_j\sum_k}\, x_{0j}
        \operatorname{Cov}(\hat\beta_j, \hat\beta_k)\, x_{0k}
        = \mathbf{x}_0\,[\sigma^2(X^\top X)^{-1}]\,\mathbf{x}_0^\top$$

        A new case still adds $\sigma^2$. Both $s^2$ and $t$ now have $n - p$ degrees of freedom.
        """,
    )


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


@app.cell
def _():
    def _in_numpy(print):
        x, y = dataset("cars")["speed"], dataset("cars")["dist"]
        n, x0 = len(x), 21

        beta, alpha = np.polyfit(x, y, 1)
        s2 = np.sum((y - alpha - beta * x) ** 2) / (n - 2)
        h0 = 1 / n + (x0 - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)
        t = quantiles.t_quantile(0.95, n - 2)
        for k in (h0, 1 + h0):  # the mean, then a new car
            margin = t * np.sqrt(k * s2)
            print(np.round(alpha + beta * x0 + [0, -margin, margin], 2))

    ui.numpy_listing(_in_numpy)


@app.cell
def _():
    ui.r_listing("""
    model <- lm(dist ~ speed, data = cars)
    at <- data.frame(speed = 21)

    round(predict(model, at, interval = "confidence")[1, ], 2)  # the mean
    round(predict(model, at, interval = "prediction")[1, ], 2)  # a new car
    """)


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
            "A covariance ignores means. It asks whether two quantities vary together.",
        ),
        ui.wrong("The sample is large enough to ignore it.", "It is zero even when $n = 3$."),
        label="Question 1 of 2",
    )


@app.cell
def _():
    your_turn = tools.TypedQuestion(TEN_CARS, "prediction_var", label="Question 2 of 2")
    your_turn


@app.cell
def _():
    ui.box(
        "takeaway",
        "Takeaway",
        r"""
        One fitted value answers two questions. For the mean its error has variance
        $\mean{h_0\sigma^2}$, which data can shrink. For a new case it has ${\new{(1 + h_0)\sigma^2}}$, which
        never falls below $\sigma^2$. Ask which one is wanted before you give an interval.

        To read more: Draper and Smith, *Applied Regression Analysis*, third edition (Wiley, 1998).
        """,
    )


@app.cell
def _():
    ui.footer("straight-line")


if __name__ == "__main__":
    app.run()
