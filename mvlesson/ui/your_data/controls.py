"""The controls of /your-data/. marimo reads labels as Markdown, so users' names go in a widget."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import anywidget
import marimo as mo
import traitlets

from mvlesson.course import ASSETS
from mvlesson.data import Table, limits
from mvlesson.data.expressions import backticked
from mvlesson.data.formula import read_formula
from mvlesson.data.printout_reader import is_printout
from mvlesson.errors import LessonError
from mvlesson.ui.head import script

LEVELS = {"50%": 0.5, "80%": 0.8, "90%": 0.9, "95%": 0.95, "99%": 0.99}
EXAMPLES = {
    "cars": ("cars.csv", "dist ~ speed"),
    "mtcars": ("mtcars.csv", "mpg + hp ~ wt"),
    "penguins": ("penguins.csv", "bill_length_mm + bill_depth_mm ~ body_mass_g + species"),
    "children": ("nhanes_2017_2018_children.csv", "height_in ~ poly(age, 3) * sex"),
    "output from R": ("mtcars_summary.txt", ""),
}


class Source(NamedTuple):
    name: str
    data: bytes
    formula: str = ""
    printout: str = ""  # the text, if it is regression output and not a table


class _Widget(anywidget.AnyWidget):
    _esm = script("js/element.js", "js/your_data.js")
    spec = traitlets.Dict().tag(sync=True)
    entered = traitlets.Dict().tag(sync=True)


class Entry(mo.ui.anywidget):
    """The box to paste into, and the examples."""

    def __init__(self) -> None:
        super().__init__(_Widget(spec={"kind": "entry", "examples": list(EXAMPLES)}))

    @property
    def source(self) -> Source:
        entered = self.widget.entered
        if "pasted" in entered:
            name, data, formula = "Pasted", str(entered["pasted"]).encode(errors="replace"), ""
        else:
            name, formula = EXAMPLES.get(entered.get("example"), EXAMPLES["mtcars"])
            data = (ASSETS / "data" / name).read_bytes()
        text = data.decode()
        return Source(name, data, formula, text if is_printout(text) else "")


class Chooser(mo.ui.anywidget):
    """Buttons for the outcomes and predictors, and the formula that they write."""

    def __init__(self, table: Table, formula: str) -> None:
        columns = [
            {
                "name": name,
                "spelling": backticked(name),
                "numeric": column.kind == "number" or bool(column.questions),
            }
            for name, column in table.columns.items()
        ]
        super().__init__(_Widget(spec={"kind": "chooser", "formula": formula, "columns": columns}))

    @property
    def formula(self) -> str:
        """Empty until there is an outcome."""
        text = str(self.widget.entered.get("formula", self.widget.spec["formula"])).strip()
        return "" if text.startswith("~") else text


class Field(NamedTuple):
    """A list if it has options; else a box, with a slider if it has stops."""

    label: str
    value: str
    options: Sequence[str] | None = None
    stops: Sequence[str] | None = None
    placeholder: str = ""  # a box with one is a command, and is emptied once obeyed


class Fields(mo.ui.anywidget):
    def __init__(self, fields: Sequence[Field]) -> None:
        spec = {"kind": "fields", "fields": [field._asdict() for field in fields]}
        super().__init__(_Widget(spec=spec))

    @property
    def texts(self) -> list[str]:
        start = [field["value"] for field in self.widget.spec["fields"]]
        return [str(text) for text in self.widget.entered.get("values", start)]


def upload() -> mo.ui.file:
    # The limit is kept by read_table. The browser only stops what the server would not take in.
    return mo.ui.file(
        kind="area",
        max_size=limits.FILE_BYTES + 2 * limits.MEGABYTE,
        label="Drop a CSV, TSV or Excel file here, or press to choose one",
    )


@dataclass
class Choices:
    """What one visitor last chose, so that a corrected file or a new formula does not undo it."""

    formula: str = ""
    case: dict[str, str] = field(default_factory=dict)
    along: str = ""
    level: str = "95%"
    pair: Sequence[str] = ()
    _upload: Any = None

    def latest(self, file: mo.ui.file, entry: Entry) -> Source:
        """The upload if it is what changed, or else the paste or example."""
        changed, self._upload = file.value is not self._upload, file.value
        if changed and file.value:
            return Source(file.value[0].name, file.value[0].contents)
        source = entry.source
        if source.formula:
            self.formula, self.case, self.along, self.pair = source.formula, {}, "", ()
        return source

    def chooser(self, table: Table) -> Chooser:
        try:
            read_formula(self.formula, table.columns)
        except LessonError:
            self.formula, self.case = "", {}
        return Chooser(table, self.formula)
