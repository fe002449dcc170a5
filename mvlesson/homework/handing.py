"""What handing in would do. The student is shown this before any of it is done."""

from dataclasses import dataclass, field

from mvlesson.homework.sitting import AskedPart, Counts, Sitting
from mvlesson.homework.work import Work
from mvlesson.markup.exchange import token


@dataclass
class Handing:
    token: str  # for the button that is drawn with the list
    unchecked: list[tuple[AskedPart, str]] = field(default_factory=list)  # with what is typed
    unread: list[AskedPart] = field(default_factory=list)
    blank: list[AskedPart] = field(default_factory=list)
    wrong: list[AskedPart] = field(default_factory=list)  # with a try left


def handing(sitting: Sitting, work: Work, is_checked: bool) -> Handing:
    """It says nothing of whether an unchecked answer is right."""
    texts = {asked.slot: work.texts.get(asked.slot, "") for asked in sitting.parts.values()}
    found = Handing(token(texts, work.tries))
    for asked in sitting.parts.values():
        if asked.slot in work.closed or (is_checked and not asked.left):
            continue
        text = texts[asked.slot]
        is_new = bool(text.strip()) and text != asked.typed
        counts = sitting.question_of(asked).counts(asked, text) if is_new else None
        if counts == Counts.UNREAD:
            found.unread.append(asked)
        elif counts == Counts.YES or (is_new and not is_checked):
            found.unchecked.append((asked, text))
        elif is_checked and asked.earned:
            continue
        elif not asked.tries:
            found.blank.append(asked)
        elif is_checked:
            found.wrong.append(asked)
    return found
