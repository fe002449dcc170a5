import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Lesson 6: When the formulas fail")

with app.setup:
    import marimo as mo
    import numpy as np
    import sympy as sp

    from mvlesson.lesson import figures, numeric, problems, ui
    from mvlesson.lesson.exact import (
        Cov,
        Sum,
        blue,
        derive,
        expect,
        i,
        line,
        m,
        mat,
        number,
        orange,
        singular,
        together,
        trace,
    )


@app.cell
def _():
    ui.header("assumptions")


@app.cell
def _():
    # The givens. All that follows is worked from these.
    X = sp.Matrix([[1, dose] for dose in (-2, -1, 0, 1, 2)])
    B = sp.Matrix([[10, 20], [2, -1]])
    Sigma = sp.Matrix([[4, 1], [1, 9]])
    x0 = sp.Matrix([[1, 1]])
    assert all(entry == 1 for entry in [*X[:, 0], x0[0]]), "Each row of X, and x0, is (1, dose)."

    sd_ratio = sp.Integer(4)  # in the weighted fit: the top dose's SD over the bottom one's
    B_feed = sp.Matrix([[4, 2]])  # the feed's part of B's slopes; the rest is the water's
    scorch = sp.Matrix([[-8, 4]])  # how far the truth has bent at the farthest dose, in SDs
    x0_car = sp.Matrix([[1, 2, 400]])  # a weight and an engine size, each within the cars' range
    return B, B_feed, Sigma, X, scorch, sd_ratio, x0, x0_car


@app.cell
def _(B, Sigma, X):
    doses = np.array(X[:, 1], dtype=float).ravel()
    bottom, middle, top = doses.min(), doses.mean(), doses.max()
    sds = np.sqrt(np.array(Sigma, dtype=float).diagonal())
    errors_in = ["error in height (cm)", "error in days"]
    X_with_water = X.row_join(X[:, 1])  # each plant got as much water as feed

    def at(dose):
        """A row (1, dose) for each dose."""
        return np.vander(dose, 2, increasing=True)

    def lines(dose):
        """The height and days that B's straight lines give at each dose."""
        return at(dose) @ np.array(B, dtype=float)

    def variances(ratio, dose):
        """vᵢ, averaging 1, when the top dose's SD is `ratio` times the bottom one's."""
        growth = 2 * np.log(float(ratio)) / (top - bottom)
        return np.exp(growth * (dose - top)) / np.exp(growth * (doses - top)).mean()

    # Each plant's share in the fitted mean at the top dose.
    w = np.array(sp.Matrix([[1, max(X[:, 1])]]) * (X.T * X).inv() * X.T, dtype=float).ravel()
    return X_with_water, at, bottom, doses, errors_in, lines, middle, sds, top, variances, w


@app.cell
def _(X, bottom, top):
    ui.md(
        r"""
        Our grower is back, with <n> plants at doses $<bottom>$ to $<top>$. Her formulas,
        $\blue{h_0\Sigma}$ and ${\orange{(1+h_0)\Sigma}}$, rest on assumptions. **What does it cost when one
        is false?**

        We break them one at a time, with $\Sigma$ known. The old formula draws a **promised** ellipse,
        and a corrected one draws the **true** ellipse. We repeat her experiment <repeats> times, and
        count what each holds, ± a standard error.
        """,
        n=ui.in_words(X.rows),
        bottom=f"{bottom:g}",
        top=f"{top:g}",
        repeats=f"{numeric.REPEATS:,}",
    )


@app.cell
def _(doses, top, w):
    _guess = ui.guess(
        "A new plant at dose <top> shares a pot with <her> old plant at that dose. They compete: when one is "
        "tall, the other is short. What happens to the error in predicting the new one?",
        ui.wrong(
            "It stays the same.",
            "Each plant varies as before, but they err in opposite ways, and the old one makes up "
            "<share> of the fit.",
        ),
        ui.wrong(
            "It shrinks.",
            "We subtract the fit from the new plant, so it is errors that *agree* that cancel.",
        ),
        ui.right("It grows.", "A tall old plant pulls the fit up just when the new one is short."),
        top=ui.in_figures(top),
        her="her" if sum(doses == top) == 1 else "an",
        share=f"{w[doses.argmax()]:.0%}",
    )
    ui.headed("A new case tied to the sample", "dependence", _guess)


