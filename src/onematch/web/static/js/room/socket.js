// The connection to a room, which comes back by itself.

const QUIET = 1800; // the server sends a pulse each second; after this long we say that it is gone
const DEAD = 4000; // and after this long we call again
const FIRST_TRY = 2500; // how long to wait for an answer; longer each time

/** The codes with which the server closes a socket for good. */
export const CLOSED = { removed: 4403, noRoom: 4404, elsewhere: 4409, left: 4410 };

/**
 * @param {() => WebSocket} dial
 * @param {{hello: () => Message, message: (message: Told) => void, online: (up: boolean) => void, ended: (code: number) => void}} on
 */
export function connect(dial, on) {
  /** @type {WebSocket} */
  let socket;
  let [retry, watch, failures] = [0, 0, 0];
  let [ended, online] = [false, true];

  /** Drops the message while offline, and says whether it was sent. @param {Message} message */
  function send(message) {
    const open = socket.readyState === socket.OPEN;
    if (open) socket.send(JSON.stringify(message));
    return open;
  }

  /** @param {boolean} up */
  function report(up) {
    if (up !== online) on.online((online = up));
  }

  /** @param {number} delay */
  function redialIn(delay) {
    clearTimeout(retry);
    if (!ended) retry = setTimeout(open, delay);
  }

  function open() {
    if (socket) {
      socket.onmessage = socket.onclose = socket.onopen = null;
      socket.close();
      report(false);
    }
    socket = dial();
    redialIn(Math.min(10_000, FIRST_TRY * ++failures));
    socket.onopen = () => send(on.hello());
    socket.onmessage = ({ data }) => {
      /** @type {Told} */
      const message = JSON.parse(data);
      if (message.type === "ping") send({ type: "pong", nonce: message.nonce });
      if (message.type !== "error") failures = 0;
      report(!failures);
      clearTimeout(watch);
      watch = setTimeout(report, QUIET, false);
      redialIn(DEAD);
      if (message.type !== "ping" && message.type !== "pulse") on.message(message);
    };
    socket.onclose = ({ code }) => {
      ended = code >= 4000;
      clearTimeout(watch);
      report(ended);
      redialIn(Math.min(1000, 100 * 2 ** failures) * (0.6 + 0.4 * Math.random()));
      if (ended) on.ended(code);
    };
  }

  // After a locked screen or a new network the old socket may look open and be dead.
  function revive() {
    socket.onmessage = null; // what it had queued would put the call off
    redialIn(0);
  }

  open();
  return { send, revive };
}
