import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Lesson 9: Where h₀ comes from")

with app.setup:
    import marimo as mo
    import numpy as np
    import sympy as sp

    from mvlesson.lesson import exact, figures, numeric, problems, ui
    from mvlesson.lesson.exact import (
        Name,
        Step,
        Sum,
        Total,
        called,
        derive,
        fact,
        i,
        line,
        mat,
        number,
        one,
        s,
        two,
    )


@app.cell
def _():
    ui.header("design")


@app.cell
def _():
    # The givens. All that follows is worked from these.
    n = 10
    low, high = -2, 2  # the doses that she may use
    target = 3  # the dose in the challenge
    height_line, sd = (10, 2), 2  # the true intercept and slope, and the errors' SD
    bulge = 4  # how far the curved mean is above the line at the middle dose, in SDs
    assert 5 <= n <= 30 and low < high < target, "Use 5 to 30 plants, and a target above the doses."

    # The worked example.
    x_few = sp.Matrix([[-2, -1, 1, 2]])
    x0_few = sp.Integer(3)

    # For "Going further": the errors of height and of days to flowering.
    Sigma = sp.Matrix([[4, 1], [1, 9]])
    return Sigma, bulge, height_line, high, low, n, sd, target, x0_few, x_few


@app.cell
def _(high, low, n, target):
    # Every design is worked out ahead, so more plants have fewer doses to choose from.
    allowed = np.linspace(low, high, 9 if n <= 10 else 5).round(10)
    targets = ui.grid_around([low, high, low + high - target], through=target, steps=12, past=0)
    _quarter = len(allowed) // 4
    _doses_used = {
        "Even": allowed[::_quarter],
        "Middle": allowed[_quarter:-_quarter],
        "High": allowed[2 * _quarter :],
        "Two ends": allowed[[0, -1]],
    }
    # np.resize repeats a design's doses until there is one for each plant.
    designs = {name: np.sort(np.resize(doses, n)) for name, doses in _doses_used.items()}

    def h0(doses, x0):
        """The sum of the squared weights."""
        return sum(numeric.line_weights(doses, x0) ** 2)

    return allowed, designs, h0, targets


@app.cell
def _(high, low, n):
    ui.md(
        r"""
        A grower will give fertiliser to <n> plants, and fit a straight line to their heights. Doses run
        from <low> to <high>, where 0 is her usual dose. Her choice of doses is the **design**.
        **Which design is best?**

        Her *fitted mean* at dose $x_0$ is a weighted sum of the heights $y_i$:

        $$\hat y_0 = {\textstyle\sum_i} w_iy_i$$

        The **weights** $w_i$ depend only on the design and on $x_0$. She knows them before she grows anything.
        """,
        n=ui.in_words(n),
        low=ui.in_figures(low),
        high=ui.in_figures(high),
    )


@app.cell
def _(designs, high, low):
    _w = numeric.line_weights(designs["Even"], high)[0]
    weight_guess = ui.guess(
        "She spreads the plants evenly. By chance, one plant at dose <low> grows 10 cm taller than expected. "
        "What does that do to the fitted mean height at dose <high>?",
        ui.wrong("It rises.", "It rises near that plant. But the line also turns."),
        ui.wrong("It does not change.", "Every plant affects the slope, even a distant one."),
        ui.right(
            "It falls.",
            "The plant lifts one end of the line, so the other end drops. Its weight there is <w>, "
            "so the fitted mean falls by <fall> cm.",
        ),
        low=ui.in_figures(low),
        high=ui.in_figures(high),
        w=ui.in_figures(round(_w, 3)),
        fall=ui.in_figures(round(-10 * _w, 2)),
    )
    weight_guess
    return (weight_guess,)


@app.cell
def _(allowed, designs, height_line, high, sd, targets, weight_guess):
    dose = ui.Scrubber("Dose x₀", np.union1d(targets, high), start=high)
    plants = ui.Design("Design", allowed, designs)
    draws = ui.Draws("Samples", start=30, run=2000)
    every_design = plants.every()
    plants.show(
        dose,
        every_design,
        figures.bundle_of_lines(dose.grid, every_design, height_line, sd),
        figures.weight_bars(dose.grid, every_design),
        numbers={
            "x̄": [every_design.numbers(every_design.doses.mean(axis=1), 2)] * len(dose.grid),
            "h₀": every_design.numbers(numeric.line_h0(every_design.doses, dose.grid), 3),
        },
    )
    ui.lab(
        dose,
        plants,
        draws,
        hint="Move the plants towards the middle. What happens to the weights, the lines and h₀?",
        settles=weight_guess,
    )
    return dose, draws, every_design, plants


