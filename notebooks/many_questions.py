import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Lesson 8: Many questions at once")

with app.setup:
    import marimo as mo
    import numpy as np
    import sympy as sp

    from mvlesson.lesson import exact, figures, numeric, problems, ui
    from mvlesson.lesson.exact import (
        Cov,
        Step,
        Var,
        called,
        derive,
        fact,
        line,
        many,
        number,
        one,
        s,
        sqrt,
        together,
        written_out,
    )


@app.cell
def _():
    ui.header("many-questions")


@app.cell
def _():
    # The givens. All that follows is worked from these.
    _cars = numeric.dataset("mtcars")
    x, y = _cars["wt"], 100 / _cars["mpg"]  # gallons for 100 miles
    weights = [2, 3, 4]  # of the cars that we ask about
    assert len(set(weights)) == len(weights) > 1, "Ask about two or more different weights."
    return weights, x, y


@app.cell
def _(weights, x, y):
    X = np.column_stack([np.ones(len(x)), x])
    X0 = sp.Matrix([[1, weight] for weight in weights])
    model = numeric.fit(X, y)
    cases, g, last = model.at_each(X0), len(weights), weights[-1]

    t = numeric.two_sided_t(0.95, model.df)
    F = numeric.f_quantile(0.95, model.p, model.df)
    W = numeric.scheffe(0.95, model.p, model.df)
    whole_line = numeric.scheffe_level(t, model.p, model.df)  # the pointwise band's coverage

    grid, axis = ui.grid_around(x, through=last, past=0.3), "weight (1,000 lb)"

    # The first two labs open on a sample that t misses and W covers.
    run = 3000
    opening = numeric.fitted_lines(model, x, run, seed=0).near_miss(grid, t, W, after=500)
    return F, W, X, X0, axis, cases, g, grid, last, model, opening, run, t, whole_line


@app.cell
def _(model):
    ui.md(
        r"""
        A magazine fits a straight line to <n> cars. It predicts the fuel that a car uses, in gallons
        for 100 miles, from its weight, in thousands of pounds.

        At every weight $x_0$ it draws the 95% *confidence interval* for the
        <b class="mean">mean</b>: the *fitted value* $\pm\, t$ *standard errors* (SE). Together, these
        intervals make the **pointwise** band.

        The editor writes: “We are 95% confident that the true line lies inside this band.”
        **Is she right?**
        """,
        n=model.n,
    )


@app.cell
def _(whole_line):
    first = ui.guess(
        "In what share of samples does the pointwise 95% band cover the whole true line?",
        *ui.estimates(
            whole_line,
            [0.99, 0.95, 0.85, 0.4, 0.05],
            "About {:.0%}.",
            right="<share>. A band can cover the line at one weight and miss it at another.",
            over="Only <share>. Covering every weight is harder than covering one.",
            under="<share>. The intervals share one fitted line, so they often miss together.",
            traps={0.95: "95% is the *coverage* at one weight. For the whole line it is <share>."},
        ),
        share=f"{whole_line:.1%}",
    )
    first
    return (first,)


@app.cell
def _(first, grid, last, opening, run, x):
    weight = ui.Scrubber("Weight x₀", grid, start=last, observed=x)
    draws = ui.Draws("Samples", start=opening, run=run)
    ui.lab(
        weight,
        draws,
        hint="Press Play, and then drag x₀. Which count stays near 95%? A band may also miss beyond the picture.",
        settles=first,
    )
    return draws, weight


@app.cell
def _(axis, draws, grid, model, t, weight, whole_line, x):
    _lines = numeric.fitted_lines(model, x, draws.count, seed=draws.seed)
    weight.show(
        *figures.pointwise_bands(_lines, grid, axis),
        numbers={
            "covers at x₀": [_lines.cover_at(x0, t).towards(0.95) for x0 in grid],
            "covers the whole line": [_lines.cover_line(t).towards(whole_line)] * len(grid),
        },
    )


@app.cell
def _(first):
    ui.verdict(first)


