import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="Lesson 2: Predicting from a regression table")

with app.setup:
    import marimo as mo
    import numpy as np

    from mvlesson import ui
    from mvlesson.bundled import dataset
    from mvlesson.figures import bands, heights
    from mvlesson.numeric import Share, quantiles
    from mvlesson.numeric.groups import Summary, fit_groups
    from mvlesson.practice.lessons import one_child
    from mvlesson.shared import shared
    from mvlesson.ui import tools
    from mvlesson.ui.summary import regression_table
    from mvlesson.words import minus


@app.cell
def _():
    ui.header("regression-table")


@app.cell
def _():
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
        return np.column_stack(np.broadcast_arrays(1.0, sex == "male", age, *indicators))

    def terms(base="Mex-Am"):
        return ["intercept", "male", "age", *(groups[name] for name in groups if name != base)]

    def menu(label, start):
        return mo.ui.dropdown({groups[name]: name for name in groups}, groups[start], label=label)

    def sexes():
        return mo.ui.dropdown({"girl": "female", "boy": "male"}, "girl", label="Child")

    return menu, rows, sexes, terms


@app.cell
def _(rows):
    cells = dataset("nhanes_1999_2012_groups")
    _statistics = cells["children"], cells["mean_height_in"], cells["sd_height_in"]

    def refit(base="Mex-Am"):
        return fit_groups(
            rows(cells["sex"], cells["age"], cells["raceeth5cat"], base), *_statistics
        )

    model = refit()
    b = model.coefficients[:, 0]
    summary = Summary(model, total=fit_groups(np.ones(len(cells)), *_statistics).E.item())
    girl = model.at(rows("female", 15, "NonH-Black"))
    return b, cells, girl, model, refit, summary


@app.cell
def _(cells, model):
    ui.md(
        r"""
        Papers seldom print their data. They print a **regression table**. This one comes from NHANES, a
        US health survey, which measured <n> children aged <youngest> to <oldest> between 1999 and 2012.
        Their heights were regressed on sex, age and five groups of race and ethnicity.

        A non-Hispanic Black girl, aged 15, is about to walk in. **How tall will she be, and how sure can
        we be?**
        """,
        n=f"{model.n:,}",
        youngest=cells["age"].min(),
        oldest=cells["age"].max(),
    )


@app.cell
def _(summary, terms):
    regression_table(
        "Height (inches)",
        terms(),
        summary,
        note="Age is in whole years. Base levels, with coefficient 0: female, Mexican American.",
    )


@app.cell
def _(b, cells, summary):
    ui.section(
        "Reading the table",
        "reading",
        r"""
        We refitted it from summaries of <cells> groups of children, and it matches the published one.

        - A **coefficient** is a difference with all else equal: <age> inches for a year of age.
        - Its **standard error** and **interval** say how well it is known. $t$ is coefficient over
          standard error, and **P** tests whether it could be zero.
        - **Root MSE** is lesson 1's $s$: single children scatter about the fit by <s> inches.
        - $R^2$ is the share of the heights' variance that the fit accounts for.
        """,
        cells=len(cells),
        age=f"{b[2]:.2f}",
        s=f"{summary.root_mse:.2f}",
    )


@app.cell
def _(model, summary):
    ui.reveal(
        "What about the rest of a printout?",
        ui.md(
            r"""
            | Source | Sum of squares | df | Mean square |
            | --- | --: | --: | --: |
            | Model | <explained> | <df_model> | <ms_model> |
            | Residual | <residual> | <df> | <mse> |
            | Total | <total> | <df_total> | <ms_total> |

            The residual mean square is $s^2$, on $n - p$ degrees of freedom. $R^2 = <R2>$ is the model's
            share of the total; adjusted for $p$, it is <adjusted>. $F = <F>$ tests all the slopes at once.
            AIC (<AIC>) and BIC (<BIC>) serve to compare models. Of these, our intervals need only $s^2$ and its df.
            """,
            explained=f"{summary.explained:,.0f}",
            residual=f"{summary.residual:,.0f}",
            total=f"{summary.total:,.0f}",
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
        ),
    )


