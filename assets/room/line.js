// A line to the room that comes back by itself. The room sends only what has changed.

const [CHECK, PATIENCE] = [10_000, 5000]; // milliseconds between checks, and for an answer
const randomNumber = () => 1 + Math.floor(Math.random() * 2 ** 40);

// `greeting` gives the first messages of each connection, and `check` one that only wants an answer.
function openLine(path, { greeting, check, onchange }) {
  const line = { state: {}, up: false, refusal: null, send, connect };
  let [socket, retry, silence, failures] = [null, 0, 0, 0];

  function hangUp() {
    [retry, silence].forEach(clearTimeout);
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    [socket, silence, line.up] = [null, 0, false];
  }

  // A whole class loses the network together, so each waits a different time.
  function lost(seconds = Math.min(0.5 * 2 ** failures++, 4)) {
    hangUp();
    if (seconds) retry = setTimeout(connect, seconds * 1000 * (1 + Math.random() / 2));
    onchange({});
  }

  // After a sleep, a dead socket may still look open.
  const awaitAnswer = () => (silence ||= setTimeout(lost, PATIENCE * Math.min(1 + failures, 4)));

  function connect() {
    hangUp();
    socket = new WebSocket(new URL(path, location.href).href.replace("http", "ws"));
    awaitAnswer();
    socket.onopen = () => greeting().forEach(send);
    socket.onclose = () => lost();
    socket.onmessage = ({ data }) => {
      const changes = JSON.parse(data);
      clearTimeout(silence);
      line.refusal = changes.refused ? changes : null;
      if (line.refusal) return lost(changes.wait);
      [silence, failures, line.up] = [0, 0, true];
      Object.assign(line.state, changes);
      onchange(changes);
    };
  }

  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    awaitAnswer();
  }

  const ask = () => send(check(randomNumber()));
  const wake = () => document.hidden || (line.up ? ask() : connect());
  setInterval(ask, CHECK);
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  connect();
  return line;
}