@app.cell
def _(dose, draws, every_design, height_line, sd):
    dose.show_samples(
        figures.sampled_lines(dose.grid, every_design, height_line, sd, draws.count, draws.seed)
    )


@app.cell
def _(weight_guess):
    ui.verdict(weight_guess)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="weights">The squared weights</h2>

    The heights are *independent*, with *constant variance* $\sigma^2$. So plant $i$ adds $w_i^2\sigma^2$ to the
    variance of $\hat y_0$. Lesson 1 called that variance $\blue{h_0\sigma^2}$. Therefore **$h_0$ is the sum of
    the squared weights**.

    The weights always add up to 1. The sum of their squares is least when they are all equal. Then the
    fitted mean is a plain average, and $h_0 = 1/n$. **No design has a smaller $h_0$.**
    """)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="distance">A distance from the centre</h2>

    Write $x_i$ for the doses, $\bar x$ for their mean, and ${S_{xx} = \sum_i (x_i - \bar x)^2}$. The weights are

    $$w_i = \frac{1}{n} + \frac{(x_i - \bar x)(x_0 - \bar x)}{S_{xx}}$$

    The doses have standard deviation $s_x$, where ${s_x^2 = S_{xx}/(n-1)}$. The **Mahalanobis distance** of
    $x_0$ is its distance from $\bar x$ in standard deviations: ${d = |x_0 - \bar x|/s_x}$.
    """)


@app.cell
def _():
    _n, _Sxx, _sx = one.n, one.Sxx, one.constant("s_x")
    _xi, _x0 = one.x[i] - one.x_bar, one.x0 - one.x_bar
    by_distance = derive(
        Sum(called("w_i", 1 / _n + _xi * _x0 / _Sxx) ** 2, i),
        line(
            1 / _n + 2 * _x0 * Sum(_xi, i) / (_n * _Sxx) + _x0**2 * Sum(_xi**2, i) / _Sxx**2,
            "Square each weight, and add.",
        ),
        line(
            1 / _n + _x0**2 / _Sxx,
            "The first sum is zero, and the second is $S_{xx}$.",
            one.x_varies,
        ),
        line(
            1 / _n + called("d", _x0 / _sx) ** 2 / (_n - 1),
            r"$S_{xx} = (n-1)\,s_x^2$.",
            fact(_Sxx, (_n - 1) * _sx**2),
        ),
    )
    ui.derivation("h₀ from the distance d", by_distance)
    return (by_distance,)


@app.cell
def _(by_distance):
    ui.box(
        "theorem",
        "Theorem: where h₀ comes from",
        r"""
        $$h_0 = <theorem>$$

        The $1/n$ comes from estimating the mean at the centre of the data. The rest comes from estimating
        the slope. To make that part small, centre the doses on $x_0$, or spread them widely.

        The formula is also true for several predictors, if the model has an intercept. Each case in the sample has
        its own $h_0$, its **leverage**. With $p$ coefficients, these leverages always average $p/n$.
        """,
        anchor="theorem",
        theorem=by_distance.theorem(),
    )


@app.cell
def _(x0_few, x_few):
    _x = exact.exactly(x_few)
    _mean = sum(_x) / len(_x)
    _Sxx = sum((x - _mean) ** 2 for x in _x)
    w_few = _x.applyfunc(
        lambda x: sp.Rational(1, len(_x)) + (x - _mean) * (exact.exactly(x0_few) - _mean) / _Sxx
    )
    ui.section(
        "Worked example",
        "worked-example",
        r"""
        <N> plants have doses <doses>. At dose <x0>, the formula for $w_i$ gives these weights:

        $$w = <w>$$

        Find $h_0$ in two ways: from the weights, and from the distance $d$.
        """,
        N=ui.in_words(len(x_few)).capitalize(),
        doses=", ".join(map(ui.in_figures, x_few)),
        x0=ui.in_figures(x0_few),
        w=w_few,
    )
    return (w_few,)


@app.cell
def _(w_few, x0_few, x_few):
    worked = exact.work(
        [
            Step("xbar", "Mean dose", 1 / s.n * Total(s.x)),
            Step("Sxx", "Spread of the doses", Total((s.x - s.xbar) ** 2)),
            Step("h0", "The sum of their squares", Total(Name("w", "w_i") ** 2)),
            Step("x_distance2", "Squared distance", (s.x_at - s.xbar) ** 2 / (s.Sxx / (s.n - 1))),
            Step("h0_by_distance", "The same h₀ from it", 1 / s.n + s.x_distance2 / (s.n - 1)),
        ],
        {"w": w_few, "x": x_few, "x_at": x0_few, "n": len(x_few)},
    )
    ui.working(worked, "h0", title="From the weights")
    return (worked,)


