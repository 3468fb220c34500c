// Follows the referee. Every message is the whole pad, so catching up is only a matter of connecting again.

const RETRY_MS = 1000;
const SILENCE_MS = 12000; // more than two of the server's pulses
const UNREACHABLE =
  "The referee can't be reached. If the game isn't over, “threeman resume” brings this page back.";

/** `onTrouble` is told why there is no connection, and with no words, that there is one again. */
export function follow(onPad, onTrouble) {
  let attempt;
  let timer;

  function connectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  function lost(why) {
    attempt.abort();
    onTrouble(why);
    connectIn(RETRY_MS);
  }

  function expectPulse() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS, UNREACHABLE);
  }

  async function connect() {
    attempt?.abort();
    // A browser allows itself six connections to one server, so a hidden tab gives its own back.
    if (document.hidden) return clearTimeout(timer);
    const { signal } = (attempt = new AbortController());
    expectPulse();
    let why = UNREACHABLE;
    try {
      const response = await fetch("events", { signal });
      if (!response.ok)
        why = await response.text(); // which EventSource would not tell
      else for await (const event of events(response.body)) receive(event);
    } catch {
      // The connection is lost, or was given up.
    }
    if (!signal.aborted) lost(why);
  }

  function receive(event) {
    expectPulse();
    onTrouble("");
    // Outside the `try`, so that a fault in the drawing is not taken for one in the network.
    if (event.startsWith("data: ")) queueMicrotask(() => onPad(JSON.parse(event.slice("data: ".length))));
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => lost("This device is off the network."));
  connect();
}

async function* events(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    const whole = (rest + chunk.value).split("\n\n");
    rest = whole.pop();
    yield* whole;
  }
}
