"""A lecturer's copy outlives a release. Once this one is released, mend the interface, not it."""

import runpy
from pathlib import Path

from tests.lessons.lesson import words

FROZEN = Path(__file__).with_name("frozen") / "my_new_observation.py"


def test_a_copy_of_lesson_4_still_runs_and_shows_the_growers_numbers():
    outputs, _ = runpy.run_path(str(FROZEN))["app"].run()
    text = words("".join(output.text for output in outputs if output is not None))
    assert text.count("✓ numpy agrees") == 2
    assert "verified by sympy" in text and "About 50%. ✓" in text
    assert "5.2" in text and "11.7" in text  # 1.3 × 4 and 1.3 × 9
