"""Problems on a lecturer's own topic. The seed chooses among their question's alternatives."""

from dataclasses import replace

from mvlesson import mistakes
from mvlesson.course import Topic
from mvlesson.mistakes import Mistake
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.problem import Problem


def problem(topic: Topic, draw: Draw) -> Problem:
    # This imports the solver, which is slow to load and which the course's own kinds do not need.
    from mvlesson.practice import own

    question = own.Question(**topic.question)
    return replace(own.problem(question, question.drawn(draw)), title=topic.title)


def named_mistakes(topic: Topic) -> list[Mistake]:
    """Returns the mistakes that the topic's question names, for the sheet to revise from.

    An option's feedback makes sense only beside the option, so its mistake has just a name here.
    """
    example = problem(topic, Draw(topic.id))
    named = {}
    for part in example.parts:
        for option in part.options:
            if option.mistake:
                named[option.mistake] = mistakes.find(option.mistake)
    named.update(example.mistakes)
    return [replace(mistake, lesson=topic.lesson) for mistake in named.values()]
