// Following the campaign's feed. EventSource hides keep-alives, so it cannot tell a quiet table from a dead link.
import { refresh } from "./live.js";
import { pause } from "./requests.js";

const SILENCE_MS = 25_000; // several of the server's keep-alives
const CONNECT_MS = 5000;
const RETRY_MS = 1000;

const page = () => document.querySelector("#page").dataset;
const banner = document.querySelector("#offline");
let following = null;

// A browser has six connections to a host, so a tab out of sight gives its own back.
function start() {
  following?.abort();
  following = new AbortController();
  if (!document.hidden && "live" in page()) follow(following.signal);
}

async function follow(stopped) {
  while (!stopped.aborted) {
    await listen(stopped).catch(() => {});
    if (stopped.aborted) return;
    banner.hidden = false;
    await pause(RETRY_MS);
  }
}

async function listen(stopped) {
  const link = new AbortController();
  const hangUp = () => link.abort();
  let silence = setTimeout(hangUp, CONNECT_MS);
  stopped.addEventListener("abort", hangUp, { signal: link.signal });
  try {
    const reply = await fetch(`${page().api}/feed?after=${page().head}`, { signal: link.signal });
    if (!reply.ok) return await refresh(); // a revoked key or a restored campaign shows there
    banner.hidden = true;
    const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let read; !(read = await reader.read()).done; ) {
      clearTimeout(silence);
      silence = setTimeout(hangUp, SILENCE_MS);
      if (read.value.replace(/^(retry:|:).*$/gm, "").trim() && !(await refresh())) return;
    }
  } finally {
    clearTimeout(silence);
    hangUp();
  }
}

document.addEventListener("visibilitychange", start);
addEventListener("pageshow", (shown) => shown.persisted && start());
addEventListener("online", start);
addEventListener("offline", () => {
  banner.hidden = !("live" in page());
  start();
});
start();
