// Waits until a request to come back to a table is answered, however often the network drops meanwhile.
const POLL_MS = 2000;
const STILL_WAITING = 202;
const TOO_FAST = 429;

async function poll() {
  const reply = await fetch(location.href).catch(() => null);
  const unanswered = !reply || reply.status >= 500 || [STILL_WAITING, TOO_FAST].includes(reply.status);
  if (unanswered) setTimeout(poll, POLL_MS);
  else location.replace(reply.url);
}

setTimeout(poll, POLL_MS);