@app.cell
def _(doses, top, w):
    tie = ui.Scrubber("Correlation in the pot", ui.grid(-0.9, 0.9, 0.15), start=0, symbol="c")
    _plants = {f"dose {ui.in_figures(dose)}": k for k, dose in enumerate(doses)}
    _least = "no" if np.isclose(w, 0).any() else "the least"
    neighbour = mo.ui.dropdown(
        _plants, value=f"dose {ui.in_figures(top)}", label="The old plant in the pot has"
    )
    tie_seed = ui.draw_again()
    ui.lab(
        tie,
        neighbour,
        tie_seed,
        hint="*c* is the two errors' correlation: drag it below zero to make them compete. × is outside "
        "the promise. "
        f"Then find the old plant that makes {_least} difference.",
    )
    return neighbour, tie, tie_seed


@app.cell
def _(Sigma, X, errors_in, neighbour, tie, tie_seed, top):
    _c = np.outer(tie.grid, np.eye(X.rows)[neighbour.value])
    _trials = numeric.tied(X, Sigma, [1, top], _c, seed=tie_seed.value)
    tie.show(
        figures.tied_errors(_trials, neighbour.value, tie.grid),
        figures.promised_and_true(_trials, errors_in, Sigma),
        numbers=figures.held(_trials),
    )


@app.cell
def _(top, w):
    ui.md(
        r"""
        Recall that the fitted mean's error is $V = \sum_i w_iU_i$, where $w = x_0A$ and
        ${A = (X^\top X)^{-1}X^\top}$. At dose <top>,

        $$w = <w>$$

        Now let the new error have correlation $c_i$ with case $i$'s, so that
        $\operatorname{Cov}(\varepsilon_0, U_i) = c_i\Sigma$. Such errors exist only if
        $\sum_i c_i^2 \le 1$. A tie to a case matters in proportion to its $w_i$.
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
            m.tied,
        ),
        line(
            (1 + m.h0 - 2 * number(m.x0 * m.A * m.c)) * m.Sigma,
            "$w = x_0A$, and $c$ is the column of the $c_i$.",
        ),
    )
    ui.derivation("The correction for a tied case", _proof)


@app.cell
def _(X):
    ui.section(
        "Unequal covariances",
        "unequal-covariances",
        r"""
        Well-fed plants often vary more. Let case $i$ have its own covariance $\Sigma_i$, and the new case
        $\Sigma_0$. The **SD ratio** is the errors' standard deviation at the top dose over that at the bottom.

        The grower does not notice. She puts the average of her <n> $\Sigma_i$ into the old formulas,
        as $S$ roughly would. **Where is her ellipse too small, and where too large?**
        """,
        n=ui.in_words(X.rows),
    )


@app.cell
def _(bottom, middle, top):
    ratio = ui.Scrubber(
        "Ratio of the two ends' SDs", ui.grid(1, 6, 0.5), start=1, symbol="SD ratio"
    )
    _targets = {
        f"{name} at dose {ui.in_figures(round(dose, 4))}": (aim, dose)
        for aim, name in [("new", "new plant"), ("mean", "mean")]
        for dose in (top, middle, bottom)
    }
    target = mo.ui.dropdown(_targets, value=next(iter(_targets)), label="Target")
    height_only = mo.ui.checkbox(label="Height only")
    ratio_seed = ui.draw_again()
    ui.lab(
        ratio,
        target,
        height_only,
        ratio_seed,
        hint=f"Raise the SD ratio, then aim at dose {ui.in_figures(bottom)}. "
        "If only height gets noisier, even the shape is wrong.",
    )
    return height_only, ratio, ratio_seed, target


@app.cell
def _(Sigma, X, doses, errors_in, height_only, ratio, ratio_seed, sds, target, variances):
    _aim, _dose = target.value
    _sd = np.sqrt([variances(r, np.append(doses, _dose)) for r in ratio.grid])
    _scales = np.stack([_sd, np.ones_like(_sd) if height_only.value else _sd], axis=-1)
    _Sigmas = _scales[..., :, None] * np.array(Sigma, dtype=float) * _scales[..., None, :]
    _trials = numeric.unequal(X, [1, _dose], _aim, _Sigmas, seed=ratio_seed.value)
    ratio.show(
        figures.errors_by_dose(_trials, doses, sds[0]),
        figures.promised_and_true(_trials, errors_in, Sigma),
        numbers=figures.held(_trials),
    )


@app.cell
def _():
    _proof = derive(
        [Cov(m.Y0 - m.x0 * m.B_hat), Cov(m.e0 - m.V)],
        line(
            Cov(m.e0) + Cov(Sum(m.w[i] * m.U[i], i)),
            "The cross terms vanish again.",
            m.new_independent,
        ),
        line(Cov(m.e0) + Sum(m.w[i] ** 2 * Cov(m.U[i]), i), "As in lesson 3.", m.independent),
        line(
            orange(m.Sigma0) + blue(Sum(number(m.x0 * m.a[i]) ** 2 * m.Sigmas[i], i)),
            r"$w_i = x_0a_i$, where $a_i$ is column $i$ of $A$. For the mean, drop $\Sigma_0$.",
            m.own_noise,
        ),
    )
    ui.derivation("The correction for unequal covariances", _proof)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="weights">Weighted least squares</h2>

    One $\Sigma$ for all is too small where plants are noisy, and too large where they are quiet.
    Suppose that she knows how noisy each is: $\Sigma_i = v_i\Sigma$. She can then trust quiet plants
    more, with **weights** $1/v_i$ on the diagonal of a matrix $W$.

    $$\hat B = (X^\top WX)^{-1}X^\top WY$$

    The mean then has covariance $\blue{h_0\Sigma}$, now with
    ${h_0 = x_0(X^\top WX)^{-1}x_0^\top}$. A new case has ${\orange{(v_0 + h_0)\Sigma}}$: **it needs its own**
    $v_0$, which the fit cannot supply.
    """)


