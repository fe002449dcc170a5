// Runs Pyodide. The first message brings the archives; each later one is a call for entry.py.
// mvlesson/site/runtime.py describes the archives, and python.js is the other side.

const HOME = "/python"; // of every module, the standard library's too
const EMPTY_ZIP = Uint8Array.of(80, 75, 5, 6, ...Array(18).fill(0));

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

async function unpacked(archive) {
  const bytes = new Uint8Array(await new Response(archive.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return sizes.map(([name, size]) => [name, bytes.subarray(end, (end += size))]);
}

async function boot({ pyodide: interpreter, ...others }) {
  const modules = Promise.all(Object.values(others).map(unpacked));
  const own = { ...Object.fromEntries(await unpacked(interpreter)), "python_stdlib.zip": EMPTY_ZIP };
  const script = (name) => import(URL.createObjectURL(new Blob([own[name]], { type: "text/javascript" })));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(script));

  // Pyodide takes its files only by fetching them. This way no host's MIME types matter.
  self.fetch = async (url) => new Response(own[String(url).split("/").pop()], { headers: { "Content-Type": "application/wasm" } });
  const pyodide = await loadPyodide({
    indexURL: "file:///",
    createPyodideModule,
    lockFileContents: { info: JSON.parse(new TextDecoder().decode(own["info.json"])), packages: {} },
    env: { PYTHONPATH: HOME },
    async fsInit(FS) {
      for (const [name, content] of (await modules).flat()) {
        const path = `${HOME}/${name}`;
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, content, { canOwn: true });
      }
    },
  });
  if (!others.rest) pyodide.runPython(WATCH, { globals: pyodide.toPy({ lack: (name) => postMessage({ lacking: name }) }) });
  return pyodide.runPython("from entry import call; call");
}

let call;
onmessage = async ({ data }) => {
  postMessage({ heard: true });
  try {
    if (call) return postMessage({ result: call(data) });
    call = await boot(data);
    postMessage({ result: "null" });
  } catch (error) {
    postMessage({ fault: String(error) });
  }
};
