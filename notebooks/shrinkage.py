import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Lesson 7: Why ŷ is not always the best guess")

with app.setup:
    import marimo as mo
    import numpy as np
    import sympy as sp

    from mvlesson.lesson import figures, numeric, problems, ui
    from mvlesson.lesson.exact import Var, blue, derive, expect, line, one, orange, together


@app.cell
def _():
    ui.header("shrinkage")


@app.cell
def _():
    # The givens. All that follows is worked from these, and from the cars.
    columns = {  # the predictors
        "wt": "weight",
        "cyl": "cylinders",
        "disp": "engine size",
        "hp": "horsepower",
        "drat": "axle ratio",
        "qsec": "quarter mile",
        "vs": "straight engine",
        "am": "manual",
        "gear": "gears",
        "carb": "carburettors",
    }
    held, splits, folds = sp.Integer(8), sp.Integer(500), sp.Integer(8)
    lambda_range = sp.Matrix([0.01, 10])  # the sliders' least and greatest penalty
    alpha = sp.Rational("0.5")  # the elastic net's
    lambda_listed = sp.Integer(1)  # the penalty in the listings
    return alpha, columns, folds, held, lambda_listed, lambda_range, splits


@app.cell
def _(alpha, columns, lambda_range):
    _cars = numeric.dataset("mtcars")
    names, models = list(columns.values()), _cars["model"]
    predictors, mpg = np.column_stack([_cars[column] for column in columns]), _cars["mpg"]
    cars = numeric.TrueModel.like(predictors, mpg)
    _least, _greatest = map(float, lambda_range)
    # The penalties rise by a constant factor, and are rounded to two figures.
    lambdas = np.unique([float(f"{x:.2g}") for x in np.geomspace(_least, _greatest, 31)])

    _correlations = np.array([np.corrcoef(column, mpg)[0, 1] for column in predictors.T])
    strongest = np.argsort(-abs(_correlations))  # the predictors' indices, the strongest first

    def penalty_slider(label, start):
        return ui.Scrubber(label, lambdas, start=start, symbol="λ")

    def method_menu(start):
        alphas = {"ridge": 0.0, "elastic net": float(alpha), "lasso": 1.0}
        return mo.ui.dropdown(alphas, value=start, label="Method")

    return cars, lambdas, method_menu, models, mpg, names, penalty_slider, predictors, strongest


@app.cell
def _(mpg, names):
    ui.md(
        r"""
        We have <n> cars, and <k> facts about each: its <facts>. We want
        to predict a new car's fuel economy, in miles per gallon (mpg). As in lesson 1, the errors have
        *constant variance*, $\sigma^2$.

        *Least squares* gives the fitted values $\hat y$ that are closest to the cars we *have*. **Do they also
        predict best for cars that we have not seen?**
        """,
        n=len(mpg),
        k=len(names),
        facts=", ".join(names[: min(3, len(names) - 1)]) + " and so on",
    )


@app.cell
def _(held, mpg, predictors, splits, strongest):
    _errors = numeric.hold_out(predictors[:, strongest], mpg, held, splits, seed=0).held_out.value
    # The right option depends on the givens. A change of under 5% counts as staying level.
    _rises = _errors[-1] > 1.05 * _errors.min()
    _falls = _errors[-1] < 0.95 * _errors[:-1].min()

    def _option(is_right, text, why):
        if not _rises:
            why = "With these predictors its least is <least>, and it ends at <last>."
        if is_right:
            return ui.right(text, why)
        return ui.wrong(text, why)

    size_guess = ui.guess(
        "**Hold out** <held> cars: do not use them in the fit. The others are the **training** cars. Add the predictors one by one, "
        "**strongest first**: by the size of their correlation with mpg. The training cars' mean squared "
        "error keeps falling. What happens to the held-out cars' error?",
        _option(
            _falls, "The error keeps falling too.", "It falls to <least>, and then rises to <last>."
        ),
        _option(
            not (_rises or _falls),
            "The error falls, then stays level.",
            "A predictor that is not needed adds error. The error falls to <least>, and then rises to <last>.",
        ),
        _option(
            _rises,
            "The error falls, then rises.",
            "It falls to <least>, and then rises to <last>. Each coefficient adds an estimation error.",
        ),
        held=held,
        least=f"{_errors.min():.1f}",
        last=f"{_errors[-1]:.1f}",
    )
    size_guess
    return (size_guess,)


