"""The key to every variant of an assignment.

Working out the variants is most of the time that `mvlesson homework` takes. So each question's keys
are kept in the cache, and after an edit only the questions that changed are worked out again.
"""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from mvlesson import homework
from mvlesson.homework import answer_key
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.question import Version
from mvlesson.pages import cache


def whole_key(assignment: Assignment) -> str:
    by_question = [_keys_to(version) for version in assignment.present]
    by_variant = zip(*by_question, strict=True)
    return "".join(
        answer_key.put_together(assignment.title, variant, questions)
        for variant, questions in enumerate(by_variant, 1)
    )


def _keys_to(version: Version) -> list[str]:
    """The key to each variant of one question, from the cache if it is there and whole."""
    file = cache.home() / f"keys-{_digest(version)}.json"
    with suppress(OSError, ValueError):
        return list(json.loads(file.read_bytes()))
    variants = range(1, version.variants + 1)
    keys = [answer_key.to_a_question(version.problem(variant)) for variant in variants]
    with suppress(OSError):
        file.write_text(json.dumps(keys), encoding="utf-8")
    return keys


def _digest(version: Version) -> str:
    """A digest of all that decides a question's keys: the question, its numbers, and our code."""
    deciding = [asdict(version.question), version.first_title, version.first_place]
    deciding += [version.variants, cache.code()]
    # `cache.code` leaves out the homework package, which no lesson is drawn with.
    sources = sorted(Path(homework.__file__).parent.glob("*.py"))
    return cache.digest([json.dumps(deciding).encode(), *map(Path.read_bytes, sources)])
