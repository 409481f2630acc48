import { logForPod } from "../../people/audit.js";
import { machines } from "../../terminal/machines.js";
import { attemptFor } from "../app.js";
import type { Host } from "../host.js";
import type { ListOptions, PodOptions, ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  action: "reset" | undefined,
  names: string[],
  options: ReasonOptions & PodOptions & ListOptions,
): Promise<number> {
  const attempt = await attemptFor(host, options);
  const work = (): Promise<number> =>
    machines({ attempt, terminal: host.terminal, format: options.format, reset: action && names });
  return action ? logForPod(attempt, { action: "machines", detail: ["reset", ...names].join(" ") }, work) : work();
}
