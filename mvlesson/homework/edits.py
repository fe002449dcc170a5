"""Which questions of an edited file are those that were given out, and what that does to work."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import SequenceMatcher

from mvlesson.common.words import joined
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.question import History, Version, digest
from mvlesson.practice.own import Question

_ALIKE = 0.5  # the least likeness of a question and its correction
_DOUBTFUL = 0.2, 0.75  # between these, the lecturer is asked if both story and givens have changed

# What the lecturer has said: for a question's index, its index before, or None if it is new.
Said = Mapping[int, int | None]
_NOTHING: Said = {}


def following(before: Assignment, file: Assignment, said: Said = _NOTHING) -> Assignment:
    """The file's assignment, in which each question that was given out keeps its numbers."""
    known, pairs = before.histories + before.removed, _pairs(before, file, said)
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
    return remembering(before, replace(file, edited=tuple(histories)), said)


def remembering(before: Assignment, now: Assignment, said: Said = _NOTHING) -> Assignment:
    """`now` with its own numbers, and with the versions of `before` in its histories."""
    known, pairs = before.histories + before.removed, _pairs(before, now, said)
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


def _pairs(before: Assignment, now: Assignment, said: Said = _NOTHING) -> dict[int, int]:
    """From a question's index in `now` to its index in `before.histories + before.removed`."""
    old = [_content(history[-1].question) for history in before.histories + before.removed]
    new = [_content(question) for question in now.questions]
    # Runs of untouched questions come first, since two questions may be written alike.
    runs = SequenceMatcher(None, new, old[: len(before.questions)]).get_matching_blocks()
    untouched = [(k + step, j + step) for k, j, size in runs for step in range(size)]
    moved = [(k, j) for k in range(len(new)) for j in range(len(old)) if new[k] == old[j]]
    likeness = {
        (k, j): _likeness(question, history[-1].question)
        for k, question in enumerate(now.questions)
        for j, history in enumerate(before.histories + before.removed)
    }
    corrected = [pair for pair in likeness if likeness[pair] >= _ALIKE]
    corrected.sort(key=lambda pair: (-likeness[pair], abs(pair[0] - pair[1])))
    pairs = {k: j for k, j in said.items() if j is not None}
    for k, j in untouched + moved + corrected:
        if k not in pairs and k not in said and j not in pairs.values():
            pairs[k] = j
    return pairs


def doubts(before: Assignment, now: Assignment, said: Said) -> list[str]:
    """Where a question may be a correction or may be new, and students' marks depend on which."""
    pairs, found = _pairs(before, now, said), []
    for k, new in enumerate(now.questions):
        gone = [j for j in range(len(before.questions)) if j not in pairs.values()]
        for j in [pairs[k]] if k in pairs else gone:
            old = (before.histories + before.removed)[j][-1].question
            is_rewritten = old.words != new.words and digest(old.givens) != digest(new.givens)
            is_doubtful = is_rewritten and _DOUBTFUL[0] < _likeness(new, old) < _DOUBTFUL[1]
            if is_doubtful and k not in said and j < len(before.questions):
                found.append(
                    f"Is question {k + 1} a correction of the old question {j + 1}? If so, add "
                    f"--was {k + 1}={j + 1}, and earned marks stay. If not, add --was {k + 1}=new."
                )
    return found


def _content(question: Question) -> str:
    asked = sorted(question.marks)
    return digest(
        [question.kind, question.version, question.givens, asked, question.words, question.own_key]
    )


def _likeness(a: Question, b: Question) -> float:
    """The mean of the shares of the story and of the givens that the two have in common."""
    if a.kind != b.kind:
        return 0
    story = SequenceMatcher(None, a.story.split(), b.story.split()).ratio()
    ours, theirs = ([digest(group) for group in each.givens] for each in (a, b))
    return (story + SequenceMatcher(None, ours, theirs).ratio()) / 2


def consequences(before: Assignment, now: Assignment, said: Said = _NOTHING) -> list[str]:
    """What students who have begun `before` will find in `now`, which follows it."""
    pairs = _pairs(before, now, said)
    lines = list(_of_the_rules(before, now))
    for k, version in enumerate(now.present):
        if k not in pairs:
            lines.append(f"Question {k + 1} is new.")
        elif pairs[k] >= len(before.questions):
            lines.append(f"Question {k + 1} is back, with the marks that were earned on it.")
        elif changes := list(_of_a_question(before.present[pairs[k]], version, pairs[k], k)):
            lines.append(f"Question {k + 1}: {' '.join(changes)}")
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
    if old.own_key != new.own_key:
        yield (
            "Its formulas or options have changed. Students are told, get fresh tries, and keep "
            "the marks that they have earned."
        )
    if added := sorted(new.marks.keys() - old.marks.keys()):
        yield f"It now asks for {joined(added)}."
    if dropped := sorted(old.marks.keys() - new.marks.keys()):
        yield f"It no longer gives marks for {joined(dropped)}."
    if any(old.marks.get(name, marks) != marks for name, marks in new.marks.items()):
        yield "Its new marks apply to all answers, old and new."
    if old.words != new.words:
        yield "It is reworded, which gives no fresh tries."
