"""Marking. To learn the rule, read `result` and then `rule`.

| Module | Says |
| --- | --- |
| `result` | What scale each entry is measured on, and how far an answer may itself be rounded |
| `rule` | Which answers a result accepts. `by_hand` and `coefficients` work out its allowances. |
| `ways` | Which other results an answer may come from: by a slip, or from an earlier answer |
| `nearness` | Which of several results an answer fits best |
| `values` | The verdict on a number, a matrix or an interval |
| `formulas` | The verdict on a formula |
| `feedback`, `clues` | What the student is told |
| `script` | The verdicts on all of a student's answers to one problem, in order |
"""
