// A listing's Copy button. Pages served over plain HTTP have no clipboard API, but do have this.

import { onPress, part } from "./element.js";

onPress(".mv-copy", (pressed) => {
  const listing = /** @type {Element} */ (pressed.closest(".mv-listing"));
  const [code, box] = [part("code", listing), listing.querySelector("textarea")];
  /** @param {ClipboardEvent} event */
  function asPlainText(event) {
    event.clipboardData?.setData("text/plain", box?.value ?? code.textContent);
    event.preventDefault();
    event.stopPropagation();
  }
  if (listing.matches(".mv-editing")) box?.select();
  else getSelection()?.selectAllChildren(code);
  const done = new AbortController();
  addEventListener("copy", /** @type {EventListener} */ (asPlainText), { capture: true, signal: done.signal });
  const copied = document.execCommand("copy");
  done.abort();
  if (copied) getSelection()?.removeAllRanges();
  pressed.textContent = copied ? "Copied" : "Selected: now copy it";
  setTimeout(() => pressed.replaceChildren("Copy"), 3000);
});
