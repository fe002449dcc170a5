"""Makes a multiple choice from a question's wordings and answers."""

from dataclasses import replace
from string import ascii_lowercase

from mvlesson.mistakes import MISTAKES
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.problem import Option, Part

# A question has four items: its wordings, the right answer, why that is right, and the wrong
# answers. Each wrong answer maps to a mistake's id, or else to a sentence that says what is wrong.
Question = tuple[tuple[str, ...], str, str, dict[str, str]]


def lettered(draw: Draw, options: list[Option]) -> tuple[Option, ...]:
    """Returns the options in a random order, with the ids "a", "b" and so on."""
    shuffled = draw.shuffled(options)
    return tuple(replace(option, id=ascii_lowercase[k]) for k, option in enumerate(shuffled))


def choice(draw: Draw, name: str, question: Question, ask: str, **words: object) -> Part:
    """Returns a part whose prompt is one of the question's wordings, followed by `ask`.

    `words` fill the braces in the wording and in the answers.
    """
    wordings, right, why, wrong = question
    options = [Option("", right.format(**words), True, reason=why)]
    for text, fault in wrong.items():
        if fault in MISTAKES:
            options.append(Option("", text.format(**words), mistake=fault))
        else:
            options.append(Option("", text.format(**words), reason=fault))
    shuffled = lettered(draw, options)
    prompt = draw.one(wordings).format(**words) + ask
    return Part(name, prompt, options=shuffled)
