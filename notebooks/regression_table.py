import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Lesson 2: Predicting from a regression table")

with app.setup:
    import marimo as mo
    import numpy as np
    import sympy as sp

    from mvlesson.lesson import exact, figures, numeric, problems, ui
    from mvlesson.lesson.exact import Step, number, s


@app.cell
def _():
    ui.header("regression-table")


@app.cell
def _():
    # The givens. All that follows is worked from these. A child is a sex, an age in whole years,
    # and one of the groups in the next cell. The two surveys are those of the published table.
    child = ("female", sp.Integer(15), "NonH-Black")
    second_child = ("male", sp.Integer(10), "Oth-Hisp")  # for the last question
    cells = numeric.dataset("nhanes_1999_2012_groups")
    later = numeric.dataset("nhanes_2017_2018_children")
    return cells, child, later, second_child


@app.cell
def _(child):
    groups = {
        "Mex-Am": "Mexican American",
        "Oth-Hisp": "other Hispanic",
        "NonH-White": "non-Hispanic White",
        "NonH-Black": "non-Hispanic Black",
        "NonH-Other": "other non-Hispanic",
    }

    def rows(sex, age, group, base="Mex-Am"):
        """Rows of X: 1, male, age, and an indicator for each group but the base."""
        indicators = [group == name for name in groups if name != base]
        years = np.array(age, dtype=float)
        return np.column_stack(np.broadcast_arrays(1.0, sex == "male", years, *indicators))

    def terms(base="Mex-Am"):
        return ["intercept", "male", "age", *(groups[name] for name in groups if name != base)]

    def menu(label, start):
        return mo.ui.dropdown({groups[name]: name for name in groups}, groups[start], label=label)

    def sexes(start):
        return mo.ui.dropdown({nouns[sex]: sex for sex in nouns}, nouns[start], label="Child")

    def ages(low, high):
        """Whole years, and far enough to take in the given child."""
        return ui.grid(min(low, int(child[1])), max(high, int(child[1])), 1)

    nouns = {"female": "girl", "male": "boy"}
    # `who` has the words for the given child, which fill the slots in the text.
    _she, _her = ("she", "her") if child[0] == "female" else ("he", "his")
    who = {"girl": nouns[child[0]], "age": ui.in_figures(child[1]), "group": groups[child[2]]}
    who |= {"she": _she, "She": _she.capitalize(), "her": _her, "Her": _her.capitalize()}
    return ages, groups, menu, nouns, rows, sexes, terms, who


@app.cell
def _(cells, child, rows):
    _statistics = cells["children"], cells["mean_height_in"], cells["sd_height_in"]

    def _design(base="Mex-Am"):
        return rows(cells["sex"], cells["age"], cells["raceeth5cat"], base)

    model = numeric.fit_groups(_design(), *_statistics)
    b = model.coefficients[:, 0]
    printed = b.round(5)  # as the table has them

    def rebased(base):
        """The printed equation with another base group. It gives exactly the same heights."""
        return numeric.fit(_design(base), _design() @ printed).coefficients[:, 0].round(5)

    summary = numeric.Summary(
        model, total=numeric.fit_groups(np.ones(len(cells)), *_statistics).E.item()
    )
    t = numeric.two_sided_t(0.95, model.df)
    ts = t * summary.root_mse
    row = rows(*child)[0]
    asked = model.at(row)
    mean_margin, new_margin = ts * np.sqrt([asked.h0, 1 + asked.h0])
    return asked, b, mean_margin, model, new_margin, printed, rebased, row, summary, t, ts


@app.cell
def _(cells, model, who):
    ui.md(
        r"""
        Research papers rarely print their data. They print a **regression table**. This one comes from NHANES, a
        US health survey, which measured <n> children aged <youngest> to <oldest> between 1999 and 2012.
        Their heights were regressed on sex, age and five groups of race and ethnicity.

        <A> <group> <girl>, aged <age>, will be measured next. **How tall will <she> be, and how sure can
        we be?**
        """,
        n=f"{model.n:,}",
        youngest=cells["age"].min(),
        oldest=cells["age"].max(),
        A="An" if who["group"].startswith("other") else "A",
        **who,
    )


@app.cell
def _(summary, terms):
    ui.regression_table(
        "Height (inches)",
        terms(),
        summary,
        note="Age is in whole years. Base levels, with coefficient 0: female, Mexican American.",
    )


