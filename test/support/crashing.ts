import { join } from "node:path";

/** The options with which a spawned `lab` gets a signal at its Nth request that changes the engine. */
export const crashingAt = (request, signal = "SIGKILL") => ({
  env: {
    NODE_OPTIONS: `--import=${join(import.meta.dirname, "crash.mjs")}`,
    CRASH_AT_REQUEST: String(request),
    CRASH_SIGNAL: signal,
  },
});
