// Takes work to a learning system, whose word is not enough. Work counts as sent only if the commit was accepted, and
// the system's host served one of the package's files just before it and just after it.

/** @import { Session } from "./scorm.js" */

/** @typedef {[element: string, value: string, other: string]} Setting See mvlesson/homework/scorm.py. */
/** @typedef {{ settings: Setting[], fits: boolean, tries: Record<string, string>, finished: boolean }} Report */

const HOST_PATIENCE = 10_000; // milliseconds for the host to answer
const RETRY_AFTER = 15_000;

/** A login page, whether the system's or a hotel's, is no answer.
 * @param {string} probe The file's name, which is also its text. */
async function hostAnswers(probe) {
  try {
    const response = await fetch(probe, { cache: "no-store", signal: AbortSignal.timeout(HOST_PATIENCE) });
    return response.ok && (await response.text()) === probe;
  } catch {
    return false;
  }
}

export class Courier {
  /** @type {"answered" | "sending" | "silent"} */
  host = "answered";
  /** @type {Report} */
  latest = { settings: [], fits: true, tries: {}, finished: false };
  /** The last report that the host answered for. */
  sent = this.latest;
  /** Whether to send even what the system believes that it has. A reloaded frame cannot know what arrived. */
  isInDoubt = true;
  /** @type {Map<string, string>} The values that the system has accepted, whether or not it has sent them. */
  accepted = new Map();
  isBusy = false;
  timer = 0;

  /** @param {Session} session @param {string} probe @param {() => void} changed */
  constructor(session, probe, changed) {
    this.session = session;
    this.probe = probe;
    this.changed = changed;
    addEventListener("online", () => this.resend());
  }

  /** @param {Report} report */
  send(report) {
    if (JSON.stringify(report) === JSON.stringify(this.latest)) return;
    if (report.finished && !this.latest.finished) this.isInDoubt = true;
    this.latest = report;
    this.put(); // If the page is closed now, these go with LMSFinish.
    this.deliver();
  }

  resend() {
    this.isInDoubt = true;
    this.deliver();
  }

  /** In words, what the host has not answered for. */
  get unsent() {
    const tries = Object.entries(this.latest.tries).filter(([id]) => !(id in this.sent.tries));
    const places = [...new Set(tries.map(([, place]) => place))].sort((a, b) =>
      a.localeCompare(b, "en", { numeric: true }),
    );
    const things = [];
    if (places.length) things.push(`your ${places.length > 1 ? "answers" : "answer"} to ${places.join(", ")}`);
    if (this.latest.finished) things.push("your final score");
    return things.join(", and ") || "your latest work";
  }

  /** Whether the system has accepted every value. */
  put() {
    for (const [element, value] of this.latest.settings) {
      if (this.accepted.get(element) !== value && this.session.set(element, value)) this.accepted.set(element, value);
    }
    this.session.suspend();
    return this.latest.settings.every(([element, value]) => this.accepted.get(element) === value);
  }

  async deliver() {
    if (this.isBusy || !this.latest.settings.length) return;
    clearTimeout(this.timer);
    this.isBusy = true;
    if (this.host === "answered") this.host = "sending";
    this.changed();
    let arrived;
    do arrived = await this.trip();
    while (arrived && (this.sent !== this.latest || this.isInDoubt));
    this.isBusy = false;
    this.host = arrived ? "answered" : "silent";
    if (!arrived) {
      this.isInDoubt = true;
      this.timer = setTimeout(() => this.deliver(), RETRY_AFTER);
    }
    this.changed();
  }

  /** Whether the work arrived. */
  async trip() {
    let isAnswered = await hostAnswers(this.probe);
    if (isAnswered && this.isInDoubt) {
      this.isInDoubt = false;
      for (const [element, , other] of this.latest.settings) this.session.set(element, other);
      this.session.set("cmi.core.exit", "");
      this.session.commit();
      this.accepted.clear();
      this.put();
      isAnswered = await hostAnswers(this.probe); // It also keeps the two commits in order, if they go as beacons.
    }
    const report = this.latest;
    const isAccepted = this.put();
    const isCommitted = this.session.commit();
    if (!(isAnswered && isAccepted && isCommitted && (await hostAnswers(this.probe)))) return false;
    this.sent = report;
    return true;
  }
}
