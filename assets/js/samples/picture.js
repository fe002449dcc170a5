// A picture with no slider carries its run in an element after it.

import { samples } from "./view.js";

class Carrier extends HTMLElement {
  static observedAttributes = ["data-run"];

  attributeChangedCallback() {
    // The rest of a cell that is redrawn changes in this same task.
    queueMicrotask(() => {
      if (!this.dataset.run) return; // A light page has yet to fetch it.
      const { run, alts } = JSON.parse(String(this.dataset.run));
      const view = samples(this.parentElement ?? this);
      view.load(run);
      view.show(0, alts);
    });
  }
}

if (!customElements.get("mv-run")) customElements.define("mv-run", Carrier);
