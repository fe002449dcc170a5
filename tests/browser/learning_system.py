"""A learning system on loopback: scorm-again's run time, held to SCORM 1.2's limits.

It copies three habits of Moodle's. Files come from a pluginfile.php path, with few known MIME
types. The package is two frames down. And a commit sends only what has changed since the last
one, even if that one failed.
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
FILES = "/pluginfile.php/27/mod_scorm/content/3/"
TYPES = {".html": "text/html", ".css": "text/css", ".js": "application/x-javascript"}
FRAME = """<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<iframe title="SCO" src="{}" style="display: block; width: 100%; height: 100vh; border: 0">
</iframe>"""

PLAYER = """<script src="/scorm12.js"></script><script>
const held = HELD, real = new Scorm12API({ logLevel: 5 }), values = {}, sent = { ...held };
real.loadFromFlattenedJSON(held);
window.calls = [];
window.faults = [];
const longest = (element) => (element === "cmi.suspend_data" ? 4096 : 255);
function deliver() {
  const changed = Object.entries(values).filter(([element, value]) => sent[element] !== value);
  Object.assign(sent, values);
  const request = new XMLHttpRequest();
  request.open("POST", location.href, false);
  request.send(JSON.stringify(Object.fromEntries(changed)));
  return request.responseText;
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
    return name === "Commit" ? deliver() : result;
  };
}
</script>"""


class System(ThreadingHTTPServer):
    def __init__(self, package):
        super().__init__(("127.0.0.1", 0), Handler)
        with ZipFile(package) as archive:
            self.files = {FILES + name: archive.read(name) for name in archive.namelist()}
        self.files["/scorm12.js"] = RUN_TIME.read_bytes()
        self.files["/frame.html"] = FRAME.format(f"{FILES}index.html").encode()
        self.records, self.refusing = defaultdict(dict), False
        self.address = f"http://127.0.0.1:{self.server_port}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, query = urlsplit(self.path).path, dict(parse_qsl(urlsplit(self.path).query))
        if path == "/player.html":
            held = self.server.records[query["id"]] | {"cmi.core.student_id": query["id"]}
            held |= {"cmi.core.lesson_mode": query.get("mode", "normal")}
            held = {k: v for k, v in held.items() if not k.endswith(("exit", "session_time"))}
            content = PLAYER.replace("HELD", json.dumps(held)) + FRAME.format("/frame.html")
            self.send(f"<!doctype html>{content}".encode(), "text/html")
        elif path in self.server.files:
            self.send(self.server.files[path], TYPES.get(Path(path).suffix, "document/unknown"))
        else:
            self.send_error(404)

    def do_POST(self):
        changed = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.server.refusing:
            self.server.records[dict(parse_qsl(urlsplit(self.path).query))["id"]] |= changed
        self.send(b"false" if self.server.refusing else b"true", "text/plain")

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
