// Preloaded into `lab`: kills or suspends it as it sends its Nth request that changes the engine.
import { subscribe } from "node:diagnostics_channel";

let remaining = Number(process.env.CRASH_AT_REQUEST);
subscribe("http.client.request.start", ({ request }) => {
  if (request.method !== "GET" && --remaining === 0) process.kill(process.pid, process.env.CRASH_SIGNAL);
});