@app.cell
def _(whole_line):
    ui.section(
        "Each 95%, but not all together",
        "family",
        r"""
        Each interval covers its own mean in 95% of samples. But different samples miss at different
        weights, so only <share> cover them all.

        Intervals that we report together are a **family**. Its **joint coverage** is the chance that
        all of them cover at once. **Simultaneous** intervals have a joint coverage of at least 95%.

        To get them, keep the fitted value and its SE. Replace $t$ by a larger **multiplier**, $k$.
        """,
        share=f"{whole_line:.1%}",
    )


@app.cell
def _(W, model, t):
    ui.section(
        "The whole line: Working–Hotelling",
        "working-hotelling",
        r"""
        A fit has $p$ coefficients and $\nu = n - p$ *degrees of freedom*. Let $F(p, \nu)$ be the 0.95
        quantile of the F distribution. The **Working–Hotelling band** is

        $${\hat y_0 \pm W\,\blue{\mathrm{SE}_\text{mean}}} \qquad\allowbreak {W = \sqrt{p\,F(p, \nu)}}$$

        As in lesson 1, ${\mathrm{SE}_\text{mean} = s\sqrt{h_0}}$. With normal errors, this band covers
        the whole line in exactly 95% of samples. So you may choose $x_0$ after you see the data.

        Here $p = <p>$ and $\nu = <df>$, so $W = <W>$ replaces $t = <t>$.
        """,
        p=model.p,
        df=model.df,
        W=f"{W:.3f}",
        t=f"{t:.3f}",
    )


@app.cell
def _(W, opening, run, t):
    _round = ui.grid(round(t, 1) - 0.2, round(W, 1) + 0.4, 0.1)
    _values = np.union1d(_round, np.round([t, W], 3))
    multiplier = ui.Scrubber("Multiplier k", _values, start=W, symbol="k")
    bands = ui.Draws("Samples", start=opening, run=run)
    ui.lab(
        multiplier, bands, hint="Drag k down to t, and back to W. Which curve is at 95% each time?"
    )
    return bands, multiplier


@app.cell
def _(axis, bands, grid, model, multiplier, x):
    lines = numeric.fitted_lines(model, x, bands.count, seed=bands.seed)
    _levels = {k: numeric.scheffe_level(k, model.p, model.df) for k in multiplier.grid}
    multiplier.show(
        *figures.widened_band(lines, grid, axis, multiplier.grid),
        numbers={
            "covers the whole line": [lines.cover_line(k).towards(_levels[k]) for k in _levels]
        },
        table={
            "in the long run": [f"{level:.1%}" for level in _levels.values()],
            "at one x₀": [f"{numeric.level_of(k**2, 1, model.df):.1%}" for k in _levels],
        },
    )
    return (lines,)


