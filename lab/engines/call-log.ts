// With LAB_DEBUG=1, shows each call to an engine. Every engine's client speaks through node:http, and nothing else does.
import { subscribe } from "node:diagnostics_channel";
import { errorMonitor } from "node:events";
import type { ClientRequest, IncomingMessage } from "node:http";
import { DEBUGGING, debug } from "../../common/debug.js";

const SWITCHING_PROTOCOLS = 101;
let subscribed = false;

/** Gives the function to call with the outcome. The query is left out, since it can hold a command's arguments. */
function begin(method: string, path: string): (outcome: unknown) => void {
  const began = performance.now();
  return (outcome) => debug(`${method} ${path.split("?")[0]} ${outcome} ${Math.round(performance.now() - began)} ms`);
}

function statusOrCodeOf(error: unknown): unknown {
  const { statusCode, code } = error as { statusCode?: number; code?: number | string };
  return statusCode ?? code ?? "failed";
}

export function logCalls(): void {
  if (!DEBUGGING || subscribed) return;
  subscribed = true;
  const waiting = new WeakMap<ClientRequest, (outcome: unknown) => void>();
  subscribe("http.client.request.start", (message) => {
    const { request } = message as { request: ClientRequest };
    if (request.hasHeader("upgrade")) return;
    const end = begin(request.method, request.path);
    waiting.set(request, end);
    request.once(errorMonitor, (error) => end(statusOrCodeOf(error)));
  });
  subscribe("http.client.response.finish", (message) => {
    const { request, response } = message as { request: ClientRequest; response: IncomingMessage };
    waiting.get(request)?.(response.statusCode);
  });
}

/** For a call that turns its connection into a stream, whose answer Node does not publish. */
export function logUpgrade<Stream>(method: string, path: string, opening: Promise<Stream>): Promise<Stream> {
  const end = begin(method, path);
  opening.then(
    () => end(SWITCHING_PROTOCOLS),
    (error) => end(statusOrCodeOf(error)),
  );
  return opening;
}