@app.cell
def _(worked):
    ui.working(worked, "xbar", "Sxx", "x_distance2", "h0_by_distance", title="From the distance")


@app.cell
def _(sd, worked, x0_few):
    _h0 = float(worked["h0"])
    ui.md(
        """
        If heights vary about the line with standard deviation <sd> cm, her estimate of the **mean** height at
        dose <x0> has a *standard error* of $<sd>\\sqrt{<h0>} = <se>$ cm.
        """,
        sd=ui.in_figures(sd),
        x0=ui.in_figures(x0_few),
        h0=f"{_h0:.6g}",
        se=f"{sd * _h0**0.5:.2f}",
    )


@app.cell
def _(worked, x0_few, x_few):
    _x, _x0 = np.array(x_few, dtype=float).ravel(), float(x0_few)
    _w = np.array([1, _x0]) @ np.linalg.pinv(np.vander(_x, 2, increasing=True))
    _d2 = (_x0 - _x.mean()) ** 2 / _x.var(ddof=1)
    ui.numpy_check(worked, h0=_w @ _w, x_distance2=_d2)


@app.cell
def _(x0_few, x_few):
    _numpy = ui.numpy_listing(
        """
        import numpy as np

        x, x0 = np.array(<x>), <x0>
        n = len(x)
        X = np.column_stack([np.ones(n), x])
        w = np.array([1, x0]) @ np.linalg.solve(X.T @ X, X.T)
        d2 = (x0 - x.mean()) ** 2 / x.var(ddof=1)

        print(w.round(4))  # the weights
        print(round(w @ w, 4), round(1 / n + d2 / (n - 1), 4))  # h0, twice
        """,
        x=x_few,
        x0=x0_few,
    )
    _r = ui.r_listing(
        """
        x <- <x>; x0 <- <x0>
        n <- length(x)
        X <- cbind(1, x)
        w <- drop(c(1, x0) %*% solve(crossprod(X), t(X)))
        d2 <- (x0 - mean(x))^2 / var(x)

        round(w, 4)                                # the weights
        round(c(sum(w^2), 1/n + d2/(n - 1)), 4)    # h0, twice
        """,
        x=x_few,
        x0=x0_few,
    )
    ui.listings(_numpy, _r)


@app.cell
def _(allowed, designs, h0, high, low, n, target):
    _best = numeric.best_design(allowed, n, target)
    design_guess = ui.guess(
        "She wants the mean at dose <target>, but may use only doses from <low> to <high>. Assume that the "
        "line is straight. Where should her <n> plants go, to make $h_0$ least?",
        ui.wrong(
            "Evenly over the range.",
            "That gives <even>. Plants in the middle give little information about the slope.",
        ),
        ui.right(
            "At the two ends of the range.",
            "That estimates the slope best. With the right number at each end, $h_0$ is <least>.",
        ),
        ui.wrong(
            "In the top half of the range.",
            "That gives <top_half>. Doses that are close together estimate the slope badly.",
        ),
        n=ui.in_words(n),
        target=ui.in_figures(target),
        low=ui.in_figures(low),
        high=ui.in_figures(high),
        least=f"{h0(_best, target):.3f}",
        even=f"{h0(designs['Even'], target):.3f}",
        top_half=f"{h0(designs['High'], target):.3f}",
    )
    ui.headed("A challenge", "challenge", design_guess)
    return (design_guess,)


@app.cell
def _(allowed, design_guess, designs, n, target, targets):
    aim = ui.Scrubber("Target dose x₀", targets, start=target, panels=1)
    attempt = ui.Design("Your design", allowed, designs)
    _every = attempt.every()
    _best = np.array([numeric.best_design(allowed, n, x0) for x0 in targets])
    _own = numeric.line_h0(_every.doses, targets)
    _least = numeric.line_h0(_best, targets).diagonal()  # each best design, at its own target
    _won = np.isclose(_own, _least, rtol=1e-9, atol=0).astype(float)
    attempt.show(
        aim,
        _every,
        figures.against_best(targets, _every, _best),
        numbers={
            "h₀": _every.numbers(_own, 4),
            "least possible": [f"{least:.4f}" for least in _least],
            "your design is": _every.blanks(
                _won, 0, lambda won: "a best one" if won else "not the best"
            ),
        },
    )
    _doses, _counts = np.unique(numeric.best_design(allowed, n, target), return_counts=True)
    _piles = " and ".join(
        f"{ui.in_words(count)} at dose {ui.in_figures(at)}"
        for at, count in zip(_doses, _counts, strict=True)
    )
    ui.lab(
        aim,
        attempt,
        hint="Drag the plants until your h₀ is the least possible.",
        find_out=[
            (f"Which design is best at dose {ui.in_figures(target)}?", f"It has {_piles}."),
            (
                "Which is best for a target inside the range?",
                "Any design whose mean dose is the target. Then $d = 0$, and $h_0 = 1/n$.",
            ),
        ],
        settles=design_guess,
    )
    return aim, attempt


