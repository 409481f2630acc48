// Preloaded into `lab`: kills or suspends it as it sends its Nth request that changes the engine.
import { subscribe } from "node:diagnostics_channel";

let remaining = Number(process.env.CRASH_AT_REQUEST);
subscribe("http.client.request.start", ({ request }) => {
  // Tagging an image changes no pod, and takes more requests on some days than on others.
  const isChange = request.method !== "GET" && !request.path.includes("/images/");
  if (isChange && --remaining === 0) process.kill(process.pid, process.env.CRASH_SIGNAL);
});