@app.cell
def _(b, summary):
    ui.section(
        "Reading the table",
        "reading",
        r"""
        - A **coefficient** is a difference with the other predictors fixed: <age> inches for a year of age.
        - Its **standard error** and **confidence interval** say how well it is known. $t$ is the coefficient
          divided by its standard error, and a small **P** is evidence that it is not zero.
        - **Root MSE** is lesson 1's $s$: a child's height typically differs from the fit by <s> inches.
        - $R^2$ is the share of the heights' variance that the fit explains.
        """,
        age=f"{b[2]:.2f}",
        s=f"{summary.root_mse:.2f}",
    )


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    <h2 id="equation">From table to equation</h2>

    Each row of the table is one term of the model. Child $i$ also has an error, $\varepsilon_i$.

    $$\text{height}_i = \beta_0 + \beta_1\,\text{male}_i + \beta_2\,\text{age}_i$$

    $${} + \beta_3\,\text{hispanic}_i + \beta_4\,\text{white}_i + \beta_5\,\text{black}_i +
    \beta_6\,\text{other}_i + \varepsilon_i$$

    Male and the table's four groups are each 1 for yes and 0 for no. The $\beta$s are the true
    coefficients, which nobody knows; $\beta_0$ is the intercept.
    """)


@app.cell
def _(b):
    ui.md(
        r"""
        Replace each $\beta$ by its estimate, here to two decimals. The left side gets a **hat**, which means “estimated” or, on an outcome,
        “predicted”.

        $$\widehat{\text{height}} = <b0> + <b1>\,\text{male} + <b2>\,\text{age}$$

        $${} + <b3>\,\text{hispanic} + <b4>\,\text{white} + <b5>\,\text{black} + <b6>\,\text{other}$$

        **Why is there no $\varepsilon$?** We assume that its mean is zero for every kind of child, so we
        predict it as zero. The child still has an error, so the real height will differ from the
        prediction.
        """,
        **{f"b{j}": f"{value:.2f}" for j, value in enumerate(b)},
    )


@app.cell
def _(b):
    ui.section(
        "Indicators and base levels",
        "indicators",
        r"""
        A variable that is 1 or 0 is an **indicator variable**. Its term is either the coefficient or zero.

        Every child is in exactly one of the five groups, so four indicators are enough: all zeros means
        Mexican American. That is the **base level**, as female is for sex.

        Each indicator's coefficient is a difference from its base. Boys are predicted to be <male> inches
        taller than girls of the same age and group.
        """,
        male=f"{b[1]:.2f}",
    )


@app.cell
def _(b, row, terms, who):
    _who = "the {group} {girl} aged {age}".format(**who)
    first_try = ui.TypedQuestion(problems.one_child(_who, row, terms(), b, decimals=2), "fitted")
    first_try


@app.cell
def _():
    base_guess = ui.guess(
        "Another author fits the same data, with non-Hispanic Black as the base group. What changes?",
        ui.wrong(
            "Some coefficients, and some predictions.",
            "The new base's term moves into the intercept. Every child's total is the same.",
        ),
        ui.right(
            "Some coefficients, but no prediction.",
            "The base is only the point that differences are measured from.",
        ),
        ui.wrong(
            "No coefficient, and no prediction.",
            "The intercept and the groups' coefficients all change.",
        ),
    )
    base_guess
    return (base_guess,)


@app.cell
def _(ages, base_guess, cells, child, menu, sexes):
    age = ui.Scrubber("Age x₀", ages(0, 30), start=child[1], observed=cells["age"])
    sex, group, base = sexes(child[0]), menu("Group", child[2]), menu("Base", "Mex-Am")
    ui.lab(
        age,
        sex,
        group,
        base,
        hint="Change the base, and compare the numbers. Choose another child: which terms become zero? "
        "Then try age 30: the equation gives an answer even far outside the data.",
        settles=base_guess,
    )
    return age, base, group, sex


@app.cell
def _(age, base, group, groups, nouns, rebased, rows, sex, terms):
    _b = rebased(base.value)
    _x0 = rows(sex.value, age.grid, group.value, base.value)
    _fitted = _x0 @ _b
    _heights = [
        [rows(_sex, age.grid, _name, base.value) @ _b for _sex in nouns] for _name in groups
    ]
    _chosen = list(groups).index(group.value), list(nouns).index(sex.value)
    _groups, _sexes = list(groups.values()), list(nouns.values())
    _base = list(groups).index(base.value)
    age.show(
        figures.ledger(terms(base.value), _b, _x0),
        figures.differences_from_base(_groups, _sexes, np.array(_heights), _base, _chosen),
        numbers={
            "predicted height": [f"{y:.2f} in" for y in _fitted],
            "that is": [ui.feet_and_inches(y) for y in _fitted],
        },
    )


@app.cell
def _(base_guess):
    ui.verdict(base_guess)


@app.cell
def _(printed, row, who):
    _products = [f"{value:.5f}({x:g})" for value, x in zip(printed[1:], row[1:], strict=True)]
    ui.section(
        "Worked example",
        "worked-example",
        r"""
        <She> is a <girl>, so the male indicator is <male>. <She> is <group>, so <others> groups'
        indicators are 0. Keep every digit of the table, and [round last](#rounding).

        $$\widehat{\text{height}} = <b0> + <products>$$

        $$= <terms> = <total>$$

        We predict that <she> will be **<fitted> inches** tall, which is <feet>.
        """,
        male=f"{row[1]:g}",
        others="the other three" if row[3:].any() else "all four",
        b0=f"{printed[0]:.5f}",
        products=" + ".join(_products),
        terms=" + ".join(f"{term:.5f}" for term in printed * row if term),
        total=f"{printed @ row:.5f}",
        fitted=f"{printed @ row:.2f}",
        feet=ui.feet_and_inches(printed @ row),
        **who,
    )


@app.cell
def _(asked, mean_margin, model, new_margin, summary, who):
    margin_guess = ui.guess(
        "There were <n> children, $R^2$ is <R2>, and most P values are tiny. With 95% confidence, how "
        "close will this one <girl> be to <fitted> inches?",
        ui.right(
            "Within about <about_new> inches.",
            "The margin is <new> inches. A large sample estimates the mean precisely, but does not reduce <her> own noise.",
        ),
        ui.wrong(
            "Within about <about_s> inches.",
            "That is one root MSE, <s> inches. A 95% margin is about twice that: <new>.",
        ),
        ui.wrong(
            "Within about <about_mean> inches.",
            "That is the margin for the *mean* of such <girl>s, if the model is right: <mean>. For one <girl> it is <new> inches.",
        ),
        n=f"{model.n:,}",
        R2=f"{summary.R2:.2f}",
        s=f"{summary.root_mse:.2f}",
        fitted=f"{asked.fitted[0]:.2f}",
        mean=f"{mean_margin:.2f}",
        new=f"{new_margin:.1f}",
        about_new=ui.in_words(round(new_margin)),
        about_s=f"{summary.root_mse:.1f}",
        about_mean=f"{mean_margin:.1g}",
        **who,
    )
    margin_guess
    return (margin_guess,)


@app.cell
def _(ages, cells, child, margin_guess, sexes):
    _ages = ages(cells["age"].min(), cells["age"].max())
    x0 = ui.Scrubber("Age x₀ for the intervals", _ages, child[1], observed=cells["age"])
    her_sex = sexes(child[0])
    ui.lab(
        x0,
        her_sex,
        hint="The first picture's dots are single children of this sex and group, from a later survey. "
        "The second picture shows the averages in the sample that was fitted, ± 2 standard errors. Drag x₀.",
        settles=margin_guess,
    )
    return her_sex, x0


@app.cell
def _(cells, child, her_sex, later, model, nouns, rows, x0):
    def _alike(table):
        return table[(table["sex"] == her_sex.value) & (table["raceeth5cat"] == child[2])]

    _fits = numeric.along(model, rows(her_sex.value, x0.grid, child[2]))
    # The axes have room for both sexes, so that the menu is seen to move the bands.
    _both = numeric.along(model, np.vstack([rows(_sex, x0.grid, child[2]) for _sex in nouns]))
    _labels, _new, _own = ["age x₀ (years)", "height (in)"], _alike(later), _alike(cells)
    _errors = _own["sd_height_in"] / np.sqrt(_own["children"])
    x0.show(
        figures.two_bands(_fits, x0.grid, _labels, _new["age"], _new["height_in"], also=_both),
        figures.own_averages(_fits, x0.grid, _own["age"], _own["mean_height_in"], _errors),
        numbers={"h₀": ui.multipliers(_fits)["h₀"], **ui.intervals(_fits, "in")},
    )


@app.cell
def _(margin_guess):
    ui.verdict(margin_guess)


@app.cell
def _(asked, mean_margin, new_margin, row, summary, t, who):
    def _ends(margin):
        return rf"{asked.fitted[0] - margin:.3f}\text{{ to }}{asked.fitted[0] + margin:.3f}"

    def _between(margin):
        return f"{asked.fitted[0] - margin:.1f} and {asked.fitted[0] + margin:.1f} inches"

    ui.section(
        f"{who['Her']} two intervals",
        "intervals",
        r"""
        <Her> values, in the table's order, are $x_0 = (<x0>)$. The matrix $X$ has such a row for each
        child in the sample. The [leverage](<general>) is ${h_0 = x_0(X^\top X)^{-1}x_0^\top} = <h0>$. With ${s = <s>}$ and ${t = <t>}$,
        the [confidence interval and prediction interval](<link>) are

        $$\mean{\hat y_0 \pm ts\sqrt{h_0} \approx <mean>}$$

        $$\new{\hat y_0 \pm ts\sqrt{1 + h_0} \approx <new>}$$

        If the model is right, we are 95% confident that the <b class="mean">mean height</b> of all such <girl>s is between
        <of_all>, and 95% confident that <b class="new">this one <girl></b> will be between <of_one>.

        The table alone cannot give $h_0$, because it omits the covariances between coefficients. But when
        $h_0$ is this small, the prediction ± 2 root MSE is close to the prediction interval.
        """,
        x0=", ".join(map(ui.in_figures, row)),
        h0=f"{asked.h0:.8f}",
        s=f"{summary.root_mse:.4f}",
        t=f"{t:.3f}",
        link=ui.link("straight-line", "intervals"),
        general=ui.link("straight-line", "general-form"),
        mean=_ends(mean_margin),
        new=_ends(new_margin),
        of_all=_between(mean_margin),
        of_one=_between(new_margin),
        **who,
    )


@app.cell
def _(cells, child, model, rows, ts, who):
    _own = cells[(cells["sex"] == child[0]) & (cells["raceeth5cat"] == child[2])]
    _X = rows(child[0], _own["age"], child[2])
    _gap = abs(_own["mean_height_in"] - model.predict(_X)[:, 0])
    _at = abs(_own["age"] - int(child[1])).argmin()  # the sample's nearest age
    ui.section(
        "A narrow interval can be wrong",
        "wrong-model",
        r"""
        The sample itself has <count> <group> <girl>s aged <years>. Their average height is **<average>**
        inches, which is <where> the confidence interval.

        One average is weak evidence: it has its own standard error, about <noise> inches. But over
        all <ages> ages, the averages are up to <worst> inches from the line, and they follow a curve.
        **The model is wrong**: growth is not a straight line.

        $h_0$ gives no warning. It measures sampling error, and assumes that the model is right.
        """,
        count=_own["children"][_at],
        years=_own["age"][_at],
        average=f"{_own['mean_height_in'][_at]:.2f}",
        where="outside" if _gap[_at] > ts * np.sqrt(model.h0(_X))[_at] else "inside",
        noise=f"{_own['sd_height_in'][_at] / np.sqrt(_own['children'][_at]):.1f}",
        ages=len(_own),
        worst=f"{_gap.max():.1f}",
        **who,
    )


@app.cell
def _(later, model, rows, ts):
    _X = rows(later["sex"], later["age"], later["raceeth5cat"])
    errors, _h0 = later["height_in"] - model.predict(_X)[:, 0], model.h0(_X)
    in_mean = abs(errors) <= ts * np.sqrt(_h0)
    in_new = abs(errors) <= ts * np.sqrt(1 + _h0)
    ui.section(
        "Real new children",
        "new-children",
        r"""
        In 2017–18 the survey measured <n> more children, who had no part in the fit. Give each child
        the two 95% intervals for their own sex, age and group.

        - <b class="new"><new></b> of them (<new_share>) are in their *prediction interval*.
        - <b class="mean"><mean></b> of them (<mean_share>) are in their *confidence interval*.

        A confidence interval is for a mean, and not for one child.
        """,
        n=f"{len(later):,}",
        new=f"{in_new.sum():,}",
        mean=f"{in_mean.sum():,}",
        new_share=f"{in_new.mean():.1%}",
        mean_share=f"{in_mean.mean():.1%}",
    )
    return errors, in_mean, in_new


@app.cell
def _(in_new, later):
    youngest, oldest = later["age"].min(), later["age"].max()
    oldest_girls = (later["sex"] == "female") & (later["age"] == oldest)
    age_guess = ui.guess(
        "So the prediction intervals' *coverage* is near 95% overall. Is it near 95% at every age?",
        ui.wrong(
            "Yes: any misses beyond 5% are chance.",
            "Only <covered> of the <all> girls aged <oldest> are inside. Chance cannot explain so few.",
        ),
        ui.wrong(
            "No: they miss too many of the youngest children.",
            "They cover <share> of the <youngest>-year-olds, but only <covered> of the <all> girls aged <oldest>.",
        ),
        ui.right(
            "No: they miss too many of the oldest girls.",
            "They cover only <covered> of the <all> aged <oldest>.",
        ),
        covered=in_new[oldest_girls].sum(),
        all=oldest_girls.sum(),
        share=f"{in_new[later['age'] == youngest].mean():.0%}",
        youngest=ui.in_words(youngest),
        oldest=oldest,
    )
    age_guess
    return (
        oldest,
        oldest_girls,
        youngest,
        age_guess,
    )


@app.cell
def _(age_guess, oldest, sexes, youngest):
    _ages = ui.grid(youngest, oldest, 1)
    later_age = ui.Scrubber("Age x₀ of the new children", _ages, start=oldest)
    later_sex = sexes("female")
    ui.lab(
        later_age,
        later_sex,
        hint="Each dot is a child of 2017–18; × is outside. Drag x₀, and compare girls with boys.",
        settles=age_guess,
    )
    return later_age, later_sex


@app.cell
def _(errors, in_mean, in_new, later, later_age, later_sex, ts):
    _sex, _ages = later["sex"] == later_sex.value, later_age.grid
    _at = [_sex & (later["age"] == years) for years in _ages]
    later_age.show(
        figures.errors_by_age(_ages, later["age"][_sex], errors[_sex], in_new[_sex], ts),
        figures.coverage_by_age(_ages, [numeric.Share.of(in_new[here]) for here in _at]),
        numbers={
            "in mean’s interval": [f"{in_mean[here].sum()} of {here.sum()}" for here in _at],
            "in new case’s interval": [f"{in_new[here].sum()} of {here.sum()}" for here in _at],
            "average error": [f"{errors[here].mean():+z.1f} in".replace("-", "−") for here in _at],
        },
    )


@app.cell
def _(age_guess):
    ui.verdict(age_guess)


@app.cell
def _(b, errors, oldest, oldest_girls):
    ui.md(
        r"""
        The model adds <slope> inches every year, but most girls stop growing at about 15. At <oldest> its
        prediction is <over> inches too high on average, so both intervals have the wrong centre.
        [Lesson 6](<link>) shows more ways for a model to fail.
        """,
        slope=f"{b[2]:.2f}",
        oldest=oldest,
        over=f"{-errors[oldest_girls].mean():.1f}",
        link=ui.link("assumptions"),
    )


@app.cell
def _(b, summary):
    ui.box(
        "caution",
        "What the coefficients do not say",
        r"""
        The five groups are the survey's categories. Their coefficients describe differences in this sample, and
        **do not show causes**: diet, income and much else are not in the model. The largest difference, <gap>
        inches, is small compared with the root MSE of <s>.

        The survey includes a larger share of some groups than of others, and we used no weights. So these are
        not estimates for all US children.
        """,
        gap=f"{np.ptp([0, *b[3:]]):.2f}",  # the base group's coefficient is 0
        s=f"{summary.root_mse:.2f}",
    )


@app.cell
def _(cells, child, row):
    _numpy = ui.numpy_listing(
        """
        import numpy as np
        from mvlesson.tables import dataset, qt  # qt is as in R

        g = dataset("nhanes_1999_2012_groups")
        k, y, sd = g["children"], g["mean_height_in"], g["sd_height_in"]
        levels = ["Oth-Hisp", "NonH-White", "NonH-Black", "NonH-Other"]
        indicators = g["raceeth5cat"][:, None] == levels
        X = np.column_stack([np.ones(len(g)), g["sex"] == "male", g["age"], indicators])
        x0 = np.array(<x0>)
        XtX = X.T * k @ X  # each group counts k times
        b, df = np.linalg.solve(XtX, X.T * k @ y), k.sum() - len(x0)
        s2 = np.sum((k - 1) * sd**2 + k * (y - X @ b) ** 2) / df
        h0 = x0 @ np.linalg.solve(XtX, x0)
        t = qt(0.975, df) * np.array([-1, 1])
        print((x0 @ b + t * np.sqrt(h0 * s2)).round(3))  # the mean
        print((x0 @ b + t * np.sqrt((1 + h0) * s2)).round(3))  # one child
        """,
        f"In numpy, from summaries of {len(cells)} groups of children",
        x0=row,
    )
    _r = ui.r_listing(
        f"""
        g <- read.csv("assets/data/nhanes_1999_2012_groups.csv")
        k <- g$children
        model <- lm(mean_height_in ~ sex + age + raceeth5cat, g, weights = k)
        child <- data.frame(sex = "{child[0]}", age = <age>, raceeth5cat = "{child[2]}")

        df <- sum(k) - model$rank
        s2 <- (sum((k - 1) * g$sd_height_in^2) + deviance(model)) / df
        at <- predict(model, child, se.fit = TRUE, scale = sqrt(s2))
        t <- qt(c(0.025, 0.975), df)
        round(at$fit + t * at$se.fit, 3)               # the mean
        round(at$fit + t * sqrt(s2 + at$se.fit^2), 3)  # one child
        """,
        age=child[1],
    )
    ui.listings(_numpy, _r)


@app.cell
def _(b, cells):
    ui.question(
        "What does the intercept, <b0> inches, stand for?",
        ui.wrong(
            "The children's average height.", "That is true only in a model with no predictors."
        ),
        ui.wrong(
            "The fitted height at age 0, averaged over the sexes and groups.",
            "It holds only at the base levels. A boy, or another group, adds a term.",
        ),
        ui.right(
            "The fitted height at age 0 of a Mexican American girl.",
            "Every other term is zero there. But the data start at age <youngest>, and no newborn is that long.",
        ),
        label="Question 1 of 3",
        youngest=cells["age"].min(),
        b0=f"{b[0]:.2f}",
    )


@app.cell
def _(summary):
    ui.question(
        "The table's 95% confidence interval for male is <low> to <high> inches. What is it an interval for?",
        ui.wrong(
            "The difference between one boy and one girl of the same age and group.",
            "Each child has noise of their own, so the girl is often the taller.",
        ),
        ui.right(
            "The model's average difference between such boys and girls.",
            "Every interval in the table is about a coefficient. None is about a child.",
        ),
        label="Question 2 of 3",
        low=f"{summary.columns[1, 4]:.2f}",
        high=f"{summary.columns[1, 5]:.2f}",
    )


@app.cell
def _(b, groups, nouns, rows, second_child, terms):
    _sex, _age, _group = second_child
    _who = f"a {nouns[_sex]} aged {_age} in the group “{groups[_group]}”"
    _problem = problems.one_child(_who, rows(*second_child)[0], terms(), b, decimals=5)
    your_turn = ui.TypedQuestion(_problem, "fitted", label="Question 3 of 3")
    your_turn


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// admonition | Takeaway
        type: takeaway

    To predict from a table, multiply each coefficient by the case's value, add, and round last.
    A large sample narrows the <b class="mean">confidence interval</b>, even when the model is wrong. The
    <b class="new">prediction interval</b> stays near ± 2 root MSE. Both intervals assume that the model is right, so test them on new data.
    ///
    """)


