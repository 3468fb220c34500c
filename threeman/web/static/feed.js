// Follows the referee. Every message is the whole pad, so catching up is only a matter of connecting again.

const RETRY_MS = 1000;
const SILENCE_MS = 12000; // more than two of the server's pulses

export function follow(onPad, onConnection) {
  let source;
  let timer;

  function connectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  function alive() {
    onConnection(true);
    connectIn(SILENCE_MS);
  }

  function lost() {
    source?.close();
    onConnection(false);
    connectIn(RETRY_MS);
  }

  function connect() {
    lost();
    // A browser allows itself six connections to one server, so a hidden tab gives its own back.
    if (document.hidden) return clearTimeout(timer);
    connectIn(SILENCE_MS);
    source = new EventSource("events");
    source.addEventListener("error", lost);
    source.addEventListener("pulse", alive);
    source.addEventListener("message", ({ data }) => {
      alive();
      onPad(JSON.parse(data));
    });
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  connect();
}