@app.cell
def _(g, model):
    ui.section(
        "A few questions: Bonferroni",
        "bonferroni",
        r"""
        Often we need only $g$ intervals, at weights chosen **before** we see the data. The chance that
        any of them misses is at most the sum of their separate chances.

        So let each one miss with chance $0.05/g$. **Bonferroni's multiplier** is the $t$ quantile at
        ${1 - 0.05/(2g)}$. With $g = <g>$ it is $<B>$.

        It works for confidence intervals for <b class="mean">means</b>, and for *prediction intervals*
        for <b class="new">new cases</b>, each with its own SE. The joint coverage is at least 95%.
        """,
        g=g,
        B=f"{numeric.bonferroni(0.95, g, model.df):.3f}",
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="scheffe">Several new cases: Scheffé</h2>

    $W$ is too small to cover many new cases together. All the means depend on the same $p$ coefficients, but every new
    case adds an error of its own. For $g$ new cases, **Scheffé's intervals** put $g$ in place of $p$:

    $$\hat y_0 \pm \sqrt{g\,F(g, \nu)}\;\orange{\mathrm{SE}_\text{new}}$$

    Here ${\mathrm{SE}_\text{new} = s\sqrt{1 + h_0}}$. So means and new cases each have two valid
    multipliers. Neither depends on the observed outcomes. **Calculate both, and use the smaller.**
    """)


@app.cell
def _(g):
    count = ui.Scrubber("Number of intervals g", ui.grid(1, max(10, g), 1), start=g, symbol="g")
    ui.lab(
        count,
        hint="Raise g. When does Working–Hotelling give the shorter intervals? Does Scheffé ever give them?",
    )
    return (count,)


@app.cell
def _(W, count, model):
    _bonferroni = [numeric.bonferroni(0.95, int(each), model.df) for each in count.grid]
    _means = {"Bonferroni": _bonferroni, "Working–Hotelling": [W] * len(count.grid)}
    _new = {
        "Bonferroni": _bonferroni,
        "Scheffé": [numeric.scheffe(0.95, int(each), model.df) for each in count.grid],
    }
    count.show(
        figures.rival_multipliers("For g means", count.grid, _means, new=False),
        figures.rival_multipliers("For g new cases", count.grid, _new, new=True),
        numbers={name: [f"{k:.3f}" for k in ks] for name, ks in (_means | _new).items()},
    )


@app.cell
def _(W, cases, g, last, model, weights):
    _most = max(k for k in range(1, 30) if numeric.bonferroni(0.95, k, model.df) < W)
    _families = {
        "means | Working–Hotelling": cases.working_hotelling(),
        "means | Bonferroni": cases.bonferroni_mean(),
        "new cars | Bonferroni": cases.bonferroni_prediction(),
        "new cars | Scheffé": cases.scheffe_prediction(),
    }
    ui.md(
        r"""
        The magazine asks about <g> weights: <weights>. Here is the interval at weight <last>, from each
        95% family.

        | Family | Method | Interval (gallons) |
        | --- | --- | --- |
        <rows>

        By Bonferroni's method, we are 95% confident that cars of weight <last> use on average between <low> and
        <high> gallons for 100 miles, **and** that the other means are in their intervals too.

        With $\nu = <df>$, Bonferroni's intervals are the shorter for up to <most> means. For new cars
        they are nearly always the shorter.
        """,
        g=ui.in_words(g),
        weights=", ".join(map(ui.in_figures, weights)),
        last=ui.in_figures(last),
        df=model.df,
        most=ui.in_words(_most),
        low=f"{cases.bonferroni_mean()[-1, 0, 0]:.2f}",
        high=f"{cases.bonferroni_mean()[-1, 0, 1]:.2f}",
        rows="\n".join(
            "| {} | {:.2f} to {:.2f} |".format(name, *ends[-1, 0]).replace("-", "−")
            for name, ends in _families.items()
        ),
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="combinations">Totals and differences</h2>

    Some questions combine $g$ cases into **one** number. Write each car as a row, ${(1, \text{weight})}$, and
    stack these rows in $X_0$. Choose a row $c$ of $g$ constants. A total of three has ${c = (1, 1, 1)}$. The third
    case minus the first has ${c = (-1, 0, 1)}$.

    One number needs one interval, so $t$ is right again. But all the predictions come from one fit.
    **They are usually correlated, so their variances do not simply add.**
    """)


@app.cell
def _(last, x):
    _grid = ui.grid_around(x, through=last, past=0)
    # The second weight starts near the first, and further from the centre of the data.
    _near = last + (x.max() - x.min()) / 5 * np.sign(last - x.mean())
    second = ui.Scrubber("Second weight x₀", _grid, start=_near, observed=x)
    pairs = ui.Draws("Samples", start=500, run=2000)
    ui.lab(
        second,
        pairs,
        hint=f"Each dot is one sample. One weight stays at {ui.in_figures(last)}. Move the other. When is the "
        "total's variance less than the two variances added?",
    )
    return pairs, second


