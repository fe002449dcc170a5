// Saved progress. Python reads it once and hands back a summary; only that travels with a check.

const PROGRESS = "mvlesson-progress";
const LARGEST_FILE = 20_000_001; // bytes that are sent: one more than Python will read
const FULL = "This browser has no room for more progress. Save it to a file, and then erase it here.";

extras.push(({ ask, trouble, signal }) => {
  let unsaved = null; // progress that the browser refused to store
  let known = null; // the text that Python last summed up, and its summary
  let sent;
  const stored = () => unsaved ?? guarded(() => localStorage.getItem(PROGRESS), trouble);

  function record(attempts) {
    const saved = JSON.parse(stored()) ?? { format: PROGRESS, version: 1, attempts: [] };
    saved.attempts = saved.attempts.concat(attempts);
    unsaved = JSON.stringify(saved);
    guarded(() => (localStorage.setItem(PROGRESS, unsaved), (unsaved = null)), () => trouble(FULL));
  }

  addEventListener("storage", ({ key }) => [PROGRESS, null].includes(key) && ask("refresh"), { signal });

  return {
    prepare(request) {
      sent = stored();
      if (known && known.text === sent && request.action !== "load") request.summary = known.summary;
      else request.stored = sent;
    },
    accept(request, { attempts, summary }) {
      if (stored() !== sent) return false; // another tab wrote meanwhile, so ask again
      if (attempts.length) record(attempts);
      if (summary) known = { text: stored(), summary };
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
});
