// Saved progress. Python reads it once and hands back a summary; only that travels with a check.

import { download, guarded } from "./storage.js";

/** @import { Extra } from "./forms/types.js" */

const PROGRESS = "mvlesson-progress";
const LARGEST_FILE = 20_000_001; // bytes that are sent: one more than Python will read
const FULL = "This browser has no room for more progress. Save it to a file, and then erase it here.";

/** @type {Extra} */
export const progress = ({ ask, trouble, signal }) => {
  /** @type {string | null} progress that the browser refused to store */
  let unsaved = null;
  /** @type {{text: string | null, summary: object} | null} the text that Python last summed up */
  let known = null;
  /** @type {string | null} */
  let sent = null;
  const stored = () => unsaved ?? guarded(() => localStorage.getItem(PROGRESS), trouble);

  /** @param {object[]} attempts */
  function record(attempts) {
    const saved = JSON.parse(stored() ?? "null") ?? { format: PROGRESS, version: 1, attempts: [] };
    saved.attempts = saved.attempts.concat(attempts);
    unsaved = JSON.stringify(saved);
    try {
      localStorage.setItem(PROGRESS, unsaved);
      unsaved = null;
    } catch {
      trouble(FULL);
    }
  }

  addEventListener("storage", ({ key }) => [PROGRESS, null].includes(key) && ask("refresh"), { signal });

  return {
    prepare(request) {
      sent = stored();
      if (known && known.text === sent && request.action !== "load") request.summary = known.summary;
      else request.stored = sent;
    },
    accept(_, { attempts, summary }) {
      if (stored() !== sent) return false; // another tab wrote meanwhile, so ask again
      if (attempts.length) record(attempts);
      if (summary) known = { text: stored(), summary };
      return true;
    },
    actions: {
      save: () => download(stored() ?? "", "mvlesson-progress.json", "application/json"),
      erase() {
        unsaved = null;
        guarded(() => localStorage.removeItem(PROGRESS));
        trouble("");
        ask("refresh");
      },
      async load(input) {
        if (input.files.length) ask("load", await input.files[0].slice(0, LARGEST_FILE).text());
        input.value = "";
      },
    },
  };
};
