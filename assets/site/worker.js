// Runs Pyodide. The first message brings the archives; each later one is a call for entry.py.
// mvlesson/site/runtime.py describes the archives, and python.js is the other side.

const HOME = "/python"; // of every module, the standard library's too
const EMPTY_ZIP = Uint8Array.of(80, 75, 5, 6, ...Array(18).fill(0));

// From an archive in xz to its contents, in pieces, since Python's memory never shrinks again.
const UNPACK = `
import io, lzma
from pyodide.ffi import to_js

def unpack(archive):
    with lzma.open(io.BytesIO(archive.to_bytes())) as file:
        return to_js([to_js(piece) for piece in iter(lambda: file.read(1 << 20), b"")])

unpack
`;

// Asked last, so only about a module that is not here. It notes those that "rest" would bring.
const WATCH = `
import sys

class Rest:
    with open("${HOME}/rest.txt") as file:
        modules = set(file.read().split())

    def find_spec(self, name, *_):
        if name in self.modules:
            lack(name)

sys.meta_path.append(Rest())
`;

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {[name: string, content: Bytes][]} Files */
/** @typedef {{mkdirTree(path: string): void, writeFile(path: string, content: Bytes, how: object): void}} Disk */

/** @param {BlobPart[] | ReadableStream} plain an archive's contents @returns {Promise<Files>} */
async function filesIn(plain) {
  const bytes = new Uint8Array(await new Response(Array.isArray(plain) ? new Blob(plain) : plain).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return sizes.map(([name, size]) => {
    end += size;
    return [name, bytes.subarray(end - size, end)];
  });
}

/** @param {Disk} disk @param {string} folder @param {Files} files */
function write(disk, folder, files) {
  for (const [name, content] of files) {
    const path = `${folder}/${name}`;
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, content, { canOwn: true });
  }
}

/** @param {Record<string, Blob>} archives @returns {Promise<(message: string) => string>} */
async function boot({ pyodide: interpreter, ...others }) {
  const files = await filesIn(interpreter.stream().pipeThrough(new DecompressionStream("gzip")));
  const [own, first] = [Object.fromEntries(files), files.filter(([name]) => `/${name}`.startsWith(`${HOME}/`))];
  own["python_stdlib.zip"] = EMPTY_ZIP;
  /** @param {string} name */
  const script = (name) => import(URL.createObjectURL(new Blob([own[name]], { type: "text/javascript" })));
  const [loader, compiled] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(script));

  // Pyodide takes its files only by fetching them. This way no host's MIME types matter.
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(own[String(url).replace(/.*\//, "")], { headers });
  const pyodide = await loader.loadPyodide({
    indexURL: "file:///",
    createPyodideModule: compiled.default,
    lockFileContents: { info: JSON.parse(new TextDecoder().decode(own["info.json"])), packages: {} },
    env: { PYTHONPATH: HOME },
    fsInit: (/** @type {Disk} */ disk) => write(disk, "", first),
  });
  const unpack = pyodide.runPython(UNPACK, { globals: pyodide.toPy({}) });
  for (const archive of Object.values(others)) {
    write(pyodide.FS, HOME, await filesIn(unpack(new Uint8Array(await archive.arrayBuffer()))));
  }
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  /** @param {string} name */
  const lack = (name) => postMessage({ lacking: name });
  if (!others.rest) pyodide.runPython(WATCH, { globals: pyodide.toPy({ lack }) });
  return pyodide.runPython("from entry import call; call");
}

/** @type {((message: string) => string) | undefined} */
let call;
self.onmessage = async ({ data }) => {
  postMessage({ heard: true });
  try {
    if (call) return postMessage({ result: call(data) });
    call = await boot(data);
    postMessage({ result: "null" });
  } catch (error) {
    postMessage({ fault: String(error) });
  }
};
