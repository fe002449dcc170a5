"""The buttons for outcomes and predictors tell the truth about a typed formula."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mvlesson.data.formulas.formula import read_formula
from mvlesson.data.formulas.roles import roles, toggled
from mvlesson.errors import LessonError

COLUMNS = ["y", "a", "b", "id", "body mass"]


@pytest.mark.parametrize(
    "text, outcomes, predictors",
    [
        ("y ~ . - id", ["y"], ["a", "b", "body mass"]),
        ("cbind(log(y), a) ~ B * Q('body mass')", ["y", "a"], ["b", "body mass"]),
        ("d$y ~ d$a + d$b - d$a", ["y"], ["b"]),
        ("y ~ a + misspelt", ["y"], ["a"]),
        ("~ a", [], ["a"]),
        ("y ~", ["y"], []),
        ("", [], []),
        ("y ~ log(a", [], []),
    ],
)
def test_the_roles_are_those_of_the_model(text, outcomes, predictors):
    assert roles(text, COLUMNS) == (outcomes, predictors)


@pytest.mark.parametrize(
    "text, name, side, right",
    [
        ("", "y", "outcomes", "y ~ 1"),
        ("", "body mass", "predictors", "~ `body mass`"),
        ("~ a", "y", "outcomes", "y ~ a"),
        ("y ~ 1", "a", "predictors", "y ~ a"),
        ("y ~ a", "a", "predictors", "y ~ 1"),
        ("y ~ a * b", "a", "predictors", "y ~ b"),
        ("y ~ a:log(b)", "a", "predictors", "y ~ log(b)"),
        ("y ~ I(a / b)", "a", "predictors", "y ~ b"),
        ("y ~ a * b * id - 1", "b", "predictors", "y ~ 0 + a + id + a:id"),
        ("y ~ a * b", "id", "predictors", "y ~ a * b + id"),
        ("y ~ a * b + poly(id, 2) - 1", "id", "predictors", "y ~ a * b - 1"),
        ("y ~ . - id", "id", "predictors", "y ~ ."),
        ("y ~ . - id", "a", "predictors", "y ~ b + `body mass`"),
        ("y ~ . - id", "a", "outcomes", "y + a ~ . - id"),
        ("y + a ~ .", "a", "outcomes", "y ~ b + id + `body mass`"),
        ("log(y) + a ~ b", "a", "predictors", "log(y) ~ b + a"),
        ("y - a ~ b", "id", "outcomes", "cbind(y - a, id) ~ b"),
        ("y ~ misspelt + a", "a", "predictors", "y ~ 1"),
    ],
)
def test_a_press_keeps_what_was_typed_where_it_can(text, name, side, right):
    assert toggled(text, COLUMNS, name, side) == right


def test_a_press_on_an_unreadable_formula_is_refused():
    with pytest.raises(LessonError, match="unclosed bracket"):
        toggled("y ~ log(a", COLUMNS, "b", "predictors")


SIDES = st.recursive(
    st.sampled_from([".", "a", "b", "id", "log(a)", "I(a / b)", "C(id)", "Q('body mass')", "0"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{} + {}", "({} - {})", "{} * {}", "{}:{}", "{} / {}"]),
        inner,
        inner,
    ),
    max_leaves=5,
)


@given(SIDES, st.sampled_from(COLUMNS[1:]), st.booleans())
def test_a_press_changes_the_role_of_that_column_alone(side, name, as_outcome):
    try:
        before = read_formula(f"y ~ {side}", COLUMNS)
    except LessonError:
        return
    text = toggled(before.text, COLUMNS, name, "outcomes" if as_outcome else "predictors")
    predictors = set(before.predictors) - {name} if as_outcome else set(before.predictors) ^ {name}
    assert set(roles(text, COLUMNS).predictors) == predictors
    if predictors:
        after = read_formula(text, COLUMNS)
        assert [outcome.value for outcome in after.outcomes] == ["y", name][: 1 + as_outcome]
        assert set(after.predictors) == predictors
        assert (() in after.terms) == (() in before.terms)
