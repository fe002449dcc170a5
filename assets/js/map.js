// Fills in the home page's map, and chooses where Continue leads. It needs no Python: the outline has the standing.

import { tally } from "./answers.js";
import { all, part } from "./element.js";
import { courseRoot, outline, saved } from "./record.js";
import { kept } from "./storage.js";

/** @import { Attempt, InLesson } from "./record.js" */
/** @typedef {{card: HTMLElement, name: string, isStarted: boolean, isRead: boolean} & InLesson} Lesson */
/** @typedef {[words: string, address: string, why: string]} Step */

const NOT_PRACTISED = { skills: 0, practised: 0, mastered: 0, share: 0, due: null };
const READING = 0.25; // of a lesson's bar. Its skills fill the rest.

/** @param {HTMLElement} card @param {Attempt[]} attempts @param {InLesson} [standing] @returns {Lesson} */
function lessonOf(card, attempts, standing) {
  const own = attempts.filter(({ lesson }) => lesson === card.dataset.slug);
  const known = { ...NOT_PRACTISED, skills: Number(card.dataset.skills), ...standing };
  const name = `Lesson ${card.dataset.number}: ${part("strong", card).textContent}`;
  const isRead = own.some(({ verdict }) => verdict === "read");
  return { ...known, card, name, isRead, isStarted: own.length > 0 || known.due !== null };
}

/** @param {Lesson} lesson */
const isDue = ({ due }) => due !== null && due <= Date.now();

/** @param {Lesson} lesson */
function stateOf(lesson) {
  const { skills, practised, mastered, isRead, isStarted } = lesson;
  if (isDue(lesson)) return "Review due";
  if (skills && mastered === skills) return "Mastered";
  if (mastered) return `${mastered} of ${skills} skills mastered`;
  if (practised) return "Practised";
  if (isRead) return "Read";
  return isStarted ? "Started" : "";
}

/** @param {Lesson} lesson @param {Attempt[]} attempts */
function drawCard(lesson, attempts) {
  const { card, skills, share, isRead } = lesson;
  const reading = skills ? READING : 1;
  card.dataset.state = stateOf(lesson);
  card.style.setProperty("--filled", String(share === 1 ? 1 : reading * Number(isRead) + (1 - reading) * share));
  part(".mv-state", card).textContent = card.dataset.state;
  part(".mv-answered", card).textContent = tally(String(card.dataset.slug), attempts);
}

/** @param {number} time */
function dayOf(time) {
  const tomorrow = new Date();
  tomorrow.setDate(tomorrow.getDate() + 1);
  if (new Date(time).toDateString() === tomorrow.toDateString()) return "tomorrow";
  return `on ${new Date(time).toLocaleDateString("en-GB", { weekday: "long", day: "numeric", month: "long" })}`;
}

/** What is left of a lesson: its reading, and then its practice. @param {Lesson} lesson @returns {Step | undefined} */
function stepIn({ card, name, isRead, skills, practised }, canPractise = true) {
  if (!isRead && !practised) return ["Continue", String(card.getAttribute("href")), name];
  if (canPractise && practised < skills) {
    return ["Continue", `./practice/?topic=${card.dataset.slug}`, `Practice for ${name.replace("L", "l")}`];
  }
}

/** The practice problem that was left with parts untried, if nothing has been done since. @param {Attempt[]} attempts */
function halfDone(attempts) {
  const latest = kept(`${courseRoot()}practice/:practice:`, () => {}, true).latest();
  if (!latest) return undefined;
  const { typed = {}, notes, at } = latest.work;
  const isBegun = Object.values(typed).some(Boolean) && !notes?.done;
  return isBegun && attempts.every((attempt) => attempt.at <= at) ? latest.address : undefined;
}

/**
 * A half-done problem comes first, and then a review. Then the route goes on from the lesson that was touched last.
 * What was missed today comes last, so that a skill which is still weak does not hold back the whole course.
 * @param {Lesson[]} lessons the route's @param {Attempt[]} attempts
 * @param {{reviews: number[], finished: boolean} | undefined} route
 * @returns {Step}
 */
function nextStep(lessons, attempts, route) {
  const canPractise = all(".mv-tools").some((tools) => getComputedStyle(tools).display !== "none");
  const first = String(lessons[0].card.getAttribute("href"));
  if (!attempts.length) return ["Start", first, lessons[0].name];
  if (canPractise && !route && attempts.some(({ kind }) => kind)) {
    return ["Continue", "./practice/", "Open Practice once, and your earlier work will appear on this map."];
  }
  const begun = canPractise && halfDone(attempts);
  if (begun) return ["Continue", `./practice/${begun}`, "Finish the problem that you began."];
  const due = route?.reviews.filter((time) => time <= Date.now()).length;
  if (due)
    return ["Continue", "./practice/?topic=review", `Review: ${due} ${due === 1 ? "skill is" : "skills are"} due.`];
  const hasPapers = all('.mv-tools a[href$="/paper/"]').length > 0;
  if (route?.finished && hasPapers) return ["Continue", "./paper/", "Sit a mock exam."];
  const last = attempts.findLast(({ lesson }) => lesson)?.lesson;
  const place = Math.max(
    lessons.findIndex(({ card }) => card.dataset.slug === last),
    0,
  );
  for (const lesson of [...lessons.slice(place), ...lessons.slice(0, place)]) {
    const isSkipped = "optional" in lesson.card.dataset && !lesson.isStarted;
    const step = isSkipped ? undefined : stepIn(lesson, canPractise);
    if (step) return step;
  }
  if (lessons.some(isDue)) return ["Continue", "./practice/?topic=review", "Review what you missed today."];
  if (!route?.reviews.length) return ["Read again", first, "You have read every lesson on this route."];
  return ["Continue", "./practice/", `Practise a mix. Your next review is ${dayOf(route.reviews[0])}.`];
}

/** @param {HTMLElement} map @param {string[]} routes their ids, the shortest first @param {string} [chosen] */
export function drawMap(map, routes, chosen) {
  const [{ attempts }, known] = [saved(), outline()];
  const lessons = all("[data-slug]", map).map((card) =>
    lessonOf(card, attempts, known.lessons[String(card.dataset.slug)]),
  );
  for (const lesson of lessons) drawCard(lesson, attempts);
  for (const button of all("[data-choose]", map)) button.ariaPressed = String(button.dataset.choose === chosen);

  /** @param {Lesson} lesson @param {string} route */
  const isOn = ({ card }, route) => String(card.dataset.routes).split(" ").includes(route);
  const route = chosen ?? routes.find((id) => lessons.every((lesson) => !lesson.isStarted || isOn(lesson, id)));
  if (!route) return; // a live notebook's header has not come yet
  const [words, address, why] = nextStep(
    lessons.filter((lesson) => isOn(lesson, route)),
    attempts,
    known.routes[route],
  );
  Object.assign(part(".mv-continue a", map), { textContent: words }).setAttribute("href", address);
  part(".mv-continue span", map).textContent = why;
  for (const finish of all(".mv-finish", map))
    finish.hidden = !(finish.dataset.of === route && known.routes[route]?.finished);
}