@app.cell
def _(design_guess):
    ui.verdict(design_guess)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="limits">What a design cannot do</h2>

    The error in predicting a new plant has variance ${\orange{(1+h_0)\sigma^2}}$. A good design makes the
    *confidence interval* short. But **no design changes the 1**, so the *prediction interval* stays long.

    The best design also assumed a straight line. Suppose that the true mean is a curve. With plants at only two
    doses, the fitted line passes through both averages. So the *residuals* **cannot show the curve**.
    """)


@app.cell
def _(allowed, bulge, designs, height_line, high, low, n, sd):
    _middle = allowed[len(allowed) // 2]
    between = ui.Scrubber("Dose x₀ on the curve", allowed, start=_middle)
    _ready = {
        "Two ends": designs["Two ends"],
        "Ends and middle": np.sort(np.resize([low, high, _middle], n)),
        "Even": designs["Even"],
    }
    check = ui.Design("Design for the curve", allowed, _ready)
    # The true mean is the line plus an arch, which is zero at both ends of the range.
    _arch = np.polynomial.Polynomial.fromroots([low, high])
    _curve = np.polynomial.Polynomial(height_line) + _arch * (bulge * sd / _arch(_middle))
    _every = check.every(powers=3)
    check.show(
        between,
        _every,
        *figures.missed_curve(allowed, _every, _curve.coef),
        numbers={"bias (cm)": _every.numbers(numeric.line_bias(_every.doses, _curve, allowed), 1)},
    )
    ui.lab(
        between,
        check,
        hint="These are averages over many experiments. The *bias* is her line minus the true mean. Move one plant "
        "to the middle, and look at the residuals.",
    )
    return between, check


@app.cell
def _():
    ui.question(
        "She repeats her whole design, so that there are twice as many plants at each dose. What "
        r"happens to the multipliers of $\sigma^2$?",
        ui.wrong(
            "Both $h_0$ and $1 + h_0$ are halved.", "The 1 is the new plant's own noise. It stays."
        ),
        ui.right(
            "$h_0$ is halved, and the 1 stays.",
            "There are twice as many weights, and each square is a quarter of what it was.",
        ),
        ui.wrong(
            "$h_0$ falls to a quarter.",
            "Each squared weight falls to a quarter, but there are twice as many of them.",
        ),
    )


@app.cell
def _():
    ui.question(
        "After the experiment she finds that one height was written down wrongly, and corrects it. What "
        "happens to $h_0$?",
        ui.right("Nothing.", "$h_0$ depends only on the doses and on $x_0$."),
        ui.wrong(
            "It falls, because the line fits better.",
            r"A better fit changes $s^2$, the estimate of $\sigma^2$.",
        ),
        ui.wrong(
            "It changes if that plant has a large weight.",
            "The fitted mean changes. The weights do not.",
        ),
    )


@app.cell
def _():
    your_turn = ui.TypedQuestion(problems.FAR_DOSE, "h0")
    your_turn


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// admonition | Takeaway
        type: takeaway

    $$\blue{h_0} = {\textstyle\sum_i} w_i^2 = \frac{1}{n} + \frac{d^2}{n-1}$$

    The design decides $h_0$, before any outcome is measured. Centre the doses on the target if you can, and
    spread them widely. Keep some plants in the middle, to check the line. No design changes the 1 in
    $\orange{1 + h_0}$.
    ///
    """)


