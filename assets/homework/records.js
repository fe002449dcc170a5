// Finds what a student did in other editions of this page. mvlesson/homework/notes.py reads it.

// As assets/js/storage.js names a form's work: the page's path, its edition, and the student's key.
const RECORD = /^mvlesson-work:(.*):([0-9a-f]{12})-([^:]*):$/;

/** Moodle serves each upload of a package from a folder with a new number. @param {string} path */
const withoutRevision = (path) => path.replace(/(\/mod_scorm\/content\/)\d+\//, "$1");

/** The latest first.
 * @param {string} student The key. @param {string} own The id of the page's own form. */
export function otherRecords(student, own) {
  const records = [];
  for (const name of storedNames()) {
    const [, path, edition, key] = name.match(RECORD) ?? [];
    if (key !== student || withoutRevision(path) !== withoutRevision(location.pathname)) continue;
    if (path === location.pathname && `${edition}-${key}` === own) continue;
    try {
      records.push({ ...JSON.parse(localStorage[name]), edition });
    } catch {
      // A damaged record is passed over, and left as it is.
    }
  }
  return records.sort((a, b) => b.at - a.at);
}

function storedNames() {
  try {
    return Object.keys(localStorage);
  } catch {
    return []; // Storage is switched off.
  }
}
