"""Which questions of an edited file are those that were given out, and what that does to work."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from mvlesson.homework.assignment import Assignment
from mvlesson.homework.question import History, Question, Version, digest
from mvlesson.words import joined

_ALIKE = 0.5  # the least likeness of a question and its correction


def following(before: Assignment, file: Assignment) -> Assignment:
    """The file's assignment, in which each question that was given out keeps its numbers."""
    known, pairs = before.histories + before.removed, _pairs(before, file)
    last = max(version.first_place for version in before.every_version)
    histories: list[History] = []
    for k, version in enumerate(file.present):
        place = known[pairs[k]][-1].first_place if k in pairs else None
        if place is None or any(other[-1].first_place == place for other in histories):
            place = last = last + 1
        if (before.first_title, place) != (version.first_title, version.first_place):
            version = replace(
                version, first_title=before.first_title, first_place=place, old_names=[]
            )
        histories.append((version,))
    return remembering(before, replace(file, edited=tuple(histories)))


def remembering(before: Assignment, now: Assignment) -> Assignment:
    """`now` with its own numbers, and with the versions of `before` in its histories."""
    known, pairs = before.histories + before.removed, _pairs(before, now)
    edited = [
        _without_repeats(known[pairs[k]] + history) if k in pairs else history
        for k, history in enumerate(now.histories)
    ]
    removed = [history for j, history in enumerate(known) if j not in pairs.values()]
    once = {history[-1].marking: history for history in (*removed, *now.removed)}
    return replace(now, edited=tuple(edited), removed=tuple(once.values()))


def is_another(before: Assignment, file: Assignment) -> bool:
    return before.title != file.title or not _pairs(before, file)


def _without_repeats(history: History) -> History:
    """Of versions that mark alike, the latest stands for all."""
    kept: dict[str, Version] = {}
    for version in history:
        if same := kept.pop(version.marking, None):
            version = replace(version, old_names=sorted({*same.old_names, *version.old_names}))
        kept[version.marking] = version
    return tuple(kept.values())


def _pairs(before: Assignment, now: Assignment) -> dict[int, int]:
    """From a question's index in `now` to its index in `before.histories + before.removed`."""
    old = [_content(history[-1].question) for history in before.histories + before.removed]
    new = [_content(question) for question in now.questions]
    # Runs of untouched questions come first, since two questions may be written alike.
    runs = SequenceMatcher(None, new, old[: len(before.questions)]).get_matching_blocks()
    pairs = {k + step: j + step for k, j, size in runs for step in range(size)}
    moved = [(k, j) for k in range(len(new)) for j in range(len(old)) if new[k] == old[j]]
    likeness = {
        (k, j): _likeness(question, earlier)
        for k, question in enumerate(now.questions)
        for j, earlier in enumerate(before.questions)
    }
    corrected = [pair for pair in likeness if likeness[pair] >= _ALIKE]
    corrected.sort(key=lambda pair: (-likeness[pair], abs(pair[0] - pair[1])))
    for k, j in moved + corrected:
        if k not in pairs and j not in pairs.values():
            pairs[k] = j
    return pairs


def _content(question: Question) -> str:
    asked = sorted(question.marks)
    return digest([question.kind, question.version, question.givens, asked, question.words])


def _likeness(a: Question, b: Question) -> float:
    """The mean of the shares of the story and of the givens that the two have in common."""
    if a.kind != b.kind:
        return 0
    story = SequenceMatcher(None, a.story.split(), b.story.split()).ratio()
    ours, theirs = ([digest(group) for group in each.givens] for each in (a, b))
    return (story + SequenceMatcher(None, ours, theirs).ratio()) / 2


def consequences(before: Assignment, now: Assignment) -> list[str]:
    """What students who have begun `before` will find in `now`, which follows it."""
    pairs = _pairs(before, now)
    lines = list(_of_the_rules(before, now))
    for k, version in enumerate(now.present):
        if k not in pairs:
            lines.append(f"Question {k + 1} is new.")
        elif pairs[k] >= len(before.questions):
            lines.append(f"Question {k + 1} is back, with the work that was done on it.")
        elif said := list(_of_a_question(before.present[pairs[k]], version, pairs[k], k)):
            lines.append(f"Question {k + 1}: {' '.join(said)}")
    for j, question in enumerate(before.questions):
        if j not in pairs.values():
            lines.append(f"The old question {j + 1} ({question.kind}) is gone, with its marks.")
    return lines


def _of_the_rules(before: Assignment, now: Assignment) -> Iterator[str]:
    if before.title != now.title:
        yield f"The title was “{before.title}”. The numbers stay as they were."
    if before.variants != now.variants:
        yield (
            f"There were {before.variants} variants, so nearly every student gets other numbers. "
            "They are told, get fresh tries, and keep the marks that they have earned."
        )
    if before.tries != now.tries:
        yield f"Tries go from {before.tries} to {now.tries}. Those that were used stay used."
    if before.checked and not now.checked:
        yield "Answers are no longer checked. Each part's last answer stands."
    if now.checked and not before.checked:
        yield "Answers are now checked. Each saved answer is a first try."
    if now.solutions and not before.solutions:
        yield "Solutions now show to students who have finished."


def _of_a_question(before: Version, now: Version, was_at: int, is_at: int) -> Iterator[str]:
    old, new = before.question, now.question
    if was_at != is_at:
        yield f"It was question {was_at + 1}."
    if digest([old.version, old.givens]) != digest([new.version, new.givens]):
        yield (
            "Its givens have changed. Students whose numbers change are told, get fresh tries, "
            "and keep the marks that they have earned."
        )
    if added := sorted(new.marks.keys() - old.marks.keys()):
        yield f"It now asks for {joined(added)}."
    if dropped := sorted(old.marks.keys() - new.marks.keys()):
        yield f"It no longer gives marks for {joined(dropped)}."
    if any(old.marks.get(name, marks) != marks for name, marks in new.marks.items()):
        yield "Its new marks apply to all answers, old and new."
    if old.words != new.words:
        yield "It is reworded, which gives no fresh tries."