@app.cell
def _():
    ui.going_further(
        "Rounding, the intervals' full working, the rest of a printout, and overfitting."
    )


@app.cell
def _(b, child, row):
    def _sum(name, short, decimals):
        """A row of the table: the terms that are not zero, from these shortened coefficients."""
        shown = [(f"{value:.{decimals}f}", x) for value, x in zip(short, row, strict=True) if x]
        parts = " + ".join(value if x == 1 else f"{value} × {x:g}" for value, x in shown)
        total = sum(float(value) * x for value, x in shown)
        return f"| {name} | {parts} | {total:.{decimals}f} |"

    _published = child == ("female", 15, "NonH-Black")
    _cut = np.trunc(100 * b) / 100
    ui.section(
        "Round last",
        "rounding",
        r"""
        | Coefficients | Sum | Inches |
        | --- | --- | --: |
        <sums>

        <source> gets <short>, because it cuts the intercept to <cut> where
        rounding gives <rounded>. That is harmless here, and we accept both answers. But a slope's
        rounding error is multiplied by the age. Keep every digit until the end.
        """,
        sums="\n".join(
            [
                _sum("as in the table", b, 5),
                _sum("cut at two decimals", _cut, 2),
                _sum("rounded to one", b, 1),
            ]
        ),
        source="A published working of this example" if _published else "The second row",
        short=f"{_cut @ row:.2f}",
        cut=f"{_cut[0]:.2f}",
        rounded=f"{b[0]:.2f}",
    )


