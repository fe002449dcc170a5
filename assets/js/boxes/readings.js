// Asks Python how each answer is read, once typing pauses. One request is out at a time, and only
// while the form waits for nothing else, so that a check is never kept behind a line of them.

/** @import { Form } from "../forms/types.js" */
/** @import { Entry } from "./entry.js" */

const PAUSE = 350; // milliseconds

/**
 * Gives the function to call whenever an answer may have changed.
 * @param {Form} form
 * @param {() => Entry[]} entries
 */
export function liveReadings(form, entries) {
  let timer = 0;
  let isWaiting = false;

  async function readNext() {
    if (isWaiting) return;
    isWaiting = true;
    try {
      await form.idle();
      const entry = entries().find((each) => each.needsReading);
      if (!entry || timer || form.signal.aborted) return;
      const { name, value: text } = entry.box;
      const { html = "" } = await form.aside("read", name, text);
      entry.state.reading = { text, html };
    } finally {
      isWaiting = false;
    }
    for (const entry of entries()) entry.showReading();
    if (!timer) readNext();
  }

  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      timer = 0;
      readNext();
    }, PAUSE);
  };
}
