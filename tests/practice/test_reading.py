import random
import re
from fractions import Fraction

import pytest

from mvlesson.errors import LessonError
from mvlesson.exact import matrix, rational, row
from mvlesson.practice import WORKED, check
from mvlesson.reading import NUMBER, read
from mvlesson.reading.text import LONGEST_DATA

ANY, LIST = (None, None), (1, None)
LOPSIDED = matrix([[1, 2, 3], [4, 5, 6]])


@pytest.mark.parametrize(
    ("typed", "shape", "expected"),
    [
        ("1 -2", ANY, row(1, -2)),
        ("1 - 2", ANY, -1),
        ("1-2", ANY, -1),
        ("1 -2", NUMBER, -1),
        ("1,5", ANY, row(1, 5)),
        ("1,5", NUMBER, rational(1.5)),
        ("1,200.5", NUMBER, rational(1200.5)),
        ("1,200,000", NUMBER, 1_200_000),
        ("1,200", LIST, row(1, 200)),
        ("1\n2\n3", LIST, row(1, 2, 3)),
        ("1 2 3", (None, 1), row(1, 2, 3).T),
        ("1,5\n2,25\n3", LIST, row(1.5, 2.25, 3)),
        ("1,5 2,25 3", LIST, row(1.5, 2.25, 3)),
        ("1, 2, 3,\n4, 5", LIST, row(1, 2, 3, 4, 5)),
        (" [1] 1 2 3\n [4] 4 5 6", LIST, row(1, 2, 3, 4, 5, 6)),
        ("speed\n4\n7", LIST, row(4, 7)),
        ("1 2\n3 4", LIST, matrix([[1, 2], [3, 4]])),
        ("1\t2,5\t3", ANY, row(1, 2.5, 3)),
        ("1,200\t0,5", ANY, row(1.2, 0.5)),
        ("-2^2", ANY, -4),
        ("2^3^2", ANY, 512),
        ("1/2/4", ANY, rational("1/8")),
        ("sqrt(4/9)", ANY, rational("2/3")),
        ("[[7]]", ANY, 7),
        ("inv([2 0; 0 4])", ANY, matrix([[0.5, 0], [0, 0.25]])),
        ("[1 2; 3 4]^2", ANY, matrix([[7, 10], [15, 22]])),
    ],
)
def test_values(typed, shape, expected):
    assert read(typed, shape) == expected


@pytest.mark.parametrize(
    "typed",
    [
        "matrix(c(1,4,2,5,3,6), 2, 3)",
        "matrix(c(1,4,2,5,3,6), ncol = 3)",
        "matrix(c(1,2,3,4,5,6), 2, byrow = TRUE)",
        "matrix(c(1,4,2,5,3,6), byrow = F, nrow = 2)",
        "rbind(c(1,2,3), c(4,5,6))",
        "cbind(c(1,4), c(2,5), c(3,6))",
        "[[1;4], [2;5], [3;6]]",
        "[1 4; 2 5; 3 6]'",
        "np.array([[1, 4], [2, 5], [3, 6]]).T",
        "[[1 2\n  3]\n [4 5\n  6]]",
        "a,b,c\n1,2,3\n4,5,6\n",
        "a;b;c\r\n1;2;3\r\n\r\n4;5;6",
        '"a","b","c"\n1,2,3\n4,5,6',
        "My data\n1 2 3\n4 5 6",
        "Plant data\na\tb\tc\n\t\t\n1\t2\t3\n4\t5\t6",
        "height (cm)\tdose_mg\t% cover\n1\t2\t3\n4\t5\t6",
        "   a  b  c\n0  1  2  3\n1  4  5  6",
        "            a b c\n(Intercept) 1 2 3\nx           4 5 6",
    ],
)
def test_rows_and_columns_are_not_confused(typed):
    assert read(typed) == LOPSIDED


def test_a_first_column_that_counts_is_kept_under_its_own_heading():
    assert read("x y\n1 5\n2 7") == read("Data\n1 5\n2 7") == matrix([[1, 5], [2, 7]])


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1 -2 3\n4 5", "row 2 has 2"),
        ("1,2\n3,4\n5", "row 3 has 1"),
        ("1\t\t3\n4\t5\t", "empty cell"),
        ("1,200\t3,400", "decimals or thousands"),
        ("1 2\n3 NA", "line 2, character 3"),
        ("  [,1]\n[1,] 1\n  [,2]\n[1,] 2", "blocks"),
        ("inv([1 2; 2 4])", "no inverse"),
        ("[1 2] + 1", "cannot be added"),
    ],
)
def test_refusals_name_the_cause(typed, words):
    with pytest.raises(LessonError, match=words):
        read(typed)