@app.cell
def _(last, model, pairs, second, x):
    _lines = numeric.fitted_lines(model, x, pairs.count, seed=pairs.seed)
    _totals = _lines.error(second.grid) + _lines.error(np.array([last]))
    # The errors have mean zero, so the average of their squares so far estimates their variance.
    _counted = (_totals**2).cumsum(axis=0).T / np.arange(1, pairs.count + 1)
    _exact = [model.at_each([[1, last], [1, x0]]).H0 * model.S.item() for x0 in second.grid]
    second.show(
        *figures.two_fitted_means(_lines, last, second.grid),
        numbers={"total's variance, counted": [numeric.Running(each, 3) for each in _counted]},
        table={
            "total's variance": [f"{V.sum():.3f}" for V in _exact],
            "variances added": [f"{V.trace():.3f}" for V in _exact],
        },
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    So combine the rows first: ${x_c = cX_0 = (a, b)}$. For a total, $a$ is the number of cars, and $b$ is their
    total weight. With the fitted intercept $\hat\alpha$ and slope $\hat\beta$, the estimate is
    ${\hat y_c = a\hat\alpha + b\hat\beta}$. That is **one** fitted value, with its own $h_0$, which we call $h_c$.
    """)


@app.cell
def _():
    _a, _b = map(one.constant, "ab")
    _row, _noise = called("x_c", written_out([_a, _b])), one.sigma**2
    y_c = called(r"\hat y_c", _a * one.alpha_hat + _b * one.beta_hat)
    _h = _row * (one.X.T * one.X).inv() * _row.T
    h_c = called("h_c", _a**2 / one.n + (_b - _a * one.x_bar) ** 2 / one.Sxx)
    of_means = derive(
        Var(y_c),
        line(
            _a**2 * Var(one.alpha_hat)
            + _b**2 * Var(one.beta_hat)
            + 2 * _a * _b * Cov(one.alpha_hat, one.beta_hat),
            "This is the variance of a sum.",
        ),
        line(
            (_a**2 / one.n + (_b - _a * one.x_bar) ** 2 / one.Sxx) * _noise,
            "Use the two variances and the covariance from lesson 1, and simplify.",
            one.least_squares,
            one.x_varies,
        ),
        line(
            [_h * _noise, h_c * _noise],
            r"The same in matrices. $X$ has a row ${(1, x_i)}$ for each car of the sample.",
            one.rows_of_X,
            one.identity,
        ),
    )
    ui.derivation("A combination of means", of_means)
    return h_c, of_means, y_c


@app.cell
def _(h_c, y_c):
    _own, _noise = one.random(r"\varepsilon_c"), one.sigma**2
    _c = called("c", written_out([one.constant("c_1"), one.constant("c_2")]))
    _cc = number(_c * _c.T)
    of_new = derive(
        Var(called("y_c", one.mu + _own) - y_c),
        line(
            Var(_own) + Var(y_c) - 2 * Cov(_own, y_c),
            r"The new cars' combination $y_c$ is its mean plus their combined errors, $\varepsilon_c$.",
        ),
        line(
            Var(_own) + Var(y_c),
            "The new cars are independent of the fit, so the covariance is zero.",
            together(
                *(fact(Cov(_own, each), 0) for each in (one.alpha_hat, one.beta_hat)),
                assumption="the new cases are independent of the sample",
            ),
        ),
        line(
            (_cc + h_c) * _noise,
            r"Car $j$ adds $c_j^2\sigma^2$. The sum of the $c_j^2$ is $cc^\top$, which is $g$ for a total.",
            fact(Var(_own), _cc * _noise, "their errors are independent, with constant variance"),
            together(one.least_squares, one.identity),
        ),
    )
    ui.derivation("A combination of new cases", of_new)
    return (of_new,)


@app.cell
def _(of_means, of_new):
    ui.box(
        "theorem",
        "Theorem: any combination of cases",
        r"""
        With ${x_c = cX_0}$ and ${h_c = x_c(X^\top X)^{-1}x_c^\top}$,

        $$<means>$$

        $$<new>$$

        One case with $c = 1$ gives $h_0\sigma^2$ and ${(1 + h_0)\sigma^2}$ again. For an interval, $s^2$
        estimates $\sigma^2$.
        """,
        anchor="theorem",
        means=of_means.theorem(exact.blue(of_means.last)),
        new=of_new.theorem(exact.orange(of_new.last)),
    )


@app.cell
def _(F, X, X0, g, model, t, y):
    steps = [
        Step("x_c", "Combine the rows", s.c * s.X0),
        Step("fitted", "The estimate", number(s.x_c * s.B)),
        Step("h_c", "Its h₀", number(s.x_c * s.XtX_inv * s.x_c.T)),
        Step("mean_se", "Standard error for the means", sqrt(s.h_c * s.s2)),
        Step("cct", "The cars' own noise", number(s.c * s.c.T)),
        Step("prediction_se", "Standard error for new cars", sqrt((s.cct + s.h_c) * s.s2)),
        exact.interval("mean", s.fitted, s.t * s.mean_se, "Interval for the means"),
        exact.interval("prediction", s.fitted, s.t * s.prediction_se, "Interval for new cars"),
    ]
    _X, _y = exact.exactly(sp.Matrix(X)), exact.exactly(sp.Matrix(y))
    _inverse = (_X.T * _X).inv()
    _B = _inverse * _X.T * _y
    _s2 = (_y - _X * _B).dot(_y - _X * _B) / model.df
    givens = {"X0": X0, "XtX_inv": _inverse, "B": _B, "s2": _s2, "t": t, "F": F, "p": model.p}
    total = exact.work(steps, givens | {"c": sp.ones(1, g)})
    ui.section(
        "Worked example: a total",
        "worked-example",
        r"""
        The magazine will drive one new car of each of its <g> weights for 100 miles. Find a 95%
        prediction interval for the total fuel that they use. The fit gives $t = <t>$, $s^2 = <s2>$, and the
        coefficients $\hat B$:

        $${\hat B = <B>} \qquad\allowbreak {(X^\top X)^{-1} = <inverse>}$$
        """,
        g=ui.in_words(g),
        t=f"{t:.3f}",
        s2=_s2,
        B=_B,
        inverse=_inverse,
    )
    return givens, steps, total


@app.cell
def _(total):
    ui.working(total, "x_c", "fitted", "h_c", title="The total, as one row")


@app.cell
def _(total):
    ui.working(total, "cct", "prediction_se", "prediction_interval", title="The new cars' total")


@app.cell
def _(g, total):
    _low, _high = (f"{float(end):.2f}" for end in total["prediction_interval"])
    ui.md(
        "We are 95% confident that the <g> new cars will use between <low> and <high> gallons in total.",
        g=ui.in_words(g),
        low=_low,
        high=_high,
    )


@app.cell
def _(X, X0, model, t, total):
    _X0 = np.array(X0, dtype=float)
    _h = (_X0 @ np.linalg.solve(X.T @ X, _X0.T)).sum()
    _se = np.sqrt((len(_X0) + _h) * model.S.item())
    _ends = model.predict(_X0).sum() + np.array([-t, t]) * _se
    ui.numpy_check(total, h_c=_h, prediction_se=_se, prediction_interval=_ends)


@app.cell
def _(weights):
    _numpy = ui.numpy_listing(
        """
        import numpy as np
        from mvlesson.tables import dataset, qf, qt  # qf and qt are as in R

        cars = dataset("mtcars")
        y = 100 / cars["mpg"]
        X, X0 = np.vander(cars["wt"], 2), np.vander(<weights>, 2)  # rows (x, 1)
        g, df = len(X0), len(X) - 2
        b = np.linalg.solve(X.T @ X, X.T @ y)
        s2 = np.sum((y - X @ b) ** 2) / df
        V = s2 * X0 @ np.linalg.solve(X.T @ X, X0.T)
        W = np.sqrt(2 * qf(0.95, 2, df))
        t, tg = qt(0.975, df), qt(1 - 0.05 / (2 * g), df)
        print((W * np.sqrt(np.diag(V))).round(4))  # margins for means, by Working–Hotelling
        print((tg * np.sqrt(np.diag(V) + s2)).round(4))  # for new cars, by Bonferroni
        print((t * np.sqrt(V.sum() + g * s2)).round(4))  # for their total
        """,
        weights=weights,
    )
    _r = ui.r_listing(
        """
        fit <- lm(100 / mpg ~ wt, data = mtcars)
        X0 <- cbind(1, <weights>)
        g <- nrow(X0); df <- fit$df.residual; s2 <- sigma(fit)^2

        V <- X0 %*% vcov(fit) %*% t(X0)
        W <- sqrt(2 * qf(0.95, 2, df))
        tg <- qt(1 - 0.05 / (2 * g), df)
        round(W * sqrt(diag(V)), 4)                      # means
        round(tg * sqrt(diag(V) + s2), 4)                # new cars
        round(qt(0.975, df) * sqrt(sum(V) + g * s2), 4)  # their total
        """,
        weights=weights,
    )
    ui.listings(_numpy, _r)


@app.cell
def _():
    ui.question(
        "You look at the fitted line, and then pick the two weights that surprise you most. Which "
        "intervals for their means still have a joint coverage of at least 95%?",
        ui.wrong(
            "Two pointwise intervals.",
            "Each covers 95% alone, and only at a weight that was chosen in advance.",
        ),
        ui.wrong("Bonferroni's, with $g = 2$.", "It needs weights chosen before you see the data."),
        ui.right("Working–Hotelling's.", "The band covers every weight, so it covers your two."),
        label="Question 1 of 3",
    )


@app.cell
def _():
    ui.question(
        "With normal errors, can one band of finite width cover every future car, with 95% confidence?",
        ui.wrong(
            r"Yes: use $W$ with $\mathrm{SE}_\text{new}$.",
            "$W$ allows for $p$ coefficients. Each new car adds another error.",
        ),
        ui.right(
            "No: with enough cars, one will fall outside.",
            "Each car has its own chance of falling outside. So the multiplier must grow with $g$.",
        ),
        ui.wrong(
            "Yes, if the sample is large enough.", "More data never removes a car's own noise."
        ),
        label="Question 2 of 3",
    )


@app.cell
def _():
    ui.question(
        r"You predict the **difference** between two new cars of the same weight. What is the variance "
        r"of your error?",
        ui.wrong("$0$", "The fitted means cancel. The two cars' own errors do not."),
        ui.right(
            r"$2\sigma^2$", r"$c = (1, -1)$ gives $cX_0 = 0$, so $h_c = 0$; and $cc^\top = 2$."
        ),
        ui.wrong(
            r"$2(1 + h_0)\sigma^2$",
            "That adds the variances. Both predictions use the same fitted mean, so its error cancels.",
        ),
        label="Question 3 of 3",
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    The next question gives the matrix ${H_0 = X_0(X^\top X)^{-1}X_0^\top}$. From it, ${h_c = cH_0c^\top}$.
    """)


