"""The practice page's topics, and the next problem in each.

A topic is a mix, the review, the worked examples, a lesson's slug or a kind's id.
"""

from collections.abc import Sequence

from mvlesson.course import Course
from mvlesson.markup.exchange import Request
from mvlesson.practice import WORKED, Problem
from mvlesson.practice.kinds import Kind, kind_of, kinds_within, skills_of
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.path import Path

REVIEW = "review"
_GENERAL = {
    "": "A mix from the lessons that I have met",
    REVIEW: "Review: what is due",
    "route": "A mix from my whole route",
    "all": "A mix from the whole course",
}
_WORKED = "worked"


def is_topic(topic: str, course: Course) -> bool:
    if topic in _GENERAL:
        return True
    if topic == _WORKED:
        return bool(_worked(course))
    return any(topic in (kind.id, kind.lesson) for kind in _offered(course).values())


def menu(path: Path, topic: str) -> dict[str, dict[str, str]]:
    """Returns groups of titles by topic. They keep to the route, unless `topic` is beyond it."""
    course = path.course
    lessons = path.route.lessons if _is_on_route(topic, path) else course.slugs
    general = dict(_GENERAL)
    if len(course.routes) == 1 and topic != "route":
        del general["route"]
    if lessons == course.slugs and _worked(course):
        general[_WORKED] = "The course's worked examples"
    groups = {"": general}
    for slug in lessons:
        kinds = {kind.id: kind.title for kind in kinds_within([slug], course)}
        if kinds:
            page = course.pages[slug]
            whole_lesson = {slug: f"Lesson {page.number}'s practice"}
            groups[f"{page.number}. {page.title}"] = whole_lesson | kinds
    return groups


def _is_on_route(topic: str, path: Path) -> bool:
    if topic in _GENERAL:
        return topic != "all"
    kinds = [kind.id for kind in path.kinds_on(path.route)]
    return topic in path.route.lessons or topic in kinds


def _offered(course: Course) -> dict[str, Kind]:
    """Returns the kinds that the course teaches, by id."""
    return {kind.id: kind for kind in kinds_within(course.slugs, course)}


def _worked(course: Course) -> list[str]:
    """Returns the ids of the worked examples whose kinds the course teaches."""
    offered = _offered(course)
    return [id for id, problem in WORKED.items() if kind_of(problem) in offered]


def onward(request: Request, path: Path, current: Problem | None, topic: str) -> str:
    """Returns the next problem's address. A review in which nothing is due has no problem."""
    if topic == _WORKED:
        id = _next_worked(path.course, current)
    else:
        last_kind = kind_of(current) if current else ""
        kind = _next_kind(request, path, last_kind, topic)
        if kind is None:
            return f"?topic={topic}"
        id = path.problem_id(kind, request.seed)
    if topic:
        return f"?problem={id}&topic={topic}"
    return f"?problem={id}"


def _next_worked(course: Course, current: Problem | None) -> str:
    """Returns the id of the next worked example. The first comes again after the last."""
    ids = _worked(course)
    if current is None or current.id not in ids:
        return ids[0]
    return ids[(ids.index(current.id) + 1) % len(ids)]


def _next_kind(request: Request, path: Path, last: str, topic: str) -> Kind | None:
    offered = _offered(path.course)
    if topic in offered:
        return offered[topic]
    if topic == REVIEW:
        due = path.due(request.now)
        if not due:
            return None
        # The same kind comes twice running only if no other is due.
        others = [kind for kind in due if kind.id != last]
        return others[0] if others else due[0]
    if topic in _GENERAL:
        kinds = path.kinds(_lessons_mixed(path, topic))
    else:
        kinds = path.kinds([topic])
        # A lesson's practice sets each of its skills once, before it repeats any.
        for kind in kinds:
            if kind.id not in path.standing.practised and kind.id != last:
                return kind
    return path.next_kind(kinds, Draw(f"next-{request.seed}"), last, request.now)


def _lessons_mixed(path: Path, topic: str) -> Sequence[str]:
    """Returns a mix's lessons. A student who has met none gets the route's first."""
    if topic == "all":
        return path.course.slugs
    with_skills = [slug for slug in path.route.lessons if skills_of(slug, path.course)]
    if topic == "route":
        return with_skills
    met = [slug for slug in path.met if slug in with_skills]
    return met or with_skills[:1]
