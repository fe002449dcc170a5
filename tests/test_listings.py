import pytest

from mvlesson import tables
from mvlesson.common import listings


@pytest.mark.parametrize(
    ("program", "printed", "fault"),
    [
        ("print(1)\nprint(2", "", "Line 2: SyntaxError"),
        ("def f():\n    return {}[1]\nprint('a')\nf()", "a", "Line 2: KeyError: 1"),
        ("import not_there", "", "Line 1: ModuleNotFoundError"),
        ("while True: print('x', end='')", "x" * 20_000, "Line 1: OverflowError: It was stopped"),
    ],
    ids=["syntax", "inside", "import", "endless"],
)
def test_a_fault_is_told_by_its_line_after_what_was_printed(program, printed, fault):
    output, why = listings.tried(program)
    assert output == printed and why.startswith(fault)


def test_quantiles_are_those_of_r():
    found = [tables.qt(p, 8) for p in (0.025, 0.5, 0.975)]
    assert found == pytest.approx([-2.30600413520417, 0, 2.30600413520417], rel=1e-10)
    assert tables.qf(0.95, 2, 30) == pytest.approx(3.31582950101352, rel=1e-10)
    assert tables.qchisq(0.95, 2) == pytest.approx(5.99146454710798, rel=1e-10)
