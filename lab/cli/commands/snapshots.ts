import { snapshots } from "../../terminal/snapshots.js";
import { attemptFor } from "../app.js";
import type { Host } from "../host.js";
import type { ListOptions, PodOptions } from "../options.js";

export async function run(
  host: Host,
  snapshot: string | undefined,
  options: PodOptions & ListOptions,
): Promise<number> {
  return snapshots({
    attempt: await attemptFor(host, options),
    terminal: host.terminal,
    format: options.format,
    snapshot,
  });
}
