import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Lesson 4: A new observation")

with app.setup:
    import marimo as mo
    import numpy as np

    from mvlesson import exact, ui
    from mvlesson.exact import theorems
    from mvlesson.exact.examples import INTERCEPT_ONLY, TWO_OUTCOME
    from mvlesson.figures import clouds, ellipses, split
    from mvlesson.numeric import Share, fit, quantiles, repeat
    from mvlesson.practice.lessons import TEN_CASES
    from mvlesson.shared import shared
    from mvlesson.ui import tools
    from mvlesson.words import minus


@app.cell
def _():
    ui.header("new-observation")


@app.cell
def _():
    X, B, Sigma = (np.array(TWO_OUTCOME[name], dtype=float) for name in ("X", "B", "Sigma"))
    model = fit(X, X @ B, Sigma=Sigma)
    doses = ui.grid(-3, 3, 0.125)
    points = [model.at([1, dose]) for dose in doses]
    variance_split = shared(split.along_x, "dose x₀", doses, points, X[:, 1])
    return B, Sigma, X, doses, model, points, variance_split


@app.cell
def _():
    ui.md(r"""
    The grower of lesson 3 has fitted her five plants, and knows how far her
    <b class="mean">fitted mean</b> may be from the true mean. Now a customer buys **one more plant**,
    fed at dose $x_0$, and asks how tall it will be and when it will flower.

    The best guess is the same fitted pair. **Is the uncertainty the same too?**
    """)


@app.cell
def _(model):
    _h0 = model.at([1, 1]).h0
    _caught = quantiles.level_of(quantiles.radius2(0.95, 2, None) * _h0 / (1 + _h0), 2, None)
    ui.guess(
        "At dose 1, what share of new plants falls inside the 95% ellipse for the mean?",
        ui.wrong(
            "About 95%.",
            "The 95% is a promise about the mean. Over "
            "repeated samples that ellipse catches only <caught> of new plants.",
        ),
        ui.wrong("About 80%.", "Far fewer: <caught> over repeated samples."),
        ui.right(
            "About 50%.",
            "<caught> over repeated samples. With more data the ellipse would "
            "shrink, and catch fewer still.",
        ),
        ui.wrong("About 20%.", "<caught>, because five plants leave the mean's ellipse wide."),
        caught=f"{_caught:.1%}",
    )


@app.cell
def _(X, doses):
    x0 = ui.Scrubber("Dose x₀", doses, start=1, observed=X[:, 1])
    draws = ui.Draws("New plants")
    ui.lab(
        x0,
        draws,
        hint="Each mark is one new plant minus a fresh sample's fit; × is outside both 95% "
        "ellipses. Add 1,000, then drag x₀. The ± is the simulation's standard error.",
    )
    return draws, x0


@app.cell
def _(points):
    _centred = [point.centred() for point in points]
    regions = [(point.mean.region(), point.new.region()) for point in _centred]
    plane = shared(
        ellipses.plane,
        "New plant minus fitted mean",
        ["error in height (cm)", "error in days"],
        [point.new.region(0.99) for point in _centred],
    )
    two_ellipses = shared(ellipses.both, plane, _centred)
    return plane, regions, two_ellipses


@app.cell
def _(B, Sigma, X, doses, draws, plane, regions, two_ellipses, variance_split, x0):
    _samples = repeat(X, B, Sigma, [1, 0], draws.count, seed=draws.seed)
    _own_noise = _samples.new - _samples.truth
    _errors = [[1, dose] @ B + _own_noise - _samples.at([1, dose]) for dose in doses]
    _in_mean = [mean.contains(e) for (mean, _), e in zip(regions, _errors, strict=True)]
    _in_new = [new.contains(e) for (_, new), e in zip(regions, _errors, strict=True)]
    x0.show(
        clouds.scatter(two_ellipses, plane, _errors, _in_new, "new cases lie in the larger."),
        variance_split,
        numbers={
            "in the mean’s ellipse": [Share.of(hits) for hits in _in_mean],
            "in the new case’s ellipse": [Share.of(hits) for hits in _in_new],
        },
    )


@app.cell
def _():
    ui.section(
        "Two errors, not one",
        "two-errors",
        r"""
        The new plant is the true mean plus an error of its own: $Y_0 = x_0B + \varepsilon_0$. Like any
        other plant's error, $\varepsilon_0$ has mean zero and covariance $\Sigma$.

        Our guess, $x_0\hat B$, is the true mean plus lesson 3's error, ${V = x_0(\hat B - B)}$.
        The **prediction error** is the gap between plant and guess:

        $$Y_0 - x_0\hat B = \new{\varepsilon_0} - \mean{V}$$

        Its mean is zero. What is its covariance?
        """,
    )


@app.cell
def _():
    ui.derivation("The covariance of the prediction error", theorems.prediction_error())


