"""A learning system on loopback: scorm-again's run time, held to SCORM 1.2's limits.

Files come from a pluginfile.php path, with few known MIME types, and the package is two frames
down. In these ways too it behaves as Moodle does:

- A commit sends only what has changed since the last one, even if that one failed.
- When the request fails, it tries a beacon and says "true".
- LMSFinish turns "not attempted" into "completed", in a preview too.
- A completed attempt opens for review, and a preview is given the real attempt's values.
- Once the login has expired, every address gives the login page.
"""

import json
from collections import defaultdict
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qsl, urlsplit
from zipfile import ZipFile

RUN_TIME = Path(__file__).parents[2] / "node_modules" / "scorm-again" / "dist" / "scorm12.min.js"
STATUS = "cmi.core.lesson_status"
FILES = "/pluginfile.php/27/mod_scorm/content/"
TYPES = {".html": "text/html", ".css": "text/css", ".js": "application/x-javascript"}
FRAME = """<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<iframe title="SCO" src="{}" style="display: block; width: 100%; height: 100vh; border: 0">
</iframe>"""

PLAYER = """<script src="/scorm12.js"></script><script>
const held = HELD, real = new Scorm12API({ logLevel: 5 }), values = {}, sent = { ...held };
const STATUS = "cmi.core.lesson_status";
real.loadFromFlattenedJSON(held);
window.calls = [];
window.faults = [];
const longest = (element) => (element === "cmi.suspend_data" ? 4096 : 255);
function deliver(isLast) {
  if (isLast && (values[STATUS] ?? held[STATUS]) === "not attempted") values[STATUS] = "completed";
  const changed = Object.entries(values).filter(([element, value]) => sent[element] !== value);
  Object.assign(sent, values);
  const [request, body] = [new XMLHttpRequest(), JSON.stringify(Object.fromEntries(changed))];
  request.open("POST", location.href, false);
  try {
    request.send(body);
  } catch {
    return String(navigator.sendBeacon(location.href, body));
  }
  return String(request.responseText === "true");
}
window.API = {};
for (const name of ["Initialize", "GetValue", "SetValue", "Commit", "Finish"]) {
  API["LMS" + name] = (...given) => {
    const [result, [element, value]] = [real["LMS" + name](...given), given];
    calls.push(name);
    const fits = !value || (value.length <= longest(element) && /^[ -~]*$/.test(value));
    const strings = given.every((each) => typeof each === "string");
    if (real.LMSGetLastError() !== "0" || !fits || !strings) faults.push([name, ...given]);
    if (name === "SetValue") values[element] = value;
    return ["Commit", "Finish"].includes(name) ? deliver(name === "Finish") : result;
  };
}
</script>"""


class System(ThreadingHTTPServer):
    def __init__(self, package):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.revision = {"/scorm12.js": RUN_TIME.read_bytes()}, 0
        self.upload(package)
        self.records = defaultdict(dict)  # by id. To delete an attempt is to delete its record.
        self.trouble = ""  # or "down", "saves are lost", "saves are refused" or "logged out"
        self.address = f"http://127.0.0.1:{self.server_port}"

    def upload(self, package):
        """Each upload is served from a folder with a new number."""
        self.revision += 1
        folder = f"{FILES}{self.revision}/"
        with ZipFile(package) as archive:
            self.files |= {folder + name: archive.read(name) for name in archive.namelist()}
        self.files["/frame.html"] = FRAME.format(f"{folder}index.html").encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, query = urlsplit(self.path).path, dict(parse_qsl(urlsplit(self.path).query))
        if self.server.trouble == "down":
            return
        if self.server.trouble == "logged out":
            self.send(b"Log in", "text/html")
        elif path == "/player.html":
            held = {STATUS: "not attempted"} | self.server.records[query["id"]]
            mode = query.get("mode", "review" if held[STATUS] == "completed" else "normal")
            held |= {"cmi.core.student_id": query["id"], "cmi.core.lesson_mode": mode}
            held = {k: v for k, v in held.items() if not k.endswith(("exit", "session_time"))}
            content = PLAYER.replace("HELD", json.dumps(held)) + FRAME.format("/frame.html")
            self.send(f"<!doctype html>{content}".encode(), "text/html")
        elif path in self.server.files:
            self.send(self.server.files[path], TYPES.get(Path(path).suffix, "document/unknown"))
        else:
            self.send_error(404)

    def do_POST(self):
        changed = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.server.trouble:
            self.server.records[dict(parse_qsl(urlsplit(self.path).query))["id"]] |= changed
            self.send(b"true", "text/plain")
        elif self.server.trouble in ("saves are refused", "logged out"):
            self.send(b"false", "text/plain")

    def send(self, content, sort):
        self.send_response(200)
        self.send_header("Content-Type", sort)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def running(package):
    with System(package) as system:
        Thread(target=system.serve_forever, daemon=True).start()
        yield system
        system.shutdown()