@app.cell
def _():
    your_turn = ui.TypedQuestion(problems.TOTAL_OF_TWO, "prediction_var")
    your_turn


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// admonition | Takeaway
        type: takeaway

    **Several intervals** need a larger multiplier: Working–Hotelling or Bonferroni for means, and
    Scheffé or Bonferroni for new cases.

    **One combination** of cases needs its own variance: $\blue{h_c\sigma^2}$ for means, and
    ${\orange{(cc^\top + h_c)\sigma^2}}$ for new cases.
    ///
    """)


@app.cell
def _():
    ui.going_further(
        "Where W comes from, worked examples of the band and of a difference, and several outcomes."
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="why-w">Where W comes from</h2>

    Let $a$ be the fitted line's error at $\bar x$, and $b$ the error in its slope. At a distance
    $d = x_0 - \bar x$, its error is $a + bd$.

    The band covers the whole line if ${|a + bd|/\mathrm{SE} \le k}$ at the **worst** $x_0$. Lesson 1 gave
    $\mathrm{SE}^2 = s^2h_0$. How large can the squared ratio be?
    """)


@app.cell
def _():
    _a, _b, _s = map(one.constant, "abs")
    _d, _n, _Sxx = called("d", one.x0 - one.x_bar), one.n, one.Sxx
    worst_ratio = derive(
        (_a + _b * _d) ** 2 / (_s**2 * one.h0),
        line((_a + _b * _d) ** 2 / (_s**2 * (1 / _n + _d**2 / _Sxx)), "Lesson 1's $h_0$."),
        line(
            (_n * _a**2 + _Sxx * _b**2) / _s**2
            - (_n * _a * _d - _Sxx * _b) ** 2 / (_n * _Sxx * _s**2 * one.h0),
            "Complete the square. The first term does not depend on $x_0$. What is subtracted is never "
            "negative, and is zero at the worst $x_0$.",
        ),
    )
    ui.derivation("The squared error, in standard errors", worst_ratio)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    So the largest squared ratio is $(na^2 + S_{xx}b^2)/s^2$.

    With normal errors, $a$, $b$ and $s^2$ are independent. The variances of $a$ and $b$ are
    $\sigma^2/n$ and $\sigma^2/S_{xx}$. So the numerator is $\sigma^2$ times a chi-square on 2 degrees of
    freedom, and the ratio is twice an F variable on 2 and $\nu$ degrees of freedom.

    In 95% of samples it is at most $2F(2, \nu)$, which is $W^2$. With $p$ coefficients, the numerator has $p$
    squares.
    """)


@app.cell
def _(X0, givens, last):
    _steps = [
        Step("fitted", "The fitted value", number(s.x0 * s.B)),
        Step("h0", "Leverage", number(s.x0 * s.XtX_inv * s.x0.T)),
        Step("mean_se", "Standard error for the mean", sqrt(s.h0 * s.s2)),
        Step("W", "Working–Hotelling's multiplier", sqrt(s.p * s.F)),
        exact.interval("mean", s.fitted, s.W * s.mean_se),
    ]
    band = exact.work(_steps, givens | {"x0": X0[-1, :]})
    _title = f"The Working–Hotelling band at weight {ui.in_figures(last)}"
    ui.working(band, "mean_se", "W", "mean_interval", title=_title)
    return (band,)


@app.cell
def _(band, last):
    _low, _high = (f"{float(end):.2f}" for end in band["mean_interval"])
    ui.md(
        """
        We are 95% confident that the whole true line is inside the band. At weight <last>, this puts the mean
        between <low> and <high> gallons for 100 miles.
        """,
        last=ui.in_figures(last),
        low=_low,
        high=_high,
    )


@app.cell
def _(W, band, cases):
    ui.numpy_check(band, W=W, mean_interval=cases.working_hotelling()[-1])


@app.cell
def _(cases, g, givens, last, steps, t, weights):
    # The steps are the total's. Only c differs.
    c = [-1, *[0] * (g - 2), 1]
    difference = exact.work(steps, givens | {"c": sp.Matrix([c])})
    _mean, _new = cases.combination(c)
    ui.section(
        "Worked example: a difference",
        "difference",
        r"""
        Compare weight <last> with weight <other>, so ${c = <c>}$. Then ${cX_0 = <row>}$: the intercept
        cancels, and only the slope matters.

        The <b class="mean">means</b> differ by $<estimate> \pm <mean>$ gallons. For
        <b class="new">two new cars</b> it is $<estimate> \pm <new>$. Their own errors add, although we
        subtract the cars, because $cc^\top = 2$.
        """,
        last=ui.in_figures(last),
        other=ui.in_figures(weights[0]),
        c=difference["c"],
        row=difference["x_c"],
        estimate=f"{_mean.centre.item():.2f}",
        mean=f"{t * np.sqrt(_mean.covariance.item()):.2f}",
        new=f"{t * np.sqrt(_new.covariance.item()):.2f}",
    )
    return c, difference


@app.cell
def _(difference):
    ui.working(difference, "h_c", "mean_se", "prediction_se", title="The difference")


@app.cell
def _(difference, last, weights):
    _low, _high = (ui.in_figures(round(float(end), 2)) for end in difference["mean_interval"])
    ui.md(
        """
        We are 95% confident that the mean at weight <last>, minus the mean at weight <other>, is between <low>
        and <high> gallons for 100 miles.
        """,
        last=ui.in_figures(last),
        other=ui.in_figures(weights[0]),
        low=_low,
        high=_high,
    )


@app.cell
def _(c, cases, difference):
    _mean, _new = cases.combination(c)
    ui.numpy_check(difference, mean_interval=_mean.interval(), prediction_interval=_new.interval())


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="several-outcomes">Several outcomes</h2>

    This section uses lessons 3 to 5. With $q$ outcomes, the estimate of a combination is the row $cX_0\hat B$.
    The theorem still holds, with the covariance matrix $\Sigma$ in place of $\sigma^2$.
    """)