@app.cell
def _():
    ui.box(
        "theorem",
        "Theorem: a new observation",
        r"""
        $$\operatorname{Cov}(Y_0 - x_0\hat B) = \new{(1 + h_0)\,\Sigma}$$

        The extra $\Sigma$ is the new case's own noise. It would be there even if we knew $B$
        exactly, and no amount of data removes it.
        """,
        anchor="theorem",
    )


@app.cell
def _():
    ui.section(
        "Worked example: the grower",
        "worked-example",
        r"""
        Take lesson 3's doses and numbers, and find both covariances.

        $${\hat B = <B>} \qquad\allowbreak {\Sigma = <Sigma>} \qquad\allowbreak {x_0 = <x0>}$$

        The two ellipses share a centre, a shape and a tilt. Only the multiplier of $\Sigma$ differs.
        """,
        **TWO_OUTCOME,
    )


@app.cell
def _(X, doses):
    dose = ui.Scrubber("Dose x₀ in the worked example", doses, start=1, observed=X[:, 1])
    ui.lab(
        dose,
        hint="Drag x₀ to an end. Which part of the variance grows? The working that follows changes too.",
        follows=True,
    )
    return (dose,)


@app.cell
def _(dose, points, variance_split):
    _plane = shared(
        ellipses.plane,
        "Two 95% ellipses",
        ["height (cm)", "days to flower"],
        [point.new.region() for point in points],
    )
    dose.show(shared(ellipses.both, _plane, points), variance_split, numbers=ui.multipliers(points))


@app.cell
def _(dose):
    ui.working(
        exact.work(exact.REGRESSION, TWO_OUTCOME | {"x0": exact.row(1, dose.at)}),
        "h0",
        "mean_cov",
        "prediction_cov",
        title=minus(f"The exact working at x₀ = (1, {dose.at:g})"),
    )


@app.cell
def _():
    ui.section(
        "Worked example: no predictor",
        "intercept-only",
        r"""
        Four cases are measured on two outcomes, with $\Sigma = <Sigma>$ and no predictor. Then $X$ is
        a column of four ones, $x_0 = 1$, and the fitted mean is just the sample mean.

        So $h_0 = 1/n$, and lesson 3's $h_0\Sigma$ is the familiar $\Sigma/n$.
        """,
        **INTERCEPT_ONLY,
    )


@app.cell
def _():
    sigma12 = mo.ui.slider(
        -7,
        7,
        value=int(INTERCEPT_ONLY["Sigma"][0, 1]),
        show_value=True,
        label="Error covariance Σ₁₂",
    )
    return (sigma12,)


@app.cell
def _(sigma12):
    _textbook = INTERCEPT_ONLY["Sigma"]
    noise = exact.matrix([[_textbook[0, 0], sigma12.value], [sigma12.value, _textbook[1, 1]]])
    _point = fit(np.ones(4), np.zeros((4, 2)), Sigma=np.array(noise, dtype=float)).at(1)
    _plane = shared(
        ellipses.plane,
        "Two 95% ellipses",
        ["error in first outcome", "error in second outcome"],
        [_point.new.region()],
    )
    ui.lab(
        ui.picture(
            shared(ellipses.both, _plane, [_point]),
            shared(split.by_outcome, _point, ["first", "second"]),
        ),
        sigma12,
        hint="Make the covariance negative. Does the dashed ellipse still enclose the solid one?",
    )
    return (noise,)


@app.cell
def _(noise, sigma12):
    ui.working(
        exact.work(exact.REGRESSION, INTERCEPT_ONLY | {"Sigma": noise}),
        "XtX",
        "h0",
        "mean_cov",
        "prediction_cov",
        title=minus(f"The exact working with Σ₁₂ = {sigma12.value}"),
    )


@app.cell
def _():
    _flipped = exact.work(
        exact.REGRESSION, INTERCEPT_ONLY | {"Sigma": exact.matrix([[4, -2], [-2, 16]])}
    )
    ui.section(
        "What “larger” means",
        "larger",
        r"""
        We say that a new case has the larger covariance matrix. Yet with ${\Sigma_{12} = <given>}$ the
        off-diagonal entry **falls**, from $\mean{<mean>}$ to $\new{<new>}$. So “larger” cannot mean
        entry by entry.

        It means that the difference, $\Sigma$, is itself a covariance matrix: it is *positive
        semidefinite*. Take any weighted sum of the outcomes, and its variance is at least as large for
        a new case as for the mean. In the picture, one ellipse encloses the other.
        """,
        given=_flipped["Sigma"][0, 1],
        mean=_flipped["mean_cov"][0, 1],
        new=_flipped["prediction_cov"][0, 1],
    )


@app.cell
def _(model):
    _point = model.at([1, 1])
    ui.section(
        "The common mistake",
        "common-mistake",
        r"""
        It runs both ways. For the grower at dose 1, the new case's ellipse is <ratio> times as wide as
        the mean's.

        - Use $\mean{h_0\Sigma}$ **for a new case**, and you promise far too much: about half of the
          plants land outside your “95%” ellipse.
        - Use $\new{(1+h_0)\Sigma}$ **for a mean**, and you waste your data: the ellipse is so large
          that real effects hide in it.

        Before any formula, ask: is the question about **the average of all such cases**, or **one
        particular case**?
        """,
        ratio=f"{(_point.new.multiplier / _point.mean.multiplier) ** 0.5:.1f}",
    )


