// What mvlesson/pages/predrawn.py drew. A follower is a cell's output, or one part of a scrubber.
// It has a place in a file for each combination of the settings of its controls.

import { json } from "./network.js";

/**
 * @typedef {{of: string, part: string, controls: string[], files: string[], places: number[][]}} Follower
 * @typedef {Record<string, number>} Settings by the names of the controls
 * @typedef {object} Plan
 * @property {Record<string, import("./controls.js").Control>} controls
 * @property {Record<string, import("../js/scrubber.js").Track>} tracks
 * @property {Follower[]} followers
 */

/** @type {Plan} */
export const plan = JSON.parse(String(document.getElementById("mv-plan")?.textContent));

/** @type {Settings} */
export const STARTS = Object.fromEntries(Object.entries(plan.controls).map(([name, { start }]) => [name, start]));

/** Equal places have equal contents. @param {Follower} follower @param {Settings} at */
export function placeOf({ controls, places }, at) {
  return places[controls.reduce((k, name) => k * plan.controls[name].names.length + at[name], 0)];
}

/** @param {Follower} follower @param {Settings} at */
export async function contentOf(follower, at) {
  const [file, k] = placeOf(follower, at);
  return (await json(`drawn/${follower.files[file]}`))[k];
}

/** Followers that share a control or a scrubber change together. Others need not wait for them. */
export function groups() {
  /** @type {{names: string[], followers: Follower[]}[]} */
  let found = [];
  for (const follower of plan.followers) {
    const names = follower.part === "html" ? follower.controls : [...follower.controls, follower.of];
    const joined = found.filter((group) => group.names.some((name) => names.includes(name)));
    found = found.filter((group) => !joined.includes(group));
    found.push({
      names: [...names, ...joined.flatMap((group) => group.names)],
      followers: [...joined.flatMap((group) => group.followers), follower],
    });
  }
  return found.map((group) => group.followers);
}
