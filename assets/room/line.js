// A line to the room that comes back by itself. The room sends only what has changed.

const [CHECK, PATIENCE] = [10_000, 5000]; // milliseconds between checks, and for an answer

/** @typedef {Record<string, any>} Message */

/**
 * @typedef {object} Speaker
 * @property {() => Message[]} greeting the first messages of each connection
 * @property {() => Message} check a message that only wants an answer
 * @property {(changes: Message) => void} onchange
 */

export class Line {
  /** All that the room has said. @type {Message} */
  state = {};
  up = false;
  /** Why the room hung up, and the seconds to `wait`, if it is worth trying again. @type {Message | null} */
  refusal = null;

  /** @type {WebSocket | null} */
  #socket = null;
  #retry = 0;
  #silence = 0;
  #failures = 0;

  /**
   * @param {URL} address
   * @param {Speaker} speaker
   */
  constructor(address, speaker) {
    this.address = address.href.replace("http", "ws");
    this.speaker = speaker;
    const ask = () => this.send(speaker.check());
    const wake = () => {
      if (document.hidden) return;
      if (this.up) ask();
      else this.connect();
    };
    setInterval(ask, CHECK);
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);
    this.connect();
  }

  connect() {
    this.#hangUp();
    const socket = new WebSocket(this.address);
    this.#socket = socket;
    this.#awaitAnswer();
    socket.onopen = () => {
      for (const message of this.speaker.greeting()) this.send(message);
    };
    socket.onclose = () => this.#lost();
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
  }

  /** @param {Message} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#awaitAnswer();
  }

  /** @param {Message} changes */
  #hear(changes) {
    clearTimeout(this.#silence);
    this.refusal = changes.refused ? changes : null;
    if (this.refusal) return this.#lost(changes.wait);
    this.#silence = 0;
    this.#failures = 0;
    this.up = true;
    Object.assign(this.state, changes);
    this.speaker.onchange(changes);
  }

  /** After a sleep, a dead socket may still look open. */
  #awaitAnswer() {
    this.#silence ||= setTimeout(() => this.#lost(), PATIENCE * Math.min(1 + this.#failures, 4));
  }

  /** A whole class loses the network together, so each waits a different time. @param {number | null} seconds */
  #lost(seconds = Math.min(0.5 * 2 ** this.#failures++, 4)) {
    this.#hangUp();
    if (seconds) this.#retry = setTimeout(() => this.connect(), seconds * 1000 * (1 + Math.random() / 2));
    this.speaker.onchange({});
  }

  #hangUp() {
    clearTimeout(this.#retry);
    clearTimeout(this.#silence);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#silence = 0;
    this.up = false;
  }
}