@app.cell
def _():
    def story(number, text, *, one_case, why):
        for_mean, for_new = (ui.wrong, ui.right) if one_case else (ui.right, ui.wrong)
        return ui.question(
            text,
            for_mean(r"The mean: $\mean{h_0\Sigma}$", why),
            for_new(r"A new case: $\new{(1+h_0)\Sigma}$", why),
            label=f"Mean or new case? {number} of 3",
        )

    story(
        1,
        "A nurse wants the range of height and weight to expect for the six-year-old she sees next.",
        one_case=True,
        why="One child will walk in, with her own departure from the average.",
    )
    return (story,)


@app.cell
def _(story):
    story(
        2,
        "With the same regression, a ministry wants the typical height and weight of six-year-olds.",
        one_case=False,
        why="The fitted values are the nurse's, but the question is not: “typical” asks for an average.",
    )


@app.cell
def _(story):
    story(
        3,
        "An engineer must certify the strength and sag of the beam that goes into a bridge tomorrow.",
        one_case=True,
        why="The bridge rests on that one beam. It is no comfort that beams hold on average.",
    )


@app.cell
def _():
    def _in_numpy(print):
        X = np.ones((4, 1))
        Sigma = np.array([[4, 2], [2, 16]])
        x0 = np.array([1])

        h0 = x0 @ np.linalg.solve(X.T @ X, x0)
        print(h0 * Sigma)  # the mean
        print((1 + h0) * Sigma)  # a new case

    ui.numpy_listing(_in_numpy)


@app.cell
def _():
    ui.r_listing("""
    X <- matrix(1, nrow = 4)
    Sigma <- rbind(c(4, 2), c(2, 16))
    x0 <- 1

    h0 <- sum(x0 * solve(crossprod(X), x0))
    h0 * Sigma        # the mean
    (1 + h0) * Sigma  # a new case
    """)


@app.cell
def _():
    ui.question(
        r"The model is right, with errors of mean zero, and $X$ is fixed and of full column rank. "
        r"What else did we need to show that the fitted mean has covariance $h_0\Sigma$?",
        ui.wrong(
            r"Independent cases with one $\Sigma$, and normal errors.",
            "Normality makes an ellipse hold 95%. The covariance holds without it.",
        ),
        ui.right(r"Independent cases with one $\Sigma$.", "The derivation used nothing more."),
        ui.wrong(
            "Outcomes that are uncorrelated with each other.",
            r"The cases must be. Within a case the outcomes may be correlated: $\Sigma$ says how.",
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
    _h0 = exact.rational(0.2)
    ui.question(
        r"At some $x_0$, $h_0 = <h0>$. What multiplies $\Sigma$ for the mean, and for a new case?",
        ui.right("$<h0>$ and $<more>$", "$h_0$ and $1 + h_0$."),
        ui.wrong("$<h0>$ and $<less>$", "The errors are subtracted, but their covariances add."),
        ui.wrong("$<more>$ and $<h0>$", "The other way round: the new case has the extra noise."),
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
            "How the errors in the two outcomes go together.",
            "They are errors of estimation in "
            "the mean's matrix, and errors of prediction in the new case's.",
        ),
        ui.wrong(
            "How the two outcomes go together across the whole data set.",
            "That mixes in the "
            r"effect of $x$. $\Sigma$ describes cases that share one $x$.",
        ),
        ui.wrong("How the fitted mean and the new case go together.", "Those two are independent."),
        label="Question 4 of 5",
    )


@app.cell
def _():
    ui.question(
        r"A colleague has a million cases, so he uses $h_0\Sigma$ to predict the next one. What goes wrong?",
        ui.wrong(
            "Nothing much: with so much data the two formulas agree.",
            r"They always differ by "
            r"$\Sigma$, and with so much data $\Sigma$ is nearly all there is.",
        ),
        ui.right(
            "His ellipse is tiny, and almost every new case falls outside.",
            "It allows for his "
            "error in the mean, which is nearly nil, and for none of the case's own noise.",
        ),
        ui.wrong("His ellipse is in the wrong place.", "The centre is right. The size is wrong."),
        label="Question 5 of 5",
    )


@app.cell
def _():
    your_turn = tools.TypedQuestion(TEN_CASES, "prediction_cov")
    your_turn


@app.cell
def _():
    ui.box(
        "takeaway",
        "Takeaway",
        r"""
        One fitted value answers two questions. For the mean its error has covariance
        $\mean{h_0\Sigma}$; for a new case, $\new{(1+h_0)\Sigma}$. Both need $\Sigma$, which in practice
        nobody knows.
        """,
    )


@app.cell
def _():
    ui.footer("new-observation")


if __name__ == "__main__":
    app.run()