@app.cell
def _():
    combined_means = derive(
        Cov(many.c * many.X0 * many.B_hat),
        line(
            Cov(many.w * many.U),
            r"Lesson 3 has $\hat B = B + AU$, with $A = (X^\top X)^{-1}X^\top$. Write $w = cX_0A$.",
        ),
        line(
            number(many.w * many.w.T) * many.Sigma,
            r"Row $i$ of the errors $U$ contributes $w_i^2\,\Sigma$.",
            many.lesson_3,
        ),
        line(
            [
                number(many.c * many.X0 * many.A * many.A.T * many.X0.T * many.c.T) * many.Sigma,
                many.h * many.Sigma,
            ],
            r"$AA^\top = (X^\top X)^{-1}$. Call the number $h_c$: it is $h_0$ for the row $cX_0$.",
        ),
    )
    ui.derivation("Means, for several outcomes", combined_means)
    return (combined_means,)


@app.cell
def _():
    _own = number(many.c * many.c.T)
    combined_new = derive(
        Cov(many.c * many.Y0 - many.c * many.X0 * many.B_hat),
        line(
            Cov(many.c * many.U0 - many.w * many.U),
            "The new cases are $Y_0 = X_0B + U_0$, with errors $U_0$. The true means cancel.",
        ),
        line(
            Cov(many.c * many.U0) + Cov(many.w * many.U),
            "The cross terms are zero.",
            many.new_independent,
        ),
        line(
            [_own * many.Sigma + many.h * many.Sigma, (_own + many.h) * many.Sigma],
            r"New case $i$ contributes $c_i^2\,\Sigma$. We found the second term above.",
            many.new_same_noise,
            together(many.lesson_3),
        ),
    )
    ui.derivation("New cases, for several outcomes", combined_new)
    return (combined_new,)


@app.cell
def _(combined_means, combined_new):
    ui.box(
        "theorem",
        "Theorem: any combination, for several outcomes",
        r"""
        With $h_c = cX_0(X^\top X)^{-1}X_0^\top c^\top$,

        $$<means>$$

        $$<new>$$

        One case with $c = 1$ gives $h_0\Sigma$ and ${(1 + h_0)\Sigma}$ again.
        """,
        anchor="theorem-several",
        means=combined_means.theorem(exact.blue(combined_means.last)),
        new=combined_new.theorem(exact.orange(combined_new.last)),
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    For a region around a combination, use lesson 5's
    ellipse with $h_c$ in place of $h_0$, and $cc^\top + h_c$ in place of $1 + h_0$.

    Each family in this lesson is about **one** outcome. To cover $q$ outcomes at $g$ cases together, use
    Bonferroni's multiplier for $gq$ intervals.
    """)


@app.cell
def _():
    ui.footer("many-questions")


if __name__ == "__main__":
    app.run()