@app.cell
def _():
    ui.section(
        "From table to equation",
        "equation",
        r"""
        Each row of the table is one term of the model. Child $i$ also has an error, $\varepsilon_i$.

        $$\text{height}_i = \beta_0 + \beta_1\,\text{male}_i + \beta_2\,\text{age}_i$$

        $${} + \beta_3\,\text{hispanic}_i + \beta_4\,\text{white}_i + \beta_5\,\text{black}_i +
        \beta_6\,\text{other}_i + \varepsilon_i$$

        Male and the table's four groups are each 1 for yes and 0 for no. The $\beta$s are the true
        coefficients, which nobody knows; $\beta_0$ is the intercept.
        """,
    )


@app.cell
def _(b):
    ui.md(
        r"""
        Put in the table's estimates. The left side gains a **hat**, which means “estimated” or, on an outcome,
        “predicted”.

        $$\widehat{\text{height}} = <b0> + <b1>\,\text{male} + <b2>\,\text{age}$$

        $${} + <b3>\,\text{hispanic} + <b4>\,\text{white} + <b5>\,\text{black} + <b6>\,\text{other}$$

        **Where did $\varepsilon$ go?** We assume that its mean is zero for every kind of child, so zero is
        our best guess at it. It leaves the prediction, but not the child: a real height is the
        prediction plus a residual.
        """,
        **{f"b{j}": f"{value:.2f}" for j, value in enumerate(b)},
    )


@app.cell
def _(b):
    ui.section(
        "Indicators and base levels",
        "indicators",
        r"""
        Such a 1-or-0 variable is an **indicator**. Its term either adds the coefficient or drops out.

        Every child is in exactly one of the five groups, so four indicators are enough: all zeros means
        Mexican American. That is the **base level**, as female is for sex.

        Each indicator's coefficient is a gap from its base. Boys are fitted <male> inches taller than
        girls of the same age and group.
        """,
        male=f"{b[1]:.2f}",
    )


@app.cell
def _(b, rows, terms):
    _x0 = rows("female", 15, "NonH-Black")[0]
    _problem = one_child("the non-Hispanic Black girl aged 15", _x0, terms(), b, decimals=2)
    first_try = tools.TypedQuestion(_problem, "fitted")
    first_try


@app.cell
def _():
    ui.guess(
        "Another author fits the same data, with non-Hispanic Black as the base group. What changes?",
        ui.wrong(
            "Some coefficients, and some predictions.",
            "The new base's term moves into the intercept. Every child's total is the same.",
        ),
        ui.right(
            "Some coefficients, but no prediction.",
            "The base is only the point that the gaps are measured from.",
        ),
        ui.wrong(
            "No coefficient, and no prediction.",
            "The intercept and the groups' coefficients all change.",
        ),
    )


@app.cell
def _(cells, menu, sexes):
    age = ui.Scrubber("Age x₀", ui.grid(0, 30, 1), start=15, observed=cells["age"])
    sex, group, base = sexes(), menu("Group", "NonH-Black"), menu("Base", "Mex-Am")
    ui.lab(
        age,
        sex,
        group,
        base,
        hint="Choose a child and watch terms drop out. Change the base. Then try age 30: the equation "
        "answers for any values, whether or not the data had them.",
    )
    return age, base, group, sex


@app.cell
def _(age, base, cells, group, refit, rows, sex, terms):
    _b = refit(base.value).coefficients[:, 0]
    _x0 = rows(sex.value, age.grid, group.value, base.value)
    _fitted = _x0 @ _b
    age.show(
        shared(heights.ledger, terms(base.value), _b, _x0),
        shared(heights.parallel_lines, age.grid, _fitted, _b[0] + _b[2] * age.grid, cells["age"]),
        numbers={
            "predicted height": [f"{y:.2f} in" for y in _fitted],
            "that is": [heights.feet_and_inches(y) for y in _fitted],
        },
    )


@app.cell
def _(b, girl):
    ui.section(
        "Worked example",
        "worked-example",
        r"""
        She is a girl, so the male term drops out. She is non-Hispanic Black, so the other three groups'
        terms drop out too.

        $$\widehat{\text{height}} = <b0> + <b1>(0) + <b2>(15) + <b3>(0) + <b4>(0) + <b5>(1) + <b6>(0)$$

        $$= <b0> + <years> + <b5> = \mathbf{<fitted>}$$

        We predict <fitted> inches, which is <feet>.
        """,
        **{f"b{j}": f"{value:.2f}" for j, value in enumerate(b)},
        years=f"{15 * b[2]:.2f}",
        fitted=f"{girl.fitted[0]:.2f}",
        feet=heights.feet_and_inches(girl.fitted[0]),
    )