@app.cell
def _(cells, rows):
    # Each group's row of X counts once for each of its children, so XᵀX is in whole numbers.
    X = rows(cells["sex"], cells["age"], cells["raceeth5cat"])
    XtX_inv = sp.Matrix((X.T * cells["children"] @ X).astype(int)).inv()
    return X, XtX_inv


@app.cell
def _(XtX_inv, b, child, her_sex, rows, summary, t, x0):
    _steps = [
        Step("h0", "Leverage", number(s.x0 * s.XtX_inv * s.x0.T)),
        exact.interval("mean", s.fitted, s.t * s.s * exact.sqrt(s.h0)),
        exact.interval("prediction", s.fitted, s.t * s.s * exact.sqrt(1 + s.h0)),
    ]
    chosen = rows(her_sex.value, x0.at, child[2])[0]
    _givens = {"x0": sp.Matrix(chosen).T, "fitted": chosen @ b, "t": t, "s": summary.root_mse}
    worked = exact.work(_steps, {"XtX_inv": XtX_inv, **_givens})
    _title = f"At the slider’s x₀ = ({', '.join(map(ui.in_figures, chosen))})"
    ui.headed("The intervals in full", "working", ui.working(worked, title=_title))
    return chosen, worked


@app.cell
def _(X, b, cells, chosen, ts, worked):
    _h0 = chosen @ np.linalg.solve(X.T * cells["children"] @ X, chosen)
    _both_sides = ts * np.array([-1, 1])
    _mean = chosen @ b + _both_sides * np.sqrt(_h0)
    _new = chosen @ b + _both_sides * np.sqrt(1 + _h0)
    ui.numpy_check(worked, h0=_h0, mean_interval=_mean, prediction_interval=_new)