@app.cell
def _():
    ui.going_further(
        "Two outcomes, the weights in matrices, several predictors, and why leverages average $p/n$."
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="two-outcomes">Two outcomes</h2>

    This section uses lessons 3 and 4. She also records the days to flowering. The same weights apply to both
    outcomes, so plant $i$ adds $w_i^2\,\Sigma$ to the covariance of the fitted mean. The total is
    $\blue{h_0\Sigma}$.

    The error in predicting a new plant has covariance ${\orange{(1+h_0)\Sigma}}$. The design changes only the size of
    each ellipse. $\Sigma$ alone sets its shape.
    """)


@app.cell
def _(Sigma, allowed, designs, target, targets):
    both_at = ui.Scrubber("Dose x₀ for two outcomes", targets, start=target, panels=1)
    for_both = ui.Design("Design for two outcomes", allowed, designs)
    _every = for_both.every()
    _h0 = numeric.line_h0(_every.doses, targets)
    for_both.show(
        both_at,
        _every,
        figures.regions_round_noise(_h0, Sigma, ["error in height (cm)", "error in days"], _every),
        numbers={
            "h₀": _every.numbers(_h0, 3),
            "1 + h₀": _every.blanks(_h0, 3, lambda each: f"{1 + each:.3f}"),
        },
    )
    ui.lab(
        both_at, for_both, hint="Can any design make the dashed ellipse smaller than the grey one?"
    )
    return both_at, for_both


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="matrices">The weights in matrices</h2>

    With any predictors, let $x_0$ be a row like those of $X$. The fitted mean is ${x_0\hat B = wY}$, where the
    row of weights is

    $$w = x_0(X^\top X)^{-1}X^\top$$
    """)


@app.cell
def _():
    _XtX = mat.X.T * mat.X
    _row = mat.x0 * _XtX.inv() * mat.X.T
    _proof = derive(
        mat.x0 * _XtX.inv() * mat.x0.T,
        line(
            mat.x0 * _XtX.inv() * _XtX * _XtX.inv() * mat.x0.T,
            r"The first line is $h_0$. Insert $X^\top X$ and its inverse.",
        ),
        line(_row * _row.T, r"The second half is the transpose of the first."),
        line([mat.w * mat.w.T, Sum(mat.w[i] ** 2, i)], "Each half is the weights.", mat.weights),
    )
    ui.derivation("h₀ is the sum of the squared weights", _proof)


@app.cell
def _():
    ui.section(
        "Several predictors",
        "several-predictors",
        r"""
        Let the row $g$ be the predictors of $x_0$ minus their means. Let $C$ be the predictors' sample
        covariance matrix. The squared Mahalanobis distance is

        $$d^2 = g\,C^{-1}g^\top$$

        It can be large when $x_0$ goes against the predictors' correlation, even if each predictor is in its own
        range. That is the [hidden extrapolation](<link>) of lesson 6.
        """,
        link=ui.link("assumptions", "hidden-extrapolation"),
    )


@app.cell
def _():
    _n, _row = two.n, two.beside(1, two.g)
    _proof = derive(
        two.x0 * (two.X.T * two.X).inv() * two.x0.T,
        line(
            number(_row * two.blocks(_n, (_n - 1) * two.C).inv() * _row.T),
            "Subtract each predictor's mean. That changes no fitted value, and so no weight.",
            two.intercept,
        ),
        line(
            1 / _n + number(two.g * two.C.inv() * two.g.T) / (_n - 1),
            "Invert each block by itself.",
        ),
        line(1 / _n + two.d**2 / (_n - 1), "The definition of $d^2$."),
    )
    ui.derivation("h₀ for several predictors", _proof)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="leverage">Leverages average p/n</h2>

    A case's **leverage** is the $h_0$ of its own row of $X$. It is also that case's weight in its own
    fitted value. The $n$ leverages are the diagonal of the **hat matrix**,

    $$H = X(X^\top X)^{-1}X^\top$$

    The **trace** of a matrix is the sum of its diagonal, and $X$ has $p$ columns. So the average leverage is
    $\operatorname{trace}(H)/n$.
    """)


@app.cell
def _():
    _inverse = (mat.X.T * mat.X).inv()
    _proof = derive(
        [mat.trace(mat.H) / mat.n, mat.trace(mat.X * _inverse * mat.X.T) / mat.n],
        line(
            mat.trace(_inverse * mat.X.T * mat.X) / mat.n,
            "A trace does not change when the first factor moves to the end.",
        ),
        line(mat.p / mat.n, "The product is the identity matrix, with $p$ ones on its diagonal."),
    )
    ui.derivation("The average leverage", _proof)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// admonition | No design changes the average leverage

    If a design lowers one case's leverage, it raises another's. So at the cases' own rows, $h_0$ averages
    $p/n$. Each extra predictor adds $1/n$ to that average.

    A common rule calls a leverage high when it is above $2p/n$ or $3p/n$.
    ///
    """)


@app.cell
def _():
    ui.footer("design")


if __name__ == "__main__":
    app.run()
