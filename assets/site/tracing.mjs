// `node tracing.mjs CACHE WORK` runs WORK/tracing.py in Pyodide, with both folders mounted.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [cache, work] = process.argv.slice(2);
const indexURL = join(cache, "pyodide"); // which Pyodide cannot work out if the path has brackets
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
// Bytecode with no docstrings, and no columns for tracebacks, is half the size.
const pyodide = await loadPyodide({ indexURL, env: { PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/cache", cache);
pyodide.mountNodeFS("/build", work);
try {
  pyodide.runPython(pyodide.FS.readFile("/build/tracing.py", { encoding: "utf8" }));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
