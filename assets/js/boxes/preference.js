// Whether the student likes boxes and a number pad, or one box and every key. All pages share the choice.

/** @typedef {"answers" | "givens" | "numbers"} Subject */

export const CHOSEN = "mv-boxes-chosen"; // an event on the window, since a lesson has several forms
const STORED = "mvlesson-boxes:";

/** @type {Map<Subject, boolean>} */
const unstored = new Map();

/** The solver's givens are often pasted or long, so they start in one box. @param {Subject} subject */
export function prefersBoxes(subject) {
  const usual = subject !== "givens";
  try {
    const stored = localStorage.getItem(STORED + subject);
    return unstored.get(subject) ?? (stored === null ? usual : stored === "yes");
  } catch {
    return unstored.get(subject) ?? usual;
  }
}

/** @param {Subject} subject @param {boolean} boxes */
export function prefer(subject, boxes) {
  try {
    localStorage.setItem(STORED + subject, boxes ? "yes" : "no");
  } catch {
    unstored.set(subject, boxes);
  }
  dispatchEvent(new CustomEvent(CHOSEN, { detail: subject }));
}