@pytest.mark.parametrize(("heading", "separator"), [("", "\t"), ("", "   "), ("Data\n", ",")])
def test_the_largest_data_are_read_exactly(heading, separator):
    draw = random.Random(0)
    cells = [[repr(draw.gauss(0, 50)) for _ in range(12)] for _ in range(200)]
    found = read(heading + "\n".join(map(separator.join, cells)), limit=LONGEST_DATA)
    assert found.tolist() == [[Fraction(cell) for cell in line] for line in cells]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("9^9^9", "1e100"),
        ("1e999999999", "1e100"),
        ("1e-999999999", "1e100"),
        ("9" * 1999, "1e100"),
        ("1e99*" * 300 + "1", "1e100"),
        ("1.0001^999999", "1e100"),
        ("1 " * 500_000, "2,000 characters"),
        ("(" * 31 + "6" + ")" * 31, "30 levels"),
        ("-" * 1999 + "6", "30 levels"),
        ("1^" * 999 + "1", "30 levels"),
        ("√" * 900 + "2", "30 levels"),
        ("+".join(["inv(eye(12))"] * 100), "too much arithmetic"),
    ],
    ids=lambda text: text[:12],
)
def test_limits(typed, words):
    marked = check("plug-in", "df", typed)
    assert marked.verdict == "unreadable" and words in marked.feedback


def test_answers_at_the_limits_are_read():
    for typed in ["(" * 30 + "6" + ")" * 30, "6" + "+0" * 999 + " ", "6e99/1e99"]:
        assert check("plug-in", "df", typed).verdict == "correct"


PIECES = r"""
0 1 2 3 12 0.3 .45 1,2 1,200 1e9 1e-99 99 ½ ² ⁻¹ ᵀ ₀ ( ) ( ) [ ] [ ] { } < > , , ; ; + - − * / ^ ' %
= ≈ ± @ ⊗ & \\ | . : $ # " _ ... Σ S E X x0 h0 n I x t c( t( inv( solve( sqrt √ diag( eye( rbind(
matrix( dot( nrow= byrow=T \frac \frac{ \begin{pmatrix} \end{pmatrix} \hat \text{ sigma xbar Sxx
to and so where in ft cm [1] [1,] [,1] ٣ İ ß <b> \href `
""".split() + [" ", " ", " ", "\n", "\t", "\0", "\ud800"]  # fmt: skip  # noqa: SIM905
SAFE = "frac sqrt left right begin end times otimes pm top approx quad boxed operatorname mathrm "
SAFE += "mathopen text hat bar Sigma sigma nu"


def nonsense(draw, depth=3):
    """Mostly well formed, so that the arithmetic is reached as well as the parser."""
    if depth == 0 or draw.random() < 0.2:
        return draw.choice(["0", "1", "2", "0.3", "-4", "Σ", "E", "X", "x0", "h0", "n", "[1 2]"])
    forms = (
        "(@) [@,@] [@;@] @⏎@ @+@ @-@ @*@ @/@ @@ @^@ @' @% @±@ √@ inv(@) diag(@) diag(@,@) eye(@) "
    )
    forms += "c(@,@) cbind(@,@) matrix(@,@,@) matrix(@,nrow=@) solve(@,@) dot(@,@) @⊗@ @=@"
    form = draw.choice(forms.split()).replace("⏎", "\n")
    return re.sub("@", lambda _: nonsense(draw, depth - 1), form)


def fuzz(seed, count):
    draw = random.Random(seed)
    parts = [(problem, part.name) for problem in WORKED.values() for part in problem.parts]
    for _ in range(count):
        problem, part = draw.choice(parts)
        noise = "".join(draw.choices(PIECES, k=draw.randint(1, 8)))
        sound = draw.choice([problem.key(part), nonsense(draw)])
        cut = draw.randint(0, len(sound))
        spoilt = sound[:cut] + draw.choice(PIECES) + sound[cut:]
        yield problem, part, draw.choice([noise, nonsense(draw), spoilt])


def test_a_fuzz_yields_only_verdicts_and_safe_text():
    verdicts = set()
    for problem, part, typed in fuzz(seed=1, count=1200):
        marked = check(problem, part, typed, {"h0": typed, "S": typed})
        verdicts.add(marked.verdict)
        assert not re.search(r"[<>\0]", marked.feedback), typed
        assert not re.search(r"[^ -~]|[<>$`]", marked.read_as), typed
        commands = re.findall(r"\\([A-Za-z]+)", marked.read_as.replace("\\\\", ""))
        assert set(commands) <= set(SAFE.split()), typed
        assert marked.read_as.count("{") == marked.read_as.count("}"), typed
    assert verdicts >= {"correct", "incorrect", "unreadable"}


@pytest.mark.parametrize("word", ["minus", "Negative", "not", "half of", "log", "square root"])
def test_a_word_that_changes_an_answer_is_not_dropped_as_a_heading(word):
    assert check("plug-in", "df", f"{word}\n6").verdict == "unreadable"
    assert check("two-outcome", "fitted", f"{word} 12\n{word} 19").verdict == "unreadable"
    with pytest.raises(LessonError):
        read(f"{word}\n6", NUMBER)


def test_any_other_heading_is_dropped_and_data_may_have_any():
    assert check("plug-in", "df", "Df\n6").verdict == "correct"
    assert read("log(dose)\n6", NUMBER) == 6
    assert read("log dose\n4\n7", LIST) == row(4, 7)