@app.cell
def _(b):
    def _sum(name, short, decimals):
        b0, age, black = (f"{value:.{decimals}f}" for value in short[[0, 2, 5]])
        total = float(b0) + 15 * float(age) + float(black)
        return f"| {name} | {b0} + {age} × 15 + {black} | {total:.2f} |"

    _cut = np.trunc(100 * b) / 100
    ui.section(
        "Round last",
        "rounding",
        r"""
        | Coefficients | Sum | Inches |
        | --- | --- | --: |
        <sums>

        A published working of this example gets <short>, because it cuts the intercept to <cut> where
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
        short=f"{_cut[[0, 2, 5]] @ [1, 15, 1]:.2f}",
        cut=f"{_cut[0]:.2f}",
        rounded=f"{b[0]:.2f}",
    )


@app.cell
def _(girl, model, summary):
    ui.guess(
        "There were <n> children, $R^2$ is <R2>, and most P values are tiny. With 95% confidence, how "
        "close will this one girl be to <fitted> inches?",
        ui.right(
            "Within about seven inches.",
            "<new> inches. All those children pin down the mean, and leave her own noise untouched.",
        ),
        ui.wrong(
            "Within about three and a half inches.",
            "That is one root MSE, <s> inches. A 95% margin is about twice that: <new>.",
        ),
        ui.wrong(
            "Within about a tenth of an inch.",
            "That is the margin for the *mean* of such girls, if the model is right: <mean>. For one girl it is <new> inches.",
        ),
        n=f"{model.n:,}",
        R2=f"{summary.R2:.2f}",
        s=f"{summary.root_mse:.2f}",
        fitted=f"{girl.fitted[0]:.2f}",
        mean=f"{bands.margin(girl.mean):.2f}",
        new=f"{bands.margin(girl.new):.1f}",
    )


@app.cell
def _(cells, menu, sexes):
    x0 = ui.Scrubber("Age x₀ for the intervals", ui.grid(3, 18, 1), 15, observed=cells["age"])
    her_sex, her_group = sexes(), menu("Group", "NonH-Black")
    ui.lab(
        x0,
        her_sex,
        her_group,
        hint="The mean's band is as thin as the line. Dots are children from a later survey. "
        "Can you narrow the dashed band?",
    )
    return her_group, her_sex, x0


@app.cell
def _(her_group, her_sex, later, model, rows, x0):
    _points = [model.at(row) for row in rows(her_sex.value, x0.grid, her_group.value)]
    _alike = later[(later["sex"] == her_sex.value) & (later["raceeth5cat"] == her_group.value)]
    _cases = np.column_stack([_alike["age"], _alike["height_in"]])
    _plane = shared(bands.plane, [heights.AGE, "height (in)"], x0.grid, [], [32, 81])
    _margins = bands.both_margins(_points, label_at=6)
    x0.show(
        shared(bands.along_x, _plane, x0.grid, _points, _cases),
        shared(bands.margins, [heights.AGE, "give or take (in)"], x0.grid, _margins),
        numbers={"h₀": ui.multipliers(_points)["h₀"], **bands.numbers(_points, "in", 2)},
    )


@app.cell
def _(girl, model, summary):
    ui.section(
        "Her two intervals",
        "intervals",
        r"""
        Her values, in the table's order, are $x_0 = (1, 0, 15, 0, 0, 1, 0)$. They give
        ${h_0 = x_0(X^\top X)^{-1}x_0^\top} = <h0>$. With ${s = <s>}$ and ${t = <t>}$,
        [as in lesson 1](<link>):

        $$\mean{\text{mean: }} \hat y_0 \pm ts\sqrt{h_0} \approx \mean{<mean>}$$

        $$\new{\text{one girl: }} \hat y_0 \pm ts\sqrt{1 + h_0} \approx \new{<new>}$$

        The table alone cannot give $h_0$: it omits the covariances between coefficients. But when $h_0$
        is this small, the prediction ± 2 root MSE is close to the interval for one child.
        """,
        h0=f"{girl.h0:.8f}",
        s=f"{summary.root_mse:.4f}",
        t=f"{quantiles.t_quantile(0.95, model.df):.3f}",
        link=ui.link("straight-line", "intervals"),
        mean=bands.ends(girl.mean, 3).replace(" to ", r"\text{ to }"),
        new=bands.ends(girl.new, 3).replace(" to ", r"\text{ to }"),
    )


@app.cell
def _(model, rows):
    later = dataset("nhanes_2017_2018_children")
    _X = rows(later["sex"], later["age"], later["raceeth5cat"])
    errors, _h0 = later["height_in"] - model.predict(_X)[:, 0], model.h0(_X)
    ts = quantiles.t_quantile(0.95, model.df) * model.S.item() ** 0.5
    in_mean, in_new = (abs(errors) <= ts * np.sqrt(k) for k in (_h0, 1 + _h0))
    ui.section(
        "Real new children",
        "new-children",
        r"""
        In 2017–18 the survey measured <n> more children, who had no part in the fit. Give each child
        the two 95% intervals for their own sex, age and group.

        - <b class="new"><new></b> of them (<new_share>) are in their prediction interval.
        - <b class="mean"><mean></b> of them (<mean_share>) are in their interval for the mean.

        The interval for the mean was never meant to hold them.
        """,
        n=f"{len(later):,}",
        new=f"{in_new.sum():,}",
        mean=f"{in_mean.sum():,}",
        new_share=f"{in_new.mean():.1%}",
        mean_share=f"{in_mean.mean():.1%}",
    )
    return errors, in_mean, in_new, later, ts


@app.cell
def _(in_new, later):
    oldest_girls = (later["sex"] == "female") & (later["age"] == 18)
    ui.guess(
        "So the prediction intervals keep their promise overall. Do they keep it at every age?",
        ui.wrong(
            "Yes: any misses beyond 5% are chance.",
            "Only <held> of the <all> girls aged 18 are inside: far too few for chance.",
        ),
        ui.wrong(
            "No: they miss too many of the youngest children.",
            "They hold <youngest> of the three-year-olds, but only <held> of the <all> girls aged 18.",
        ),
        ui.right(
            "No: they miss too many of the oldest girls.",
            "They hold only <held> of the <all> aged 18.",
        ),
        held=in_new[oldest_girls].sum(),
        all=oldest_girls.sum(),
        youngest=f"{in_new[later['age'] == 3].mean():.0%}",
    )
    return (oldest_girls,)


@app.cell
def _(sexes):
    later_age = ui.Scrubber("Age x₀ of the new children", ui.grid(3, 18, 1), start=10)
    later_sex = sexes()
    ui.lab(
        later_age,
        later_sex,
        hint="Each dot is a child of 2017–18; × is outside. Drag x₀ through every age. Do the "
        "errors stay centred on zero?",
    )
    return later_age, later_sex


@app.cell
def _(errors, in_mean, in_new, later, later_age, later_sex, ts):
    _sex, _ages = later["sex"] == later_sex.value, later_age.grid
    _at = [_sex & (later["age"] == years) for years in _ages]
    later_age.show(
        shared(heights.errors_by_age, _ages, later["age"][_sex], errors[_sex], in_new[_sex], ts),
        shared(heights.held_by_age, _ages, [Share.of(in_new[here]) for here in _at]),
        numbers={
            "in mean’s interval": [f"{in_mean[here].sum()} of {here.sum()}" for here in _at],
            "in new case’s interval": [f"{in_new[here].sum()} of {here.sum()}" for here in _at],
            "average error": [minus(f"{errors[here].mean():+z.1f} in") for here in _at],
        },
    )


@app.cell
def _(b, errors, oldest_girls):
    ui.box(
        "caution",
        "Growth is not a straight line",
        r"""
        The model adds <slope> inches every year, but most girls have stopped growing by about 15. At 18
        it overshoots them by <over> inches on average, and both intervals are centred in the wrong place.

        $h_0$ gave no warning. It measures sampling error, and takes the model's shape on trust.
        [Lesson 6](<link>) breaks each assumption in turn.
        """,
        slope=f"{b[2]:.2f}",
        over=f"{-errors[oldest_girls].mean():.1f}",
        link=ui.link("assumptions"),
    )


@app.cell
def _(b, summary):
    ui.box(
        "caution",
        "What the coefficients do not say",
        r"""
        The five groups are the survey's categories. Their coefficients describe gaps in this sample and
        **explain nothing**: diet, income and much else are not in the model. The largest gap, <gap>
        inches, is small beside the scatter of <s> among children who are alike on paper.

        The survey samples some groups more heavily than others, and we used no weights. So these are
        not estimates for all US children.
        """,
        gap=f"{np.ptp(np.r_[0, b[3:]]):.2f}",
        s=f"{summary.root_mse:.2f}",
    )


@app.cell
def _(model):
    ui.md(
        r"""
        **Is $\hat y$ always the best guess?** No. Least squares also fits its own sample's accidents,
        which is *overfitting*. The lasso and the elastic net pull the slopes towards zero, and often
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
    def _in_numpy(print):
        g = dataset("nhanes_1999_2012_groups")
        k, y, sd = g["children"], g["mean_height_in"], g["sd_height_in"]
        levels = ["Oth-Hisp", "NonH-White", "NonH-Black", "NonH-Other"]
        indicators = g["raceeth5cat"][:, None] == levels
        X = np.c_[np.ones(len(g)), g["sex"] == "male", g["age"], indicators]
        x0 = np.array([1, 0, 15, 0, 0, 1, 0])
        XtX = X.T * k @ X  # each group counts k times
        b = np.linalg.solve(XtX, X.T * k @ y)
        s2 = np.sum((k - 1) * sd**2 + k * (y - X @ b) ** 2) / (k.sum() - 7)
        h0 = x0 @ np.linalg.solve(XtX, x0)
        t = np.array([-1, 1]) * quantiles.t_quantile(0.95, k.sum() - 7)
        print((x0 @ b + t * np.sqrt(h0 * s2)).round(3))  # the mean
        print((x0 @ b + t * np.sqrt((1 + h0) * s2)).round(3))  # one girl

    ui.numpy_listing(_in_numpy)


@app.cell
def _():
    ui.r_listing("""
    g <- read.csv("assets/data/nhanes_1999_2012_groups.csv")
    k <- g$children
    model <- lm(mean_height_in ~ sex + age + raceeth5cat, g, weights = k)
    girl <- data.frame(sex = "female", age = 15, raceeth5cat = "NonH-Black")

    within <- sum((k - 1) * g$sd_height_in^2)
    s2 <- (within + deviance(model)) / (sum(k) - 7)
    at <- predict(model, girl, se.fit = TRUE, scale = sqrt(s2))
    t <- qt(c(0.025, 0.975), sum(k) - 7)
    round(at$fit + t * at$se.fit, 3)               # the mean
    round(at$fit + t * sqrt(s2 + at$se.fit^2), 3)  # one girl
    """)


@app.cell
def _(b):
    ui.question(
        "What does the intercept, <b0> inches, stand for?",
        ui.wrong("The children's average height.", "It would be, with no predictors in the model."),
        ui.wrong(
            "The fitted height at age 0, averaged over the sexes and groups.",
            "Only at the base levels. A boy, or another group, adds a term.",
        ),
        ui.right(
            "The fitted height at age 0 of a Mexican American girl.",
            "Every other term is zero there. But the data start at age 3, and no newborn is that long.",
        ),
        label="Question 1 of 3",
        b0=f"{b[0]:.2f}",
    )


@app.cell
def _(summary):
    ui.question(
        "The table's interval for male is <low> to <high> inches. What is it an interval for?",
        ui.wrong(
            "The gap between one boy and one girl of the same age and group.",
            "Each child has noise of their own, so the girl is often the taller.",
        ),
        ui.right(
            "The model's average gap between such boys and girls.",
            "Every interval in the table is about a coefficient. None is about a child.",
        ),
        label="Question 2 of 3",
        low=f"{summary.columns[1, 4]:.2f}",
        high=f"{summary.columns[1, 5]:.2f}",
    )


@app.cell
def _(b, rows, terms):
    _x0 = rows("male", 10, "Oth-Hisp")[0]
    _problem = one_child("a boy aged 10 in the group “other Hispanic”", _x0, terms(), b, decimals=5)
    your_turn = tools.TypedQuestion(_problem, "fitted", label="Question 3 of 3")
    your_turn


@app.cell
def _():
    ui.box(
        "takeaway",
        "Takeaway",
        r"""
        To predict from a table, multiply each coefficient by the case's value, add, and round last.
        A large sample narrows the <b class="mean">mean's</b> interval, even when the model is wrong. For a <b class="new">new case</b>, look
        at the root MSE. Both intervals trust the model's shape, so try them on new data.
        """,
    )


@app.cell
def _():
    ui.footer("regression-table")


if __name__ == "__main__":
    app.run()
