// A light page is the same file on the site and on the running course. What differs is host.js, at
// the course's root. Every page waits for it, so it is one small file that `import()`s the rest.

import type { Carry, Typeset } from "../js/forms/types.js";

export interface Host {
  /** Carries a form's requests to the page that Python's `factory(*args)` makes. Null if there is no Python. */
  carrier: ((factory: string, args: unknown[]) => Carry) | null;
  /** Whether the first reply takes long enough for a preview to be worth showing. */
  startsSlowly: boolean;
  /** Runs a listing. Null on a server, which never runs a visitor's code. */
  programs: Programs | null;
  /** Whether there is a live lecture. */
  room: boolean;
}

export interface Programs {
  /** Gives what it printed, and its fault. It throws once `signal` stops it, or if it runs for too long. */
  run(code: string, seconds: number, signal: AbortSignal): Promise<[printed: string, fault: string]>;
}

/** What the deck and the room are given. */
export interface Page {
  host: Host;
  root: URL;
  /** One for each cell's output, in order. */
  cells: HTMLElement[];
  /** Fetches and starts all that is inside an element. It waits for as long as there is no network. */
  prepare(element?: Element): Promise<void>;
  typeset: Typeset;
}