@app.cell
def _(doses, sd_ratio, top):
    _grid = ui.grid_around(doses, through=top, steps=16, past=0)
    dose = ui.Scrubber("Dose x₀ in the weighted fit", _grid, start=top, observed=doses)
    dose_seed = ui.draw_again()
    ui.lab(
        dose,
        dose_seed,
        hint=f"The SD ratio is {ui.in_figures(sd_ratio)}. The fit is rightly weighted, but the promise "
        "takes v₀ to be 1. Near which dose do the two ellipses agree?",
    )
    return dose, dose_seed


@app.cell
def _(Sigma, X, at, dose, dose_seed, doses, errors_in, lines, sd_ratio, variances):
    _v, _v0 = variances(sd_ratio, doses), variances(sd_ratio, dose.grid)
    _trials = numeric.weighted(X, Sigma, _v, at(dose.grid), _v0, seed=dose_seed.value)
    dose.show(
        figures.heights_spanned(dose.grid, _trials, lines(dose.grid)[:, 0], doses),
        figures.promised_and_true(_trials, errors_in, Sigma),
        numbers={"v₀": [f"{v:.2f}" for v in _v0], **figures.held(_trials)},
    )


@app.cell
def _():
    _X, _W, _C = mat.X, mat.W, mat.C
    _proof = derive(
        [Sum(mat.w[i] ** 2 * mat.v[i], i), mat.w * _W.inv() * mat.w.T],
        line(
            mat.x0 * _C * _X.T * _W * _W.inv() * _W * _X * _C * mat.x0.T,
            r"Now $w = x_0CX^\top W$, where $C = (X^\top WX)^{-1}$.",
            mat.weighted_fit,
        ),
        line(mat.x0 * _C * _X.T * _W * _X * _C * mat.x0.T, "$W$ cancels with its inverse."),
        line(
            mat.x0 * (_X.T * _W * _X).inv() * mat.x0.T,
            r"$C$ cancels with $X^\top WX$. Compare lesson 3.",
        ),
    )
    ui.derivation("The weighted fit’s h₀, from the last correction", _proof)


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
def _(doses, x0):
    _grid = ui.grid_around(doses, through=x0[1], steps=16, past=0)
    water = ui.Scrubber("Water in x₀", _grid, start=x0[1], symbol="water", observed=doses)
    water_seed = ui.draw_again()
    ui.lab(
        water,
        water_seed,
        hint=f"Feed stays at {ui.in_figures(x0[1])}. Move the water away from it. Each ellipse is centred "
        "on its fit's average, and the numbers say how often that fit's ellipse holds the true mean.",
    )
    return water, water_seed


