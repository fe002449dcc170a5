// Carries the form's requests through a marimo widget.

const GRACE = 1500; // milliseconds for a reply to arrive by itself once the connection is back

function render({ model, el }) {
  let waiting = null;
  const send = (asked) => asked && asked === waiting && model.send({ id: asked.id, request: asked.request });
  const carry = (request) => new Promise((resolve) => send((waiting = { id: Math.random(), request, resolve })));

  function receive({ id, reply }) {
    if (id !== waiting?.id) return;
    waiting.resolve(reply);
    waiting = null;
  }

  let reported = JSON.stringify(model.get("value")); // a reconnection winds the model back
  function report(value) {
    if (reported === (reported = JSON.stringify(value))) return;
    model.set("value", value);
    model.save_changes();
  }

  // A reply that was sent during a cut is gone, so ask again. A request may be repeated safely.
  const askAgain = () => setTimeout(send, GRACE, waiting);
  addEventListener("mv-connected", askAgain);
  model.on("msg:custom", receive);
  const stop = startForm(el, model.get("settings"), carry, report);
  return () => (stop(), removeEventListener("mv-connected", askAgain), model.off("msg:custom", receive));
}

export default { render };
