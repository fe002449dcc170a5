// The calls to a SCORM 1.2 learning system. mvlesson/homework/scorm.py decides what is said.

// The system's API is in a window above this one, or above the one that opened it.
function findApi() {
  const above = (at) => (at.parent && at.parent !== at ? [at, ...above(at.parent)] : [at]);
  const windows = above(window).flatMap((at) => (at.opener ? [at, ...above(at.opener)] : [at]));
  return windows.map((at) => guarded(() => at.API)).find((api) => api?.LMSInitialize); // another site's window throws
}

// The open session, or null if there is no system or it names no learner.
function learningSystem() {
  const api = findApi();
  const get = (element) => String(guarded(() => api.LMSGetValue(element)) ?? "");
  const does = (name, ...values) => String(guarded(() => api[name](...values))) === "true";
  does("LMSInitialize", ""); // refused if only this frame was reloaded, and then the session is open
  const student = get("cmi.core.student_id");
  if (!student.trim()) return null;

  const mode = ["review", "browse"].find((each) => each === get("cmi.core.lesson_mode")) ?? "normal";
  const launch = { mode, state: get("cmi.suspend_data"), score: Math.min(Number(get("cmi.core.score.raw")) || 0, 100) };
  const hasInteractions = get("cmi.interactions._count") !== ""; // they are optional
  const [began, accepted] = [Date.now(), new Map()];
  let failed = false;

  // Always suspended: otherwise a system may start a new attempt, with no work and fresh tries.
  function stay() {
    const seconds = Math.max(0, Math.min(Math.round((Date.now() - began) / 1000), 9999 * 3600));
    const time = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) => String(Math.floor(part)).padStart(2, "0"));
    does("LMSSetValue", "cmi.core.session_time", time.join(":"));
    does("LMSSetValue", "cmi.core.exit", "suspend");
  }

  // Whether the system now has it all.
  function save(settings) {
    const changed = settings.filter(([element, value]) => accepted.get(element) !== value && (hasInteractions || !element.includes("interactions")));
    if (!changed.length) return true;
    if (failed) {
      for (const [element, , other] of changed) does("LMSSetValue", element, other);
      does("LMSSetValue", "cmi.core.exit", "");
      does("LMSCommit", "");
    }
    const refused = changed.filter(([element, value]) => !does("LMSSetValue", element, value));
    stay();
    failed = !does("LMSCommit", "") || refused.length > 0;
    for (const [element, value] of changed) failed ? accepted.delete(element) : accepted.set(element, value);
    return !failed;
  }

  if (mode === "normal") {
    // At once, or a learner who leaves while Python loads would be taken to have completed it.
    if (["", "not attempted"].includes(get("cmi.core.lesson_status"))) does("LMSSetValue", "cmi.core.lesson_status", "incomplete");
    stay();
  }
  addEventListener("pagehide", () => (mode === "normal" && stay(), does("LMSFinish", "")), { once: true });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  return { student, launch, save };
}
