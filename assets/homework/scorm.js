// The calls to a SCORM 1.2 learning system. mvlesson/homework/scorm.py decides what is said.

/** @typedef {Record<string, (...values: string[]) => unknown>} Api */
/** @typedef {{ mode: string, state: string, score: number, id: number }} Launch */

/** The system's API is in a window above this one, or above the one that opened it. */
function findApi() {
  /** @param {Window} at @returns {Window[]} */
  const above = (at) => (at.parent && at.parent !== at ? [at, ...above(at.parent)] : [at]);
  for (const at of above(window).flatMap((each) => (each.opener ? [each, ...above(each.opener)] : [each]))) {
    try {
      const api = /** @type {Api | undefined} */ (Reflect.get(at, "API"));
      if (api?.LMSInitialize) return api;
    } catch {
      // It is another site's window.
    }
  }
  return null;
}

export class Session {
  /** The open session, or null if there is no system or it names no learner. */
  static open() {
    const api = findApi();
    const session = api && new Session(api);
    if (!session?.student.trim()) return null;
    session.begin();
    return session;
  }

  /** @param {Api} api */
  constructor(api) {
    this.api = api;
    this.call("LMSInitialize", ""); // It is refused if only this frame was reloaded, and then the session is open.
    this.began = Date.now();
    this.student = this.get("cmi.core.student_id");
    this.hasInteractions = this.get("cmi.interactions._count") !== "";
    /** @type {Launch} */
    this.launch = {
      mode: ["review", "browse"].find((mode) => mode === this.get("cmi.core.lesson_mode")) ?? "normal",
      state: this.get("cmi.suspend_data"),
      score: Math.min(Number(this.get("cmi.core.score.raw")) || 0, 100),
      id: this.began,
    };
  }

  begin() {
    // Moodle completes an attempt that is left as "not attempted", even from a preview. So this cannot wait for Python.
    const status = this.get("cmi.core.lesson_status");
    const isNormal = this.launch.mode === "normal";
    if (["", "not attempted", "browsed"].includes(status)) {
      this.set("cmi.core.lesson_status", isNormal ? "incomplete" : "browsed");
    }
    if (isNormal) this.suspend();
    const finish = () => {
      if (isNormal) this.suspend();
      this.call("LMSFinish", "");
    };
    addEventListener("pagehide", finish, { once: true });
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  /** An attempt is always suspended. Otherwise a system may start a new one, with no work and fresh tries. */
  suspend() {
    const seconds = Math.max(0, Math.min(Math.round((Date.now() - this.began) / 1000), 9999 * 3600));
    const time = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
    this.set("cmi.core.session_time", time.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":"));
    this.set("cmi.core.exit", "suspend");
  }

  /** @param {string} element */
  get(element) {
    return this.call("LMSGetValue", element);
  }

  /** Whether all is well. Interactions are optional, so a system may refuse them.
   * @param {string} element @param {string} value */
  set(element, value) {
    const isOptional = element.startsWith("cmi.interactions.");
    if (isOptional && !this.hasInteractions) return true;
    return this.call("LMSSetValue", element, value) === "true" || isOptional;
  }

  /** Whether the system says that it has saved, which Moodle also says when its request failed. */
  commit() {
    return this.call("LMSCommit", "") === "true";
  }

  /** @param {string} name @param {string[]} values */
  call(name, ...values) {
    try {
      return String(this.api[name](...values) ?? "");
    } catch {
      return "";
    }
  }
}