@app.cell
def _(cells, model, summary):
    ui.section(
        "The rest of a printout",
        "printout",
        r"""
        We refitted the table from summaries of <cells> groups of children, and it matches the published one.

        | Source | Sum of squares | df | Mean square |
        | --- | --: | --: | --: |
        | Model | <explained> | <df_model> | <ms_model> |
        | Residual | <residual> | <df> | <mse> |
        | Total | <total> | <df_total> | <ms_total> |

        The residual mean square is $s^2$, on $n - p$ degrees of freedom (df), for $p$ coefficients. $R^2 = <R2>$ is the model's
        share of the total; adjusted for $p$, it is <adjusted>. $F = <F>$ tests all the slopes at once.
        AIC (<AIC>) and BIC (<BIC>) are used to compare models. Of these, our intervals need only $s^2$ and its df.
        """,
        explained=f"{summary.explained:,.1f}",
        residual=f"{summary.residual:,.1f}",
        total=f"{summary.total:,.1f}",
        df_model=model.p - 1,
        df=f"{model.df:,}",
        df_total=f"{model.n - 1:,}",
        ms_model=f"{summary.explained / (model.p - 1):,.0f}",
        mse=f"{model.S.item():.3f}",
        ms_total=f"{summary.total / (model.n - 1):.3f}",
        R2=f"{summary.R2:.4f}",
        adjusted=f"{summary.adjusted_R2:.4f}",
        F=f"{summary.F:.1f}",
        AIC=f"{summary.AIC:,.0f}",
        BIC=f"{summary.BIC:,.0f}",
        cells=len(cells),
    )


@app.cell
def _(model):
    ui.md(
        r"""
        **Is $\hat y$ always the best guess?** No. Least squares also fits its own sample's noise,
        which is *overfitting*. The *lasso* and the *elastic net* move the slopes towards zero, and often
        predict new cases better.

        With <n> children and <p> coefficients there is almost nothing to gain.
        [Lesson 7](<link>) shows when there is.
        """,
        n=f"{model.n:,}",
        p=model.p,
        link=ui.link("shrinkage"),
    )


@app.cell
def _():
    ui.footer("regression-table")


if __name__ == "__main__":
    app.run()
