"""A student's progress on the page."""

from mvlesson.course import link
from mvlesson.mistakes import MISTAKES
from mvlesson.practice.kinds import KINDS
from mvlesson.practice.standing import RECENT, Habit, standing
from mvlesson.ui.practice.problems import button
from mvlesson.ui.practice.sheet import Log


def damage(log: Log) -> str:
    return log.damage and (
        f'<div class="mv-notice"><b>Your saved progress cannot be read.</b> {log.damage} It has '
        "been left as it is. Until you erase it, answers are marked but not recorded."
        f'<div class="mv-row">{button("Save a copy of it", "save")}'
        f"{button('Erase it and start afresh', 'erase')}</div></div>"
    )


def panel(log: Log) -> str:
    now = standing(log.attempts)
    kinds = "".join(_kind(id, firsts) for id, firsts in now.firsts.items())
    ranked = sorted(now.habits.items(), key=lambda each: (each[1].cleared, -each[1].times))
    habits = "".join(_habit(id, habit) for id, habit in ranked)
    return (
        '<p class="mv-quiet">Your latest parts, at the first try: <i class="mv-dot right">'
        "</i> right, "
        '<i class="mv-dot helped"></i> right with a hint, <i class="mv-dot missed"></i> missed.</p>'
        f'<ul class="mv-standing" id="kinds">{kinds}</ul>'
        + (habits and f'<h3>Your mistakes</h3><ul class="mv-standing" id="mistakes">{habits}</ul>')
    )


def files(log: Log) -> str:
    if log.damage:
        return ""
    load = button("Load from a file", "choose", id="choose")
    if not log.attempts:
        return load
    return button("Save to a file", "save") + load + button("Erase", "erase", style="mv-plain")


def _kind(id: str, firsts: list[str]) -> str:
    dots = "".join(f'<i class="mv-dot {went}"></i>' for went in firsts[-RECENT:])
    score = f"{len(firsts) - firsts.count('missed')} of {len(firsts)}" if firsts else "not tried"
    return (
        f"<li>{button(KINDS[id].title, 'topic', id, 'mv-plain')}"
        f'<span class="mv-dots" aria-hidden="true">{dots}</span><span class="mv-quiet">'
        f"{score}</span></li>"
    )


def _habit(id: str, habit: Habit) -> str:
    mistake = MISTAKES[id]
    times = {1: "once", 2: "twice"}.get(habit.times, f"{habit.times} times")
    state = "✓ avoided since" if habit.cleared else times
    return (
        f'<li><a target="_blank" href="{link(mistake.lesson, mistake.section)}">{mistake.name}</a>'
        f'<span class="mv-quiet">{state}</span></li>'
    )
