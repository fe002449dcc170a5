// Tells a browser that is too old for Python so, before the download. python.js waits for `mayLoadPython`.
// Old browsers must parse this file, so it is not a module, and has no syntax later than ES5 but `const`.

/** Whether it takes `(func (param externref) try catch_all end)`: reference types and exceptions. */
function hasWebAssembly() {
  const header = [0, 97, 115, 109, 1, 0, 0, 0];
  const func = [1, 5, 1, 96, 1, 111, 0, 3, 2, 1, 0, 10, 8, 1, 6, 0, 6, 64, 25, 11, 11];
  return typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(header.concat(func)));
}

/** A browser that has them reads a worker's `type`. The error stops it before any worker starts. */
function hasModuleWorkers() {
  const read = new Error();
  try {
    new Worker("data:,", {
      /** @returns {never} */
      get type() {
        throw read;
      },
    });
  } catch (error) {
    return error === read;
  }
  return false;
}

/** @param {(value?: unknown) => void} proceed */
function sayTooOld(proceed) {
  const bar = document.createElement("div");
  bar.className = "mv-python mv-too-old";
  bar.setAttribute("role", "alert");
  // An old browser may not understand the style sheet.
  bar.style.cssText = "position: fixed; left: 0; right: 0; bottom: 0; background: #fff3cd; color: #222";
  bar.innerHTML =
    "This browser cannot run Python, which marks your answers. It is too old, or has WebAssembly turned off. " +
    "Use Safari 16.5, Chrome 112, Firefox 121 or later. <button>Try anyway</button>";
  bar.getElementsByTagName("button")[0].onclick = function dismiss() {
    document.body.removeChild(bar);
    proceed();
  };
  document.body.appendChild(bar);
}

if (!(hasWebAssembly() && hasModuleWorkers() && "DecompressionStream" in window)) {
  Object(window).mayLoadPython = new Promise(sayTooOld);
}
