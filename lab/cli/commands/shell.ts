import { logForPod } from "../../people/audit.js";
import { shellCommand } from "../../workspace/startup-files.js";
import { attemptFor } from "../app.js";
import { attach } from "../attach.js";
import type { Host } from "../host.js";
import type { MachineOptions, PodOptions, ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  { machine, ...options }: ReasonOptions & PodOptions & MachineOptions,
): Promise<number> {
  const attempt = await attemptFor(host, options);
  return logForPod(attempt, { action: "shell", detail: machine && `on ${machine}` }, () =>
    attach(host, attempt, machine === undefined ? shellCommand(attempt) : ["bash", "--login"], machine),
  );
}
