// The page's side of offline.js. It waits until the page has opened, so that keeping never slows that down.

const QUIET = 2000; // milliseconds since the page's last file came
const LOOK = 250; // milliseconds between looks

/** @param {() => boolean} test */
async function until(test) {
  while (!test()) await new Promise((resolve) => setTimeout(resolve, LOOK));
}

/** @param {(workers: ServiceWorkerContainer) => Promise<unknown>} register */
export async function keepSite(register) {
  const workers = navigator.serviceWorker; // only on https, or this computer
  if (!workers) return;
  const fetched = new Set([location.href]);
  let [lastCame, isDue] = [performance.now(), true];
  new PerformanceObserver((entries) => {
    for (const { name } of entries.getEntries()) fetched.add(name);
    [lastCame, isDue] = [performance.now(), true];
  }).observe({ type: "resource", buffered: true });

  await until(() => document.readyState === "complete" && performance.now() - lastCame > QUIET);
  for (;;) {
    try {
      await register(workers);
      break;
    } catch (error) {
      console.warn(error);
      await new Promise((resolve) => addEventListener("online", resolve, { once: true }));
    }
  }
  const registration = await workers.ready;

  function tellAgain() {
    isDue = true;
  }
  addEventListener("online", tellAgain);
  workers.addEventListener("controllerchange", tellAgain);
  // Someone who is waiting for Python needs the connection more.
  setInterval(() => {
    if (!isDue || document.querySelector(".mv-python progress:not([hidden])")) return;
    isDue = false;
    registration.active?.postMessage([...fetched]);
  }, 2 * LOOK);
}