@app.cell
def _(B, B_feed, Sigma, X_with_water, doses, water, water_seed, x0):
    _B = np.array(sp.Matrix([B[0, :], B_feed, B[1, :] - B_feed]), dtype=float)
    _x0 = np.array([[1, x0[1], level] for level in water.grid], dtype=float)
    _fits = {
        name: numeric.without_column(X_with_water, _B, Sigma, column, _x0, seed=water_seed.value)
        for name, column in [("drop water", 2), ("drop feed", 1)]
    }
    _ellipses = [ellipses for ellipses, _ in _fits.values()]
    water.show(
        figures.equal_predictors(doses, x0[1], water.grid),
        figures.rival_fits(list(_fits), _ellipses, _x0 @ _B, ["height (cm)", "days to flower"]),
        numbers={name: shares for name, (_, shares) in _fits.items()},
    )


@app.cell
def _(X_with_water):
    _d = singular(X_with_water)
    _proof = derive(
        _d.x0 * _d.B_hat,
        line(
            _d.x0 * _d.G * _d.X.T * _d.Y,
            r"A generalised inverse $G$ stands in for $(X^\top X)^{-1}$.",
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
    /// admonition | Estimable or nothing

    If $x_0$ is a combination of the rows of $X$, both formulas hold, and every $G$ gives the same

    $$h_0 = x_0\,G\,x_0^\top$$

    Count the degrees of freedom as $n$ minus the rank of $X$. Any other $x_0$ has **no** corrected
    formula. Whatever number the software prints, the data do not hold the answer.
    ///
    """)


@app.cell
def _():
    ui.section(
        "Errors that are not normal",
        "non-normal",
        r"""
        Now let <share> of plants, at random, be wild: their errors are larger by some factor, the
        **wildness**. We rescale all the errors so that their covariance is still $\Sigma$.

        Neither theorem used normality, so **both covariances stay exactly right**. But an ellipse also
        needs a radius $r$, and lesson 5 took that from the normal distribution. Does it still hold what
        it promises?
        """,
        share=f"{numeric.WILD:.0%}",
    )


@app.cell
def _(middle):
    times = ui.Scrubber("Size of the wild errors", ui.grid(1, 8, 0.5), start=1, symbol="wildness")
    level = mo.ui.dropdown({"50%": 0.5, "95%": 0.95, "99%": 0.99}, value="95%", label="Level")
    aim = mo.ui.dropdown({"new plant": "new", "mean": "mean"}, value="new plant", label="Target")
    times_seed = ui.draw_again()
    ui.lab(
        times,
        level,
        aim,
        times_seed,
        hint=f"Raise the wildness. At dose {ui.in_figures(round(middle, 4))} the counted variance in "
        "height still matches the formula. Does the level? Try all three.",
    )
    return aim, level, times, times_seed


@app.cell
def _(Sigma, X, aim, doses, errors_in, level, middle, sds, times, times_seed):
    _trials = numeric.wild(
        X, Sigma, [1, middle], aim.value, level.value, times.grid, seed=times_seed.value
    )
    _ratios = [
        np.array([t.counted, t.counted_error])[:, 0, 0] / t.promised.covariance[0, 0]
        for t in _trials
    ]
    times.show(
        figures.errors_by_dose(_trials, doses, sds[0]),
        figures.promised_and_true(_trials, errors_in),
        numbers={
            "variance ÷ formula": ["{:.2f} ± {:.2f}".format(*r) for r in _ratios],
            **figures.held(_trials),
        },
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    The true radius depends on the errors' distribution, which we seldom know. **Is any radius always
    safe?**

    Write $e$ for the error in our guess, and $C$ for its covariance. Lesson 5's squared distance is
    then ${d^2 = e\,C^{-1}e^\top}$. We can find its average without normality.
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
        "The covariances survive; the radius may not",
        r"""
        $d^2$ is never negative, so if it passed $q/0.05$ more than 5% of the time it would average more
        than $q$. So with $\Sigma$ known, ${r^2 = q/0.05}$ holds at least 95% of any errors. That is $<safe>$ here, against
        the normal's $<normal>$: safe, but very wide.

        More data usually rescues the <b class="mean">mean's</b> ellipse, because an average of many
        errors is nearly normal. It never rescues the <b class="new">new case's</b>, which rests on one.
        """,
        safe=Sigma.rows / 0.05,
        normal=numeric.radius2(0.95, Sigma.rows, None),
    )


@app.cell
def _(bottom, lines, scorch, sds, top):
    farthest = top + (top - bottom)

    def scorched(dose, sharpness=1):
        """The true means. They keep to the straight lines at every dose tried, and then bend."""
        beyond = np.maximum(np.subtract(dose, top), 0) / (farthest - top)
        return lines(dose) + sharpness * np.outer(beyond**2, np.array(scorch, dtype=float) * sds)

    return farthest, scorched


@app.cell
def _(B, Sigma, X, at, farthest, scorched):
    [_far] = numeric.curved(X, Sigma, X * B, at([farthest]), scorched([farthest]), seed=0)
    _h0 = numeric.fit(X, X * B, Sigma=Sigma).at([1, farthest]).h0
    _guess = ui.guess(
        "Her lines fit her <n> plants well. She predicts a new plant at dose <dose>, where $h_0$ is $<h0>$, "
        "so her 95% ellipse is <larger>. At worst, what share of such plants does it hold?",
        ui.right(
            "Almost none.",
            "The formula assumes that the line goes on. With the sharp bend she holds <held>.",
        ),
        ui.wrong(
            "About half.",
            "Her data set no limit: the truth can bend just past them. With the sharp bend she holds <held>.",
        ),
        ui.wrong(
            "Still 95%.",
            "$h_0$ pays only for doubt about a *straight* line. With the sharp bend she holds <held>.",
        ),
        n=ui.in_words(X.rows),
        dose=ui.in_figures(farthest),
        h0=_h0,
        larger="much larger" if _h0 > 2 else "larger",
        held=_far.in_promised,
    )
    ui.headed("Beyond the data", "extrapolation", _guess)


@app.cell
def _(doses, farthest, top, x0):
    _grid = ui.grid_around(doses, through=farthest, steps=16, past=0)
    far = ui.Scrubber("Dose x₀ beyond the data", _grid, start=min(x0[1], top), observed=doses)
    _bends = {"stays straight": 0, "bends gently": 0.5, "bends sharply": 1}
    sharpness = mo.ui.dropdown(
        _bends, value="bends sharply", label=f"Past dose {ui.in_figures(top)}, the truth"
    )
    far_seed = ui.draw_again()
    ui.lab(
        far,
        sharpness,
        far_seed,
        hint=f"Too much feed scorches a plant. Drag x₀ to {ui.in_figures(farthest)}, then change the "
        "truth. Her data, and so her promise, stay the same.",
    )
    return far, far_seed, sharpness


@app.cell
def _(B, Sigma, X, at, doses, errors_in, far, far_seed, lines, scorched, sharpness):
    _truths = scorched(far.grid, sharpness.value)
    _trials = numeric.curved(X, Sigma, X * B, at(far.grid), _truths, seed=far_seed.value)
    far.show(
        figures.heights_spanned(far.grid, _trials, lines(far.grid)[:, 0], doses),
        figures.promised_and_true(_trials, errors_in, Sigma),
        numbers=figures.held(_trials),
    )


@app.cell
def _():
    _miss, _parts = m.Y0 - m.x0 * m.B_hat, m.b + m.e0 - m.V
    _proof = derive(
        expect(_miss.T * _miss),
        line(expect(_parts.T * _parts), "The **bias** $b$ is the true mean minus the average fit."),
        line(
            m.b.T * m.b + Cov(m.e0 - m.V),
            "$b$ is not random, so the cross terms average to zero.",
            m.mean_zero,
        ),
        line(
            m.b.T * m.b + (1 + m.h0) * m.Sigma,
            "The old formula is blind to $b$, and distant data may not reveal it.",
            m.lesson_4,
        ),
    )
    ui.derivation("A curved truth adds to the mean squared error", _proof)


@app.cell
def _(x0_car):
    cars = numeric.dataset("mtcars")
    wt, disp = cars["wt"], cars["disp"]
    wt0, disp0 = float(x0_car[1]), float(x0_car[2])

    def rows(wt, disp):
        """The first three columns make a flat surface, and all six a curved one."""
        return np.column_stack(np.broadcast_arrays(1, wt, disp, wt**2, wt * disp, disp**2))

    _Y = np.column_stack([cars["mpg"], cars["hp"]])
    flat, surface = numeric.fit(rows(wt, disp)[:, :3], _Y), numeric.fit(rows(wt, disp), _Y)
    hidden_h0, largest_h0 = flat.at(x0_car).h0, flat.h0(rows(wt, disp)[:, :3]).max()
    assert (
        wt.min() < wt0 < wt.max() and disp.min() < disp0 < disp.max() and hidden_h0 > largest_h0
    ), "x0_car must be a hidden extrapolation: within both ranges, yet unlike any of the cars."
    return disp, disp0, flat, hidden_h0, largest_h0, rows, surface, wt, wt0


@app.cell
def _(disp, wt, wt0):
    usual_engine = np.polyval(np.polyfit(wt, disp, 1), wt0)  # at x₀'s weight
    return (usual_engine,)


@app.cell
def _(disp, disp0, hidden_h0, largest_h0, usual_engine, wt, wt0):
    _unlike = (
        "No car so light has so large" if disp0 > usual_engine else "No car so heavy has so small"
    )
    _guess = ui.guess(
        "Lesson 5's <n> cars weigh from <light> to <heavy> thousand pounds. Their engines run from "
        "<small> to <large> cubic inches. We fit on both, and no car's own row has $h_0$ above <most>. "
        "What is $h_0$ at weight <wt0> and engine size <disp0>, each in range?",
        ui.wrong("Below <most>.", "It is <h0>. <unlike> an engine."),
        *ui.estimates(
            hidden_h0,
            [1, 10],
            "About {:g}.",
            right="<h0>. <unlike> an engine, so this is an extrapolation.",
            over="Not so far out: <h0>. <unlike> an engine, though.",
            under="Further out still: <h0>. <unlike> an engine.",
        ),
        unlike=_unlike,
        wt0=ui.in_figures(wt0),
        disp0=ui.in_figures(disp0),
        n=len(wt),
        light=f"{wt.min():.1f}",
        heavy=f"{wt.max():.1f}",
        small=f"{disp.min():.0f}",
        large=f"{disp.max():.0f}",
        h0=f"{hidden_h0:.2f}",
        most=f"{largest_h0:.2f}",
    )
    ui.headed("Two predictors, both in range", "hidden-extrapolation", _guess)


@app.cell
def _(disp, disp0, usual_engine, wt0):
    _grid = ui.grid_around(disp, through=disp0, steps=24, past=0)[1:-1]
    engine = ui.Scrubber(
        "Engine size in x₀", _grid, start=usual_engine, symbol="engine", observed=disp
    )
    _weights = {ui.in_figures(pounds): pounds for pounds in sorted({2, 3, 4, 5, wt0})}
    weight = mo.ui.dropdown(_weights, value=ui.in_figures(wt0), label="Weight (1,000 lb)")
    engine_seed = ui.draw_again()
    ui.lab(
        engine,
        weight,
        engine_seed,
        hint=f"Drag the engine size to {ui.in_figures(disp0)}, out of the cars' shaded band. For the truth "
        "we take a curved surface fitted to these cars, and we predict with a flat one.",
    )
    return engine, engine_seed, weight


@app.cell
def _(disp, engine, engine_seed, flat, rows, surface, weight, wt):
    _X, _x0 = rows(wt, disp), rows(weight.value, engine.grid)
    _means, _h0 = surface.predict(_X), flat.h0(_x0[:, :3])
    _trials = numeric.curved(
        _X[:, :3], surface.S, _means, _x0[:, :3], surface.predict(_x0), seed=engine_seed.value
    )
    _axes = ["weight (1,000 lb)", "engine size (cu in)"]
    engine.show(
        figures.leverage_map(_X[:, 1:3], _x0[:, 1:3], _h0, _axes),
        figures.promised_and_true(_trials, ["error in mpg", "error in horsepower"], surface.S),
        numbers={"h₀": [f"{h0:.2f}" for h0 in _h0], **figures.held(_trials)},
    )


@app.cell
def _(hidden_h0, largest_h0):
    ui.box(
        "caution",
        "Check h₀ as well as the ranges",
        r"""
        A case's own $h_0$ is its **leverage**. Here $h_0$ is $<h0>$ and the largest leverage is $<most>$,
        so $x_0$ lies where no case has tested the model.

        A large $h_0$ is a warning that the model may fail, and no repair for it. The remedy is data
        near $x_0$. A small $h_0$ is no guarantee.
        """,
        h0=f"{hidden_h0:.2f}",
        most=f"{largest_h0:.2f}",
    )


@app.cell
def _(x0_car):
    ui.numpy_listing(
        """
        import numpy as np
        from mvlesson.lesson import numeric
        cars, x0 = numeric.dataset("mtcars"), np.array(<x0>)
        X = np.column_stack([np.ones(32), cars["wt"], cars["disp"]])
        A = np.linalg.solve(X.T @ X, X.T)
        w = x0 @ A  # an h0 above every case's own is an extrapolation
        print(round(w @ w, 2), round(np.diag(X @ A).max(), 2))

        c = 0.5 * (np.arange(32) == 0)  # tied to the first car
        print(round(1 + w @ w - 2 * w @ c, 2))
        v, v0 = cars["wt"] / 3, x0[1] / 3  # variance grows with weight
        print(round(v0 + w**2 @ v, 2))
        """,
        "The check and two corrected multipliers, in numpy",
        x0=x0_car,
    )


@app.cell
def _(x0_car):
    ui.r_listing(
        """
        X <- cbind(1, mtcars$wt, mtcars$disp)
        x0 <- <x0>
        A <- solve(crossprod(X), t(X))
        w <- drop(x0 %*% A)
        # An h0 above every case's own is an extrapolation.
        round(c(sum(w^2), max(diag(X %*% A))), 2)

        tie <- 0.5 * (1:32 == 1)              # tied to the first car
        round(1 + sum(w^2) - 2 * sum(w * tie), 2)
        v <- mtcars$wt / 3; v0 <- x0[2] / 3   # variance grows with weight
        round(v0 + sum(w^2 * v), 2)
        """,
        x0=x0_car,
    )


@app.cell
def _():
    your_turn = ui.TypedQuestion(problems.SHARED_POT, "prediction_multiplier")
    your_turn


@app.cell
def _():
    ui.question(
        "Your errors are badly skewed, and all else is as assumed. With a million cases, which of "
        "these can you still not trust?",
        ui.right(
            "A new case's 95% ellipse.", "Its error is mostly one case's own, and stays skewed."
        ),
        ui.wrong(r"The covariance $(1+h_0)\Sigma$.", "It never needed normal errors."),
        ui.wrong(
            "The mean's 95% ellipse.",
            "The fitted mean averages many errors, so it is nearly normal.",
        ),
    )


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


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// admonition | Takeaway
        type: takeaway

    | If | then, for a new case |
    | --- | --- |
    | it is tied to the sample | $(1 + h_0 - 2x_0Ac)\,\Sigma$ |
    | covariances differ | $\Sigma_0 + \sum_i (x_0a_i)^2\,\Sigma_i$ |
    | the fit is weighted | $(v_0 + h_0)\,\Sigma$ |
    | $X$ is rank-deficient | no change if $x_0$ is estimable, and no answer if not |
    | errors are not normal | the same covariance, but another radius |
    | the truth is curved | a bias that $h_0$ cannot see; plot the residuals, and stay near the data |
    ///
    """)


@app.cell
def _():
    ui.footer("assumptions")


if __name__ == "__main__":
    app.run()
