"""What handing in would do. The student is shown this before any of it is done."""

from dataclasses import dataclass, field

from mvlesson.homework.sitting import AskedPart, Counts, Sitting
from mvlesson.homework.work import Work
from mvlesson.markup.exchange import token


@dataclass
class Handing:
    """The parts that are still open. It does not say whether an unchecked answer is right."""

    token: str  # sent by the button that is drawn with this list, to show that it was seen
    unchecked: list[tuple[AskedPart, str]] = field(default_factory=list)  # with what is typed
    unread: list[AskedPart] = field(default_factory=list)  # whose text cannot be read
    blank: list[AskedPart] = field(default_factory=list)  # that have no try
    wrong: list[AskedPart] = field(default_factory=list)  # that are wrong, with a try left


def handing(sitting: Sitting, work: Work, is_checked: bool) -> Handing:
    """Sorts the open parts. `is_checked` is the assignment's setting `checked`."""
    held = work.texts
    texts = {asked.slot: held.get(asked.slot, "") for asked in sitting.parts.values()}
    listed = Handing(token(texts, work.tries))
    for asked in sitting.parts.values():
        if asked.slot in work.closed or (is_checked and not asked.left):
            continue
        text = texts[asked.slot]
        if text.strip() and text != asked.typed:
            counts = sitting.question_of(asked).counts(asked, text)
            if counts == Counts.UNREAD:
                listed.unread.append(asked)
                continue
            if counts == Counts.YES or not is_checked:
                listed.unchecked.append((asked, text))
                continue
        if is_checked and asked.earned:
            continue  # It was right in an earlier version of the question.
        if not asked.tries:
            listed.blank.append(asked)
        elif is_checked:
            listed.wrong.append(asked)
    return listed
