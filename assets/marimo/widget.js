// Carries the form's requests through a marimo widget.

const GRACE = 1500; // milliseconds for a reply to arrive by itself once the connection is back

function render({ model, el }) {
  const waiting = new Map(); // by id, since an aside may be out beside a request
  const send = (id) => waiting.has(id) && model.send({ id, request: waiting.get(id).request });

  function carry(request) {
    const id = Math.random();
    return new Promise((resolve) => {
      waiting.set(id, { request, resolve });
      send(id);
    });
  }

  function receive({ id, reply }) {
    waiting.get(id)?.resolve(reply);
    waiting.delete(id);
  }

  let reported = JSON.stringify(model.get("value")); // a reconnection winds the model back
  function report(value) {
    if (reported === (reported = JSON.stringify(value))) return;
    model.set("value", value);
    model.save_changes();
  }

  // A reply that was sent during a cut is gone, so ask again. A request may be repeated safely.
  const askAgain = () => waiting.forEach((_, id) => setTimeout(send, GRACE, id));
  addEventListener("mv-connected", askAgain);
  model.on("msg:custom", receive);
  const stop = startForm(el, model.get("settings"), carry, report);
  return () => (stop(), removeEventListener("mv-connected", askAgain), model.off("msg:custom", receive));
}

export default { render };