@app.cell
def _(names, size_guess, splits):
    _sizes = range(len(names) + 1)
    size = ui.Scrubber("Number of predictors", _sizes, start=_sizes[-1], symbol="predictors")
    order = mo.ui.dropdown(
        {"strongest first": 1, "weakest first": -1}, "strongest first", label="Order"
    )
    split_draws = ui.Draws("Splits", start=int(splits) // 5, run=int(splits))
    ui.lab(
        size,
        split_draws,
        order,
        hint="Each small dot is one split's held-out error. The numbers are averages over the splits so far. "
        "Press Play, and remove predictors. Then change the order.",
        settles=size_guess,
    )
    return order, size, split_draws


@app.cell
def _(held, mpg, order, predictors, size, split_draws, splits, strongest):
    _ordered = predictors[:, strongest[:: order.value]]
    _scores = numeric.hold_out(_ordered, mpg, held, splits, seed=split_draws.seed)
    size.show(
        figures.actual_and_predicted("One random split", mpg, _scores, "mpg"),
        figures.errors_by_size(f"Average of {splits} splits", _scores),
        numbers={
            "training cars": _scores.training.running(1),
            "new cars": _scores.held_out.running(1),
        },
    )


@app.cell
def _(size_guess):
    ui.verdict(size_guess)


@app.cell
def _(held, mpg, predictors, splits, strongest):
    _best = [
        numeric.hold_out(predictors[:, _order], mpg, held, splits, seed=0).held_out.value.argmin()
        for _order in (strongest, strongest[::-1])
    ]
    ui.box(
        "caution",
        "Do not trust the lowest point",
        """
        It depends on the order. The best number of predictors is <strongest> with the strongest first, and
        <weakest> with the weakest first. We ranked them on all the cars, held-out cars included, so
        the first curve's lowest point is probably too low.

        Every split also reuses the same <n> cars. More splits make the curve smoother, but another
        sample of cars would give another curve.
        """,
        strongest=_best[0],
        weakest=_best[1],
        n=len(mpg),
    )


@app.cell
def _(mpg, names):
    ui.section(
        "Overfitting",
        "overfitting",
        r"""
        A fit also follows the noise in its own cases. This is **overfitting**. With $n$ cases and $p$ coefficients, the squared residuals add up
        to about ${(n - p)\sigma^2}$. A new case's squared error averages ${\orange{(1 + h_0)\sigma^2}}$.

        Over the sample's own rows, the *leverage* $h_0$ averages $p/n$. The leverages are the diagonal of
        ${X(X^\top X)^{-1}X^\top}$. Their sum equals that of the diagonal of ${(X^\top X)^{-1}X^\top X}$, which
        has $p$ ones. So even when the model is right, the mean squared errors average

        $$\text{training: } \Bigl(1 - \frac pn\Bigr)\sigma^2 \qquad\allowbreak
        \text{new cases at the same rows: } \orange{\Bigl(1 + \frac pn\Bigr)\sigma^2}$$

        With all the cars, $p/n = <p>/<n>$. Can we reduce this extra error?
        """,
        p=len(names) + 1,
        n=len(mpg),
    )


@app.cell
def _(alpha):
    ui.section(
        "A penalty on large coefficients",
        "objective",
        r"""
        Centre each predictor and divide it by its standard deviation (SD, with divisor $n$), so that units do not matter. Car
        $i$ has the row $Z_i$, and mpg $y_i$. Choose an intercept $a$ and coefficients $g_j$ to minimise the squared
        residuals **plus a penalty**:

        $$\frac{1}{2n}{\textstyle\sum_i}(y_i - a - Z_ig)^2 + {\lambda\Bigl(\alpha{\textstyle\sum_j}\lvert g_j\rvert +
        \frac{1-\alpha}{2}{\textstyle\sum_j} g_j^2\Bigr)}$$

        $\lambda$ sets the penalty's size; zero gives least squares. **Ridge** penalises squares
        (${\alpha = 0}$), the **lasso** absolute values (${\alpha = 1}$), and the **elastic net**
        both (here ${\alpha = <alpha>}$). This $\alpha$ is not lesson 1's intercept. The name comes from R's glmnet.
        """,
        alpha=alpha,
    )


@app.cell
def _(lambdas, method_menu, penalty_slider):
    penalty = penalty_slider("Penalty on the coefficients", lambdas[2 * len(lambdas) // 3])
    method = method_menu("lasso")
    ui.lab(
        penalty,
        method,
        hint="Each curve is one predictor's coefficient. Drag λ, then change the method. Which methods "
        "set coefficients to exactly zero (×)? Does every coefficient shrink?",
    )
    return method, penalty


@app.cell
def _(cars, lambdas, method, mpg, names, penalty, predictors):
    _path = numeric.penalised(predictors, mpg, lambdas, method.value)
    _fitted = _path.predict(predictors)
    penalty.show(
        figures.coefficient_paths(_path, names, cars.g),
        figures.coefficient_bars(_path, names, cars.g),
        numbers={
            "not zero": [f"{np.count_nonzero(g)} of {len(g)}" for g in _path.standardised],
            "training error": [f"{error:.1f}" for error in ((mpg - _fitted) ** 2).mean(axis=1)],
            "intercept a": [f"{a:.2f}" for a in _fitted.mean(axis=1)],
        },
    )


@app.cell
def _(mpg):
    ui.box(
        "caution",
        "Not everything shrinks",
        r"""
        **The intercept is not penalised.** It stays at the cars' average, <average> mpg, so predictions
        move towards that average, and not towards zero.

        The other coefficients shrink as a whole, but one may grow, or change sign, as it replaces
        a correlated predictor. Ridge shares an effect among correlated predictors. The lasso usually keeps a
        few, and sets the rest to zero.
        """,
        average=f"{mpg.mean():.2f}",
    )


@app.cell
def _(cars, lambdas):
    risk = cars.risk(lambdas)
    assert risk.saving.max() > 0, "Every penalty in lambda_range is too large to help. Start lower."
    ridge_guess = ui.guess(
        "Suppose that the model is exactly right, and every predictor matters. Least squares is then "
        "right on average, and ridge is not: it is **biased**. Over many samples, which has the smaller "
        "error for new cars, if ridge gets its best penalty?",
        ui.right(
            "Ridge.",
            r"It adds a little bias and removes much more variance: <saving> less mean squared error at $\lambda = <best>$. "
            "With too large a penalty, the added bias is larger than that gain.",
        ),
        ui.wrong(
            "Least squares.",
            r"It is right on average but has a large variance. Ridge at $\lambda = <best>$ has <saving> less mean squared error.",
        ),
        ui.wrong(
            "They are equal: the best penalty is zero.",
            r"At first the variance falls faster than the squared bias grows. The best is $\lambda = <best>$.",
        ),
        best=lambdas[risk.total.argmin()],
        saving=f"{risk.saving.max():.1%}",
    )
    ui.headed("Bias against variance", "bias-and-variance", ridge_guess)
    return (
        risk,
        ridge_guess,
    )


@app.cell
def _(lambdas, penalty_slider, ridge_guess, risk):
    ridge = penalty_slider("Ridge penalty in repeated samples", lambdas[risk.total.argmin()])
    sample_draws = ui.Draws("Samples", start=200, run=2000)
    ui.lab(
        ridge,
        sample_draws,
        hint="Each dot is a sample, simulated from the cars' least-squares fit. Press Play, and drag λ: the "
        "histogram's width shows the variance, and its centre shows the bias. Numbers are mean squared errors ÷ σ².",
        settles=ridge_guess,
    )
    return ridge, sample_draws


@app.cell
def _(cars, lambdas, models, ridge, risk, sample_draws):
    _car = int((cars.Z**2).sum(axis=1).argmax())  # the car that is furthest from the average
    _simulated, _misses = numeric.repeat_ridge(
        cars, np.append(0, lambdas), _car, sample_draws.count, seed=sample_draws.seed
    )
    ridge.show(
        figures.fitted_means(f"One car: the {models[_car]}", _misses),
        figures.error_parts("All the cars", risk),
        numbers={
            "least squares": [f"{risk.least_squares:.3f}"] * len(lambdas),
            "ridge, exact": [f"{total:.3f}" for total in risk.total],
            "ridge, simulated": _simulated.running(3)[1:],
        },
    )


@app.cell
def _(ridge_guess):
    ui.verdict(ridge_guess)


@app.cell
def _():
    _proof = derive(
        expect((one.y0 - one.y_hat) ** 2),
        line(
            expect(one.e0**2) + expect((one.y_hat - one.mu) ** 2),
            r"$\mathbb{E}$ averages over samples. $y_0 = \mu + \varepsilon_0$, where $\mu$ is the true mean. "
            "The cross term averages to zero.",
            one.new_independent,
            one.new_mean_zero,
        ),
        line(
            orange(one.sigma**2) + blue(Var(one.y_hat)) + (expect(one.y_hat) - one.mu) ** 2,
            "A mean square is a variance plus a squared mean. That mean is the **bias**.",
            one.new_same_noise,
            together(one.new_mean_zero),
        ),
    )
    ui.derivation("1. For any prediction ŷ, a new case’s error has three parts", _proof)


@app.cell
def _(cars, lambdas, risk):
    _best = risk.total.argmin()
    _parts = np.round([1, risk.variance[_best], risk.bias2[_best]], 3)
    ui.section(
        "Worked example",
        "worked-example",
        r"""
        Average those three parts over the simulated cars, in units of $\sigma^2$.

        | Fit | Noise | Variance | Bias² | Total |
        | --- | --: | --: | --: | --: |
        | Least squares | 1 | $<p>/<n> \approx <share>$ | 0 | <least_squares> |
        | Ridge, $\lambda = <best>$ | 1 | <variance> | <bias2> | <total> |

        Ridge removes more variance than it adds in squared bias. The noise is the same for both.
        Here $\sigma$ is <sigma> mpg, so the typical error for a new car falls from <before> mpg to <after> mpg.
        """,
        p=len(cars.g) + 1,
        n=len(cars.Z),
        share=f"{risk.least_squares - 1:.3f}",
        least_squares=f"{risk.least_squares:.3f}",
        best=lambdas[_best],
        variance=f"{_parts[1]:.3f}",
        bias2=f"{_parts[2]:.3f}",
        total=f"{_parts.sum():.3f}",
        sigma=f"{np.sqrt(cars.sigma2):.2f}",
        before=f"{np.sqrt(cars.sigma2 * risk.least_squares):.2f}",
        after=f"{np.sqrt(cars.sigma2 * risk.total[_best]):.2f}",
    )


@app.cell
def _(folds):
    ui.section(
        "Cross-validation",
        "cross-validation",
        r"""
        The best penalty depends on the truth, which we do not know. The training error cannot choose it, because
        that is always least at $\lambda = 0$. **Cross-validation** uses held-out cars as if they were new.

        1. Divide the cars at random into <folds> groups, called **folds**.
        2. Hold out one fold. Standardise and fit on the rest, and predict it.
        3. Do that for every fold, and average the squared errors.
        4. Take the $\lambda$ with the least error, and refit on all the cars.
        """,
        folds=folds,
    )


@app.cell
def _(folds, lambdas, method_menu, mpg, penalty_slider, predictors):
    _fold = numeric.deal(len(mpg), int(folds), seed=0)
    _errors = numeric.cross_validate(predictors, mpg, lambdas, 0.0, _fold).held_out.value
    tried = penalty_slider("Penalty to cross-validate", lambdas[_errors.argmin()])
    tried_method, fold_seed = method_menu("ridge"), ui.draw_again()
    ui.lab(
        tried,
        tried_method,
        fold_seed,
        hint="Drag λ away from the lowest point, then draw the folds again. The band and the ± are a rough "
        "standard error, from the differences between cars: the best λ is itself uncertain.",
    )
    return fold_seed, tried, tried_method


@app.cell
def _(fold_seed, folds, lambdas, mpg, predictors, tried, tried_method):
    _fold = numeric.deal(len(mpg), int(folds), seed=fold_seed.value)
    _scores = numeric.cross_validate(predictors, mpg, lambdas, tried_method.value, _fold)
    tried.show(
        figures.actual_and_predicted("Each car, from the other folds", mpg, _scores, "mpg"),
        figures.errors_by_penalty("Cross-validated error", lambdas, _scores),
        numbers={
            "training cars": [f"{error:.1f}" for error in _scores.training.value],
            "new cars": _scores.held_out.texts(1),
        },
    )


@app.cell
def _(lambda_listed):
    _numpy = ui.numpy_listing(
        """
        # Slopes for three predictors, at λ = <lam>.
        import numpy as np
        from mvlesson.tables import dataset
        cars = dataset("mtcars")
        X = np.column_stack([cars["wt"], cars["hp"], cars["gear"]])
        Z, y = (X - X.mean(axis=0)) / X.std(axis=0), cars["mpg"]
        n, lam = len(y), <lam>
        R, r = Z.T @ Z / n, Z.T @ y / n
        g = np.linalg.solve(R + lam * np.eye(3), r)
        print((g / X.std(axis=0)).round(3))  # ridge
        for _ in range(100):
            for j in range(3):  # one coefficient at a time
                free = g[j] + r[j] - R[j] @ g  # its best value with no penalty
                g[j] = np.sign(free) * max(abs(free) - lam, 0)
        print((g / X.std(axis=0)).round(3))  # lasso
        """,
        lam=lambda_listed,
    )
    _r = ui.r_listing(
        """
        X <- as.matrix(mtcars[c("wt", "hp", "gear")])
        y <- mtcars$mpg
        slopes <- function(alpha, lambda) {
          fit <- glmnet::glmnet(X, y, alpha = alpha, lambda = lambda, thresh = 1e-14)
          round(as.vector(fit$beta), 3)
        }
        lam <- <lam>

        # glmnet divides a ridge penalty by the SD of y, so undo that.
        slopes(0, lam * sqrt(mean((y - mean(y))^2)))  # ridge
        slopes(1, lam)                                # lasso
        """,
        lam=lambda_listed,
    )
    ui.listings(_numpy, _r)


@app.cell
def _():
    your_turn = ui.TypedQuestion(problems.SHRUNK_FIT, "squared_error")
    your_turn


@app.cell
def _():
    ui.question(
        "Where is shrinkage likely to help most?",
        ui.right(
            "40 cases and 25 predictors.", "$p/n$ is large, so much of the error is variance."
        ),
        ui.wrong(
            "40,000 cases and 25 predictors.",
            "$p/n$ is tiny, so there is little variance to remove.",
        ),
        ui.wrong(
            "40 cases and 1 predictor.", "Two coefficients are already fairly well estimated."
        ),
    )


@app.cell
def _():
    ui.question(
        r"Least squares has error ${\orange{(1 + h_0)\sigma^2}}$ for a new case. You switch to a lasso. "
        "Which parts change?",
        ui.wrong(
            r"Only the $\sigma^2$.", r"The new case's own $\sigma^2$ does not depend on the fit."
        ),
        ui.wrong(
            "Both.",
            r"$h_0\sigma^2$ does, but the new case's own $\sigma^2$ does not depend on the fit.",
        ),
        ui.right(
            r"Only the $h_0\sigma^2$.",
            "The lasso's own variance and squared bias replace it, so the usual confidence "
            "and prediction intervals no longer apply.",
        ),
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// admonition | Takeaway
        type: takeaway

    With few cases and many predictors, a shrunken fit can predict better than least squares: it adds
    a little bias and removes more variance. But it reduces only the error in
    <b class="mean">estimating the mean</b>. No method removes
    <b class="new">the new case's own noise</b>.
    ///
    """)


@app.cell
def _():
    ui.going_further(
        "Shrinkage with plenty of data, and the best amount of shrinkage for one coefficient."
    )


@app.cell
def _(lambdas):
    _groups = numeric.dataset("nhanes_1999_2012_groups")
    _indicators = _groups["raceeth5cat"][:, None] == np.unique(_groups["raceeth5cat"])[1:]
    children = numeric.TrueModel.like_groups(
        np.column_stack([_groups["age"], _groups["sex"] == "male", _indicators]).astype(float),
        _groups["children"],
        _groups["mean_height_in"],
        _groups["sd_height_in"],
    )
    children_risk = children.risk(lambdas)
    return children, children_risk


@app.cell
def _(children, children_risk, risk):
    children_guess = ui.guess(
        "Ridge reduced the error for a new car by <cars>. Lesson 2 predicted height from <n> children, "
        "with <p> coefficients. By what share can shrinkage reduce the error for a new child?",
        ui.wrong(
            "A larger share.", "It can only reduce the variance, which is <most> of the error."
        ),
        ui.right(
            "A smaller share.",
            "At most <most>. If the model is right, the rest is the child's own noise.",
        ),
        ui.wrong(
            "The same share.", "The most that it can remove is about $p/n$, which here is <most>."
        ),
        cars=f"{risk.saving.max():.1%}",
        n=f"{len(children.Z):,}",
        p=len(children.g) + 1,
        most=f"{1 - 1 / children_risk.least_squares:.2%}",
    )
    ui.headed("With plenty of data", "many-cases", children_guess)
    return (children_guess,)


@app.cell
def _(children_guess, lambdas, penalty_slider, risk):
    compared = penalty_slider("Ridge penalty in both studies", lambdas[risk.total.argmin()])
    ui.lab(
        compared,
        hint="Drag λ. Can either curve go below the case's own noise? "
        "The numbers are changes from least squares.",
        settles=children_guess,
    )
    return (compared,)


@app.cell
def _(cars, children, children_risk, compared, risk):
    def _panel(name, truth, own):
        return figures.error_parts(f"{len(truth.Z):,} {name}, p = {len(truth.g) + 1}", own)

    def _changes(own):
        return [f"{-saving:+.1%}".replace("-", "−") for saving in own.saving]

    compared.show(
        _panel("cars", cars, risk),
        _panel("children", children, children_risk),
        numbers={"cars’ error": _changes(risk), "children’s error": _changes(children_risk)},
    )


@app.cell
def _(children_guess):
    ui.verdict(children_guess)


@app.cell
def _():
    _k, _beta, _v = one.k, one.beta, one.v
    _proof = derive(
        expect((_k * one.beta_hat - _beta) ** 2),
        line(
            blue(_k**2 * _v) + (1 - _k) ** 2 * _beta**2,
            r"Variance plus squared bias. $\hat\beta$ is unbiased for $\beta$, with variance $v$.",
            one.unbiased,
        ),
        line(
            (_beta**2 + _v) * (_k - _beta**2 / (_beta**2 + _v)) ** 2
            + _beta**2 * _v / (_beta**2 + _v),
            r"Complete the square. The best $k$ is $\beta^2/(\beta^2 + v)$: always below 1, but unknown, as $\beta$ is.",
        ),
    )
    ui.derivation("2. Multiply one estimated coefficient by k. Which k is best?", _proof)


@app.cell
def _():
    ui.footer("shrinkage")


if __name__ == "__main__":
    app.run()
